//! A few words on what a move does.

use std::fmt;

use crate::{Game, Move, Square, Squares};

/// The plainest thing that can be said for or against a move. It describes the move; the score
/// comes from a search, and may have deeper causes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reason {
    /// It wins against any defence.
    ExactWin,
    /// It draws against the best defence.
    ExactDraw,
    /// It loses against best play.
    ExactLoss,
    /// There is no other square.
    OnlyMove,
    /// It takes a corner.
    Corner,
    /// It lets the opponent reach a corner.
    GivesCorner,
    /// The opponent has no reply.
    ForcesPass,
    /// It makes this many discs safe for good.
    StableDiscs(u32),
    /// It is diagonally next to an empty corner.
    RisksCorner,
    /// It leaves the opponent fewer moves than the mover.
    Mobility,
    /// It gives the opponent several more moves.
    OpensUp,
    /// It takes a square of an edge.
    Edge,
    /// It changes little.
    Quiet,
}

impl Reason {
    pub(crate) fn exact(score: i32) -> Self {
        match score {
            1.. => Self::ExactWin,
            0 => Self::ExactDraw,
            _ => Self::ExactLoss,
        }
    }

    pub(crate) fn of(position: Game, square: Square) -> Self {
        let next = position.after(Move::Place(square));
        let (threats, replies) = (position.swapped().legal_squares(), next.legal_squares());
        let secured = (next.swapped().stable_discs() - position.stable_discs()).len();
        let open_corners = Squares::CORNERS & position.empty_squares();
        if position.legal_squares().len() == 1 {
            Self::OnlyMove
        } else if Squares::CORNERS.contains(square) {
            Self::Corner
        } else if !((replies - threats) & Squares::CORNERS).is_empty() {
            Self::GivesCorner
        } else if replies.is_empty() {
            Self::ForcesPass
        } else if secured > 0 {
            Self::StableDiscs(secured)
        } else if (open_corners.widened() - Squares::EDGES).contains(square) {
            Self::RisksCorner
        } else if replies.len() > threats.len() + 1 {
            Self::OpensUp
        } else if replies.len() < next.swapped().legal_squares().len() {
            Self::Mobility
        } else if Squares::EDGES.contains(square) {
            Self::Edge
        } else {
            Self::Quiet
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::ExactWin => "an exact win",
            Self::ExactDraw => "an exact draw",
            Self::ExactLoss => "loses to best play",
            Self::OnlyMove => "the only move",
            Self::Corner => "takes a corner",
            Self::GivesCorner => "gives up a corner",
            Self::ForcesPass => "forces a pass",
            Self::StableDiscs(1) => "gains a stable disc",
            Self::StableDiscs(count) => return write!(f, "gains {count} stable discs"),
            Self::RisksCorner => "risks a corner",
            Self::Mobility => "keeps more mobility",
            Self::OpensUp => "opens up replies",
            Self::Edge => "takes an edge",
            Self::Quiet => "a quiet move",
        })
    }
}
