//! Reads and writes 300-baud cassette recordings.
//!
//! The format is the Kansas City standard, as Bally BASIC uses it: a 1 bit, and the idle line, is
//! eight cycles of 2400 Hz (*mark*); a 0 bit is four cycles of 1200 Hz (*space*); a byte is a 0,
//! eight data bits from the lowest, and at least one 1.
//!
//! Reading goes in stages: a file yields [`Item`]s ([`open_bytes`]), an item yields samples, samples
//! yield tones, bits and bytes, and those make up the [`Program`]s of a [`Recording`] ([`decode`]).
//!
//! An *item* is a file or a zip's member. A *program* is a run of bytes between a *leader* and a
//! *trailer* of idle tone, and a [`Span`] says where programs, speech and silence lie. A tape has no
//! checksum, so each byte carries its own [`Damage`]: why it cannot be trusted. A *take* is one
//! transfer of a tape, and [`merge`] makes one good recording of several.
//!
//! ```
//! let mut wav = std::io::Cursor::new(Vec::new());
//! tape::write_wav(&tape::encode(b"10 A=1\r"), &mut wav)?;
//!
//! let items = tape::open_bytes("example.wav", wav.into_inner())?;
//! let recording = tape::decode(&items[0], &mut |_progress| {})?;
//! assert_eq!(recording.programs[0].values(), b"10 A=1\r");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod astrobasic;
mod audio;
mod byte;
mod decode;
mod demodulate;
mod doubts;
mod encode;
mod error;
mod faster_formats;
mod file;
pub mod limits;
mod merge;
mod pass;
mod plausibility;
mod programs;
mod proofreading;
mod recording;
mod reframing;
mod report;
mod segment;
mod spans;
mod wording;

pub use astrobasic::crossings;
pub use audio::{Playback, is_audio_or_zip};
pub use byte::{Byte, Damage};
pub use decode::{Decoder, decode};
pub use encode::{encode, write_levels_wav, write_programs_wav, write_wav};
pub use error::{Cause, Error};
pub use file::{Item, TemporaryFile, open_bytes, open_reader};
pub use merge::{MergedProgram, merge, same_places};
pub use recording::{Bit, Parity, Program, Recording, Span, SpanKind};
pub use wording::{DamagedByte, clock};

/// Bits per second at nominal speed.
pub const BAUD: f64 = 300.0;

/// The tone of a 0 bit at nominal speed. The tone of a 1 is an octave higher.
const SPACE_HZ: f64 = 1200.0;

/// A start bit, eight data bits and a stop bit.
const FRAME_BITS: usize = 10;

/// The bits of one byte's frame, in the order in which they are sent.
fn frame(value: u8) -> [bool; FRAME_BITS] {
    let bits = 1 << 9 | u16::from(value) << 1;
    std::array::from_fn(|index| bits >> index & 1 == 1)
}
