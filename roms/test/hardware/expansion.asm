; rom
; Where is there RAM? It writes each page's number near the end of that page, from $50 to $FF, and
; tries to change them by magic writes. The answer is what each page then holds.

                include "test.inc"

PLACE           equ $F0

start:          ld hl, $5000 + PLACE
next_write:     ld (hl), h
                inc h
                jr nz, next_write

                set_port MAGIC, 0
                ld h, $10
next_magic:     ld (hl), 1
                inc h
                bit 6, h
                jr z, next_magic

                ld de, RESULTS
                ld h, $50
next_read:      ld a, (hl)
                ld (de), a
                inc de
                inc h
                jr nz, next_read
                finish
