; The interpreter's pace.
;
; Programs of the time make their pauses with empty FOR loops, so NEXT idles to hold such a loop to
; this rate. The rate is a guess at the original's, of which no measurement is known. It may be set
; from 30 to 900. No other statement idles.
LOOP_TURNS_PER_SECOND equ 300

; All in units of 100 clocks
SECOND          equ 17560               ; what the screen interrupt leaves of it
NEXT_WORK       equ 16                  ; a turn without the idling, as measured
NEXT_IDLE       equ SECOND / LOOP_TURNS_PER_SECOND - NEXT_WORK
