; The ways to an address that a cartridge has given. They stand apart from the other code, so that
; an emulator can tell a cartridge's jumps into this ROM from the ROM's own.

; RCALL: lets the code at HL be the routine.
rcall:          jp (hl)

; `leave`, after a jump.
leave_elsewhere:
                leave_block
