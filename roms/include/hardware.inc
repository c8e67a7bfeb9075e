; The console's ports and memory, under the names of the hardware manual.

; Output ports
COL0R           equ $00         ; to $03: colours right of the boundary
COL0L           equ $04         ; to $07: colours left of it
CONCM           equ $08         ; resolution
HORCB           equ $09         ; boundary and background
VERBL           equ $0A         ; lines that show RAM
COLBX           equ $0B         ; colour block transfer
MAGIC           equ $0C
INFBK           equ $0D         ; interrupt vector
INMOD           equ $0E         ; interrupt enables and modes
INLIN           equ $0F         ; line of the screen interrupt
TONMO           equ $10         ; master oscillator
TONEA           equ $11
TONEB           equ $12
TONEC           equ $13
VIBRA           equ $14
VOLC            equ $15
VOLAB           equ $16
VOLN            equ $17
SNDBX           equ $18         ; sound block transfer
XPAND           equ $19         ; pixel values of an expanded write

; Input ports
INTST           equ $08         ; intercept flags
VERAF           equ $0E         ; light pen line
HORAF           equ $0F         ; light pen column
SW0             equ $10         ; to $13: hand controls
KEY0            equ $14         ; to $17: keypad columns, right to left
POT0            equ $1C         ; to $1F: knobs

; Bits of MAGIC
MAGIC_ROTATE    equ $04
MAGIC_EXPAND    equ $08
MAGIC_OR        equ $10
MAGIC_XOR       equ $20
MAGIC_FLOP      equ $40

; Memory
CARTRIDGE       equ $2000
SCREEN          equ $4000
ROW_BYTES       equ 40
