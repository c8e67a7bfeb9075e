; Functions. Each is entered just past its first two letters, or at its one byte, and returns its
; value in HL and the next byte in A.

TRIGGER         equ 16
STALE_FRAMES    equ 180                 ; KP ignores keys that have waited this long

abs_function:   ld c,'S'
                call expect_letter
                call argument
                call magnitude
                jp peek

sz_function:    call free_bytes
                jp peek

kp_function:    ld bc,-(STACK_END + KP_ROOM)
                call need_stack
                ld a,(KEY_AGE)
                cp STALE_FRAMES
                call nc,forget_keys
                call await_code
                ld hl,MODES
                res NUMBERING,(hl)
                jr unsigned_result

; &(port)
port_function:  call next_bracket
                ld b,h
                ld c,l
                ld a,c
                and $FC
                cp KEY0
                jr nz,port_input
                ld hl,MODES
                set POLLING,(hl)
port_input:     in a,(c)
unsigned_result:
                ld l,a
                ld h,0
                jp peek

jx_function:    call read_switches
                rrca
                rrca
                call stick_axis
                neg
                jr signed_result

jy_function:    call read_switches
                call stick_axis
signed_result:  ld l,a
                rla
                sbc a,a
                ld h,a
                jp peek

tr_function:    call read_switches
                and TRIGGER
                jr z,unsigned_result
                ld a,1
                jr unsigned_result

kn_function:    call player
                add a,POT0
                ld c,a
                in a,(c)
                xor $7F                 ; the port counts down from 255 as the knob turns clockwise
                jr signed_result

; A = its bit 0 less its bit 1: up less down, or after two rotations left less right.
stick_axis:     and 3
                ld c,a
                srl c
                and 1
                sub c
                ret

; Reads a player's number in brackets. Returns that hand control's switches in A.
read_switches:  call player
                add a,SW0
                ld c,a
                in a,(c)
                ret

; Reads a number from 1 to 4 in brackets. Returns one less in A.
player:         call argument
                dec hl
                ld a,l
                and $FC
                or h
                ld a,l
                ret z
                jp how

rnd_function:   call next_bracket
                bit 7,h
                jp nz,how
                ld a,h
                or l
                jp z,how
                push de
                ex de,hl
                call random
                ld b,h
                ld c,l
                ld hl,0                 ; the high word of the random one times the range
                ld a,16
rnd_bit:        srl b
                rr c
                jr nc,rnd_shift
                add hl,de
rnd_shift:      rr h
                rr l
                dec a
                jr nz,rnd_bit
                inc hl
                pop de
                jp peek

; HL = a random word: the sum of a linear congruence and a 7, 9, 8 xorshift, whose periods have no
; common factor.
random:         ld hl,(RANDOM_COUNTER)
                ld b,h
                ld c,l
                add hl,hl
                add hl,hl
                add hl,bc
                inc hl
                ld (RANDOM_COUNTER),hl
                ld b,h
                ld c,l
                ld hl,(RANDOM_SHIFTER)
                ld a,h
                rra
                ld a,l
                rra
                xor h
                ld h,a
                ld a,l
                rra
                ld a,h
                rra
                xor l
                ld l,a
                xor h
                ld h,a
                ld (RANDOM_SHIFTER),hl
                add hl,bc
                ret
