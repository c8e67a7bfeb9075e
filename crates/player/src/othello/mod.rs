//! The companion for Othello: follows a game in the picture, keeps its moves and the way back
//! through them, steers to the squares that are clicked, and has opponents, hints and a review.
//!
//! No other room knows the game. They get plain data to show, and words.

mod companion;
mod follower;
mod hint;
mod lineup;
mod panel;
mod records;
mod review;
mod scoresheet;
mod scout;
mod scripting;
mod timeline;
mod words;

use othello::{Board, Move, Side, Square, Squares};

use crate::scene::{Cell, Disc};
pub use companion::Othello;
pub use hint::Hint;
pub use lineup::{Computer, Lineup, Plan, TAPES_COMPUTER, Thinker};
pub use records::{Recorded, holds_games};
pub use review::GameReview;
pub use timeline::Checkpoint;
pub use words::Controls;

fn cell_of(square: Square) -> Cell {
    Cell::at(square.column(), square.row())
}

fn cell_played(choice: Move) -> Option<Cell> {
    match choice {
        Move::Place(square) => Some(cell_of(square)),
        Move::Pass => None,
    }
}

fn disc_of(side: Side) -> Disc {
    match side {
        Side::White => Disc::White,
        Side::Black => Disc::Black,
    }
}

fn discs_on(board: Board) -> Vec<(Cell, Disc)> {
    let disc = |square| Some((cell_of(square), disc_of(board.get(square)?)));
    Squares::ALL.iter().filter_map(disc).collect()
}
