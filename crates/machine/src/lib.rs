//! Works an Astrocade from outside, as a person would: keys and sticks in, picture and sound out.
//!
//! A [`Machine`] is a console with a tape [`Deck`] beside it and someone at the keypad. Nothing here
//! traps a ROM address or pokes memory, so it is tied to no one system ROM or BASIC. But to read the
//! screen, as loading a tape does, it needs the font's descriptor at $0206, where Bally's ROMs have it.
//!
//! - [`Media`] is what a user brings: a [`Tape`], a cartridge or a [`SaveState`]. An [`Opening`]
//!   finds it in a file.
//! - [`Firmware`] is the ROMs of one console. A [`Setup`] chooses them: what the user named, else
//!   the *originals* (Bally's own ROMs, which [`roms`] recognises), else ours.
//! - The *box* is Bally BASIC's 300-baud tape interface, and the *jack* is AstroBASIC's.
//! - The *operator* is the person. Its *typist* presses keys as slowly as the program needs, and its
//!   *loader* reads the screen to say which: into BASIC, then `:INPUT`.
//! - An [`Interpreter`] looks at the memory of a BASIC that we know, for those who want to see it.
//! - An [`Inquiry`] asks a copy of the console for its program, and so works with any BASIC.
//! - A [`Snapshot`] is a moment to go back to, and a [`SaveState`] is one as a file.
//!
//! Everything takes and gives bytes, and needs no path, clock or thread. Each module is a *room*
//! with one door, its `mod.rs`, and uses only the rooms that are declared after it.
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

mod setup;

mod media;

mod keyboard;

mod state;

mod interpreter;

mod machine;

mod operator;

mod deck;

pub mod roms;

mod screen;

mod notice;

mod error;

pub use deck::{
    Deck, Mixer, Saved, Section, SectionKind, SpeechPacking, Tape, TapeRecorder, counter,
};
pub use error::{Cause, Error};
pub use interpreter::{Interpreter, StoredLine, Turn, Variable, faulty_line};
pub use keyboard::Keyboard;
pub use machine::{BasicError, ErrorWatch, Machine, Snapshot};
pub use media::{Choice, Media, Opening, is_usable};
pub use notice::Notice;
pub use operator::{Contents, Inquiry, KEY_FRAMES, Latch, keys_for};
pub use roms::Firmware;
pub use screen::{Dialogue, Font, dots, png, screenshot};
pub use setup::{Setup, Slot};
pub use state::SaveState;
