//! How the period strategies look ahead, and how they judge a board.

use crate::{Board, Side, Square, Squares};

/// How good a board is for a side; it must be the negative of how good it is for the other.
pub(crate) type Judgement = fn(Board, Side) -> i32;

/// One disc of a finished game outweighs any judgement.
const FINAL_DISC: i32 = 10_000;
const BEST: i32 = 65 * FINAL_DISC;

/// A quarter of the board, from the corner: corners are best, and their neighbours give them away.
const SQUARE_VALUES: [[i32; 4]; 4] = [
    [60, -12, 8, 5],
    [-12, -24, -2, -1],
    [8, -2, 3, 1],
    [5, -1, 1, 1],
];
/// The value of a corner's neighbour once there is no corner to give away.
const BESIDE_TAKEN_CORNER: i32 = 4;

/// The worth to `side` of playing on `square`, looking `depth` moves further.
pub(crate) fn worth(board: Board, side: Side, square: Square, depth: u32, judge: Judgement) -> i32 {
    let next = board.after(side, square);
    -negamax(next, side.other(), depth, judge, -BEST, BEST)
}

fn negamax(
    board: Board,
    side: Side,
    depth: u32,
    judge: Judgement,
    floor: i32,
    ceiling: i32,
) -> i32 {
    let squares = board.legal_squares(side);
    if squares.is_empty() {
        return if board.legal_squares(side.other()).is_empty() {
            FINAL_DISC * lead(side, |side| board.discs(side).len() as i32)
        } else {
            -negamax(board, side.other(), depth, judge, -ceiling, -floor)
        };
    }
    if depth == 0 {
        return judge(board, side);
    }
    let mut best = floor;
    for square in squares.iter() {
        let next = board.after(side, square);
        let reply = negamax(next, side.other(), depth - 1, judge, -ceiling, -best);
        best = best.max(-reply);
        if best >= ceiling {
            break;
        }
    }
    best
}

/// The sum of the square values.
pub(crate) fn by_squares(board: Board, side: Side) -> i32 {
    let empty = board.empty_squares();
    lead(side, |side| {
        let discs = board.discs(side).iter();
        discs.map(|square| square_value(square, empty)).sum()
    })
}

/// Position, mobility and stable discs together.
pub(crate) fn by_mobility(board: Board, side: Side) -> i32 {
    by_squares(board, side)
        + 8 * lead(side, |side| board.mobility(side) as i32)
        + 10 * lead(side, |side| board.stable_discs(side).len() as i32)
}

fn lead(side: Side, measure: impl Fn(Side) -> i32) -> i32 {
    measure(side) - measure(side.other())
}

fn square_value(square: Square, empty: Squares) -> i32 {
    let from_edge = |place: i32| place.min(7 - place) as usize;
    let (column, row) = (from_edge(square.column()), from_edge(square.row()));
    let corner = Square::at(square.column() / 4 * 7, square.row() / 4 * 7);
    if column.max(row) == 1 && corner.is_some_and(|corner| !empty.contains(corner)) {
        BESIDE_TAKEN_CORNER
    } else {
        SQUARE_VALUES[row][column]
    }
}
