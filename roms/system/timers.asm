; The screen interrupt, and the timers that it drives.

TICK_LINE       equ 200
TICKS_A_SECOND  equ 60
STIMER_BUSY     equ 1           ; bits of PRIOR
LEGATO          equ 7

; ACTINT, and the interrupt handler that it installs: one tick. Changes no register but I.
actint:         di
                push af
                push bc
                push de
                push hl
                im 2
                xor a
                ld i,a
                ld a,TICK_VECTOR
                out (INFBK),a
                ld a,TICK_LINE
                out (INLIN),a
                spend TICK_WAIT
                call stimer
                ld c,%00001111
                call deccts
                pop hl
                pop de
                pop bc
                pop af
                ei
                ret

; CTIMER: counts down the byte at HL; at 0, reloads it from B and does DECCTS. Keeps E.
ctimer:         dec (hl)
                ret nz
                ld (hl),b

; DECCTS: counts down the running timers among those in mask C, and notes in CNT those that end.
deccts:         ld hl,CT0
                ld d,1
deccts_timer:   ld a,c
                and d
                jr z,deccts_next
                ld a,(hl)
                or a
                jr z,deccts_next
                dec a
                daa
                ld (hl),a
                jr c,deccts_ended       ; Bally's takes $9B and above as having ended
                jr nz,deccts_next
deccts_ended:   ld a,(CNT)
                or d
                ld (CNT),a
deccts_next:    inc hl
                sla d
                jr nc,deccts_timer
                ret

; STIMER: one tick of the music and the clocks, unless it has interrupted itself. Keeps IX.
; Like Bally's, it takes no stack unless a note ends.
stimer:         ld hl,PRIOR
                bit STIMER_BUSY,(hl)
                ret nz
                set STIMER_BUSY,(hl)
                ld a,(DURAT)
                or a
                jr z,tick_frame
                dec a
                ld (DURAT),a
                jr nz,tick_note
                call resume_score
                jr tick_frame
tick_note:      dec a                   ; a note's last tick is silent, unless the score is legato
                jr nz,tick_frame
                bit LEGATO,(hl)
                jr nz,tick_frame
                out (VOLAB),a
                out (VOLC),a
tick_frame:     ld hl,TMR60
                ld a,(hl)
                dec (hl)
                or a
                jr z,tick_second
tick_done:      ld hl,PRIOR
                res STIMER_BUSY,(hl)
                ret

; Starts a new second in TMR60, at HL, and takes one off TIMOUT and the game clock.
tick_second:    ld (hl),TICKS_A_SECOND - 1
                ld hl,KEYSEX
                set 7,(hl)
                ld hl,TIMOUT
                ld a,(hl)
                or a
                jr z,tick_clock
                dec (hl)
tick_clock:     ld hl,(GTSECS)
                ld a,h
                or l
                jr z,time_is_up
                ld a,l
                sub 1
                daa
                ld l,a
                jr nc,store_clock
                ld l,$59
                ld a,h
                sub 1
                daa
                ld h,a
store_clock:    ld (GTSECS),hl
                jr tick_done
time_is_up:     ld hl,GAMSTB
                bit GSBTIM,(hl)
                jr z,tick_done
                set GSBEND,(hl)
                jr tick_done

; PAWS: waits for B interrupts.
paws:           ei
paws_wait:      halt
                djnz paws_wait
                ret
