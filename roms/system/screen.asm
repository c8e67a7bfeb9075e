; Calls that set up the picture, and draw, copy and erase blocks of it. Nothing is clipped.

SCREEN_WIDTH    equ 160
EXPAND_BIT      equ 3           ; of a magic byte
FLOP_BIT        equ 6
SCREEN_BIT      equ 6           ; of an address's high byte: plain RAM instead of magic
WHOLE_BYTE      equ 4 << 8 | $FF        ; for RECTAN: a count of pixels, and their mask

; Copies C bytes, or 256 for 0, from HL to DE, and steps both. Returns BC = 0; keeps A.
copy_row        macro
                ld b,0
                dec c
                inc bc
                ldir
                endm

; SETOUT: shows D lines, sets the boundary to B and the interrupt mode to A.
setout:         ld c,VERBL
                out (c),d
                dec c
                out (c),b
                out (INMOD),a
                ret

; COLSET: sets colours 7 down to 0 from the table at HL, and remembers it for PIZBRK.
colset:         ld (COLLST),hl
                ld bc,8 << 8 | COLBX
                otir
                ret

; RELAB1: returns the magic byte for A and (E, D), and the address in RAM.
relab1:         call position
                set SCREEN_BIT,d
                jp return_de

; RELABS: returns and sets the magic byte for A and (E, D), and returns the magic address.
; Both are left in A and DE too. Keeps BC and HL.
relabs:         call position
                ld a,(iy+CBA)
                out (MAGIC),a
                jp return_de

; Gives the caller A with the shift for x = E, and goes on with x mirrored if A has flop.
position:       xor e
                and $FC
                xor e
                ld (iy+CBA),a
                bit FLOP_BIT,a
                jr z,screen_offset
                ld a,SCREEN_WIDTH - 1
                sub e
                ld e,a

; Returns in DE the offset of the byte that holds pixel (E, D). Keeps BC and HL.
screen_offset:  push hl
                ld a,e
                ld e,d
                ld d,0
                ld h,d
                ld l,e
                add hl,hl
                add hl,hl
                add hl,de
                add hl,hl
                add hl,hl
                add hl,hl
                rrca
                rrca
                and $3F
                ld e,a
                add hl,de
                ex de,hl
                pop hl
                ret

; RECTAN: fills C by B pixels from (E, D) with the pixels of A, a column of bytes at a time.
rectan:         ld a,e
                and 3
                out (MAGIC),a           ; of no use here, but Bally's leaves it so
                inc c
                dec c
                ret z
                ld h,b
rectan_wait:    spend RECTAN_ROW_WAIT
                ld a,e
                or c
                and 3
                jr nz,rectan_waited
                spend RECTAN_EDGE_WAIT
rectan_waited:  dec h
                jr nz,rectan_wait
                ld hl,WHOLE_BYTE
                ld a,e
                and 3
                jr z,rectan_place
rectan_skip:    srl l
                srl l
                dec h
                dec a
                jr nz,rectan_skip
rectan_place:   call screen_offset
                set SCREEN_BIT,d
                ex de,hl
; E masks the D pixels from here to the byte's end, and C counts the pixels left.
rectan_column:  spend RECTAN_COLUMN_WAIT
                ld a,c
                sub d
                ld c,a
                jr nc,rectan_draw
                ld a,$FF
rectan_trim:    add a,a
                add a,a
                inc c
                jr nz,rectan_trim
                and e
                ld e,a
rectan_draw:    push bc
                push hl
                ld c,e
                ld de,ROW_BYTES
rectan_byte:    ld a,(iy+CBA)
                xor (hl)
                and c
                xor (hl)
                ld (hl),a
                add hl,de
                djnz rectan_byte
                pop hl
                pop bc
                inc hl
                ld de,WHOLE_BYTE
                ld a,c
                or a
                jr nz,rectan_column
                ret

; VWRITR: WRITR with the magic byte and position of the vector at IX, which it marks as drawn.
vwritr:         ld a,(ix+VBMR)
                ld e,(ix+VBXH)
                ld d,(ix+VBYH)
                set VBBLNK,(ix+VBSTAT)

; WRITR: WRITP, moved by the two offsets at HL.
writr:          ld b,a
                ld a,e
                add a,(hl)
                ld e,a
                inc hl
                ld a,d
                add a,(hl)
                ld d,a
                inc hl
                ld a,b

; WRITP: WRIT with the width and height at HL.
writp:          ld c,(hl)
                inc hl
                ld b,(hl)
                inc hl

; WRIT: WRITA at (E, D). Returns what RELABS does.
writ:           call relabs

; WRITA: writes B rows of C bytes from HL to DE, in the way that magic byte A calls for. A zero
; ends each row, to push the last pixels out of the shifter.
writa:          bit EXPAND_BIT,a
                jr nz,write_expanded
                bit FLOP_BIT,a
                jr nz,write_flopped
write_plain:    push bc
                push de
                copy_row
                xor a
                ld (de),a
                pop de
                ex de,hl
                ld c,ROW_BYTES
                add hl,bc
                ex de,hl
                pop bc
                djnz write_plain
                ret

; WRITA's loop: each byte is written `copies` times, and `direction` steps DE after each.
write_rows      macro copies, direction
                local row, byte
row:            push bc
                push de
                ld b,c
byte:           ld a,(hl)
                inc hl
                write_copies copies, direction
                djnz byte
                xor a
                write_copies copies, direction
                pop de
                ex de,hl
                ld c,ROW_BYTES
                add hl,bc
                ex de,hl
                pop bc
                djnz row
                ret
                endm

write_copies    macro copies, direction
                rept copies
                ld (de),a
                direction de
                endm
                endm

write_flopped:  write_rows 1, dec
write_expanded: bit FLOP_BIT,a
                jr nz,write_both
                write_rows 2, inc
write_both:     write_rows 2, dec

; VBLANK: if the vector at IX is drawn, clears E bytes by D rows where it was.
vblank:         bit VBBLNK,(ix+VBSTAT)
                ret z
                res VBBLNK,(ix+VBSTAT)
                ld l,(ix+VBOAL)
                ld h,(ix+VBOAH)
                set SCREEN_BIT,h
                bit FLOP_BIT,(ix+VBMR)
                jr z,vblank_clear
                ld a,1                  ; back to the left end; a width of 1 goes back 256,
                sub e                   ; as it does in Bally's
                ld c,a
                ld b,$FF
                add hl,bc
vblank_clear:   ld b,0

; BLANK: stores B in E bytes by D rows at HL.
blank:          ld a,ROW_BYTES
                sub e
                ld c,a                  ; from a row's end to the next one's start, modulo 256
                cp ROW_BYTES
                ld a,b
                jr c,blank_row
blank_wide_row: ld b,e
blank_wide_byte:
                ld (hl),a
                inc hl
                djnz blank_wide_byte
                dec b                   ; wider than the screen, so the step is backwards
                add hl,bc
                dec d
                jr nz,blank_wide_row
                ret
blank_row:      ld b,e
blank_byte:     ld (hl),a
                inc hl
                djnz blank_byte
                add hl,bc
                dec d
                jr nz,blank_row
                ret

; SAVE: copies C bytes by B rows of the screen at HL to the buffer at DE, after their size.
save:           ex de,hl
                ld (hl),c
                inc hl
                ld (hl),b
                inc hl
                ex de,hl
                set SCREEN_BIT,h
save_row:       push bc
                push hl
                copy_row
                pop hl
                ld c,ROW_BYTES
                add hl,bc
                pop bc
                djnz save_row
                ret

; RESTOR: copies the buffer at DE back to the screen at HL.
restor:         set SCREEN_BIT,h
                ex de,hl
                ld c,(hl)
                inc hl
                ld b,(hl)
                inc hl
restor_row:     push bc
                push de
                copy_row
                pop de
                ex de,hl
                ld c,ROW_BYTES
                add hl,bc
                ex de,hl
                pop bc
                djnz restor_row
                ret

; SCROLL: B times, copies C bytes from HL + DE to HL, and moves on by DE.
scroll:         push bc
                push de
                ex de,hl
                add hl,de
                push hl
                copy_row
                pop hl
                pop de
                pop bc
                djnz scroll
                ret
