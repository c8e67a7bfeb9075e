; A game: stick 1 moves a spoon, and each blob of jello that meets it scores a point.

; A sprite is a vector, followed by:
SPRITE_INK      equ 15          ; its value for XPAND
SPRITE_PATTERN  equ 16          ; the address of its pattern
SPRITE_SIZE     equ 18

BLOBS           equ 3
TICKS_A_STEP    equ 2
REACH           equ 7           ; pixels from the spoon's middle
SPOON_SPEED     equ $0180       ; pixels a step, 8.8
TOP             equ 14

spoon           equ SCREEN + SCREEN_ROWS * ROW_BYTES
blobs           equ spoon + SPRITE_SIZE
score           equ blobs + BLOBS * SPRITE_SIZE
music_stack     equ score + 3 + 8

; The menu starts this with the game's name in DE, which GETPAR takes for its title.
catch:          system INTPC
                do_with GETPAR
                dw MXSCR
                db $82                  ; two digits, no leading zero
                dw ENDSCR
                do_with MCALL
                dw clear_screen
                do_with MOVE
                dw spoon, starting_end - starting, starting
                do_with SETB
                db 1 << GSBSCR
                dw GAMSTB
                do_with STRDIS
                db 4, 1, $0C
                dw score_text
                do_with RECTAN
                db 0, 9, 160, 1, $AA
                do_with RCALL
                dw begin_play
                do_with BMUSIC
                dw music_stack
                db TUNE_VOICES
                dw tune
play:           do_with SENTRY
                dw ALKEYS
                do_with DOIT
                dw events
                do_with MJUMP
                dw play

events:         db DOIT_RCALL + SCT0
                dw step
                db DOIT_RCALL + SJ0
                dw steer
                db DOIT_JUMP + SF0
                dw game_over
                db DOIT_JUMP + SKYD
                dw game_over
                db DOIT_END

game_over:      do_with BMUSIC
                dw music_stack
                db TUNE_VOICES
                dw last_chord
                do QUIT

; Gives the spoon the speed that stick bits B ask for.
steer:          system_with MSKTD
                dw SPOON_SPEED
                db 0
                dw SPOON_SPEED
                ld (spoon + VBDXL),de
                ld (spoon + VBDYL),hl
                ret

; Draws the sprites and the score for the first time, and starts the timer.
begin_play:     ld ix,spoon
                ld b,1 + BLOBS
begin_sprite:   call toggle_sprite
                ld de,SPRITE_SIZE
                add ix,de
                djnz begin_sprite
                ld a,TICKS_A_STEP
                ld (CT0),a

; Draws the score, and raises flag 0 once it has ended the game. Keeps IX.
show_score:     system_with DISNUM
                db 52, 1, $0C, 2
                dw score
                ld a,(GAMSTB)
                rlca
                and 1
                ld (SEMI4S),a
                ret

; Moves everything by one step, unless the game is over.
step:           ld a,(GAMSTB)
                bit GSBEND,a
                ret nz
                ld a,TICKS_A_STEP
                ld (CT0),a
                ld ix,spoon
                call move_sprite
                rept BLOBS, blob
                ld ix,blobs + blob * SPRITE_SIZE
                call move_sprite
                call try_catch
                endm
                ret

; Moves the sprite at IX by one step.
move_sprite:    call toggle_sprite
                inc (ix+VBTIMB)
                ld hl,limits
                system VECT

; Draws the sprite at IX, or erases it if it is there. Keeps B and IX.
toggle_sprite:  ld a,(ix+SPRITE_INK)
                out (XPAND),a
                ld l,(ix+SPRITE_PATTERN)
                ld h,(ix+SPRITE_PATTERN+1)
                system VWRITR
                ret

; If the blob at IX touches the spoon, scores it and sends it back to the top.
try_catch:      irp whole, VBXH, VBYH
                ld a,(spoon + whole)
                sub (ix+whole)
                add a,REACH
                cp 2 * REACH + 1
                ret nc
                endm
                call toggle_sprite
                ld (ix+VBYH),TOP
                ld a,(ix+VBXH)
                xor $40                 ; to one side, so that waiting at the top is no use
                and $7F
                or 4
                ld (ix+VBXH),a
                call toggle_sprite
                system_with INCSCR
                dw score
                jp show_score

score_text:     db "SCORE", 0
limits:         db 4, 155, TOP, SCREEN_ROWS - 5

CHECKED         equ 1 << VBCLMT
BOUNCING        equ CHECKED | 1 << VBCREV

sprite          macro x, dx, y, dy, flags, ink, pattern
                db MAGIC_XOR | MAGIC_EXPAND, 1 << VBSACT, 0
                dw dx, x << 8
                db flags
                dw dy, y << 8
                db flags
                dw 0
                db ink << 2
                dw pattern
                endm

starting:       sprite 80, 0, 70, 0, CHECKED, 3, spoon_pattern
                sprite 20, $0160, 20, $0110, BOUNCING, 1, blob_pattern
                sprite 140, -$01C0, 30, $00C0, BOUNCING, 2, blob_pattern
                sprite 60, $0090, 16, $0170, BOUNCING, 1, blob_pattern
                db 0, 0, 0              ; the score
starting_end:

; A pattern is its offset from the vector's position, its width in bytes and its height.
spoon_pattern:  db -4, -4, 1, 8
                db %00001110
                db %00011111
                db %00011111
                db %00011111
                db %00111110
                db %01100000
                db %11000000
                db %10000000

blob_pattern:   db -4, -4, 1, 7
                db %00111100
                db %01111110
                db %01011010
                db %01111110
                db %11011011
                db %11100111
                db %11111111
