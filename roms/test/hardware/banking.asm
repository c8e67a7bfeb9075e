; rom
; What does a cartridge show? The answer is five bytes at power-on, and five more after a read at
; each address from $3F80 to $3FFF: what that read gave, and the bytes at four places.

                include "test.inc"

start:          ld de, RESULTS
                xor a
                call note
                ld hl, $3F80
next_address:   ld a, (hl)
                call note
                inc l
                jr nz, next_address
                finish

; Stores A and the bytes at the four places from DE on, and steps DE. Changes A.
note:           call store
                ld a, ($2001)
                call store
                ld a, ($2FFF)
                call store
                ld a, ($3000)
                call store
                ld a, ($3F7F)
store:          ld (de), a
                inc de
                ret
