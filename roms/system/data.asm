; Calls that store, copy and look up bytes, and the random generator.

; SETW: stores DE at HL.
setw:           ld (hl),e
                inc hl
                ld a,d

; SETB: stores A at HL.
setb:           ld (hl),a
                ret

; MOVE: copies BC bytes from HL to DE, lowest first.
move:           ldir
                ret

; FILL: stores A in BC bytes from DE. It reads nothing back, so DE may be a magic address.
fill:           dec bc
                inc b
                inc c
fill_byte:      ld (de),a
                inc de
                nop                     ; makes 33 clocks a byte, like Bally's
                dec c
                jr nz,fill_byte
                djnz fill_byte
                ret

; INDEXW: returns HL + 2A in HL, and the word there in DE.
indexw:         ld e,a
                ld d,0
                add hl,de
                add hl,de
                ld e,(hl)
                inc hl
                ld d,(hl)
                dec hl
                call return_de
                jr return_hl

; INDEXB: returns HL + A in HL, and the byte there in A.
indexb:         call add_hl_a
                ld a,(hl)
                ld (iy+CBA),a
return_hl:      ld (iy+CBL),l
                ld (iy+CBH),h
                ret

; Adds A to HL. Changes AF.
add_hl_a:       add a,l
                ld l,a
                ret nc
                inc h
                ret

; INDEXN: returns nibble C of the bytes at HL in A.
indexn:         ld a,c
                call nibble_at
return_a:       ld (iy+CBA),a
                ret

; Returns in A nibble A of the bytes at HL, low nibbles first, and Z if it is 0. Changes no more.
nibble_at:      push hl
                srl a
                push af
                add a,l
                ld l,a
                adc a,h
                sub l
                ld h,a
                pop af
                ld a,(hl)
                pop hl
                jr nc,low_nibble
                rrca
                rrca
                rrca
                rrca
low_nibble:     and $0F
                ret

; STOREN: stores A's low nibble as nibble C of the bytes at HL.
storen:         ld b,0
                ld e,$0F
                srl c
                jr nc,store_nibble
                ld e,$F0
                rlca
                rlca
                rlca
                rlca
store_nibble:   add hl,bc
                xor (hl)
                and e
                xor (hl)
                ld (hl),a
                ret

; RANGED: steps RANSHT to 129 * RANSHT + 23, and returns its high word * A / 65536 in A.
; An A of 0 stands for 256, which takes no multiplying.
ranged:         spend RANGED_WAIT
                ld hl,(RANSHT)
                ld de,(RANSHT+2)
                ld b,7
ranged_double:  add hl,hl
                rl e
                rl d
                djnz ranged_double
                ld c,23                 ; the doubling has left seven zero bits, so no carry
                add hl,bc
                ld bc,(RANSHT)
                add hl,bc
                ld (RANSHT),hl
                ld hl,(RANSHT+2)
                adc hl,de
                ld (RANSHT+2),hl
                ld a,(iy+CBA)
                or a
                ld b,a
                ld a,h
                jr z,return_a
                ex de,hl
                xor a
                ld h,a
                ld l,a
ranged_scale:   add hl,de
                adc a,0
                ld c,0                  ; makes 39 clocks a round, like Bally's
                dec b
                jp nz,ranged_scale
                jr return_a
