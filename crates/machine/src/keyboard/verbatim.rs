//! Codes that no typing spells, such as a pasted listing's keyword inside a string.
//!
//! In the keyboard's text each is a character of Unicode's private use area.

const FIRST: u32 = 0xE000;

pub(super) fn character(code: u8) -> char {
    match code {
        basic::GO => super::GO,
        _ => char::from_u32(FIRST + u32::from(code)).expect("the area has room for every code"),
    }
}

/// The text as a listing has it: with each such code in braces.
pub(super) fn in_braces(text: &str) -> String {
    replace(text, |code| format!("{{{code}}}"))
}

/// The text as the screen will show it.
pub(super) fn shown(text: &str) -> String {
    replace(text, |code| match basic::keyword(code) {
        Some(word) => format!("{word} "),
        None => basic::to_char(code).into_iter().collect(),
    })
}

fn replace(text: &str, spell: impl Fn(u8) -> String) -> String {
    let mut spelled = String::with_capacity(text.len());
    for character in text.chars() {
        match u8::try_from(u32::from(character).wrapping_sub(FIRST)) {
            Ok(code) => spelled.push_str(&spell(code)),
            Err(_) => spelled.push(character),
        }
    }
    spelled
}
