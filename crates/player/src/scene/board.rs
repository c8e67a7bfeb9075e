//! What is shown of a board game: marks over the program's own board, and the panels beside it.

use std::fmt;

use super::layout::pixel_in;
use super::{PushButton, Rect};

/// A place on a board of eight by eight, counted from its top left corner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cell {
    pub column: i32,
    pub row: i32,
}

impl Cell {
    pub fn at(column: i32, row: i32) -> Self {
        Self { column, row }
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..64).map(|index| Self::at(index % 8, index / 8))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = char::from(b'a' + self.column as u8);
        write!(formatter, "{letter}{}", self.row + 1)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Disc {
    White,
    Black,
}

/// The middles of a1 and h8, in the console's pixels.
#[derive(Clone, Copy, PartialEq)]
pub struct Corners(pub [(usize, usize); 2]);

impl Corners {
    /// Where the board is, given where all of the picture's lines are.
    pub fn board_in(self, raster: Rect) -> Rect {
        // A square is an even number of pixels high, and its middle is above that pixel.
        let [a1, h8] = self.0.map(|pixel| pixel_in(raster, pixel).at((0.5, 0.0)));
        let middle = (f32::midpoint(a1.0, h8.0), f32::midpoint(a1.1, h8.1));
        Rect::around(middle, (h8.0 - a1.0) * 8.0 / 7.0, (h8.1 - a1.1) * 8.0 / 7.0)
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct Marks {
    /// Whether a cell can be clicked.
    pub is_open: bool,
    /// Where a disc is about to go, while the cursor is on its way.
    pub chosen: Option<(Cell, Disc)>,
    /// The disc that the flashing cursor is on.
    pub covered: Option<(Cell, Disc)>,
    pub last: Option<Cell>,
    pub legal: Vec<Cell>,
    /// The best first.
    pub scores: Vec<(Cell, i32)>,
}

#[derive(Clone, Default, PartialEq)]
pub struct GamePanel {
    pub title: String,
    /// White's name and discs, and Black's.
    pub scores: Option<[(&'static str, u32); 2]>,
    pub to_move: Option<Disc>,
    pub status: String,
    /// White's and Black's in turn. None stands for White's where the list begins with Black.
    pub moves: Vec<Option<String>>,
    /// How far they have been scrolled back from the latest.
    pub lines_back: usize,
    /// The last position, which the program hides behind its last words.
    pub last_board: Option<Vec<(Cell, Disc)>>,
    pub buttons: Vec<PushButton>,
}

#[derive(Clone, PartialEq)]
pub struct ReviewPanel {
    pub board: Vec<(Cell, Disc)>,
    /// The move that was made here, and the best one.
    pub played: Option<(Cell, Disc)>,
    pub best: Option<Cell>,
    /// The cells that can be tried, while the user looks for a better move.
    pub open: Vec<Cell>,
    pub heading: String,
    pub verdict: String,
    /// White's lead under best play, before each move and at the end. Empty until it is known.
    pub leads: Vec<i32>,
    pub at: usize,
    /// Each with its turn and its loss.
    pub costliest: Vec<(usize, String, i32)>,
    pub buttons: Vec<PushButton>,
}

/// What a review offers, besides stepping.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ReviewButton {
    Mistakes,
    Retry,
    PlayFromHere,
}
