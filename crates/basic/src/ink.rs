//! A line in colours.

use crate::codes::{self, GO};
use crate::program::split_number;
use crate::words::names;

/// What a character of a line is part of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    /// A keyword, or a name of BASIC's own.
    Keyword,
    /// A string, with its quotes.
    String,
    /// A remark, with its full stop.
    Remark,
    /// Anything else.
    Plain,
}

/// What follows a line's number, as BASIC shows it.
pub fn inked(line: &[u8]) -> Vec<(char, Ink)> {
    let mut rest = split_number(line.strip_suffix(&[GO]).unwrap_or(line)).1;
    let mut text = Vec::new();
    while let Some(&first) = rest.first() {
        let name = names().find(|word| rest.starts_with(word.name.as_bytes()));
        let (ink, length) = match (first, name) {
            (b'.', _) => (Ink::Remark, rest.len()),
            (b'"' | b'\'', _) => {
                let inside = rest[1..].iter().position(|&code| code == first);
                (Ink::String, inside.map_or(rest.len(), |inside| inside + 2))
            }
            (_, Some(word)) => (Ink::Keyword, word.name.len()),
            _ if codes::keyword(first).is_some() => (Ink::Keyword, 1),
            _ => (Ink::Plain, 1),
        };
        for &code in &rest[..length] {
            let shown = codes::shown(&[code]);
            let shown = if shown.is_empty() { "?" } else { &shown };
            text.extend(shown.chars().map(|character| (character, ink)));
        }
        rest = &rest[length..];
    }
    text
}
