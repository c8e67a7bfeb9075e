//! Tells a program that goes where it means to from one that has crashed.

use crate::memory::{CARTRIDGE_START, Memory, RAM_START};

/// What nothing answers with. As code it is `RST $38`.
const BLANK: u8 = 0xFF;

/// How the CPU came from one opcode to the next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Passage {
    Interrupt,
    /// A return by code outside the system ROM.
    Return,
    /// Anything else that code outside the system ROM does, or its relay on that code's behalf.
    Jump,
    /// The system ROM's own doing.
    Own,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum RomState {
    #[default]
    InOrder,
    /// It has been left for a handler, which will return to it.
    AwaitsReturn,
    /// It was last entered by a return that nothing had called for.
    Astray,
}

#[derive(Clone, Copy, Default)]
pub struct Course {
    /// The program has done what only a crashed one does, and has not been reset since.
    has_crashed: bool,
    rom: RomState,
    has_run_in_ram: bool,
}

impl Course {
    /// Whether the opcode at `address` is run on purpose, as far as can be told.
    pub fn is_held_at(self, address: u16) -> bool {
        !(self.has_crashed || self.rom_is_astray() && address < CARTRIDGE_START)
    }

    pub fn rom_is_astray(self) -> bool {
        self.rom == RomState::Astray
    }

    pub fn note_crash(&mut self) {
        self.has_crashed = true;
    }

    pub fn follow(&mut self, passage: Passage, from_pc: u16, address: u16, memory: &Memory) {
        let (was_in_rom, is_in_rom) = (from_pc < CARTRIDGE_START, address < CARTRIDGE_START);
        match passage {
            _ if address == 0 => *self = Self::default(),
            Passage::Return if is_in_rom => {
                self.rom = match self.rom {
                    RomState::AwaitsReturn => RomState::InOrder,
                    _ => RomState::Astray,
                };
            }
            Passage::Jump if is_in_rom && !was_in_rom => {
                self.change_rom(RomState::Astray, RomState::InOrder);
                let bytes = [from_pc, from_pc.wrapping_add(1)].map(|at| memory.get(at));
                self.has_crashed |= bytes == [BLANK; 2];
            }
            Passage::Interrupt if was_in_rom && !is_in_rom => {
                self.change_rom(RomState::InOrder, RomState::AwaitsReturn);
            }
            // The relay leaves by a return for a jump, and by a jump for a call.
            Passage::Jump if was_in_rom && !is_return(memory, from_pc) => {
                self.change_rom(RomState::InOrder, RomState::AwaitsReturn);
            }
            Passage::Return | Passage::Own if address >= RAM_START => {
                self.has_crashed |= !self.has_run_in_ram;
            }
            _ => {}
        }
        self.has_run_in_ram |= address >= RAM_START;
    }

    fn change_rom(&mut self, from: RomState, to: RomState) {
        if self.rom == from {
            self.rom = to;
        }
    }
}

/// Whether the opcode at `address` is that of RET, RET cc, RETI or RETN.
pub fn is_return(memory: &Memory, address: u16) -> bool {
    let opcode = memory.get(address);
    let is_extended = memory.get(address.wrapping_sub(1)) == 0xED;
    opcode == 0xC9 || opcode & 0xC7 == 0xC0 || is_extended && opcode & 0xC7 == 0x45
}
