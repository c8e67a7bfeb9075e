//! Turning one line's bytes into dots, sixteen pixels at a time.

use std::ops::Range;

use wide::u8x16;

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
pub const BORDER_CELLS: usize = Picture::AREA_LEFT / CELL_DOTS;

/// A *stroke* is the pixels that are painted at once, and a *sweep* those between two looks at
/// whether that is enough.
const STROKE: usize = 16;
const SWEEP: usize = 2 * STROKE;

/// A byte for each pixel, with room for a sweep from any place that a `u8` can name.
type Pixels = [u8; 256 + SWEEP];

/// The colours of one side of the boundary.
#[derive(Clone, Copy)]
struct Ink([u8x16; 4]);

impl Ink {
    /// Each pixel's colour, by the low and the high bit of its value, which fill a byte each.
    #[inline(always)]
    fn through(self, [low, high]: [u8x16; 2]) -> u8x16 {
        let [zero, one, two, three] = self.0;
        zero ^ (low & (zero ^ one)) ^ (high & ((zero ^ two) ^ (low & (zero ^ one ^ two ^ three))))
    }
}

/// Each of sixteen bytes, twice.
#[inline(always)]
fn doubled(bytes: u8x16) -> [u8x16; 2] {
    [
        u8x16::unpack_low(bytes, bytes),
        u8x16::unpack_high(bytes, bytes),
    ]
}

/// The low bit and the high bit of each pixel of a stroke, given the byte that the pixel is in.
#[inline(always)]
fn bits_of(bytes: u8x16) -> [u8x16; 2] {
    [0, 1].map(|bit| {
        let mask = u8x16::new(std::array::from_fn(|pixel| {
            0x40 >> (pixel % CELL_PIXELS * 2) << bit
        }));
        (bytes & mask).cmp_eq(mask)
    })
}

#[inline(always)]
fn stroke_of(bytes: &[u8]) -> u8x16 {
    u8x16::new(*bytes.first_chunk().expect("there is room for a sweep"))
}

/// The video registers in the form that drawing needs, and the line that is being drawn.
#[derive(Clone)]
pub struct Painter {
    /// Right of the boundary, and left of it.
    inks: [Ink; 2],
    /// The first pixel on the right. The left border is on the left wherever the boundary is.
    boundary: usize,
    background: u8,
    /// The low and the high bit of each pixel.
    stencil: [Pixels; 2],
    colours: Pixels,
}

impl Painter {
    pub fn new() -> Self {
        Self {
            inks: [Ink([u8x16::ZERO; 4]); 2],
            boundary: 0,
            background: 0,
            stencil: [[0; _]; 2],
            colours: [0; _],
        }
    }

    pub fn set_registers(&mut self, registers: &VideoRegisters) {
        self.boundary =
            CELL_PIXELS * (BORDER_CELLS + usize::from(registers.boundary_and_background & 0x3F));
        self.background = (registers.boundary_and_background >> 6) * 0x55;
        for (register, colour) in (0..).zip(registers.colours) {
            self.set_colour(register, colour);
        }
    }

    /// Takes on the value of one of the eight colour registers.
    #[inline(always)]
    pub fn set_colour(&mut self, register: u8, colour: u8) {
        self.inks[usize::from(register >> 2 & 1)].0[usize::from(register & 3)] =
            u8x16::splat(colour);
    }

    /// Has the pixels that are yet to be painted show `row`, or else only the background.
    #[inline(never)]
    pub fn cut_stencil(&mut self, row: Option<&Row>) {
        let (border, blank) = (
            u8x16::splat(self.background),
            [self.background; FETCHES_PER_LINE],
        );
        let mut cut = |cell: usize, bytes: u8x16| {
            for (plane, bits) in self.stencil.iter_mut().zip(bits_of(bytes)) {
                plane[cell * CELL_PIXELS..][..STROKE].copy_from_slice(&bits.to_array());
            }
        };
        cut(0, border);
        cut(BORDER_CELLS + FETCHES_PER_LINE, border);
        for (cell, bytes) in (BORDER_CELLS..)
            .step_by(8)
            .zip(row.unwrap_or(&blank).as_chunks().0)
        {
            let [first, second] = doubled(
                doubled(u8x16::new(
                    u128::from(u64::from_le_bytes(*bytes)).to_le_bytes(),
                ))[0],
            );
            cut(cell, first);
            cut(cell + 4, second);
        }
    }

    /// Paints one or more pixels. Those before them are left alone; some after them are painted
    /// too early.
    #[inline(always)]
    pub fn paint(&mut self, pixels: Range<usize>) {
        let mut start = pixels.start;
        while start < pixels.end {
            let is_left = start < self.boundary;
            let end = if is_left {
                pixels.end.min(self.boundary)
            } else {
                pixels.end
            };
            let ink = self.inks[usize::from(is_left)];
            while start < end {
                for at in (0..SWEEP / STROKE).map(|stroke| start % 256 + stroke * STROKE) {
                    let bits = [0, 1].map(|bit| stroke_of(&self.stencil[bit][at..]));
                    self.colours[at..][..STROKE].copy_from_slice(&ink.through(bits).to_array());
                }
                start += SWEEP;
            }
            start = end;
        }
    }

    /// Hands over a line that has been painted to its end.
    #[inline(always)]
    pub fn finish(&self, line: &mut Dots) {
        let places = line.as_chunks_mut().0.as_chunks_mut().0;
        for (place, &pixels) in places.iter_mut().zip(self.colours.as_chunks().0) {
            *place = doubled(u8x16::new(pixels)).map(u8x16::to_array);
        }
    }

    /// Paints the bytes of a row that have their bit set in `columns`, on both of its lines.
    #[inline]
    pub fn touch_up(&self, row: &Row, mut columns: u64, lines: &mut [Dots; 2]) {
        while let column @ ..FETCHES_PER_LINE = columns.trailing_zeros() as usize {
            let cell = BORDER_CELLS + column;
            let ink = self.inks[usize::from(cell * CELL_PIXELS < self.boundary)];
            let [dots, _] = doubled(ink.through(bits_of(u8x16::splat(row[column]))));
            for line in &mut *lines {
                line[cell * CELL_DOTS..][..CELL_DOTS]
                    .copy_from_slice(&dots.to_array()[..CELL_DOTS]);
            }
            columns &= columns - 1;
        }
    }
}
