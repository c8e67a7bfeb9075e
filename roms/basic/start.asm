; Power-on, and the screen interrupt.

START_BC        equ 7                   ; white
START_NT        equ 3
ALL_LEFT        equ 44                  ; a colour boundary beyond the right edge
INTERRUPT_LINE  equ 200

; Reset comes here with nothing set up. Erases the program.
start:          di
                xor a
                out (CONCM),a
                out (VERBL),a           ; hide the memory until it is clean
                ld bc,8 * 256 + SNDBX
silence_ports:  out (c),a
                djnz silence_ports
                ld hl,SCREEN
                ld de,SCREEN + 1
                ld bc,$0FFF
                ld (hl),a
                ldir
                ld sp,STACK_TOP

                out (COL0R + 2),a
                out (COL0R + 3),a
                ld a,START_BC
                ld (VAR_BC),a
                out (COL0R),a
                out (COL0R + 1),a
                ld (RANDOM_SHIFTER),a
                call tick               ; for the colours
                ld a,ALL_LEFT
                out (HORCB),a
                ld a,2 * ROWS
                out (VERBL),a
                ld a,MASTER_DIVISOR
                out (TONMO),a

                ld hl,TEXT + 2
                ld (TEXT_END),hl
                ld hl,TEXT
                ld bc,$FFFF
                call store_word

                ld a,high screen_vector
                ld i,a
                ld a,low screen_vector
                out (INFBK),a
                ld a,INTERRUPT_LINE
                out (INLIN),a
                im 2
                call end_tape_modes
                ei

                call home_cursor
greet:          ld hl,title
                call put_message
                ld a,START_NT
                ld (VAR_NT),a
                jp prompt

title:          db "ASTROJELLO BASIC", GO

; Short, so that a tape bit which arrives meanwhile is still there afterwards. Changes nothing.
screen_interrupt:
                push af
                push bc
                push hl
                call tick
                pop hl
                pop bc
                pop af
                ei
                ret

; A frame's housekeeping: colours, timers and keypad. Calls nothing, to spare the stack.
tick:           ld a,(SHIFT)
                or a
                ld hl,VAR_BC
                jr z,tick_colours
                ld hl,shift_colours - 1
                ld c,a
                ld b,0
                add hl,bc
tick_colours:   ld a,(hl)               ; the same colour whatever the low bit: the program is hidden
                out (COL0L),a
                out (COL0L + 1),a
                ld a,(VAR_FC)
                out (COL0L + 2),a
                out (COL0L + 3),a

                ld hl,TAPE_BUSY
                ld a,(hl)
                or a
                jr z,tick_note
                dec (hl)
tick_note:      ld hl,NOTE_TIMER
                ld a,(hl)
                or a
                jp z,scan_keypad
                dec (hl)
                jp nz,scan_keypad
                ld a,(VOLUMES)
                out (VOLAB),a
                jp scan_keypad

shift_colours:  db $A5, $5C, $F5, $76   ; green, red, blue, gold

; Sleeps until the next interrupt. If machine code has taken the interrupts over, stands in for
; ours, so that notes still end and keys still work. Changes AF only.
idle:           ei
                halt
                ld a,i
                cp high screen_vector
                ret z
                jr screen_interrupt
