; Games that do not count interrupts run at the speed of the system calls, so a call that would be
; quicker than Bally's waits out the difference. These are all the waits, in Z80 clocks.
;
; Bally's time is known for one or two sizes of each job. How it grows with the size is a guess.

INLINE_WAIT     equ 224         ; a call with inline arguments
RECTAN_ROW_WAIT equ 32          ; each row of a rectangle
RECTAN_EDGE_WAIT equ 80         ; more if it starts at a byte's edge, which saves a column
SMALL_ROW_WAIT  equ 576         ; each row of a glyph at scale 1
LARGE_ROW_WAIT  equ 304         ; and at the other scales
HANDS_WAIT      equ 496         ; SENTRY, when it gets as far as the hand controls
RANGED_WAIT     equ 256

; Does nothing for about `clocks`. Changes AF.
spend           macro clocks
                local again
                ld a,0 + (clocks + 6) / 16
again:          dec a
                jr nz,again
                endm
