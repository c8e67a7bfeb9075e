; What a cartridge may use of the system ROM, under the names of Bally's programmers' manual.
; All of it holds for Bally's ROMs as well as ours. docs/system-rom.md describes each call.

; Calls, with their inline arguments in order
INTPC           equ $00
XINTC           equ $02
RCALL           equ $04         ; HL
MCALL           equ $06         ; HL
MRET            equ $08
MJUMP           equ $0A         ; HL
SUCK            equ $0C         ; B
ACTINT          equ $0E
DECCTS          equ $10         ; C
BMUSIC          equ $12         ; IX, A, HL
EMUSIC          equ $14
SETOUT          equ $16         ; D, B, A
COLSET          equ $18         ; HL
FILL            equ $1A         ; DE, BC, A
RECTAN          equ $1C         ; E, D, C, B, A
VWRITR          equ $1E         ; IX, HL
WRITR           equ $20         ; E, D, A, HL
WRITP           equ $22         ; E, D, A, HL
WRIT            equ $24         ; E, D, C, B, A, HL
WRITA           equ $26         ; DE, C, B, A, HL
VBLANK          equ $28         ; IX, E, D
BLANK           equ $2A         ; E, D, B, HL
SAVE            equ $2C         ; DE, C, B, HL
RESTOR          equ $2E         ; DE, HL
SCROLL          equ $30         ; DE, C, B, HL
CHRDIS          equ $32         ; E, D, C, A
STRDIS          equ $34         ; E, D, C, HL
DISNUM          equ $36         ; E, D, C, B, HL
RELABS          equ $38         ; A
RELAB1          equ $3A         ; A
VECTC           equ $3C         ; IX, C, HL
VECT            equ $3E         ; IX, HL
KCTASC          equ $40
SENTRY          equ $42         ; DE
DOIT            equ $44         ; HL
DOITB           equ $46         ; HL
PIZBRK          equ $48
MENU            equ $4A         ; DE, HL
GETPAR          equ $4C         ; BC, A, HL
GETNUM          equ $4E         ; E, D, C, B, HL
PAWS            equ $50         ; B
DISTIM          equ $52         ; E, D, C
INCSCR          equ $54         ; HL
INDEXN          equ $56         ; HL
STOREN          equ $58         ; HL
INDEXW          equ $5A         ; HL
INDEXB          equ $5C         ; HL
MOVE            equ $5E         ; DE, BC, HL
SHIFTU          equ $60         ; B, HL
BCDADD          equ $62         ; DE, B, HL
BCDSUB          equ $64         ; DE, B, HL
BCDMUL          equ $66         ; DE, B, HL
BCDDIV          equ $68         ; DE, B, HL
BCDCHS          equ $6A         ; B, HL
BCDNEG          equ $6C         ; DE, B
DADD            equ $6E         ; DE, B, HL
DSMG            equ $70         ; DE, B
DABS            equ $72         ; DE, B
NEGT            equ $74         ; B, HL
RANGED          equ $76         ; A
QUIT            equ $78
SETB            equ $7A         ; A, HL
SETW            equ $7C         ; DE, HL
MSKTD           equ $7E         ; DE, C, HL

; A call that takes its arguments from the registers.
system          macro number
                rst $38
                db number
                endm

; A call whose arguments follow it.
system_with     macro number
                rst $38
                db (number) + 1
                endm

; The same two, for use between INTPC and XINTC.
do              macro number
                db number
                endm

do_with         macro number
                db (number) + 1
                endm

; Bits of an argument mask. IX's bytes come first, then the others in this order.
ARG_IX          equ $10
ARG_E           equ $01
ARG_D           equ $02
ARG_C           equ $04
ARG_B           equ $08
ARG_A           equ $20
ARG_L           equ $40
ARG_H           equ $80
ARG_DE          equ ARG_E | ARG_D
ARG_BC          equ ARG_C | ARG_B
ARG_HL          equ ARG_L | ARG_H

; The context block: the caller's registers, as offsets from IY inside a system routine
CBIYL           equ 0
CBIYH           equ 1
CBIXL           equ 2
CBIXH           equ 3
CBE             equ 4
CBD             equ 5
CBC             equ 6
CBB             equ 7
CBFLAG          equ 8
CBA             equ 9
CBL             equ 10
CBH             equ 11

; Fixed addresses
MENUCL          equ $0013       ; the menu's colours, for COLSET
STIMER          equ $0200       ; CALL: one tick of the music and the clocks
CTIMER          equ $0203       ; CALL: a prescaler for DECCTS
FNTSYS          equ $0206       ; descriptor of the 5 by 7 font
FNTSML          equ $020D       ; descriptor of the 3 by 5 digits
ALKEYS          equ $0214       ; SENTRY's mask for all keys
MENUST          equ $0218       ; the menu node of the built-in programs
MXSCR           equ $021E       ; "MAX SCORE"
NOPLAY          equ $0228       ; "# OF PLAYERS"
NOGAME          equ $0235       ; "# OF GAMES"

; A cartridge's first byte, and where the ROM enters it
AUTOSTART       equ $C3         ; a JP
MENU_CARTRIDGE  equ $55         ; a menu node follows: next node, name, start
RESTART_HOOKS   equ $2007       ; three bytes each for RST $08 to RST $30
SENTRY_HOOK     equ $2019       ; replaces SENTRY while SENFLG is SENTRY_DIVERTED
SENTRY_DIVERTED equ $AA

; A font descriptor
FTBASE          equ 0           ; first code
FTFSX           equ 1           ; x advance
FTFSY           equ 2           ; y advance
FTBYTE          equ 3           ; bytes in a row of a glyph
FTYSIZ          equ 4           ; rows
FTPTL           equ 5           ; address of the glyphs
FTPTH           equ 6

; A vector
VBMR            equ 0           ; magic byte
VBSTAT          equ 1           ; status
VBTIMB          equ 2           ; steps still to be applied
VBDXL           equ 3           ; the x part
VBXH            equ 6           ; whole x
VBDYL           equ 8           ; the y part
VBYH            equ 11          ; whole y
VBOAL           equ 13          ; where it was last drawn
VBOAH           equ 14
VBSACT          equ 7           ; status bit: active
VBBLNK          equ 6           ; status bit: drawn

; One part of a vector
VBDCL           equ 0           ; delta, 8.8
VBDCH           equ 1
VBCL            equ 2           ; position, 8.8
VBCH            equ 3
VBCCHK          equ 4           ; flags
VBCLMT          equ 0           ; flag bit: check the limits
VBCREV          equ 1           ; flag bit: bounce
VBCLAT          equ 3           ; flag bit: a limit was reached

; SENTRY's events
SNUL            equ $00
SCT0            equ $01         ; to $08: a timer has run out
SF0             equ $09         ; to $10: a flag of SEMI4S
SSEC            equ $11         ; a second has passed
SKYU            equ $12         ; all keys are up
SKYD            equ $13         ; a key is down
ST0             equ $14         ; trigger 1; the others are 2 apart
SJ0             equ $15         ; stick 1; likewise
SP0             equ $1C         ; to $1F: a knob

; Added to the event in an entry of DOIT's table
DOIT_JUMP       equ $00
DOIT_RCALL      equ $40
DOIT_MCALL      equ $80
DOIT_END        equ $C0

; System RAM
SYSRAM          equ $4FCE       ; its start, and the top of the stack
MUZPC           equ $4FCE       ; music: next opcode
MUZSP           equ $4FD0       ; music: stack pointer
PVOLAB          equ $4FD2       ; what a note writes to VOLAB
PVOLMC          equ $4FD3       ; and to VOLC
VOICES          equ $4FD4       ; which operands a note has
CT0             equ $4FD5       ; to $4FDC: BCD countdown timers
CNT             equ $4FDD       ; timers that have run out
SEMI4S          equ $4FDE       ; event flags that the program sets
OPOT0           equ $4FDF       ; to $4FE2: knobs as last reported
KEYSEX          equ $4FE3       ; the key that is down; bit 7: a second has passed
OSW0            equ $4FE4       ; to $4FE7: switches as last reported
COLLST          equ $4FE8       ; COLSET's last table
DURAT           equ $4FEA       ; ticks left of this note
TMR60           equ $4FEB       ; ticks left of this second
TIMOUT          equ $4FEC       ; seconds until the screen blanks
GTSECS          equ $4FED       ; game clock, BCD
GTMINS          equ $4FEE
RANSHT          equ $4FEF       ; to $4FF2: random state
NUMPLY          equ $4FF3       ; number of players
ENDSCR          equ $4FF4       ; to $4FF6: winning score, BCD
MRLOCK          equ $4FF7       ; a lock on MAGIC, for programs
GAMSTB          equ $4FF8       ; game status
PRIOR           equ $4FF9
SENFLG          equ $4FFA
UMARGT          equ $4FFB       ; user calls' masks, minus 64
USERTB          equ $4FFD       ; user calls' routines, minus 128

GSBTIM          equ 0           ; GAMSTB bit: the game ends with the clock
GSBSCR          equ 1           ; GAMSTB bit: it ends at ENDSCR
GSBEND          equ 7           ; GAMSTB bit: it has ended
