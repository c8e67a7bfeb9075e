//! Tells a listing's text from raw tape bytes.
//!
//! The two are close: tape bytes are nearly ASCII, with the keywords where the small letters
//! `h` to `w` would be, and a text file too may end its lines with a bare carriage return.

use crate::codes::{self, DIVIDE, GO, LIST, TIMES, TO};
use crate::limits::LARGEST_LISTING;
use crate::text::{PADDING, is_utf16};

const BYTE_ORDER_MARKS: [&[u8]; 3] = [b"\xEF\xBB\xBF", b"\xFF\xFE", b"\xFE\xFF"];

/// The first byte of a cartridge with a menu entry.
const MENU_CARTRIDGE: u8 = 0x55;

/// Whether a file is a listing or raw tape bytes, as against a cartridge or something else.
pub fn looks_like_listing(file: &[u8]) -> bool {
    let file = &file[..file.len().min(LARGEST_LISTING)];
    if is_text(file) {
        return !file.is_empty();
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

fn without_padding(file: &[u8]) -> &[u8] {
    let last = file.iter().rposition(|byte| !PADDING.contains(byte));
    last.map_or(file, |last| &file[..=last])
}

/// Whether a file is text, in whatever encoding, as against raw tape bytes.
pub(crate) fn is_text(file: &[u8]) -> bool {
    if BYTE_ORDER_MARKS.iter().any(|mark| file.starts_with(mark)) || is_utf16(file) {
        return true;
    }
    let file = without_padding(file);
    let count = |test: fn(u8) -> bool| file.iter().filter(|&&byte| test(byte)).count();
    let has_controls = count(|byte| byte < b' ' && !byte.is_ascii_whitespace()) > 0;
    let readable = str::from_utf8(file).is_ok()
        || count(|byte| byte > 127) * 4 < file.len()
        || file.ends_with(b"\n");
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
