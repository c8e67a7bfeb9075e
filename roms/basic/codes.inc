; The character code, where it is not ASCII.

GO              equ 13
ERASE           equ 31
QUOTE           equ 34
APOSTROPHE      equ 39
SEMICOLON       equ 59
UP              equ 94
LEFT            equ 95
DOWN            equ 96
RIGHT           equ 97
TIMES           equ 98
DIVIDE          equ 99
LAST_GLYPH      equ 99

T_LIST          equ 104
T_CLEAR         equ 105
T_RUN           equ 106
T_NEXT          equ 107
T_LINE          equ 108
T_IF            equ 109
T_GOTO          equ 110
T_GOSUB         equ 111
T_RETURN        equ 112
T_BOX           equ 113
T_FOR           equ 114
T_INPUT         equ 115
T_PRINT         equ 116
T_STEP          equ 117
T_RND           equ 118
T_TO            equ 119
KEYWORDS        equ 16
