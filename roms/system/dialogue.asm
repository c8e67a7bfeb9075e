; Calls that ask the player something.

TITLE_ROWS      equ 11
FRAME_ROWS      equ 96
TITLE_AT        equ 0 << 8 | 24         ; positions are y << 8 | x
FIRST_ENTRY_AT  equ 12 << 8 | 16
CHOICE_AT       equ 77 << 8 | 16
PROMPT_AT       equ 32 << 8 | 8
ANSWER_AT       equ 48 << 8 | 48
TITLE_STYLE     equ $04                 ; text options
BODY_STYLE      equ $09
CHOICE_STYLE    equ $01
ANSWER_STYLE    equ $49
GAME_OVER_STYLE equ $4C
ANSWER_PAUSE    equ 15                  ; interrupts

; Clears the screen to a title bar and a body, and draws the title at DE. Keeps HL and IX.
draw_frame:     push hl
                push de
                ld de,SCREEN
                ld bc,TITLE_ROWS * ROW_BYTES
                xor a
                call fill
                ld bc,ROW_BYTES * (FRAME_ROWS - TITLE_ROWS)
                ld a,$55
                call fill
                pop hl
                ld de,TITLE_AT
                ld c,TITLE_STYLE
                call show_label
                pop hl
                ret

; MENU: offers the list at HL under the title at DE. The caller goes on at the chosen entry's
; start, with its name in DE.
menu:           call draw_frame
                call at_list_end
                jr nz,menu_list
                ld hl,empty_list_text
                call show_label
                jr menu_ask
menu_list:      ld de,FIRST_ENTRY_AT
                ld bc,'1' << 8 | BODY_STYLE
menu_entry:     push de
                push hl
                ld a,b
                call show_code
                ld a,'-'
                call show_code
                inc hl
                inc hl
                call follow
                call show_label
                pop hl
                pop de
                ld a,d
                add a,8
                ld d,a
                inc b
                call follow
                call at_list_end
                jr nz,menu_entry
menu_ask:       push bc                 ; room for the digit, and the next byte that SHIFTU shifts
                ld hl,0
                add hl,sp
                ld de,CHOICE_AT
                ld bc,1 << 8 | CHOICE_STYLE
                system GETNUM
                ld a,(hl)
                pop hl
                ld b,a
                ld l,(iy+CBL)
                ld h,(iy+CBH)
                jr menu_find
menu_next:      call follow
menu_find:      call at_list_end
                jr z,menu_refuse
                djnz menu_next          ; a choice of 0 runs off the end too
                inc hl
                inc hl
                ld e,(hl)
                inc hl
                ld d,(hl)
                inc hl
                call return_de
                call follow
                jp mjump
menu_refuse:    ld a,'?'
                ld c,BODY_STYLE
                call show_code
                jr menu_ask

; Returns Z if HL is no menu node. Changes A.
at_list_end:    ld a,h
                or l
                ret z
                ld a,h
                cp high LIST_END
                ret nz
                ld a,l
                cp low LIST_END
                ret

; show_string, for a string whose controls are to affect no other. Keeps BC and IX.
show_label:     push bc
                push ix
                call show_string
                pop ix
                pop bc
                ret

; GETPAR: under the title at DE, asks with the prompt at BC for a number of format A at HL.
getpar:         push bc
                call draw_frame
                ld hl,enter_text
                ld de,PROMPT_AT
                ld c,BODY_STYLE
                call show_string
                pop hl
                call show_label
                call load_registers
                ld b,a
                ld c,ANSWER_STYLE
                ld de,ANSWER_AT
                system GETNUM
                ld b,ANSWER_PAUSE
                jp paws

enter_text:     db "ENTER ", 0

; GETNUM: reads a number of format B into HL from the keypad or knob 1, showing it at (E, D).
getnum:         call clear_number
getnum_first:   call poll_for_number
                jr c,getnum_keys
                jr nz,getnum_first
                ld c,$FF                ; the value on show: none yet
getnum_knob:    call knob_value
                cp c
                ld c,a
                ld (hl),a
                call nz,echo_number
                call poll_for_number
                jr c,getnum_unknob
                ret z
                jr getnum_knob
getnum_unknob:  call clear_number
getnum_keys:    ld a,(iy+CBB)
                and DIGIT_COUNT
                ld c,a                  ; digits still to come
getnum_key:     system KCTASC
                cp '='
                ret z
                push hl
                ld b,(iy+CBB)
                call shiftu
                pop hl
                call echo_number
                dec c
                ret z
getnum_wait:    call poll_for_number
                jr nc,getnum_wait
                jr getnum_key

; Polls once. Returns carry if key B has gone down, or else Z if trigger 1 has. Keeps C and HL.
; The player's delay is what seeds the random generator.
poll_for_number:
                system_with RANGED
                db 1
                system_with SENTRY
                dw number_keys
                cp SKYD
                scf
                ret z
                xor ST0
                ret nz
                ld a,b
                xor TRIGGER
                ret

number_keys:    db %011100, %111100, %011100, %100000       ; the digits and =

; Zeroes GETNUM's number at HL. Changes AF and DE.
clear_number:   ld a,(iy+CBB)
                and DIGIT_COUNT
                inc a
                srl a
                ret z
                ex de,hl
                ld h,d
                ld l,e
clear_pair:     ld (hl),0
                inc hl
                dec a
                jr nz,clear_pair
                ex de,hl
                ret

; Draws GETNUM's number. Keeps BC and HL.
echo_number:    push bc
                call load_registers
                call show_number
                pop bc
                ret

; Returns knob 1 in A, in BCD: 0 to 9 if GETNUM's format is 1, else 0 to 99. Keeps C and HL.
knob_value:     ld b,(iy+CBB)
                dec b
                ld b,10
                jr z,knob_read
                ld b,100
knob_read:      push hl
                in a,(POT0)
                ld e,a
                ld hl,0
knob_add:       ld a,l
                add a,e
                ld l,a
                ld a,h
                adc a,0
                daa
                ld h,a
                djnz knob_add
                pop hl
                ret

; QUIT: shows GAME OVER, and resets when a key is pressed or trigger 1 moves.
quit:           ld hl,game_over_text
                ld de,24 << 8 | 48
                ld c,GAME_OVER_STYLE
                call show_string
                call actint
quit_wait:      system_with SENTRY
                dw ALKEYS
                cp SKYD
                jp z,reset
                cp ST0
                jr nz,quit_wait
                jp reset

; At this scale the words do not fit on one line. Six cells on, the second is under the first.
game_over_text: db "GAME", 6, "OVER", 0
