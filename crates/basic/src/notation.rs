//! Turns a line of text into codes.
//!
//! Outside strings and remarks there is one notation: a keyword in any case is its token, and `*`
//! and `/` multiply and divide. That covers both the archivists and the magazines, as no working
//! program holds those letters or signs there. Inside, the two disagree, so the whole text decides:
//! see [`Style`].

use crate::codes::{self, DIVIDE, FOR, GOSUB, GOTO, LATER_NAMES, NAMES, TIMES, TO};
use crate::error::Error;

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
    /// How many of the last codes are spaces that nobody would miss.
    pub(crate) loose_spaces: usize,
    /// It is not to be followed by GO.
    pub(crate) cut: bool,
    /// The first word in small letters that BASIC would not understand.
    pub(crate) unknown_word: Option<String>,
    by_typist: bool,
}

/// Reads one line, given without its end.
pub(crate) fn read(text: &str, style: Style) -> Result<ReadLine, Error> {
    let text = plain_punctuation(text);
    let mut reader = Reader {
        rest: &text,
        style,
        place: Place::Code,
        awaits_to: false,
        letters: String::new(),
        line: ReadLine::default(),
    };
    while let Some(next) = reader.rest.chars().next() {
        reader.step(next)?;
    }
    reader.end_letters();
    Ok(reader.line)
}

/// Undoes what word processors and web pages do to punctuation.
fn plain_punctuation(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for character in text.chars() {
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
    }
    plain
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Place {
    Code,
    String { quote: char },
    Remark,
}

struct Reader<'a> {
    rest: &'a str,
    style: Style,
    place: Place,
    /// A FOR has been read and its TO has not.
    awaits_to: bool,
    /// The letters just read that belong to no keyword.
    letters: String,
    line: ReadLine,
}

impl Reader<'_> {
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
        let (word, rest) = self.rest.split_at(length);
        self.end_letters();
        self.line.by_typist |= word.bytes().any(|byte| byte.is_ascii_uppercase());
        if matches!(code, FOR | TO) {
            self.awaits_to = code == FOR;
        }
        self.push(code);
        // BASIC shows a space after each keyword without storing it.
        self.rest = rest.strip_prefix(' ').unwrap_or(rest);
    }

    fn character(&mut self) -> Result<(), Error> {
        let mut characters = self.rest.chars();
        let character = characters.next().unwrap_or_default();
        self.rest = characters.as_str();
        let mut code = codes::from_char(character).ok_or(Error::Character(character))?;
        self.line.by_typist |= character.is_ascii_lowercase();
        if self.place == Place::Code && character.is_ascii_alphabetic() {
            self.letters.push(character);
        } else {
            self.end_letters();
        }
        match (self.place, character) {
            (Place::Code | Place::Remark, ' ') => {
                self.line.codes.push(code);
                self.line.loose_spaces += 1;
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
        self.push(code);
        Ok(())
    }

    /// A star is itself in `*PRINT`, and in the later BASIC's array `*(n)`.
    fn star_multiplies(&self) -> bool {
        let following = self.rest.trim_start();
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
            self.push(inside.parse().map_err(|_| Error::Braces)?);
        }
        self.line.loose_spaces = 0;
        self.rest = rest;
        Ok(())
    }

    fn push(&mut self, code: u8) {
        self.line.codes.push(code);
        self.line.loose_spaces = 0;
    }

    /// Letters make sense as one name, or as two where a statement follows a condition.
    fn end_letters(&mut self) {
        let letters = std::mem::take(&mut self.letters);
        let is_name = |name: &str| {
            name.len() <= 1
                || NAMES
                    .iter()
                    .chain(&LATER_NAMES)
                    .any(|known| known.eq_ignore_ascii_case(name))
        };
        let known =
            (0..=letters.len()).any(|at| is_name(&letters[..at]) && is_name(&letters[at..]));
        if !known && letters.bytes().any(|byte| byte.is_ascii_lowercase()) {
            self.line.unknown_word.get_or_insert(letters);
        }
    }
}

fn starts_with(text: &str, word: &str) -> bool {
    text.get(..word.len())
        .is_some_and(|head| head.eq_ignore_ascii_case(word))
}
