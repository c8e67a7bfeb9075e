//! A move: a square, or a pass.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Square;

/// What a player does on a turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Move {
    /// Places a disc.
    Place(Square),
    /// Leaves the turn to the other side.
    Pass,
}

impl Move {
    /// The same move with columns a and h exchanged.
    #[must_use]
    pub const fn mirrored(self) -> Self {
        match self {
            Self::Place(square) => Self::Place(square.mirrored()),
            Self::Pass => Self::Pass,
        }
    }
}

/// A square's name, or `pass`.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Place(square) => square.fmt(f),
            Self::Pass => f.write_str("pass"),
        }
    }
}
