//! The CPU, seen from its bus.

mod board;
mod single_step;
