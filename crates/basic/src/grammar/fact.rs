//! What parsing a line brings to light.

use std::ops::Range;

use crate::codes::shown;

/// Something that is so of a stretch of a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fact {
    pub kind: Kind,
    /// The codes that it is about. It is empty where something is missing.
    pub codes: Range<usize>,
    /// All that lies between the semicolons on either side.
    pub statement: Range<usize>,
    /// It is false after a `GOTO`, `RETURN`, `RUN` or `STOP`, since BASIC reads no further.
    pub is_reached: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// BASIC answers `WHAT?`.
    Fault(Fault),
    /// Ours answers `WHAT?`, and that Bally's does too is a guess.
    GuessedFault(Fault),
    /// BASIC parses it, but few programs have it.
    Oddity(Oddity),
    /// The variable with this letter is read.
    Reads(u8),
    /// It is given a value.
    Sets(u8),
    /// A `FOR` begins a loop on it.
    For(u8),
    /// A `NEXT` names it.
    Next(u8),
    /// A `GOTO` or `GOSUB` goes to this plain number.
    Jump(u16),
    /// A `GOTO` ends here. Bally's BASIC allows any text after it.
    Goto,
    /// Machine code is called, or memory written, so any variable may be set.
    ReachesIn,
}

/// Why BASIC cannot go on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Fault {
    #[error("BASIC expects {0} here")]
    Expected(&'static str),
    #[error("a statement cannot begin with \"{}\"", shown(&[*.0]).trim_end())]
    Start(u8),
    #[error("{0} takes {1} values")]
    Values(&'static str, usize),
    #[error("Bally BASIC has no word {0}")]
    Unknown(String),
    #[error("{0} is a word of AstroBASIC, which Bally BASIC does not have")]
    Later(&'static str),
    #[error("{0} cannot be set")]
    NotVariable(&'static str),
    #[error("{0} has no value")]
    NoValue(&'static str),
    #[error("a sign after an operator needs brackets")]
    Sign,
    #[error("a second comparison needs brackets")]
    Comparison,
    #[error("a value in quotes is one character in double quotes")]
    Character,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Oddity {
    /// A statement follows another with no semicolon.
    RunOn,
    /// The same, after a statement that never goes on to it.
    Ignored,
    /// A number beyond 32767.
    TooLarge,
    /// An `IF` that ends its line.
    BareIf,
}
