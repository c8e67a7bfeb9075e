//! The sound chip's counters, each able to run many clocks at once.

use serde::{Deserialize, Serialize};

/// Evenly spaced ticks of the master oscillator, in T-states from the start of a run.
pub struct Ticks {
    pub first: u32,
    pub period: u32,
    pub count: u32,
}

/// The master oscillator counts up. On meeting its divisor it ticks and restarts from the
/// modulation, which therefore raises the pitch.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Master {
    count: u8,
}

impl Master {
    pub fn run(&mut self, length: u32, divisor: u8, modulation: u8) -> Option<Ticks> {
        let first = u32::from(divisor.wrapping_sub(self.count)) + 1;
        let Some(rest) = length.checked_sub(first) else {
            self.count = self.count.wrapping_add(length as u8);
            return None;
        };
        let period = u32::from(divisor.wrapping_sub(modulation)) + 1;
        self.count = modulation.wrapping_add((rest % period) as u8);
        Some(Ticks {
            first,
            period,
            count: rest / period + 1,
        })
    }
}

/// A tone flips after every divisor + 1 ticks. A new divisor counts from the next flip.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tone {
    /// Ticks that will pass before the one that flips it.
    count: u8,
    pub is_high: bool,
}

impl Tone {
    /// Reports each flip with the number of its tick.
    pub fn run(&mut self, ticks: u32, divisor: u8, mut flipped: impl FnMut(u32)) {
        let mut next = u32::from(self.count);
        while next < ticks {
            self.is_high ^= true;
            flipped(next);
            next += u32::from(divisor) + 1;
        }
        self.count = (next - ticks) as u8;
    }

    /// The same, unheard.
    pub fn skip(&mut self, ticks: u32, divisor: u8) {
        let mut next = u32::from(self.count);
        if next < ticks {
            let period = u32::from(divisor) + 1;
            let flips = (ticks - next).div_ceil(period);
            self.is_high ^= flips % 2 == 1;
            next += flips * period;
        }
        self.count = (next - ticks) as u8;
    }
}

/// A 15-bit register that shifts left, taking in the XNOR of its top two bits.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Noise {
    register: u16,
}

impl Noise {
    /// This many new bits depend only on bits that are already in the register.
    const STRIDE: u32 = 14;

    pub fn output(&self) -> bool {
        self.register & 0x4000 != 0
    }

    /// The top eight bits, with the highest as bit 0. That order is MAME's, and is a guess.
    pub fn modulation(&self) -> u8 {
        ((self.register >> 7) as u8).reverse_bits()
    }

    /// Reports each change of the output with the number of its step.
    pub fn run(&mut self, steps: u32, mut flipped: impl FnMut(u32)) {
        // The changes of several strides are gathered, the first highest, to keep the loop long.
        const BATCH: u32 = 4 * Noise::STRIDE;
        for done in (0..steps).step_by(BATCH as usize) {
            let batch = (steps - done).min(BATCH);
            let mut changes = 0;
            for first in (0..batch).step_by(Self::STRIDE as usize) {
                changes |= u64::from(self.differences()) << (64 - Self::STRIDE - first);
                self.shift((batch - first).min(Self::STRIDE));
            }
            changes = changes.reverse_bits() & ((1 << batch) - 1);
            while changes != 0 {
                flipped(done + changes.trailing_zeros());
                changes &= changes - 1;
            }
        }
    }

    /// The same, unheard.
    pub fn skip(&mut self, steps: u32) {
        for _ in 0..steps / Self::STRIDE {
            self.shift(Self::STRIDE);
        }
        self.shift(steps % Self::STRIDE);
    }

    /// Where neighbouring bits differ, the output will change and a 0 will come in.
    fn differences(&self) -> u16 {
        (self.register ^ self.register >> 1) & 0x3FFF
    }

    fn shift(&mut self, steps: u32) {
        let incoming = (self.differences() ^ 0x3FFF) >> (Self::STRIDE - steps);
        self.register = (self.register << steps | incoming) & 0x7FFF;
    }
}
