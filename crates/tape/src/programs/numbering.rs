//! What a listing's line numbers say about a break in the tone.
//!
//! They rise through a program, so they can tell a dropout from the gap between two programs where
//! the tones cannot: beside a long pause, or where there is hardly any leader or trailer.

use basic::GO;

/// How the lines after a break follow on from those before it.
#[derive(Debug, PartialEq)]
pub(crate) enum Numbering {
    GoesOn,
    StartsAgain,
    Unclear,
}

impl Numbering {
    pub fn across(before: &[u8], after: &[u8]) -> Self {
        let is_line_end = |&byte: &u8| byte == GO;
        let mut earlier = before.trim_ascii_end().rsplit(is_line_end).map(number);
        let mut later = after.split(is_line_end).map(number);
        // A dropout leaves part of a line first, and that may begin with any digits.
        let (first, second) = (later.next().flatten(), later.next().flatten());
        match (earlier.next().flatten(), first, second) {
            (Some(last), Some(first), Some(second)) if first < second && second <= last => {
                Self::StartsAgain
            }
            (Some(last), None, Some(next)) | (Some(last), Some(next), _) if next > last => {
                Self::GoesOn
            }
            (Some(_), None, None) => Self::GoesOn,
            // An unnumbered line after the numbered ones is what runs them.
            (None, Some(_), _) if earlier.next().flatten().is_some() => Self::StartsAgain,
            _ => Self::Unclear,
        }
    }
}

/// Whether one whole listing is followed by another, whose lines run over the same numbers.
pub(super) fn begins_afresh(before: &[u8], after: &[u8]) -> bool {
    // A longer line is not BASIC's, and need not be searched to its end.
    const SEARCHED: usize = 1000;
    let before = &before[before.len().saturating_sub(SEARCHED)..];
    let last = before.rsplit(|&byte| byte == GO).find_map(number);
    let mut later = after[..after.len().min(SEARCHED)]
        .split(|&byte| byte == GO)
        .map(number);
    let (first, second) = (later.next().flatten(), later.next().flatten());
    before.ends_with(&[GO]) && first.is_some() && first < second && first < last
}

fn number(line: &[u8]) -> Option<u16> {
    basic::line_at(line.trim_ascii_start(), 0)
}

#[cfg(test)]
mod tests {
    use super::Numbering::{self, *};

    #[test]
    fn rising_numbers_go_on_and_falling_ones_start_again() {
        for (before, after, expected) in [
            ("  10 A=1\r  20 B=", "  40 C=3\r", GoesOn),
            ("10 A=1\r20 B=2\r", "=3\r40 D=4\r", GoesOn),
            ("10 A=", "20 B=2\r", GoesOn),
            ("10 A=1\r", "=2\r", GoesOn),
            ("10 A=1\r20 B=2\r", "10 C=3\r20 D=4\r", StartsAgain),
            ("10 A=1\r20 B=2\rj\r", "90 C=3\r", StartsAgain),
            ("10 A=1\r20 B=2\r", "3\r40 D=4\r", Unclear),
            ("SOME\rTEXT\r", "10 A=1\r", Unclear),
        ] {
            let numbering = Numbering::across(before.as_bytes(), after.as_bytes());
            assert_eq!(numbering, expected, "{before:?} {after:?}");
        }
    }
}
