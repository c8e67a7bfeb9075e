; The interpreter's pace.
;
; Programs of the time make their pauses with empty FOR loops, so NEXT idles to hold such a loop to
; this rate. The rate is a guess at the original's, of which no measurement is known. It may be set
; from 30 to 900.
LOOP_TURNS_PER_SECOND equ 300

; All in units of 100 clocks
SECOND          equ 17560               ; what the screen interrupt leaves of it
NEXT_WORK       equ 16                  ; a turn without the idling, as measured
NEXT_IDLE       equ SECOND / LOOP_TURNS_PER_SECOND - NEXT_WORK

; They flash things by inverting a BOX twice, trusting BASIC to be slow enough for that to show. So
; such a BOX idles for a frame. No other statement idles.
FLASH_IDLE      equ SECOND / 60
