//! Following the beam.
//!
//! The picture lags behind the CPU, and catches up to the very pixel before a register changes or
//! before a byte changes that has been fetched in the meantime. What is still right from an earlier
//! frame is not drawn again.
//!
//! A *place* is a count of pixels along the beam's path, blanking included, from the top left.

use std::ops::Range;

use super::line::{BORDER_CELLS, CELL_PIXELS, Couples, PIXELS, Painter, Row};
use super::{Picture, VideoRegisters};
use crate::memory::{RAM_SIZE, Ram};
use crate::timing::{self, DOTS_PER_CYCLE, FETCHES_PER_LINE, FIRST_FETCH_CYCLE, FIRST_PIXEL_DOT};

const LINE_CYCLES: usize = timing::LINE_CYCLES as usize;
const PIXELS_PER_CYCLE: usize = DOTS_PER_CYCLE / 2;
const LINE_PLACES: usize = LINE_CYCLES * PIXELS_PER_CYCLE;
/// The pixels that pass between cycle 0 of a line and its left border.
const HIDDEN_PIXELS: usize = (FIRST_PIXEL_DOT - Picture::AREA_LEFT) / 2;

/// The row that a byte of RAM is in, and its column.
#[inline(always)]
fn row_and_column(offset: usize) -> (usize, usize) {
    let row = offset / FETCHES_PER_LINE;
    (row, offset - row * FETCHES_PER_LINE)
}

/// The first of the two lines that show a row.
#[inline(always)]
fn line_of(row: usize) -> usize {
    Picture::AREA_TOP + 2 * row
}

#[derive(Clone)]
pub struct Raster {
    pub picture: Picture,
    painter: Painter,
    is_on: bool,
    /// How many lines of the area are not border,
    lines_shown: usize,
    /// and how many rows of RAM they show.
    rows_shown: usize,
    /// When the top line of the border begins in this frame.
    top: u64,
    /// The first line that is not finished in this frame, and how many of its pixels are.
    line: usize,
    pixels_drawn: usize,
    /// That line, unless it has changed since it was prepared.
    prepared: Option<Couples>,
    /// How many more lines must be drawn whole, for a change of register to have reached them all.
    stale_lines: usize,
    /// For each row, a bit for each byte that has changed since it was last drawn.
    stale_bytes: [u64; RAM_SIZE.div_ceil(FETCHES_PER_LINE)],
}

impl Raster {
    pub fn new(registers: &VideoRegisters) -> Self {
        let mut screen = Self {
            picture: Picture::black(),
            painter: Painter::new(registers),
            is_on: true,
            lines_shown: 0,
            rows_shown: 0,
            top: 0,
            line: 0,
            pixels_drawn: 0,
            prepared: None,
            stale_lines: 0,
            stale_bytes: [0; _],
        };
        screen.registers_changed(registers);
        screen
    }

    pub fn switch(&mut self, on: bool, registers: &VideoRegisters) {
        if on != self.is_on {
            self.is_on = on;
            self.registers_changed(registers);
        }
    }

    pub fn begin_frame(&mut self, frame: u64) {
        self.top = timing::line_zero(frame) - (Picture::AREA_TOP * LINE_CYCLES) as u64;
        self.begin_line(0);
    }

    /// Takes on all the registers. The picture must have caught up.
    pub fn registers_changed(&mut self, registers: &VideoRegisters) {
        self.lines_shown = registers.lines_shown();
        // High resolution takes its pixels from inputs that a stock console grounds (a guess).
        let shows_ram = self.is_on && !registers.high_resolution;
        self.rows_shown = if shows_ram { self.lines_shown / 2 } else { 0 };
        self.painter = Painter::new(registers);
        self.prepared = None;
        self.stale_lines = Picture::HEIGHT + 1;
    }

    /// Catches up, and takes on the value of one of the colour registers.
    #[inline(always)]
    pub fn change_colour(&mut self, register: u8, colour: u8, now: u64, ram: &Ram) {
        self.catch_up(now, ram);
        self.painter.set_colour(register, colour);
        self.stale_lines = Picture::HEIGHT + 1;
    }

    /// How many bytes of RAM are on show. The others can be changed without a word.
    #[inline]
    pub fn bytes_shown(&self) -> usize {
        self.rows_shown * FETCHES_PER_LINE
    }

    /// Whether a byte of RAM may have been fetched for a place that has yet to be drawn. If so,
    /// [`draw_fetched`](Self::draw_fetched) must come before any change to it.
    #[inline(always)]
    pub fn lags_behind(&self, offset: usize, now: u64) -> bool {
        let (row, _) = row_and_column(offset);
        self.line < line_of(row + 1) && now > self.top + (line_of(row) * LINE_CYCLES) as u64
    }

    /// Draws a byte wherever it has been fetched before `now`.
    ///
    /// It is shown a little after its fetch, so this may run ahead of the beam. No `OUT` can end
    /// soon enough after a write to have changed those pixels.
    pub fn draw_fetched(&mut self, offset: usize, now: u64, ram: &Ram) {
        let (row, column) = row_and_column(offset);
        if row >= self.rows_shown {
            return;
        }
        let cycles = (now - self.top) as usize;
        let beam_line = cycles / LINE_CYCLES;
        if beam_line >= line_of(row + 1) {
            // Going on to the beam's own row spares the next writes a call.
            self.draw_until((beam_line & !1) * LINE_PLACES, ram);
        } else if let Some(since) = cycles.checked_sub(FIRST_FETCH_CYCLE + 2 * column + 1) {
            let cell_end = (BORDER_CELLS + column + 1) * CELL_PIXELS;
            self.draw_until(since / LINE_CYCLES * LINE_PLACES + cell_end, ram);
        }
    }

    /// Must come with each change to a byte that is on show.
    #[inline(always)]
    pub fn byte_changed(&mut self, offset: usize) {
        let (row, column) = row_and_column(offset);
        self.stale_bytes[row] |= 1 << column;
        self.prepared = None;
    }

    /// Draws all that the beam shows before `now`.
    #[inline(always)]
    pub fn catch_up(&mut self, now: u64, ram: &Ram) {
        if self.is_on && now > self.top + 1 {
            self.draw_until(
                (now - self.top) as usize * PIXELS_PER_CYCLE - HIDDEN_PIXELS,
                ram,
            );
        }
    }

    /// Draws a whole frame in which nothing changes. A new frame must be begun afterwards.
    pub fn draw_still(&mut self, registers: &VideoRegisters, ram: &Ram) {
        self.registers_changed(registers);
        self.begin_line(0);
        self.catch_up(self.top + (Picture::HEIGHT * LINE_CYCLES) as u64, ram);
    }

    #[inline(always)]
    fn draw_until(&mut self, place: usize, ram: &Ram) {
        if place >= self.line * LINE_PLACES + PIXELS {
            self.finish_lines((place - PIXELS) / LINE_PLACES + 1, ram);
        }
        let pixels = place.saturating_sub(self.line * LINE_PLACES);
        if pixels > self.pixels_drawn && self.line < Picture::HEIGHT {
            self.draw_pixels(pixels, ram);
        }
    }

    /// Finishes the lines before `end`.
    #[inline(never)]
    fn finish_lines(&mut self, end: usize, ram: &Ram) {
        let end = end.min(Picture::HEIGHT);
        while self.line < end {
            let has_whole_pair =
                self.pixels_drawn == 0 && self.line.is_multiple_of(2) && self.line + 1 < end;
            if has_whole_pair && self.stale_lines == 0 {
                self.touch_up(self.line / 2..end / 2, ram);
                self.begin_line(end & !1);
            } else {
                self.draw_pixels(PIXELS, ram);
                self.stale_lines = self.stale_lines.saturating_sub(1);
                self.begin_line(self.line + 1);
            }
        }
    }

    fn begin_line(&mut self, line: usize) {
        (self.line, self.pixels_drawn) = (line, 0);
        self.prepared = None;
    }

    /// Draws the bytes that have changed in some pairs of lines.
    fn touch_up(&mut self, pairs: Range<usize>, ram: &Ram) {
        const TOP: usize = Picture::AREA_TOP / 2;
        let end = pairs.end.saturating_sub(TOP).min(self.rows_shown);
        for row in pairs.start.saturating_sub(TOP)..end {
            if self.stale_bytes[row] != 0 {
                let columns = std::mem::take(&mut self.stale_bytes[row]);
                let lines = self.picture.pair_mut(TOP + row);
                self.painter
                    .touch_up(&ram.as_chunks().0[row], columns, lines);
            }
        }
    }

    /// Draws the unfinished line on, up to one of its pixels.
    #[inline(always)]
    fn draw_pixels(&mut self, end: usize, ram: &Ram) {
        let couples = self.prepared.get_or_insert_with(|| {
            let line = self.line.wrapping_sub(Picture::AREA_TOP);
            let rows: &[Row] = &ram.as_chunks().0[..self.rows_shown];
            let row = (line < self.lines_shown).then(|| rows.get(line / 2).unwrap_or(&[0; _]));
            self.painter.prepare(row)
        });
        let line = self.picture.line_mut(self.line);
        self.painter.paint(couples, self.pixels_drawn..end, line);
        self.pixels_drawn = end;
    }
}
