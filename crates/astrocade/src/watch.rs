//! Watching for programs that rely on parts of the system ROM which a replacement does not have.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use crate::memory::{CARTRIDGE_START, Memory};

/// A use of the system ROM that it does not provide for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trespass {
    /// The address in the system ROM.
    pub address: u16,
    /// The address of the opcode that went there. In an instruction with a prefix, that is the byte
    /// after the prefix.
    pub from_pc: u16,
    /// What was done there.
    pub kind: TrespassKind,
}

/// How an address was used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TrespassKind {
    /// As code.
    Jump,
    /// As data.
    Read,
}

#[derive(Clone)]
pub(crate) struct Watch {
    offered: Arc<[RangeInclusive<u16>]>,
    unused: Arc<[RangeInclusive<u16>]>,
    /// An interrupt has been acknowledged, and its handler is yet to begin.
    pub interrupted: bool,
    pub trespass: Option<Trespass>,
}

impl Watch {
    pub fn new(offered: &[RangeInclusive<u16>], unused: &[RangeInclusive<u16>]) -> Self {
        Self {
            offered: offered.into(),
            unused: unused.into(),
            interrupted: false,
            trespass: None,
        }
    }

    /// Sees an opcode fetch that follows the one at `from_pc`.
    pub fn see_fetch(&mut self, address: u16, from_pc: u16, memory: &Memory) {
        let interrupted = std::mem::take(&mut self.interrupted);
        if address < CARTRIDGE_START {
            // Handlers and callbacks return to wherever the ROM was, and vectors are its own.
            let is_invited = interrupted || is_return(memory, from_pc);
            self.judge(
                Trespass {
                    address,
                    from_pc,
                    kind: TrespassKind::Jump,
                },
                is_invited,
            );
        }
    }

    pub fn see_read(&mut self, address: u16, from_pc: u16) {
        if address < CARTRIDGE_START {
            self.judge(
                Trespass {
                    address,
                    from_pc,
                    kind: TrespassKind::Read,
                },
                false,
            );
        }
    }

    fn judge(&mut self, access: Trespass, is_invited: bool) {
        let is_in = |ranges: &[RangeInclusive<u16>]| {
            ranges.iter().any(|range| range.contains(&access.address))
        };
        let is_allowed = is_invited || access.from_pc < CARTRIDGE_START || is_in(&self.offered);
        if !is_allowed || is_in(&self.unused) {
            self.trespass.get_or_insert(access);
        }
    }

    /// The stretch of the system ROM around `address` that its own code may use unwatched.
    pub fn used_stretch(&self, address: u16) -> Range<u16> {
        let mut stretch = 0..CARTRIDGE_START;
        for gap in self.unused.iter() {
            if *gap.end() < address {
                stretch.start = stretch.start.max(gap.end() + 1);
            } else {
                stretch.end = stretch.end.min(*gap.start());
            }
        }
        stretch
    }
}

/// Whether the opcode at `address` is that of RET, RET cc, RETI or RETN.
fn is_return(memory: &Memory, address: u16) -> bool {
    let opcode = memory.get(address);
    let is_extended = memory.get(address.wrapping_sub(1)) == 0xED;
    opcode == 0xC9 || opcode & 0xC7 == 0xC0 || is_extended && opcode & 0xC7 == 0x45
}
