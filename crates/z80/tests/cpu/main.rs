//! The CPU, seen from its bus.

mod board;
mod disassembler;
mod interrupts;
mod peer;
mod single_step;
