; Expressions, by recursive descent. Each routine returns its value in HL and the next byte in A.
; Those named next_ first step over the byte at DE. The others, but for expression itself, take
; that byte in A.

; How two numbers compare
IS_LESS         equ 1
IS_EQUAL        equ 2
IS_GREATER      equ 4

; Takes the next byte, which must be a comma, in A, and reads the expression after it.
next_argument:  cp ','
                jp nz,what
next_expression:
                inc de
expression:     call peek
                call sum
                cp '='
                ld c,IS_EQUAL
                jr z,relation_end
                cp '#'
                ld c,IS_LESS | IS_GREATER
                jr z,relation_end
                cp '<'
                ld c,IS_LESS
                jr z,relation_or_equal
                cp '>'
                ret nz
                ld c,IS_GREATER
relation_or_equal:
                call skip
                cp '='
                jr nz,comparison
                set 1,c                 ; IS_EQUAL
relation_end:   call skip
comparison:     push bc                 ; the outcomes that make it true
                push hl
                call sum
                ld b,h
                ld c,l
                pop hl
                push af
                call compare
                pop bc                  ; B = the next byte
                pop hl
                and l
                ld a,b
                ld hl,0
                ret z
                inc l
                ret

; A = how HL compares with BC, both signed. Changes HL.
compare:        or a
                sbc hl,bc
                ld a,IS_EQUAL
                ret z
                ld a,h
                jp po,compare_sign
                cpl                     ; an overflow turns the sign round
compare_sign:   rla
                ld a,IS_LESS
                ret c
                ld a,IS_GREATER
                ret

sum:            ld hl,0
                cp '-'
                jr z,subtraction
                cp '+'
                call z,skip
                call term
sum_more:       cp '+'
                jr z,addition
                cp '-'
                ret nz
subtraction:    push hl
                call next_term
                ld c,a
                call negate
                ld a,c
                jr sum_join
addition:       push hl
                call next_term
sum_join:       pop bc
                or a
                adc hl,bc
                jp po,sum_more
                jp how

next_term:      call skip
term:           call factor
term_more:      cp TIMES
                jr z,multiplication
                cp DIVIDE
                ret nz
                push hl
                call next_factor
                pop bc
                call magnitudes
                push af
                ld a,b
                or c
                jp z,how
                call divide
                ld (VAR_RM),bc
                jr term_sign

multiplication: push hl
                call next_factor
                pop bc
                call magnitudes
                push af
                ld a,h                  ; one of the two must fit a byte
                or a
                ld a,l
                jr z,multiply
                inc b
                dec b
                jp nz,how
                ld a,c
                ld b,h
                ld c,l
multiply:       ld hl,0
multiply_bit:   srl a
                jr nc,multiply_double
                add hl,bc
                bit 7,h
                jp nz,how
multiply_double:
                or a
                jr z,term_sign
                sla c
                rl b
                jp p,multiply_bit
                jp how
term_sign:      pop af
                call m,negate
                call peek
                jr term_more

; Takes a left operand in BC and a right one in HL. Returns their magnitudes, the left in HL and
; the right in BC, and M if their signs differ.
magnitudes:     ld a,h
                xor b
                push af
                call magnitude
                push hl
                ld h,b
                ld l,c
                pop bc
                call magnitude
                pop af
                ret

; HL = its magnitude. Changes AF.
magnitude:      bit 7,h
                ret z
; HL = -HL; HOW? for -32768. Changes AF.
negate:         xor a
                sub l
                ld l,a
                ld a,0
                sbc a,h
                ld h,a
                ret po
                jp how

; HL = HL / BC and BC = the remainder, all unsigned. BC must be from 1 to 32767.
divide:         push de
                ld d,b
                ld e,c
                ld a,h
                ld c,l
                ld hl,0
                ld b,16
divide_bit:     sla c
                rla
                adc hl,hl
                sbc hl,de
                jr nc,divide_fits
                add hl,de
                dec c
divide_fits:    inc c
                djnz divide_bit
                push hl
                ld h,a
                ld l,c
                pop bc
                pop de
                ret

next_factor:    call skip
factor:         cp 'A'
                jr c,factor_other
                cp T_RND
                jp z,rnd_function
                call name
                ld c,(hl)
                inc hl
                ld h,(hl)
                ld l,c
                ret nc                  ; a variable's value
                jp (hl)                 ; a function's routine

factor_other:   call is_digit
                jr c,number
                cp '('
                jr z,bracket
                cp QUOTE
                jr z,character
                cp '&'
                jp z,port_function
                call target
                call load_word
                jp peek

character:      call fetch_next
                cp GO
                jp z,what
                ld l,a
                ld h,0
                call fetch_next
                cp GO
                ret z
                cp QUOTE
                jp z,skip
                jp what

next_bracket:   inc de
; An expression in brackets, as a function's argument is.
argument:       call peek
bracket:        call open_bracket
                call next_expression
close_bracket:  cp ')'
                jp z,skip
                jp what

; Checks that A is an opening bracket, and that the stack has room for what is inside it.
open_bracket:   cp '('
                jp nz,what
                ld hl,-(STACK_END + BRACKET_ROOM - 2)
                add hl,sp
                ret c
                jp sorry

; Takes the first digit in A.
number:         ld hl,0
number_digit:   sub '0'
                ld c,a
                ld a,h
                cp high 3328            ; any more could wrap past 65535 below
                jp nc,how
                ld a,c
                ld b,h
                ld c,l
                add hl,hl
                add hl,hl
                add hl,bc
                add hl,hl
                ld c,a
                ld b,0
                add hl,bc
                call fetch_next
                bit 7,h
                jp nz,how
                call is_digit
                jr c,number_digit
                cp ' '
                ret nz
                jp skip

; Returns carry if A is a digit. Changes nothing else.
is_digit:       cp '0'
                ccf
                ret nc
                cp '9' + 1
                ret
