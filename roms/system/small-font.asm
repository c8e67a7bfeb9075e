; The 3 by 5 font: digits, a colon and a bullet, codes $B0 to $BB. Codes $A0 to $AF are blank.

                strip SMALL_GLYPHS, $A0, 5, $B0
                pixels @@@, .@., @@., @@., @.@, @@@, .@@, @@@
                pixels @.@, @@., ..@, ..@, @.@, @.., @.., ..@
                pixels @.@, .@., .@., .@., @@@, @@., @@@, .@.
                pixels @.@, .@., @.., ..@, ..@, ..@, @.@, .@.
                pixels @@@, @@@, @@@, @@., ..@, @@., @@@, .@.

                strip SMALL_GLYPHS, $A0, 5, $B8
                pixels @@@, @@@, ..., .@.
                pixels @.@, @.@, .@., @@@
                pixels @@@, @@@, ..., @@@
                pixels @.@, ..@, .@., @@@
                pixels @@@, @@., ..., @@@
