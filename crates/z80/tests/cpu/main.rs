//! The CPU, seen from its bus.

mod board;
mod interrupts;
mod peer;
mod single_step;
