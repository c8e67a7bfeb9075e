; PRINT, INPUT and LIST.

NUMBER_WIDTH    equ 8
WIDTH_LIMIT     equ 64
LINE_NUMBER_WIDTH equ 4

print_statement:
                ld c,NUMBER_WIDTH
                call peek
print_first:    call ends_statement
                jr z,print_go
print_item:     cp '#'
                jr z,print_width
                call put_string
                jr z,print_more
                push bc
                call expression
                pop bc
                call put_number
                call peek
print_more:     cp ','
                jr z,print_comma
print_go:       call put_go
                jp statement
print_comma:    call skip
                cp ','
                jr z,print_comma
                call ends_statement
                jr nz,print_item
                jp statement

print_width:    call next_expression
                ld b,a
                ld a,l
                and -WIDTH_LIMIT & $FF
                or h
                jp nz,how
                ld c,l
                ld a,b
                cp ','
                jr z,print_comma
                jr print_first

; Returns Z if A ends a statement. Changes nothing else.
ends_statement: cp SEMICOLON
                ret z
                cp GO
                ret

; Takes the next byte in A. If that opens a string, puts the string out and returns Z and the next
; byte; if not, returns NZ. Keeps C and HL.
put_string:     cp QUOTE
                jr z,string_open
                cp APOSTROPHE
                ret nz
string_open:    ld b,a
string_byte:    call fetch_next
                cp GO
                ret z
                cp b
                jr z,string_close
                call put_char
                jr string_byte
string_close:   call skip
                cp a
                ret

; Puts out the number HL, right-aligned in C columns. Keeps C.
put_number:     push bc
                call spell_number
                ld a,b
                pop bc
                ld b,a
                push bc
                jr put_padding
put_space:      ld a,' '
                call put_char
                dec c
put_padding:    ld a,b
                cp c
                jr c,put_space
put_digit:      ld a,(hl)
                inc hl
                call put_char
                djnz put_digit
                pop bc
                ret

; Spells the number HL. Returns HL = its characters and B = how many.
spell_number:   push de
                ld de,DIGITS_END
                bit 7,h
                push af
                jr z,spell_digit
                ld b,h                  ; not by negate, which refuses -32768
                ld c,l
                ld hl,0
                or a
                sbc hl,bc
spell_digit:    ld bc,10
                call divide
                ld a,c
                add a,'0'
                dec de
                ld (de),a
                ld a,h
                or l
                jr nz,spell_digit
                ex de,hl
                pop af
                jr z,spell_done
                dec hl
                ld (hl),'-'
spell_done:     ld a,low DIGITS_END
                sub l
                ld b,a
                pop de
                ret

; An error in a reply comes here, with the stack as it was during the reply.
input_again:    ld hl,0
                ld (REPLY_STACK),hl
                pop hl                  ; the place after the item
                pop hl                  ; the variable
                pop de                  ; the item
input_statement:
                call peek
                push de
                call put_string
                jr nz,input_by_name
                cp ','
                jr z,input_string_alone
                cp SEMICOLON
                jr z,input_string_alone
                cp GO
                jr nz,input_prompted
                pop hl
                jp print_go
input_string_alone:
                pop hl
                jr input_more
input_prompted: call target
                push hl
                push de
                jr input_reply

input_by_name:  call target
                pop bc
                push bc
                push hl
                push de
                ld l,e
                ld d,b
                ld e,c
input_name_byte:
                call fetch
                inc de
                cp ' '
                call nz,put_char
                ld a,e
                cp l
                jr nz,input_name_byte

input_reply:    ld hl,(REPLY_START)     ; after a typed line, which may still be running
                ld de,-LINE_BUFFER_END
                add hl,de
                pop de
                jp c,sorry
                push de
                ld a,' '
                call put_char
                ld hl,MODES
                res IN_PROGRAM,(hl)
                ld de,(REPLY_START)
                ld c,e
                call read_line
                ld hl,MODES
                set IN_PROGRAM,(hl)
                res NUMBERING,(hl)
                ld (REPLY_STACK),sp
                ld de,(REPLY_START)
                call expression
                cp GO
                jp nz,what
                ld b,h
                ld c,l
                ld hl,0
                ld (REPLY_STACK),hl
                pop de
                pop hl
                call store_word
                pop hl
                call peek
input_more:     cp ','
                jp nz,statement
                inc de
                jp input_statement

; LIST [first[,count]]
list_statement: call peek
                ld hl,0
                call ends_statement
                jr z,list_first
                cp ','
                call nz,expression
list_first:     push hl
                ld hl,-1
                cp ','
                call z,next_expression
                pop bc
                bit 7,b
                jp nz,how
                push de
                push hl
                call find_line
                ex de,hl
list_more:      pop bc
                ld a,b
                or c
                jr z,list_done
                call fetch_next
                dec de
                rla
                jr c,list_done
                dec bc
                push bc
                ld a,(ATTENTION)
                or a
                call nz,attend
                ld hl,0
                call list_line
                jr list_more
list_done:      pop de
                jp statement

; Puts out the line at DE, with a question mark before its byte at HL, if it has one there.
; Returns DE = the next line.
list_line:      push hl
                ld h,d
                ld l,e
                call load_word
                ld c,LINE_NUMBER_WIDTH
                call put_number
                pop hl
                inc de
                inc de
                ld a,' '
list_byte:      call put_char
                push hl
                or a
                sbc hl,de
                pop hl
                ld a,'?'
                call z,put_char
                call fetch
                inc de
                cp GO
                jr nz,list_byte
                jp put_char
