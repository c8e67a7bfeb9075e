; rom
; Where does the screen interrupt go in each of the CPU's modes, and when is it lost? Each handler
; adds its letter to the answer, and each experiment ends with a full stop.

                include "test.inc"

start:          ld hl, RESULTS
                ld ix, handler_a
                ld iy, handler_b
                ld a, high vectors
                ld i, a
                set_port INLIN, 100
                set_port INMOD, SCREEN_ON

                im 0                    ; "B.": the byte is executed
                set_port INFBK, $EF     ; RST $28
                call await
                im 1                    ; "A.": the byte is ignored
                call await
                im 2                    ; "C.": all eight bits count, even the lowest
                set_port INFBK, low odd_vector
                call await

                call pass_line          ; "C.": a request is held while the CPU refuses it
                call glance
                call pass_line          ; ".": writing any of the three ports withdraws it
                set_port INFBK, low odd_vector
                call glance
                call pass_line
                set_port INMOD, SCREEN_ON
                call glance
                call pass_line
                set_port INLIN, 100
                call glance

                set_port INMOD, SCREEN_ON | SCREEN_BRIEF
                call await              ; "C.": a brief request is taken by a willing CPU
                call pass_line          ; ".": and not kept for an unwilling one
                call glance

                set_port INMOD, 0       ; ".": nor is a line remembered while disabled
                call pass_line
                set_port INMOD, SCREEN_ON
                call glance
                finish

; Waits for an interrupt, and ends the experiment. Steps HL.
await:          ei
                halt
                jr full_stop

; Lets in a request that is waiting, and ends the experiment. Steps HL.
glance:         ei
                nop
                di
full_stop:      ld (hl), '.'
                inc hl
                ret

; Lets the beam pass the line once more with interrupts off. Changes A and BC.
pass_line:      spin FRAME_TURNS
                ret

handler_a:      ld (hl), 'A'
                inc hl
                ret
handler_b:      ld (hl), 'B'
                inc hl
                ret
handler_c:      ld (hl), 'C'
                inc hl
                ret

                org $200
vectors:        ds $35
odd_vector:     dw handler_c
