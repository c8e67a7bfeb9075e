//! Positions as `.obf` has them: on a line, the board from a1 to h8, the side to move, and `;`.

use crate::{Board, Error, Game, Rules, Side, Squares};

/// A line with this many of a board's characters, and discs among them, is meant for one.
const NEARLY_A_BOARD: usize = 48;

/// The position on a line, unless the line is something else. What follows the `;` is not read.
pub(super) fn read_line(line: &str) -> Option<Result<Game, Error>> {
    let text = line.split(';').next()?.trim().trim_matches('"');
    let contents = || text.chars().filter_map(content);
    let is_position = text.len() >= NEARLY_A_BOARD
        && !text.contains(|letter: char| letter.is_ascii_digit())
        && contents().count() >= NEARLY_A_BOARD
        && contents().flatten().count() >= 4;
    is_position.then(|| position(text))
}

/// A board, and then the side to move. White space is skipped.
pub(super) fn position(text: &str) -> Result<Game, Error> {
    let mut contents = text
        .chars()
        .filter(|letter| !letter.is_whitespace())
        .map(content);
    let mut board = Board::default();
    for square in Squares::ALL.iter() {
        board = board.with(
            square,
            contents.next().flatten().ok_or(Error::NotAPosition)?,
        );
    }
    match (contents.next(), contents.next()) {
        (Some(Some(Some(side))), None) => Ok(Game::from_position(Rules::Modern, board, side)),
        _ => Err(Error::NotAPosition),
    }
}

/// What a character puts on a square, if it is one of a board's. Black is `*` in GGF.
#[expect(clippy::option_option, reason = "a square may be empty")]
fn content(letter: char) -> Option<Option<Side>> {
    match letter {
        'X' | 'x' | '*' => Some(Some(Side::Black)),
        'O' | 'o' => Some(Some(Side::White)),
        '-' | '.' => Some(None),
        _ => None,
    }
}
