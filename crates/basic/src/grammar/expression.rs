//! Expressions, and the names in them.

use super::cursor::Cursor;
use super::fact::{Fault, Kind, Oddity};
use crate::codes::{DIVIDE, RND, TIMES};
use crate::words::{LATER_NAMES, Role, Word, names};

pub(super) const ARITHMETIC: &[u8] = &[b'+', b'-', TIMES, DIVIDE];
const COMPARISONS: &[u8] = b"=#<>";

/// What some letters stand for.
pub(super) enum Name {
    Letter(u8),
    Word(&'static Word),
}

impl Cursor<'_> {
    pub fn expression(&mut self) -> Option<()> {
        self.take(b"+-");
        self.factor()?;
        self.operations()
    }

    /// The rest of an expression, after its first factor.
    pub fn operations(&mut self) -> Option<()> {
        let mut has_compared = false;
        loop {
            if self.take(ARITHMETIC) {
                if self.is_next(b"+-") {
                    self.note_here(Kind::GuessedFault(Fault::Sign));
                }
            } else if self.is_next(COMPARISONS) {
                if std::mem::replace(&mut has_compared, true) {
                    self.note_here(Kind::GuessedFault(Fault::Comparison));
                }
                if self.take(b"<>") {
                    self.take(b"=");
                } else {
                    self.at += 1;
                }
            } else {
                return Some(());
            }
            self.take(b"+-");
            self.factor()?;
        }
    }

    /// So many expressions, with commas between them.
    pub fn values(&mut self, taker: &'static str, count: usize) -> Option<()> {
        self.expression()?;
        for _ in 1..count {
            if self.is_at_end() || self.is_next(b")") {
                return self.fail(Fault::Values(taker, count));
            }
            self.expect(b',', "\",\"")?;
            self.expression()?;
        }
        if self.is_next(b",") {
            return self.fail(Fault::Values(taker, count));
        }
        Some(())
    }

    fn factor(&mut self) -> Option<()> {
        let (next, start) = (self.peek(), self.at);
        match next {
            Some(b'0'..=b'9') => {
                if number(self.skip_while(|code| code.is_ascii_digit())).is_none() {
                    self.note(Kind::Oddity(Oddity::TooLarge), start..self.at);
                }
                Some(())
            }
            Some(b'(') => self.argument(),
            Some(b'"' | b'\'') => {
                self.character();
                Some(())
            }
            Some(b'@' | b'%' | b'&' | RND) => {
                self.at += 1;
                self.argument()
            }
            Some(b'A'..=b'Z') => self.named_value(),
            _ => self.fail(Fault::Expected("a value")),
        }
    }

    fn character(&mut self) {
        let start = self.at;
        if let [b'"', _] | [b'"', _, b'"', ..] = self.rest() {
            self.at = self.line.len().min(start + 3);
        } else {
            self.string();
            self.note(Kind::GuessedFault(Fault::Character), start..self.at);
        }
    }

    fn named_value(&mut self) -> Option<()> {
        let start = self.at;
        let word = match self.name() {
            Name::Word(word) => word,
            Name::Letter(letter) => {
                self.note(Kind::Reads(letter), start..self.at);
                return Some(());
            }
        };
        match word.role {
            Role::Variable | Role::Function(0) => Some(()),
            Role::Function(1) => self.argument(),
            Role::Function(count) => {
                self.expect(b'(', "\"(\"")?;
                self.values(word.name, count)?;
                self.expect(b')', "\")\"")
            }
            Role::Output | Role::Statement => self.fail_from(start, Fault::NoValue(word.name)),
        }
    }

    /// An expression in brackets.
    pub fn argument(&mut self) -> Option<()> {
        if !self.take(b"(") {
            self.note_here(Kind::GuessedFault(Fault::Expected("\"(\"")));
            return self.factor();
        }
        self.expression()?;
        self.expect(b')', "\")\"")
    }

    /// Takes a name, of which the first letter is next.
    pub fn name(&mut self) -> Name {
        let (rest, start) = (self.rest(), self.at);
        if let Some(word) = names().find(|word| rest.starts_with(word.name.as_bytes())) {
            self.at += word.name.len();
            return Name::Word(word);
        }
        let letters = self.skip_while(|code| code.is_ascii_uppercase());
        if letters.len() > 1 {
            let later = LATER_NAMES.into_iter().find(|it| it.as_bytes() == letters);
            let unknown = || Fault::Unknown(String::from_utf8_lossy(letters).into_owned());
            let fault = later.map_or_else(unknown, Fault::Later);
            self.note(Kind::GuessedFault(fault), start..self.at);
        }
        self.at = start + 1;
        Name::Letter(rest[0])
    }
}

/// The value of some digits, if BASIC can hold it.
pub(super) fn number(digits: &[u8]) -> Option<u16> {
    let number: i16 = str::from_utf8(digits).ok()?.parse().ok()?;
    digits[0].is_ascii_digit().then_some(number as u16)
}
