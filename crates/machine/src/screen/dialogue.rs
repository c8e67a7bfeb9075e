//! The system ROM's menu and its questions. Every system ROM draws them in the same places, so a
//! look at a few cells finds them.

use astrocade::Picture;

use super::font::{Font, GLYPH_HEIGHT, GLYPH_WIDTH, Shape};

/// The width and the height of a character's cell.
const CELL: usize = 8;
/// Where the first line of a menu starts, with its digit. A hyphen follows.
const MENU_AT: (usize, usize) = (16, 12);
/// Where a question starts, and how.
const QUESTION: ((usize, usize), &str) = ((8, 32), "ENTER");

/// What the system ROM is asking, for itself or for a cartridge. Digits answer it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialogue {
    /// Which of so many programs is to start.
    Menu(u8),
    /// A number, such as that of the players.
    Question,
}

impl Dialogue {
    pub(crate) fn on(picture: &Picture, font: &Font) -> Option<Self> {
        let is_written = |(x, y): (usize, usize), text: &str| {
            let mut cells = text.chars().zip((x..).step_by(CELL));
            cells.all(|(it, x)| font.shape(it) == Some(shape_at(picture, x, y)))
        };
        let lines = (1..=9).zip((MENU_AT.1..).step_by(CELL));
        let listed = lines.take_while(|&(number, y)| {
            // The hyphen may stand a space away.
            let hyphens = [1, 2].map(|cells| (MENU_AT.0 + cells * CELL, y));
            is_written((MENU_AT.0, y), &number.to_string())
                && hyphens.into_iter().any(|at| is_written(at, "-"))
        });
        match listed.last() {
            Some((count, _)) => Some(Self::Menu(count)),
            None => is_written(QUESTION.0, QUESTION.1).then_some(Self::Question),
        }
    }

    /// The number of the program that is listed on a row of the console's pixels.
    pub fn number_on(self, row: u8) -> Option<u8> {
        let number = (usize::from(row).checked_sub(MENU_AT.1)? / CELL + 1) as u8;
        matches!(self, Self::Menu(count) if number <= count).then_some(number)
    }
}

/// What differs from the paper in a cell, whose last column is never ink.
fn shape_at(picture: &Picture, x: usize, y: usize) -> Shape {
    let colour = |x: usize, y: usize| picture.area_row(2 * y)[2 * x];
    let paper = colour(x + CELL - 1, y);
    let pixels = (y..y + GLYPH_HEIGHT).flat_map(|y| (x..x + GLYPH_WIDTH).map(move |x| (x, y)));
    pixels.fold(0, |shape, (x, y)| {
        shape << 1 | Shape::from(colour(x, y) != paper)
    })
}
