//! What can be wrong with a listing.

use std::fmt;

use crate::limits::{
    LARGEST_LISTING, LAST_LINE_NUMBER, LINE_BYTES, MOST_REMARKS, MOST_TAPE_BYTES, TEXT_BYTES,
};

/// Why some text cannot be given to BASIC.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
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
    /// A file beyond [`LARGEST_LISTING`] or [`MOST_TAPE_BYTES`].
    #[error(
        "too large for a listing: the most is {LARGEST_LISTING} bytes of text, or {MOST_TAPE_BYTES} on the tape"
    )]
    TooLarge,
    /// Text that cannot be told from other bytes with any certainty.
    #[error("this looks like UTF-16 with no byte order mark; save it as UTF-8")]
    UnmarkedUtf16,
    /// The named kind of document, as a failed download or a word processor leaves it.
    #[error("this is {0}, whatever its name says")]
    Document(&'static str),
    /// The mark of a doubtful byte, as [`write_marked_listing`](crate::write_marked_listing) writes it.
    #[error("a doubtful byte is marked here; settle it, and take out the {{?…}}")]
    Mark,
}

/// The first [`Error`] of a listing and the line that it is in. Its text names every bad line.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub struct ListingError {
    /// The place in the file, counting lines from 1.
    pub line: usize,
    /// The line's number in BASIC, if it has one.
    pub number: Option<u16>,
    /// What is wrong.
    pub cause: Error,
    /// The errors of later lines, in order.
    pub others: Vec<ListingError>,
}

impl ListingError {
    pub(crate) fn new(line: usize, number: Option<u16>, cause: Error) -> Self {
        Self {
            line,
            number,
            cause,
            others: Vec::new(),
        }
    }

    /// All of these as one, if there are any.
    pub(crate) fn gather(mut errors: Vec<Self>) -> Result<(), Self> {
        errors.sort_by_key(|error| error.line);
        let mut errors = errors.into_iter();
        errors.next().map_or(Ok(()), |first| {
            Err(Self {
                others: errors.collect(),
                ..first
            })
        })
    }
}

impl fmt::Display for ListingError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !matches!(
            self.cause,
            Error::TooLarge | Error::UnmarkedUtf16 | Error::Document(_)
        ) {
            write_place(formatter, self.line, self.number)?;
        }
        write!(formatter, "{}", self.cause)?;
        for other in self.others.iter().take(MOST_REMARKS) {
            write!(formatter, "\n  {other}")?;
        }
        match self.others.len().saturating_sub(MOST_REMARKS) {
            0 => Ok(()),
            more => write!(formatter, "\n  and {more} more"),
        }
    }
}

pub(crate) fn write_place(
    formatter: &mut fmt::Formatter<'_>,
    line: usize,
    number: Option<u16>,
) -> fmt::Result {
    match number {
        Some(number) => write!(formatter, "line {line} (BASIC line {number}): "),
        None => write!(formatter, "line {line}: "),
    }
}
