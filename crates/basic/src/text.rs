//! A user's text: from the bytes of a file, and on to a screen.

use encoding_rs::{UTF_8, WINDOWS_1252};

use crate::error::Error;

/// Old systems end a text file with Ctrl-Z, or fill its last block with zeros.
pub(crate) const PADDING: [u8; 2] = [0x1A, 0];

/// The text of a file, in UTF-8, in UTF-16 with its byte order mark, or in Windows-1252.
pub fn decode_text(file: &[u8]) -> Result<String, Error> {
    refuse_document(file)?;
    // No statistical detector will do: in Windows-1252, `A×B×C` is very likely Chinese.
    let unmarked = str::from_utf8(file).map_or(WINDOWS_1252, |_| UTF_8);
    let (text, ..) = unmarked.decode(file);
    if is_utf16(text.as_bytes()) {
        return Err(Error::UnmarkedUtf16);
    }
    Ok(text.trim_end_matches(PADDING.map(char::from)).to_owned())
}

/// Fails for a file that begins as a document does.
pub fn refuse_document(file: &[u8]) -> Result<(), Error> {
    let (head, ..) = UTF_8.decode(&file[..file.len().min(1024)]);
    let head = head.as_bytes();
    Err(Error::Document(if infer::text::is_html(head) {
        "a web page"
    } else if infer::text::is_xml(head) {
        "a web page or other XML"
    } else if infer::archive::is_pdf(head) {
        "a PDF document"
    } else if infer::archive::is_rtf(head) {
        "rich text (RTF)"
    } else {
        return Ok(());
    }))
}

/// Whether nearly every letter has a zero beside it, as on no tape and in no other text.
pub(crate) fn is_utf16(file: &[u8]) -> bool {
    let pairs = file.as_chunks().0;
    let is_letter = |pair: &&[u8; 2]| matches!(pair, [0, 9..127] | [9..127, 0]);
    pairs.len() > 1 && pairs.iter().filter(is_letter).count() * 4 >= pairs.len() * 3
}

/// The text with a `?` for whatever would work a terminal, start a line or turn the writing round.
pub fn printable(text: &str) -> String {
    let is_steering = |letter: char| {
        letter.is_control()
            || matches!(letter, '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
    };
    text.replace(is_steering, "?")
}
