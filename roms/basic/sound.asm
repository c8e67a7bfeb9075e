; Notes, on voice A. All that is done here with a character is a guess at the original.

MASTER_DIVISOR  equ 71
FULL_VOLUME_A   equ $0F
OCTAVE          equ 12

; Plays the note of code C for NT frames, once the note before it has ended. Keeps C.
play_note:      ld hl,NOTE_OCTAVE
                ld a,c
                ld b,OCTAVE
                cp TIMES
                jr z,note_prefix
                ld b,-OCTAVE
                cp DIVIDE
                jr z,note_prefix
                inc hl
                ld b,1
                cp '+'
                jr z,note_prefix
                ld b,-1
                cp '-'
                jr nz,note_proper
note_prefix:    ld (hl),b
                ret

note_proper:    ld a,(hl)
                ld (hl),0
                dec hl
                add a,(hl)
                ld (hl),0
                ld b,a                  ; the semitones that the prefixes add
                ld hl,(VAR_NT)
                bit 7,h
                ret nz
                ld a,l
                or a
                ret z
                push bc
                call note_divisor
                ld b,a
                call await_note_end
                ld a,b
                ld (NOTE_TONE),a
                di
                ld hl,VOLUMES
                ld a,(hl)
                and ~FULL_VOLUME_A & $FF
                ld (hl),a
                inc b
                dec b
                jr z,note_start
                ld c,TONMO              ; a program may have changed it
                ld h,MASTER_DIVISOR
                out (c),h
                ld c,TONEA
                out (c),b
                or FULL_VOLUME_A
note_start:     out (VOLAB),a
                ld a,(VAR_NT)
                ld (NOTE_TIMER),a
                ei
                pop bc
                ret

; A = the divisor for code C, moved by B semitones if it is a digit of the scale; 0 for a rest.
note_divisor:   ld a,c
                cp '0'
                ld a,(NOTE_TONE)
                ret z
                ld a,c
                sub '1'
                cp 7
                jr c,note_of_scale
                ld hl,note_table
                ld a,c
                and $7F
                jr note_lookup
note_of_scale:  ld hl,major_scale
                call note_lookup
                add a,b
                ld hl,semitones
note_lookup:    add a,l
                ld l,a
                adc a,h
                sub l
                ld h,a
                ld a,(hl)
                ret

; Waits for the sounding note to end, unless HALT is down or someone is typing ahead.
; Changes AF and HL.
await_note_end: ld a,(NOTE_TIMER)
                or a
                ret z
                ld a,(ATTENTION)
                cp KEY_HALT
                ret z
                ld a,(MODES)
                bit IN_PROGRAM,a
                jr nz,await_note_idle
                call key_waiting
                ret nz
await_note_idle:
                call idle
                jr await_note_end
