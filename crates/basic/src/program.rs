//! What BASIC will make of some tape bytes.

use std::collections::HashMap;

use crate::codes::{self, GO, GOTO, RETURN, RUN};
use crate::error::{Error, ListingError};
use crate::limits::{LAST_LINE_NUMBER, LINE_BYTES, TEXT_BYTES};

/// A stored line has a two-byte number and a GO besides its text.
const LINE_OVERHEAD: usize = 3;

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

fn has_tape_statement(line: &[u8], keyword: u8) -> bool {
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
    let (mut sizes, mut errors) = (HashMap::new(), Vec::new());
    let (mut total, mut peak) = (0, 0);
    let mut first_overflow = None;
    for (line, codes) in (1..).zip(lines(bytes)) {
        let number = line_number(codes);
        let (digits, text) = split_number(codes);
        let length = without_lead(codes).len();
        if length > LINE_BYTES {
            errors.push(ListingError::new(line, number, Error::LineTooLong(length)));
        } else if let Some(number) = number {
            let size = if text.is_empty() {
                0
            } else {
                text.len() + LINE_OVERHEAD
            };
            total = total + size - sizes.insert(number, size).unwrap_or(0);
            peak = total.max(peak);
            if total > TEXT_BYTES {
                first_overflow.get_or_insert((line, number));
            }
        } else if !digits.is_empty() {
            errors.push(ListingError::new(line, None, Error::LineNumber));
        } else if starts_program(codes) {
            break;
        }
    }
    errors.extend(
        first_overflow.map(|(line, number)| {
            ListingError::new(line, Some(number), Error::ProgramTooLong(peak))
        }),
    );
    errors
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

/// A line without its padding, or the prompt that a saving machine may have put before it.
pub(crate) fn without_lead(line: &[u8]) -> &[u8] {
    &line[line.iter().take_while(|code| b" >".contains(code)).count()..]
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

fn outside_strings(line: &[u8]) -> impl Iterator<Item = (usize, u8)> {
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
