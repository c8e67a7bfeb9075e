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

/// Who may use an address of the system ROM.
#[derive(Clone, Copy)]
enum Access {
    Anyone,
    RomAlone,
    Nobody,
}

#[derive(Clone)]
pub(crate) struct Watch {
    access: Arc<[Access; CARTRIDGE_START as usize]>,
    unused: Arc<[RangeInclusive<u16>]>,
    /// An interrupt has been acknowledged, and its handler is yet to begin.
    pub interrupted: bool,
    pub trespass: Option<Trespass>,
}

impl Watch {
    pub fn new(offered: &[RangeInclusive<u16>], unused: &[RangeInclusive<u16>]) -> Self {
        let access = std::array::from_fn(|address| {
            let holds = |range: &RangeInclusive<u16>| range.contains(&(address as u16));
            if unused.iter().any(holds) {
                Access::Nobody
            } else if offered.iter().any(holds) {
                Access::Anyone
            } else {
                Access::RomAlone
            }
        });
        Self {
            access: Arc::new(access),
            unused: unused.into(),
            interrupted: false,
            trespass: None,
        }
    }

    /// Sees an opcode fetch that follows the one at `from_pc`.
    pub fn see_fetch(&mut self, address: u16, from_pc: u16, memory: &Memory) {
        let interrupted = std::mem::take(&mut self.interrupted);
        // Handlers and callbacks return to wherever the ROM was, and vectors are its own.
        let is_invited = || interrupted || is_return(memory, from_pc);
        self.judge(address, from_pc, TrespassKind::Jump, is_invited);
    }

    #[inline]
    pub fn see_read(&mut self, address: u16, from_pc: u16) {
        self.judge(address, from_pc, TrespassKind::Read, || false);
    }

    #[inline]
    fn judge(
        &mut self,
        address: u16,
        from_pc: u16,
        kind: TrespassKind,
        is_invited: impl FnOnce() -> bool,
    ) {
        let is_allowed = match self.access.get(usize::from(address)) {
            None | Some(Access::Anyone) => true,
            Some(Access::RomAlone) => from_pc < CARTRIDGE_START || is_invited(),
            Some(Access::Nobody) => false,
        };
        if !is_allowed {
            self.trespass.get_or_insert(Trespass {
                address,
                from_pc,
                kind,
            });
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
