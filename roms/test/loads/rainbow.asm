; rom
; A load for measuring speed: with every row of RAM on show, it changes colours in mid-line on every
; line, about three times, and never the same way in two frames running.

                include "hardware.inc"

                org CARTRIDGE
                jp start

start:          ld hl, SCREEN
next_byte:      ld (hl), l
                inc hl
                bit 4, h
                jr z, next_byte
                ld a, 20
                out (HORCB), a
                ld a, 204
                out (VERBL), a

                ld c, COLBX
next_colour:    inc a
                out (c), a
                djnz next_colour
                inc a
                jr next_colour
