//! Works an Astrocade by script, and from files on disk.
//!
//! A [`script`] is a text of steps, such as keys to press and words to wait for, and a
//! [`monitor`] says whether a run went well besides. A [`suite`] runs many scripts as tests.
//! [`files`] and [`roms`] do all that takes a path. The `machine` crate explains the types of this
//! example. Whatever reads the screen needs a system ROM with the font's descriptor at $0206, as
//! Bally's and ours have.
//!
//! ```
//! use harness::{Firmware, Machine, Tape};
//!
//! let mut machine = Machine::new(&Firmware::own());
//! machine.load(Tape::from_listing("answer", "10 PRINT 6*7")?);
//! machine.finish_loading()?;
//! assert!(machine.wait_text("42", 300));
//! # Ok::<(), harness::Error>(())
//! ```

pub mod files;
pub mod monitor;
mod opener;
pub mod roms;
pub mod script;
pub mod suite;

pub use machine::{Error, Firmware, Machine, Tape};
pub use opener::Opener;
