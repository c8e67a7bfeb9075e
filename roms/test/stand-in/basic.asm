; rom
; Stands in for Bally's BASIC, to show that tapes load without relying on the manners of ours. It is
; ours, but second in a menu, deaf to quick keys, and slow to echo.

STAND_IN        equ 1                   ; makes the keypad code call the two routines below
STEADY_FRAMES   equ 8
ECHO_FRAMES     equ 12

LAST_READING    equ NUMPLY              ; two system cells that BASIC leaves alone
READING_AGE     equ MRLOCK

                include "../basic/basic.asm"

                org CARTRIDGE
                db MENU_CARTRIDGE
                dw basic_node, decoy_name, decoy

                org $3F00               ; in the padding
basic_node:     dw MENUST, basic_name, start
basic_name:     db "BALLY BASIC", 0
decoy_name:     db "TAPE TEST", 0
decoy:          jr decoy

; Returns carry until the keypad has been the same for STEADY_FRAMES. Changes AF, BC and HL.
keys_unsteady:  xor a
                ld bc,4 << 8 | KEY0
mix_column:     in l,(c)
                ld h,a                  ; times 3, to tell the columns apart
                add a,a
                add a,h
                add a,l
                inc c
                djnz mix_column
                ld hl,LAST_READING
                cp (hl)
                ld (hl),a
                ld hl,READING_AGE
                jr z,age_reading
                ld (hl),0
age_reading:    ld a,(hl)
                cp STEADY_FRAMES - 1
                ret nc
                inc (hl)
                ret

; Lets ECHO_FRAMES pass. Changes AF.
delay_echo:     push bc
                ld b,ECHO_FRAMES
delay_frame:    halt
                djnz delay_frame
                pop bc
                ret
