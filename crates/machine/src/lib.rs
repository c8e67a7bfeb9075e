//! Works an Astrocade from outside, as a person would: keys and sticks in, picture and sound out.
//!
//! A [`Machine`] is a console with a tape [`Deck`] beside it and someone at the keypad. Nothing here
//! traps a ROM address or pokes memory, so it is tied to no one system ROM or BASIC. But to read the
//! screen, as loading a tape does, it needs the font's descriptor at $0206, where Bally's ROMs have it.
//!
//! - [`Media`] is what a user brings: a [`Tape`], a cartridge or a [`SaveState`]. An [`Opening`]
//!   finds it in a file.
//! - [`Firmware`] is the ROMs of one console. A [`Setup`] chooses them: what the user named, else
//!   the *originals* (Bally's own ROMs, which [`library`] recognises), else ours.
//! - The *box* is Bally BASIC's 300-baud tape interface, and the *jack* is AstroBASIC's.
//! - The *operator* is the person. Its *typist* presses keys as slowly as the program needs, and its
//!   *loader* reads the screen to say which: into BASIC, then `:INPUT`.
//! - A [`Snapshot`] is a moment to go back to, and a [`SaveState`] is one as a file.
//!
//! Everything takes and gives bytes, and needs no clock or thread. The default feature `fs` adds
//! methods that take a path.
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
#[cfg(feature = "fs")]
mod disk;
mod error;
mod firmware;
mod keyboard;
mod latch;
pub mod library;
mod listener;
mod loader;
mod machine;
mod media;
mod mixer;
mod notice;
mod opening;
mod operator;
mod own_roms;
mod reading;
mod recorder;
mod reliance;
mod screenshot;
mod setup;
mod side_a;
mod state;
mod text;
mod typist;

pub use cassette::{Stretch, StretchKind, Tape, counter, damage_reports};
pub use deck::Deck;
#[cfg(feature = "fs")]
pub use disk::write_screenshot;
pub use error::{Cause, Error};
pub use firmware::Firmware;
pub use keyboard::Keyboard;
pub use latch::Latch;
pub use machine::{Machine, Snapshot};
pub use media::{Choice, Media};
pub use mixer::Mixer;
pub use notice::Notice;
pub use opening::Opening;
pub use recorder::{Take, TapeRecorder};
pub use screenshot::png;
pub use setup::{Setup, Slot};
pub use state::SaveState;
pub use text::Font;
pub use typist::{KEY_FRAMES, keys_for};
