//! Turning one line's bytes into dots.

use std::ops::Range;

use super::{Picture, VideoRegisters};
use crate::timing::FETCHES_PER_LINE;

/// The bytes of screen RAM that one line shows.
pub type Row = [u8; FETCHES_PER_LINE];

/// A line is drawn in cells, each the eight dots of one byte. The border has cells too.
const CELL_DOTS: usize = 8;
const BORDER_CELLS: usize = Picture::AREA_LEFT / CELL_DOTS;

/// Draws some dots of a line that shows `row`, or else only the background. Dots before them are
/// left alone; a few after them may be drawn too early.
#[inline]
pub fn draw(
    registers: &VideoRegisters,
    row: Option<&Row>,
    dots: Range<usize>,
    output: &mut [u8; Picture::WIDTH],
) {
    let row: &[u8] = match row {
        // High resolution takes its pixels from inputs that a stock console grounds (a guess).
        Some(_) if registers.high_resolution => &[0; FETCHES_PER_LINE],
        Some(row) => row,
        None => &[],
    };
    let background = (registers.boundary_and_background >> 6) * 0x55;
    // The left border has the left colours wherever the boundary is.
    let boundary = BORDER_CELLS + usize::from(registers.boundary_and_background & 0x3F);
    let (first, end) = (dots.start / CELL_DOTS, dots.end.div_ceil(CELL_DOTS));
    let boundary = boundary.max(first).min(end);

    let (output, _) = output.as_chunks_mut::<CELL_DOTS>();
    let earlier = u64::from_le_bytes(output[first]);
    let mut paint = |cells: Range<usize>, colours| {
        let painter = Painter::new(colours);
        for (cell, dots) in cells.clone().zip(&mut output[cells]) {
            *dots = painter.paint(
                *row.get(cell.wrapping_sub(BORDER_CELLS))
                    .unwrap_or(&background),
            );
        }
    };
    let (right, left) = registers.colours.split_at(4);
    paint(first..boundary, left);
    paint(boundary..end, right);

    let fresh = u64::MAX << (dots.start % CELL_DOTS * 8);
    output[first] = (u64::from_le_bytes(output[first]) & fresh | earlier & !fresh).to_le_bytes();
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
