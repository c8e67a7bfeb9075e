//! The $ED page. Its gaps do nothing, and several instructions appear in it more than once.

use super::fields;
use crate::alu::{CARRY, PARITY, flag_if, logic_flags, result_flags};
use crate::operands::{MEMORY, Pointer};
use crate::{Bus, Cpu, InterruptMode, LastStep};

impl Cpu {
    #[inline(always)]
    pub(super) fn extended(&mut self, bus: &mut impl Bus, opcode: u8) {
        let (y, z) = fields(opcode);
        match opcode {
            0o100..=0o177 => self.second_quarter(bus, y, z),
            0o240..=0o277 if z < 4 => self.block(bus, y, z),
            _ => {}
        }
    }

    #[inline(always)]
    fn second_quarter(&mut self, bus: &mut impl Bus, y: u8, z: u8) {
        let pair = y >> 1;
        match (z, y) {
            // IN r,(C). In place of (HL), only the flags are set.
            (0, _) => {
                self.wz = self.bc().wrapping_add(1);
                let value = bus.input(self.bc());
                self.set_flags(logic_flags(value) | self.f & CARRY);
                if y != MEMORY {
                    self.set_register(y, Pointer::Hl, value);
                }
            }
            // OUT (C),r. In place of (HL), the NMOS part sends 0.
            (1, _) => {
                self.wz = self.bc().wrapping_add(1);
                let value = if y == MEMORY {
                    0
                } else {
                    self.register(y, Pointer::Hl)
                };
                bus.output(self.bc(), value);
            }
            // SBC HL,rr and ADC HL,rr
            (2, _) => {
                bus.idle(7);
                let operand = self.pair(pair, Pointer::Hl);
                let result = self.word_arithmetic(self.hl(), operand, self.f & CARRY, y & 1 == 0);
                self.set_hl(result);
            }
            (3, 0 | 2 | 4 | 6) => self.store_pair(bus, pair, Pointer::Hl),
            (3, _) => self.load_pair(bus, pair, Pointer::Hl),
            (4, _) => self.a = self.arithmetic(0, self.a, 0, true), // NEG
            // RETN and RETI
            (5, _) => {
                if self.iff1 != self.iff2 {
                    self.iff1 = self.iff2;
                    self.last_step = LastStep::RestoredInterrupts;
                }
                self.return_to_caller(bus);
            }
            (6, 2 | 6) => self.interrupt_mode = InterruptMode::One,
            (6, 3 | 7) => self.interrupt_mode = InterruptMode::Two,
            (6, _) => self.interrupt_mode = InterruptMode::Zero,
            // LD I,A
            (_, 0) => {
                bus.idle(1);
                self.i = self.a;
            }
            // LD R,A
            (_, 1) => {
                bus.idle(1);
                self.r = self.a.into();
            }
            (_, 2) => self.load_from_special(bus, self.i),
            (_, 3) => self.load_from_special(bus, self.r.into()),
            (_, 4 | 5) => self.rotate_digits(bus, y == 5),
            _ => {}
        }
    }

    /// LD A,I or LD A,R.
    #[inline(always)]
    fn load_from_special(&mut self, bus: &mut impl Bus, value: u8) {
        bus.idle(1);
        self.a = value;
        self.f = result_flags(value) | flag_if(PARITY, self.iff2) | self.f & CARRY;
        self.last_step = LastStep::CopiedIff2;
    }

    /// RLD or RRD.
    #[inline(always)]
    fn rotate_digits(&mut self, bus: &mut impl Bus, left: bool) {
        let address = self.hl();
        let value = bus.read(address);
        bus.idle(4);
        let (stored, digit) = if left {
            (value << 4 | self.a & 0x0F, value >> 4)
        } else {
            (self.a << 4 | value >> 4, value & 0x0F)
        };
        bus.write(address, stored);
        self.a = self.a & 0xF0 | digit;
        self.wz = address.wrapping_add(1);
        self.set_flags(logic_flags(self.a) | self.f & CARRY);
    }
}
