//! Following the beam.
//!
//! The picture lags behind the CPU, and catches up to the very pixel before a byte changes that
//! has been fetched in the meantime, or a register other than a colour. Changes of colour are
//! noted with their places, and drawn together. What is still right from an earlier
//! frame is not drawn again.
//!
//! A *place* is a count of pixels along the beam's path, blanking included, from the top left.

use std::ops::Range;

use super::line::{BORDER_CELLS, CELL_PIXELS, PIXELS, Painter, Row};
use super::{Picture, VideoRegisters};
use crate::memory::{RAM_SIZE, Ram};
use crate::timing::{self, DOTS_PER_CYCLE, FETCHES_PER_LINE, FIRST_FETCH_CYCLE, FIRST_PIXEL_DOT};

const LINE_CYCLES: usize = timing::LINE_CYCLES as usize;
const PIXELS_PER_CYCLE: usize = DOTS_PER_CYCLE / 2;
const LINE_PLACES: usize = LINE_CYCLES * PIXELS_PER_CYCLE;
/// The pixels that pass between cycle 0 of a line and its left border.
const HIDDEN_PIXELS: usize = (FIRST_PIXEL_DOT - Picture::AREA_LEFT) / 2;

/// Changes of colour are drawn so many at a time, or when the picture catches up.
const MOST_PENDING: usize = 64;

/// The row that a byte of RAM is in, and its column.
#[inline(always)]
fn row_and_column(offset: usize) -> (usize, usize) {
    let row = offset / FETCHES_PER_LINE;
    (row, offset - row * FETCHES_PER_LINE)
}

/// Where the beam is, so many cycles after the top line has begun.
#[inline(always)]
fn place_at(cycle: u32) -> usize {
    (cycle as usize * PIXELS_PER_CYCLE).saturating_sub(HIDDEN_PIXELS)
}

/// The first of the two lines that show a row.
#[inline(always)]
fn line_of(row: usize) -> usize {
    Picture::AREA_TOP + 2 * row
}

/// A colour register's new value, from a cycle of the frame's picture on.
#[derive(Clone, Copy, Default)]
struct Change {
    cycle: u32,
    register: u8,
    colour: u8,
}

#[derive(Clone)]
pub struct Raster {
    pub picture: Picture,
    painter: Painter,
    /// The first `pending` of these have yet to be drawn.
    changes: [Change; MOST_PENDING],
    pending: usize,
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
    /// The pair of lines that the stencil shows, unless anything has changed since it was cut.
    cut_for: Option<usize>,
    /// How many more lines must be drawn whole, for a change of register to have reached them all.
    stale_lines: usize,
    /// For each row, a bit for each byte that has changed since it was last drawn.
    stale_bytes: [u64; RAM_SIZE.div_ceil(FETCHES_PER_LINE)],
    /// A bit for each pair of lines that has been drawn on, in this frame and in the last.
    pairs_drawn: [u128; 2],
}

impl Raster {
    pub fn new(registers: &VideoRegisters) -> Self {
        let mut screen = Self {
            picture: Picture::black(),
            painter: Painter::new(),
            changes: [Change::default(); _],
            pending: 0,
            is_on: true,
            lines_shown: 0,
            rows_shown: 0,
            top: 0,
            line: 0,
            pixels_drawn: 0,
            cut_for: None,
            stale_lines: 0,
            stale_bytes: [0; _],
            pairs_drawn: [0; 2],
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
        self.pairs_drawn = [0, self.pairs_drawn[0]];
        self.begin_line(0);
    }

    pub fn rows_redrawn(&self) -> u128 {
        self.pairs_drawn[1] >> (Picture::AREA_TOP / 2)
    }

    /// Takes on all the registers. The picture must have caught up.
    pub fn registers_changed(&mut self, registers: &VideoRegisters) {
        self.lines_shown = registers.lines_shown();
        // High resolution takes its pixels from inputs that a stock console grounds (a guess).
        let shows_ram = self.is_on && !registers.high_resolution;
        self.rows_shown = if shows_ram { self.lines_shown / 2 } else { 0 };
        self.painter.set_registers(registers);
        self.cut_for = None;
        self.stale_lines = Picture::HEIGHT + 1;
    }

    /// Notes the new value of one of the colour registers.
    #[inline(always)]
    pub fn change_colour(&mut self, register: u8, colour: u8, now: u64, ram: &Ram) {
        let cycle = now.saturating_sub(self.top) as u32;
        self.changes[self.pending % MOST_PENDING] = Change {
            cycle,
            register,
            colour,
        };
        self.pending += 1;
        if self.pending == MOST_PENDING {
            self.draw_changes(ram);
        }
    }

    /// Draws up to the last change of colour, a line at a time.
    #[inline(never)]
    fn draw_changes(&mut self, ram: &Ram) {
        let changes = self.changes;
        let mut changes = &changes[..std::mem::take(&mut self.pending)];
        while let Some(first) = changes.first() {
            if self.is_on {
                self.finish_lines_before(place_at(first.cycle), ram);
            }
            self.stale_lines = Picture::HEIGHT + 1;
            if !self.is_on || self.line >= Picture::HEIGHT {
                for change in changes {
                    self.painter.set_colour(change.register, change.colour);
                }
                return;
            }
            self.cut_stencil(ram);
            let (start, mut drawn) = (self.line * LINE_PLACES, self.pixels_drawn);
            while let [change, rest @ ..] = changes
                && drawn < PIXELS
            {
                let end = place_at(change.cycle).saturating_sub(start).min(PIXELS);
                self.painter.paint(drawn..end);
                drawn = drawn.max(end);
                if drawn < PIXELS {
                    self.painter.set_colour(change.register, change.colour);
                    changes = rest;
                }
            }
            self.pixels_drawn = drawn;
            if drawn == PIXELS {
                self.end_line();
            }
        }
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
        } else if self.pending > 0 {
            self.draw_changes(ram);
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
        self.cut_for = None;
    }

    /// Draws all that the beam shows before `now`.
    #[inline(always)]
    pub fn catch_up(&mut self, now: u64, ram: &Ram) {
        if self.pending > 0 {
            self.draw_changes(ram);
        }
        if self.is_on {
            self.draw_until(place_at(now.saturating_sub(self.top) as u32), ram);
        }
    }

    /// Draws a whole frame in which nothing changes. A new frame must be begun afterwards.
    pub fn draw_still(&mut self, registers: &VideoRegisters, ram: &Ram) {
        self.registers_changed(registers);
        self.begin_line(0);
        self.catch_up(self.top + (Picture::HEIGHT * LINE_CYCLES) as u64, ram);
        // Whoever saw the picture before this one must look at all of the next.
        self.registers_changed(registers);
    }

    #[inline(always)]
    fn finish_lines_before(&mut self, place: usize, ram: &Ram) {
        if place >= self.line * LINE_PLACES + PIXELS {
            self.finish_lines((place - PIXELS) / LINE_PLACES + 1, ram);
        }
    }

    #[inline(always)]
    fn draw_until(&mut self, place: usize, ram: &Ram) {
        self.finish_lines_before(place, ram);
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
                self.end_line();
            }
        }
    }

    #[inline(always)]
    fn end_line(&mut self) {
        self.pairs_drawn[0] |= 1 << (self.line / 2);
        self.painter.finish(self.picture.line_mut(self.line));
        self.begin_line(self.line + 1);
    }

    fn begin_line(&mut self, line: usize) {
        (self.line, self.pixels_drawn) = (line, 0);
    }

    /// Draws the bytes that have changed in some pairs of lines.
    fn touch_up(&mut self, pairs: Range<usize>, ram: &Ram) {
        const TOP: usize = Picture::AREA_TOP / 2;
        let end = pairs.end.saturating_sub(TOP).min(self.rows_shown);
        for row in pairs.start.saturating_sub(TOP)..end {
            if self.stale_bytes[row] != 0 {
                let columns = std::mem::take(&mut self.stale_bytes[row]);
                self.pairs_drawn[0] |= 1 << (TOP + row);
                let lines = self.picture.pair_mut(TOP + row);
                self.painter
                    .touch_up(&ram.as_chunks().0[row], columns, lines);
            }
        }
    }

    /// Draws the unfinished line on, up to one of its pixels.
    #[inline(always)]
    fn draw_pixels(&mut self, end: usize, ram: &Ram) {
        self.cut_stencil(ram);
        self.painter.paint(self.pixels_drawn..end);
        self.pixels_drawn = end;
    }

    /// Has the stencil show the unfinished line.
    #[inline(always)]
    fn cut_stencil(&mut self, ram: &Ram) {
        if self.cut_for == Some(self.line / 2) {
            return;
        }
        let line = self.line.wrapping_sub(Picture::AREA_TOP);
        let rows: &[Row] = &ram.as_chunks().0[..self.rows_shown];
        let row = (line < self.lines_shown).then(|| rows.get(line / 2).unwrap_or(&[0; _]));
        self.painter.cut_stencil(row);
        // In high resolution the area can end between the lines of a pair.
        self.cut_for = Some(self.line / 2)
            .filter(|_| line.wrapping_add(1) != self.lines_shown || line % 2 == 1);
    }
}
