; The stand-in's menu. Its four built-in programs only apologise.

MOVE_TO         equ $67         ; in a string: x, y and options follow

next_built_in:  dw third, second_name, apologise
third:          dw fourth, third_name, apologise
fourth:         dw 0, fourth_name, apologise

BUILT_IN_NAME   equ $
                db "DUEL", 0
second_name:    db "MAZE", 0
third_name:     db "SUMS", 0
fourth_name:    db "DOODLE", 0

menu_title:     db "PICK ONE"
                db MOVE_TO, 8, 88, $0D, "(C) STAND-IN 1978"
empty_list_text:
                db 0
apology_text:   db "WRONG CHOICE", 0

front_end       equ $
                org MENUCL
                db $06, $FB, $07, $52
                org front_end
