//! What can go wrong, worded for the user.

use std::fmt::Display;

/// Why a file or a request could not be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file could not be opened, or decoded as a recording.
    #[error(transparent)]
    Tape(#[from] tape::Error),
    /// A file is not what it has to be, or could not be written.
    #[error("{name}: {cause}")]
    File {
        /// The file, as the user named it.
        name: String,
        /// What is wrong with it.
        cause: String,
    },
    /// BASIC could not be brought to read the tape.
    #[error("the tape did not load: {0}")]
    Load(String),
}

impl Error {
    /// What is wrong with the file of this name.
    pub fn file(name: impl Display, cause: impl Display) -> Self {
        Self::File {
            name: name.to_string(),
            cause: cause.to_string(),
        }
    }
}
