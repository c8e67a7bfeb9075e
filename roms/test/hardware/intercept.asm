; rom
; Which pixels collide? The answer is port INTST after an XOR of each byte over each of four
; backgrounds, then after two writes that hit different pixels, and then after a plain write.

                include "test.inc"

TARGET          equ VARIABLES

start:          set_port MAGIC, MAGIC_XOR
                ld de, RESULTS
                ld hl, backgrounds
                ld c, 4
next_ground:    ld b, 0
next_byte:      ld a, (hl)
                ld (TARGET), a
                ld a, b
                ld (TARGET - SCREEN), a
                call note_flags
                inc b
                jr nz, next_byte
                inc hl
                dec c
                jr nz, next_ground

                set_port MAGIC, MAGIC_OR
                ld hl, TARGET - SCREEN
                ld a, $FF
                ld (TARGET), a
                ld (hl), %01000000
                ld (hl), %00000010
                call note_flags

                set_port MAGIC, 0
                ld (hl), $FF
                in a, (INTST)
                and $0F
                ld (de), a
                finish

; Stores the intercept flags at DE, and steps DE. Changes A.
note_flags:     in a, (INTST)
                ld (de), a
                inc de
                ret

backgrounds:    db $FF, %01100011, %00001000, $00
