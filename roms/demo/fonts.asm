; A page that shows every glyph of both fonts, and the four scales. Any key leads back to the menu.

FIRST_GLYPH     equ $20
LAST_GLYPH      equ $63

fonts:          system_with MCALL
                dw clear_screen
                ld de,2 << 8 | 0
                ld c,$0C
                ld a,FIRST_GLYPH
fonts_glyph:    system CHRDIS           ; it returns the next position, and wraps the line
                inc a
                cp LAST_GLYPH + 1
                jr nz,fonts_glyph
                system INTPC
                do_with STRDIS
                db 0, 0, 0
                dw samples
fonts_wait:     do_with SENTRY
                dw ALKEYS
                do_with DOIT
                dw fonts_events
                do_with MJUMP
                dw fonts_wait

fonts_events:   db DOIT_RCALL + SKYD
                dw 0                    ; reset
                db DOIT_END

MOVE_AND_FONT   equ MOVE_TO + $10       ; the font's descriptor comes first

samples:        db MOVE_AND_FONT
                dw FNTSML
                db 104, 28, $08
                db $B0, $B1, $B2, $B3, $B4, $B5, $B6, $B7, $B8, $B9, $BA, $BB
                db MOVE_TO, 8, 87, $0C, "1"
                db MOVE_TO, 24, 80, $44, "2"
                db MOVE_TO, 52, 66, $88, "4"
                db MOVE_TO, 96, 38, $C4, "8", 0
