; Games that do not count interrupts run at the speed of the system calls, so a call that would be
; quicker than Bally's waits out the difference. These are all the waits, in Z80 clocks.
;
; Bally's time is known for two or three sizes of each job. How it grows between them is a guess.

INLINE_WAIT     equ 224         ; a call with inline arguments
RECTAN_ROW_WAIT equ 32          ; each row of a rectangle
RECTAN_EDGE_WAIT equ 96         ; more if it fills whole bytes, which saves a column
RECTAN_COLUMN_WAIT equ 32       ; each column of bytes
SMALL_ROW_WAIT  equ 576         ; each row of a glyph at scale 1
LARGE_ROW_WAIT  equ 304         ; and at the other scales
SKIP_WAIT       equ 160         ; each cell that a code below $20 skips
CONTROLS_WAIT   equ 352         ; SENTRY, when it gets as far as the knobs
KNOB_WAIT       equ 224         ; more if one has turned
SECOND_WAIT     equ 96          ; or if a second has passed
TICK_WAIT       equ 32
RANGED_WAIT     equ 256

; Does nothing for about `clocks`. Changes AF.
spend           macro clocks
                local again
                ld a,0 + (clocks + 6) / 16
again:          dec a
                jr nz,again
                endm
