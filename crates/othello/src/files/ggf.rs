//! The Generic Game Format of the game servers: `(;GM[Othello]BO[8 … *]B[f5//1.0]W[PA];)`.

use super::transcript::read_move;
use super::{Cursor, Written, obf};
use crate::error::{Error, Place};
use crate::{Game, Move, Rules, Side};

/// Whether a game begins here, with or without a count before it.
pub(super) fn is_at_game(text: &str) -> bool {
    let text = text.trim_start_matches(|digit: char| digit.is_ascii_digit());
    text.trim_start().strip_prefix("(;").is_some_and(|game| {
        let game = game.trim_start();
        game.is_empty() || game.starts_with(|letter: char| letter.is_ascii_uppercase())
    })
}

pub(super) fn read_game(text: &mut Cursor) -> Written {
    text.take_until(|next| next == '(');
    text.skip("(;");
    let mut game = Written::new(Place::Line(text.line), Some(Rules::Modern));
    loop {
        text.skip_space();
        if text.skip(";)") {
            return game;
        }
        let name = text.take_until(|next| !next.is_ascii_alphanumeric());
        let value = text.skip("[").then(|| text.take_until(|next| next == ']'));
        let Some(value) = value.filter(|_| text.skip("]")) else {
            game.error = Some(Error::Expected("\";)\", which ends the game").at(game.place, None));
            return game;
        };
        take_property(&mut game, name, value.trim());
    }
}

fn take_property(game: &mut Written, name: &str, value: &str) {
    match name {
        "GM" if !["othello", "reversi"].contains(&&*value.to_lowercase()) => {
            game.fail(Error::Unplayable("it is not Othello"));
        }
        // Such as `8`, or `s8r20` for one of a pair of games from a random position.
        "TY" if value.contains('a') => game.fail(Error::Unplayable("it is played to lose")),
        "TY" | "BO" if board_size(value).is_some_and(|size| size != "8") => {
            game.fail(Error::Unplayable("its board is not 8 by 8"));
        }
        "BO" => match obf::position(value.trim_start_matches('8')) {
            Ok(position) => game.position = Some(position),
            Err(cause) => game.fail(cause),
        },
        "B" | "W" => {
            let first = game.position.map_or(Side::Black, Game::to_move);
            let due = [first, first.other()][game.moves.len() % 2];
            if !name.starts_with(due.letter()) {
                game.push(Ok(Move::Pass));
            }
            // After the move come its score and its time.
            game.push(read_move(
                value.split('/').next().unwrap_or_default().trim(),
            ));
        }
        _ => {}
    }
}

fn board_size(value: &str) -> Option<&str> {
    let mut numbers = value.split(|letter: char| !letter.is_ascii_digit());
    numbers.find(|number| !number.is_empty())
}
