; rom
; Where do the boundary, the background and vertical blanking fall? It shows a pattern under each
; of the settings below for eight frames, beginning in the ninth.

                include "test.inc"

start:          ld hl, colours
                ld bc, 8 << 8 | COLBX
                otir
                ld ix, wake
                im 1
                set_port INLIN, 222
                set_port INMOD, SCREEN_ON
                fill_screen             ; takes five and a half frames
                ld b, 3
                call wait_frames

                ld hl, settings
next_setting:   ld a, (hl)
                out (HORCB), a
                inc hl
                ld a, (hl)
                out (VERBL), a
                inc hl
                ld b, 8
                call wait_frames
                ld a, l
                cp low settings_end
                jr nz, next_setting
                finish

; Waits for B screen interrupts, not counting one that is already held. Changes A and B.
wait_frames:    set_port INMOD, SCREEN_ON
next_frame:     ei
                halt
                djnz next_frame
wake:           ret

colours:        db $07, $5A, $A4, $FB, $7E, $2C, $DD, $03

; HORCB and VERBL
settings:       db $00, 192,  $41, 190,  $94, 100,  $E7, 2
                db $28, 0,    $69, 180,  $AA, 192,  $EB, 192
                db $2C, 50,   $7F, 192
settings_end:
