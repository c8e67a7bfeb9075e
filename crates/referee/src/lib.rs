//! Othello, read from an Astrocade's picture: watching a game, steering it and checking it.
//!
//! O-Jello keeps its board nowhere but on the screen, and so does this crate. It sees the picture
//! and which socket is being read, and acts only through the keypad and the joysticks. It assumes
//! only the size of the grid, a flashing cursor in a loop that reads the stick, scores beside the
//! board, and the words of the messages. Where it must know what a push of the stick will do, it
//! *rehearses* it on a copy of the machine.
//!
//! - A [`Watcher`] follows a game that someone else is playing, and holds it to the rules.
//! - [`Taps`] turns a person's taps, or a whole move, into exact pushes of the stick.
//! - A [`Tester`] answers the question and makes the moves that it is told to, as a script needs.
//! - A [`Check`] plays games itself, and *probes* each position by trying every square on a copy.
//!
//! ```
//! use machine::{Firmware, Machine, Tape};
//! use referee::{Phase, Watcher};
//!
//! let mut machine = Machine::new(&Firmware::own());
//! machine.load(Tape::tribute());
//! machine.finish_loading()?;
//! let mut watcher = Watcher::default();
//! while watcher.phase() != Phase::AskingPlayers {
//!     machine.step();
//!     watcher.observe(&machine);
//! }
//! # Ok::<(), machine::Error>(())
//! ```
//!
//! | Term | Meaning |
//! |---|---|
//! | spot | a square, or a place for the cursor just outside the board |
//! | margin | the screen to one side of the board, with that player's score and messages |
//! | blink | a run of changes to one spot; it is *steady* once it is known to be the resting cursor |
//! | push, pull | one use of the stick, and of the trigger |
//! | log | all that is seen between a pull and the next turn of a person |
//!
//! From pixels upward: `bitmap`, `grid`, `margins` and `blink` make up the `eye`. With the pieces'
//! `shapes`, what it sees goes into a `move_log`, which `judge` compares with the rules to keep the
//! `followed` game of a `watcher`. `steering` works a `watched` machine for `taps` and for a
//! `tester`, whose `course` can be taken again. The `probe` and `game_check` of a `check` use that.

mod bitmap;
mod blink;
mod check;
mod course;
mod diagram;
mod eye;
mod fault;
mod followed;
mod game_check;
mod grid;
mod judge;
mod margins;
mod move_log;
mod probe;
mod shapes;
mod steering;
mod taps;
mod tester;
mod watched;
mod watcher;

pub use check::{Check, Failure, GameReport};
pub use course::Course;
pub use diagram::side_by_side;
pub use eye::asks_for_players;
pub use fault::{Fault, FaultKind};
pub use game_check::Contest;
pub use judge::Turn;
pub use taps::Taps;
pub use tester::Tester;
pub use watcher::{Phase, Watcher};
