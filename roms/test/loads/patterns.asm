; rom
; A load for measuring speed, like an action game that never rests: it moves 24 patterns by shifted
; XOR writes as fast as it can, while the screen interrupt plays three tones, vibrato and noise.

                include "hardware.inc"

SHOWN_ROWS      equ 96
MOVERS          equ 24
HEIGHT          equ 8
TABLE           equ SCREEN + SHOWN_ROWS * ROW_BYTES
TICKS           equ TABLE + MOVERS * MOVER_SIZE
STACK           equ $5000

; A mover
X               equ 0
Y               equ 2                   ; each is followed by its speed
MOVER_SIZE      equ 4

                org CARTRIDGE
                jp start
vector:         dw on_frame

start:          ld sp, STACK
                ld hl, colours
                ld bc, 8 << 8 | COLBX
                otir
                ld hl, ports
                ld b, (ports_end - ports) / 2
next_port:      ld c, (hl)
                inc hl
                outi
                jr nz, next_port
                ld a, high vector
                ld i, a
                im 2
                call scatter
                ei

next_round:     ld ix, TABLE
                ld b, MOVERS
next_mover:     push bc
                call draw
                push ix
                pop hl
                ld c, 160 - 12
                call move
                ld c, SHOWN_ROWS - HEIGHT
                call move
                call draw
                ld bc, MOVER_SIZE
                add ix, bc
                pop bc
                djnz next_mover
                jr next_round

; Gives every mover a place and a speed, and draws it. Changes all but IY.
scatter:        ld ix, TABLE
                ld b, MOVERS
next_place:     ld a, b
                add a, a
                add a, b
                ld (ix + Y), a
                add a, a
                ld (ix + X), a
                ld a, b
                and 3
                inc a
                ld (ix + X + 1), a
                ld a, b
                and 2
                dec a
                ld (ix + Y + 1), a
                push bc
                call draw
                ld bc, MOVER_SIZE
                add ix, bc
                pop bc
                djnz next_place
                ret

; Adds its speed to the coordinate at HL, or turns it round if it would reach C or pass 0.
; Steps HL to the next coordinate; changes A and B.
move:           ld a, (hl)
                inc hl
                add a, (hl)
                cp c
                jr nc, bounce
                dec hl
                ld (hl), a
                inc hl
                inc hl
                ret
bounce:         xor a
                sub (hl)
                ld (hl), a
                inc hl
                ret

; Draws or erases the mover at IX. Changes A, BC, DE and HL.
draw:           ld a, (ix + X)
                and 3
                or MAGIC_XOR
                out (MAGIC), a
                ld h, 0
                ld d, h
                ld l, (ix + Y)
                ld e, l
                add hl, hl
                add hl, hl
                add hl, de
                add hl, hl
                add hl, hl
                add hl, hl
                ld e, (ix + X)
                srl e
                srl e
                add hl, de
                ex de, hl
                ld hl, pattern
                ld a, HEIGHT
next_row:       ldi
                ldi
                ex de, hl
                ld (hl), 0              ; pushes out what the shift held back
                ld bc, ROW_BYTES - 2
                add hl, bc
                ex de, hl
                dec a
                jr nz, next_row
                in a, (INTST)
                ret

; Slides the three tones, each at its own pace.
on_frame:       push af
                ld a, (TICKS)
                inc a
                ld (TICKS), a
                and $3F
                add a, 20
                out (TONEA), a
                rra
                and $3F
                out (TONEB), a
                cpl
                and $3F
                out (TONEC), a
                pop af
                ei
                ret

pattern:        db $05, $50,  $1A, $A4,  $6F, $F9,  $6C, $39
                db $6C, $39,  $6F, $F9,  $1A, $A4,  $05, $50

colours:        db $07, $7E, $5A, $F8, $07, $A4, $2C, $00

; A port, and its value.
ports:          db HORCB, 20,  VERBL, 2 * SHOWN_ROWS
                db TONMO, 47,  VIBRA, $44,  VOLAB, $9C,  VOLC, $28,  VOLN, $40
                db INFBK, low vector,  INLIN, 200,  INMOD, 8
ports_end:
