//! Finds the slips of typing and copying that BASIC would take without a word.

use std::collections::{HashMap, HashSet};
use std::fmt;

use crate::codes::{DIVIDE, GOSUB, GOTO, LATER_NAMES, TIMES, TO};
use crate::error::write_place;
use crate::limits::MOST_REMARKS;
use crate::program::{self, split_number, starts_program, without_lead};

/// Letters that are typed, or scanned, in place of digits.
const LOOKALIKES: &[u8] = b"OILSBZ";

/// Something in a listing that is allowed, but hardly meant.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Warning {
    line: usize,
    number: Option<u16>,
    slip: Slip,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
enum Slip {
    #[error("this looks like the rest of line {0}; BASIC takes it as a line by itself")]
    Wrapped(usize),
    #[error("{0} looks like a number with a letter in it")]
    Lookalike(String),
    #[error("line {0} has the same number, and this one replaces it")]
    Repeated(usize),
    #[error("it goes to line {0}, which is missing")]
    Missing(u32),
    #[error("{0} is a word of AstroBASIC, which Bally BASIC does not have")]
    Later(&'static str),
}

impl fmt::Display for Warning {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_place(formatter, self.line, self.number)?;
        write!(formatter, "{}", self.slip)
    }
}

struct PlacedLine<'a> {
    place: usize,
    bytes: &'a [u8],
    number: Option<u16>,
    /// What follows the number, less strings and remarks.
    code: Vec<u8>,
}

/// The slips in these tape bytes, whose lines came from these lines of a file.
pub(crate) fn find(bytes: &[u8], places: &[usize]) -> Vec<Warning> {
    let lines = program::lines(bytes).zip(places);
    let lines: Vec<PlacedLine> = lines
        .map(|(bytes, &place)| PlacedLine::new(place, bytes))
        .collect();
    let numbers: HashSet<u32> = lines
        .iter()
        .filter_map(|line| Some(line.number?.into()))
        .collect();
    let (mut stored, mut words_named) = (HashMap::new(), HashSet::new());
    let mut warnings = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let mut slips = Vec::new();
        let before = index.checked_sub(1).map(|index| &lines[index]);
        if let Some(word) = line.mistyped_number() {
            slips.push(Slip::Lookalike(word));
        } else if let Some(before) = before.filter(|it| line.continues(it, &lines[index + 1..])) {
            slips.push(Slip::Wrapped(before.place));
        }
        if let Some(number) = line.number {
            let is_deleted = split_number(line.bytes).1.is_empty();
            let earlier = stored.insert(number, line.place).filter(|_| !is_deleted);
            slips.extend(earlier.map(Slip::Repeated));
        } else if starts_program(line.bytes) {
            // What follows is another program.
            stored.clear();
        }
        let is_missing = |target: &u32| !numbers.is_empty() && !numbers.contains(target);
        slips.extend(line.targets().filter(is_missing).map(Slip::Missing));
        slips.extend(
            line.later_words()
                .filter(|&word| words_named.insert(word))
                .map(Slip::Later),
        );
        warnings.extend(slips.into_iter().map(|slip| Warning {
            line: line.place,
            number: line.number,
            slip,
        }));
    }
    warnings.truncate(MOST_REMARKS);
    warnings
}

impl<'a> PlacedLine<'a> {
    fn new(place: usize, bytes: &'a [u8]) -> Self {
        let code = program::code(split_number(bytes).1).map(|(_, code)| code);
        Self {
            place,
            bytes,
            number: program::line_number(bytes),
            code: code.collect(),
        }
    }

    /// A word such as `2O`, at the start of the line or with the letter O anywhere in it.
    fn mistyped_number(&self) -> Option<String> {
        let text = without_lead(self.bytes);
        let is_number_like = |code: &u8| code.is_ascii_digit() || LOOKALIKES.contains(code);
        let starts = (0..self.code.len()).filter(|&at| {
            self.code[at].is_ascii_digit() && !self.code[..at].last().is_some_and(is_number_like)
        });
        let inner = starts.map(|at| (&self.code[at..], &b"O"[..]));
        [(text, LOOKALIKES)]
            .into_iter()
            .chain(inner)
            .find_map(|(text, letters)| {
                let fits = |code: &&u8| code.is_ascii_digit() || letters.contains(code);
                let (word, rest) = text.split_at(text.iter().take_while(fits).count());
                // With no space before it, a statement may begin with a variable or a name.
                let goes_on = rest.first().is_some_and(u8::is_ascii_uppercase)
                    || rest.trim_ascii_start().starts_with(b"=");
                let is_mixed =
                    word.iter().any(u8::is_ascii_digit) && !word.iter().all(u8::is_ascii_digit);
                (is_mixed && !goes_on).then(|| String::from_utf8_lossy(word).into_owned())
            })
    }

    /// Whether this is what a magazine's column, or a mail program, broke off the line before.
    fn continues(&self, before: &Self, after: &[Self]) -> bool {
        let is_joint = |code: &u8| matches!(*code, b';' | b'+' | b'-' | b'=' | TIMES | DIVIDE | TO);
        let (Some(first), Some(number)) = (self.code.first(), before.number) else {
            return false;
        };
        if self.number.is_some() {
            return (is_joint(first) || b",)".contains(first)) && self.number < before.number;
        }
        let next = after.iter().find_map(|line| line.number);
        let indent = |line: &Self| line.bytes.len() - without_lead(line.bytes).len();
        let is_torn = before.code.last().is_some_and(is_joint) || is_joint(first);
        // Tapes do end with unnumbered lines, which set variables and start the program.
        let is_last_word = *first == b':' || starts_program(self.bytes);
        (*first != b':' && next > Some(number))
            || (!is_last_word && (is_torn || indent(self) > indent(before)))
    }

    /// The lines that it goes to, where they are plain numbers.
    fn targets(&self) -> impl Iterator<Item = u32> {
        let after_jumps = self
            .code
            .split(|code| matches!(*code, GOTO | GOSUB))
            .skip(1);
        after_jumps.filter_map(|rest| {
            let target = rest.split(|&code| code == b';').next()?;
            str::from_utf8(target).ok()?.trim().parse().ok()
        })
    }

    fn later_words(&self) -> impl Iterator<Item = &'static str> {
        let words = self.code.split(|code| !code.is_ascii_uppercase());
        let names =
            words.filter_map(|word| LATER_NAMES.into_iter().find(|it| it.as_bytes() == word));
        let has_array = self.code.windows(2).any(|pair| pair == b"*(");
        names.chain(has_array.then_some("the array *()"))
    }
}
