//! Where the board is on the screen.

use othello::{Move, Square, Squares};
use serde::{Deserialize, Serialize};

use crate::bitmap::{Area, Bitmap, HEIGHT, WIDTH};

/// From one line of the grid to the next.
const ACROSS: i32 = 10;
const DOWN: i32 = 9;

/// Columns to the right and rows down, each from -1 to 1.
pub(crate) type Heading = (i32, i32);

/// Every heading, the straight ones first.
#[rustfmt::skip]
pub(crate) const HEADINGS: [Heading; 8] =
    [(1, 0), (-1, 0), (0, -1), (0, 1), (1, 1), (1, -1), (-1, 1), (-1, -1)];

/// A place for the cursor: a square, or one of the ring just outside the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Spot {
    pub column: i32,
    pub row: i32,
}

impl Spot {
    pub const COUNT: usize = 100;

    pub fn all() -> impl Iterator<Item = Self> {
        (-1..=8).flat_map(|row| (-1..=8).map(move |column| Self { column, row }))
    }

    pub fn index(self) -> usize {
        ((self.row + 1) * 10 + self.column + 1) as usize
    }

    pub fn square(self) -> Option<Square> {
        Square::at(self.column, self.row)
    }

    /// What a pull of the trigger here asks for.
    pub fn as_move(self) -> Move {
        self.square().map_or(Move::Pass, Move::Place)
    }

    pub fn heading_to(self, other: Self) -> Heading {
        (
            (other.column - self.column).signum(),
            (other.row - self.row).signum(),
        )
    }

    /// The same, along the column first and then along the row.
    pub fn straight_heading_to(self, other: Self) -> Heading {
        match self.heading_to(other) {
            (right, 0) => (right, 0),
            (_, down) => (0, down),
        }
    }

    /// How many straight steps it is to another.
    pub fn steps_to(self, other: Self) -> u32 {
        self.column.abs_diff(other.column) + self.row.abs_diff(other.row)
    }

    /// The heading that leaves the board soonest.
    pub fn nearest_way_out(self) -> Heading {
        let squares_ahead = [7 - self.column, self.column, self.row, 7 - self.row];
        let ways = HEADINGS.into_iter().zip(squares_ahead);
        ways.min_by_key(|way| way.1).map_or((1, 0), |way| way.0)
    }

    /// The neighbour in a direction, stopping at the ring.
    pub fn moved(self, (right, down): Heading) -> Self {
        Self {
            column: (self.column + right).clamp(-1, 8),
            row: (self.row + down).clamp(-1, 8),
        }
    }
}

impl From<Square> for Spot {
    fn from(square: Square) -> Self {
        Self {
            column: square.column(),
            row: square.row(),
        }
    }
}

/// The 9 by 8 pixels between the lines of a square.
pub(crate) type Pixels = u128;

/// The top left corner of nine lines by nine.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Grid {
    left: i32,
    top: i32,
}

impl Grid {
    /// Finds a grid that is whole, or whose middle `is_covered` by something that belongs there.
    pub fn find(bitmap: &Bitmap, is_covered: impl Fn(Self) -> bool) -> Option<Self> {
        let tops = 0..HEIGHT - 8 * DOWN;
        let mut grids =
            tops.flat_map(|top| (0..WIDTH - 8 * ACROSS).map(move |left| Self { left, top }));
        grids.find(|&grid| {
            let has_lines = |n| grid.has_lines(bitmap, n);
            let is_open = |square: Square| grid.pixels(bitmap, square.into()).count_ones() < 60;
            [0, 8].into_iter().all(has_lines)
                && Squares::ALL.iter().any(is_open)
                && ((1..8).all(has_lines) || is_covered(grid))
        })
    }

    /// Whether a line across, and the one down that has its number, are whole.
    fn has_lines(self, bitmap: &Bitmap, line: i32) -> bool {
        self.ink_across(bitmap, line) == 8 * ACROSS - 1
            && (1..8 * DOWN).all(|y| bitmap.bits(self.left + line * ACROSS, self.top + y, 1) == 1)
    }

    /// The ink on a horizontal line, but for its ends.
    fn ink_across(self, bitmap: &Bitmap, line: i32) -> i32 {
        let y = self.top + line * DOWN;
        let halves = [
            bitmap.bits(self.left + 1, y, 39),
            bitmap.bits(self.left + 40, y, 40),
        ];
        halves.iter().map(|half| half.count_ones() as i32).sum()
    }

    /// Whether the board is still there, though something may lie over it.
    pub fn is_shown(self, bitmap: &Bitmap) -> bool {
        [0, 8]
            .iter()
            .all(|&line| self.ink_across(bitmap, line) > 6 * ACROSS)
    }

    /// Whether the two lines through the middle are whole.
    pub fn has_middle(self, bitmap: &Bitmap) -> bool {
        self.has_lines(bitmap, 4)
    }

    pub fn pixels(self, bitmap: &Bitmap, spot: Spot) -> Pixels {
        let Area { x, y } = self.area(spot);
        bitmap.block(x.start, y.start, ACROSS as u32 - 1, DOWN - 1)
    }

    pub fn area(self, spot: Spot) -> Area {
        let (x, y) = (self.left + spot.column * ACROSS, self.top + spot.row * DOWN);
        Area {
            x: x + 1..x + ACROSS,
            y: y + 1..y + DOWN,
        }
    }

    pub fn board_area(self) -> Area {
        Area {
            x: self.left..self.left + 8 * ACROSS,
            y: self.top..self.top + 8 * DOWN,
        }
    }

    /// The screen to the left of the board, which is White's, and to its right.
    pub fn margins(self) -> [Area; 2] {
        [0..self.left, self.left + 8 * ACROSS + 1..WIDTH].map(|x| Area { x, y: 0..HEIGHT })
    }

    /// The pixel at the middle of a square.
    pub fn centre(self, square: Square) -> (usize, usize) {
        let Area { x, y } = self.area(square.into());
        (x.start as usize + 4, y.start as usize + 4)
    }
}
