//! The character code.

/// The code that ends a line.
pub const GO: u8 = 13;
/// The code that takes back the one before it.
pub const ERASE: u8 = 31;

pub(crate) const TIMES: u8 = 98;
pub(crate) const DIVIDE: u8 = 99;
pub(crate) const LIST: u8 = 104;
pub(crate) const CLEAR: u8 = 105;
pub(crate) const RUN: u8 = 106;
pub(crate) const NEXT: u8 = 107;
pub(crate) const LINE: u8 = 108;
pub(crate) const IF: u8 = 109;
pub(crate) const GOTO: u8 = 110;
pub(crate) const GOSUB: u8 = 111;
pub(crate) const RETURN: u8 = 112;
pub(crate) const BOX: u8 = 113;
pub(crate) const FOR: u8 = 114;
pub(crate) const INPUT: u8 = 115;
pub(crate) const PRINT: u8 = 116;
pub(crate) const STEP: u8 = 117;
pub(crate) const RND: u8 = 118;
pub(crate) const TO: u8 = 119;

const FIRST_SYMBOL: u8 = 94;
const SYMBOLS: [char; 6] = ['↑', '←', '↓', '→', '×', '÷'];
const SYMBOL_WORDS: [&str; 6] = ["up", "left", "down", "right", "mul", "div"];
const KEYWORDS: [&str; 16] = [
    "LIST", "CLEAR", "RUN", "NEXT", "LINE", "IF", "GOTO", "GOSUB", "RETURN", "BOX", "FOR", "INPUT",
    "PRINT", "STEP", "RND", "TO",
];

/// The glyph of a code from 32 to 99.
pub fn to_char(code: u8) -> Option<char> {
    match code {
        b' '..FIRST_SYMBOL => Some(char::from(code)),
        FIRST_SYMBOL..=DIVIDE => Some(SYMBOLS[usize::from(code - FIRST_SYMBOL)]),
        _ => None,
    }
}

/// The word, in capitals, of a code from 104 to 119.
pub fn keyword(code: u8) -> Option<&'static str> {
    KEYWORDS.get(usize::from(code.checked_sub(LIST)?)).copied()
}

/// Codes as BASIC shows them, less those that have no glyph.
pub fn shown(codes: &[u8]) -> String {
    let show = |&code: &u8| match keyword(code) {
        Some(word) => format!("{word} "),
        None => to_char(code).map(String::from).unwrap_or_default(),
    };
    codes.iter().map(show).collect()
}

/// The code of a glyph. Small letters count as capitals.
pub(crate) fn from_char(character: char) -> Option<u8> {
    match character.to_ascii_uppercase() {
        ascii @ ' '..='`' => Some(ascii as u8),
        other => (FIRST_SYMBOL..=DIVIDE).find(|&code| to_char(code) == Some(other)),
    }
}

/// Every keyword, with its code.
pub(crate) fn keywords() -> impl Iterator<Item = (u8, &'static str)> {
    (LIST..).zip(KEYWORDS)
}

/// Every code that the archivists write as a word: the keywords, the arrows, × and ÷.
pub(crate) fn words() -> impl Iterator<Item = (u8, &'static str)> {
    keywords().chain((FIRST_SYMBOL..).zip(SYMBOL_WORDS))
}

/// Whether BASIC gives this code a meaning.
pub fn is_assigned(code: u8) -> bool {
    matches!(code, GO | ERASE..=DIVIDE | LIST..=TO)
}
