//! Works an Astrocade from outside, as a person would: keys and sticks in, picture and sound out.
//!
//! A [`Machine`] is a console with a tape deck beside it and someone at the keypad. Nothing here
//! traps a ROM address or pokes memory, so it works with any system ROM and any BASIC.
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

pub mod script;

pub use machine::{
    Choice, Deck, Error, Firmware, Machine, Media, Recorder, SaveState, Snapshot, Speaker, Take,
    Tape, damage_reports, library, write_screenshot,
};
pub use referee::{self, Taps};
