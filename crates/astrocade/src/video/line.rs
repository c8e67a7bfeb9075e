//! Turning one line's bytes into dots.

use std::ops::Range;

use super::{Picture, VideoRegisters};
use crate::timing::FETCHES_PER_LINE;

/// The bytes of screen RAM that one line shows.
pub type Row = [u8; FETCHES_PER_LINE];
type Dots = [u8; Picture::WIDTH];

/// The pixels in a line, with the border. Each is two dots wide.
pub const PIXELS: usize = Picture::WIDTH / 2;
/// A *cell* is the pixels of one byte. The border has cells too.
pub const CELL_PIXELS: usize = 4;
const CELL_DOTS: usize = 2 * CELL_PIXELS;
const CELLS: usize = PIXELS / CELL_PIXELS;
pub const BORDER_CELLS: usize = Picture::AREA_LEFT / CELL_DOTS;

/// The values of two pixels, and above them a bit that is set left of the boundary.
type Couple = u8;
const LEFT: Couple = 0x10;

/// A line, ready to be painted in whatever colours.
#[derive(Clone)]
pub struct Couples([[Couple; 2]; CELLS]);

/// The video registers, in the form that drawing needs.
#[derive(Clone)]
pub struct Painter {
    /// The dots of each couple. With an entry for every byte, no lookup needs a check.
    dots: [[u8; 4]; 256],
    /// [`LEFT`] for each cell that is. The left border is on the left wherever the boundary is.
    sides: [Couple; CELLS],
    background: u8,
}

impl Painter {
    pub fn new(registers: &VideoRegisters) -> Self {
        let boundary = BORDER_CELLS + usize::from(registers.boundary_and_background & 0x3F);
        let mut painter = Self {
            dots: [[0; _]; _],
            sides: std::array::from_fn(|cell| if cell < boundary { LEFT } else { 0 }),
            background: (registers.boundary_and_background >> 6) * 0x55,
        };
        for (register, colour) in (0..).zip(registers.colours) {
            painter.set_colour(register, colour);
        }
        painter
    }

    /// Takes on the value of one of the eight colour registers.
    #[inline]
    pub fn set_colour(&mut self, register: u8, colour: u8) {
        let (side, value) = (usize::from(register & 4) * 4, usize::from(register & 3));
        for neighbour in 0..4 {
            self.dots[side + value * 4 + neighbour][..2].fill(colour);
            self.dots[side + neighbour * 4 + value][2..].fill(colour);
        }
    }

    /// A line that shows `row`, or else only the background.
    pub fn prepare(&self, row: Option<&Row>) -> Couples {
        let mut bytes = [self.background; CELLS];
        if let Some(row) = row {
            bytes[BORDER_CELLS..][..row.len()].copy_from_slice(row);
        }
        let mut couples = [[0; 2]; CELLS];
        for ((couples, pixels), side) in couples.iter_mut().zip(bytes).zip(self.sides) {
            *couples = couples_of(pixels, side);
        }
        Couples(couples)
    }

    /// Paints one or more pixels of a line. Those before them are left alone; one after them may be
    /// painted too early.
    #[inline]
    pub fn paint(&self, couples: &Couples, pixels: Range<usize>, line: &mut Dots) {
        let range = pixels.start / 2..pixels.end.div_ceil(2);
        let places = &mut line.as_chunks_mut::<4>().0[range.clone()];
        let [a, b, ..] = places[0];
        for (place, &couple) in places.iter_mut().zip(&couples.0.as_flattened()[range]) {
            *place = self.dots[usize::from(couple)];
        }
        if pixels.start % 2 == 1 {
            places[0][..2].copy_from_slice(&[a, b]);
        }
    }

    /// Paints the bytes of a row that have their bit set in `columns`, on both of its lines.
    #[inline]
    pub fn touch_up(&self, row: &Row, mut columns: u64, lines: &mut [Dots; 2]) {
        while let column @ ..FETCHES_PER_LINE = columns.trailing_zeros() as usize {
            let cell = BORDER_CELLS + column;
            let couples = couples_of(row[column], self.sides[cell]);
            let dots = couples.map(|couple| self.dots[usize::from(couple)]);
            for line in &mut *lines {
                line[cell * CELL_DOTS..][..CELL_DOTS].copy_from_slice(dots.as_flattened());
            }
            columns &= columns - 1;
        }
    }
}

#[inline(always)]
fn couples_of(pixels: u8, side: Couple) -> [Couple; 2] {
    [pixels >> 4 | side, pixels & 0x0F | side]
}
