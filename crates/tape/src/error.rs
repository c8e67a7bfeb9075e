//! Why a file could not be used.

use std::io;

/// A file that could not be used, and why.
#[derive(Debug, thiserror::Error)]
#[error("{name}: {cause}")]
pub struct Error {
    /// The file, or the zip's member, as [`Item::name`](crate::Item::name) gives it.
    pub name: String,
    /// What is wrong with it.
    pub cause: Cause,
}

/// What is wrong with a file.
#[derive(Debug, thiserror::Error)]
pub enum Cause {
    /// The system could not read it.
    #[error("{0}")]
    Io(io::Error),
    /// It is a folder, a device or a pipe.
    #[error("not an ordinary file")]
    NotAFile,
    /// It has no bytes.
    #[error("the file is empty")]
    Empty,
    /// It is none of the audio formats that are read.
    #[error("not audio (WAV, FLAC, MP3, M4A, MP4, CAF, Ogg Vorbis and AIFF are read)")]
    NotAudio,
    /// It is audio, in the named format or encoding, which is not read.
    #[error("{0} is not supported; convert it to WAV or FLAC, with Audacity or ffmpeg")]
    Unsupported(String),
    /// Its header or structure makes no sense.
    #[error("broken audio file: {0}")]
    BadAudio(String),
    /// It is a zip that cannot be unpacked.
    #[error("cannot unpack the zip: {0}")]
    BadZip(String),
    /// It is the named kind of archive, which is not unpacked.
    #[error("this is {0}, and only zips are read; unpack it first")]
    Archive(&'static str),
    /// It goes beyond one of the [`limits`](crate::limits).
    #[error("{0}")]
    BeyondLimit(String),
    /// It is audio, with no 300-baud bytes in it.
    #[error("no 300-baud program found in the recording")]
    NoProgram,
    /// It sounds like a tape for the later AstroBASIC cartridge.
    #[error(
        "this looks like AstroBASIC's 2000-baud format, which only the AstroBASIC cartridge reads"
    )]
    AstroBasic,
    /// It sounds like another machine's tape, in the format that is described.
    #[error("this looks like {0}, which Bally BASIC does not read")]
    OtherFormat(String),
}

impl Cause {
    /// The error of the file with this name.
    pub fn in_file(self, name: &str) -> Error {
        Error {
            name: name.to_owned(),
            cause: self,
        }
    }
}

impl From<io::Error> for Cause {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}
