//! The raster, the wait states, and every other figure that places an event in time.
//!
//! None was measured on a console. The crystal and the 455-dot line are well documented; the rest
//! comes from `MikeJ`'s FPGA model of the custom chips unless it is marked as a guess.
//!
//! Line 0 is the first line of the picture area, and cycle 0 of a line is the first T-state after
//! the pause that the Z80's clock makes in every line.

const CRYSTAL_HZ: f64 = 315e6 / 22.0;
const LINE_HZ: f64 = CRYSTAL_HZ / 2.0 / 455.0;

/// The mean rate of the Z80's clock: a T-state is four dots, and it stops for three in each line.
pub const CLOCK_HZ: f64 = LINE_HZ * LINE_CYCLES as f64;

/// Fields per second. Both fields of the interlace show the same picture, so each is a frame here.
pub const FRAME_HZ: f64 = LINE_HZ * 2.0 / LINES_IN_TWO_FIELDS as f64;

pub const LINE_CYCLES: u64 = 113;
pub const DOTS_PER_CYCLE: usize = 4;
const LINES_IN_TWO_FIELDS: u64 = 525;

/// Frames begin and end this long before line 0, in vertical blanking. So does power-on (a guess).
const LINES_BEFORE_PICTURE: u64 = 32;

/// The dot, counted from cycle 0, at which the first pixel of a line is shown.
pub const FIRST_PIXEL_DOT: usize = 22;

/// A line's bytes are fetched in every second cycle from this one.
pub const FIRST_FETCH_CYCLE: usize = 3;
pub const FETCHES_PER_LINE: usize = 40;

/// The cycle of its line in which the screen interrupt is raised: just after the last fetch.
pub const SCREEN_INTERRUPT_CYCLE: u64 = 82;

/// T-states that the address chip adds to the data book's machine cycles. An access takes effect
/// as its cycle ends (a guess).
pub mod waits {
    /// A read at $4000 to $7FFF, or any write below $8000. That there is none above is a guess.
    pub const RAM: u8 = 1;
    /// An opcode fetch at $4000 to $7FFF.
    pub const RAM_OPCODE: u8 = 2;
    /// On top of those, when the cycle's T2 meets a video fetch.
    pub const VIDEO_CLASH: u8 = 1;
    pub const OUTPUT: u8 = 1;
    /// An input from the hand controls or the keypad.
    pub const SWITCH_INPUT: u8 = 3;
    pub const OTHER_INPUT: u8 = 1;
    pub const ACKNOWLEDGE: u8 = 0;
}

/// When a frame begins. Frames have 262 and 263 lines by turns.
pub fn frame_start(frame: u64) -> u64 {
    frame * LINES_IN_TWO_FIELDS / 2 * LINE_CYCLES
}

/// The frame that a T-state belongs to.
pub fn frame_at(time: u64) -> u64 {
    (time / LINE_CYCLES * 2 + 1) / LINES_IN_TWO_FIELDS
}

/// When a frame's line 0 begins.
pub fn line_zero(frame: u64) -> u64 {
    frame_start(frame) + LINES_BEFORE_PICTURE * LINE_CYCLES
}

/// The first time, from `now` on, that the beam is `offset` T-states past the start of a line 0.
pub fn next_pass(now: u64, offset: u64) -> u64 {
    // The line counter runs on past the end of the frame that it began in.
    let mut frame = frame_at(now).saturating_sub(1);
    while line_zero(frame) + offset < now {
        frame += 1;
    }
    line_zero(frame) + offset
}

/// The line and the cycle in it.
pub fn beam_at(time: u64) -> (u64, u64) {
    // Two fields later the beam is in the same place, and has a line 0 behind it.
    let later = time + LINES_IN_TWO_FIELDS * LINE_CYCLES;
    let since = later - line_zero(frame_at(later - LINES_BEFORE_PICTURE * LINE_CYCLES));
    (since / LINE_CYCLES, since % LINE_CYCLES)
}

/// When the video fetches of one field hold up the Z80. *Times* here are counted from one T-state
/// before its line 0: a machine cycle that begins then has its T2 in cycle 0.
#[derive(Clone)]
pub struct Contention {
    /// The wait that video adds at each time, with those before 0 at the end. Each wait decides
    /// when the next access begins, so sums and tests would hold up the host for longer than this
    /// table's cache lines do.
    clashes: [u8; 0x8000],
    /// The lines that it has fetches on.
    lines: u8,
    origin: u64,
}

impl Contention {
    /// No fetch is later than this after line 0.
    const SPAN: u64 = 256 * LINE_CYCLES;

    #[expect(
        clippy::large_stack_arrays,
        reason = "held in place, it needs no pointer"
    )]
    pub fn new() -> Self {
        Self {
            clashes: [0; _],
            lines: 0,
            origin: 0,
        }
    }

    /// Turns to the field that is under way at `now`, or else the next, which fetches on `lines`.
    pub fn begin(&mut self, now: u64, lines: u8) {
        self.origin = next_pass(now, Self::SPAN) - Self::SPAN - 1;
        let wait = if lines > self.lines {
            waits::VIDEO_CLASH
        } else {
            0
        };
        for line in lines.min(self.lines)..lines.max(self.lines) {
            let first = usize::from(line) * LINE_CYCLES as usize + FIRST_FETCH_CYCLE;
            self.clashes[first..][..2 * FETCHES_PER_LINE]
                .as_chunks_mut()
                .0
                .fill([wait, 0]);
        }
        self.lines = lines;
    }

    /// When to begin the next field. There are lines to spare before it is needed.
    pub fn expiry(&self) -> u64 {
        self.origin + Self::SPAN + 2
    }

    /// The time at a reading of the console's clock.
    #[inline(always)]
    pub fn time_at(&self, clock: u64) -> i64 {
        clock.wrapping_sub(self.origin) as i64
    }

    /// The reverse.
    #[inline(always)]
    pub fn clock_at(&self, time: i64) -> u64 {
        self.origin.wrapping_add_signed(time)
    }

    /// When an access to RAM ends, if it would take `length` but for video.
    #[inline(always)]
    pub fn end_of(&self, start: i64, length: u8) -> i64 {
        start + i64::from(self.clashes[start as usize % self.clashes.len()]) + i64::from(length)
    }
}
