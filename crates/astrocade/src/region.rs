//! Regions of memory in which code can run with nothing to look out for.

use std::ops::Range;

/// The most bytes that the CPU takes from the program in one step: `LD (nn),BC` behind $DD.
const LONGEST_STEP: u16 = 5;

/// A range of addresses that takes one comparison to test.
#[derive(Clone, Copy, Default)]
pub struct Region {
    start: u16,
    length: u16,
}

impl Region {
    #[inline(always)]
    pub fn new(range: Range<u16>) -> Self {
        Self {
            start: range.start,
            length: range.end.saturating_sub(range.start),
        }
    }

    #[inline(always)]
    pub fn contains(self, address: u16) -> bool {
        address.wrapping_sub(self.start) < self.length
    }

    /// The addresses from which any step lies wholly inside it.
    #[inline(always)]
    pub fn interior(self) -> Self {
        Self {
            length: self.length.saturating_sub(LONGEST_STEP - 1),
            ..self
        }
    }

    pub fn end(self) -> u16 {
        self.start + self.length
    }
}
