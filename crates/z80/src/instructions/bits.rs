//! The $CB page: shifts, and BIT, RES and SET.

use super::fields;
use crate::core::Core;
use crate::operands::{MEMORY, Pointer};
use crate::{Bus, LastStep};

#[inline(always)]
fn is_test(opcode: u8) -> bool {
    opcode >> 6 == 1
}

impl<B: Bus> Core<'_, B> {
    #[inline(always)]
    pub(super) fn bits(&mut self, opcode: u8) {
        let (bit, field) = fields(opcode);
        if field == MEMORY {
            self.bits_in_memory(opcode, self.hl);
            return;
        }
        let value = self.register(field, Pointer::Hl);
        if is_test(opcode) {
            self.test_bit(bit, value, value);
        } else {
            let result = self.change_bits(opcode, value);
            self.set_register(field, Pointer::Hl, result);
        }
    }

    /// What follows $DD $CB: a displacement, and then an opcode that is read like data. The operand
    /// is always in memory, and a register that the opcode names gets a copy of the result.
    #[inline(always)]
    pub(super) fn indexed_bits(&mut self) {
        let address = self.displaced();
        let opcode = self.next_byte();
        self.bus.idle(2);
        let (_, field) = fields(opcode);
        if let Some(result) = self.bits_in_memory(opcode, address)
            && field != MEMORY
        {
            self.set_register(field, Pointer::Hl, result);
        }
    }

    /// Returns what was written back, if anything.
    #[inline(always)]
    fn bits_in_memory(&mut self, opcode: u8, address: u16) -> Option<u8> {
        let value = self.bus.read(address);
        self.bus.idle(1);
        if is_test(opcode) {
            let (bit, _) = fields(opcode);
            self.test_bit(bit, value, (self.wz >> 8) as u8);
            return None;
        }
        let result = self.change_bits(opcode, value);
        self.bus.write(address, result);
        Some(result)
    }

    #[inline(always)]
    fn change_bits(&mut self, opcode: u8, value: u8) -> u8 {
        self.last_step = LastStep::Plain;
        let (y, _) = fields(opcode);
        match opcode >> 6 {
            0 => self.shift(y, value),
            2 => value & !(1 << y), // RES
            _ => value | 1 << y,    // SET
        }
    }
}
