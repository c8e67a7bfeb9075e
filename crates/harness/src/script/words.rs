//! The words of a line: numbers, names, texts and files.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::str::FromStr;

use astrocade::{Key, Switches};
use debugger::{Expression, Symbols};
use othello::{Board, Move, Square, Squares};

pub(super) fn expected(what: &str, found: &str) -> String {
    let found: String = found.chars().take(40).collect();
    format!("expected {what}, found {found:?}")
}

/// A number or a symbol, or a sum of them.
pub(super) fn constant<T: TryFrom<i64>>(
    word: &str,
    what: &str,
    symbols: &Symbols,
) -> Result<T, String> {
    let expression = Expression::parse(word, symbols).map_err(|cause| cause.to_string())?;
    let value = expression
        .constant()
        .and_then(|value| value.try_into().ok());
    value.ok_or_else(|| expected(what, word))
}

const SQUARE: &str = "a square from a1 to h8";
const MOVE: &str = "a square from a1 to h8, or pass";

fn move_of(word: &str) -> Result<Move, String> {
    if word.eq_ignore_ascii_case("pass") {
        return Ok(Move::Pass);
    }
    let square = word.parse().map_err(|_| expected(MOVE, word))?;
    Ok(Move::Place(square))
}

/// Word processors turn straight quotes into curly ones.
const QUOTES: [char; 3] = ['"', '“', '”'];

/// What is left of a line.
pub(super) struct Words<'a>(pub &'a str);

impl<'a> Words<'a> {
    pub fn is_at_end(&mut self) -> bool {
        self.0 = self.0.trim_start();
        self.0.is_empty() || self.0.starts_with('#')
    }

    pub fn word(&mut self, what: &str) -> Result<&'a str, String> {
        if self.is_at_end() {
            return Err(format!("expected {what}"));
        }
        let end = self
            .0
            .find(|next: char| next.is_whitespace() || next == '#')
            .unwrap_or(self.0.len());
        let (word, rest) = self.0.split_at(end);
        self.0 = rest;
        Ok(word)
    }

    pub fn number<T: FromStr>(&mut self, what: &str) -> Result<T, String> {
        let word = self.word(what)?;
        word.parse().map_err(|_| expected(what, word))
    }

    pub fn frames(&mut self) -> Result<u32, String> {
        self.number("a number of frames")
    }

    pub fn frames_or(&mut self, default: u32) -> Result<u32, String> {
        if self.is_at_end() {
            Ok(default)
        } else {
            self.frames()
        }
    }

    /// A file, and perhaps a number. With no quotes, only a name that has an extension can have a
    /// number after it, since `Side 2` is a name.
    fn file_and_number<T: FromStr>(
        &mut self,
        what: &str,
        default: T,
    ) -> Result<(PathBuf, T), String> {
        let is_quoted = self.0.trim_start().starts_with(QUOTES);
        let path = self.path()?;
        if !is_quoted
            && let Some((name, number)) = path.to_string_lossy().rsplit_once([' ', '\t'])
            && let Some((_, extension)) = name.trim_end().rsplit_once('.')
            && (2..=4).contains(&extension.len())
            && number.bytes().all(|digit| digit.is_ascii_digit())
        {
            let number = number.parse().map_err(|_| expected(what, number))?;
            return Ok((name.trim_end().into(), number));
        }
        if self.is_at_end() {
            return Ok((path, default));
        }
        Ok((path, self.number(what)?))
    }

    pub fn file_and_program(&mut self) -> Result<(PathBuf, NonZeroUsize), String> {
        self.file_and_number("the number of a program, from 1", NonZeroUsize::MIN)
    }

    pub fn file_and_frames(&mut self, default: u32) -> Result<(PathBuf, u32), String> {
        self.file_and_number("a number of frames", default)
    }

    /// One or more, to the end of the line. Commas may part them.
    fn list<T>(
        &mut self,
        what: &str,
        read: impl Fn(&str) -> Result<T, String>,
    ) -> Result<Vec<T>, String> {
        let mut list = Vec::new();
        while list.is_empty() || !self.is_at_end() {
            for word in self.word(what)?.split(',').filter(|word| !word.is_empty()) {
                list.push(read(word)?);
            }
        }
        Ok(list)
    }

    pub fn bytes(&mut self, symbols: &Symbols) -> Result<Vec<u8>, String> {
        const WHAT: &str = "a byte, such as 31 or $1F";
        self.list(WHAT, |word| constant(word, WHAT, symbols))
    }

    pub fn square(&mut self) -> Result<Square, String> {
        self.number(SQUARE)
    }

    pub fn squares(&mut self) -> Result<Squares, String> {
        const WHAT: &str = "a square from a1 to h8, or only none";
        let mut rest = Self(self.0);
        if rest.word(WHAT)?.eq_ignore_ascii_case("none") && rest.is_at_end() {
            *self = rest;
            return Ok(Squares::NONE);
        }
        let square = |word: &str| word.parse::<Square>().map_err(|_| expected(WHAT, word));
        Ok(self.list(WHAT, square)?.into_iter().collect())
    }

    pub fn one_move(&mut self) -> Result<Move, String> {
        move_of(self.word(MOVE)?)
    }

    pub fn moves(&mut self) -> Result<Vec<Move>, String> {
        self.list(MOVE, move_of)
    }

    /// With or without quotes, and spaces between its rows.
    pub fn board(&mut self) -> Result<Board, String> {
        let (text, _) = self.0.split_once('#').unwrap_or((self.0, ""));
        self.0 = "";
        let text = text.trim().trim_matches(QUOTES).to_ascii_uppercase();
        text.parse().map_err(|cause| {
            let count = text.chars().filter(|it| !it.is_whitespace()).count();
            match text
                .chars()
                .find(|&it| !it.is_whitespace() && !"WB.".contains(it))
            {
                Some(odd) => format!("{cause}; this has {odd:?}"),
                None => format!("{cause}; this has {count}"),
            }
        })
    }

    pub fn socket(&mut self) -> Result<usize, String> {
        const WHAT: &str = "a hand control from 1 to 4";
        match self.number(WHAT)? {
            number @ 1..=4_usize => Ok(number - 1),
            other => Err(expected(WHAT, &other.to_string())),
        }
    }

    pub fn key(&mut self) -> Result<Key, String> {
        const WHAT: &str = "a key (0-9 . + - x / = % C CE MR MS CH up down)";
        let word = self.word(WHAT)?;
        Key::from_legend(word).ok_or_else(|| expected(WHAT, word))
    }

    pub fn switches(&mut self) -> Result<Switches, String> {
        const WHAT: &str = "up, down, left, right or trigger, joined by +";
        let switch = |name: &str| {
            Switches::from_name(&name.to_uppercase()).ok_or_else(|| expected(WHAT, name))
        };
        self.word(WHAT)?.split('+').map(switch).collect()
    }

    /// Text in quotes, in which `\n`, `\"` and `\\` are escapes.
    pub fn quoted(&mut self) -> Result<String, String> {
        let rest = self.0.trim_start();
        let inside = rest
            .strip_prefix(QUOTES)
            .ok_or_else(|| expected("text in quotes", rest))?;
        // Between straight quotes, curly ones are text.
        let closing: &[char] = if rest.starts_with('"') {
            &QUOTES[..1]
        } else {
            &QUOTES
        };
        let (mut text, mut characters) = (String::new(), inside.chars());
        while let Some(character) = characters.next() {
            if closing.contains(&character) {
                self.0 = characters.as_str();
                return Ok(text);
            }
            text.push(match character {
                '\\' => match characters.next() {
                    Some('n' | 'N') => '\n',
                    Some(escaped) if escaped == '\\' || QUOTES.contains(&escaped) => escaped,
                    _ => return Err(r#"a backslash must be followed by n, " or \"#.to_owned()),
                },
                _ => character,
            });
        }
        Err("the closing quote is missing".to_owned())
    }

    pub fn phrase(&mut self) -> Result<String, String> {
        Some(self.quoted()?)
            .filter(|phrase| !phrase.trim().is_empty())
            .ok_or_else(|| "the text is empty".to_owned())
    }

    /// A file name: in quotes, or else the rest of the line up to a comment. Backslashes are plain.
    pub fn path(&mut self) -> Result<PathBuf, String> {
        if self.is_at_end() {
            return Err("expected a file name".to_owned());
        }
        let (name, rest) = if let Some(inside) = self.0.strip_prefix(QUOTES) {
            inside
                .split_once(QUOTES)
                .ok_or("the closing quote is missing")?
        } else {
            let comment = [" #", "\t#"]
                .iter()
                .filter_map(|mark| self.0.find(mark))
                .min();
            (self.0[..comment.unwrap_or(self.0.len())].trim_end(), "")
        };
        self.0 = rest;
        Ok(PathBuf::from(name))
    }
}
