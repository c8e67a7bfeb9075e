//! Turns an audio file into blocks of samples.
//!
//! The audio library is strict, and recorders are not. So a file is first cut into *parts*, if
//! several were joined, and each part's header is repaired. The library then decodes its *track*.

mod aiff;
mod chunks;
mod format;
mod indexed;
mod joins;
mod meter;
mod playback;
mod reader;
mod source;
mod track;
mod wav;

pub use format::is_audio_or_zip;
pub use playback::Playback;
pub(crate) use reader::{Audio, Part};
