; rom
; Does the tape box serve a reader built the way Bally's cartridge is said to be? Bit 4 of INMOD
; enables the interrupt, bytes queue in a 48-byte ring, and they are echoed slowly to RESULTS.
; Meanwhile a long screen handler rewrites all three interrupt ports, four times a frame.

                include "test.inc"

RING            equ $4E22
RING_END        equ RING + 48
ECHOED_TO       equ VARIABLES           ; a word: the end of the answer so far
RING_IN         equ VARIABLES + 2       ; the low byte of the next free place
SHIFTER         equ VARIABLES + 3       ; 0 between bytes; else the bits so far, above a marker
NEXT_LINE       equ VARIABLES + 4
LINE_END        equ $0D

start:          ld a, high vectors
                ld i, a
                im 2
                ld hl, RING
                ld a, l
                ld (RING_IN), a
                ld de, RESULTS
                call set_interrupts
                ei

next_byte:      ld (ECHOED_TO), de
wait_for_byte:  ld a, (RING_IN)
                cp l
                jr z, wait_for_byte
                ld a, (hl)
                ld (de), a
                inc de
                cp LINE_END
                call z, scroll
                spin 500                ; as long as drawing a character might take
                call step_ring
                jr next_byte

; Takes the time of a slow scroll, in which half of the ring fills. Changes A and BC.
scroll:         spin 40000
                ret

; Moves HL to the next place in the ring. Changes A.
step_ring:      inc l
                ld a, l
                cp low RING_END
                ret nz
                ld l, low RING
                ret

; Writes all three interrupt ports, asking for a line 64 further on. Changes A.
set_interrupts: set_port INFBK, low screen_vector
                set_port INMOD, SCREEN_ON | PEN_ALWAYS
                ld a, (NEXT_LINE)
                add a, 64
                ld (NEXT_LINE), a
                out (INLIN), a
                ret

; Keeps interrupts off for about a millisecond, so that a fifth of all bits arrive meanwhile.
on_screen:      push af
                push bc
                spin 60
                call set_interrupts
                pop bc
                pop af
                ei
                ret

; Takes one bit. The marker falls out of the shifter as the eighth goes in.
on_bit:         push af
                push hl
                ld hl, SHIFTER
                ld a, (hl)
                or a
                in a, (SW0 + 2)
                rra
                jr nz, data_bit
                jr c, bit_done
                ld (hl), $80
                jr bit_done
data_bit:       rr (hl)
                jr nc, bit_done
                ld a, (hl)
                ld (hl), 0
                ld hl, (RING_IN)
                ld h, high RING
                ld (hl), a
                call step_ring
                ld a, l
                ld (RING_IN), a
bit_done:       pop hl
                pop af
                ei
                ret

                org $200
vectors:        dw on_bit, 0
screen_vector:  dw on_screen
