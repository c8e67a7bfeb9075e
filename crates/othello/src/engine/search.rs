//! Principal variation search. It is exact when its depth reaches the last empty square.
//!
//! Every function here gives the score if that lies between `floor` and `ceiling`, and otherwise
//! a bound at or beyond the one that it passes. Depth counts placements; a pass is free.

use std::pin::Pin;

use futures_lite::future::yield_now;

use super::endgame::{FEW_EMPTIES, finish};
use super::estimate::{DISC, WEIGHTS, Weights, estimate};
use super::table::{Entry, Table};
use crate::{Game, Move, Squares};

/// More than any score.
pub(super) const BEYOND: i32 = 65 * DISC;

/// Effort is counted in positions of the last few squares. The others cost this many each.
const ESTIMATE_EFFORT: u64 = 5;
const SORTING_EFFORT: u64 = 2;
/// The effort between pauses: under a millisecond.
const SLICE: u64 = 15_000;

/// From this many empty squares, an exact search is long enough to repay sorting by estimate.
const SORT_BY_ESTIMATE: u32 = 10;

/// Only when this much is needed are the opponent's stable discs likely to rule it out.
const LOPSIDED: i32 = 16 * DISC;

pub(super) struct Search {
    table: Table,
    pub weights: Weights,
    effort: u64,
    next_pause: u64,
    /// Beyond this effort it gives up, and its scores mean nothing.
    pub most_effort: u64,
}

impl Search {
    pub fn new() -> Self {
        Self {
            table: Table::new(),
            weights: WEIGHTS,
            effort: 0,
            // Clearing the table was the first slice.
            next_pause: 0,
            most_effort: u64::MAX,
        }
    }

    pub fn effort(&self) -> u64 {
        self.effort
    }

    /// The score of the side whose move has led to `next`. Unless there is no floor yet, it first
    /// asks only whether the move beats the floor, as most do not.
    pub async fn reply(&mut self, next: Game, depth: u32, floor: i32, ceiling: i32) -> i32 {
        if floor > -BEYOND && floor + 1 < ceiling {
            let bound = -self.score(next, depth, -floor - 1, -floor).await;
            if bound <= floor || bound >= ceiling {
                return bound;
            }
        }
        -self.score(next, depth, -ceiling, -floor).await
    }

    /// The score of the side to move.
    pub async fn score(&mut self, position: Game, depth: u32, floor: i32, ceiling: i32) -> i32 {
        if self.effort >= self.next_pause {
            if self.effort > self.most_effort {
                return floor;
            }
            self.next_pause = self.effort + SLICE;
            yield_now().await;
        }
        let empties = position.empties();
        if position.is_full_or_passed_out() {
            position.final_score() * DISC
        } else if depth >= empties && empties <= FEW_EMPTIES {
            let (floor, ceiling) = (floor.div_euclid(DISC), -(-ceiling).div_euclid(DISC));
            finish(position, floor, ceiling, &mut self.effort) * DISC
        } else if depth == 0 {
            self.estimate(position)
        } else {
            self.branch(position, depth.min(empties), floor, ceiling)
                .await
        }
    }

    fn estimate(&mut self, position: Game) -> i32 {
        self.effort += ESTIMATE_EFFORT;
        if position.own.is_empty() || position.other.is_empty() {
            return position.final_score() * DISC;
        }
        estimate(position, &self.weights)
    }

    /// Boxed, because a future cannot hold itself.
    fn branch(
        &mut self,
        position: Game,
        depth: u32,
        floor: i32,
        ceiling: i32,
    ) -> Pin<Box<dyn Future<Output = i32> + Send + '_>> {
        Box::pin(async move {
            let known = self.table.get(position);
            let (mut least, mut most) = match known {
                Some(entry) if u32::from(entry.depth) == depth => {
                    (entry.floor.into(), entry.ceiling.into())
                }
                _ => (-64 * DISC, 64 * DISC),
            };
            if depth == position.empties() && floor >= LOPSIDED {
                let lost = position.swapped().stable_discs().len() as i32;
                most = most.min((64 - 2 * lost) * DISC);
            }
            if most <= floor || least == most {
                return most;
            } else if least >= ceiling {
                return least;
            }

            let (mut best, mut best_move) = (-BEYOND, Move::Pass);
            for (_, choice, next) in
                self.sorted_moves(position, depth, known.map(|entry| entry.best))
            {
                let depth = depth - u32::from(choice != Move::Pass);
                let score = if best == -BEYOND {
                    -self.score(next, depth, -ceiling, -floor).await
                } else {
                    self.reply(next, depth, floor.max(best), ceiling).await
                };
                if score > best {
                    (best, best_move) = (score, choice);
                }
                if best >= ceiling {
                    break;
                }
            }

            if best > floor {
                least = best;
            }
            if best < ceiling {
                most = best;
            }
            self.table.put(Entry {
                position,
                depth: depth as u8,
                floor: least as i16,
                ceiling: most as i16,
                best: best_move,
            });
            best
        })
    }

    /// The moves and where they lead, the most promising first. An exact search prefers those that
    /// leave few replies, since they are the quickest to prove.
    fn sorted_moves(
        &mut self,
        position: Game,
        depth: u32,
        first: Option<Move>,
    ) -> Vec<(i32, Move, Game)> {
        let is_exact = depth == position.empties();
        let mut moves = Vec::with_capacity(16);
        moves.extend(position.moves().map(|choice| {
            let next = position.after(choice);
            let mut cost = 0;
            self.effort += SORTING_EFFORT;
            if is_exact {
                let replies = next.legal_squares();
                cost += 2 * DISC * (replies.len() + (replies & Squares::CORNERS).len()) as i32;
            }
            if depth >= if is_exact { SORT_BY_ESTIMATE } else { 2 } {
                cost += self.estimate(next);
            }
            (
                if first == Some(choice) {
                    i32::MIN
                } else {
                    cost
                },
                choice,
                next,
            )
        }));
        moves.sort_by_key(|&(cost, ..)| cost);
        moves
    }
}
