//! What the engine has to say: of a position during the game, and of the whole game after it.

use othello::{Advice, Analysis, Game, Review, ReviewedTurn};

use crate::host::Host;
use crate::scoresheet::Scoresheet;
use crate::task::Task;

/// How many of the costliest moves are listed.
const COSTLIEST: usize = 4;

/// A score for each legal square of one position.
pub struct Hint {
    pub game: Game,
    task: Task<Advice>,
}

impl Hint {
    pub fn new(game: Game, host: &mut dyn Host) -> Self {
        let mut analysis = Analysis::new(game);
        let task = Task::start(host, move || analysis.advance().ok_or(0.0));
        Self { game, task }
    }

    pub fn advice(&self) -> Option<&Advice> {
        self.task.result()
    }
}

/// A finished game that is being stepped through.
pub struct Replay {
    pub record: Scoresheet,
    /// How many moves have been played in the position that is shown.
    at: usize,
    task: Task<Vec<ReviewedTurn>>,
}

impl Replay {
    /// Starts at the last position.
    pub fn new(record: Scoresheet, host: &mut dyn Host) -> Self {
        let mut review = Review::new(record.start(), record.moves());
        let task = Task::start(host, move || {
            review.advance().ok_or_else(|| review.progress())
        });
        Self {
            at: record.moves().len(),
            record,
            task,
        }
    }

    pub fn at(&self) -> usize {
        self.at
    }

    pub fn go_to(&mut self, moves: usize) {
        self.at = moves.min(self.record.moves().len());
    }

    /// The verdict on each turn, or else how many percent of the work are done.
    pub fn turns(&self) -> Result<&[ReviewedTurn], u32> {
        let turns = self.task.result().map(Vec::as_slice);
        turns.ok_or(self.task.percent())
    }

    /// The turns that lost the most, the worst first.
    pub fn costliest(&self) -> Vec<usize> {
        let turns = self.turns().unwrap_or_default();
        let mut worst: Vec<usize> = (0..turns.len()).filter(|&it| turns[it].loss > 0).collect();
        worst.sort_by_key(|&turn| std::cmp::Reverse(turns[turn].loss));
        worst.truncate(COSTLIEST);
        worst
    }

    /// Goes to the next of the costliest turns in their list, or to the one before.
    pub fn leap(&mut self, is_onward: bool) {
        let mut turns = self.costliest();
        if !is_onward {
            turns.reverse();
        }
        let place = turns.iter().position(|&turn| turn == self.at);
        if let Some(&turn) = turns.get(place.map_or(0, |place| (place + 1) % turns.len())) {
            self.at = turn;
        }
    }
}
