//! The Bally Astrocade, cycle by cycle.
//!
//! A [`Console`] is deterministic, and has no clock, file, thread or device in it: controls and
//! tape bits go in, and a picture and samples come out. All time is counted in T-states of the Z80
//! since power-on.
//!
//! ```
//! use astrocade::{Console, Expansion, SystemRom};
//!
//! // LD A,$5A; OUT (0),A; HALT: paint the background red.
//! let mut image = vec![0x3E, 0x5A, 0xD3, 0x00, 0x76];
//! image.resize(SystemRom::SIZE, 0xFF);
//! let mut console = Console::new(SystemRom::new(&image)?, None, Expansion::None);
//! console.run_frame();
//! assert_eq!(astrocade::rgb(console.picture().pixel(80, 50)), [227, 18, 0]);
//! # Ok::<(), astrocade::RomError>(())
//! ```
//!
//! Only the CPU runs all the time. The picture, the sound and the tape's output are brought up to
//! date just before anything that they depend on changes, which gives the same result as stepping
//! them every cycle. Time in which the CPU is halted, or only counts down, is skipped.

// The bus methods are the innermost code of the emulator. Each has a short usual path that belongs
// inside the instruction, and leaves all else to a function that stays out of it.
#![allow(clippy::inline_always)]

mod board;
mod bus;
mod console;
mod controls;
mod countdown;
mod expansion;
mod interrupts;
mod magic;
mod memory;
mod ports;
mod region;
mod rom;
mod schedule;
mod sound;
mod state;
mod stepping;
mod tape_box;
mod tape_jack;
mod timing;
mod video;
mod watch;

pub use console::Console;
pub use controls::{Controls, Hand, Key, Keypad, Switches};
pub use expansion::{Expansion, UnknownExpansion};
pub use rom::{Cartridge, RomError, SystemRom};
pub use sound::SoundTail;
pub use state::ConsoleState;
pub use stepping::{Access, AccessKind, Step, StepKind};
pub use tape_box::OutputBit;
pub use timing::{CLOCK_HZ, FRAME_HZ};
pub use video::{Picture, rgb};
pub use watch::{Trespass, TrespassKind};
pub use z80;
