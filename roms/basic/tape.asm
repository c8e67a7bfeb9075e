; The 300-baud box: its statements, and bytes in and out.
;
; The box raises the light pen's interrupt in the middle of each bit that it hears, and shows the
; bit in bit 0 of its port. Bit 1 is a toggle, the inverse of the next bit that it will send. Each
; read of the port flips the toggle during the first half of a bit, and none does in the second.

TAPE_PORT       equ SW0 + 2
TOGGLE          equ 2

SCREEN_INTERRUPT equ $08                ; for INMOD
PEN_INTERRUPT   equ $12                 ; wherever the beam is

BUSY_FRAMES     equ 120                 ; how long after a byte more may be expected
BACKLOG_BYTES   equ 16                  ; this many waiting, and the echo cuts corners
LEADER_BITS     equ 300
BOOT_BYTES      equ 128

; Entered at the colon.
tape_statement: call skip
                inc de
                ld hl,MODES
                cp T_INPUT
                jr z,tape_input
                cp T_LIST
                jr z,tape_list
                cp T_RUN
                jr z,tape_run
                cp T_PRINT
                ld c,1 << SAVING
                jr z,start_output
                cp T_RETURN
                jr nz,tape_unknown
                call end_tape_modes
                jp statement
tape_unknown:   dec de
                jp what

tape_list:      set VIEWING,(hl)
                jr tape_listen
tape_input:     res VIEWING,(hl)
tape_listen:    call listen
                jp statement

tape_run:       ld hl,SCREEN
                ld b,BOOT_BYTES
tape_run_byte:  call await_tape_byte
                ld (hl),a
                inc hl
                djnz tape_run_byte
                ld hl,SCREEN
                jp call_machine_code

; Entered at the star.
printer_statement:
                call skip
                cp T_PRINT
                jp nz,what
                inc de
                ld hl,MODES
                ld c,1 << PRINTING
; Takes HL = MODES and the mode's bit in C. A leader goes first, unless output is under way.
start_output:   ld b,(hl)
                ld a,b
                and ~((1 << SAVING) | (1 << PRINTING)) & $FF
                or c
                ld (hl),a
                cp b
                jp z,statement
                ld hl,LEADER_BITS
leader_bit:     scf
                call send_bit
                dec hl
                ld a,h
                or l
                jr nz,leader_bit
                jp statement

; Ends tape input and output, and drops what has come in.
end_tape_modes: ld a,SCREEN_INTERRUPT
                out (INMOD),a
                ld hl,MODES
                bit LISTENING,(hl)      ; reading flips the toggle, so put the box back to idle
                scf
                call nz,send_bit
                ld a,(hl)
                and ~((1 << LISTENING) | (1 << VIEWING) | (1 << SAVING) | (1 << PRINTING)) & $FF
                ld (hl),a
                ld hl,$0101 * (low TAPE_RING)
                ld (TAPE_WRITE),hl
                xor a
                ld (TAPE_BITS),a
                ld (TAPE_BUSY),a
                ret

; Lets bytes come in from tape. Changes AF and HL.
listen:         ld hl,MODES
                bit LISTENING,(hl)
                ret nz
                set LISTENING,(hl)
                ld a,SCREEN_INTERRUPT | PEN_INTERRUPT
                out (INMOD),a
                ret

; Takes one bit, and queues each finished byte unless the ring is full. Changes nothing.
tape_interrupt: push af
                push hl
                in a,(TAPE_PORT)
                rra
                ld hl,TAPE_BITS
                inc (hl)
                dec (hl)
                jr nz,tape_data_bit
                jr c,tape_bit_done      ; idle, or a stop bit
                ld (hl),$80             ; this marker falls out with the eighth data bit
                jr tape_bit_done
tape_data_bit:  rr (hl)
                jr nc,tape_bit_done
                ld a,(hl)
                ld (hl),0
                ld hl,TAPE_WRITE
                ld l,(hl)
                ld (hl),a
                call ring_step
                ld hl,TAPE_READ
                cp (hl)
                jr z,tape_bit_done
                ld (TAPE_WRITE),a
                ld a,BUSY_FRAMES
                ld (TAPE_BUSY),a
tape_bit_done:  pop hl
                pop af
                ei
                ret

; A = the low byte of the ring's place after HL.
ring_step:      ld a,l
                inc a
                cp low (TAPE_RING + TAPE_RING_BYTES)
                ret nz
                ld a,low TAPE_RING
                ret

; Returns NZ and no carry if a tape byte is queued, else Z and no carry. Changes AF and HL.
tape_waiting:   ld hl,(TAPE_WRITE)
                ld a,l
                xor h
                ret

; Returns no carry if a playing tape has got well ahead of the interpreter. Changes AF and HL.
tape_is_ahead:  ld a,(TAPE_BUSY)
                cp 1
                ret c
                ld hl,(TAPE_WRITE)
                ld a,l
                sub h
                jr nc,tape_backlog
                add a,TAPE_RING_BYTES
tape_backlog:   cp BACKLOG_BYTES
                ret

; Waits for a byte from tape and returns it in A. HALT goes to the prompt. Changes nothing else.
await_tape_byte:
                push hl
                call listen
                jr await_tape_test
await_tape_idle:
                call idle
                ld a,(ATTENTION)
                cp KEY_HALT
                jp z,prompt
await_tape_test:
                call tape_waiting
                jr z,await_tape_idle
                call take_tape_byte
                pop hl
                ret

; A = the oldest queued byte. Changes HL.
take_tape_byte: ld hl,TAPE_READ
                ld l,(hl)
                ld h,(hl)
                call ring_step
                ld (TAPE_READ),a
                ld a,h
                ret

; Sends C: a start bit, eight data bits and a stop bit. Interrupts stay on, as each bit has half a
; bit's time to spare. Changes AF and B only.
;
; Every wait for the toggle gives up after 256 reads, more than a bit's time, so that nothing
; hangs when there is no box.
send_byte:      push hl
                ld b,0                  ; a byte can begin at any moment, so only one flip is safe
send_start:     in a,(TAPE_PORT)
                and TOGGLE
                jr nz,send_started
                djnz send_start
send_started:   call leave_toggle
                ld l,c
                ld h,9
send_data:      scf                     ; this becomes the stop bit
                rr l
                call send_bit
                dec h
                jr nz,send_data
                pop hl
                ret

; Sends the carry. Changes AF and B only.
send_bit:       push hl
                sbc a,a
                ld l,a                  ; the toggle must end as the inverse of this
                in a,(TAPE_PORT)
                ld h,a
                ld b,0
send_await_flip:
                in a,(TAPE_PORT)
                xor h
                and TOGGLE
                jr nz,send_flipped
                djnz send_await_flip
send_flipped:   ld a,h                  ; the toggle is now the inverse of H
                xor l
                and TOGGLE
                jr z,send_done
                in a,(TAPE_PORT)
send_done:      pop hl
; Waits 2 ms, which reaches the half of the bit in which the toggle holds. Changes B only.
leave_toggle:   ld b,210
leave_wait:     nop
                djnz leave_wait
                ret
