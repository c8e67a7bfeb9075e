; Jumps, subroutines and loops. memory.inc shows their frames.

run_statement:  ld sp,STACK_TOP
                ld hl,BOTTOM_MARK
                push hl
                ld hl,LINE_BUFFER       ; nothing can return to the typed line now
                ld (REPLY_START),hl
                ld hl,TEXT
                jr jump_to_line

gosub_statement:
                call destination
                push de
                ld bc,GOSUB_MARK
                push bc
                ld bc,-(STACK_END + STATEMENT_ROOM)
                call need_stack
                jr jump_to_line

goto_statement: call destination
jump_to_line:   ex de,hl
                ld hl,MODES
                set IN_PROGRAM,(hl)
                jp enter_line

; Reads a line number. Returns HL = that line. A jump forward searches from the present line.
destination:    call expression
                bit 7,h
                jp nz,how
                ld b,h
                ld c,l
                bit 7,d
                jr z,from_first_line
                ld h,d
                ld l,e
                call line_after
                call find_line_from
                ret z
from_first_line:
                call find_line
                ret z
                jp how

return_statement:
                pop hl
                ld a,h
                or a
                jr z,return_mark
                pop hl                  ; a loop that the subroutine left open
                pop hl
                pop hl
                jr return_statement
return_mark:    or l
                jp z,what
                pop de
                jp statement

for_statement:  call peek
                call target
                push hl
                call assigned_value
                ld b,h
                ld c,l
                pop hl
                push hl
                call store_word
                call peek
                cp T_TO
                jp nz,what
                call next_expression
                push hl
                ld hl,1
                cp T_STEP
                call z,next_expression
                pop bc
                ex (sp),hl              ; the step
                push bc                 ; the limit
                push de
                push hl                 ; the variable

                ld b,h                  ; look for an older loop on it, back to the latest GOSUB
                ld c,l
                ld hl,1
                add hl,sp
                ld de,LOOP_BYTES
for_older:      add hl,de
                ld a,(hl)
                or a
                jr z,for_done
                cp b
                jr nz,for_older
                dec hl
                ld a,(hl)
                inc hl
                cp c
                jr nz,for_older

                dec hl                  ; move the newer frames up over it
                push hl
                scf
                sbc hl,sp
                dec hl
                ld b,h
                ld c,l
                pop hl
                dec hl
                ex de,hl
                add hl,de
                ex de,hl
                lddr
                ex de,hl
                inc hl
                ld sp,hl

for_done:       pop hl
                pop de
                push de
                push hl
                ld bc,-(STACK_END + STATEMENT_ROOM)
                call need_stack
                jp statement

next_statement: call peek
                call target
                jr next_search
next_discard:   pop bc                  ; a loop opened after this variable's
                pop bc
                pop bc
next_search:    pop bc
                ld a,b
                or a
                jp z,what
                cp h
                jr nz,next_discard
                ld a,c
                cp l
                jr nz,next_discard
                push bc

                ld bc,NEXT_IDLE
                call dawdle

                ld ix,0
                add ix,sp
                call load_word
                ld c,(ix + 6)
                ld b,(ix + 7)
                or a
                adc hl,bc
                jp pe,next_finished
                ld b,h
                ld c,l
                pop hl
                push hl
                push bc
                call store_word
                pop bc
                ld l,(ix + 4)
                ld h,(ix + 5)
                call compare            ; the limit with the variable
                bit 7,(ix + 7)
                ld c,IS_LESS
                jr z,next_test
                ld c,IS_GREATER
next_test:      and c
                jr nz,next_finished
                ld e,(ix + 2)
                ld d,(ix + 3)
                jp statement
next_finished:  ld hl,LOOP_BYTES
                add hl,sp
                ld sp,hl
                jp statement

; Gives SORRY unless the caller's SP is at least -BC. Changes F and BC only.
need_stack:     push hl
                ld hl,4
                add hl,sp
                add hl,bc
                pop hl
                ret c
                jp sorry

; Lets BC times 100 clocks pass. Changes AF and BC.
dawdle:         ld a,4
dawdle_inner:   dec a
                jr nz,dawdle_inner
                nop
                nop
                dec bc
                ld a,b
                or c
                jr nz,dawdle
                ret
