//! The block instructions: LDI, CPI, INI and OUTI, downwards too, and their repeating forms.

use crate::Bus;
use crate::alu::{
    CARRY, COPIED, HALF_CARRY, PARITY, SIGN, SUBTRACT, ZERO, flag_if, logic_flags, result_flags,
};
use crate::core::Core;

/// Y and X after a block copy or search: bits 1 and 3 of a sum made on the way.
#[inline(always)]
fn leaked_flags(sum: u8) -> u8 {
    sum << 4 & 0x20 | sum & 0x08
}

impl<B: Bus> Core<'_, B> {
    #[inline(always)]
    pub(super) fn block(&mut self, y: u8, z: u8) {
        let step = if y & 1 == 0 { 1 } else { -1 };
        let repeats = y & 2 != 0;
        let address = self.hl;
        self.hl = address.wrapping_add_signed(step);
        let is_unfinished = match z {
            0 => self.copy(address, step),
            1 => self.search(address, step),
            2 => self.receive(address, step),
            _ => self.send(address, step),
        };
        if repeats && is_unfinished {
            self.repeat();
            if z >= 2 {
                self.disturb_transfer_flags();
            }
        }
    }

    #[inline(always)]
    fn copy(&mut self, address: u16, step: i16) -> bool {
        let value = self.bus.read(address);
        self.bus.write(self.de, value);
        self.bus.idle(2);
        self.de = self.de.wrapping_add_signed(step);
        let has_more = self.count_byte();
        let leaked = leaked_flags(value.wrapping_add(self.a));
        self.set_flags(self.f & (SIGN | ZERO | CARRY) | leaked | flag_if(PARITY, has_more));
        has_more
    }

    #[inline(always)]
    fn search(&mut self, address: u16, step: i16) -> bool {
        let value = self.bus.read(address);
        self.bus.idle(5);
        self.wz = self.wz.wrapping_add_signed(step);
        let has_more = self.count_byte();
        let carry = self.f & CARRY;
        let difference = self.arithmetic(self.a, value, 0, true);
        let leaked = leaked_flags(difference.wrapping_sub(u8::from(self.f & HALF_CARRY != 0)));
        self.f = self.f & (SIGN | ZERO | HALF_CARRY | SUBTRACT)
            | leaked
            | flag_if(PARITY, has_more)
            | carry;
        has_more && difference != 0
    }

    #[inline(always)]
    fn receive(&mut self, address: u16, step: i16) -> bool {
        self.bus.idle(1);
        self.wz = self.bc.wrapping_add_signed(step);
        let value = self.bus.input(self.bc);
        self.bus.write(address, value);
        let has_more = self.count_b();
        self.set_transfer_flags(value, self.wz as u8);
        has_more
    }

    /// B is counted down before it goes out as the high half of the port's address.
    #[inline(always)]
    fn send(&mut self, address: u16, step: i16) -> bool {
        self.bus.idle(1);
        let value = self.bus.read(address);
        let has_more = self.count_b();
        self.bus.output(self.bc, value);
        self.wz = self.bc.wrapping_add_signed(step);
        self.set_transfer_flags(value, self.hl as u8);
        has_more
    }

    /// Counts BC down, and returns whether any bytes are left.
    #[inline(always)]
    fn count_byte(&mut self) -> bool {
        self.bc = self.bc.wrapping_sub(1);
        self.bc != 0
    }

    #[inline(always)]
    fn set_transfer_flags(&mut self, value: u8, addend: u8) {
        let (sum, carried) = value.overflowing_add(addend);
        self.set_flags(
            result_flags(self.b())
                | flag_if(HALF_CARRY | CARRY, carried)
                | logic_flags(sum & 7 ^ self.b()) & PARITY
                | flag_if(SUBTRACT, value & 0x80 != 0),
        );
    }

    /// Steps back to execute the instruction again, which lets an interrupt in between.
    #[inline(always)]
    fn repeat(&mut self) {
        self.bus.idle(5);
        self.pc = self.pc.wrapping_sub(2);
        self.wz = self.pc.wrapping_add(1);
        self.f = self.f & !COPIED | (self.pc >> 8) as u8 & COPIED;
    }

    /// While a port transfer steps back, B passes through the adder again and changes H and P/V.
    #[inline(always)]
    fn disturb_transfer_flags(&mut self) {
        let counted = match (self.f & CARRY != 0, self.f & SUBTRACT != 0) {
            (false, _) => self.b(),
            (true, false) => self.b().wrapping_add(1),
            (true, true) => self.b().wrapping_sub(1),
        };
        self.f = self.f & !HALF_CARRY | (counted ^ self.b()) & HALF_CARRY;
        self.f ^= !logic_flags(counted & 7) & PARITY;
    }
}
