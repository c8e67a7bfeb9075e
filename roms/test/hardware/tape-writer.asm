; rom
; Does the tape box serve a writer built the way Bally's cartridge is said to be, timed by delay
; loops? It sends the bytes 0 to 255, with uneven pauses so that they begin at every phase of the
; box's clock.

                include "test.inc"

BOX             equ SW0 + 2
TOGGLE          equ %10                 ; the inverse of the next bit on tape
HALF_BIT_TURNS  equ 128                 ; 1.9 ms: a little over half a bit

start:          spin 60 * FRAME_TURNS / 2
                ld e, 0
next_byte:      call send_byte
                ld b, e
pause:          ex (sp), hl
                djnz pause
                inc e
                jr nz, next_byte
                spin 30 * FRAME_TURNS
                finish

; Sends E. Changes A, BC and HL.
send_byte:      in a, (BOX)             ; the toggle can only move in the right half of a bit
                and TOGGLE
                jr z, send_byte
                ld l, e
                ld h, 9
next_bit:       spin HALF_BIT_TURNS
await_clock:    in a, (BOX)
                ld b, a
                in a, (BOX)
                cp b
                jr z, await_clock
                rra
                xor l
                rra
                jr c, bit_is_set
                in a, (BOX)
bit_is_set:     scf                     ; the stop bit comes in from above
                rr l
                dec h
                jr nz, next_bit
                spin HALF_BIT_TURNS
                ret
