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
const DEEPEST_ESTIMATE: u32 = 12;

/// Which scores are wanted. To prove a move no better than another is far cheaper than to score it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Wanted {
    All,
    Best,
    /// The best, and this move's, which wins a tie.
    BestAnd(Move),
}

/// The moves with their scores in discs, best first. Of those not wanted, the score is a ceiling.
pub(crate) async fn rate(position: Game, wanted: Wanted, exact: bool) -> Vec<(Move, i32)> {
    let mut search = Search::new();
    let mut moves: Vec<_> = position.moves().map(|choice| (choice, 0)).collect();
    let last = position.empties().saturating_sub(1);
    if exact {
        // A glance ahead puts the likely best first.
        round(&mut search, position, &mut moves, wanted, last / 4).await;
        round(&mut search, position, &mut moves, wanted, last + 1).await;
    } else {
        let scores = if wanted == Wanted::All { 6 } else { 2 };
        for depth in 0..last.min(DEEPEST_ESTIMATE) {
            round(&mut search, position, &mut moves, wanted, depth).await;
            if search.effort() > scores * EFFORT_PER_SCORE {
                break;
            }
        }
    }
    let in_discs = |score: i32| (score + score.signum() * DISC / 2) / DISC;
    let moves = moves.into_iter();
    moves
        .map(|(choice, score)| (choice, in_discs(score)))
        .collect()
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
