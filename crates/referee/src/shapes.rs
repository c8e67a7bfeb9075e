//! What the two pieces look like, learnt from the screen.

use othello::{Board, Side, Square, Squares};
use serde::{Deserialize, Serialize};

use crate::bitmap::{Area, Bitmap};
use crate::blink::Blink;
use crate::eye::Eye;
use crate::grid::Pixels;

/// How many pixels a piece may differ by and still be itself.
const TOLERANCE: u32 = 4;

/// What a square shows.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Content {
    Empty,
    Piece(Side),
    /// A box, a message, or something half drawn.
    Other,
}

impl Content {
    /// A board with this on a square, unless this is [`Content::Other`].
    pub fn put(self, board: Board, square: Square) -> Board {
        match self {
            Self::Empty => board.with(square, None),
            Self::Piece(side) => board.with(square, Some(side)),
            Self::Other => board,
        }
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct PieceShapes {
    empty: Pixels,
    white: Pixels,
    black: Pixels,
}

impl PieceShapes {
    /// Learns from a board at rest, on which only the cursor's square cannot be trusted.
    ///
    /// Which piece is White is told by the samples under the scores; failing that, by the scores
    /// or the opening position.
    pub fn learn(eye: &Eye, blink: &Blink) -> Option<Self> {
        let cursor = blink.spot.square();
        let squares = Squares::ALL.iter().filter(|&square| Some(square) != cursor);
        let all: Vec<Pixels> = squares.map(|square| eye.pixels(square)).collect();
        let mut kinds = all.clone();
        kinds.sort_by_key(|&pixels| (pixels.count_ones(), pixels));
        kinds.dedup();
        let (empty, first, seconds) = match kinds[..] {
            [empty, first, second] => (empty, first, vec![second]),
            [first, second] if first != 0 => (0, first, vec![second]),
            [0, only] | [only] if only != 0 => (0, only, missing_piece(only, blink)),
            _ => return None,
        };
        let count = |look: Pixels| all.iter().filter(|&&pixels| pixels == look).count() as u32;
        let margins = eye.grid?.margins();
        let has_sample = |side: usize, look| holds_sample(&eye.bitmap, &margins[side], look);
        let by_samples = |shapes: &Self| {
            let [white, black] = [shapes.white, shapes.black];
            has_sample(0, white)
                && has_sample(1, black)
                && !(has_sample(0, black) && has_sample(1, white))
        };
        let by_opening = |shapes: &Self| {
            let mut whites = Board::OPENING.discs(Side::White).iter();
            count(empty) >= 59 && whites.any(|s| Some(s) != cursor && eye.pixels(s) == shapes.white)
        };
        let by_scores = |shapes: &Self| match eye.margins.scores {
            [Some(white), Some(black)] => {
                let (lead, seen) = (
                    white.cmp(&black),
                    count(shapes.white).cmp(&count(shapes.black)),
                );
                white.abs_diff(black) > 1 && lead == seen
            }
            _ => false,
        };
        let guesses = seconds
            .into_iter()
            .flat_map(|second| [(first, second), (second, first)])
            .map(|(white, black)| Self {
                empty,
                white,
                black,
            });
        let clues: [&dyn Fn(&Self) -> bool; 3] = [&by_samples, &by_scores, &by_opening];
        clues
            .into_iter()
            .find_map(|clue| guesses.clone().find(clue))
    }

    pub fn of(self, pixels: Pixels) -> Content {
        let known = [
            (self.empty, Content::Empty),
            (self.white, Content::Piece(Side::White)),
            (self.black, Content::Piece(Side::Black)),
        ];
        let distances = known.map(|(known, look)| ((known ^ pixels).count_ones(), look));
        let nearest = distances.into_iter().min_by_key(|&(distance, _)| distance);
        nearest
            .filter(|&(distance, _)| distance <= TOLERANCE)
            .map_or(Content::Other, |(_, look)| look)
    }
}

/// Guesses at the shape of a side that has no piece in plain sight, the likeliest first. Its last
/// piece is under the cursor; or else it has been wiped out, and any shape will do.
fn missing_piece(other: Pixels, cursor: &Blink) -> Vec<Pixels> {
    let mut shown = cursor.shapes.clone();
    shown.retain(|&pixels| pixels != other && pixels != 0 && cursor.spot.square().is_some());
    shown.sort_by_key(|pixels| (pixels ^ other).count_ones());
    shown.push(!0);
    shown
}

fn holds_sample(bitmap: &Bitmap, margin: &Area, look: Pixels) -> bool {
    margin
        .y
        .clone()
        .any(|y| margin.x.clone().any(|x| bitmap.block(x, y, 9, 8) == look))
}
