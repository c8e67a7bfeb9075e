//! Following the beam.
//!
//! The picture lags behind the CPU, and catches up to the very dot before a register changes or
//! before a byte changes that the beam has passed in the meantime.

use super::line::{Painter, Row};
use super::{Picture, VideoRegisters};
use crate::memory::Ram;
use crate::timing::{self, DOTS_PER_CYCLE, FETCHES_PER_LINE, FIRST_FETCH_CYCLE, FIRST_PIXEL_DOT};

const LINE_CYCLES: usize = timing::LINE_CYCLES as usize;
const PICTURE_CYCLES: usize = Picture::HEIGHT * LINE_CYCLES;

/// The dots of a line that have been shown before one of its cycles.
fn dots_before(cycle: usize) -> usize {
    let hidden = FIRST_PIXEL_DOT - Picture::AREA_LEFT;
    (cycle * DOTS_PER_CYCLE)
        .saturating_sub(hidden)
        .min(Picture::WIDTH)
}

/// The bytes of a line that have been fetched before one of its cycles.
fn fetches_before(cycle: usize) -> usize {
    cycle
        .saturating_sub(FIRST_FETCH_CYCLE)
        .div_ceil(2)
        .min(FETCHES_PER_LINE)
}

/// The bytes of RAM for a line of the picture, if it is in the area.
fn row_of(line: usize, ram: &Ram) -> Option<&Row> {
    ram.as_chunks()
        .0
        .get(line.wrapping_sub(Picture::AREA_TOP) / 2)
}

#[derive(Clone)]
pub struct Raster {
    pub picture: Picture,
    /// The lines that would look different if they were drawn again now. The others are still right
    /// from an earlier frame, and the beam passes them for nothing.
    stale: [bool; Picture::HEIGHT],
    painter: Painter,
    is_on: bool,
    /// How many bytes of RAM are on show.
    bytes_shown: usize,
    /// When the top line of the border begins in this frame.
    top: u64,
    /// How many T-states after `top` the picture has been drawn to.
    drawn: usize,
    /// The bytes fetched so far for a line that is partly drawn. Each is shown a little later.
    fetched: Row,
}

impl Raster {
    pub fn new(registers: &VideoRegisters) -> Self {
        let mut screen = Self {
            picture: Picture::black(),
            stale: [true; _],
            painter: Painter::default(),
            is_on: true,
            bytes_shown: 0,
            top: 0,
            drawn: 0,
            fetched: [0; _],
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
        self.drawn = 0;
        self.painter.begin_frame();
    }

    /// Must follow each change of a register, before which the picture must have caught up.
    pub fn registers_changed(&mut self, registers: &VideoRegisters) {
        let rows = if self.is_on {
            registers.lines_shown().div_ceil(2)
        } else {
            0
        };
        self.bytes_shown = rows * FETCHES_PER_LINE;
        self.painter.update(registers);
        self.stale.fill(true);
    }

    /// The same, for less, when only a colour has changed.
    #[inline]
    pub fn colour_changed(&mut self, register: usize, colour: u8) {
        self.painter.set_colour(register, colour);
        self.stale.fill(true);
    }

    #[inline]
    pub fn shows(&self, offset: usize) -> bool {
        offset < self.bytes_shown
    }

    /// Must come before each change to a byte of RAM that it [`shows`](Self::shows).
    #[inline]
    pub fn byte_will_change(
        &mut self,
        offset: usize,
        now: u64,
        registers: &VideoRegisters,
        ram: &Ram,
    ) {
        let line = Picture::AREA_TOP + offset / FETCHES_PER_LINE * 2;
        let (start, end) = (line * LINE_CYCLES, (line + 2) * LINE_CYCLES);
        if self.drawn < end && now > self.top + start as u64 {
            self.catch_up(now.min(self.top + end as u64), registers, ram);
        }
        self.stale[line..line + 2].fill(true);
    }

    /// Draws all that the beam shows before `now`.
    pub fn catch_up(&mut self, now: u64, registers: &VideoRegisters, ram: &Ram) {
        let target = now.saturating_sub(self.top).min(PICTURE_CYCLES as u64) as usize;
        if !self.is_on || target <= self.drawn {
            return;
        }
        let (mut line, mut from) = (self.drawn / LINE_CYCLES, self.drawn % LINE_CYCLES);
        let (last_line, to) = (target / LINE_CYCLES, target % LINE_CYCLES);
        self.drawn = target;
        if line < last_line {
            if from > 0 {
                self.draw_part(line, from, LINE_CYCLES, registers, ram);
                (line, from) = (line + 1, 0);
            }
            self.draw_lines(line, last_line, registers, ram);
        }
        self.draw_part(last_line, from, to, registers, ram);
    }

    /// Draws a whole frame in which nothing changes. A new frame must be begun afterwards.
    pub fn draw_still(&mut self, registers: &VideoRegisters, ram: &Ram) {
        self.registers_changed(registers);
        self.drawn = 0;
        self.catch_up(u64::MAX, registers, ram);
    }

    fn draw_lines(&mut self, first: usize, end: usize, registers: &VideoRegisters, ram: &Ram) {
        for line in first..end {
            if !std::mem::take(&mut self.stale[line]) {
                continue;
            }
            // The two lines of a row are alike, as are two lines of border.
            if line > first && line % 2 == 1 && !registers.high_resolution {
                self.picture.repeat_line(line - 1);
            } else {
                let row = row_of(line, ram).filter(|_| registers.shows_ram_on(line));
                self.painter.draw(row, self.picture.line_mut(line));
            }
        }
    }

    /// Draws what a line shows from one of its cycles until another.
    fn draw_part(
        &mut self,
        line: usize,
        from: usize,
        to: usize,
        registers: &VideoRegisters,
        ram: &Ram,
    ) {
        let dots = dots_before(from)..dots_before(to);
        if dots.is_empty() {
            return;
        }
        if let Some(row) = row_of(line, ram) {
            let bytes = fetches_before(from)..fetches_before(to);
            self.fetched[bytes.clone()].copy_from_slice(&row[bytes]);
        }
        if self.stale[line] {
            let row = registers.shows_ram_on(line).then_some(&self.fetched);
            self.painter
                .draw_part(row, dots, self.picture.line_mut(line));
        }
    }
}
