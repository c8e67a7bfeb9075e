//! What checking a listing finds, as plain data.

use std::fmt;
use std::ops::Range;

use serde::Serialize;

use crate::error::write_place;

/// One thing that is wrong with a listing, or seems to be.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Finding {
    /// How sure it is.
    pub severity: Severity,
    /// The place in the file, counting lines from 1.
    pub line: usize,
    /// The line's number in BASIC, if it has one.
    pub number: Option<u16>,
    /// The characters that it is about, counted from 1. It is empty where something is missing.
    pub columns: Range<usize>,
    /// What is wrong, and any change in words.
    pub message: String,
    /// The one change that would mend it.
    pub change: Option<Change>,
}

/// How sure a [`Finding`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// BASIC cannot take the line, or answers `WHAT?` on reaching the statement.
    Error,
    /// It parses, but is hardly meant.
    Warning,
}

/// Some characters of a line, and what to put in their place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Change {
    /// The characters, counted from 1.
    pub columns: Range<usize>,
    /// What replaces them.
    pub text: String,
}

impl Change {
    /// The line with the change made.
    pub fn applied_to(&self, line: &str) -> String {
        let before = line.chars().take(self.columns.start - 1);
        let after = line.chars().skip(self.columns.end - 1);
        before.chain(self.text.chars()).chain(after).collect()
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Error => "error",
            Self::Warning => "warning",
        })
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_place(formatter, self.line, self.number)?;
        write!(formatter, "{}: {}", self.severity, self.message)
    }
}
