//! What can be wrong with a move or a file.

use std::fmt;

use crate::Move;

/// A move that the rules forbid, or a text or a file that cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The text names no square.
    #[error("\"{0}\" is not a square from a1 to h8")]
    NotASquare(String),
    /// The text is no board.
    #[error("a board is 64 characters, each W, B or a dot")]
    NotABoard,
    /// The text names no strategy.
    #[error("\"{0}\" is not a strategy: choose random, greedy, edges, squares or mobility")]
    NotAStrategy(String),
    /// The move is against the rules.
    #[error("{0} is not a legal move")]
    Illegal(Move),
    /// The text is no position.
    #[error("a position is 64 characters, each X, O or -, and then X or O for the side to move")]
    NotAPosition,
    /// More moves are written than any game has.
    #[error("there are more moves than a game can have")]
    TooManyMoves,
    /// A file lacks this.
    #[error("expected {0}")]
    Expected(&'static str),
    /// Nothing is wrong with a game, but for this reason it cannot be played here.
    #[error("{0}")]
    Unplayable(&'static str),
    /// A file of WTHOR's is not a `.wtb` of the usual kind.
    #[error(
        "this WTHOR file holds names, puzzles or games on a larger board: give a .wtb of games"
    )]
    OtherWthor,
    /// A file of WTHOR's ends too soon.
    #[error("it is cut short: its header promises {promised} games, and it holds {found}")]
    CutShort {
        /// The number of games in the header.
        promised: usize,
        /// How many whole ones follow.
        found: usize,
    },
    /// A line or a game is longer than so many MiB.
    #[error("too long: the most for a line or a game is {0} MiB")]
    TooLong(usize),
    /// A file cannot be read, or turned into text.
    #[error(transparent)]
    Unreadable(#[from] std::io::Error),
    /// A game in a file cannot be read or played.
    #[error("{place}{}: {cause}", .turn.map_or(String::new(), |turn| format!(", move {turn}")))]
    InGame {
        /// Where the game is.
        place: Place,
        /// The move within it, from 1, if one is at fault.
        turn: Option<usize>,
        /// What is wrong.
        cause: Box<Error>,
    },
}

impl Error {
    pub(crate) fn at(self, place: Place, turn: Option<usize>) -> Self {
        let cause = Box::new(self);
        Self::InGame { place, turn, cause }
    }

    /// The reason, if this is of a sound game that is [`Unplayable`](Self::Unplayable).
    pub fn why_unplayable(&self) -> Option<&'static str> {
        match self {
            Self::Unplayable(reason) => Some(reason),
            Self::InGame { cause, .. } => cause.why_unplayable(),
            _ => None,
        }
    }
}

/// Where a game is in its file, counted from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Place {
    /// The line on which it begins.
    Line(usize),
    /// Its number, in a file that has no lines.
    Game(usize),
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(line) => write!(f, "line {line}"),
            Self::Game(game) => write!(f, "game {game}"),
        }
    }
}
