//! Turning one line's bytes into dots.

use std::ops::Range;

use super::{Picture, VideoRegisters};
use crate::timing::FETCHES_PER_LINE;

/// The bytes of screen RAM that one line shows.
pub type Row = [u8; FETCHES_PER_LINE];
type Dots = [u8; Picture::WIDTH];

/// A line is drawn in cells, each the eight dots of one byte. The border has cells too.
const CELL_DOTS: usize = 8;
const CELLS: usize = Picture::WIDTH / CELL_DOTS;
const BORDER_CELLS: usize = Picture::AREA_LEFT / CELL_DOTS;

type Cell = [u8; CELL_DOTS];

/// The dots of pixels, in the colours of one side of the boundary.
#[derive(Clone)]
struct PaletteHalf {
    /// For every pair of pixels.
    pairs: [[u8; CELL_DOTS / 2]; 16],
    /// For every byte. That is quicker to paint from, but costs too much to keep up for programs
    /// that change colours on every line, so it is made again only once they have settled.
    cells: [Cell; 256],
    /// Frames begun since a colour changed.
    age: u8,
}

impl Default for PaletteHalf {
    fn default() -> Self {
        Self {
            pairs: Default::default(),
            cells: [[0; _]; _],
            age: 0,
        }
    }
}

impl PaletteHalf {
    /// The age at which the colours count as settled: they have lasted a whole frame.
    const SETTLED: u8 = 2;

    fn set_colour(&mut self, value: usize, colour: u8) {
        self.age = 0;
        for neighbour in 0..4 {
            self.pairs[value * 4 + neighbour][..2].fill(colour);
            self.pairs[neighbour * 4 + value][2..].fill(colour);
        }
    }

    fn begin_frame(&mut self) {
        self.age = self.age.saturating_add(1);
        if self.age == Self::SETTLED {
            let mut cells = self.cells;
            for (pixels, cell) in (0..=u8::MAX).zip(&mut cells) {
                self.paint(pixels, cell);
            }
            self.cells = cells;
        }
    }

    #[inline(always)]
    fn paint(&self, pixels: u8, cell: &mut Cell) {
        cell[..4].copy_from_slice(&self.pairs[usize::from(pixels >> 4)]);
        cell[4..].copy_from_slice(&self.pairs[usize::from(pixels & 0x0F)]);
    }

    #[inline(always)]
    fn paint_all(&self, bytes: &[u8], cells: &mut [Cell]) {
        let work = bytes.iter().zip(cells);
        if self.age >= Self::SETTLED {
            work.for_each(|(&pixels, cell)| *cell = self.cells[usize::from(pixels)]);
        } else {
            work.for_each(|(&pixels, cell)| self.paint(pixels, cell));
        }
    }
}

/// The video registers, in the form that drawing needs.
#[derive(Clone, Default)]
pub struct Painter {
    left: PaletteHalf,
    right: PaletteHalf,
    /// The first cell on the right. The left border is on the left wherever the boundary is.
    boundary: usize,
    background: u8,
    high_resolution: bool,
}

impl Painter {
    /// Takes on the value of one of the eight colour registers.
    #[inline]
    pub fn set_colour(&mut self, register: usize, colour: u8) {
        let side = if register < 4 {
            &mut self.right
        } else {
            &mut self.left
        };
        side.set_colour(register % 4, colour);
    }

    pub fn begin_frame(&mut self) {
        self.left.begin_frame();
        self.right.begin_frame();
    }

    /// Takes on all the registers.
    pub fn update(&mut self, registers: &VideoRegisters) {
        for (register, &colour) in registers.colours.iter().enumerate() {
            self.set_colour(register, colour);
        }
        self.boundary =
            (BORDER_CELLS + usize::from(registers.boundary_and_background & 0x3F)).min(CELLS);
        self.background = (registers.boundary_and_background >> 6) * 0x55;
        self.high_resolution = registers.high_resolution;
    }

    /// Draws a line that shows `row`, or else only the background.
    pub fn draw(&self, row: Option<&Row>, line: &mut Dots) {
        self.draw_cells(row, 0..CELLS, line.as_chunks_mut().0);
    }

    /// Draws some dots of such a line. Those before them are left alone; a few after them may be
    /// drawn too early.
    #[inline]
    pub fn draw_part(&self, row: Option<&Row>, dots: Range<usize>, line: &mut Dots) {
        let (cells, _) = line.as_chunks_mut();
        let first = dots.start / CELL_DOTS;
        let earlier = u64::from_le_bytes(cells[first]);
        self.draw_cells(row, first..dots.end.div_ceil(CELL_DOTS), cells);
        let fresh = u64::MAX << (dots.start % CELL_DOTS * 8);
        cells[first] = (u64::from_le_bytes(cells[first]) & fresh | earlier & !fresh).to_le_bytes();
    }

    #[inline(always)]
    fn draw_cells(&self, row: Option<&Row>, range: Range<usize>, cells: &mut [Cell]) {
        let mut bytes = [self.background; CELLS];
        if let Some(row) = row {
            // High resolution takes its pixels from inputs that a stock console grounds (a guess).
            let pixels = if self.high_resolution { &[0; _] } else { row };
            bytes[BORDER_CELLS..][..row.len()].copy_from_slice(pixels);
        }
        let boundary = self.boundary.max(range.start).min(range.end);
        let (left, right) = (range.start..boundary, boundary..range.end);
        self.left.paint_all(&bytes[left.clone()], &mut cells[left]);
        self.right
            .paint_all(&bytes[right.clone()], &mut cells[right]);
    }
}
