; rom
; Stands in for one of Bally's system ROMs, to show that nothing outside the console depends on the
; look of ours: it has another font at another address, and another menu.

LARGE_GLYPHS    equ $08CA
LIST_END        equ 0           ; its menu goes on to list built-in programs

                include "../system/layout.asm"
