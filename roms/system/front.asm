; What the ROM itself shows: the menu's words and colours.

MOVE_TO         equ $67         ; in a string: x, y and options follow

; The node at MENUST, for programs that walk the list
next_built_in   equ 0
BUILT_IN_NAME   equ no_games_text

menu_title:     db "SELECT GAME"
                db MOVE_TO, 4, 88, BODY_STYLE, "ASTROJELLO FREE ROM", 0

empty_list_text:
                db MOVE_TO, 32, 24, BODY_STYLE, "NO CARTRIDGE"
                db MOVE_TO, 12, 44, BODY_STYLE, "THIS FREE ROM HAS"
                db MOVE_TO, 12, 54, BODY_STYLE, "NO BUILT-IN GAMES", 0

apology_text:   db "SORRY"
                db MOVE_TO, 24, 32, BODY_STYLE, "THIS CARTRIDGE"
                db MOVE_TO, 24, 42, BODY_STYLE, "CRASHED, OR IT"
                db MOVE_TO, 24, 52, BODY_STYLE, "NEEDS BALLY'S"
                db MOVE_TO, 24, 62, BODY_STYLE, "SYSTEM ROM", 0

front_end       equ $
                org MENUCL
                db $06, $FA, $07, $62   ; grey, blue, white and red, for pixel values 3 to 0
                org front_end
