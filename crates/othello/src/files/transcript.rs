//! Games as people write them down, one a line: `f5d6c3`, `F5 D6 C3` or `1. f5 d6 2. c3`.

use super::{Cursor, Written, obf};
use crate::Move;
use crate::error::{Error, Place};

/// One game as a line that [`read_games`](crate::read_games) reads back: `e3 f3 pass c5`. Every pass
/// is written, since in O-Jello one need not have been forced.
pub fn write_transcript(moves: &[Move]) -> String {
    let words: Vec<_> = moves.iter().map(Move::to_string).collect();
    words.join(" ")
}

/// The game on a line, or the position. Comments have none, nor have lines without moves, such as
/// titles and headers.
pub(super) fn read_line(text: &mut Cursor) -> Option<Written> {
    let place = Place::Line(text.line);
    let line = text.take_line().split('#').next();
    let line = line.filter(|line| !line.starts_with('%'))?;
    let mut game = Written::new(place, None);
    match obf::read_line(line) {
        Some(Ok(position)) => game.position = Some(position),
        Some(Err(cause)) => game.fail(cause),
        None if is_game(line) => read_moves(line, &mut game),
        None => return None,
    }
    Some(game)
}

/// A game of O-Jello can be over with nothing but passes.
fn is_game(line: &str) -> bool {
    let is_pass = |word: &str| word.eq_ignore_ascii_case("pass");
    has_square(line) || words(line).next().is_some() && words(line).all(is_pass)
}

/// In a table, the cells that hold no moves are skipped.
fn read_moves(line: &str, game: &mut Written) {
    for cell in line.split(['\t', ',', ';', '|', ':']) {
        if has_square(cell) || words(cell).all(is_pass) {
            words(cell).for_each(|word| game.push(read_move(word)));
        }
    }
}

/// A name or a title has none. A square that is mistyped still has a letter and then a digit.
fn has_square(text: &str) -> bool {
    words(text).any(|word| matches!(word.as_bytes(), [_, b'0'..=b'9']))
}

/// Each run of letters with the one digit that follows it. Other digits are move numbers or scores.
pub(super) fn words(cell: &str) -> impl Iterator<Item = &str> {
    let mut rest = cell;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c: char| !c.is_alphabetic());
        let letters = rest
            .find(|c: char| !c.is_alphabetic())
            .unwrap_or(rest.len());
        let has_digit = rest[letters..].starts_with(|c: char| c.is_ascii_digit());
        // In "passf5" the last letter belongs to the next move.
        let length = match rest.get(..letters.saturating_sub(1)) {
            Some(head) if has_digit && is_pass(head) => head.len(),
            _ => letters + usize::from(has_digit),
        };
        let word;
        (word, rest) = rest.split_at(length);
        (!word.is_empty()).then_some(word)
    })
}

pub(super) fn read_move(word: &str) -> Result<Move, Error> {
    if is_pass(word) {
        Ok(Move::Pass)
    } else {
        word.parse().map(Move::Place)
    }
}

fn is_pass(word: &str) -> bool {
    (["pass", "pa", "ps"].iter()).any(|pass| pass.eq_ignore_ascii_case(word))
}
