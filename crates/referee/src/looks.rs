//! What the two pieces look like, learnt from the screen.

use othello::{Board, Side, Square, Squares};

use crate::bitmap::{Area, Bitmap};
use crate::eye::Eye;
use crate::grid::Pixels;

/// How many pixels a piece may differ by and still be itself.
const TOLERANCE: u32 = 4;

/// What a square shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Look {
    Empty,
    Piece(Side),
    /// A box, a message, or something half drawn.
    Other,
}

impl Look {
    /// A board with this on a square, unless this is [`Look::Other`].
    pub fn put(self, board: Board, square: Square) -> Board {
        match self {
            Self::Empty => board.with(square, None),
            Self::Piece(side) => board.with(square, Some(side)),
            Self::Other => board,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Looks {
    empty: Pixels,
    white: Pixels,
    black: Pixels,
}

impl Looks {
    /// Learns from a board at rest, on which only the cursor's square cannot be trusted.
    ///
    /// Which piece is White is told by the samples under the scores; failing that, by the opening
    /// position or, later in a game, by the scores.
    pub fn learn(eye: &Eye, cursor: Option<Square>) -> Option<Self> {
        let squares = Squares::ALL.iter().filter(|&square| Some(square) != cursor);
        let all: Vec<Pixels> = squares.map(|square| eye.pixels(square)).collect();
        let mut kinds = all.clone();
        kinds.sort_by_key(|&pixels| (pixels.count_ones(), pixels));
        kinds.dedup();
        let (empty, first, second) = match kinds[..] {
            [empty, first, second] => (empty, first, second),
            [first, second] if first != 0 => (0, first, second),
            _ => return None,
        };
        let count = |look: Pixels| all.iter().filter(|&&pixels| pixels == look).count() as u32;
        let margins = eye.grid?.margins();
        let has_sample = |side: usize, look| holds_sample(&eye.bitmap, &margins[side], look);
        let by_samples = |looks: &Self| {
            let [white, black] = [looks.white, looks.black];
            has_sample(0, white)
                && has_sample(1, black)
                && !(has_sample(0, black) && has_sample(1, white))
        };
        let by_opening = |looks: &Self| {
            let mut whites = Board::OPENING.discs(Side::White).iter();
            count(empty) >= 59 && whites.any(|s| Some(s) != cursor && eye.pixels(s) == looks.white)
        };
        let by_scores = |looks: &Self| match eye.margins.scores {
            [Some(white), Some(black)] => {
                let (lead, seen) = (
                    white.cmp(&black),
                    count(looks.white).cmp(&count(looks.black)),
                );
                white.abs_diff(black) > 1 && lead == seen
            }
            _ => false,
        };
        let both = [(first, second), (second, first)].map(|(white, black)| Self {
            empty,
            white,
            black,
        });
        let clues: [&dyn Fn(&Self) -> bool; 3] = [&by_samples, &by_opening, &by_scores];
        clues
            .into_iter()
            .find_map(|clue| both.into_iter().find(clue))
    }

    pub fn of(self, pixels: Pixels) -> Look {
        let known = [
            (self.empty, Look::Empty),
            (self.white, Look::Piece(Side::White)),
            (self.black, Look::Piece(Side::Black)),
        ];
        let distances = known.map(|(known, look)| ((known ^ pixels).count_ones(), look));
        let nearest = distances.into_iter().min_by_key(|&(distance, _)| distance);
        nearest
            .filter(|&(distance, _)| distance <= TOLERANCE)
            .map_or(Look::Other, |(_, look)| look)
    }
}

fn holds_sample(bitmap: &Bitmap, margin: &Area, look: Pixels) -> bool {
    margin
        .y
        .clone()
        .any(|y| margin.x.clone().any(|x| bitmap.block(x, y, 9, 8) == look))
}
