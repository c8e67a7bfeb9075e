; The dispatcher's two tables: each call's routine, and the mask of its inline arguments.

routines        equ $
masks           equ routines + 128

offer           macro number, routine, mask
                org routines + number
                dw routine
                org masks + number / 2
                db mask
                endm

                offer INTPC,  intpc,  0
                offer XINTC,  xintc,  0
                offer RCALL,  rcall,  ARG_HL
                offer MCALL,  mcall,  ARG_HL
                offer MRET,   mret,   0
                offer MJUMP,  mjump,  ARG_HL
                offer SUCK,   suck,   ARG_B
                offer ACTINT, actint, 0
                offer DECCTS, deccts, ARG_C
                offer BMUSIC, bmusic, ARG_IX | ARG_A | ARG_HL
                offer EMUSIC, emusic, 0
                offer SETOUT, setout, ARG_D | ARG_B | ARG_A
                offer COLSET, colset, ARG_HL
                offer FILL,   fill,   ARG_DE | ARG_BC | ARG_A
                offer RECTAN, rectan, ARG_DE | ARG_BC | ARG_A
                offer VWRITR, vwritr, ARG_IX | ARG_HL
                offer WRITR,  writr,  ARG_DE | ARG_A | ARG_HL
                offer WRITP,  writp,  ARG_DE | ARG_A | ARG_HL
                offer WRIT,   writ,   ARG_DE | ARG_BC | ARG_A | ARG_HL
                offer WRITA,  writa,  ARG_DE | ARG_BC | ARG_A | ARG_HL
                offer VBLANK, vblank, ARG_IX | ARG_DE
                offer BLANK,  blank,  ARG_DE | ARG_B | ARG_HL
                offer SAVE,   save,   ARG_DE | ARG_BC | ARG_HL
                offer RESTOR, restor, ARG_DE | ARG_HL
                offer SCROLL, scroll, ARG_DE | ARG_BC | ARG_HL
                offer CHRDIS, chrdis, ARG_DE | ARG_C | ARG_A
                offer STRDIS, strdis, ARG_DE | ARG_C | ARG_HL
                offer DISNUM, disnum, ARG_DE | ARG_BC | ARG_HL
                offer RELABS, relabs, ARG_A
                offer RELAB1, relab1, ARG_A
                offer VECTC,  vectc,  ARG_IX | ARG_C | ARG_HL
                offer VECT,   vect,   ARG_IX | ARG_HL
                offer KCTASC, kctasc, 0
                offer SENTRY, sentry, ARG_DE
                offer DOIT,   doit,   ARG_HL
                offer DOITB,  doitb,  ARG_HL
                offer PIZBRK, pizbrk, 0
                offer MENU,   menu,   ARG_DE | ARG_HL
                offer GETPAR, getpar, ARG_BC | ARG_A | ARG_HL
                offer GETNUM, getnum, ARG_DE | ARG_BC | ARG_HL
                offer PAWS,   paws,   ARG_B
                offer DISTIM, distim, ARG_DE | ARG_C
                offer INCSCR, incscr, ARG_HL
                offer INDEXN, indexn, ARG_HL
                offer STOREN, storen, ARG_HL
                offer INDEXW, indexw, ARG_HL
                offer INDEXB, indexb, ARG_HL
                offer MOVE,   move,   ARG_DE | ARG_BC | ARG_HL
                offer SHIFTU, shiftu, ARG_B | ARG_HL
                offer BCDADD, bcdadd, ARG_DE | ARG_B | ARG_HL
                offer BCDSUB, bcdsub, ARG_DE | ARG_B | ARG_HL
                offer BCDMUL, bcdmul, ARG_DE | ARG_B | ARG_HL
                offer BCDDIV, bcddiv, ARG_DE | ARG_B | ARG_HL
                offer BCDCHS, bcdchs, ARG_B | ARG_HL
                offer BCDNEG, bcdneg, ARG_DE | ARG_B
                offer DADD,   dadd,   ARG_DE | ARG_B | ARG_HL
                offer DSMG,   dsmg,   ARG_DE | ARG_B
                offer DABS,   dabs,   ARG_DE | ARG_B
                offer NEGT,   negt,   ARG_B | ARG_HL
                offer RANGED, ranged, ARG_A
                offer QUIT,   quit,   0
                offer SETB,   setb,   ARG_A | ARG_HL
                offer SETW,   setw,   ARG_DE | ARG_HL
                offer MSKTD,  msktd,  ARG_DE | ARG_C | ARG_HL
