//! Finds out what a program on the Astrocade did, and goes back to where it went wrong.
//!
//! A machine is deterministic and cheap to copy, so any earlier moment can be had again by running
//! a copy forward. A [`CrashWatch`] uses that to explain a crash after the fact, and a [`Debugger`]
//! to step backwards. Both stand beside the machine and keep nothing in it, so copies and states
//! carry no breakpoints, and a run is the same with them as without.
//!
//! [`Symbols`] give addresses their labels. An [`Expression`] is a sum or a condition as a user
//! types it. [`disassemble`] turns a cartridge into source, and [`trace_line`] a step into text.
//!
//! ```
//! use debugger::{Debugger, Symbols};
//! use machine::{Firmware, Machine};
//!
//! let mut machine = Machine::new(&Firmware::own());
//! let mut debugger = Debugger::new(&machine, Symbols::default());
//! for line in ["break $2000", "continue", "step 3", "back 3"] {
//!     print!("{}", debugger.perform(&mut machine, line, &mut |frames| frames < 60)?);
//! }
//! assert_eq!(machine.console().cpu().pc, 0x2000);
//! # Ok::<(), debugger::Error>(())
//! ```

mod basic;
mod breakpoints;
mod command;
mod crash_watch;
mod debugger;
mod error;
mod expression;
mod help;
mod history;
mod map;
mod nesting;
mod register;
mod report;
mod show;
mod source;
mod survey;
mod symbol_file;
mod symbols;
mod system_calls;
mod trail;

pub use crash_watch::CrashWatch;
pub use debugger::{Debugger, Progress};
pub use error::Error;
pub use expression::Expression;
pub use report::CrashReport;
pub use show::trace_line;
pub use source::disassemble;
pub use symbols::Symbols;
