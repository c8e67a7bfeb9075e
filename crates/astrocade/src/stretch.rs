//! Stretches of memory in which code can run with nothing to look out for.

use std::ops::Range;

use crate::board::Motherboard;
use crate::memory::{CARTRIDGE_START, RAM_END, RAM_START, SLOW_ADDRESSES};

/// The most bytes that the CPU takes from the program in one step: `LD (nn),BC` behind $DD.
const LONGEST_STEP: u16 = 5;

/// A range of addresses that takes one comparison to test.
#[derive(Clone, Copy, Default)]
pub struct Stretch {
    start: u16,
    length: u16,
}

impl Stretch {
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

impl Motherboard {
    /// The memory around an address that can be read with no side effect, and all with the same
    /// waits. It need not hold the address itself.
    ///
    /// While the system ROM is watched, no stretch spans both it and the cartridge. So the watch
    /// sees every crossing, and costs nothing in between.
    pub fn stretch_around(&self, address: u16) -> Stretch {
        let (rom_end, expansion) = (self.memory.plain_image_end(), self.memory.expansion_ram());
        let slow_end = SLOW_ADDRESSES.end;
        Stretch::new(match (address, &self.watch) {
            (..RAM_START, None) => 0..rom_end,
            (..CARTRIDGE_START, Some(watch)) => watch.used_stretch(address),
            (..RAM_START, Some(_)) => CARTRIDGE_START..rom_end,
            (..RAM_END, _) => RAM_START..RAM_END,
            _ if address < slow_end => expansion.start..expansion.end.min(slow_end),
            _ => slow_end..expansion.end,
        })
    }

    /// Whether the CPU's next step, at `pc`, is in the interior of a stretch. If so, that is now
    /// the running one.
    #[inline(always)]
    pub fn enter_stretch(&mut self, pc: u16) -> bool {
        if !self.running.contains(pc) && self.stretch_around(pc).interior().contains(pc) {
            self.leave_stretch(pc);
        }
        self.running.interior().contains(pc)
    }

    /// Sees an opcode fetch outside the running stretch.
    pub fn leave_stretch(&mut self, address: u16) {
        if let Some(watch) = &mut self.watch {
            watch.see_fetch(address, self.last_opcode_address, &self.memory);
        }
        self.stray_fetches += u64::from(!self.memory.is_mapped(address));
        self.running = self.stretch_around(address);
    }

    /// For when the CPU goes somewhere without having jumped there.
    pub fn forget_running_code(&mut self) {
        self.running = Stretch::default();
        self.last_opcode_address = 0;
    }
}
