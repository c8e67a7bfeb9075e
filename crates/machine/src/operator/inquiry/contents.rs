//! The program that BASIC holds, and how it goes on a tape.

use std::io::Cursor;

use basic::{ERASE, GO};

/// Where `%()` finds the text. That it holds each line as [`stored_lines`] has it is a guess.
pub(super) const TEXT_ADDRESS: i16 = -24576;
/// A stored line's number takes so many bytes.
const NUMBER_BYTES: usize = 2;
/// BASIC's line buffer.
const LINE_BYTES: usize = 104;

/// What BASIC holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contents {
    /// The stored lines as tape bytes; none if there is no program. They are as `LIST` writes
    /// them, but a line has no spaces around its number if it would not fit the line buffer so.
    pub lines: Vec<u8>,
    /// What `SZ` is.
    pub free_bytes: usize,
    /// The same lines as they lie in memory.
    text: Vec<u8>,
}

impl Contents {
    /// Of each line's number and text.
    pub(super) fn new(stored: Vec<(u16, &[u8])>, free_bytes: usize) -> Self {
        let (mut lines, mut text) = (Vec::new(), Vec::new());
        for (number, codes) in stored {
            let mut start = format!("{number:4} ");
            if start.len() + codes.len() > LINE_BYTES {
                let is_digit = codes.first().is_some_and(u8::is_ascii_digit);
                start = format!("{number}{}", if is_digit { " " } else { "" });
            }
            lines.extend([start.as_bytes(), codes, &[GO]].concat());
            text.extend([&number.to_le_bytes(), codes, &[GO]].concat());
        }
        Self {
            lines,
            free_bytes,
            text,
        }
    }

    /// Tape bytes that load the program again. They are its [lines](Self::lines), unless those
    /// hold the code of ERASE as data, which BASIC would obey. That is sent as `?`, and then put
    /// right with `%()`.
    pub fn to_tape(&self) -> Vec<u8> {
        let masked = |code: u8| if code == ERASE { b'?' } else { code };
        let mut tape: Vec<u8> = self.lines.iter().copied().map(masked).collect();
        let mut offset = 0;
        for (_, codes) in stored_lines(&self.text).unwrap_or_default() {
            offset += NUMBER_BYTES;
            for index in (0..codes.len()).filter(|&index| codes[index] == ERASE) {
                let next = masked(self.text[offset + index + 1]);
                let [old, new] = [b'?', ERASE].map(|code| i16::from_le_bytes([code, next]));
                let word = format!(
                    "%({})",
                    isize::from(TEXT_ADDRESS) + (offset + index) as isize
                );
                let mend = basic::typed(&format!("IF {word}={old}{word}={new}\n"));
                tape.extend(mend.expect("the keypad has these"));
            }
            offset += codes.len() + 1;
        }
        tape
    }

    /// Those bytes as a WAV file, unless there is no program.
    pub fn to_wav(&self) -> Option<Vec<u8>> {
        (!self.lines.is_empty()).then(|| {
            let mut file = Cursor::new(Vec::new());
            tape::write_wav(&tape::encode(&self.to_tape()), &mut file)
                .expect("memory can be written");
            file.into_inner()
        })
    }
}

/// The lines in BASIC's text, if it is nothing else: each a number, low byte first, codes and GO.
pub(super) fn stored_lines(mut text: &[u8]) -> Option<Vec<(u16, &[u8])>> {
    let mut lines = Vec::new();
    while let Some((number, rest)) = text.split_first_chunk::<NUMBER_BYTES>() {
        let end = rest.iter().position(|&code| code == GO)?;
        lines.push((u16::from_le_bytes(*number), &rest[..end]));
        text = &rest[end + 1..];
    }
    (text.is_empty() && lines.is_sorted_by_key(|line| line.0)).then_some(lines)
}
