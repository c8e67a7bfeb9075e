//! The scores of the moves in one position.

use crate::engine::{EXACT_EMPTIES, Job, Wanted, rate};
use crate::{Game, Move, Reason, Rules, Square};

/// Works out [`Advice`] a little at a time. The same game always gets the same advice.
///
/// The scores are those of Othello, even in O-Jello: neither side is expected to pass by choice.
pub struct Analysis(Job<Advice>);

/// What each legal square is worth.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Advice {
    /// Best first; none if the side must pass or the game is over.
    pub moves: Vec<RatedSquare>,
    /// Whether the scores are proved, and not estimates.
    pub exact: bool,
}

/// A legal square and its worth.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct RatedSquare {
    /// Where the disc would go.
    pub square: Square,
    /// The final disc difference for the side that moves.
    pub score: i32,
    /// A few words on it.
    pub reason: Reason,
}

impl Analysis {
    /// Does no work yet.
    pub fn new(game: Game) -> Self {
        Self(Job::new(advise(game.under(Rules::Modern))))
    }

    /// Works for a millisecond or less. Gives the advice once it is ready, and on every later call.
    pub fn advance(&mut self) -> Option<Advice> {
        self.0.advance()
    }

    /// Does all the work that is left.
    pub fn finish(self) -> Advice {
        self.0.finish()
    }
}

async fn advise(position: Game) -> Advice {
    let exact = position.empties() <= EXACT_EMPTIES;
    let mut moves = Vec::new();
    if !position.legal_squares().is_empty() {
        for (choice, score) in rate(position, Wanted::All, exact).await {
            if let Move::Place(square) = choice {
                let reason = if exact {
                    Reason::exact(score)
                } else {
                    Reason::of(position, square)
                };
                moves.push(RatedSquare {
                    square,
                    score,
                    reason,
                });
            }
        }
    }
    Advice { moves, exact }
}

/// The exact score of the side to move, if neither side passes by choice. Each empty square more
/// than doubles the time, which is hundredths of a second for 16.
pub fn solve(game: Game) -> i32 {
    let position = game.under(Rules::Modern);
    let moves = Job::new(rate(position, Wanted::Best, true)).finish();
    moves
        .first()
        .map_or(position.final_score(), |&(_, score)| score)
}
