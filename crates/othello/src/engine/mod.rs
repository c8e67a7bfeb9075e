//! Scores moves, exactly near the end and by estimate before, a slice of work at a time.

mod endgame;
mod estimate;
#[cfg(test)]
mod fit;
mod job;
mod search;
mod table;

use std::cmp::Reverse;

use crate::{Game, Move};
use estimate::DISC;
pub(crate) use job::Job;
use search::{BEYOND, Search};

/// With this many empty squares or fewer, scores are exact.
pub const EXACT_EMPTIES: u32 = 16;

/// An estimate that has taken this much effort for each move whose score is wanted goes no deeper.
/// The last round costs about twice as much as all before it.
const EFFORT_PER_SCORE: u64 = 60_000;
/// The same for an opponent's move.
const EFFORT_PER_MOVE: u64 = 1_000_000;
/// Now and then one depth costs a hundred times the last. It is abandoned at this.
const MOST_EFFORT: u64 = 10_000_000;
const DEEPEST_ESTIMATE: u32 = 12;

/// Which scores are wanted. To prove a move no better than another is far cheaper than to score it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Wanted {
    All,
    Best,
    /// The best, and this move's, which wins a tie.
    BestAnd(Move),
}

/// How far an opponent sees.
pub(crate) struct Strength {
    /// Placements, its own move among them, unless [`EFFORT_PER_MOVE`] is spent first.
    pub depth: u32,
    pub exact_empties: u32,
}

/// The moves with their scores in discs, best first. Of those not wanted, the score is a ceiling.
pub(crate) async fn rate(position: Game, wanted: Wanted, exact: bool) -> Vec<(Move, i32)> {
    let effort = EFFORT_PER_SCORE * if wanted == Wanted::All { 6 } else { 2 };
    let limit = (!exact).then_some((DEEPEST_ESTIMATE, effort));
    let moves = deepen(position, position.moves(), wanted, limit).await;
    let in_discs =
        |(choice, score): (Move, i32)| (choice, (score + score.signum() * DISC / 2) / DISC);
    moves.into_iter().map(in_discs).collect()
}

/// The best of some moves. Of equals it takes the one that came first.
pub(crate) async fn best_move(
    position: Game,
    moves: impl Iterator<Item = Move>,
    strength: Strength,
) -> Move {
    let limit =
        (position.empties() > strength.exact_empties).then_some((strength.depth, EFFORT_PER_MOVE));
    let moves = deepen(position, moves, Wanted::Best, limit).await;
    moves.first().map_or(Move::Pass, |&(choice, _)| choice)
}

/// Scores moves in ever deeper rounds, up to a `limit` of depth and effort, or else to the end.
async fn deepen(
    position: Game,
    moves: impl Iterator<Item = Move>,
    wanted: Wanted,
    limit: Option<(u32, u64)>,
) -> Vec<(Move, i32)> {
    let mut moves: Vec<_> = moves.map(|choice| (choice, 0)).collect();
    let (mut search, last) = (Search::new(), position.empties().saturating_sub(1));
    let Some((deepest, effort)) = limit else {
        // A glance ahead puts the likely best first.
        round(&mut search, position, &mut moves, wanted, last / 4).await;
        round(&mut search, position, &mut moves, wanted, last + 1).await;
        return moves;
    };
    search.most_effort = MOST_EFFORT;
    for depth in 0..last.min(deepest) {
        let mut deeper = moves.clone();
        round(&mut search, position, &mut deeper, wanted, depth).await;
        if search.effort() <= MOST_EFFORT {
            moves = deeper;
        }
        if search.effort() > effort {
            break;
        }
    }
    moves
}

/// Scores the moves by looking `depth` placements beyond each, and sorts them.
async fn round(
    search: &mut Search,
    position: Game,
    moves: &mut [(Move, i32)],
    wanted: Wanted,
    depth: u32,
) {
    moves.sort_by_key(|&(choice, _)| wanted != Wanted::BestAnd(choice));
    let mut floor = -BEYOND;
    for (choice, score) in moves.iter_mut() {
        let next = position.after(*choice);
        *score = search.reply(next, depth, floor, BEYOND).await;
        if wanted != Wanted::All {
            floor = floor.max(*score);
        }
    }
    moves.sort_by_key(|&(_, score)| Reverse(score));
}
