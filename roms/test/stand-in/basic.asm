; rom
; Stands in for Bally's BASIC, to show that nothing outside the console relies on the manners of ours.
; It is ours, but second in a menu, deaf to quick keys, and slow to echo. A test gives it other
; looks and manners by changing the bytes from $3F00 on.

STAND_IN        equ 1                   ; makes the keypad code call two of the routines below

LAST_READING    equ NUMPLY              ; system cells that BASIC leaves alone
READING_AGE     equ MRLOCK
IS_WAITING      equ ENDSCR

                include "../basic/basic.asm"

                org CARTRIDGE
                db MENU_CARTRIDGE
                dw basic_node, decoy_name, decoy

replace         macro routine, other
                org routine
                jp other
                endm

                replace greet, other_greet
                replace tick, other_tick
                replace draw_cell, other_draw_cell
                replace await_input, other_await_input
                replace await_with_cursor, other_await_with_cursor

                org $3F00               ; in the padding, like all that follows
basic_node:     dw MENUST, basic_name, start
basic_name:     db "BALLY BASIC", 0

                org $3F20
steady_frames:  db 8                    ; for which the keypad must stay the same
echo_frames:    db 12
repeat_frames:  db 0                    ; after which a held key counts again; 0 for never
is_polled:      db 0                    ; 1: keys count only while input is awaited, but for HALT
cursor_code:    db 0                    ; a character, or 0 for a box
cursor_box:     db 0, CELL_WIDTH, CELL_HEIGHT   ; its top row in the cell, width and height
blink_frames:   db 0                    ; 0 for a steady cursor
paper:          db START_BC
ink:            db 0
tint:           db $A5                  ; of the paper, while a shift is pending
indents:        db 0, 0                 ; of all text, and of a cursor's box, in pixels
start_frames:   db 0                    ; between the banner and the prompt
banner_nt:      db 0
banner:         db "ASTROJELLO BASIC", GO, 0

                org $3D00
decoy_name:     db "TAPE TEST", 0
decoy:          jr decoy

other_greet:    ld a,(paper)
                ld (VAR_BC),a
                ld a,(ink)
                ld (VAR_FC),a
                ld a,(banner_nt)
                ld (VAR_NT),a
                ld hl,banner
                jr greet_test
greet_letter:   call put_char
                inc hl
greet_test:     ld a,(hl)
                or a
                jr nz,greet_letter
                ld a,(start_frames)
                call delay
                ld a,START_NT
                ld (VAR_NT),a
                jp prompt

other_tick:     ld a,(SHIFT)
                or a
                ld hl,VAR_BC
                jp z,tick_colours
                ld hl,tint
                jp tick_colours

other_draw_cell:
                push de
                ld hl,indents
                ld c,a
                ld a,e
                add a,(hl)
                ld e,a
                ld a,c
                sub ' '
                jp draw_cell + 3

other_await_with_cursor:
                push bc
                call input_waiting
                jp nz,await_take
cursor_turn:    ld a,(cursor_code)
                call draw_cursor
                call await_blink
                push af
                ld a,' '
                call draw_cursor
                pop af
                call z,await_blink
                jr z,cursor_turn
                jp await_take

; Draws the character A at the cursor, or if the cursor is a box, inverts that. Changes IX.
draw_cursor:    push de
                ld c,a
                call get_cursor
                ld a,(cursor_code)
                or a
                ld a,c
                jr z,draw_box
                call draw_cell
                pop de
                ret
draw_box:       ld a,(cursor_box)
                add a,d
                ld d,a
                ld a,(indents + 1)
                add a,e
                ld e,a
                ld a,INVERT
                ld (DRAW_MODE),a
                ld bc,(cursor_box + 1)
                call fill_box
                pop de
                ret

other_await_input:
                xor a
                jr await_frames
await_blink:    ld a,(blink_frames)
; Waits for input, for A frames or if that is 0 for ever. Returns NZ if there is some.
await_frames:   push bc
                ld b,a
await_frame:    call input_waiting
                jr nz,await_end
                ld a,1
                ld (IS_WAITING),a
                push bc
                call idle
                call random
                pop bc
                xor a
                ld (IS_WAITING),a
                or b
                jr z,await_frame
                dec b
                jr nz,await_frame
await_end:      pop bc
                ret

; Returns carry if the keypad is not to be scanned now. Changes AF, BC and HL.
keys_unsteady:  ld a,(is_polled)
                ld hl,IS_WAITING
                cp (hl)
                jr z,keys_age
                jr c,keys_age
                ld a,(MODES)
                bit IN_PROGRAM,a
                scf
                ret z
                in a,(KEY0 + 1)         ; HALT
                rra
                ccf
                ret c
keys_age:       ld a,(repeat_frames)
                or a
                jr z,keys_mix
                ld hl,KEY_AGE
                cp (hl)
                jr nz,keys_mix
                ld (hl),0
                ld hl,0
                ld (KEYS_DOWN),hl
                ld (KEYS_DOWN + 2),hl
keys_mix:       xor a
                ld bc,4 << 8 | KEY0
mix_column:     in l,(c)
                ld h,a                  ; times 3, to tell the columns apart
                add a,a
                add a,h
                add a,l
                inc c
                djnz mix_column
                ld hl,LAST_READING
                cp (hl)
                ld (hl),a
                ld hl,READING_AGE
                jr z,age_reading
                ld (hl),0
age_reading:    ld a,(steady_frames)
                dec a
                ld b,a
                ld a,(hl)
                cp b
                ret nc
                inc (hl)
                ret

delay_echo:     ld a,(echo_frames)
; Lets A frames pass. Changes AF.
delay:          or a
                ret z
                halt
                dec a
                jr delay
