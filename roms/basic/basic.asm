; rom
; Astrojello BASIC: a cartridge that runs programs and tapes made for Bally BASIC (1978).
; It was written from a description of that cartridge's behaviour and holds none of its code.
; docs/basic.md describes the language.
;
; While a line runs, DE is the place in its text and HL the latest value. A routine that reads text
; leaves DE at the first byte that it has not used, spaces skipped, and that byte in A: "the next
; byte". Unless its comment says otherwise, a routine changes AF, BC and HL, and keeps DE.
;
; Of the system ROM it uses the font behind FNTSYS and the four BCD calls, nothing else.

                include "hardware.inc"
                include "system.inc"
                include "codes.inc"
                include "memory.inc"
                include "pace.inc"

; Pads with $FF up to an address that the outside world knows.
fixed_at        macro address
                if $ > address
                .error The code has outgrown the room before a fixed address
                endif
                ds address - $, $FF
                endm

                org CARTRIDGE
                jp start

                fixed_at RESTART_HOOKS
                rept 6                  ; RST $08 to $30 do nothing
                ret
                dw 0
                endm

                fixed_at $201A          ; machine code calls this for a byte from tape
                jp await_tape_byte

                fixed_at $2020          ; the light pen's vector is the screen's with 0 as low digit
                dw tape_interrupt
screen_vector:  dw screen_interrupt

                include "start.asm"
                include "text.asm"
                include "editor.asm"
                include "statements.asm"
                include "flow.asm"
                include "expressions.asm"
                include "names.asm"
                include "functions.asm"
                include "errors.asm"
                include "print.asm"
                include "keypad.asm"
                include "tape.asm"
                include "sound.asm"

                fixed_at $2F0E - GO     ; where Bally's cartridge has this table
                include "notes.asm"
                include "terminal.asm"
                include "graphics.asm"
                include "decimal.asm"

                fixed_at $4000
