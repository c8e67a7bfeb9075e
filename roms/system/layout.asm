; Where everything goes. Code fills the space between the addresses that cartridges rely on.
;
; large-font.asm and front.asm are taken from the folder of the file that includes this one, so
; that a test can build the ROM with another look.
;
; Unless its comment says otherwise, a routine may change AF, BC, DE, HL and IX. One that is named
; after a system call gets the caller's registers, and leaves results in the context block at IY.

                include "hardware.inc"
                include "system.inc"
                include "../system/pictures.inc"
                include "../system/pace.inc"

SMALL_GLYPHS    equ $0ABF
GLYPHS_END      equ $0B84       ; CHRDIS takes codes up to $7F, and finds blanks or small digits
TICK_VECTOR     equ $0034
TICK_ENTRY      equ $0252       ; fixed, since a cartridge may follow the vector itself
FILLER          equ $1100
RELAY           equ $1FF0

; Goes on at `address`, and fails if the code so far has run past it.
continue_at     macro address
                if $ > address
                .error The code has outgrown its space
                endif
                org address
                endm

                org 0
reset:          di
                xor a
                out (CONCM),a
                jp start

                continue_at $08
                jp RESTART_HOOKS
                continue_at $10
                jp RESTART_HOOKS + 3
                rept 4, hook
                continue_at $18 + 8 * hook
                jp RESTART_HOOKS + 6 + 3 * hook
                endm

                continue_at TICK_VECTOR
                dw actint

                continue_at $38
                include "../system/dispatcher.asm"
                include "../system/data.asm"

                continue_at STIMER
                jp stimer
                jp ctimer
                db $20, 8, 8, 1, 7
                dw LARGE_GLYPHS
                db $A0, 4, 6, 1, 5
                dw SMALL_GLYPHS
                db $3F, $3F, $3F, $3F
                dw next_built_in, BUILT_IN_NAME, FILLER
                db "MAX SCORE", 0
                db "# OF PLAYERS", 0
                db "# OF GAMES", 0
no_games_text:  db "NO BUILT-IN GAMES", 0

                continue_at TICK_ENTRY
                include "../system/timers.asm"
                include "../system/music.asm"
                include "../system/screen.asm"
                include "../system/vectors.asm"
                include "../system/text.asm"
                include "../system/calls.asm"

                continue_at LARGE_GLYPHS
                include "large-font.asm"
                include "../system/small-font.asm"

                continue_at GLYPHS_END
                include "../system/input.asm"
                include "../system/dialogue.asm"
                include "../system/decimal.asm"
                include "../system/start.asm"
                include "front.asm"

; Bally's built-in programs would be here. A jump to them slides down the zeros to an apology.
                continue_at FILLER
                org RELAY - 3
                jp apologise
                include "../system/relay.asm"

                continue_at $1FFF
                db 0                    ; roms/build sets this to make up the byte sum
