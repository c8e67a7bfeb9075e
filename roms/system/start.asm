; From reset to the cartridge.

SYSTEM_RAM_SIZE equ $5000 - SYSRAM
MENU_LINES      equ 191
MENU_BOUNDARY   equ 41
SCREEN_INTERRUPT equ $08

; Enters an autostart cartridge with RAM and ports untouched, or else shows the menu.
start:          ld sp,SYSRAM
                ld a,(CARTRIDGE)
                cp AUTOSTART
                jp z,CARTRIDGE
                call initialise
                ld hl,CARTRIDGE + 1
                ld a,(CARTRIDGE)
                cp MENU_CARTRIDGE
                jr z,start_menu
                ld hl,MENUST
start_menu:     ld de,menu_title
                system MENU

; Clears the system cells and the sound, sets up the menu's picture, and starts the ticks.
initialise:     system INTPC
                do_with FILL
                dw SYSRAM, SYSTEM_RAM_SIZE
                db 0
                do_with SETB
                db BLANK_AFTER
                dw TIMOUT
                do EMUSIC
                do_with SETOUT
                db MENU_LINES, MENU_BOUNDARY, SCREEN_INTERRUPT
                do_with COLSET
                dw MENUCL
                do ACTINT
                do XINTC
                ld a,(MENUCL + 3)       ; for the border, part of which takes the right colours
                out (COL0R),a
                ret

; Where a jump into Bally's built-in programs ends up, and so do many crashes.
apologise:      di
                ld sp,SYSRAM
                call initialise
                ld de,apology_text
                call draw_frame
apologise_stay: halt
                jr apologise_stay
