//! What can be wrong with a move or a text.

use crate::Move;

/// A move that the rules forbid, or a text that cannot be read.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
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
    /// A move of a transcript cannot be read or played.
    #[error("line {line}, move {number}: {cause}")]
    Transcript {
        /// The line of the text, from 1.
        line: usize,
        /// The move within the line, from 1.
        number: usize,
        /// What is wrong with it.
        cause: Box<Error>,
    },
    /// A text of transcripts has none.
    #[error("there is no game in it: write one game a line, such as f5d6c3d3")]
    NoGames,
}
