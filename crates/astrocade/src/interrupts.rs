//! The address chip's two interrupts: one at a chosen line, and one from the light pen input.
//!
//! | Port $0E, bit | 4                    | 3      | 2               | 1   | 0            |
//! |---------------|----------------------|--------|-----------------|-----|--------------|
//! |               | pen, in blanking too | screen | screen is brief | pen | pen is brief |
//!
//! A brief request is withdrawn unless the Z80 takes it as the current instruction ends. Any other
//! is held until it is acknowledged. An event that finds its interrupt disabled is forgotten.

use serde::{Deserialize, Serialize};

use crate::timing::{self, DOTS_PER_CYCLE, FIRST_PIXEL_DOT, LINE_CYCLES, SCREEN_INTERRUPT_CYCLE};

const PEN_IS_BRIEF: u8 = 0x01;
/// Either bit is honoured wherever the beam is, since tape bits arrive at any time.
const PEN_ENABLED: u8 = 0x12;
const SCREEN_IS_BRIEF: u8 = 0x04;
const SCREEN_ENABLED: u8 = 0x08;

/// Port $0F reads this much more than the x of the pixel under the pen.
const PEN_COLUMN_OFFSET: u8 = 8;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Interrupts {
    vector: u8,
    mode: u8,
    line: u8,
    screen_requested: bool,
    pen_requested: bool,
    /// Input ports $0E and $0F: where the beam was at the last light pen interrupt.
    pub pen_line: u8,
    pub pen_column: u8,
}

impl Interrupts {
    /// Writes port $0D, $0E or $0F. That withdraws the screen's request but never the pen's, so a
    /// handler that sets up the next screen interrupt cannot lose a tape bit.
    pub fn write(&mut self, port: u8, value: u8) {
        match port {
            0x0D => self.vector = value,
            0x0E => self.mode = value,
            _ => self.line = value,
        }
        self.screen_requested = false;
    }

    pub fn pen_is_enabled(&self) -> bool {
        self.mode & PEN_ENABLED != 0
    }

    /// When the beam next reaches the chosen line. In low resolution the chip compares rows, and
    /// waits until the row has been shown for the second time.
    pub fn next_screen_event(&self, now: u64, high_resolution: bool) -> u64 {
        let line = self.line | u8::from(!high_resolution);
        timing::next_pass(now, u64::from(line) * LINE_CYCLES + SCREEN_INTERRUPT_CYCLE)
    }

    pub fn request_screen(&mut self) {
        self.screen_requested |= self.mode & SCREEN_ENABLED != 0;
    }

    /// The light pen input falls while the beam is at this line, and this pixel of it.
    pub fn request_pen(&mut self, line: u8, x: u8) {
        if self.pen_is_enabled() {
            self.pen_requested = true;
            self.pen_line = line;
            self.pen_column = x.wrapping_add(PEN_COLUMN_OFFSET);
        }
    }

    /// The light pen input falls at some time that has nothing to do with the beam.
    pub fn request_pen_at(&mut self, time: u64) {
        let (line, cycle) = timing::beam_at(time);
        let dot = (cycle as usize * DOTS_PER_CYCLE).wrapping_sub(FIRST_PIXEL_DOT);
        self.request_pen(line as u8, (dot / 2) as u8);
    }

    /// The state of the Z80's INT line.
    pub fn is_requesting(&self) -> bool {
        self.screen_requested || self.pen_requested && self.pen_is_enabled()
    }

    /// Answers the Z80 for one request, the screen's first.
    pub fn acknowledge(&mut self) -> u8 {
        if self.screen_requested {
            self.screen_requested = false;
            self.vector
        } else {
            self.pen_requested = false;
            self.vector & 0xF0
        }
    }

    pub fn withdraw_brief_requests(&mut self) {
        self.screen_requested &= self.mode & SCREEN_IS_BRIEF == 0;
        self.pen_requested &= self.mode & PEN_IS_BRIEF == 0;
    }
}

/// A light pen held against a pixel, with its trigger pulled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LightPen {
    pub x: u8,
    pub y: u8,
}

impl LightPen {
    /// The first of the two lines that show its row.
    pub fn line(self) -> u8 {
        self.y.saturating_mul(2)
    }

    /// When the beam next passes under it.
    pub fn next_hit(self, now: u64) -> u64 {
        let cycle = (FIRST_PIXEL_DOT + 2 * usize::from(self.x)) / DOTS_PER_CYCLE;
        timing::next_pass(now, u64::from(self.line()) * LINE_CYCLES + cycle as u64)
    }
}
