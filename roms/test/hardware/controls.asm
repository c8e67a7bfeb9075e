; rom
; Which bit does each switch set? For ever, it copies ports $10 to $17 and the four knobs to RESULTS.

                include "test.inc"

start:          ld hl, RESULTS
                ld bc, 8 << 8 | SW0
                call copy_ports
                ld bc, 4 << 8 | POT0
                call copy_ports
                jr start

; Copies B ports, from port C on, to HL. Steps HL and C; changes B.
copy_ports:     ini
                ret z
                inc c
                jr copy_ports
