; rom
; What happens when both interrupts are waiting? With the light pen held to the screen, it lets the
; beam pass both the pen and the line, and then lets the requests in. Each handler adds its letter
; to the answer. The pen's line and column are left at PEN_POSITION.

                include "test.inc"

PEN_POSITION    equ RESULTS + 16

start:          ld hl, VARIABLES
                ld a, high vectors
                ld i, a
                im 2
                set_port INFBK, low screen_vector
                set_port INLIN, 10
                spin 3 * FRAME_TURNS    ; time to pick up the pen
                set_port INMOD, SCREEN_ON
                ei                      ; start from a known line, dropping the letter
                halt
                ld hl, RESULTS
                set_port INLIN, 20
                set_port INMOD, SCREEN_ON | PEN_ON
                spin FRAME_TURNS * 2 / 3
                ld b, 4
let_in:         ei
                nop
                djnz let_in
                in a, (VERAF)
                ld (PEN_POSITION), a
                in a, (HORAF)
                ld (PEN_POSITION + 1), a
                finish

on_screen:      ld (hl), 'S'
                inc hl
                ret
on_pen:         ld (hl), 'P'
                inc hl
                ret

                org $200
vectors:        ds $30
                dw on_pen               ; the screen's vector with its low four bits cleared
                ds 8
screen_vector:  dw on_screen
