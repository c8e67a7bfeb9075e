; The program's text, which lives in the low bits of the pixels.
;
; Of a text byte's two screen bytes, the first holds bits 7, 5, 3 and 1, moved down one place, and
; the second bits 6, 4, 2 and 0. This order is a guess at the original's; only this file knows it.

; A = the text byte at screen address HL, which moves on to its second half.
read_text       macro
                ld a,(hl)
                rlca
                inc l
                xor (hl)
                and PICTURE_BITS
                xor (hl)
                endm

; Puts the text bits of A in the screen byte at HL.
merge_text      macro
                xor (hl)
                and TEXT_BITS
                xor (hl)
                ld (hl),a
                endm

; Steps over the byte at DE, then as peek.
skip:           inc de
; Moves DE over any spaces. Returns the next byte. Changes nothing else.
peek:           bit 7,d
                jr z,peek_buffer
                push hl
                ld h,d
                ld l,e
                add hl,hl
                read_text
                pop hl
                cp ' '
                ret nz
                jr skip
peek_buffer:    ld a,(de)
                cp ' '
                ret nz
                jr skip

; Steps over the byte at DE, then as fetch.
fetch_next:     inc de
; A = the byte at DE, in the program or the line buffer, even a space. Changes nothing else.
fetch:          ld a,(de)
                bit 7,d
                ret z
                push hl
                ld h,d
                ld l,e
                add hl,hl
                read_text
                pop hl
                ret

; HL = the word at HL, a real or a make-believe address. Changes AF and C.
load_word:      ld a,h
                sub high TEXT
                cp TEXT_PAGES
                jr c,load_text_word
                ld a,(hl)
                inc hl
                ld h,(hl)
                ld l,a
                ret
load_text_word: add hl,hl
                read_text
                ld c,a
                inc hl
                read_text
                ld h,a
                ld l,c
                ret

; Stores BC at HL, a real or a make-believe address. Changes AF, C and HL.
store_word:     ld a,h
                sub high TEXT
                cp TEXT_PAGES
                jr c,store_text_word
                ld (hl),c
                inc hl
                ld (hl),b
                ret
store_text_word:
                add hl,hl
                call write_text
                ld c,b
; Stores C as the text byte at screen address HL, which moves on to the next. Changes AF.
write_text:     ld a,c
                rrca
                merge_text
                inc l
                ld a,c
                merge_text
                inc hl
                ret

; Finds line BC, which must not be negative. Returns HL = that line and Z, or else NZ and HL = the
; next higher line or the end marker. Keeps BC.
find_line:      ld hl,TEXT
; The same, searching from the line at HL.
find_line_from: push de
                add hl,hl
find_compare:   inc hl
                inc hl
                read_text
                cp b
                jr c,find_further
                dec hl
                dec hl
                dec hl
                jr nz,find_done
                read_text
                cp c
                jr nc,find_done
                inc hl
                inc hl
find_further:   call pass_go
                jp find_compare
find_done:      pop de
                scf                     ; halve the screen address, keeping Z
                push af
                rr h
                rr l
                pop af
                ret

; HL = the line after the one that the make-believe address HL is in, past its number. Keeps BC.
line_after:     push de
                add hl,hl
                dec hl
                call pass_go
                pop de
                scf
                rr h
                rr l
                ret

; Takes the screen address of a text byte's second half in HL, and moves it to just after the next
; GO. Jumps spend their time here, so it looks at first halves only when the second fits.
; Changes AF and DE.
pass_go:        ld de,TEXT_BITS * 256 + (GO & TEXT_BITS)
pass_byte:      rept 4
                inc hl
                inc l
                ld a,(hl)
                and d
                cp e
                jr z,pass_check
                endm
                jp pass_byte
pass_check:     dec l
                ld a,(hl)
                inc l
                and d
                cp TEXT_BITS & (GO >> 1)
                jr nz,pass_byte
                inc hl
                ret

; Moves BC text bytes, at least one, from DE to HL, both make-believe addresses. They may overlap.
; Changes DE.
move_text:      push hl
                or a
                sbc hl,de
                pop hl
                ret z
                jr nc,move_up
                call move_prepare
move_down_byte: ld a,(de)
                merge_text
                inc e
                inc l
                ld a,(de)
                merge_text
                inc de
                inc hl
                djnz move_down_byte
                dec c
                jr nz,move_down_byte
                ret
move_up:        add hl,bc
                ex de,hl
                add hl,bc
                ex de,hl
                call move_prepare
move_up_byte:   dec de
                dec hl
                ld a,(de)
                merge_text
                dec e
                dec l
                ld a,(de)
                merge_text
                djnz move_up_byte
                dec c
                jr nz,move_up_byte
                ret

; Turns DE and HL into screen addresses, and the count BC into C rounds of DJNZ.
move_prepare:   add hl,hl
                ex de,hl
                add hl,hl
                ex de,hl
                ld a,c
                dec bc
                ld c,b
                inc c
                ld b,a
                ret

; HL = the bytes that are free for lines and the array. Changes F and BC.
free_bytes:     ld hl,LAST_ELEMENT
                ld bc,(TEXT_END)
                or a
                sbc hl,bc
                ret
