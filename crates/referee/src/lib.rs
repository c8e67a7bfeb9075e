//! Holds a BASIC program to the rules of O-Jello, seeing only the picture and the sockets.
//!
//! A [`Watcher`] follows a game that someone else is playing. A [`Check`] plays games itself under
//! a watcher's eye, and tries every square on copies of the machine. [`Taps`] lends a person the
//! check's way of steering the cursor.
//!
//! The only things assumed of the program are the size of its grid, a flashing cursor in a loop
//! that reads the joystick, scores beside the board, and the words of its messages.
//!
//! From pixels upward: `bitmap`, `grid`, `margins` and `blink` make up the `eye`; an `episode` is
//! what the eye saw between a trigger and the next turn, which `judge` compares with the rules.

mod bitmap;
mod blink;
mod check;
mod episode;
mod eye;
mod fault;
mod grid;
mod judge;
mod looks;
mod margins;
mod probe;
mod steering;
mod table;
mod taps;
mod watcher;

pub use check::{Check, Contest, Failure, Report};
pub use fault::{Fault, FaultKind};
pub use judge::Turn;
pub use taps::Taps;
pub use watcher::{Phase, Watcher};
