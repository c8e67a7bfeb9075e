//! Watching for programs that rely on parts of the system ROM which a replacement does not have.

mod course;

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use crate::memory::{CARTRIDGE_START, Memory};
use course::{Course, Passage, is_return};

/// A use of the system ROM that it does not provide for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
pub(crate) struct RomWatch {
    access: Arc<[Access; CARTRIDGE_START as usize]>,
    unused: Arc<[RangeInclusive<u16>]>,
    /// An interrupt has been acknowledged, and its handler is yet to begin.
    pub interrupted: bool,
    pub relay: Range<u16>,
    course: Course,
    pub trespass: Option<Trespass>,
    pub deliberate_trespass: Option<Trespass>,
    pub stray_returns: u64,
}

impl RomWatch {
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
            relay: 0..0,
            course: Course::default(),
            trespass: None,
            deliberate_trespass: None,
            stray_returns: 0,
        }
    }

    /// Sees an opcode fetch that follows the one at `from_pc`.
    pub fn see_fetch(&mut self, address: u16, from_pc: u16, memory: &Memory) {
        let passage = if std::mem::take(&mut self.interrupted) {
            Passage::Interrupt
        } else if self.relay.contains(&from_pc) {
            Passage::Jump
        } else if from_pc < CARTRIDGE_START {
            Passage::Own
        } else if is_return(memory, from_pc) {
            Passage::Return
        } else {
            Passage::Jump
        };
        self.course.follow(passage, from_pc, address, memory);
        let is_return_to_rom = passage == Passage::Return && address < CARTRIDGE_START;
        self.stray_returns += u64::from(is_return_to_rom && self.course.rom_is_astray());
        // Handlers and callbacks return to wherever the ROM was, and vectors are its own.
        let is_invited = passage != Passage::Jump;
        if !self.allows(address, is_invited) {
            if passage != Passage::Jump {
                self.course.note_crash();
            }
            self.note(address, from_pc, TrespassKind::Jump);
        }
    }

    #[inline]
    pub fn see_read(&mut self, address: u16, from_pc: u16) {
        if !self.allows(address, from_pc < CARTRIDGE_START) {
            self.note(address, from_pc, TrespassKind::Read);
        }
    }

    #[inline]
    fn allows(&self, address: u16, is_for_rom: bool) -> bool {
        match self.access.get(usize::from(address)) {
            None | Some(Access::Anyone) => true,
            Some(Access::RomAlone) => is_for_rom,
            Some(Access::Nobody) => false,
        }
    }

    fn note(&mut self, address: u16, from_pc: u16, kind: TrespassKind) {
        let trespass = Trespass {
            address,
            from_pc,
            kind,
        };
        self.trespass.get_or_insert(trespass);
        let is_graver =
            |old: Trespass| (old.kind, kind) == (TrespassKind::Read, TrespassKind::Jump);
        if self.course.is_held_at(from_pc) && self.deliberate_trespass.is_none_or(is_graver) {
            self.deliberate_trespass = Some(trespass);
        }
    }

    /// The region of the system ROM around `address` that its own code may use unwatched.
    pub fn used_region(&self, address: u16) -> Range<u16> {
        let mut region = 0..CARTRIDGE_START;
        for gap in self.unused.iter() {
            if *gap.end() < address {
                region.start = region.start.max(gap.end() + 1);
            } else {
                region.end = region.end.min(*gap.start());
            }
        }
        region
    }
}
