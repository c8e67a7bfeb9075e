//! Turning one line's bytes into dots.

use std::ops::Range;

use super::{Picture, VideoRegisters};
use crate::timing::FETCHES_PER_LINE;

/// The bytes of screen RAM that one line shows.
pub type Row = [u8; FETCHES_PER_LINE];

/// A line is drawn in cells, each the eight dots of one byte. The border has cells too.
const CELL_DOTS: usize = 8;
const CELLS: usize = Picture::WIDTH / CELL_DOTS;
const BORDER_CELLS: usize = Picture::AREA_LEFT / CELL_DOTS;

/// All that decides how a line looks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Line {
    cells: [u8; CELLS],
    colours: [u8; 8],
    /// The cells before this one use the left colours. The left border always does.
    boundary: u32,
}

impl Line {
    /// A line that shows `row`, or else only the background.
    #[inline]
    pub fn new(registers: &VideoRegisters, row: Option<&Row>) -> Self {
        let background = registers.boundary_and_background >> 6;
        let mut cells = [background * 0x55; CELLS];
        if let Some(row) = row {
            // High resolution takes its pixels from inputs that a stock console grounds (a guess).
            let row = if registers.high_resolution {
                &[0; _]
            } else {
                row
            };
            cells[BORDER_CELLS..][..row.len()].copy_from_slice(row);
        }
        let boundary = BORDER_CELLS as u32 + u32::from(registers.boundary_and_background & 0x3F);
        Self {
            cells,
            colours: registers.colours,
            boundary,
        }
    }

    /// Draws some of the line's dots, and leaves the others as they are.
    pub fn draw_part(&self, dots: Range<usize>, output: &mut [u8; Picture::WIDTH]) {
        let (cells, _) = output.as_chunks_mut::<CELL_DOTS>();
        let first = dots.start / CELL_DOTS;
        let earlier = u64::from_le_bytes(cells[first]);
        // Dots beyond the end are drawn over later, so only those before the start are put back.
        self.draw_cells(first..dots.end.div_ceil(CELL_DOTS), cells);
        let fresh = u64::MAX << (dots.start % CELL_DOTS * 8);
        cells[first] = (u64::from_le_bytes(cells[first]) & fresh | earlier & !fresh).to_le_bytes();
    }

    pub fn draw(&self, output: &mut [u8; Picture::WIDTH]) {
        self.draw_cells(0..CELLS, output.as_chunks_mut().0);
    }

    #[inline]
    fn draw_cells(&self, cells: Range<usize>, output: &mut [[u8; CELL_DOTS]]) {
        let boundary = (self.boundary as usize).clamp(cells.start, cells.end);
        let (right, left) = self.colours.split_at(4);
        for (side, colours) in [(cells.start..boundary, left), (boundary..cells.end, right)] {
            let painter = Painter::new(colours);
            for (dots, &pixels) in output[side.clone()].iter_mut().zip(&self.cells[side]) {
                *dots = painter.paint(pixels);
            }
        }
    }
}

/// Looks up the colours of a cell's eight dots at once, by masking. Unlike a table of finished
/// cells it costs nothing to set up, which matters to programs that change colours on every line.
struct Painter {
    /// Colour 0 in every dot, then what bit 0, bit 1 and both bits of a pixel change in it.
    terms: [u64; 4],
}

impl Painter {
    fn new(colours: &[u8]) -> Self {
        let [zero, one, two, three] =
            [0, 1, 2, 3].map(|value| u64::from_ne_bytes([colours[value]; CELL_DOTS]));
        Self {
            terms: [zero, zero ^ one, zero ^ two, zero ^ one ^ two ^ three],
        }
    }

    fn paint(&self, pixels: u8) -> [u8; CELL_DOTS] {
        /// For each byte, the dots whose pixel has bit 0 set, and those whose pixel has bit 1.
        static MASKS: [[u64; 2]; 256] = {
            let mut masks = [[0; 2]; 256];
            let mut index = 0;
            while index < 256 * 8 {
                let (byte, bit) = (index / 8, index % 8);
                if byte >> bit & 1 != 0 {
                    masks[byte][bit % 2] |= 0xFFFF << (48 - bit / 2 * 16);
                }
                index += 1;
            }
            masks
        };
        let [low, high] = MASKS[usize::from(pixels)];
        let [base, with_low, with_high, with_both] = self.terms;
        (base ^ low & with_low ^ high & (with_high ^ low & with_both)).to_le_bytes()
    }
}
