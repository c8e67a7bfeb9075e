//! Tells text from raw tape bytes, and decodes the text.
//!
//! The two are close: tape bytes are nearly ASCII, with the keywords where the small letters
//! `h` to `w` would be, and a text file too may end its lines with a bare carriage return.

use crate::codes::{self, DIVIDE, GO, LIST, TIMES, TO};

/// The first byte of a cartridge with a menu entry.
const MENU_CARTRIDGE: u8 = 0x55;

/// Whether a file is a listing or raw tape bytes, as against a cartridge or something else.
pub fn looks_like_listing(file: &[u8]) -> bool {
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
    let text = match file {
        [0xEF, 0xBB, 0xBF, rest @ ..] => eight_bit(rest),
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ if is_utf16_ascii(file, u16::from_le_bytes) => utf16(file, u16::from_le_bytes),
        _ if is_utf16_ascii(file, u16::from_be_bytes) => utf16(file, u16::from_be_bytes),
        _ if is_text(without_padding(file)) => eight_bit(file),
        _ => return None,
    };
    Some(text.trim_end_matches(['\0', '\x1A']).to_owned())
}

/// The text of a file that is known to be text: UTF-8, UTF-16 or Windows-1252, with or without a
/// byte order mark.
pub fn decode_text(file: &[u8]) -> String {
    decode(file).unwrap_or_else(|| eight_bit(without_padding(file)))
}

/// Old systems end a text file with Ctrl-Z, or fill its last block with zeros.
fn without_padding(file: &[u8]) -> &[u8] {
    let last = file.iter().rposition(|byte| !matches!(byte, 0 | 0x1A));
    last.map_or(file, |last| &file[..=last])
}

fn units(file: &[u8], unit: fn([u8; 2]) -> u16) -> impl Iterator<Item = u16> {
    file.as_chunks().0.iter().map(move |&pair| unit(pair))
}

fn utf16(file: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    String::from_utf16_lossy(&units(file, unit).collect::<Vec<_>>())
}

fn is_utf16_ascii(file: &[u8], unit: fn([u8; 2]) -> u16) -> bool {
    let ascii = units(file, unit).filter(|unit| matches!(unit, 9 | 10 | 13 | 32..127));
    file.len() >= 4 && ascii.count() * 10 >= file.len() / 2 * 8
}

/// UTF-8, or else Windows-1252.
fn eight_bit(file: &[u8]) -> String {
    let windows = |&byte: &u8| match byte {
        0x85 => '…',
        0x91 => '‘',
        0x92 => '’',
        0x93 => '“',
        0x94 => '”',
        0x96 | 0x97 => '–',
        _ => char::from(byte),
    };
    str::from_utf8(file).map_or_else(|_| file.iter().map(windows).collect(), str::to_owned)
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
