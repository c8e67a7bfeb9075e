; $ arithmetic: numbers of 8 + 8 digits, each in 18 elements of the array, worked by the system
; ROM's BCD calls. Elements 0 to 15 are the digits, lowest first, 16 shows an overflow, and 17 is
; the sign. That these last two also come out as characters is a guess at the original.

DECIMAL_DIGITS  equ 16
DECIMAL_ELEMENTS equ 18
DECIMAL_BYTES   equ 9
NEGATIVE        equ $80

; Entered at the dollar sign.
decimal_statement:
                call skip
                ld hl,decimal_add
                cp '+'
                jr z,decimal_operands
                ld hl,decimal_subtract
                cp '-'
                jr z,decimal_operands
                ld hl,decimal_multiply
                cp TIMES
                jr z,decimal_operands
                ld hl,decimal_divide
                cp DIVIDE
                jp nz,what
decimal_operands:
                push hl
                call next_decimal
                push hl
                call decimal_after_comma
                push hl
                call decimal_after_comma
                pop iy                  ; the second operand
                pop ix                  ; the first
                ex (sp),hl              ; the result
                ld b,h
                ld c,l
                ld hl,-2 * DECIMAL_BYTES
                add hl,sp
                ld sp,hl
                push bc
                ld bc,-(STACK_END + DECIMAL_ROOM)
                call need_stack
                call pack_decimal
                push iy
                pop ix
                call pack_decimal

                pop ix                  ; the operation
                ld hl,0
                add hl,sp
                push de
                ex de,hl
                ld hl,DECIMAL_BYTES
                add hl,de
                ld b,DECIMAL_BYTES
                jp (ix)

decimal_add:    system BCDADD
                jr unpack_decimal
decimal_subtract:
                system BCDSUB
                jr unpack_decimal
decimal_multiply:
                system BCDMUL
                jr unpack_decimal
decimal_divide: system BCDDIV

unpack_decimal: ld hl,2 * DECIMAL_BYTES
                add hl,de
                ld a,(hl)
                inc hl
                ld h,(hl)
                ld l,a
                add hl,hl               ; the result's screen address
                ld b,DECIMAL_ELEMENTS
unpack_digit:   ex de,hl
                ld a,'0'
                rrd
                bit 0,b
                jr z,unpack_store
                inc hl
unpack_store:   ex de,hl
                ld c,a
                call write_text
                ld c,0
                call write_text
                djnz unpack_digit
                pop de
                ld hl,2 * DECIMAL_BYTES + 2
                add hl,sp
                ld sp,hl
                jp statement

decimal_after_comma:
                cp ','
                jp nz,what
; Reads the element after the byte at DE, and checks that 17 more follow it. Returns as target.
next_decimal:   call skip
                cp '@'
                jp nz,what
                call element
                push hl
                ld bc,2 * (DECIMAL_ELEMENTS - 1)
                add hl,bc
                call check_element
                pop hl
                ret

; Packs the elements at IX into the bytes at HL, which moves past them. HOW? if one is no digit,
; since the ROM promises nothing about those. Changes IX.
pack_decimal:   ld b,DECIMAL_ELEMENTS
pack_digit:     push hl
                push ix
                pop hl
                call load_word
                ld a,l
                pop hl
                inc ix
                inc ix
                and $0F
                ld c,a
                rrd
                ld a,b
                cp DECIMAL_ELEMENTS - DECIMAL_DIGITS + 1
                jr c,pack_checked
                ld a,c
                cp 10
                jp nc,how
pack_checked:   bit 0,b
                jr z,pack_more
                inc hl
pack_more:      djnz pack_digit
                dec hl
                ld a,(hl)
                and NEGATIVE
                ld (hl),a
                inc hl
                ret
