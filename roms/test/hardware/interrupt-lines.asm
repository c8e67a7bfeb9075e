; rom
; Can a handler ask for more interrupts in the same frame? Each of five paints a band of colour and
; sets the next line. The answer is the picture, and a count of the interrupts in a word.

                include "test.inc"

start:          ld ix, next_band
                im 1
                ld hl, bands
                ld de, 0
                set_port INLIN, 20
                set_port INMOD, SCREEN_ON
idle:           ei
                halt
                jr idle

; Paints the band at HL and counts it in DE. Steps HL; changes A.
next_band:      ld a, (hl)
                out (COL0R), a
                out (COL0L), a
                inc hl
                ld a, (hl)
                out (INLIN), a
                inc hl
                inc de
                ld (RESULTS), de
                ld a, l
                cp low bands_end
                ret nz
                ld hl, bands
                ret

; A colour, and the line on which it ends.
bands:          db $5A, 60,  $A4, 100,  $FB, 150,  $7E, 200,  $07, 20
bands_end:
