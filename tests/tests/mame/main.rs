//! The same ROMs in MAME and in our console, compared by memory, picture and sound.
//!
//! MAME has no wait states and a slightly longer line, so what is compared is what has settled.
//! Where the two are meant to differ, a test in `differences` shows by how much.

mod chips;
mod demo;
mod differences;
mod our_roms;
mod runner;
mod sound;
mod traffic;
