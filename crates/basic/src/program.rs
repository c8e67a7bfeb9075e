//! What BASIC will make of some tape bytes.

use std::collections::HashMap;

use crate::codes::{self, GO, GOTO, RETURN, RUN};
use crate::error::{Error, ListingError};
use crate::limits::{LAST_LINE_NUMBER, LINE_BYTES, LINE_OVERHEAD, TEXT_BYTES};
use crate::storing::entered_lines;

/// The number of the line that holds the byte at `offset`, if that line has one.
pub fn line_at(bytes: &[u8], offset: usize) -> Option<u16> {
    let before = bytes.get(..offset)?;
    let start = before.iter().rposition(|&code| code == GO);
    line_number(&bytes[start.map_or(0, |go| go + 1)..])
}

/// Whether these bytes would store any line, as a program does and notes about one do not.
pub fn has_numbered_line(bytes: &[u8]) -> bool {
    lines(bytes).any(|line| line_number(line).is_some())
}

/// Whether this is an unnumbered line with a `RUN`, `:RUN` or `GOTO` in it.
pub fn starts_program(line: &[u8]) -> bool {
    direct_code(line).any(|(_, code)| matches!(code, RUN | GOTO))
}

/// Whether this is an unnumbered line with a `:RUN`, which takes machine code from the tape.
pub fn loads_machine_code(line: &[u8]) -> bool {
    has_tape_statement(line, RUN)
}

pub(crate) fn has_tape_statement(line: &[u8], keyword: u8) -> bool {
    let codes = direct_code(line).map(|(_, code)| code);
    let codes: Vec<u8> = codes.filter(|&code| code != b' ').collect();
    codes.windows(2).any(|pair| pair == [b':', keyword])
}

/// The strings of the numbered lines, as they would be printed.
pub fn literals(bytes: &[u8]) -> Vec<String> {
    let numbered = lines(bytes).filter(|line| line_number(line).is_some());
    let strings = numbered.flat_map(|line| line.split(|&code| code == b'"').skip(1).step_by(2));
    strings.map(codes::shown).collect()
}

/// The same bytes if they start their program. If not, they are made to end tape input and `RUN`.
pub fn with_autorun(bytes: &[u8]) -> Vec<u8> {
    let mut tape = bytes.to_vec();
    if tape.last().is_some_and(|&code| code != GO) {
        tape.push(GO);
    }
    if lines(&tape).any(starts_program) {
        return tape;
    }
    let run: &[u8] = if has_numbered_line(&tape) {
        &[b';', RUN]
    } else {
        &[]
    };
    // Nothing after a :RETURN is read from the tape, so RUN must share its line.
    let mut start = 0;
    let end_of_input = lines(&tape).find_map(|line| {
        let last = direct_code(line).filter(|&(_, code)| code != b' ').last();
        let end = last.map(|(offset, _)| start + offset + 1);
        start += line.len() + 1;
        end.filter(|_| has_tape_statement(line, RETURN))
    });
    match end_of_input {
        Some(end) => [&tape[..end], run, &tape[end..]].concat(),
        None => [&tape[..], &[b':', RETURN], run, &[GO]].concat(),
    }
}

/// Checks that each line fits the line buffer, and the program the memory, up to the line that
/// starts it. Errors count the lines of `bytes`.
pub fn check_fits(bytes: &[u8]) -> Result<(), ListingError> {
    ListingError::gather(misfits(bytes))
}

/// Each line that does not fit, and the first that overflows the memory.
pub(crate) fn misfits(bytes: &[u8]) -> Vec<ListingError> {
    let entered: Vec<_> = entered_lines(&[bytes, &[GO]].concat()).collect();
    let lines: Vec<&[u8]> = until_start(entered.iter().map(Vec::as_slice)).collect();
    let error =
        |index: usize, cause| ListingError::new(index + 1, line_number(lines[index]), cause);
    let size = size(lines.iter().copied());
    let overflow =
        (size.first_overflow).map(|index| error(index, Error::ProgramTooLong(size.peak)));
    let misfits = (0..lines.len()).filter_map(|index| Some(error(index, misfit(lines[index])?)));
    misfits.chain(overflow).collect()
}

/// The lines up to the one that starts the program, and that one.
fn until_start<'a>(lines: impl Iterator<Item = &'a [u8]>) -> impl Iterator<Item = &'a [u8]> {
    lines.scan(false, |has_started, line| {
        (!std::mem::replace(has_started, starts_program(line))).then_some(line)
    })
}

/// Why BASIC cannot take a line, whatever it holds already.
pub(crate) fn misfit(line: &[u8]) -> Option<Error> {
    let length = without_lead(line).len();
    if length > LINE_BYTES {
        return Some(Error::LineTooLong(length));
    }
    (line_number(line).is_none() && !split_number(line).0.is_empty()).then_some(Error::LineNumber)
}

/// The memory that a program takes, in bytes.
#[derive(Default)]
pub(crate) struct Size {
    /// When it starts.
    pub used: usize,
    /// At most, while it is entered.
    pub peak: usize,
    /// The index of the first line for which there is no room.
    pub first_overflow: Option<usize>,
}

pub(crate) fn size<'a>(lines: impl Iterator<Item = &'a [u8]>) -> Size {
    let (mut size, mut stored) = (Size::default(), HashMap::new());
    for (index, line) in until_start(lines).enumerate() {
        let Some(number) = line_number(line).filter(|_| misfit(line).is_none()) else {
            continue;
        };
        let cost = match split_number(line).1 {
            [] => 0,
            text => text.len() + LINE_OVERHEAD,
        };
        size.used = size.used + cost - stored.insert(number, cost).unwrap_or(0);
        size.peak = size.used.max(size.peak);
        if size.used > TEXT_BYTES {
            size.first_overflow.get_or_insert(index);
        }
    }
    size
}

/// Whether these lines could put a word on the screen: they spell it, whole or in pieces, or they
/// put out single characters with `TV`.
pub fn may_print(bytes: &[u8], word: &str) -> bool {
    let text = codes::shown(bytes);
    text.contains(word) || text.contains("TV") || literals(bytes).concat().contains(word)
}

/// The text of the first remark that says anything, which is what programs have for a title.
pub fn first_remark(bytes: &[u8]) -> Option<String> {
    lines(bytes).find_map(|line| {
        let (start, _) = outside_strings(line).find(|&(_, code)| code == b'.')?;
        let remark = &line[start + 1..];
        // Machine code has full stops too.
        let is_text = line.iter().all(|&code| codes::is_assigned(code));
        let text = codes::shown(remark);
        let says_anything = text.contains(|letter: char| letter.is_ascii_alphanumeric());
        let words = text.trim_matches([' ', '.', '*']).split_whitespace();
        (is_text && says_anything).then(|| words.collect::<Vec<_>>().join(" "))
    })
}

/// The number that a line starts with, if BASIC would store it.
pub(crate) fn line_number(line: &[u8]) -> Option<u16> {
    let number = str::from_utf8(split_number(line).0).ok()?.parse().ok()?;
    (1..=LAST_LINE_NUMBER).contains(&number).then_some(number)
}

pub(crate) fn lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split(|&code| code == GO)
}

/// A line without its padding, its noise, or the prompt that a saving machine put before it.
pub(crate) fn without_lead(line: &[u8]) -> &[u8] {
    let is_lead = |code: &&u8| matches!(code, 0..=b' ' | b'>' | 128..);
    &line[line.iter().take_while(is_lead).count()..]
}

/// The leading digits, and the text after them and their spaces.
pub(crate) fn split_number(line: &[u8]) -> (&[u8], &[u8]) {
    let line = without_lead(line);
    let (digits, text) = line.split_at(line.iter().take_while(|c| c.is_ascii_digit()).count());
    (
        digits,
        &text[text.iter().take_while(|&&code| code == b' ').count()..],
    )
}

/// The [`code`] of a line if it is unnumbered, and so runs at once.
fn direct_code(line: &[u8]) -> impl Iterator<Item = (usize, u8)> {
    let is_direct = split_number(line).0.is_empty();
    code(if is_direct { line } else { &[] })
}

/// The codes of a line, with their offsets, less its remark and what its strings hold.
pub(crate) fn code(line: &[u8]) -> impl Iterator<Item = (usize, u8)> {
    outside_strings(line).take_while(|&(_, code)| !matches!(code, b'.' | GO))
}

pub(crate) fn outside_strings(line: &[u8]) -> impl Iterator<Item = (usize, u8)> {
    let mut open_quote = None;
    line.iter().copied().enumerate().filter(move |&(_, code)| {
        match open_quote {
            None if matches!(code, b'"' | b'\'') => open_quote = Some(code),
            Some(quote) if quote == code => open_quote = None,
            _ => {}
        }
        open_quote.is_none()
    })
}
