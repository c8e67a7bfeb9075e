//! A guess at the final score from the look of a board.

use crate::{Direction, Game, Squares};

/// The search counts in this many parts of a disc.
pub(super) const DISC: i32 = 64;
pub(super) const FEATURES: usize = 12;
/// Each row of weights serves this many counts of empty squares.
pub(super) const STAGE: u32 = 4;

pub(super) type Weights = [[i32; FEATURES]; 15];

/// What each of the [`features`] is worth, from the end of the game back. `fit.rs` makes the table.
#[rustfmt::skip]
pub(super) const WEIGHTS: Weights = [
    [ -67,  206,   56,  151,  151,  -15,  -49,  -35,  -27,    6,  -29,   51],
    [  33,  139,   41,  179,   22,  159,  -54,   27,   53,   -4,  -17,   67],
    [  23,  187,   23,  149,    0,  264,  -62,   70,   89,  -18,    0,   88],
    [ -29,  189,   12,  133,   11,  363,  -58,  125,  101,    1,    5,  107],
    [ -31,  189,    3,  117,    8,  404,  -60,  211,   46,  -31,   18,  119],
    [ -42,  184,   -3,  103,   -3,  431,  -65,  306,  -56,  -51,   23,  137],
    [ -53,  166,  -10,   95,   31,  498,  -66,  414, -121,  -84,   28,  157],
    [ -58,  154,  -17,   86,   39,  523,  -69,  517, -224, -166,   40,  175],
    [ -50,  116,  -14,   76,    1,  475,  -81,  598, -379, -258,   45,  210],
    [ -44,   82,  -18,   68,  -10,  392,  -82,  719, -564, -356,   48,  251],
    [ -82,   74,  -22,   61,    6,  285,  -81,  829, -757, -407,   39,  307],
    [ -80,   60,  -15,   54,   36,  165,  -89,  947, -950, -432,   30,  375],
    [ -96,   54,    1,   43,  -10,  251, -104, 1129, -1056, -531,   17,  451],
    [ -91,  138,  -16,   62,  -20,  121,  -61, 1033, -1360, -584,  -29,  739],
    [  41,  328,   25,   73,  -41,    0,   25,    0, -1444,    0,    0,    0],
];

/// The mover's likely final lead, in parts of a [`DISC`].
pub(super) fn estimate(position: Game, weights: &Weights) -> i32 {
    let stage = ((position.empties() / STAGE) as usize).min(weights.len() - 1);
    let terms = features(position).into_iter().zip(weights[stage]);
    let sum: i32 = terms.map(|(feature, weight)| feature * weight).sum();
    sum.clamp(-64 * DISC, 64 * DISC)
}

/// Having the move, having the last move, and by how much the mover leads in each of the [`assets`].
pub(super) fn features(position: Game) -> [i32; FEATURES] {
    let (own, other) = (assets(position), assets(position.swapped()));
    std::array::from_fn(|index| match index {
        0 => 1,
        1 => (position.empties() % 2) as i32,
        _ => own[index - 2] as i32 - other[index - 2] as i32,
    })
}

#[inline]
fn assets(position: Game) -> [u32; FEATURES - 2] {
    let (own, empty) = (position.own, position.empty_squares());
    let moves = position.legal_squares();
    let mobility = moves.len();
    let corners = own & Squares::CORNERS;
    let by_open_corner = own & (empty & Squares::CORNERS).widened();
    [
        own.len(),
        mobility,
        // The first few moves matter most.
        mobility.min(4),
        (moves & Squares::CORNERS).len(),
        (own & empty.widened()).len(),
        corners.len(),
        (by_open_corner - Squares::EDGES).len(),
        (by_open_corner & Squares::EDGES).len(),
        (own & Squares::EDGES).len(),
        anchored(corners, own & Squares::EDGES).len(),
    ]
}

/// The discs of an edge that an unbroken run joins to a corner: most of the stable ones, cheaply.
fn anchored(corners: Squares, edges: Squares) -> Squares {
    let mut joined = corners;
    loop {
        let row = joined.shifted(Direction::East) | joined.shifted(Direction::West);
        let column = joined.shifted(Direction::North) | joined.shifted(Direction::South);
        let grown = joined | (row | column) & edges;
        if grown == joined {
            return joined;
        }
        joined = grown;
    }
}
