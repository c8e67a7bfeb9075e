; RST $38: the way into every system call, and the interpreter that runs calls in a row.
;
; While a routine runs, the stack holds the context block (12 bytes, at IY), the address of the
; caller's next byte, and the continuation: `leave` for machine code, `interpret_next` for the
; interpreter. Cartridges' own routines rely on this layout.

system_call:    ex (sp),hl
                push af
                push bc
                push de
                push ix
                push iy
                ld iy,0
                add iy,sp
                ld de,leave

; Runs the call at HL and goes on at DE. IX must be as in the block.
perform:        push de
                ld c,(hl)
                inc hl
                bit 0,c
                call nz,load_inline
                ex (sp),hl
                push hl
                ld a,c
                and $FE
                ld e,a
                ld d,0
                ld hl,routines
                jp p,perform_entry
                ld hl,(USERTB)
perform_entry:  add hl,de
                ld e,(hl)
                inc hl
                ld d,(hl)
                push de                 ; the RET below enters the routine

; Loads A, BC, DE and HL from the block.
load_registers: ld a,(iy+CBA)
                ld c,(iy+CBC)
                ld b,(iy+CBB)
                ld e,(iy+CBE)
                ld d,(iy+CBD)
                ld l,(iy+CBL)
                ld h,(iy+CBH)
                ret

; Gives the caller the registers in the block, and goes to its next address.
leave_block     macro
                pop hl
                pop iy
                pop ix
                pop de
                pop bc
                pop af
                ex (sp),hl
                ret
                endm

; XINTC: returns to machine code, whatever the continuation was.
xintc:          pop hl
leave:          leave_block

; INTPC: interprets the caller's next bytes, in place of the continuation.
intpc:          pop hl
interpret_next: pop hl

; MCALL: interprets from HL. The caller's address and continuation stay on the stack for MRET.
mcall:          ld e,(iy+CBIXL)
                ld d,(iy+CBIXH)
                push de
                pop ix
                ld de,interpret_next
                jr perform

; MRET: drops its own address and continuation, and takes up those of the MCALL.
mret:           pop hl
                pop hl
                ret

; MJUMP: makes HL the caller's next address.
mjump:          pop de
                ex (sp),hl
                ld a,e
                cp low leave
                jp z,leave_elsewhere
                ex de,hl
                jp (hl)

; SUCK: loads the registers in mask B from the caller's next bytes.
suck:           pop hl
                ex (sp),hl
                call load_arguments
                ex (sp),hl
                jp (hl)

; Loads the arguments of call byte C from HL. Returns HL past them; keeps C.
load_inline:    spend INLINE_WAIT
                push hl
                ld e,c
                ld d,0
                srl e
                ld hl,masks
                bit 7,c
                jr z,load_mask
                ld hl,(UMARGT)
load_mask:      add hl,de
                ld b,(hl)
                pop hl

load_argument   macro bit_number, offset
                local absent
                bit bit_number,b
                jr z,absent
                ld a,(hl)
                inc hl
                ld (iy+offset),a
absent:
                endm

; Copies the arguments in mask B from HL to the block, and to IX. Returns HL past them; keeps C.
load_arguments: bit 4,b
                jr z,load_bytes
                call fetch_ix
                call return_ix
load_bytes:     load_argument 0, CBE
                load_argument 1, CBD
                load_argument 2, CBC
                load_argument 3, CBB
                load_argument 5, CBA
                load_argument 6, CBL
                load_argument 7, CBH
                ret

; Loads IX with the word at HL, and steps past it. Changes DE only.
fetch_ix:       ld e,(hl)
                inc hl
                ld d,(hl)
                inc hl
                push de
                pop ix
                ret

; Gives IX to the caller. Changes DE only.
return_ix:      push ix
                pop de
                ld (iy+CBIXL),e
                ld (iy+CBIXH),d
                ret

; Gives DE to the caller.
return_de:      ld (iy+CBE),e
                ld (iy+CBD),d
                ret
