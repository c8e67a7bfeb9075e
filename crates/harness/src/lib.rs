//! Works an Astrocade by script, and from files on disk.
//!
//! A [`script`] is a text of steps, such as keys to press and words to wait for, and [`files`] is
//! how the front ends read and write. The rest gathers what a test of a program needs from the
//! `machine` crate, which explains its terms, and from the [`referee`]. Whatever reads the screen
//! needs a system ROM with the font's descriptor at $0206, as Bally's and ours have.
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
pub mod script;

pub use machine::{
    Cause, Choice, Deck, Error, Firmware, Machine, Media, Mixer, SaveState, Snapshot, Take, Tape,
    TapeRecorder, damage_reports, library, write_screenshot,
};
// Their names in release 0.1.
pub use machine::{Mixer as Speaker, TapeRecorder as Recorder};
pub use referee::{self, Taps};
