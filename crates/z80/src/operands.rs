//! The operands that an opcode's fields name, and the machine cycles that reach them.

use crate::Bus;
use crate::alu::{CARRY, PARITY, SIGN, ZERO};
use crate::core::Core;

/// The register that stands where an instruction says HL. A prefix replaces it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pointer {
    Hl,
    /// IX or IY, whichever the prefix has chosen.
    Index,
}

/// In a three-bit register field, the code that means `(HL)`.
pub const MEMORY: u8 = 6;

/// In a condition field, the code for NZ.
pub const NOT_ZERO: u8 = 0;

impl<B: Bus> Core<'_, B> {
    #[inline(always)]
    pub(crate) fn pointer(&self, pointer: Pointer) -> u16 {
        match pointer {
            Pointer::Hl => self.hl,
            Pointer::Index => self.index,
        }
    }

    #[inline(always)]
    pub(crate) fn set_pointer(&mut self, pointer: Pointer, value: u16) {
        match pointer {
            Pointer::Hl => self.hl = value,
            Pointer::Index => self.index = value,
        }
    }

    /// B, C, D, E, H, L or A, by a register field other than [`MEMORY`].
    #[inline(always)]
    pub(crate) fn register(&self, field: u8, pointer: Pointer) -> u8 {
        if field == 7 {
            return self.a;
        }
        let pair = self.pair(field >> 1, pointer);
        (if field & 1 == 0 { pair >> 8 } else { pair }) as u8
    }

    #[inline(always)]
    pub(crate) fn set_register(&mut self, field: u8, pointer: Pointer, value: u8) {
        let (pair, wide) = (self.pair(field >> 1, pointer), u16::from(value));
        match field {
            7 => self.a = value,
            0 | 2 | 4 => self.set_pair(field >> 1, pointer, pair & 0x00FF | wide << 8),
            _ => self.set_pair(field >> 1, pointer, pair & 0xFF00 | wide),
        }
    }

    /// BC, DE, HL or SP, by a two-bit field.
    #[inline(always)]
    pub(crate) fn pair(&self, field: u8, pointer: Pointer) -> u16 {
        match field {
            0 => self.bc,
            1 => self.de,
            2 => self.pointer(pointer),
            _ => self.sp,
        }
    }

    #[inline(always)]
    pub(crate) fn set_pair(&mut self, field: u8, pointer: Pointer, value: u16) {
        match field {
            0 => self.bc = value,
            1 => self.de = value,
            2 => self.set_pointer(pointer, value),
            _ => self.sp = value,
        }
    }

    /// NZ, Z, NC, C, PO, PE, P or M, by a three-bit field.
    #[inline(always)]
    pub(crate) fn condition(&self, field: u8) -> bool {
        let flag = match field >> 1 {
            0 => ZERO,
            1 => CARRY,
            2 => PARITY,
            _ => SIGN,
        };
        (self.f & flag != 0) == (field & 1 != 0)
    }

    /// The address of `(HL)`, or of `(IX+d)` once its displacement has been read and added.
    #[inline(always)]
    pub(crate) fn memory_operand(&mut self, pointer: Pointer) -> u16 {
        if pointer == Pointer::Hl {
            return self.hl;
        }
        let address = self.displaced();
        self.bus.idle(5);
        address
    }

    /// Reads a displacement and adds it to the index register. The caller owes the addition's time.
    #[inline(always)]
    pub(crate) fn displaced(&mut self) -> u16 {
        let displacement = self.next_byte() as i8;
        self.wz = self.index.wrapping_add_signed(displacement.into());
        self.wz
    }

    /// The register or memory byte that a register field names.
    #[inline(always)]
    pub(crate) fn operand(&mut self, field: u8, pointer: Pointer) -> u8 {
        if field == MEMORY {
            let address = self.memory_operand(pointer);
            self.bus.read(address)
        } else {
            self.register(field, pointer)
        }
    }

    #[inline(always)]
    pub(crate) fn fetch_opcode(&mut self) -> u8 {
        let address = self.pc;
        let refresh = u16::from_be_bytes([self.cpu.i, self.r.into()]);
        self.pc = address.wrapping_add(1);
        self.r.count(1);
        self.bus.fetch(address, refresh)
    }

    #[inline(always)]
    pub(crate) fn next_byte(&mut self) -> u8 {
        let address = self.pc;
        self.pc = address.wrapping_add(1);
        self.bus.read_operand(address)
    }

    #[inline(always)]
    pub(crate) fn next_word(&mut self) -> u16 {
        u16::from_le_bytes([self.next_byte(), self.next_byte()])
    }

    #[inline(always)]
    pub(crate) fn read_word(&mut self, address: u16) -> u16 {
        self.wz = address.wrapping_add(1);
        u16::from_le_bytes([self.bus.read(address), self.bus.read(self.wz)])
    }

    #[inline(always)]
    pub(crate) fn write_word(&mut self, address: u16, value: u16) {
        let [low, high] = value.to_le_bytes();
        self.wz = address.wrapping_add(1);
        self.bus.write(address, low);
        self.bus.write(self.wz, high);
    }

    /// Pushes a word, after the T-state that the first decrement of SP always takes.
    #[inline(always)]
    pub(crate) fn push(&mut self, value: u16) {
        let [low, high] = value.to_le_bytes();
        self.bus.idle(1);
        self.bus.write(self.sp.wrapping_sub(1), high);
        self.sp = self.sp.wrapping_sub(2);
        self.bus.write(self.sp, low);
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) -> u16 {
        let address = self.sp;
        self.sp = address.wrapping_add(2);
        u16::from_le_bytes([
            self.bus.read(address),
            self.bus.read(address.wrapping_add(1)),
        ])
    }
}
