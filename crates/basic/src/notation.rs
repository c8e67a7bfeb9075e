//! Turns a line of text into codes.
//!
//! Outside strings and remarks there is one notation: a keyword in any case is its token, and `*`
//! and `/` multiply and divide. That covers both the archivists and the magazines, as no working
//! program holds those letters or signs there. Inside, the two disagree, so the whole text decides:
//! see [`Style`].

use std::ops::Range;

use crate::codes::{self, DIVIDE, FOR, GOSUB, GOTO, TIMES, TO};
use crate::error::Error;
use crate::program::line_number;
use crate::words::{LATER_NAMES, names};

/// Written at the end of a line that has no GO.
pub(crate) const CUT: &str = "{cut}";

/// What small letters mean inside strings and remarks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    /// They spell one byte: `"left "` is an arrow.
    Archivist,
    /// They are just letters: `"turn left"` is TURN LEFT.
    Typist,
}

impl Style {
    /// A text is an archivist's if all its keywords are in small letters, and no other letters are.
    pub(crate) fn of<'a>(mut lines: impl Iterator<Item = &'a str>) -> Self {
        let archivist = lines.all(|line| !read(line, Self::Archivist).is_ok_and(|l| l.by_typist));
        if archivist {
            Self::Archivist
        } else {
            Self::Typist
        }
    }
}

/// A line that has been read.
#[derive(Debug, Default)]
pub(crate) struct ReadLine {
    pub(crate) codes: Vec<u8>,
    /// The characters that spell each code, counted from 1.
    pub(crate) columns: Vec<Range<usize>>,
    /// How many of the last codes are spaces that nobody would miss.
    pub(crate) loose_spaces: usize,
    /// It is not to be followed by GO.
    pub(crate) cut: bool,
    /// In a line with no number, the first word in small letters that BASIC would not understand.
    /// Such a line is prose.
    pub(crate) unknown_word: Option<Refusal>,
    by_typist: bool,
}

/// Why a line cannot be read, and at which of its characters.
#[derive(Debug)]
pub(crate) struct Refusal {
    pub(crate) cause: Error,
    pub(crate) columns: Range<usize>,
}

/// Reads one line, given without its end.
pub(crate) fn read(text: &str, style: Style) -> Result<ReadLine, Refusal> {
    let (text, columns) = plain_punctuation(text);
    let mut reader = Reader {
        rest: &text,
        columns: &columns,
        style,
        place: Place::Code,
        awaits_to: false,
        letters: String::new(),
        line: ReadLine::default(),
    };
    while let Some(next) = reader.rest.chars().next() {
        let column = reader.column();
        let columns = column..column + 1;
        (reader.step(next)).map_err(|cause| Refusal { cause, columns })?;
    }
    reader.end_letters();
    if line_number(&reader.line.codes).is_some() {
        reader.line.unknown_word = None;
    }
    Ok(reader.line)
}

/// Undoes what word processors and web pages do to punctuation. Also gives the column that each
/// byte of the result came from.
fn plain_punctuation(text: &str) -> (String, Vec<usize>) {
    let (mut plain, mut columns) = (String::with_capacity(text.len()), Vec::new());
    for (column, character) in (1..).zip(text.chars()) {
        match character {
            '“' | '”' | '„' | '‟' | '″' => plain.push('"'),
            '‘' | '’' | '‚' | '′' => plain.push('\''),
            '‐'..='―' | '−' => plain.push('-'),
            '✕' | '⨯' => plain.push('×'),
            '≠' => plain.push('#'),
            '≤' => plain.push_str("<="),
            '≥' => plain.push_str(">="),
            '…' => plain.push_str("..."),
            '\u{FEFF}' | '\u{200B}' | '\u{AD}' => {}
            _ if character.is_whitespace() => plain.push(' '),
            _ => plain.push(character),
        }
        columns.resize(plain.len(), column);
    }
    (plain, columns)
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Place {
    Code,
    String { quote: char },
    Remark,
}

struct Reader<'a> {
    rest: &'a str,
    /// The column of each byte of the whole text.
    columns: &'a [usize],
    style: Style,
    place: Place,
    /// A FOR has been read and its TO has not.
    awaits_to: bool,
    /// The letters just read that belong to no keyword.
    letters: String,
    line: ReadLine,
}

impl Reader<'_> {
    /// The column of the next character, of which there must be one.
    fn column(&self) -> usize {
        self.columns[self.columns.len() - self.rest.len()]
    }

    /// Goes past so many bytes, and gives their columns.
    fn advance(&mut self, length: usize) -> Range<usize> {
        let start = self.column();
        self.rest = &self.rest[length..];
        start..self.columns[self.columns.len() - self.rest.len() - 1] + 1
    }

    fn step(&mut self, next: char) -> Result<(), Error> {
        if next == '{' {
            self.end_letters();
            return self.braces();
        }
        if self.place == Place::Code && !self.awaits_to && starts_with(self.rest, "STOP") {
            // Its middle is no TO, except in FOR A=S TO P typed without spaces.
            return "STOP".chars().try_for_each(|_| self.character());
        }
        match self.word() {
            Some((code, length)) => self.take_word(code, length),
            None => self.character()?,
        }
        Ok(())
    }

    /// The code and the length of the word that comes next.
    fn word(&self) -> Option<(u8, usize)> {
        let spelled = |&(_, word): &(u8, &str)| starts_with(self.rest, word);
        let small = |word: &str| {
            self.rest
                .bytes()
                .take(word.len())
                .all(|b| b.is_ascii_lowercase())
        };
        let (code, word) = if self.place == Place::Code {
            let found = codes::words()
                .chain([(GOTO, "GO TO"), (GOSUB, "GO SUB")])
                .find(spelled);
            // Without spaces, I FOR holds an IF, and U PRINT an up arrow.
            let misleads = starts_with(self.rest, "IFOR") || starts_with(self.rest, "UPRINT");
            found.filter(|&(code, word)| !misleads && (code > DIVIDE || small(word)))?
        } else if self.style == Style::Archivist {
            codes::words()
                .find(spelled)
                .filter(|(_, word)| small(word))?
        } else {
            return None;
        };
        Some((code, word.len()))
    }

    fn take_word(&mut self, code: u8, length: usize) {
        let word = &self.rest[..length];
        self.end_letters();
        self.line.by_typist |= word.bytes().any(|byte| byte.is_ascii_uppercase());
        if matches!(code, FOR | TO) {
            self.awaits_to = code == FOR;
        }
        self.push(code, length);
        // BASIC shows a space after each keyword without storing it.
        self.rest = self.rest.strip_prefix(' ').unwrap_or(self.rest);
    }

    fn character(&mut self) -> Result<(), Error> {
        let character = self.rest.chars().next().unwrap_or_default();
        let mut code = codes::from_char(character).ok_or(Error::Character(character))?;
        self.line.by_typist |= character.is_ascii_lowercase();
        if self.place == Place::Code && character.is_ascii_alphabetic() {
            self.letters.push(character);
        } else {
            self.end_letters();
        }
        match (self.place, character) {
            (Place::Code | Place::Remark, ' ') => {
                let loose_spaces = self.line.loose_spaces + 1;
                self.push(code, 1);
                self.line.loose_spaces = loose_spaces;
                return Ok(());
            }
            (Place::Code, '"' | '\'') => self.place = Place::String { quote: character },
            (Place::Code, '.') => self.place = Place::Remark,
            (Place::Code, ';') => self.awaits_to = false,
            (Place::Code, '/') => code = DIVIDE,
            (Place::Code, '*') if self.star_multiplies() => code = TIMES,
            (Place::String { quote }, _) if quote == character => self.place = Place::Code,
            _ => {}
        }
        self.push(code, character.len_utf8());
        Ok(())
    }

    /// A star is itself in `*PRINT`, and in the later BASIC's array `*(n)`.
    fn star_multiplies(&self) -> bool {
        let following = self.rest[1..].trim_start();
        let previous = self.line.codes.iter().rfind(|&&code| code != b' ');
        let ends_operand = |code: &u8| matches!(code, b'0'..=b'9' | b'A'..=b'Z' | b')' | b'"');
        let is_array = following.starts_with('(') && !previous.is_some_and(ends_operand);
        !is_array && !starts_with(following, "PRINT")
    }

    fn braces(&mut self) -> Result<(), Error> {
        if self.rest.starts_with("{?") {
            return Err(Error::Mark);
        }
        if self.rest.starts_with(CUT) && self.rest.trim_end() == CUT {
            self.line.cut = true;
            self.line.loose_spaces = 0;
            self.rest = "";
            return Ok(());
        }
        let (inside, rest) = self.rest[1..].split_once('}').ok_or(Error::Braces)?;
        if !inside.is_empty() {
            let code = inside.parse().map_err(|_| Error::Braces)?;
            self.push(code, inside.len() + 2);
        }
        self.line.loose_spaces = 0;
        self.rest = rest;
        Ok(())
    }

    /// Takes so many bytes of the text as this code.
    fn push(&mut self, code: u8, length: usize) {
        let columns = self.advance(length);
        self.line.columns.push(columns);
        self.line.codes.push(code);
        self.line.loose_spaces = 0;
    }

    /// Letters make sense as one name, or as two where a statement follows a condition.
    fn end_letters(&mut self) {
        let letters = std::mem::take(&mut self.letters);
        let is_name = |name: &str| {
            name.len() <= 1
                || (names().map(|word| word.name))
                    .chain(LATER_NAMES)
                    .any(|known| known.eq_ignore_ascii_case(name))
        };
        let known =
            (0..=letters.len()).any(|at| is_name(&letters[..at]) && is_name(&letters[at..]));
        if !known && letters.bytes().any(|byte| byte.is_ascii_lowercase()) {
            let spelled = &self.line.columns[self.line.columns.len() - letters.len()..];
            self.line.unknown_word.get_or_insert(Refusal {
                columns: spelled[0].start..spelled[letters.len() - 1].end,
                cause: Error::Word(letters),
            });
        }
    }
}

fn starts_with(text: &str, word: &str) -> bool {
    text.get(..word.len())
        .is_some_and(|head| head.eq_ignore_ascii_case(word))
}
