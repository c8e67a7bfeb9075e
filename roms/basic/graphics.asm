; BOX, LINE and PX. Rounding, and what happens off the screen, are guesses at the original.

; Values of DRAW_MODE; 0 draws nothing
FOREGROUND      equ 1
BACKGROUND      equ 2
INVERT          equ 3

; BOX x,y,width,height,mode
box_statement:  call expression
                push hl
                call next_argument
                push hl
                call next_argument
                push hl
                call next_argument
                push hl
                call read_mode
                pop bc                  ; height
                pop ix                  ; width
                pop hl                  ; y
                ld a,ROWS / 2
                call box_span
                ld b,l
                pop hl                  ; x
                jp c,statement
                push de
                ld a,ROWS
                sub b
                sub c
                ld d,a                  ; the top row
                ld e,c
                push ix
                pop bc
                ld a,COLUMNS / 2
                call box_span
                ld b,e
                ld e,l
                call nc,fill_box
                pop de
                ld a,(DRAW_MODE)
                cp INVERT
                ld bc,FLASH_IDLE
                call z,dawdle
                jp statement

; Takes a box's centre in HL, its size in BC and half the screen's size in A, along one axis.
; Returns carry if the box is not drawn. Else L = its first pixel, from the left or the bottom, and
; C = its size, less the one pixel by which an odd size may pass the far edge.
box_span:       inc b
                dec b
                scf
                ret nz
                push bc
                srl c
                or a
                sbc hl,bc
                ld c,a
                add hl,bc
                pop bc
                inc h
                dec h
                scf
                ret nz
                add a,a
                sub l
                ret c
                ld h,a                  ; the pixels from there to the far edge
                ld b,c
                res 0,b
                cp b
                ret c
                cp c
                jr nc,box_size
                ld c,h
box_size:       ld a,c
                cp 1
                ret

; Takes the next byte in A, and reads a last argument into DRAW_MODE.
read_mode:      call next_argument
                ld a,l
                and 3
                ld (DRAW_MODE),a
                ret

; Draws B rows of C pixels from row D, column E, as DRAW_MODE says. Changes DE.
fill_box:       ld a,(DRAW_MODE)
                or a
                ret z
                call pixel_address
                ld e,a
fill_column:    xor a                   ; gather this byte's pixels
fill_gather:    or e
                dec c
                jr z,fill_gathered
                rrc e
                rrc e
                jr nc,fill_gather
fill_gathered:  push bc
                push hl
                ld d,a                  ; each byte is ORed with D, then XORed with E
                ld e,a
                ld a,(DRAW_MODE)
                cp BACKGROUND
                jr z,fill_byte
                jr c,fill_foreground
                ld d,0
                jr fill_byte
fill_foreground:
                ld e,0
fill_byte:      ld a,(hl)
                or d
                xor e
                ld (hl),a
                ld a,l
                add a,ROW_BYTES
                ld l,a
                jr nc,fill_row_done
                inc h
fill_row_done:  djnz fill_byte
                pop hl
                pop bc
                inc hl
                ld e,$80
                ld a,c
                or a
                jr nz,fill_column
                ret

; HL = the screen byte of row D, column E, and A = that pixel's picture bit. Keeps BC.
pixel_address:  push de
                ld l,d
                ld h,0
                add hl,hl
                add hl,hl
                ld a,e
                ld e,d
                ld d,0
                add hl,de
                add hl,hl
                add hl,hl
                add hl,hl               ; times ROW_BYTES
                ld e,a
                srl e
                srl e
                ld d,high SCREEN
                add hl,de
                pop de
                ld a,$80
                bit 0,e
                jr z,pixel_pair
                ld a,$20
pixel_pair:     bit 1,e
                ret z
                rrca
                rrca
                rrca
                rrca
                ret

; Turns the signed bytes y in D and x in E into a row and a column. Returns carry if that is on
; the screen. Changes AF.
to_screen:      ld a,ROWS / 2 - 1
                sub d
                ld d,a
                cp ROWS
                ret nc
                ld a,e
                add a,COLUMNS / 2
                ld e,a
                cp COLUMNS
                ret

; Takes the byte before it in DE, and reads x,y. Returns them in L and H, each held to a signed
; byte, and the next byte.
next_point:     call next_expression
                call to_signed_byte
                push hl
                call next_argument
                call to_signed_byte
                ld h,l
                pop bc
                ld l,c
                ret

; L = the signed byte nearest to HL. Keeps A.
to_signed_byte: ld c,a
                ld a,l
                rla
                ld a,h
                adc a,0
                ld a,c
                ret z
                ld l,$7F
                bit 7,h
                ret z
                inc l
                ret

px_function:    call peek
                call open_bracket
                call next_point
                call close_bracket
                push af
                push de
                ex de,hl
                call to_screen
                ld c,0
                jr nc,px_done
                call pixel_address
                and (hl)
                jr z,px_done
                inc c
px_done:        ld l,c
                ld h,0
                pop de
                pop af
                ret

; LINE x,y,mode. Draws both ends, and always from left to right, so that going back over a line
; meets the same pixels.
line_statement: dec de
                call next_point
                push hl
                call read_mode
                pop hl
                push de
                ld de,(VAR_XY)
                ld (VAR_XY),hl
                ld a,(DRAW_MODE)
                or a
                call nz,draw_line
                pop de
                jp statement

; Draws from DE to HL, each y and x as signed bytes. Changes DE.
draw_line:      ld b,l
                ld c,e
                call distance
                jr nc,line_ordered
                ex de,hl
line_ordered:   ld l,a                  ; the width
                ld b,h
                ld c,d
                call distance
                ld h,a                  ; the height
                sbc a,a
                or 1
                ld b,a
                ld c,1
                ld (DIAGONAL_STEP),bc
                ld a,l
                cp h
                jr nc,line_flat
                ld l,h
                ld h,a
                dec c
                jr line_steps
line_flat:      ld b,0
line_steps:     ld (STRAIGHT_STEP),bc   ; L = the longer extent, H = the shorter
                ld b,l
                ld c,l
                srl c                   ; Bresenham's error
line_pixel:     push bc
                push de
                push hl
                call to_screen
                ld bc,$0101
                call c,fill_box
                pop hl
                pop de
                pop bc
                ld a,b
                or a
                ret z
                dec b
                ld a,c
                sub h
                push hl
                jr c,line_diagonal
                ld hl,(STRAIGHT_STEP)
                jr line_step
line_diagonal:  add a,l
                ld hl,(DIAGONAL_STEP)
line_step:      ld c,a
                ld a,e
                add a,l
                ld e,a
                ld a,d
                add a,h
                ld d,a
                pop hl
                jr line_pixel

; A = the distance between the signed bytes B and C, with carry if B is the less. Changes C.
distance:       ld a,c
                xor $80
                ld c,a
                ld a,b
                xor $80
                sub c
                ret nc
                neg
                ret
