//! Works an Astrocade from outside: types, loads tapes, reads the screen, referees.
