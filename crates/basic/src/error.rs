//! What can be wrong with a listing.

use std::fmt;

use crate::program::{LAST_LINE_NUMBER, LINE_BYTES, TEXT_BYTES};

/// Why some text cannot be given to BASIC.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A character with no code.
    #[error("Bally BASIC has no character {0:?}")]
    Character(char),
    /// A word in small letters that means nothing to BASIC.
    #[error("Bally BASIC has no word {0:?} (a remark starts with a full stop)")]
    Word(String),
    /// Braces with something unknown in them.
    #[error("braces must hold a code from 0 to 255, the word cut, or nothing")]
    Braces,
    /// A file of nothing but white space.
    #[error("the listing is empty")]
    Empty,
    /// A line number that BASIC does not store.
    #[error("line numbers run from 1 to {LAST_LINE_NUMBER}")]
    LineNumber,
    /// A line of this many bytes, which overflows the line buffer.
    #[error("the line is too long: it takes {0} bytes, and {LINE_BYTES} fit")]
    LineTooLong(usize),
    /// A program of this many bytes, which overflows the memory.
    #[error("the program does not fit from here on: it takes {0} bytes, and {TEXT_BYTES} fit")]
    ProgramTooLong(usize),
}

/// An [`Error`] and the line that it is in.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct ListingError {
    /// The place in the file, counting lines from 1.
    pub line: usize,
    /// The line's number in BASIC, if it has one.
    pub number: Option<u16>,
    /// What is wrong.
    pub cause: Error,
}

impl fmt::Display for ListingError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "line {}", self.line)?;
        if let Some(number) = self.number {
            write!(formatter, " (BASIC line {number})")?;
        }
        write!(formatter, ": {}", self.cause)
    }
}
