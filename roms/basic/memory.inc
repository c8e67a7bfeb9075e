; The memory map. Programs peek and poke the addresses given as numbers, so those are Bally's.

; Each pixel has two bits: the high one is the picture, and the low one holds the program.
PICTURE_BITS    equ $AA
TEXT_BITS       equ $55
COLUMNS         equ 160
ROWS            equ 88

; The program has make-believe addresses. Doubled, each gives the two screen bytes that hold it.
; A line is its number, its text and GO. After the last come two bytes of $FF, and then @(0).
TEXT            equ $A000
TEXT_BYTES      equ 1800
TEXT_PAGES      equ 8
LAST_ELEMENT    equ TEXT + TEXT_BYTES + 2

TAPE_WRITE      equ $4E20               ; low byte of the ring's next free place
TAPE_READ       equ $4E21               ; and of its oldest byte
TAPE_RING       equ $4E22
TAPE_RING_BYTES equ 48
TEXT_END        equ $4E52               ; word: the address of @(0)

KEY_RING        equ TEXT_END + 2        ; keys not yet read, as 4 * row + column
KEY_RING_BYTES  equ 16
KEY_WRITE       equ KEY_RING + KEY_RING_BYTES   ; index of the next free place
KEY_READ        equ KEY_WRITE + 1       ; index of the oldest key
KEYS_DOWN       equ KEY_READ + 1        ; the four columns as last scanned, left to right
KEY_AGE         equ KEYS_DOWN + 4       ; frames since they changed, up to 255
LATEST_KEY      equ KEY_AGE + 1
SHIFT           equ LATEST_KEY + 1      ; 0, or the pending shift: 1 green to 4 WORDS
ATTENTION       equ SHIFT + 1           ; 0, or KEY_PAUSE or KEY_HALT waiting to be obeyed

VARIABLES       equ $4E6E               ; A to Z
VAR_BC          equ VARIABLES + 2 * 26
VAR_FC          equ VAR_BC + 2
VAR_NT          equ VAR_FC + 2
VAR_CX          equ VAR_NT + 2
VAR_CY          equ VAR_CX + 2
VAR_XY          equ VAR_CY + 2
VAR_RM          equ VAR_XY + 2

MODES           equ VAR_RM + 2          ; the bits below
TAPE_BITS       equ MODES + 1           ; the byte coming in, above a marker bit; 0 between bytes
TAPE_BUSY       equ TAPE_BITS + 1       ; frames until the tape counts as having stopped
NOTE_TIMER      equ TAPE_BUSY + 1       ; frames left of this note
NOTE_TONE       equ NOTE_TIMER + 1      ; its divisor; 0 for a rest
NOTE_OCTAVE     equ NOTE_TONE + 1       ; semitones to add to the next note
NOTE_ACCIDENTAL equ NOTE_OCTAVE + 1     ; likewise
VOLUMES         equ NOTE_ACCIDENTAL + 1 ; what VOLAB holds between notes
RANDOM_COUNTER  equ VOLUMES + 1         ; word
RANDOM_SHIFTER  equ RANDOM_COUNTER + 2  ; word, never 0
LATEST_LINE     equ RANDOM_SHIFTER + 2  ; word: the number last entered, for GO+10
REPLY_START     equ LATEST_LINE + 2     ; word: the part of the line buffer that INPUT may use
REPLY_STACK     equ REPLY_START + 2     ; word: SP while INPUT works out a reply, else 0
DRAW_MODE       equ REPLY_STACK + 2
STRAIGHT_STEP   equ DRAW_MODE + 1       ; LINE's two kinds of step, each as x then y
DIAGONAL_STEP   equ STRAIGHT_STEP + 2
DIGITS_END      equ DIAGONAL_STEP + 2 + 6       ; a number is spelled in the six bytes before this

; Bits of MODES
LISTENING       equ 0                   ; bytes come in from tape
VIEWING         equ 1                   ; and are only shown
SAVING          equ 2                   ; output goes to tape too
PRINTING        equ 3                   ; or to a printer
IN_PROGRAM      equ 4                   ; a stored line runs, so typing does not hurry the notes
POLLING         equ 5                   ; the program reads the keypad's ports itself
NUMBERING       equ 6                   ; the latest line was ended by GO+10

LINE_BUFFER     equ $4ED4
LINE_BUFFER_END equ LINE_BUFFER + 104   ; a full line has its GO here

; The stack holds a frame for each open loop and subroutine, newest lowest:
;   FOR     the variable's address, the place after the FOR, the limit, the step
;   GOSUB   GOSUB_MARK, the place after the GOSUB
; Under the oldest lies BOTTOM_MARK. A high byte of 0 tells both marks from an address.
STACK_END       equ LINE_BUFFER_END + 1
STACK_TOP       equ $4FEF
BOTTOM_MARK     equ 0
GOSUB_MARK      equ 1
LOOP_BYTES      equ 8

; Bytes that must be free, an interrupt's 10 included, to go on with
STATEMENT_ROOM  equ 52                  ; any statement, up to its first bracket
BRACKET_ROOM    equ 38                  ; an expression, up to its next bracket
KP_ROOM         equ 38
DECIMAL_ROOM    equ 72                  ; the system ROM's BCD calls

                if (ATTENTION >= VARIABLES) || (DIGITS_END > LINE_BUFFER)
                .error The interpreter's state has outgrown its room
                endif
