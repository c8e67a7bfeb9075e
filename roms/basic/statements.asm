; The statement loop, and the statements that store things.
;
; A statement's routine is jumped to with DE just past its keyword, and ends by jumping back here,
; so that between statements the stack holds nothing but frames.

; Runs the statements from DE on.
statement:      ld a,(ATTENTION)
                or a
                call nz,attend
                call peek
statement_byte: cp T_LIST
                jr nc,keyword_statement
                cp SEMICOLON
                jr nz,statement_other
                call skip
                jr statement_byte
statement_other:
                cp 'A'
                jr nc,assignment
                cp GO
                jr z,next_line
                cp '.'
                jr z,skip_line
                cp ':'
                jp z,tape_statement
                cp '*'
                jp z,printer_statement
                cp '$'
                jp z,decimal_statement
                jr assignment

keyword_statement:
                sub T_LIST
                cp T_PRINT - T_LIST + 1
                jp nc,what
                inc de
                add a,a
                ld c,a
                ld b,0
                ld hl,statement_table
                add hl,bc
; Jumps to the address stored at HL. Changes AF and HL.
jump_through:   ld a,(hl)
                inc hl
                ld h,(hl)
                ld l,a
jump_hl:        jp (hl)

statement_table:
                dw list_statement, clear_statement, run_statement, next_statement
                dw line_statement, if_statement, goto_statement, gosub_statement
                dw return_statement, box_statement, for_statement, input_statement
                dw print_statement

if_statement:   call expression
                ld a,h
                or l
                jr nz,statement
; Goes on with the line after the one that DE is in.
skip_line:      bit 7,d
                jp z,prompt
                ex de,hl
                call line_after
                ex de,hl
                jr enter_line

; Goes on with the line after the GO at DE.
next_line:      bit 7,d
                jp z,prompt
                inc de
; Runs the line at DE, unless that is the end marker.
enter_line:     call fetch_next
                inc de
                rla
                jp nc,statement
                jp prompt

; Takes the statement's first byte in A.
assignment:     cp '&'
                jr z,port_assignment
                call target_or_name
                jr c,named_statement
                push hl
                call assigned_value
                ld b,h
                ld c,l
                pop hl
                push af
                call store_word
                pop af
; Takes the next byte in A. After a comma comes another assignment.
assignment_end: cp ','
                jp nz,statement
                call skip
                jr assignment

named_statement:
                inc hl
                inc hl
                ld c,(hl)
                inc hl
                ld h,(hl)
                ld l,c
                jp (hl)

; Takes the next byte, which must be =, in A. Returns the value after it, and the next byte.
assigned_value: cp '='
                jp z,next_expression
                jp what

; &(port)=value
port_assignment:
                call next_bracket
                push hl
                call assigned_value
                pop bc
                ld a,c
                cp VOLAB
                jr nz,port_output
                ld a,l                  ; notes share this port, and must put it back
                ld (VOLUMES),a
port_output:    out (c),l
device_end:     call peek
                jr assignment_end

tv_statement:   call peek
                call assigned_value
                ld a,l
                call put_char
                jr device_end

mu_statement:   call peek
                call assigned_value
                ld c,l
                call play_note
                jr device_end

; Entered after ST.
stop_statement: ld c,'O'
                call expect_letter
                ld c,'P'
                call expect_letter
                jp prompt

; Entered after CA.
call_statement: ld c,'L'
                call expect_letter
                call expect_letter
                call expression
; Calls the machine code at HL, which finds the place in the line in DE.
call_machine_code:
                push de
                call jump_hl
                pop de
                ei
                jp statement

; Steps over the byte at DE, which must be C. Changes AF only.
expect_letter:  call fetch
                cp c
                jp nz,what
                inc de
                ret
