; Calls that draw text.
;
; Throughout, (E, D) is the position, IX the font for codes from $80, and C the options:
; bits 7-6 scale, 5 XOR, 4 OR, 3-2 ink, 1-0 paper.

FIRST_CONTROL   equ $64         ; to $7F: in a string, new IX, E, D or C follow
DIGIT_COUNT     equ $3F         ; fields of a number's format
OWN_FONT_BIT    equ 6
NO_ZEROS_BIT    equ 7

; CHRDIS: draws code A. Returns the next position.
chrdis:         call show_code
                jp return_de

; STRDIS: draws the string at HL. Returns the next position, and the options and font in force.
strdis:         call show_string
                ld (iy+CBC),c
                call return_de
                jp return_ix

; DISTIM: draws the game clock's minutes in small digits, and if C has bit 7, its seconds.
distim:         res 7,c
                ld ix,FNTSML
                ld hl,GTMINS
                ld b,1 << OWN_FONT_BIT | 2
                call show_number
                bit 7,(iy+CBC)
                jp z,return_de
                ld (iy+CBC),c
                ld a,':' + $80
                call show_code
                dec hl
                ld b,1 << OWN_FONT_BIT | 2

; DISNUM: draws the BCD number at HL in format B. Returns the next position.
disnum:         call show_number
                jp return_de

; Draws the BCD number at HL in format B, and advances DE. Keeps C, HL and IX.
show_number:    ld a,b
                and DIGIT_COUNT
                ret z
                dec b
                dec a
                call nibble_at
                jr nz,show_digit
                bit NO_ZEROS_BIT,b
                jr z,show_digit
                ld a,b
                and DIGIT_COUNT
                jr z,show_digit
                ld a,' '
                jr show_in_font
show_digit:     res NO_ZEROS_BIT,b
                cp 10
                jr c,show_numeral
                sub 16                  ; $A to $F are the six signs just before '0'
show_numeral:   add a,'0'
show_in_font:   bit OWN_FONT_BIT,b
                jr z,show_place
                or $80
show_place:     call show_code
                jr show_number

; Loads `register` from HL, and steps HL, if A's next bit is set.
load_if_set     macro register
                local absent
                rrca
                jr nc,absent
                ld register,(hl)
                inc hl
absent:
                endm

; Draws the string at HL, and advances DE. Its controls may change C and IX too.
show_string:    ld a,(hl)
                inc hl
                or a
                ret z
                jp m,string_code
                cp FIRST_CONTROL
                jr nc,string_control
string_code:    call show_code
                jr show_string
string_control: push de
                bit 4,a
                call nz,fetch_ix
                pop de
                load_if_set e
                load_if_set d
                load_if_set c
                jr show_string

; Draws code A, or for a code below $20 skips that many cells, and advances DE. Keeps the rest.
show_code:      push bc
                push hl
                push ix
                ld h,a
                or a
                jp m,show_glyph
                ld ix,FNTSYS
                cp ' '
                jr nc,show_glyph
skip_cell:      spend SKIP_WAIT
                jr next_cell
show_glyph:     push de
                call draw_glyph
                pop de
                ld h,1
next_cell:      call advance
                dec h
                jr nz,skip_cell
                pop ix
                pop hl
                pop bc
                ret

; Moves DE on by a cell of the font at IX, to the next line if need be. Changes AF and B.
advance:        call scale
                ld a,e
advance_x:      add a,(ix+FTFSX)
                djnz advance_x
                ld e,a
                cp SCREEN_WIDTH
                ret c
                ld e,b
                call scale
                ld a,d
advance_y:      add a,(ix+FTFSY)
                djnz advance_y
                ld d,a
                ret

; Returns the scale of options C in B: 1, 2, 4 or 8.
scale:          ld b,1
                bit 7,c
                jr z,scale_double
                ld b,4
scale_double:   bit 6,c
                ret z
                sla b
                ret

; Draws code A of the font at IX. Keeps IX, and the scale in C.
draw_glyph:     push de
                sub (ix+FTBASE)
                ld e,a
                ld d,0
                ld h,d
                ld l,d
                ld b,(ix+FTBYTE)
glyph_by_width: add hl,de
                djnz glyph_by_width
                ex de,hl
                ld l,(ix+FTPTL)
                ld h,(ix+FTPTH)
                ld b,(ix+FTYSIZ)
glyph_by_rows:  add hl,de
                djnz glyph_by_rows
                pop de
                ld a,c
                out (XPAND),a
                and $F0
                or MAGIC_EXPAND
                xor e
                and $FC
                xor e
                ld c,a                  ; the scale, over the six bits for MAGIC
                call screen_offset
                ex de,hl
                ld b,(ix+FTYSIZ)
glyph_row:      push bc
                spend LARGE_ROW_WAIT
                ld a,c
                and $C0
                jr nz,glyph_repeat
                spend SMALL_ROW_WAIT - LARGE_ROW_WAIT
glyph_repeat:   call scale
glyph_line:     push bc
                push de
                push hl
                ld a,c
                and $3F
                out (MAGIC),a
                ld b,(ix+FTBYTE)
glyph_byte:     push bc
                ld a,(de)
                inc de
                call write_scaled
                pop bc
                djnz glyph_byte
                ld a,c
                and 3
                jr z,glyph_line_end
                ld (hl),b               ; paper, to push the last pixels out of the shifter
glyph_line_end: pop hl
                ld c,ROW_BYTES
                add hl,bc
                pop de
                pop bc
                djnz glyph_line
                ld c,(ix+FTBYTE)
                ex de,hl
                add hl,bc
                ex de,hl
                pop bc
                djnz glyph_row
                ret

; Writes the eight pixels of A at the magic address HL, at the scale in C, and steps HL. Keeps DE.
; The expander takes the high and low nibble by turns, so enlarged pixels are put in both.
write_scaled:   bit 7,c
                jr nz,write_large
                bit 6,c
                jr nz,write_double
                ld (hl),a
                inc hl
                ld (hl),a
                inc hl
                ret
write_double:   ld c,a
                ld b,4
double_pair:    sla c
                sbc a,a
                and %11001100
                sla c
                jr nc,double_write
                or %00110011
double_write:   ld (hl),a
                inc hl
                djnz double_pair
                ret
write_large:    ld b,8
                bit 6,c
                ld c,a
                jr nz,write_eightfold
write_fourfold: sla c
                sbc a,a
                ld (hl),a
                inc hl
                djnz write_fourfold
                ret
write_eightfold:
                sla c
                sbc a,a
                ld (hl),a
                inc hl
                ld (hl),a
                inc hl
                djnz write_eightfold
                ret
