//! A score for each legal square of one position.

use othello::{Advice, Analysis, Game};

use super::{Othello, cell_of};
use crate::host::{Host, Task};
use crate::scene::Cell;

pub struct Hint {
    game: Game,
    task: Task<Advice>,
}

impl Hint {
    /// For the person whose turn it is.
    pub fn new(companion: &Othello, host: &mut dyn Host) -> Option<Self> {
        let game = companion.persons_turn()?;
        let mut analysis = Analysis::new(game);
        let task = Task::start(host, move || analysis.advance().ok_or(0.0));
        Some(Self { game, task })
    }

    pub fn is_stale(&self, companion: &Othello) -> bool {
        companion.game.turn() != Some(self.game)
    }

    /// The best first. There are none until they are worked out.
    pub(super) fn scores(&self) -> Vec<(Cell, i32)> {
        let rated = self.task.result().into_iter().flat_map(|it| &it.moves);
        rated.map(|it| (cell_of(it.square), it.score)).collect()
    }

    /// What it says of the cell that is pointed at or has the cursor, or else of the best.
    pub fn words(&self, pointed: Option<Cell>, companion: &Othello) -> Option<String> {
        let pointed = pointed.or(companion.game.watcher.cursor().map(cell_of));
        let advice = self.task.result()?;
        let best = advice.moves.first()?;
        let rated = (advice.moves.iter()).find(|it| Some(cell_of(it.square)) == pointed);
        let rated = rated.unwrap_or(best);
        let about = if advice.exact { "" } else { "about " };
        let lead = (rated.score == best.score).then_some("Hint: ");
        let (lead, square, score) = (lead.unwrap_or(""), rated.square, rated.score);
        Some(format!(
            "{lead}{square}, {about}{score:+}: {}",
            rated.reason
        ))
    }
}
