//! Finds what looks like one of BASIC's three error messages. A program may print the same words.

use astrocade::Picture;

use super::font::{Font, GLYPH_HEIGHT, GLYPH_WIDTH};
use super::pixels::HEIGHT;

const WORDS: [&str; 3] = ["WHAT?", "HOW?", "SORRY"];
/// Pixels from one character to the next.
const PITCH: usize = 6;

/// A row that begins with one of the words, and is followed by a prompt.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Complaint {
    pub word: &'static str,
    /// What lies between the last prompt and the word, if that prompt is still on the screen.
    pub command: Option<String>,
    /// The faulty line, with its number and a `?` in it, if one lies between word and prompt.
    pub line: Option<String>,
}

/// Whether one of the words begins a row. This takes microseconds, where reading all the text
/// takes longer than a frame does.
pub(crate) fn may_complain(picture: &Picture, font: &Font) -> bool {
    let shape_at = |x: usize, y: usize, paper: u8| {
        let pixels = (0..GLYPH_HEIGHT).flat_map(|row| (0..GLYPH_WIDTH).map(move |it| (it, row)));
        pixels.fold(0, |shape, (column, row)| {
            shape << 1 | u64::from(picture.pixel(x + column, y + row) != paper)
        })
    };
    let is_word_at = |x: usize, y: usize| {
        let paper = picture.pixel(x + GLYPH_WIDTH, y);
        // Each word's first letter has ink in its top row.
        if (0..GLYPH_WIDTH).all(|column| picture.pixel(x + column, y) == paper) {
            return false;
        }
        let first = shape_at(x, y, paper);
        let is_at = |(place, letter): (usize, char)| match place {
            0 => font.shape(letter) == Some(first),
            _ => font.shape(letter) == Some(shape_at(x + place * PITCH, y, paper)),
        };
        font.character(first).is_some() && WORDS.iter().any(|word| word.char_indices().all(is_at))
    };
    (0..=HEIGHT - GLYPH_HEIGHT).any(|y| (0..PITCH).any(|x| is_word_at(x, y)))
}

/// The complaints in a screen's text, from the top.
pub(crate) fn complaints(text: &str) -> Vec<Complaint> {
    let rows: Vec<&str> = text.lines().map(str::trim_start).collect();
    let is_prompt = |row: &&str| row.starts_with('>');
    let at = |index: usize| {
        let word = WORDS
            .into_iter()
            .find(|word| rows[index].starts_with(word))?;
        let (before, after) = (&rows[..index], &rows[index + 1..]);
        // A faulty line may itself wrap just before a `>`, but ends no sooner than its `?`.
        let line = if after.first()?.starts_with(|it: char| it.is_ascii_digit()) {
            let mark = after.iter().position(|row| row.contains('?'))?;
            let prompt = mark + 1 + after[mark + 1..].iter().position(is_prompt)?;
            Some(after[..prompt].concat())
        } else {
            after.first().filter(|row| is_prompt(row)).map(|_| None)?
        };
        let prompt = before.iter().rposition(is_prompt);
        let command = prompt.map(|prompt| before[prompt..].concat()[1..].trim().to_owned());
        Some(Complaint {
            word,
            command,
            line,
        })
    };
    (0..rows.len()).filter_map(at).collect()
}
