; rom
; Which register does the colour block port reach? The answer is the picture, which shows all eight.

                include "test.inc"

start:          fill_screen
                set_port HORCB, 20
                set_port VERBL, 192

                ld hl, colours          ; OTIR counts B down first: registers 7 to 0
                ld bc, 8 << 8 | COLBX
                otir
                ld bc, $F9 << 8 | COLBX ; only three bits of B count: register 1
                ld a, $44
                out (c), a
                set_port COLBX, $96     ; A is the high address byte too: register 6
                ld bc, $0300 | COL0L    ; an ordinary port ignores B: register 4
                ld a, $B3
                out (c), a
                set_port $20 | COL0R, $FF ; no port has a mirror
                finish

colours:        db $07, $5A, $A4, $FB, $7E, $2C, $DD, $03
