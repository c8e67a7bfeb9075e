//! Listings as files: whole texts to tape bytes, and back.

use std::fmt::Write;

use crate::codes::{self, GO};
use crate::error::{Error, ListingError};
use crate::limits::{LARGEST_LISTING, MOST_TAPE_BYTES};
use crate::notation::{self, CUT, Style};
use crate::text::{decode_text, refuse_document};
use crate::{encoding, program};

/// The codes that a person means by typing this text. A line end is GO; nothing is added or dropped.
pub fn typed(text: &str) -> Result<Vec<u8>, Error> {
    let text = with_plain_line_ends(text);
    let style = Style::of(text.split('\n'));
    let lines = text
        .split('\n')
        .map(|line| Ok(notation::read(line, style).map_err(|it| it.cause)?.codes));
    Ok(lines.collect::<Result<Vec<_>, Error>>()?.join(&GO))
}

/// The tape bytes of a file: a listing in any notation and encoding, or tape bytes already.
pub fn read_listing(file: &[u8]) -> Result<Vec<u8>, ListingError> {
    let draft = Draft::of(file)?;
    ListingError::gather(draft.errors)?;
    Ok(draft.bytes)
}

/// The tape bytes that load and start a file: [`read_listing`], [`check_fits`](crate::check_fits)
/// and [`with_autorun`](crate::with_autorun) in one, with errors counted in the file's own lines.
pub fn load_listing(file: &[u8]) -> Result<Vec<u8>, ListingError> {
    let Draft {
        bytes,
        places,
        mut errors,
        ..
    } = Draft::of(file)?;
    errors.extend(
        program::misfits(&bytes)
            .into_iter()
            .map(|error| ListingError {
                line: places.get(error.line - 1).copied().unwrap_or(error.line),
                ..error
            }),
    );
    ListingError::gather(errors)?;
    Ok(program::with_autorun(&bytes))
}

/// A file as text with plain line ends: its own text, or its tape bytes written out.
pub fn listing_text(file: &[u8]) -> Result<String, ListingError> {
    let draft = Draft::of(file)?;
    Ok(draft.text.unwrap_or_else(|| write_listing(file)))
}

/// Tape bytes in the archivists' notation. [`read_listing`] gives exactly these bytes back,
/// whatever they are: one that would be read as something else is written as `{code}`.
pub fn write_listing(bytes: &[u8]) -> String {
    if bytes.is_empty() {
        return format!("{CUT}\n");
    }
    write_marked_listing(bytes, |_| None)
}

/// [`write_listing`] with a mark after some of the bytes: `marks` gives its text for an offset.
/// A mark stands in braces that cannot be read, so that the listing cannot be loaded unchecked.
pub fn write_marked_listing(bytes: &[u8], marks: impl Fn(usize) -> Option<String>) -> String {
    write(bytes, Style::Archivist, marks)
}

/// Tape bytes in the magazines' notation, which is the one to edit: it looks as `LIST` does, and
/// means the same in whatever case more is typed into it. A keyword in a string is in braces.
pub fn write_magazine_listing(bytes: &[u8]) -> String {
    write(bytes, Style::Typist, |_| None)
}

fn write(bytes: &[u8], style: Style, marks: impl Fn(usize) -> Option<String>) -> String {
    let mut start = 0;
    let line = |line: &[u8]| {
        let text = spell(line, style, &misread(line, style), |offset| {
            marks(start + offset)
        });
        start += line.len();
        text + "\n"
    };
    bytes
        .split_inclusive(|&code| code == GO)
        .map(line)
        .collect()
}

fn with_plain_line_ends(text: &str) -> String {
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n");
    text.replace(['\r', '\u{85}', '\u{2028}', '\u{2029}'], "\n")
}

/// A file, read as far as it can be.
#[derive(Default)]
struct Draft {
    /// The file's text, unless it is tape bytes.
    text: Option<String>,
    /// The tape bytes of the good lines.
    bytes: Vec<u8>,
    /// For each of those, the line of the file that it came from; none if the file is tape bytes.
    places: Vec<usize>,
    errors: Vec<ListingError>,
}

impl Draft {
    fn of(file: &[u8]) -> Result<Self, ListingError> {
        let refuse = |cause| Err(ListingError::new(1, None, cause));
        if let Err(cause) = refuse_document(file) {
            return refuse(cause);
        }
        if file.len() > LARGEST_LISTING {
            return refuse(Error::TooLarge);
        }
        let mut draft = Self::default();
        match encoding::is_text(file).then(|| decode_text(file)) {
            Some(Err(cause)) => return refuse(cause),
            Some(Ok(text)) if text.trim().is_empty() => return refuse(Error::Empty),
            Some(Ok(text)) => draft.add_text(with_plain_line_ends(&text)),
            None => draft.bytes = file.to_vec(),
        }
        if draft.bytes.len() > MOST_TAPE_BYTES {
            return refuse(Error::TooLarge);
        }
        Ok(draft)
    }

    fn add_text(&mut self, text: String) {
        let style = Style::of(text.lines());
        for (line, text) in (1..).zip(text.lines()) {
            match read_line(text, style) {
                Ok(codes) => {
                    let ends = codes.iter().filter(|&&code| code == GO);
                    self.places.extend(ends.map(|_| line));
                    self.bytes.extend(codes);
                }
                Err(cause) => {
                    let number = program::line_number(text.trim_start().as_bytes());
                    self.errors.push(ListingError::new(line, number, cause));
                }
            }
        }
        self.text = Some(text);
    }
}

/// The codes of a line of a file, with its GO. A blank line has none at all.
fn read_line(text: &str, style: Style) -> Result<Vec<u8>, Error> {
    let line = notation::read(text, style).map_err(|refusal| refusal.cause)?;
    if let Some(word) = line.unknown_word {
        return Err(word.cause);
    }
    let mut codes = line.codes;
    codes.truncate(codes.len() - line.loose_spaces);
    let blank = codes.is_empty() && !text.contains('{');
    if !line.cut && !blank {
        codes.push(GO);
    }
    Ok(codes)
}

/// Which bytes must be in braces: the line is written plainly, and then the first misread byte is
/// put in braces until it reads back true.
fn misread(line: &[u8], style: Style) -> Vec<bool> {
    /// A line that needs more is no BASIC, and goes in braces whole.
    const MOST_REPAIRS: usize = 16;

    let mut in_braces = vec![false; line.len()];
    for _ in 0..MOST_REPAIRS {
        let text = spell(line, style, &in_braces, |_| None);
        let read = read_line(&text, style).unwrap_or_default();
        if read == line && (style == Style::Typist || Style::of(text.lines()) == style) {
            return in_braces;
        }
        let agreed = line.iter().zip(&read).take_while(|(a, b)| a == b).count();
        in_braces[agreed.min(line.len() - 1)] = true;
    }
    vec![true; line.len()]
}

fn spell(
    line: &[u8],
    style: Style,
    in_braces: &[bool],
    marks: impl Fn(usize) -> Option<String>,
) -> String {
    let mark = |offset| marks(offset).map(|mark| format!("{{?{mark}}}"));
    let body = line.strip_suffix(&[GO]);
    let mut text = String::new();
    let mut ends_in_word = false;
    for (offset, (&code, &in_braces)) in body.unwrap_or(line).iter().zip(in_braces).enumerate() {
        let word = match style {
            _ if in_braces => None,
            Style::Typist => codes::keyword(code).map(str::to_owned),
            Style::Archivist => (codes::words().find(|&(known, _)| known == code))
                .map(|(_, word)| word.to_ascii_lowercase()),
        };
        ends_in_word = word.is_some();
        match (word, codes::to_char(code)) {
            (Some(word), _) => text.extend([&word, " "]),
            (None, Some(glyph)) if !in_braces => text.push(glyph),
            _ => write!(text, "{{{code}}}").expect("writing to a string cannot fail"),
        }
        if let Some(mark) = mark(offset) {
            text.push_str(&mark);
            ends_in_word = false;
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
    text.extend(body.and_then(|body| mark(body.len())));
    text
}
