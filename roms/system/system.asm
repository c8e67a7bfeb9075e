; rom
; A free system ROM for the Bally Astrocade.

                include "hardware.inc"
                include "system.inc"
                include "pictures.inc"

LARGE_GLYPHS    equ $08E4
SMALL_GLYPHS    equ $0ABF

                org 0
                di
                xor a
                out (CONCM),a
                jp start

                rept 6, hook
                org 8 + 8 * hook
                jp RESTART_HOOKS + 3 * hook
                endm

                org $40
start:          ld sp,SYSRAM
                ld a,(CARTRIDGE)
                cp AUTOSTART
                jp z,CARTRIDGE
                halt

                org FNTSYS
                db $20, 8, 8, 1, 7
                dw LARGE_GLYPHS
                db $A0, 4, 6, 1, 5
                dw SMALL_GLYPHS

                include "large-font.asm"
                include "small-font.asm"

                org $1FFF
                db 0
