//! Listings as files: whole texts to tape bytes, and back.

use std::fmt::Write;

use crate::codes::{self, GO};
use crate::error::{Error, ListingError};
use crate::notation::{self, CUT, Style};
use crate::{encoding, program};

/// The codes that a person means by typing this text. A line end is GO; nothing is added or dropped.
pub fn typed(text: &str) -> Result<Vec<u8>, Error> {
    let text = with_plain_line_ends(text);
    let style = Style::of(text.split('\n'));
    let lines = text
        .split('\n')
        .map(|line| Ok(notation::read(line, style)?.codes));
    Ok(lines.collect::<Result<Vec<_>, Error>>()?.join(&GO))
}

/// The tape bytes of a file: a listing in any notation and encoding, or tape bytes already.
pub fn read_listing(file: &[u8]) -> Result<Vec<u8>, ListingError> {
    Ok(read_with_places(file)?.0)
}

/// The tape bytes that load and start a file: [`read_listing`], [`check_fits`](crate::check_fits)
/// and [`with_autorun`](crate::with_autorun) in one, with errors counted in the file's own lines.
pub fn load_listing(file: &[u8]) -> Result<Vec<u8>, ListingError> {
    let (bytes, places) = read_with_places(file)?;
    program::check_fits(&bytes).map_err(|error| ListingError {
        line: places.get(error.line - 1).copied().unwrap_or(error.line),
        ..error
    })?;
    Ok(program::with_autorun(&bytes))
}

/// Tape bytes in the archivists' notation. [`read_listing`] gives exactly these bytes back,
/// whatever they are: one that would be read as something else is written as `{code}`.
pub fn write_listing(bytes: &[u8]) -> String {
    if bytes.is_empty() {
        return format!("{CUT}\n");
    }
    let lines = bytes.split_inclusive(|&code| code == GO);
    lines.map(|line| write_line(line) + "\n").collect()
}

fn with_plain_line_ends(text: &str) -> String {
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n");
    text.replace(['\r', '\u{85}', '\u{2028}', '\u{2029}'], "\n")
}

/// The tape bytes, and for each of their lines the line of the file that it came from.
fn read_with_places(file: &[u8]) -> Result<(Vec<u8>, Vec<usize>), ListingError> {
    let Some(text) = encoding::decode(file) else {
        return Ok((file.to_vec(), Vec::new()));
    };
    if text.trim().is_empty() {
        return Err(ListingError {
            line: 1,
            number: None,
            cause: Error::Empty,
        });
    }
    let text = with_plain_line_ends(&text);
    let style = Style::of(text.lines());
    let (mut bytes, mut places) = (Vec::new(), Vec::new());
    for (line, text) in (1..).zip(text.lines()) {
        let codes = read_line(text, style).map_err(|cause| ListingError {
            line,
            number: program::line_number(text.trim_start().as_bytes()),
            cause,
        })?;
        places.extend(codes.iter().filter(|&&code| code == GO).map(|_| line));
        bytes.extend(codes);
    }
    Ok((bytes, places))
}

/// The codes of a line of a file, with its GO. A blank line has none at all.
fn read_line(text: &str, style: Style) -> Result<Vec<u8>, Error> {
    let line = notation::read(text, style)?;
    if let Some(word) = line.unknown_word {
        return Err(Error::Word(word));
    }
    let mut codes = line.codes;
    codes.truncate(codes.len() - line.loose_spaces);
    let blank = codes.is_empty() && !text.contains('{');
    if !line.cut && !blank {
        codes.push(GO);
    }
    Ok(codes)
}

/// Writes the line plainly, then puts the first misread byte in braces until it reads back true.
fn write_line(line: &[u8]) -> String {
    /// A line that needs more is no BASIC, and goes in braces whole.
    const MOST_REPAIRS: usize = 16;

    let mut in_braces = vec![false; line.len()];
    for _ in 0..MOST_REPAIRS {
        let text = spell(line, &in_braces);
        let read = read_line(&text, Style::Archivist).unwrap_or_default();
        if read == line && Style::of([text.as_str()].into_iter()) == Style::Archivist {
            return text;
        }
        let agreed = line.iter().zip(&read).take_while(|(a, b)| a == b).count();
        in_braces[agreed.min(line.len() - 1)] = true;
    }
    spell(line, &vec![true; line.len()])
}

fn spell(line: &[u8], in_braces: &[bool]) -> String {
    let body = line.strip_suffix(&[GO]);
    let mut text = String::new();
    let mut ends_in_word = false;
    for (&code, &in_braces) in body.unwrap_or(line).iter().zip(in_braces) {
        let word = codes::words().find(|&(known, _)| known == code && !in_braces);
        ends_in_word = word.is_some();
        match (word, codes::to_char(code)) {
            (Some((_, word)), _) => text.extend([&word.to_ascii_lowercase(), " "]),
            (None, Some(glyph)) if !in_braces => text.push(glyph),
            _ => write!(text, "{{{code}}}").expect("writing to a string cannot fail"),
        }
    }
    if ends_in_word {
        text.pop();
    }
    if body.is_none() {
        text.push_str(CUT);
    } else if text.is_empty() || text.ends_with(' ') {
        text.push_str("{}");
    }
    text
}
