; Names: the variables, the array, and the words that are typed letter by letter.

; Takes the next byte in A, and reads something that can be assigned to. Returns HL = its address,
; for load_word and store_word, and the next byte.
target:         call target_or_name
                ret nc
                jp what

; The same with no carry, or else as name.
target_or_name: cp '@'
                jr z,element
                cp '%'
                jr nz,name
                call next_bracket
                or a
                ret

; Takes the @ in A. Returns as target, with no carry.
element:        call next_bracket
                bit 7,h
                jp nz,how
                add hl,hl
                ld bc,(TEXT_END)
                add hl,bc
                jp c,sorry
; Gives SORRY if HL is past the array's last element. Returns no carry. Keeps A and HL.
check_element:  push hl
                ld bc,-(LAST_ELEMENT + 1)
                add hl,bc
                pop hl
                ret nc
                jp sorry

; Takes the next byte in A, and reads a name. For a variable, returns no carry, HL = its address
; and the next byte. For any other, returns carry, DE just past its first two letters, and HL at
; its two routines in name_table.
name:           sub 'A'
                cp 26
                jp nc,what
                ld c,a
                call fetch_next
                cp 'Z' + 1
                jr nc,one_letter
                cp 'A'
                jr nc,two_letters
one_letter:     ld hl,VARIABLES
                ld b,0
                add hl,bc
                add hl,bc
                cp ' '
                call z,skip
                or a
                ret

two_letters:    ld b,a
                ld a,c
                add a,'A'
                push de
                ld de,NAME_BYTES
                ld hl,name_table - NAME_BYTES
name_search:    add hl,de
                cp (hl)
                jr z,name_second
                bit 7,(hl)
                jr z,name_search
                pop de
                jp what
name_second:    ld c,a
                inc hl
                ld a,(hl)
                dec hl
                cp b
                ld a,c
                jr nz,name_search
                pop de
                inc de
                inc hl
                inc hl
                inc hl
                ld a,(hl)
                dec hl
                cp high SCREEN
                ret c                   ; a routine, not a place in RAM
                ld l,(hl)
                ld h,a
                call peek
                or a
                ret

; Two letters, the routine that reads it in an expression, and the one that runs it as a statement.
NAME_BYTES      equ 6

word_entry      macro letters, reader, runner
                db letters
                dw reader, runner
                endm

variable_entry  macro letters, address
                db letters
                dw address, 0
                endm

name_table:     word_entry "PX", px_function, what
                word_entry "AB", abs_function, what
                variable_entry "RM", VAR_RM
                word_entry "JX", jx_function, what
                word_entry "JY", jy_function, what
                word_entry "TR", tr_function, what
                word_entry "MU", what, mu_statement
                word_entry "TV", what, tv_statement
                variable_entry "CX", VAR_CX
                variable_entry "CY", VAR_CY
                variable_entry "NT", VAR_NT
                variable_entry "BC", VAR_BC
                variable_entry "FC", VAR_FC
                variable_entry "XY", VAR_XY
                word_entry "KN", kn_function, what
                word_entry "KP", kp_function, what
                word_entry "SZ", sz_function, what
                word_entry "CA", what, call_statement
                word_entry "ST", what, stop_statement
                db $FF
