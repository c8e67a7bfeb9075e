; What the hardware tests share. Each takes the place of the system ROM, asks one question, and
; leaves its answers from RESULTS up, where they can be compared between emulators.

                include "hardware.inc"

RESULTS         equ SCREEN
VARIABLES       equ $4F00       ; from here up, RAM may differ between two correct runs
STACK           equ $4FF0
FINISHED        equ $4FFF       ; becomes 1 when the answers are complete

; Bits of INMOD
PEN_ON          equ $02
SCREEN_BRIEF    equ $04
SCREEN_ON       equ $08
PEN_ALWAYS      equ $10

; Writes a constant to a port. Changes A.
set_port        macro port, value
                ld a, value
                out (port), a
                endm

; Spins for 26 T-states a turn. Changes A and BC.
spin            macro turns
                local again
                ld bc, turns
again:          dec bc
                ld a, b
                or c
                jr nz, again
                endm

FRAME_TURNS     equ 1200        ; a little more than a frame

; Marks the answers complete, and stops.
finish          macro
                di
                ld a, 1
                ld (FINISHED), a
                halt
                endm

; Fills the RAM below the variables with a pattern that has every byte value and no two rows alike.
; Changes A and HL.
fill_screen     macro
                local again
                ld hl, SCREEN
again:          ld a, l
                add a, h
                ld (hl), a
                inc hl
                ld a, h
                cp high VARIABLES
                jr nz, again
                endm

                org 0
                ld sp, STACK
                set_port CONCM, 0
                jp start

; The two restarts that the tests use as interrupt handlers go to the address in IX or IY.
                org $28
                jp (iy)
                org $38
                jp (ix)
