; The game's music, in two voices.

TUNE_VOICES     equ %11110000   ; a note has a byte for tone B, then one for tone A

; Opcodes of a score. Anything below $80 is a note of that many ticks.
MASTER          equ $80
COUNT           equ $A0 - 1     ; plus the number of turns
VOLUMES         equ $B0
AGAIN           equ $C0
JUMP            equ $C3
BACK            equ $C9
PHRASE          equ $CD
REST            equ $E1
STOP            equ $F0

; Tone divisors, for a master divisor of 17: 1,777,972 / 36 / hertz, less 1.
G3              equ 251
A3              equ 223
C4              equ 188
D4              equ 167
E4              equ 149
F4              equ 140
G4              equ 125
A4              equ 111
B4              equ 99
C5              equ 93
D5              equ 83
E5              equ 74

tune:           db MASTER, 17
                db VOLUMES, $59, 0
verse:          db COUNT + 2
wobble:         db PHRASE
                dw rising
                db AGAIN
                dw wobble
                db 12, F4, A4, 12, F4, C5, 12, D4, D5, 12, D4, A4
                db 12, G3, B4, 12, G3, D5, 24, C4, C5
                db REST, 12
                db JUMP
                dw verse

rising:         db 12, C4, G4, 12, C4, E5, 12, A3, C5, 12, G3, D5
                db BACK

last_chord:     db 10, E4, G4, 10, D4, B4, 40, C4, C5
                db STOP
