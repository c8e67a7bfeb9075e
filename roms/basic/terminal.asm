; Putting out characters: cells, cursor, scrolling.
;
; Positions here are a pixel row in D and a pixel column in E, from the top left of the screen to
; the top left of a cell. The cell's size, its place about CX and CY, and what happens at the edges
; are guesses at the original.

CELL_WIDTH      equ 6
CELL_HEIGHT     equ 8
CELL_BITS       equ $FC
GLYPH_ROWS      equ 7
HOME_X          equ -77
HOME_Y          equ 40
LAST_COLUMN     equ COLUMNS - CELL_WIDTH
LAST_ROW        equ ROWS - CELL_HEIGHT
INK_IS_HIGH_BIT equ 2 << 2              ; for XPAND
UNROLLED        equ 16                  ; bytes in a round of the loops that scroll and clear

put_go:         ld a,GO
; Sounds and shows the code A, and sends it to tape if that is on. Changes AF and IX only.
put_char:       push bc
                ld c,a
                ld a,(MODES)
                bit SAVING,a
                call nz,send_byte
                ld a,c
                pop bc
; The same, but never to tape.
put_on_screen:  push bc
                push de
                push hl
                ld c,a
                ld a,(TAPE_BUSY)        ; a tape does not wait for notes
                or a
                call z,play_note
                ld a,c
                call find_keyword
                jr nc,put_last
put_letter:     ld c,(hl)
                ld a,c
                cp ' '
                jr z,put_last
                inc hl
                push hl
                call show
                pop hl
                jr put_letter
put_last:       call show
                pop hl
                pop de
                pop bc
                ret

; If A is a keyword, returns carry and HL = its letters, which end with a space. Changes AF and B.
find_keyword:   sub T_LIST
                cp KEYWORDS
                ret nc
                ld hl,keyword_letters
                ld b,a
                inc b
                ld a,' '
                jr keyword_count
keyword_pass:   cp (hl)
                inc hl
                jr nz,keyword_pass
keyword_count:  djnz keyword_pass
                scf
                ret

keyword_letters:
                db "LIST CLEAR RUN NEXT LINE IF GOTO GOSUB RETURN BOX FOR INPUT PRINT STEP RND TO "

; Shows the character C at the cursor and moves that on. Changes DE and IX.
show:           ld a,(MODES)
                bit PRINTING,a
                call nz,send_byte
                call get_cursor
                ld a,c
                cp GO
                jr z,new_row
                cp ERASE
                jr z,back_space
                jr c,show_unknown
                cp LAST_GLYPH + 1
                jr c,show_glyph
show_unknown:   ld a,'?'
show_glyph:     call draw_cell
                ld a,e
                add a,CELL_WIDTH
                ld e,a
                cp LAST_COLUMN + 1
                jr c,set_cursor
new_row:        ld e,0
                ld a,d
                add a,CELL_HEIGHT
                cp LAST_ROW + 1
                jr nc,make_room
                ld d,a
; Sets CX and CY from the position DE.
set_cursor:     ld l,e
                ld h,0
                ld bc,HOME_X
                add hl,bc
                ld (VAR_CX),hl
                ld a,HOME_Y
                sub d
                ld l,a
                sbc a,a
                ld h,a
                ld (VAR_CY),hl
                ret

back_space:     ld a,e
                sub CELL_WIDTH
                jr nc,back_in_row
                ld a,d
                sub CELL_HEIGHT
                ret c
                ld d,a
                ld a,LAST_COLUMN - LAST_COLUMN mod CELL_WIDTH
back_in_row:    ld e,a
                ld a,' '
                call draw_cell
                jr set_cursor

; A scroll takes as long as four bytes of tape. When short lines come faster than that, one
; clearing stands in for eleven scrolls.
make_room:      call tape_is_ahead
                jp nc,clear_screen
                call set_cursor
                ld hl,SCREEN
                ld de,SCREEN + CELL_HEIGHT * ROW_BYTES
                ld bc,256 * (LAST_ROW * ROW_BYTES / UNROLLED) + PICTURE_BITS
scroll_round:   rept UNROLLED - 1
                ld a,(de)
                xor (hl)
                and c
                xor (hl)
                ld (hl),a
                inc e
                inc l
                endm
                ld a,(de)
                xor (hl)
                and c
                xor (hl)
                ld (hl),a
                inc de
                inc hl
                djnz scroll_round
                ld b,CELL_HEIGHT * ROW_BYTES / UNROLLED
; Blanks the picture in B rounds from HL.
clear_rounds:   ld c,TEXT_BITS
clear_round:    rept UNROLLED
                ld a,(hl)
                and c
                ld (hl),a
                inc hl
                endm
                djnz clear_round
                ret

clear_statement:
                call clear_screen
                jp statement

clear_screen:   ld hl,SCREEN
                ld b,ROWS * ROW_BYTES / UNROLLED
                call clear_rounds
home_cursor:    ld hl,HOME_X
                ld (VAR_CX),hl
                ld hl,HOME_Y
                ld (VAR_CY),hl
                ret

; DE = the cursor's position. A CX or CY that would take the cell off the screen counts as the
; left edge or the top row. Keeps BC.
get_cursor:     ld hl,(VAR_CX)
                ld de,-HOME_X
                add hl,de
                ld a,LAST_COLUMN
                call within
                ld hl,HOME_Y
                ld de,(VAR_CY)
                or a
                sbc hl,de
                ld e,a
                ld a,LAST_ROW
                call within
                ld d,a
                ret

; A = HL if that is from 0 to A, else 0.
within:         cp l
                ld a,0
                ret c
                cp h
                ret nz
                ld a,l
                ret

; Returns Z if the cursor is at the left edge. Keeps BC.
at_left_edge:   push de
                call get_cursor
                ld a,e
                pop de
                or a
                ret

; Inverts the cell at the cursor.
flip_cursor:    push de
                call get_cursor
                ld a,INVERT
                ld (DRAW_MODE),a
                ld bc,CELL_HEIGHT * 256 + CELL_WIDTH
                call fill_box
                pop de
                ret

; Replaces the cell at DE with the glyph of A. Changes IX.
draw_cell:      push de
                sub ' '
                ld c,a
                ld b,0
                ld l,a
                ld h,b
                add hl,hl
                add hl,hl
                add hl,hl
                sbc hl,bc               ; times GLYPH_ROWS
                ld b,h
                ld c,l
                ld ix,(FNTSYS + FTPTL)
                add ix,bc
                call pixel_address
                res 6,h                 ; the same byte, through the magic register
                ld a,INK_IS_HIGH_BIT
                out (XPAND),a
                ld a,e
                and 3
                or MAGIC_EXPAND | MAGIC_OR
                ld d,a
                xor MAGIC_OR | MAGIC_XOR
                ld e,a
                ld b,GLYPH_ROWS
draw_glyph_row: ld a,(ix + 0)
                inc ix
                call draw_row
                djnz draw_glyph_row
                xor a
                call draw_row
                pop de
                ret

; Draws the glyph row A at HL, which moves down a row: lights the cell's six pixels with the magic
; mode D, then flips those that are not ink with mode E. A plain write would wipe the program.
draw_row:       cpl
                and CELL_BITS
                ld c,a
                ld a,d
                out (MAGIC),a
                ld (hl),CELL_BITS
                inc hl
                ld (hl),CELL_BITS
                inc hl
                ld (hl),0
                dec hl
                dec hl
                ld a,e
                out (MAGIC),a
                ld (hl),c
                inc hl
                ld (hl),c
                inc hl
                ld (hl),0
                ld a,l
                add a,ROW_BYTES - 2
                ld l,a
                ret nc
                inc h
                ret
