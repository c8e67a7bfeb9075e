//! What each move of a game cost.

use crate::engine::{EXACT_EMPTIES, Job, Wanted, rate};
use crate::{Board, Game, GameRecord, Move, Side};

/// Judges the turns of a game, a little at a time. The same game always gets the same review.
pub struct Review {
    jobs: Vec<Job<ReviewedTurn>>,
    turns: Vec<ReviewedTurn>,
}

/// One turn, beside the best that could have been done with it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ReviewedTurn {
    /// Who moves.
    pub side: Side,
    /// The board before the move.
    pub board: Board,
    /// The move that was made.
    pub played: Move,
    /// The best move. It is the one that was made, if none is better.
    pub best: Move,
    /// The final disc difference for `side` after the best move.
    pub score: i32,
    /// How many discs less the move that was made is worth.
    pub loss: i32,
    /// Whether the figures are proved, and not estimates.
    pub exact: bool,
}

/// Every move that could be made in one position, under its own rules.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ReviewedPosition {
    /// The moves with their scores, best first; none if the game is over.
    pub moves: Vec<(Move, i32)>,
    /// Whether the scores are proved, and not estimates.
    pub exact: bool,
}

impl ReviewedPosition {
    /// Does all the work at once.
    pub fn of(game: Game) -> Self {
        let exact = game.is_over() || game.empties() <= EXACT_EMPTIES;
        let mut moves = Job::new(rate(game, Wanted::All, exact)).finish();
        moves.retain(|&(choice, _)| game.allows(choice));
        Self { moves, exact }
    }
}

impl Review {
    /// A review of `moves`, passes included, up to the first that is illegal. The game is judged as
    /// Othello unless a side passes by choice; then best play may do so too.
    pub fn new(start: Game, moves: &[Move]) -> Self {
        let replay = |moves| GameRecord::replay(None, Some(start), moves);
        let record = replay(moves).or_else(|illegal| replay(&moves[..illegal]));
        Self::of(&record.expect("the moves before the first illegal one are legal"))
    }

    /// A review of a game that was read from a file.
    pub fn of(record: &GameRecord) -> Self {
        let jobs = record
            .turns()
            .map(|(position, played)| Job::new(judge(position, played)));
        Self {
            jobs: jobs.collect(),
            turns: Vec::new(),
        }
    }

    /// Works for a millisecond or less. Gives the turns once all are judged, and on every later call.
    pub fn advance(&mut self) -> Option<Vec<ReviewedTurn>> {
        if let Some(job) = self.jobs.get_mut(self.turns.len()) {
            self.turns.extend(job.advance());
        }
        (self.turns.len() == self.jobs.len()).then(|| self.turns.clone())
    }

    /// The share of the turns that have been judged, from 0 to 1.
    pub fn progress(&self) -> f32 {
        match self.jobs.len() {
            0 => 1.0,
            all => self.turns.len() as f32 / all as f32,
        }
    }

    /// Does all the work that is left.
    pub fn finish(self) -> Vec<ReviewedTurn> {
        self.jobs.into_iter().map(Job::finish).collect()
    }
}

async fn judge(position: Game, played: Move) -> ReviewedTurn {
    let exact = position.empties() <= EXACT_EMPTIES;
    let moves = rate(position, Wanted::BestAnd(played), exact).await;
    let (best, score) = moves[0];
    let own = moves.iter().find(|&&(choice, _)| choice == played);
    let loss = score - own.expect("a record's moves are legal").1;
    ReviewedTurn {
        side: position.to_move(),
        board: position.board(),
        played,
        best: if loss == 0 { played } else { best },
        score,
        loss,
        exact,
    }
}
