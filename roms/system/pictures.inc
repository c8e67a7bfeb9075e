; Lets a font be written as pictures, several glyphs side by side.
;
; Every row of five or of three pixels is a name, such as .@@@. or @.@, whose value is that row's
; byte. `strip` starts a group of glyphs and each `pixels` line gives one row of all of them.

.....           equ %00000000
....@           equ %00001000
...@.           equ %00010000
...@@           equ %00011000
..@..           equ %00100000
..@.@           equ %00101000
..@@.           equ %00110000
..@@@           equ %00111000
.@...           equ %01000000
.@..@           equ %01001000
.@.@.           equ %01010000
.@.@@           equ %01011000
.@@..           equ %01100000
.@@.@           equ %01101000
.@@@.           equ %01110000
.@@@@           equ %01111000
@....           equ %10000000
@...@           equ %10001000
@..@.           equ %10010000
@..@@           equ %10011000
@.@..           equ %10100000
@.@.@           equ %10101000
@.@@.           equ %10110000
@.@@@           equ %10111000
@@...           equ %11000000
@@..@           equ %11001000
@@.@.           equ %11010000
@@.@@           equ %11011000
@@@..           equ %11100000
@@@.@           equ %11101000
@@@@.           equ %11110000
@@@@@           equ %11111000

...             equ %00000000
..@             equ %00100000
.@.             equ %01000000
.@@             equ %01100000
@..             equ %10000000
@.@             equ %10100000
@@.             equ %11000000
@@@             equ %11100000

; Starts a strip at the glyph for `code`, in the table at `table` whose first code is `first`.
strip           macro table, first, rows, code
strip_height    defl rows
strip_row       defl table + (code - first) * rows
                endm

; One row of up to eight glyphs. After a strip's last row, $ is just past its last glyph.
pixels          macro g0, g1, g2, g3, g4, g5, g6, g7
strip_byte      defl strip_row
                pixel_row g0
                pixel_row g1
                pixel_row g2
                pixel_row g3
                if !nul g4
                pixel_row g4
                pixel_row g5
                pixel_row g6
                pixel_row g7
                endif
strip_row       defl strip_row + 1
                endm

pixel_row       macro row
                org strip_byte
                db row
strip_byte      defl strip_byte + strip_height
                endm
