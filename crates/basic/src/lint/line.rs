//! One line of a listing, parsed.

use std::ops::Range;

use crate::codes::{ERASE, GO};
use crate::error::Error;
use crate::grammar::{self, Fact, Kind};
use crate::notation::{self, Style};
use crate::program;

/// Something to tell of a line.
#[derive(Clone)]
pub(super) struct Trouble {
    pub message: String,
    /// The characters that it is about.
    pub columns: Range<usize>,
    /// Those among which a change may mend it.
    pub suspects: Range<usize>,
    /// Whether it is told only at the first place where it shows.
    pub is_said_once: bool,
}

#[derive(Clone)]
pub(super) struct Line {
    /// Its place in the file.
    pub place: usize,
    pub text: String,
    /// What BASIC's line buffer holds once it has been entered.
    pub codes: Vec<u8>,
    pub number: Option<u16>,
    pub facts: Vec<Fact>,
    /// Why it cannot be given to BASIC. It then has no facts.
    pub refusal: Option<Trouble>,
    /// The characters that spell each code.
    columns: Vec<Range<usize>>,
}

impl Line {
    pub fn read(place: usize, text: String, style: Style) -> Self {
        let mut line = Self {
            place,
            number: program::line_number(text.trim_start().as_bytes()),
            text,
            codes: Vec::new(),
            facts: Vec::new(),
            refusal: None,
            columns: Vec::new(),
        };
        match notation::read(&line.text, style) {
            Ok(read) => line.enter(read),
            Err(refusal) => line.refuse(&refusal.cause, refusal.columns),
        }
        line
    }

    fn enter(&mut self, read: notation::ReadLine) {
        let kept = read.codes.len() - read.loose_spaces;
        for (code, columns) in read.codes.into_iter().zip(read.columns).take(kept) {
            match code {
                GO => break,
                ERASE => {
                    self.codes.pop();
                    self.columns.pop();
                }
                // Before a line, BASIC takes these for noise.
                ..b' ' | 0x80.. if self.codes.is_empty() => {}
                _ => {
                    self.codes.push(code);
                    self.columns.push(columns);
                }
            }
        }
        self.number = program::line_number(&self.codes);
        match (program::misfit(&self.codes), read.unknown_word) {
            (Some(cause), _) => {
                let (digits, text) = program::split_number(&self.codes);
                let start = self.codes.len() - program::without_lead(&self.codes).len();
                let codes = match cause {
                    Error::LineNumber => start..start + digits.len(),
                    _ => self.codes.len() - text.len()..self.codes.len(),
                };
                self.refuse(&cause, self.columns_of(&codes));
            }
            (None, Some(word)) => self.refuse(&word.cause, word.columns),
            (None, None) => self.facts = grammar::parse(&self.codes),
        }
    }

    fn refuse(&mut self, cause: &Error, columns: Range<usize>) {
        self.refusal = Some(Trouble {
            message: cause.to_string(),
            suspects: columns.clone(),
            columns,
            is_said_once: false,
        });
    }

    /// The characters that spell some codes.
    pub fn columns_of(&self, codes: &Range<usize>) -> Range<usize> {
        let end_of = |count: usize| self.columns[..count].last().map_or(1, |last| last.end);
        if codes.is_empty() {
            return end_of(codes.start)..end_of(codes.start);
        }
        self.columns[codes.start].start..end_of(codes.end)
    }

    /// The first character of a fact, as it is written.
    pub fn written(&self, fact: &Fact) -> char {
        let column = self.columns_of(&fact.codes).start;
        self.text.chars().nth(column - 1).unwrap_or(' ')
    }

    /// Trouble with the characters of a fact, which may lie anywhere in its statement, in the
    /// semicolon before that, or in the line's number.
    pub fn trouble(&self, fact: &Fact, message: String) -> Trouble {
        let semicolon = fact.statement.start.checked_sub(1);
        let start = semicolon.filter(|_| self.codes[..fact.statement.start].contains(&b';'));
        Trouble {
            message,
            columns: self.columns_of(&fact.codes),
            suspects: self.columns_of(&(start.unwrap_or(0)..fact.statement.end)),
            is_said_once: matches!(fact.kind, Kind::Reads(_)) && !"lo".contains(self.written(fact)),
        }
    }

    /// The first fault of each statement that BASIC can reach.
    pub fn errors(&self) -> Vec<Trouble> {
        let mut faults: Vec<_> = self.facts.iter().filter_map(fault_of).collect();
        faults.dedup_by_key(|(fact, _)| fact.statement.clone());
        let faults = faults.into_iter();
        let troubles = faults.map(|(fact, fault)| self.trouble(fact, fault));
        troubles.chain(self.refusal.clone()).collect()
    }

    /// The facts of the statements that BASIC can reach and parse.
    pub fn sound_facts(&self) -> impl Iterator<Item = &Fact> {
        self.facts.iter().filter(|fact| {
            let spoils = |other: &Fact| other.statement == fact.statement && is_fault(other);
            fact.is_reached && !self.facts.iter().any(spoils)
        })
    }

    /// What follows its number, less strings and remarks.
    pub fn code(&self) -> impl Iterator<Item = u8> {
        program::code(program::split_number(&self.codes).1).map(|(_, code)| code)
    }
}

fn is_fault(fact: &Fact) -> bool {
    fact.is_reached && matches!(fact.kind, Kind::Fault(_) | Kind::GuessedFault(_))
}

fn fault_of(fact: &Fact) -> Option<(&Fact, String)> {
    match &fact.kind {
        Kind::Fault(fault) | Kind::GuessedFault(fault) if fact.is_reached => {
            Some((fact, fault.to_string()))
        }
        _ => None,
    }
}
