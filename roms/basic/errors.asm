; The three errors. Each is jumped to with DE where reading stopped, and anything on the stack.

what:           ld bc,what_message
                jr report
how:            ld bc,how_message
                jr report
sorry:          ld bc,sorry_message

report:         ld hl,(REPLY_STACK)
                ld a,h
                or a
                jr z,report_and_stop
                ld sp,hl                ; the fault is in a reply to INPUT
                call put_error
                jp input_again

report_and_stop:
                ld sp,STACK_TOP
                call put_error
                bit 7,d
                jp z,prompt
                ld hl,TEXT
report_search:  push hl                 ; for the line that DE is in
                inc hl
                inc hl
                call line_after
                ld a,e
                sub l
                ld a,d
                sbc a,h
                pop bc
                jr nc,report_search
                ld h,d
                ld l,e
                ld d,b
                ld e,c
                call list_line
                jp prompt

; Puts the message at BC on a line of its own.
put_error:      push bc
                call at_left_edge
                call nz,put_go
                pop hl
; Puts out the text at HL, up to and with its GO.
put_message:    ld a,(hl)
                call put_char
                ld a,(hl)
                inc hl
                cp GO
                jr nz,put_message
                ret

what_message:   db "WHAT?", GO
how_message:    db "HOW?", GO
sorry_message:  db "SORRY", GO
