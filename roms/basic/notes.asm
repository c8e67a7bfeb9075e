; Pitches, as divisors of voice A: f = 894,886 / ((MASTER_DIVISOR + 1) * (divisor + 1)).
; The original's values are unknown. These are the nearest to equal temperament with A at 444 Hz.

; By character code. The digits 1 to 7 are C major from middle C; the codes on either side carry
; that scale on, round and round three octaves. A space is a rest.
note_table:
                db 93, 83, 74, 70, 62, 55, 49, 46, 41, 36, 34, 30, 27, 24, 23, 20
                db 18, 17, 15, 13, 11, 93, 83, 74, 70, 62, 55, 49, 46, 41, 36, 34
                db  0, 27, 24, 23, 20, 18, 17, 15, 13, 11, 93, 83, 74, 70, 62, 55
                db  0, 46, 41, 36, 34, 30, 27, 24, 23, 20, 18, 17, 15, 13, 11, 93
                db 83, 74, 70, 62, 55, 49, 46, 41, 36, 34, 30, 27, 24, 23, 20, 18
                db 17, 15, 13, 11, 93, 83, 74, 70, 62, 55, 49, 46, 41, 36, 34, 30
                db 27, 24, 23, 20, 18, 17, 15, 13, 11, 93, 83, 74, 70, 62, 55, 49
                db 46, 41, 36, 34, 30, 27, 24, 23, 20, 18, 17, 15, 13, 11, 93, 83

; Every semitone from the B below the lowest octave to the C above the highest
semitones:      db 99
                db 93, 88, 83, 78, 74, 70, 66, 62, 58, 55, 52, 49
                db 46, 43, 41, 39, 36, 34, 32, 30, 29, 27, 25, 24
                db 23, 21, 20, 19, 18, 17, 16, 15, 14, 13, 12, 11
                db 11

; The places in semitones of the digits 1 to 7
major_scale:    db 13, 15, 17, 18, 20, 22, 24
