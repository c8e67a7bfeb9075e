; rom
; What does each of the 128 magic modes store? For each, the answer is eight bytes written over a
; background, and then the intercept flags that they raised.

                include "test.inc"

start:          fill_screen
                set_port XPAND, %1001
                ld de, RESULTS - SCREEN
                xor a
next_mode:      push af
                out (MAGIC), a
                ld hl, pattern
                ld bc, 8
                ldir
                in a, (INTST)
                and $0F
                set 6, d
                ld (de), a
                res 6, d
                inc de
                pop af
                inc a
                jp p, next_mode
                finish

pattern:        db $1B, $C6, $00, $F0, $8D, $FF, $27, $40
