//! PGN, as the sites write it for Othello: tags, numbered moves, and a result.

use super::transcript::{read_move, words};
use super::{Cursor, Written};
use crate::error::{Error, Place};
use crate::{Game, Move, Rules, Side};

/// The tag of a game in which a side has passed by choice, which Othello does not allow.
const VARIANT: &str = "[Variant \"O-Jello\"";

/// A game of O-Jello, with White's name and Black's. In PGN Black begins, so the sides change
/// colours and the board is mirrored.
pub fn write_pgn(moves: &[Move], names: [&str; 2]) -> String {
    let (mut game, mut is_modern) = (Game::new(Rules::Modern).under(Rules::OJello), true);
    let mut words = Vec::new();
    for choice in moves.iter().map(|choice| choice.mirrored()) {
        is_modern &= choice != Move::Pass || game.legal_squares().is_empty();
        game = game.after(choice);
        words.push(if choice == Move::Pass {
            "--".to_owned()
        } else {
            choice.to_string()
        });
    }
    let [black, white] = [Side::Black, Side::White].map(|side| game.board().discs(side).len());
    let result = if game.is_over() {
        format!("{black}-{white}")
    } else {
        "*".to_owned()
    };
    let [first, second] = names.map(|name| name.replace(['"', '\\'], ""));
    let variant = if is_modern {
        String::new()
    } else {
        format!("{VARIANT}]\n")
    };
    let pairs = (1..)
        .zip(words.chunks(2))
        .map(|(number, pair)| format!("{number}. {}\n", pair.join(" ")));
    let pairs: String = pairs.collect();
    format!(
        "[Event \"O-Jello\"]\n[Black \"{first}\"]\n[White \"{second}\"]\n[Result \"{result}\"]\n{variant}\n{pairs}{result}\n"
    )
}

/// Whether a tag begins here, such as `[Event "Club night"]`.
pub(super) fn is_at_tag(text: &str) -> bool {
    text.strip_prefix('[').is_some_and(|tag| {
        let value = tag.trim_start_matches(|letter: char| letter.is_ascii_alphanumeric());
        value.len() < tag.len() && value.trim_start().starts_with(['"', '“'])
    })
}

/// A game ends with its result, or else where the tags of the next begin.
pub(super) fn read_game(text: &mut Cursor) -> Option<Written> {
    let mut game = Written::new(Place::Line(text.line), Some(Rules::Modern));
    let mut has_begun = false;
    loop {
        if let Err(cause) = skip_remarks(text) {
            game.error = Some(cause.at(game.place, None));
            return Some(game);
        }
        let Some(next) = text.skip_space() else {
            return has_begun.then_some(game);
        };
        if !std::mem::replace(&mut has_begun, true) {
            game.place = Place::Line(text.line);
        }
        if next != '[' {
            let word = text.take_until(|next| next.is_whitespace() || "{(;[".contains(next));
            if is_result(word) {
                return Some(game);
            }
            take_word(&mut game, word);
        } else if game.moves.is_empty() {
            take_tag(&mut game, text);
        } else {
            return Some(game);
        }
    }
}

/// Goes past comments, and the lines of play that were not taken, which are in round brackets.
fn skip_remarks(text: &mut Cursor) -> Result<(), Error> {
    let mut depth = 0_usize;
    loop {
        match text.skip_space() {
            Some(';' | '%' | '#') => _ = text.take_line(),
            Some('{') => {
                text.take_until(|next| next == '}');
                if !text.skip("}") {
                    return Err(Error::Expected("\"}\", which ends a comment"));
                }
            }
            _ if text.skip("(") => depth += 1,
            _ if depth == 0 => return Ok(()),
            _ if text.skip(")") => depth -= 1,
            Some(_) => _ = text.take_until(|next| "(){".contains(next) || next.is_whitespace()),
            None => return Err(Error::Expected("\")\", which ends a variation")),
        }
    }
}

fn take_tag(game: &mut Written, text: &mut Cursor) {
    let (mut is_quoted, mut is_escaped) = (false, false);
    let tag = text.take_until(|next| {
        is_quoted ^= next == '"' && !is_escaped;
        is_escaped = next == '\\' && !is_escaped;
        next == ']' && !is_quoted || "\r\n".contains(next)
    });
    text.skip("]");
    if tag == VARIANT {
        game.rules = Some(Rules::OJello);
    } else if tag.starts_with("[FEN ") {
        game.fail(Error::Unplayable(
            "it begins from a FEN tag, which is not read",
        ));
    }
}

/// `39-25`, `1-0`, `1/2-1/2`, or `*` for a game that has none.
fn is_result(word: &str) -> bool {
    let is_score = |score: &str| {
        !score.is_empty()
            && score
                .chars()
                .all(|letter| letter.is_numeric() || letter == '/')
    };
    let scores = word.split_once(['-', '–', ':']);
    word == "*" || scores.is_some_and(|(black, white)| is_score(black) && is_score(white))
}

/// Numbers, and marks such as `?!`, are no moves.
fn take_word(game: &mut Written, word: &str) {
    if word.ends_with("--") {
        game.push(Ok(Move::Pass));
    } else {
        words(word).for_each(|word| game.push(read_move(word)));
    }
}
