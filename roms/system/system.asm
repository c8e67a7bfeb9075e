; rom
; byte sum $A4, which the BalCheck diagnostic expects
;
; A free system ROM for the Bally Astrocade. It was written from a description of how Bally's
; behaves, and holds none of its code or glyphs.

LARGE_GLYPHS    equ $08E4       ; as in Bally's 1978 ROM, for programs that skip the descriptor
LIST_END        equ MENUST      ; the menu leaves out the built-in programs, since there are none

                include "layout.asm"
