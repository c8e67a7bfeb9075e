//! Following the beam.
//!
//! The picture lags behind the CPU, and catches up to the very dot before a register changes or
//! before a byte changes that the beam has passed in the meantime.

use std::ops::Range;

use super::line::{Line, Row};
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

#[derive(Clone)]
pub struct Screen {
    pub picture: Picture,
    /// What each line of the picture was drawn from, if it was drawn in one piece. Most lines are
    /// the same as in the last frame, and are already right.
    drawn_lines: Box<[Option<Line>]>,
    is_on: bool,
    /// When the top line of the border begins in this frame.
    top: u64,
    /// How many T-states after `top` the picture has been drawn to.
    drawn: usize,
    /// The bytes fetched so far for a line that is partly drawn. Each is shown a little later.
    fetched: Row,
    /// The bytes of RAM that this frame shows and that may not have been drawn yet.
    undrawn: Range<usize>,
}

impl Screen {
    pub fn new() -> Self {
        Self {
            picture: Picture::black(),
            drawn_lines: vec![None; Picture::HEIGHT].into(),
            is_on: true,
            top: 0,
            drawn: 0,
            fetched: [0; _],
            undrawn: 0..0,
        }
    }

    pub fn switch(&mut self, on: bool, registers: &VideoRegisters) {
        self.is_on = on;
        self.note_undrawn(registers);
    }

    pub fn begin_frame(&mut self, frame: u64, registers: &VideoRegisters) {
        self.top = timing::line_zero(frame) - (Picture::AREA_TOP * LINE_CYCLES) as u64;
        self.drawn = 0;
        self.note_undrawn(registers);
    }

    /// Must be called when the number of lines shown changes.
    pub fn note_undrawn(&mut self, registers: &VideoRegisters) {
        let first_row = (self.drawn / LINE_CYCLES).saturating_sub(Picture::AREA_TOP) / 2;
        let rows = if self.is_on {
            registers.lines_shown().div_ceil(2)
        } else {
            0
        };
        self.undrawn = first_row * FETCHES_PER_LINE..rows * FETCHES_PER_LINE;
    }

    /// Whether the picture may have to catch up before this byte of RAM changes.
    #[inline]
    pub fn awaits(&self, offset: usize) -> bool {
        offset < self.undrawn.end && offset >= self.undrawn.start
    }

    /// Whether the beam has reached the row of this byte of RAM.
    pub fn has_reached(&self, offset: usize, now: u64) -> bool {
        let line = Picture::AREA_TOP + offset / FETCHES_PER_LINE * 2;
        now > self.top + (line * LINE_CYCLES) as u64
    }

    /// Draws all that the beam shows before `now`.
    pub fn catch_up(&mut self, now: u64, registers: &VideoRegisters, ram: &Ram) {
        if !self.is_on {
            return;
        }
        let target = now.saturating_sub(self.top).min(PICTURE_CYCLES as u64) as usize;
        let (rows, _) = ram.as_chunks::<FETCHES_PER_LINE>();
        let lines_shown = registers.lines_shown();
        while self.drawn < target {
            let (line, from) = (self.drawn / LINE_CYCLES, self.drawn % LINE_CYCLES);
            let to = (from + target - self.drawn).min(LINE_CYCLES);
            self.drawn += to - from;

            let area_line = line.wrapping_sub(Picture::AREA_TOP);
            let is_shown = area_line < lines_shown;
            let dots = dots_before(from)..dots_before(to);
            if dots == (0..Picture::WIDTH) {
                let row = is_shown.then(|| &rows[area_line / 2]);
                self.draw_line(line, &Line::new(registers, row));
            } else if !dots.is_empty() {
                if let Some(row) = rows.get(area_line / 2) {
                    let bytes = fetches_before(from)..fetches_before(to);
                    self.fetched[bytes.clone()].copy_from_slice(&row[bytes]);
                }
                let row = is_shown.then_some(&self.fetched);
                Line::new(registers, row).draw_part(dots, self.picture.line_mut(line));
                self.drawn_lines[line] = None;
            }
        }
        self.note_undrawn(registers);
    }

    /// Draws a whole frame in which nothing changes. A new frame must be begun afterwards.
    pub fn draw_still(&mut self, registers: &VideoRegisters, ram: &Ram) {
        self.drawn = 0;
        self.catch_up(u64::MAX, registers, ram);
    }

    #[inline]
    fn draw_line(&mut self, index: usize, line: &Line) {
        if self.drawn_lines[index].as_ref() != Some(line) {
            self.drawn_lines[index] = Some(*line);
            line.draw(self.picture.line_mut(index));
        }
    }
}
