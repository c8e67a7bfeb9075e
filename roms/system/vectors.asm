; Calls that move things.

ZERO_FLAG       equ 6
FIRST_NEGATIVE  equ 207         ; a position from here up has run off the low end

; VECT: applies the time base to the vector at IX, with the limits at HL. Returns the time base in
; C, and Z unless the vector moved by a whole pixel.
vect:           ld c,(ix+VBTIMB)
                ld (ix+VBTIMB),0
                ld (iy+CBC),c
                set ZERO_FLAG,(iy+CBFLAG)
                bit VBSACT,(ix+VBSTAT)
                ret z
                inc c
                dec c
                ret z
                ld de,VBDXL
                add ix,de
                call vectc
                ld de,VBDYL - VBDXL
                add ix,de

; VECTC: moves the part at IX by C steps, and clears the caller's Z if its pixel changed.
; Keeps C and IX. HL steps past its two limits only if they are checked, so when x is unchecked
; y gets the first pair, as it does in Bally's.
vectc:          push hl
                ld e,(ix+VBDCL)
                ld d,(ix+VBDCH)
                ld l,(ix+VBCL)
                ld h,(ix+VBCH)
                ld a,h
                ld b,c
vectc_step:     add hl,de
                djnz vectc_step
                cp h
                jr z,vectc_check
                res ZERO_FLAG,(iy+CBFLAG)
vectc_check:    ex de,hl
                pop hl
                res VBCLAT,(ix+VBCCHK)
                bit VBCLMT,(ix+VBCCHK)
                jr z,vectc_store
                ld b,(hl)
                inc hl
                ld a,d
                cp FIRST_NEGATIVE
                jr nc,vectc_hit
                cp b
                jr c,vectc_hit
                ld b,(hl)
                cp b
                jr c,vectc_checked
vectc_hit:      set VBCLAT,(ix+VBCCHK)
                bit VBCREV,(ix+VBCCHK)
                jr z,vectc_stop
                ld e,(ix+VBDCL)
                ld d,(ix+VBDCH)
                call negate_de
                ld (ix+VBDCL),e
                ld (ix+VBDCH),d
vectc_stop:     ld d,b
                ld e,0
vectc_checked:  inc hl
vectc_store:    ld (ix+VBCL),e
                ld (ix+VBCH),d
                ret

; MSKTD: turns stick bits B and speeds DE and HL into deltas. Flop in C swaps left and right.
msktd:          ex de,hl
                ld a,b
                call signed_speed
                ex de,hl
                call return_hl
                ld a,b
                rrca
                rrca
                and %11
                jr z,msktd_x
                bit FLOP_BIT,c
                jr z,msktd_x
                cpl                     ; both become neither, as in Bally's
msktd_x:        call signed_speed
                jp return_de

; Negates DE if A has bit 0, keeps it if A has bit 1, and clears it otherwise. Changes AF.
signed_speed:   rrca
                jr c,negate_de
                rrca
                ret c
                ld de,0
                ret

; Negates DE. Changes AF.
negate_de:      xor a
                sub e
                ld e,a
                sbc a,a
                sub d
                ld d,a
                ret
