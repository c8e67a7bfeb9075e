//! Tells a Bally listing from machine code and from other machines' tapes.

use std::ops::Range;

use basic::{GO, is_assigned};

use crate::Byte;

/// Other machines spell out these words, which Bally BASIC has as one code or not at all.
const FOREIGN_WORDS: [&[u8]; 12] = [
    b"PRINT", b"REM", b"LET", b"GOTO", b"GOSUB", b"FOR", b"NEXT", b"IF", b"INPUT", b"END", b"DIM",
    b"DATA",
];

/// The lines of a tape, up to the one that starts the program. Anything may follow that.
pub(super) struct Listing {
    pub lines: Vec<Line>,
    /// Whether so nearly all of the lines make sense that one which does not is suspect.
    pub is_grammatical: bool,
}

pub(super) struct Line {
    /// Its place among the bytes, with its end.
    pub bytes: Range<usize>,
    /// Its codes, without its end.
    pub text: Vec<u8>,
    pub number: Option<u16>,
    /// Whether neither it nor the end of the line before has any damage.
    pub is_clear: bool,
    /// The number of codes that were heard clearly, and that BASIC does not have.
    pub strange_codes: usize,
    /// Where it stops making sense.
    pub fault: Option<usize>,
}

impl Listing {
    pub fn of(bytes: &[Byte]) -> Option<Self> {
        let mut lines: Vec<Line> = Vec::new();
        for codes in bytes.split_inclusive(|byte| byte.value == GO) {
            let start = lines.last().map_or(0, |last| last.bytes.end);
            let line = Line::of(bytes, start..start + codes.len());
            let (is_ended, starts) = (
                line.text.len() < codes.len(),
                basic::starts_program(&line.text),
            );
            // A fragment of a line may have a GOTO in it too.
            let is_last = starts && line.fault.is_none() && !lines.is_empty();
            if is_ended || line.number.is_some() {
                lines.push(line);
            }
            if is_last {
                break;
            }
        }

        let count = |is: fn(&Line) -> bool| lines.iter().filter(|line| is(line)).count();
        let numbered = count(Line::is_plainly_numbered);
        let sound = count(|line| line.number.is_some() && line.fault.is_none());
        let is_bally = numbered > usize::from(sound == 0)
            && 3 * numbered >= count(|line| line.fault.is_some())
            && count(|line| line.strange_codes > 0) <= (lines.len() / 4).max(1)
            && lines.iter().map(|line| line.strange_codes).sum::<usize>() * 8
                < lines.last()?.bytes.end
            && count(Line::is_foreign) == 0;
        let unsound = count(|line| line.number.is_some() && line.is_clear && line.fault.is_some());
        is_bally.then_some(Self {
            is_grammatical: sound >= 2 && unsound <= 1 + sound / 8,
            lines,
        })
    }

    /// Whether a line has a number, or lies between lines that have.
    pub fn is_in_program(&self, index: usize) -> bool {
        [&self.lines[..=index], &self.lines[index..]]
            .iter()
            .all(|lines| lines.iter().any(|line| line.number.is_some()))
    }

    /// Whether a line's number is out of step with those of the lines on either side.
    pub fn is_out_of_order(&self, index: usize) -> bool {
        let number_at = |index: usize| self.lines.get(index)?.number;
        let falls = |index: usize| {
            number_at(index)
                .zip(number_at(index.wrapping_add(1)))
                .is_some_and(|(a, b)| a >= b)
        };
        falls(index.wrapping_sub(1)) || falls(index)
    }
}

impl Line {
    fn of(all: &[Byte], bytes: Range<usize>) -> Self {
        let own = all[bytes.clone()].iter();
        let text: Vec<u8> = own
            .clone()
            .map(|byte| byte.value)
            .filter(|&code| code != GO)
            .collect();
        let with_previous_end = &all[bytes.start.saturating_sub(1)..bytes.end];
        Self {
            number: basic::line_at(&text, 0),
            is_clear: with_previous_end.iter().all(|byte| byte.damage.is_none()),
            strange_codes: own
                .filter(|byte| byte.damage.is_none() && !is_assigned(byte.value))
                .count(),
            fault: basic::first_fault(&text),
            text,
            bytes,
        }
    }

    /// What follows its number.
    fn statements(&self) -> &[u8] {
        let text = self.text.trim_ascii_start();
        &text[text.iter().take_while(|code| code.is_ascii_digit()).count()..]
    }

    /// Whether it is more than data that happens to begin with a digit.
    fn is_plainly_numbered(&self) -> bool {
        let statements = self.statements();
        self.number.is_some()
            && (statements.starts_with(b" ") || statements.len() > 2 && self.fault.is_none())
    }

    fn is_foreign(&self) -> bool {
        let statements = self.statements().trim_ascii_start().to_ascii_uppercase();
        self.number.is_some()
            && self.fault.is_some()
            && FOREIGN_WORDS
                .iter()
                .any(|word| statements.starts_with(word))
    }
}
