//! Works an Astrocade from outside, as a person would: keys and sticks in, picture and sound out.
//!
//! A [`Machine`] is a console with a tape deck beside it and someone at the keypad. Nothing here
//! traps a ROM address or pokes memory, so it works with any system ROM and any BASIC.
//!
//! ```
//! use machine::{Firmware, Machine, Tape};
//!
//! let mut machine = Machine::new(&Firmware::own());
//! machine.load(Tape::from_listing("answer", "10 PRINT 6*7")?);
//! machine.finish_loading()?;
//! assert!(machine.wait_text("42", 300));
//! # Ok::<(), machine::Error>(())
//! ```

mod cassette;
mod deck;
mod error;
mod firmware;
mod latch;
pub mod library;
mod loader;
mod machine;
mod media;
mod recorder;
mod screenshot;
mod speaker;
mod state;
mod text;
mod typist;

pub use cassette::{Tape, damage_reports};
pub use deck::Deck;
pub use error::Error;
pub use firmware::Firmware;
pub use latch::Latch;
pub use machine::{Machine, Snapshot};
pub use media::{Choice, Media};
pub use recorder::{Recorder, Take};
pub use screenshot::write_screenshot;
pub use speaker::Speaker;
pub use state::SaveState;
pub use text::Font;
pub use typist::{KEY_FRAMES, keys_for};
