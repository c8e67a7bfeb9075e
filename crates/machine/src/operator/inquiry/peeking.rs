//! Reads AstroBASIC's program from the picture, as its jack gives no listing.
//!
//! A listing on the screen does not show a keyword from its letters, nor data at all. So the copy
//! prints the words of its text with `%()`, a page at a time.

use basic::GO;

use super::contents::{Contents, TEXT_ADDRESS, stored_lines};
use super::copy::{ANSWER_FRAMES, Copy};
use super::{MEMORY, SUM};

/// Eight rows of three words.
const PAGE_BYTES: usize = 48;
const GLANCE_FRAMES: u32 = 12;

pub(super) async fn free_bytes(copy: &mut Copy) -> Option<usize> {
    let plain_screen = "NT=0;BC=7;FC=0;&(9)=44;&(10)=176;CLEAR";
    copy.enter(&format!("{plain_screen};PRINT SZ,{}", SUM.0))
        .await;
    let [free_bytes] = numbers_before(copy, SUM.1).await?[..] else {
        return None;
    };
    free_bytes.try_into().ok()
}

pub(super) async fn read_memory(copy: &mut Copy) -> Option<Contents> {
    let free_bytes = free_bytes(copy).await?;
    let size = MEMORY.checked_sub(free_bytes)?;
    let rows = format!("FOR B=0TO 7;C=A×{PAGE_BYTES}+B×6{TEXT_ADDRESS};PRINT %(C),%(C+2),%(C+4)");
    let pages = format!("FOR A=0TO 99;CLEAR;{rows};NEXT B;PRINT \"P\",#1,A;B=KP;NEXT A");
    copy.enter(&pages).await;
    let mut text = Vec::new();
    for page in 0..size.div_ceil(PAGE_BYTES) {
        let words = numbers_before(copy, &format!("P{page}")).await;
        let words = words.filter(|words| 2 * words.len() == PAGE_BYTES)?;
        text.extend(words.into_iter().flat_map(i16::to_le_bytes));
        copy.run(GLANCE_FRAMES).await;
        copy.type_codes(&[GO]).await;
    }
    Some(Contents::new(stored_lines(&text[..size])?, free_bytes))
}

/// Waits for a screen on which there are only numbers before this word.
async fn numbers_before(copy: &mut Copy, word: &str) -> Option<Vec<i16>> {
    for _ in 0..2 * ANSWER_FRAMES / GLANCE_FRAMES {
        copy.run(GLANCE_FRAMES).await;
        let screen = copy.screen().await;
        let words: Vec<&str> = screen.split_whitespace().collect();
        if let Some(end) = words.iter().rposition(|&it| it == word) {
            return words[..end].iter().map(|it| it.parse().ok()).collect();
        }
    }
    None
}
