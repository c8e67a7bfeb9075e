; rom
; A demonstration cartridge, and an example of how to use the system calls. It relies on nothing
; that Bally's ROMs lack.

                include "hardware.inc"
                include "system.inc"

MOVE_TO         equ $67         ; in a string: x, y and options follow
SCREEN_ROWS     equ 96          ; the RAM below them holds the variables and the stack

                org CARTRIDGE
                db MENU_CARTRIDGE
                dw fonts_node, catch_name, catch
fonts_node:     dw MENUST, fonts_name, fonts

catch_name:     db "CATCH THE JELLO", 0
fonts_name:     db "FONTS", 0

; Interpreted: clears the screen and sets the colours.
clear_screen:   do_with FILL
                dw SCREEN, SCREEN_ROWS * ROW_BYTES
                db 0
                do_with SETOUT
                db 2 * SCREEN_ROWS, 44, 8
                do_with COLSET
                dw colours
                do MRET

colours:        db $07, $A4, $5B, $00   ; white, green, red and black, for values 3 to 0
                db $07, $A4, $5B, $00

                include "catch.asm"
                include "tune.asm"
                include "fonts.asm"

                ds CARTRIDGE + $800 - $, $FF
