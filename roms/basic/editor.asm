; The prompt: reading lines, and storing those that have a number.

; Forgets all loops and subroutines, and takes lines until one is to be run.
prompt:         ld sp,STACK_TOP
                ld hl,BOTTOM_MARK
                push hl
                ld (REPLY_STACK),hl
                xor a
                ld (ATTENTION),a
                ld hl,MODES
                res IN_PROGRAM,(hl)
                call at_left_edge
                ld a,GO
                call nz,put_on_screen
                ld a,'>'                ; kept off the tape, where it would spoil the next line
                call put_on_screen
                ld de,LINE_BUFFER
                call offer_number
                ld c,low LINE_BUFFER
                call read_line
                inc de
                ld (REPLY_START),de
                ld de,LINE_BUFFER
                call peek
                call is_digit
                jp nc,statement
                call number
                ld a,h
                or l
                jp z,statement
                ld (LATEST_LINE),hl
                call store_line
                jr prompt

; After GO+10, types the next line's number at DE, which moves past it.
offer_number:   ld hl,MODES
                bit NUMBERING,(hl)
                ret z
                res NUMBERING,(hl)
                ld hl,(LATEST_LINE)
                ld bc,10
                add hl,bc
                bit 7,h
                ret nz
                call spell_number
offer_digit:    ld a,(hl)
                inc hl
                call add_to_line
                djnz offer_digit
                ld a,' '
; Stores and echoes A at DE, which moves on. Keeps BC and HL.
add_to_line:    ld (de),a
                inc de
                jp put_char

; Reads the rest of a line into the line buffer at DE. C is the low byte of the line's start.
; Returns DE = its GO.
read_line:      call await_with_cursor
                cp GO
                jr z,read_go
                cp ERASE
                jr z,read_erase
                ld b,a
                ld a,e
                cp low LINE_BUFFER_END
                jr z,read_line
                cp c
                ld a,b
                jr nz,read_store        ; within a line any code is kept, as a remark may hold data
                cp ' '
                jr c,read_line          ; before one, control codes and high ones are a tape's noise
                or a
                jp m,read_line
                ld hl,MODES
                bit LISTENING,(hl)
                jr z,read_store
                cp '>'                  ; the saving machine's prompt
                jr z,read_line
                cp ' '                  ; LIST's padding must not push a full line over the end
                jr nz,read_store
                call put_char
                jr read_line
read_store:     call add_to_line
                jr read_line
read_go:        ld (de),a
                jp put_char

read_erase:     ld a,e
                cp c
                jr z,read_line
                ld a,ERASE
                call put_char
                dec de
                ld a,(de)
                call find_keyword
                jr nc,read_line
erase_letter:   ld a,ERASE              ; that was the keyword's space; now its letters
                call put_on_screen
                inc hl
                ld a,(hl)
                cp ' '
                jr nz,erase_letter
                jr read_line

; Makes the text at DE, in the line buffer, line LATEST_LINE of the program. With no text, deletes
; that line. If there is no room, the old line stays. Changes DE and IX.
store_line:     ld hl,(REPLY_START)
                or a
                sbc hl,de               ; the text and its GO
                dec l
                jr z,store_sized
                inc l
                inc l
                inc l
store_sized:    push de
                push hl
                ld bc,(LATEST_LINE)
                call find_line
                push hl
                pop ix                  ; where the line goes
                jr nz,store_place
                inc hl
                inc hl
                call line_after
store_place:    ex de,hl                ; DE = the lines that follow it
                ld hl,(TEXT_END)
                or a
                sbc hl,de
                ex (sp),hl              ; their length, with the end marker
                push ix
                pop bc
                add hl,bc               ; HL = their new place
                pop bc
                push hl
                add hl,bc
                push hl
                push de
                ld de,-(LAST_ELEMENT + 1)
                add hl,de
                pop de
                pop hl
                jr c,store_no_room
                ld (TEXT_END),hl
                pop hl
                call move_text
                pop de
                ld a,(de)
                cp GO
                ret z
                push ix
                pop hl
                ld bc,(LATEST_LINE)
                call store_text_word
store_byte:     ld a,(de)
                inc de
                ld c,a
                call write_text
                ld a,c
                cp GO
                jr nz,store_byte
                ret
store_no_room:  ld de,LINE_BUFFER       ; so that no stored line takes the blame
                jp sorry
