//! The operands that an opcode's fields name, and the machine cycles that reach them.

use crate::alu::{CARRY, PARITY, SIGN, ZERO};
use crate::{Bus, Cpu};

/// The register that stands where an instruction says HL. A prefix replaces it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pointer {
    Hl,
    Ix,
    Iy,
}

/// In a three-bit register field, the code that means `(HL)`.
pub const MEMORY: u8 = 6;

impl Cpu {
    #[inline(always)]
    pub(crate) fn pointer(&self, pointer: Pointer) -> u16 {
        match pointer {
            Pointer::Hl => self.hl(),
            Pointer::Ix => self.ix,
            Pointer::Iy => self.iy,
        }
    }

    #[inline(always)]
    pub(crate) fn set_pointer(&mut self, pointer: Pointer, value: u16) {
        match pointer {
            Pointer::Hl => self.set_hl(value),
            Pointer::Ix => self.ix = value,
            Pointer::Iy => self.iy = value,
        }
    }

    /// B, C, D, E, H, L or A, by a register field other than [`MEMORY`].
    #[inline(always)]
    pub(crate) fn register(&self, field: u8, pointer: Pointer) -> u8 {
        match (field, pointer) {
            (0, _) => self.b,
            (1, _) => self.c,
            (2, _) => self.d,
            (3, _) => self.e,
            (4, Pointer::Hl) => self.h,
            (5, Pointer::Hl) => self.l,
            (4, _) => (self.pointer(pointer) >> 8) as u8,
            (5, _) => self.pointer(pointer) as u8,
            _ => self.a,
        }
    }

    #[inline(always)]
    pub(crate) fn set_register(&mut self, field: u8, pointer: Pointer, value: u8) {
        let [high, low] = self.pointer(pointer).to_be_bytes();
        match (field, pointer) {
            (0, _) => self.b = value,
            (1, _) => self.c = value,
            (2, _) => self.d = value,
            (3, _) => self.e = value,
            (4, Pointer::Hl) => self.h = value,
            (5, Pointer::Hl) => self.l = value,
            (4, _) => self.set_pointer(pointer, u16::from_be_bytes([value, low])),
            (5, _) => self.set_pointer(pointer, u16::from_be_bytes([high, value])),
            _ => self.a = value,
        }
    }

    /// BC, DE, HL or SP, by a two-bit field.
    #[inline(always)]
    pub(crate) fn pair(&self, field: u8, pointer: Pointer) -> u16 {
        match field {
            0 => self.bc(),
            1 => self.de(),
            2 => self.pointer(pointer),
            _ => self.sp,
        }
    }

    #[inline(always)]
    pub(crate) fn set_pair(&mut self, field: u8, pointer: Pointer, value: u16) {
        match field {
            0 => self.set_bc(value),
            1 => self.set_de(value),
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
    pub(crate) fn memory_operand(&mut self, bus: &mut impl Bus, pointer: Pointer) -> u16 {
        if pointer == Pointer::Hl {
            return self.hl();
        }
        let address = self.displaced(bus, pointer);
        bus.idle(5);
        address
    }

    /// Reads a displacement and adds it to an index register. The caller owes the addition's time.
    #[inline(always)]
    pub(crate) fn displaced(&mut self, bus: &mut impl Bus, pointer: Pointer) -> u16 {
        let displacement = self.next_byte(bus) as i8;
        self.wz = self
            .pointer(pointer)
            .wrapping_add_signed(displacement.into());
        self.wz
    }

    /// The register or memory byte that a register field names.
    #[inline(always)]
    pub(crate) fn operand(&mut self, bus: &mut impl Bus, field: u8, pointer: Pointer) -> u8 {
        if field == MEMORY {
            let address = self.memory_operand(bus, pointer);
            bus.read(address)
        } else {
            self.register(field, pointer)
        }
    }

    #[inline(always)]
    pub(crate) fn fetch_opcode(&mut self, bus: &mut impl Bus) -> u8 {
        let address = self.pc;
        let refresh = u16::from_be_bytes([self.i, self.r.into()]);
        self.pc = address.wrapping_add(1);
        self.r.count(1);
        bus.fetch(address, refresh)
    }

    #[inline(always)]
    pub(crate) fn next_byte(&mut self, bus: &mut impl Bus) -> u8 {
        let address = self.pc;
        self.pc = address.wrapping_add(1);
        bus.read(address)
    }

    #[inline(always)]
    pub(crate) fn next_word(&mut self, bus: &mut impl Bus) -> u16 {
        u16::from_le_bytes([self.next_byte(bus), self.next_byte(bus)])
    }

    #[inline(always)]
    pub(crate) fn read_word(&mut self, bus: &mut impl Bus, address: u16) -> u16 {
        self.wz = address.wrapping_add(1);
        u16::from_le_bytes([bus.read(address), bus.read(self.wz)])
    }

    #[inline(always)]
    pub(crate) fn write_word(&mut self, bus: &mut impl Bus, address: u16, value: u16) {
        let [low, high] = value.to_le_bytes();
        self.wz = address.wrapping_add(1);
        bus.write(address, low);
        bus.write(self.wz, high);
    }

    /// Pushes a word, after the T-state that the first decrement of SP always takes.
    #[inline(always)]
    pub(crate) fn push(&mut self, bus: &mut impl Bus, value: u16) {
        let [low, high] = value.to_le_bytes();
        bus.idle(1);
        bus.write(self.sp.wrapping_sub(1), high);
        self.sp = self.sp.wrapping_sub(2);
        bus.write(self.sp, low);
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self, bus: &mut impl Bus) -> u16 {
        let address = self.sp;
        self.sp = address.wrapping_add(2);
        u16::from_le_bytes([bus.read(address), bus.read(address.wrapping_add(1))])
    }
}
