//! Tells a listing's text from raw tape bytes.
//!
//! The two are close: tape bytes are nearly ASCII, with the keywords where the small letters
//! `h` to `w` would be, and a text file too may end its lines with a bare carriage return.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::codes::{self, DIVIDE, GO, LIST, TIMES, TO};
use crate::limits::LARGEST_LISTING;

/// Old systems end a text file with Ctrl-Z, or fill its last block with zeros.
const PADDING: [u8; 2] = [0x1A, 0];

/// The first byte of a cartridge with a menu entry.
const MENU_CARTRIDGE: u8 = 0x55;

/// Whether a file is a listing or raw tape bytes, as against a cartridge or something else.
pub fn looks_like_listing(file: &[u8]) -> bool {
    let file = &file[..file.len().min(LARGEST_LISTING)];
    if let Some(text) = decode(file) {
        return !text.is_empty();
    }
    let head = &file[..file.len().min(256)];
    let strange = head.iter().filter(|&&code| !codes::is_assigned(code));
    let mostly_codes = strange.count() * 10 <= head.len();
    // Machine code may follow a first line of BASIC.
    let first_line = head.split(|&code| code == GO).find(|line| !line.is_empty());
    let starts_as_basic = first_line.is_some_and(|line| {
        line.len() > 1 && line[0] != MENU_CARTRIDGE && line.iter().copied().all(codes::is_assigned)
    });
    head.contains(&GO) && (mostly_codes || starts_as_basic)
}

/// The text of a file, or nothing if the file is raw tape bytes.
pub(crate) fn decode(file: &[u8]) -> Option<String> {
    let is_marked = Encoding::for_bom(file).is_some();
    (is_marked || wide_encoding(file).is_some() || is_text(without_padding(file)))
        .then(|| decode_text(file))
}

/// The text of a file that is known to be text: UTF-8, UTF-16 or Windows-1252, with or without a
/// byte order mark.
pub fn decode_text(file: &[u8]) -> String {
    let (encoding, file) = match wide_encoding(file) {
        Some(wide) => (wide, &file[..file.len() & !1]),
        None if str::from_utf8(file).is_ok() => (UTF_8, file),
        None => (
            WINDOWS_1252,
            file.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(file),
        ),
    };
    let (text, _) = encoding.decode_with_bom_removal(file);
    text.trim_end_matches(PADDING.map(char::from)).to_owned()
}

fn without_padding(file: &[u8]) -> &[u8] {
    let last = file.iter().rposition(|byte| !PADDING.contains(byte));
    last.map_or(file, |last| &file[..=last])
}

/// UTF-16 shows in its mark, or in a zero beside nearly every letter, which no tape has.
fn wide_encoding(file: &[u8]) -> Option<&'static Encoding> {
    let is_mostly_ascii = |unit: fn([u8; 2]) -> u16| {
        let units = file.as_chunks().0.iter().map(|&pair| unit(pair));
        let ascii = units.filter(|unit| matches!(unit, 9 | 10 | 13 | 32..127));
        file.len() >= 4 && ascii.count() * 10 >= file.len() / 2 * 8
    };
    match Encoding::for_bom(file) {
        Some((marked, _)) => (marked != UTF_8).then_some(marked),
        None if is_mostly_ascii(u16::from_le_bytes) => Some(UTF_16LE),
        None => is_mostly_ascii(u16::from_be_bytes).then_some(UTF_16BE),
    }
}

fn is_text(file: &[u8]) -> bool {
    let count = |test: fn(u8) -> bool| file.iter().filter(|&&byte| test(byte)).count();
    let has_controls = count(|byte| byte < b' ' && !byte.is_ascii_whitespace()) > 0;
    let readable = str::from_utf8(file).is_ok() || count(|byte| byte > 127) * 4 < file.len();
    let has_line_feeds = count(|byte| byte == b'\n') >= count(|byte| byte == b'\r');
    let lines = file.split(|byte| matches!(byte, b'\r' | b'\n'));
    (readable && has_line_feeds && !has_controls) || lines.map(vote).sum::<i64>() > 0
}

/// 1 if a line shows signs of being text, -1 of being tape bytes, else 0.
fn vote(line: &[u8]) -> i64 {
    let code = line.split(|byte| b"\"'.".contains(byte)).next();
    let code = code.unwrap_or_default();
    let spells_keyword = code.split(|&byte| byte == b';').any(|statement| {
        let is_lead = |byte: &&u8| byte.is_ascii_digit() || b" \t:".contains(byte);
        let start = &statement[statement.iter().take_while(is_lead).count()..];
        codes::keywords().any(|(token, word)| {
            let head = start.get(..word.len()).unwrap_or_default();
            token != TO && head.eq_ignore_ascii_case(word.as_bytes())
        })
    });
    if spells_keyword {
        1
    } else {
        -i64::from(
            code.iter()
                .any(|byte| matches!(*byte, TIMES | DIVIDE | LIST..=TO)),
        )
    }
}
