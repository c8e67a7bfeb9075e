//! A place in a line that is being parsed, and the facts found before it.

use std::ops::Range;

use super::fact::{Fact, Fault, Kind};
use crate::program::outside_strings;

/// Each method that parses takes one piece of the grammar, or notes a fault and gives `None`.
pub(super) struct Cursor<'a> {
    pub line: &'a [u8],
    pub at: usize,
    pub statement: Range<usize>,
    pub is_reached: bool,
    pub facts: Vec<Fact>,
}

impl<'a> Cursor<'a> {
    pub fn new(line: &'a [u8], at: usize) -> Self {
        Self {
            line,
            at,
            statement: at..at,
            is_reached: true,
            facts: Vec::new(),
        }
    }

    /// Takes what lies between here and the next semicolon as the statement.
    pub fn begin_statement(&mut self) {
        let end = outside_strings(self.rest()).find(|&(_, code)| code == b';');
        self.statement = self.at..end.map_or(self.line.len(), |(offset, _)| self.at + offset);
    }

    pub fn note(&mut self, kind: Kind, codes: Range<usize>) {
        self.facts.push(Fact {
            kind,
            codes,
            statement: self.statement.clone(),
            is_reached: self.is_reached,
        });
    }

    /// Notes something of the next code, or of the statement's end.
    pub fn note_here(&mut self, kind: Kind) {
        let length = usize::from(!self.is_at_end());
        self.note(kind, self.at..self.at + length);
    }

    pub fn fail<T>(&mut self, fault: Fault) -> Option<T> {
        self.note_here(Kind::Fault(fault));
        None
    }

    /// Fails on what has been read since `start`.
    pub fn fail_from<T>(&mut self, start: usize, fault: Fault) -> Option<T> {
        self.note(Kind::Fault(fault), start..self.at);
        None
    }

    pub fn expect(&mut self, code: u8, name: &'static str) -> Option<()> {
        if self.take(&[code]) {
            return Some(());
        }
        self.fail(Fault::Expected(name))
    }

    pub fn is_at_end(&mut self) -> bool {
        matches!(self.peek(), None | Some(b';'))
    }

    pub fn is_next(&mut self, any_of: &[u8]) -> bool {
        self.peek().is_some_and(|code| any_of.contains(&code))
    }

    pub fn take(&mut self, any_of: &[u8]) -> bool {
        let is_next = self.is_next(any_of);
        self.at += usize::from(is_next);
        is_next
    }

    /// The next code that is not a space.
    pub fn peek(&mut self) -> Option<u8> {
        self.skip_while(|code| code == b' ');
        self.rest().first().copied()
    }

    pub fn rest(&self) -> &'a [u8] {
        &self.line[self.at..]
    }

    pub fn skip_while(&mut self, is_skipped: impl Fn(u8) -> bool) -> &'a [u8] {
        let rest = self.rest();
        let count = rest.iter().take_while(|&&code| is_skipped(code)).count();
        self.at += count;
        &rest[..count]
    }

    /// What a string holds, if one is next. The closing quote may be left off at the end of a line.
    pub fn string(&mut self) -> Option<&'a [u8]> {
        let quote = self.peek().filter(|code| b"\"'".contains(code))?;
        self.at += 1;
        let inside = self.skip_while(|code| code != quote);
        self.take(&[quote]);
        Some(inside)
    }
}
