; The score player. While it runs, HL is the next byte of the score and DE the music stack.

; EMUSIC: stops the score and clears the sound registers. Keeps DE and HL.
emusic:         xor a
                ld (DURAT),a
                ld (PRIOR),a
                ld bc,8 << 8 | SNDBX
emusic_port:    dec b                   ; B selects the register
                out (c),a
                jr nz,emusic_port
                ret

; Turns the volumes to 0. Changes AF only.
silence:        xor a
                out (VOLAB),a
                out (VOLC),a
                ret

; BMUSIC: starts the score at HL, with voices A and the music stack at IX.
bmusic:         call emusic             ; first, so that no tick resumes the old score
                ld a,(iy+CBA)
                ld (VOICES),a
                ld (MUZSP),ix
                jr run_score

resume_score:   ld hl,(MUZPC)

; Runs the score at HL as far as a note, a rest or a stop.
run_score:      ld de,(MUZSP)
next_opcode:    ld a,(hl)
                inc hl
                cp $80
                jp c,play_note
                cp $88
                jr c,set_register
                cp $90
                jr c,set_registers
                jr z,set_voices
                cp $B0
                jr c,push_count
                cp $C0
                jr c,set_volumes
                jr z,repeat
                cp $C4
                jr c,jump_in_score
                cp $C9
                jr z,return_in_score
                cp $D0
                jr c,call_in_score
                cp $E0
                jr c,call_ahead
                jr z,toggle_legato
                cp $F0
                jr z,emusic
                ld c,(hl)               ; all that is left is a rest
                inc hl
                call silence
                jp hold

set_register:   add a,TONMO - $80
                ld c,a
                outi
                jr next_opcode

set_registers:  ld bc,8 << 8 | SNDBX
                otir
                jr next_opcode

set_voices:     ld a,(hl)
                inc hl
                ld (VOICES),a
                jr next_opcode

push_count:     and $0F
                inc a
                dec de
                ld (de),a
                jr next_opcode

set_volumes:    ld c,(hl)
                inc hl
                ld b,(hl)
                inc hl
                ld (PVOLAB),bc
                jr next_opcode

repeat:         ld a,(de)
                dec a
                ld (de),a
                jr nz,jump_in_score
                inc de
                inc hl
                inc hl
                jr next_opcode

return_in_score:
                ld h,d
                ld l,e
                inc de
                inc de
jump_in_score:  call follow
                jr next_opcode

call_in_score:  ld c,(hl)
                inc hl
                ld b,(hl)
                inc hl
                jr call_bc

call_ahead:     and $0F
                add a,l
                ld c,a
                adc a,h
                sub c
                ld b,a
call_bc:        ex de,hl
                dec hl
                ld (hl),d
                dec hl
                ld (hl),e
                ex de,hl
                ld h,b
                ld l,c
                jp next_opcode

toggle_legato:  ld a,(PRIOR)
                xor 1 << LEGATO
                ld (PRIOR),a
                jp next_opcode

; Writes the byte at HL to `port` if B's next bit is set.
operand         macro port
                local unused
                rrc b
                jr nc,unused
                ld a,(hl)
                out (port),a
unused:
                endm

; Steps HL if the carry, which is a bit of VOICES, is set.
step_if_set     macro
                local stay
                jr nc,stay
                inc hl
stay:
                endm

; Sounds the note of duration A, whose operands are at HL.
play_note:      ld c,a
                ld a,(VOICES)
                ld b,a
                irp port, VOLN, VIBRA
                operand port
                step_if_set
                endm
                irp port, TONEC, TONEB, TONEA
                operand port
                rrc b
                step_if_set
                endm
                ld a,(PVOLAB)
                out (VOLAB),a
                ld a,(PVOLMC)
                out (VOLC),a

; Leaves the score until C ticks have passed. DURAT comes last, since it lets a tick resume.
hold:           ld (MUZPC),hl
                ld (MUZSP),de
                ld a,c
                ld (DURAT),a
                ret

; Loads HL with the word at HL. Changes A.
follow:         ld a,(hl)
                inc hl
                ld h,(hl)
                ld l,a
                ret
