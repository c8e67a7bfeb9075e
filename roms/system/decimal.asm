; Calls for packed decimal numbers, which have B bytes, lowest first.
;
; A signed number has a magnitude of B - 1 bytes and a top byte of $00 or $80. Adding is done in
; ten's complement over all B bytes.

CARRY_FLAG      equ 0
SCORE_BYTES     equ 3

; SHIFTU: shifts the number at HL up a digit, bringing in A's. Like Bally's, it takes the digit
; count in format B, made even, for a count of bytes. Keeps C and DE.
shiftu:         inc b
                res 0,b
                res 6,b
                res 7,b
shift_up:       rld
                inc hl
                djnz shift_up
                ret

; INCSCR: adds 1 to the score at HL, and ends the game if it is played to ENDSCR and has got there.
incscr:         ld b,SCORE_BYTES
                push hl
                scf
incscr_byte:    ld a,(hl)
                adc a,0
                daa
                ld (hl),a
                inc hl
                djnz incscr_byte
                pop de
                ld hl,ENDSCR
                ld b,SCORE_BYTES
                or a
incscr_compare: ld a,(de)
                sbc a,(hl)
                inc de
                inc hl
                djnz incscr_compare
                ret c
                ld hl,GAMSTB
                bit GSBSCR,(hl)
                ret z
                set GSBEND,(hl)
                ret

; Returns in HL the address of the top byte of the number at DE. Changes AF.
top_of_de:      ld h,d
                ld l,e

; The same for the number at HL.
top_of_hl:      ld a,b
                dec a
                jp add_hl_a

; BCDCHS: changes the sign of the number at HL.
bcdchs:         call top_of_hl
                ld a,(hl)
                xor $80
                ld (hl),a
                ret

; DABS: drops a minus sign from the number at DE, and counts it in C.
dabs:           call top_of_de
                bit 7,(hl)
                ret z
                ld (hl),0
                inc (iy+CBC)
                ret

; BCDNEG: turns the number at DE from signed to complement form.
bcdneg:         call top_of_de
                bit 7,(hl)
                ret z
                ld (hl),0
                ex de,hl

; NEGT: takes the number at HL from 0. Keeps DE.
negt:           or a
negt_byte:      ld a,0
                sbc a,(hl)
                daa
                ld (hl),a
                inc hl
                djnz negt_byte
                ret

; DADD: adds the number at HL to that at DE. Returns carry if the sum's top byte is $99.
dadd:           call add_numbers
                res CARRY_FLAG,(iy+CBFLAG)
                cp $99
                ret nz
                set CARRY_FLAG,(iy+CBFLAG)
                ret

; Adds the number at HL to that at DE. Returns the top byte in A; keeps C.
add_numbers:    or a
add_byte:       ld a,(de)
                adc a,(hl)
                daa
                ld (de),a
                inc de
                inc hl
                djnz add_byte
                ret

; BCDSUB: takes the signed number at HL from that at DE.
bcdsub:         call bcdchs
                call load_registers

; BCDADD: adds the signed number at HL to that at DE, and leaves the former in complement form.
bcdadd:         ex de,hl
                call bcdneg
                call load_registers
                call bcdneg
                call load_registers
                call add_numbers
                call load_registers

; DSMG: turns the number at DE from complement to signed form.
dsmg:           call top_of_de
                ld a,(hl)
                cp $50
                ret c
                ex de,hl
                call negt
                ex de,hl
                set 7,(hl)
                ret

; Multiplying and dividing are done as on paper, in a workspace on the stack, at IX. With n bytes
; of magnitude, half of them a fraction, it has a lower part of n bytes and an upper part of n + 1.

; BCDMUL: multiplies the signed number at DE by that at HL. Digits of the first leave the bottom
; of the workspace, and the product moves in from the top.
bcdmul:         call begin_long
                xor a
                call load_workspace
multiply_digit: ld a,(ix+0)
                and $0F
                jr z,multiply_shift
multiply_add:   push af
                call upper_and_operand
                call add_numbers
                pop af
                dec a
                jr nz,multiply_add
multiply_shift: call workspace_size
                ld a,b
                dec a
                call workspace_at
                xor a
shift_down:     rrd
                dec hl
                djnz shift_down
                dec c
                jr nz,multiply_digit
                call fraction_size
                call store_result
                ld b,(iy+CBB)
                srl b
                xor a
multiply_spill: or (hl)
                inc hl
                djnz multiply_spill
                add a,$FF
                sbc a,a                 ; $FF if the product does not fit
                jr end_long

; BCDDIV: divides the signed number at DE by that at HL. The remainder is the upper part, and the
; quotient moves into the lower part from the bottom.
bcddiv:         call begin_long
                call fraction_size
                call load_workspace
                call take_operand
                jr nc,divide_overflow
divide_digit:   call workspace_size
                xor a
                call workspace_at
                xor a
                call shift_up
divide_take:    call take_operand
                jr c,divide_next
                inc (ix+0)
                ld a,(ix+0)
                and $0F
                cp 9                    ; stopping here also bounds the time for invalid digits
                jr c,divide_take
divide_next:    dec c
                jr nz,divide_digit
                xor a
                call store_result
                xor a

; Frees the workspace, and stores A, with the result's sign, in the top byte at DE.
end_long:       ld b,(iy+CBB)
free_workspace: pop hl
                djnz free_workspace
                pop bc
                xor b
                ld (de),a
                ret

divide_overflow:
                call load_registers
                call negt
                call load_registers
                call top_of_de
                ld (hl),$FF
free_unused:    pop hl
                djnz free_unused
                pop bc
                ret

; Pushes the result's sign and a cleared workspace, and drops the sign of the number at HL.
; Numbers too short to have a magnitude end the system call instead.
begin_long:     pop ix
                ld a,b
                cp 2
                ret c
                call top_of_hl
                ex de,hl
                call top_of_hl
                ld a,(de)
                xor (hl)
                and $80
                push af
                ex de,hl
                bit 7,(hl)
                jr z,clear_workspace
                ld (hl),0
clear_workspace:
                ld hl,0
clear_word:     push hl
                djnz clear_word
                add hl,sp
                push hl
                ex (sp),ix
                ret

; Copies the magnitude at the caller's DE to offset A of the workspace. Returns its digits in C.
load_workspace: call magnitude_and_workspace
                ex de,hl
                ld a,c
                ldir
                add a,a
                ld c,a
                ret

; Copies a magnitude from offset A of the workspace to the caller's DE. Returns both stepped.
store_result:   call magnitude_and_workspace
                ldir
                ret

; Returns the caller's DE, the size of a magnitude in BC, and offset A of the workspace in HL.
magnitude_and_workspace:
                ld e,(iy+CBE)
                ld d,(iy+CBD)
                ld c,(iy+CBB)
                ld b,0
                dec c

; Returns offset A of the workspace in HL. Changes AF.
workspace_at:   push ix
                pop hl
                jp add_hl_a

; Returns the bytes in the workspace in B.
workspace_size: ld b,(iy+CBB)
                sla b
                dec b
                ret

; Returns the bytes in a fraction in A.
fraction_size:  ld a,(iy+CBB)
                dec a
                srl a
                ret

; Returns the upper part in DE, and the caller's HL and B. Keeps C.
upper_and_operand:
                ld b,(iy+CBB)
                ld a,b
                dec a
                call workspace_at
                ex de,hl
                ld l,(iy+CBL)
                ld h,(iy+CBH)
                ret

; Takes the number at the caller's HL from the upper part, or returns carry if it will not go.
; Keeps C.
take_operand:   call upper_and_operand
                or a
take_byte:      ld a,(de)
                sbc a,(hl)
                daa
                ld (de),a
                inc de
                inc hl
                djnz take_byte
                ret nc
                call upper_and_operand
                call add_numbers
                scf
                ret
