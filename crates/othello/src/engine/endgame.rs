//! The last few squares, where trying each is quicker than sorting or remembering.

use crate::{Game, Move, Squares};

/// With no more empty squares than this, [`finish`] takes over.
pub(super) const FEW_EMPTIES: u32 = 6;

const QUADRANTS: [u64; 4] = [
    0x0F0F_0F0F,
    0xF0F0_F0F0,
    0x0F0F_0F0F << 32,
    0xF0F0_F0F0 << 32,
];

/// The exact score in discs if it is between `floor` and `ceiling`, and otherwise a bound beyond
/// them. Adds the positions that it visits to `effort`.
pub(super) fn finish(position: Game, floor: i32, ceiling: i32, effort: &mut u64) -> i32 {
    let empty = position.empty_squares();
    let odd = QUADRANTS
        .into_iter()
        .filter(|&quadrant| (Squares(quadrant) & empty).len() % 2 == 1);
    try_each(position, Squares(odd.sum()), floor, ceiling, effort)
}

/// `odd` is the quadrants with an odd number of empty squares. They are tried first, since the
/// side that opens one tends to have the last move there.
fn try_each(position: Game, odd: Squares, floor: i32, ceiling: i32, effort: &mut u64) -> i32 {
    const NO_MOVE: i32 = -65;
    *effort += 1;
    if position.is_full_or_passed_out() {
        return position.final_score();
    }
    let mut best = NO_MOVE;
    if position.has_discs_left() {
        let empty = position.empty_squares();
        for squares in [empty & odd, empty - odd] {
            for square in squares.iter() {
                let flips = position.flips(square);
                if flips.is_empty() {
                    continue;
                }
                let next = position.after_placing(square, flips);
                best = best.max(if next.empties() == 0 {
                    -next.final_score()
                } else {
                    let quadrant = QUADRANTS[(square.row() / 4 * 2 + square.column() / 4) as usize];
                    -try_each(
                        next,
                        odd ^ Squares(quadrant),
                        -ceiling,
                        -floor.max(best),
                        effort,
                    )
                });
                if best >= ceiling {
                    return best;
                }
            }
        }
    }
    if best == NO_MOVE || position.may_pass_freely() {
        let next = position.after(Move::Pass);
        best = best.max(-try_each(next, odd, -ceiling, -floor.max(best), effort));
    }
    best
}
