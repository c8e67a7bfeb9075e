; rom
; What does each sound setting sound like? It plays those below in turn, through the block port,
; for 2^19 T-states each, give or take a few.

                include "test.inc"

start:          ld hl, settings
next_setting:   ld bc, 8 << 8 | SNDBX
                otir
                spin 20156
                ld a, l
                cp low settings_end
                jr nz, next_setting
                finish

;                  VOLN VOLAB VOLC VIBRA  C   B   A  TONMO
settings:       db $00, $0F, $00, $00,    0,  0, 27,  71  ; tone A, 441 Hz
                db $00, $80, $00, $00,    0, 99,  0,  17  ; tone B, quieter
                db $00, $00, $03, $00,    0,  0,  0, 255  ; tone C: divisor 0 is a pitch
                db $00, $5A, $0F, $00,   33, 42, 53,  35  ; a chord
                db $00, $0F, $00, $10,    0,  0,  7,  71  ; vibrato at each speed
                db $00, $0F, $00, $7F,    0,  0,  7,  99
                db $00, $0F, $00, $A0,    0,  0,  7,  71
                db $00, $0F, $00, $D8,    0,  0,  7,  71
                db $F0, $00, $20, $00,    0,  0,  0,  71  ; noise
                db $6F, $08, $20, $00,    0,  0, 27,  71  ; noise and a tone
                db $0F, $0F, $10, $3F,    0,  0,  7,  71  ; noise modulates, and vibrato does not
                db $3F, $0F, $10, $00,    0,  0,  7,  99
                db $FF, $0F, $00, $00,    0,  0, 27,  71  ; noise that is switched off
settings_end:
