; The keypad, and waiting for input.
;
; The screen interrupt queues each key as it goes down, so that none is lost to a note or a scroll.
; Shifts are applied when the keys are read.

; Keys, as 4 * row + column
KEY_PAUSE       equ 1
KEY_HALT        equ 2
KEY_GREEN       equ 20                  ; the first shift, and so the number of other keys
KEY_ROW_BITS    equ $3F

; What key_codes holds besides characters
NO_CODE         equ 0
HALT_CODE       equ 1
GO_PLUS_TEN     equ 2

LONG_PRESS_FRAMES equ 20

; The end of tick. Deals with one changed column a frame.
scan_keypad:
                if defined STAND_IN     ; see test/stand-in
                call keys_unsteady
                ret c
                endif
                ld hl,KEYS_DOWN
                ld bc,4 * 256 + KEY0 + 3
scan_column:    in a,(c)
                and KEY_ROW_BITS
                cp (hl)
                jr nz,scan_changed
                inc hl
                dec c
                djnz scan_column
                ld hl,KEY_AGE
                inc (hl)
                jr nz,scan_held
                dec (hl)
scan_held:      ld a,(hl)               ; held long, HALT halts even after a stray shift
                cp LONG_PRESS_FRAMES
                ret nz
                ld a,(KEYS_DOWN + KEY_HALT)
                rra
                ret nc
                ld hl,(KEY_WRITE)
                ld a,h
                cp l
                ret z                   ; it has been read, as RUN
                ld a,KEY_HALT
                jr scan_attention

scan_changed:   ld c,a
                xor (hl)
                ld (hl),c
                ld hl,KEY_AGE
                ld (hl),0
                and c
                jr nz,scan_pressed
                ld a,(MODES)            ; a program that reads the ports has had its use of the key
                bit POLLING,a
                ret z
                jr forget_keys

scan_pressed:   ld c,a
                xor a
                sub b                   ; the column, less 4
scan_row:       add a,4
                srl c
                jr nc,scan_row
                ld c,a
                ld hl,LATEST_KEY
                ld a,(hl)
                ld (hl),c
                cp KEY_GREEN
                jr nc,scan_queue
                ld a,c
                cp KEY_PAUSE
                jr z,scan_attention
                cp KEY_HALT
                jr z,scan_attention
scan_queue:     ld a,(KEY_WRITE)
                ld b,a
                add a,low KEY_RING
                ld l,a
                ld (hl),c
                ld a,b
                inc a
                and KEY_RING_BYTES - 1
                ld hl,KEY_READ
                cp (hl)
                ret z                   ; full
                ld (KEY_WRITE),a
                ret

scan_attention: ld (ATTENTION),a
; Empties the queue. Changes A only.
forget_keys:    ld a,(KEY_WRITE)
                ld (KEY_READ),a
                ret

; Returns NZ if a key is queued. Changes AF and HL.
key_waiting:    ld hl,(KEY_WRITE)
                ld a,h
                cp l
                ret

; Obeys HALT or PAUSE, whichever is in A.
attend:         cp KEY_HALT
                jp z,prompt
                xor a
                ld (ATTENTION),a
paused:         call idle
                ld a,(ATTENTION)
                cp KEY_HALT
                jp z,prompt
                or a
                jr nz,resume
                call key_waiting
                jr z,paused
resume:         xor a
                ld (ATTENTION),a
                ld (LATEST_KEY),a
                jr forget_keys

; Waits for a code from the keypad or the tape, and returns it in A. HALT goes to the prompt.
await_code:     call await_input
                call take_input
                jr nc,await_code
                ret

; The same with the cursor showing. Keeps C.
await_with_cursor:
                push bc
                call input_waiting
                jr nz,await_take
                call flip_cursor
                call await_input
                call flip_cursor
await_take:     call take_input
                pop bc
                jr nc,await_with_cursor
                ret

; Sleeps until there is input. How long that takes stirs RND.
await_input:    call input_waiting
                ret nz
                call idle
                call random
                jr await_input

; Returns NZ if take_input has something to do.
input_waiting:  ld hl,MODES
                res POLLING,(hl)
                ld a,(ATTENTION)
                or a
                ret nz
                call key_waiting
                ret nz
                jp tape_waiting

; Takes one key or tape byte. Returns carry and its code in A, or no carry if it gave none.
take_input:     ld hl,ATTENTION
                ld a,(hl)
                cp KEY_HALT
                jp z,prompt
                cp KEY_PAUSE
                jr nz,take_any
                ld (hl),0               ; everything is still already
take_any:       di
                call key_waiting
                jr nz,take_key
                ei
                call tape_waiting
                ret z
                call take_tape_byte
                ld hl,MODES
                bit VIEWING,(hl)
                scf
                ret z
                call put_char
                or a
                ret

take_key:       inc a
                and KEY_RING_BYTES - 1
                ld (KEY_READ),a
                ld c,h
                ld b,0
                ld hl,KEY_RING
                add hl,bc
                ld c,(hl)
                ei
                ld hl,SHIFT
                ld a,c
                sub KEY_GREEN
                jr c,take_shifted
                inc a
                ld (hl),a
                ret
take_shifted:
                if defined STAND_IN
                call delay_echo
                endif
                ld a,(hl)
                ld (hl),b
                ld hl,key_codes
                add hl,bc
                ld c,KEY_GREEN
                jr take_layer_test
take_layer:     add hl,bc
take_layer_test:
                dec a
                jp p,take_layer
                ld a,(hl)
                or a
                ret z
                cp HALT_CODE
                jp z,prompt
                cp GO_PLUS_TEN
                scf
                ret nz
                ld hl,MODES
                set NUMBERING,(hl)
                ld a,GO
                ret

; The overlay, row by row: plain, green, red, blue, WORDS.
key_codes:      db GO, NO_CODE, HALT_CODE, DIVIDE
                db "789", TIMES, "456-", "123+", " 0", ERASE, "="

                db GO, NO_CODE, HALT_CODE, NO_CODE
                db "ADGJ", "MPSV", "Y", LEFT, UP, "&", "$<(#"

                db GO, "/", HALT_CODE, "["
                db "BEHK", "NQTW", "Z", APOSTROPHE, ".@", ",", QUOTE, SEMICOLON, "%"

                db GO, $5C, HALT_CODE, "]"
                db "CFIL", "ORUX", "!", RIGHT, DOWN, "*", "?>):"

                db GO_PLUS_TEN, NO_CODE, T_RUN, T_LIST
                db T_FOR, T_TO, T_STEP, T_NEXT
                db T_GOSUB, T_RETURN, T_RND, T_IF
                db T_CLEAR, T_LINE, T_BOX, T_GOTO
                db NO_CODE, T_INPUT, NO_CODE, T_PRINT
