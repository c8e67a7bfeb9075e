//! The console against its documentation, and against slow and simple models of its parts.

mod controls;
mod interrupts;
mod magic;
mod memory;
mod picture;
mod short_cuts;
mod sound;
mod state;
mod tape_box;
mod tape_circuit;
mod timing;
mod watch;
