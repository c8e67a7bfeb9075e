//! The 300-baud tape interface, as the console sees it through hand control socket 3 and the light
//! pen socket. It knows nothing of bytes.
//!
//! Reading: bit 0 of port $12 is the tone being heard, and the light pen input falls in the middle
//! of every bit. Turning audio into those bits is the job of whatever feeds the box.
//!
//! Writing: the socket has no output line, so reading the port is the signal. While the box's own
//! 300 Hz wave is high, each read flips a toggle, which bit 1 then shows. As the wave rises, the
//! toggle chooses the tone for the next bit: 2400 Hz if it is clear.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

/// The box's 300 Hz wave makes exactly `HALF_WAVES` half-periods in `HALF_WAVES_TIME` T-states.
const HALF_WAVES: u64 = 143;
const HALF_WAVES_TIME: u64 = 423_750;
const HALF_BIT_TIME: u64 = HALF_WAVES_TIME / HALF_WAVES;

/// The wave is high in the even ones.
fn half_wave_at(time: u64) -> u64 {
    time * HALF_WAVES / HALF_WAVES_TIME
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Bit {
    /// When its clock edge falls.
    time: u64,
    level: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TapeBox {
    pub unplugged: bool,
    last_bit: Bit,
    coming_bits: VecDeque<Bit>,
    toggle: bool,
}

impl TapeBox {
    pub fn feed(&mut self, time: u64, level: bool) {
        self.coming_bits.push_back(Bit { time, level });
    }

    /// When the light pen input next falls.
    pub fn next_edge(&self) -> Option<u64> {
        self.coming_bits.front().map(|bit| bit.time)
    }

    /// Passes the next clock edge, if it falls before `now`, and returns its time.
    pub fn take_edge_before(&mut self, now: u64) -> Option<u64> {
        self.last_bit = self.coming_bits.pop_front_if(|bit| bit.time < now)?;
        Some(self.last_bit.time)
    }

    /// The lines that the box drives during a read of port $12.
    pub fn strobe(&mut self, now: u64) -> u8 {
        if self.unplugged {
            return 0;
        }
        self.toggle ^= half_wave_at(now).is_multiple_of(2);
        u8::from(self.level(now)) | u8::from(self.toggle) << 1
    }

    /// A bit's tone is heard from half a bit before its clock edge, and silence changes nothing.
    fn level(&self, now: u64) -> bool {
        let mut heard = self.last_bit;
        for &next in &self.coming_bits {
            let half_bit = (next.time.saturating_sub(heard.time) / 2).min(HALF_BIT_TIME);
            if now < next.time - half_bit {
                break;
            }
            heard = next;
        }
        heard.level
    }
}

/// A bit that the box has put out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutputBit {
    /// True for 2400 Hz.
    pub level: bool,
    /// Whether the program kept time with the box in the bit before, as it must to choose this one:
    /// it both read the port twice in quick succession, to see the wave, and left it alone for a
    /// while. A program that reads stick 3, or loads, does one or the other.
    pub is_timed: bool,
}

/// Reads within so many T-states are in quick succession. BASIC needs twice as long for a `JX`.
const QUICK_TIME: u64 = 200;
/// A millisecond. A program that saves leaves the port alone for all of the wave's high half.
const REST_TIME: u64 = 1800;

/// A recorder on the box's output.
#[derive(Clone)]
pub struct OutputLog {
    recorded_to: u64,
    last_read: u64,
    /// What the program has done since the wave last rose.
    has_hurried: bool,
    has_rested: bool,
    pub bits: Vec<OutputBit>,
}

impl OutputLog {
    pub fn new(now: u64) -> Self {
        Self {
            recorded_to: now,
            last_read: 0,
            has_hurried: false,
            has_rested: false,
            bits: Vec::new(),
        }
    }

    /// Records the bits that have begun since the last call. The toggle must not have moved.
    pub fn catch_up(&mut self, now: u64, tape_box: &TapeBox) {
        let rises = half_wave_at(now) / 2 - half_wave_at(self.recorded_to) / 2;
        self.recorded_to = now;
        for _ in 0..rises {
            let (level, is_timed) = (!tape_box.toggle, self.has_hurried && self.has_rested);
            (self.has_hurried, self.has_rested) = (false, false);
            if !tape_box.unplugged {
                self.bits.push(OutputBit { level, is_timed });
            }
        }
    }

    /// Catches up with a read of the port that is about to be made.
    pub fn before_read(&mut self, now: u64, tape_box: &TapeBox) {
        self.catch_up(now, tape_box);
        let pause = now.saturating_sub(std::mem::replace(&mut self.last_read, now));
        self.has_hurried |= pause <= QUICK_TIME;
        self.has_rested |= pause >= REST_TIME;
    }

    /// Goes on from another time, as after a state is restored.
    pub fn skip_to(&mut self, now: u64) {
        self.recorded_to = now;
    }
}
