; Calls that watch the controls and act on what they find.

KNOB_SLACK      equ 7           ; a knob must rise by more than this, which hides its jitter
TRIGGER         equ $10
STICK           equ $0F
BLANK_AFTER     equ 255         ; seconds without a touch

; KCTASC: returns the character for key code B in A.
kctasc:         ld hl,key_characters
                ld a,b
                call add_hl_a
                ld a,(hl)
                jp return_a

key_characters: db ' C^\%RS;/789*456-123+&0.='

; SENTRY: returns the most urgent change in A, and its value in B. DE points to the key masks.
sentry:         ld a,(SENFLG)
                cp SENTRY_DIVERTED
                jp z,SENTRY_HOOK
                ld a,(TIMOUT)
                or a
                jr z,pizbrk
                call next_event
return_event:   ld (iy+CBB),b
                jp return_a

; PIZBRK: turns off picture and sound until a key, stick or trigger is touched.
pizbrk:         di
                call silence
                ld bc,8 << 8 | COLBX
pizbrk_colour:  dec b                   ; B selects the register
                out (c),a
                jr nz,pizbrk_colour
pizbrk_wait:    ld de,ALKEYS
                call next_touch
                cp SKYD
                jr c,pizbrk_wait
                xor a
                call return_event
                ld de,ALKEYS
                call return_de
                ld hl,(COLLST)
                call colset
                ei
                ret

; Clears the highest set bit n of the byte at HL, and returns B = n + 1, A = C + n + 1 and NZ.
; Returns Z if there is none. Keeps HL.
take_flag:      ld a,(hl)
                or a
                ret z
                ld b,8
                ld e,$80
take_flag_bit:  ld a,(hl)
                and e
                jr nz,take_flag_found
                rrc e
                djnz take_flag_bit
                xor a                   ; an interrupt handler has cleared it meanwhile
                ret
take_flag_found:
                xor (hl)
                ld (hl),a
                ld a,c
                add a,b
                ret

; Finds the most urgent change and marks it as seen. Returns its event in A and its value in B.
next_event:     ld hl,CNT
                ld c,SCT0 - 1
                call take_flag
                ret nz
                inc hl
                ld c,SF0 - 1
                call take_flag
                ret nz
                spend CONTROLS_WAIT
                ld c,POT0
next_knob:      inc hl
                in a,(c)
                cp (hl)
                jr c,knob_turned
                sub KNOB_SLACK
                jr c,knob_still
                cp (hl)
                jr c,knob_still
                jr z,knob_still
knob_turned:    ld (hl),a
                ld b,a
                spend KNOB_WAIT
                ld a,c                  ; a knob's event has the number of its port
                ret
knob_still:     inc c
                bit 5,c
                jr z,next_knob
                ld e,(iy+CBE)

; The same for the second, the keys in the masks at DE, and the hand controls' switches.
next_touch:     ld hl,KEYSEX
                bit 7,(hl)
                jr z,keys
                res 7,(hl)
                spend SECOND_WAIT
                ld a,SSEC
                ld b,0
                ret
keys:           ld c,KEY0 + 3
next_column:    ld a,(de)
                inc de
                in b,(c)
                and b
                ld b,a
                jr nz,key_is_down
                dec c
                bit 2,c
                jr nz,next_column
                jr compare_key
key_is_down:    ld a,KEY0
                sub c
key_row:        add a,4
                srl b
                jr nc,key_row
                ld b,a
compare_key:    ld a,(hl)
                xor b
                and $7F
                jr z,hands
                xor (hl)
                ld (hl),a
                ld a,b
                or a
                ld a,SKYU
                ret z
                ld a,SKYD
                jr touched

hands:          ld c,SW0
                ld d,ST0
next_hand:      inc hl
                in a,(c)
                xor (hl)
                ld b,a
                irp switches, TRIGGER, STICK
                ld e,switches
                ld a,b
                and e
                jr nz,switch_changed
                inc d
                endm
                inc c
                bit 2,c
                jr z,next_hand
                ld b,a                  ; 0, which is also SNUL
                ret
switch_changed: xor (hl)
                ld (hl),a
                and e
                ld b,a
                ld a,d
touched:        ld hl,TIMOUT
                ld (hl),BLANK_AFTER
                ret

; DOITB: DOIT for the event in B.
doitb:          ld a,b

; DOIT: finds event A in the table at HL, and jumps to, runs or interprets its handler.
doit:           ld e,a
doit_entry:     ld a,(hl)
                cp DOIT_END
                ret nc
                ld c,a
                inc hl
                and $3F
                cp e
                jr z,doit_found
                inc hl
                inc hl
                jr doit_entry
doit_found:     call follow
                ld a,e
                bit 7,c
                jp nz,mcall
                bit 6,c
                jp z,mjump
                jp rcall
