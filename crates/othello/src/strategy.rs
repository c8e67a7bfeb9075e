//! Strategies in the manner of the programs of the time. They share the ideas, not the tables.

use std::fmt;
use std::str::FromStr;

use futures_lite::future::yield_now;

use crate::engine::Job;
use crate::lookahead::{by_mobility, by_squares, worth};
use crate::{Error, Game, Move, Square, Squares};

/// With this many empty squares or fewer, [`Strategy::Mobility`] searches to the end.
const SEARCHED_OUT: u32 = 10;

/// A way of choosing moves. None passes unless it must, and all break ties by chance.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Strategy {
    /// Any legal move.
    Random,
    /// The most captures, after Duda (BYTE, 1977).
    Greedy,
    /// The most captures, preferring outside squares, also after Duda.
    Edges,
    /// A table of square values, three moves deep, after Maggs (BYTE, 1979).
    Squares,
    /// Position, mobility and stable discs, four moves deep, with an exact search of the last ten,
    /// after Frey (BYTE, 1980).
    Mobility,
}

impl Strategy {
    /// All of them, weakest first.
    pub const ALL: &[Self] = &[
        Self::Random,
        Self::Greedy,
        Self::Edges,
        Self::Squares,
        Self::Mobility,
    ];

    /// The name that [`FromStr`] reads.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Greedy => "greedy",
            Self::Edges => "edges",
            Self::Squares => "squares",
            Self::Mobility => "mobility",
        }
    }

    /// The move for the side whose turn it is. The same seed gives the same move.
    pub fn choose(self, game: Game, seed: u64) -> Move {
        let squares = shuffled_squares(game, &mut fastrand::Rng::with_seed(seed));
        Job::new(self.best_of(game, squares)).finish()
    }

    /// The last of the best. It pauses after each square.
    pub(crate) async fn best_of(self, game: Game, squares: Vec<Square>) -> Move {
        let mut rated = Vec::new();
        for square in squares {
            rated.push((self.rate(game, square), square));
            yield_now().await;
        }
        let best = rated.into_iter().max_by_key(|&(worth, _)| worth);
        best.map_or(Move::Pass, |(_, square)| Move::Place(square))
    }

    fn rate(self, game: Game, square: Square) -> i32 {
        let (board, side) = (game.board(), game.to_move());
        let captures = board.flips(side, square).len() as i32;
        let empties = board.empty_squares().len();
        match self {
            Self::Random => 0,
            Self::Greedy => captures,
            Self::Edges => captures + 64 * i32::from(Squares::EDGES.contains(square)),
            Self::Squares => worth(board, side, square, 2, by_squares),
            Self::Mobility => {
                let depth = if empties <= SEARCHED_OUT { empties } else { 3 };
                worth(board, side, square, depth, by_mobility)
            }
        }
    }
}

/// The legal squares in an order of chance, which settles ties.
pub(crate) fn shuffled_squares(game: Game, chance: &mut fastrand::Rng) -> Vec<Square> {
    let mut squares: Vec<_> = game.legal_squares().iter().collect();
    chance.shuffle(&mut squares);
    squares
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Strategy {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        (Self::ALL.iter().copied())
            .find(|strategy| strategy.name().eq_ignore_ascii_case(name))
            .ok_or_else(|| Error::NotAStrategy(name.to_owned()))
    }
}
