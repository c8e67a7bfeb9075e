//! The $ED page. Its gaps do nothing, and several instructions appear in it more than once.

use super::fields;
use crate::alu::{CARRY, PARITY, flag_if, logic_flags, result_flags};
use crate::core::Core;
use crate::operands::{MEMORY, Pointer};
use crate::{Bus, InterruptMode, LastStep};

impl<B: Bus> Core<'_, B> {
    #[inline(always)]
    pub(super) fn extended(&mut self, opcode: u8) {
        let (y, z) = fields(opcode);
        self.last_step = LastStep::Plain;
        match opcode {
            0o100..=0o177 => self.second_quarter(y, z),
            0o240..=0o277 if z < 4 => self.block(y, z),
            _ => {}
        }
    }

    #[inline(always)]
    fn second_quarter(&mut self, y: u8, z: u8) {
        let pair = y >> 1;
        match (z, y) {
            // IN r,(C). In place of (HL), only the flags are set.
            (0, _) => {
                self.wz = self.bc.wrapping_add(1);
                let value = self.bus.input(self.bc);
                self.set_flags(logic_flags(value) | self.f & CARRY);
                if y != MEMORY {
                    self.set_register(y, Pointer::Hl, value);
                }
            }
            // OUT (C),r. In place of (HL), the NMOS part sends 0.
            (1, _) => {
                self.wz = self.bc.wrapping_add(1);
                let value = if y == MEMORY {
                    0
                } else {
                    self.register(y, Pointer::Hl)
                };
                self.bus.output(self.bc, value);
            }
            // SBC HL,rr and ADC HL,rr
            (2, _) => {
                self.bus.idle(7);
                let operand = self.pair(pair, Pointer::Hl);
                let result = self.word_arithmetic(self.hl, operand, self.f & CARRY, y & 1 == 0);
                self.hl = result;
            }
            (3, 0 | 2 | 4 | 6) => self.store_pair(pair, Pointer::Hl),
            (3, _) => self.load_pair(pair, Pointer::Hl),
            (4, _) => self.a = self.arithmetic(0, self.a, 0, true), // NEG
            // RETN and RETI
            (5, _) => {
                if self.cpu.iff1 != self.cpu.iff2 {
                    self.cpu.iff1 = self.cpu.iff2;
                    self.last_step = LastStep::RestoredInterrupts;
                }
                self.return_to_caller();
            }
            (6, 2 | 6) => self.cpu.interrupt_mode = InterruptMode::One,
            (6, 3 | 7) => self.cpu.interrupt_mode = InterruptMode::Two,
            (6, _) => self.cpu.interrupt_mode = InterruptMode::Zero,
            // LD I,A
            (_, 0) => {
                self.bus.idle(1);
                self.cpu.i = self.a;
            }
            // LD R,A
            (_, 1) => {
                self.bus.idle(1);
                self.r = self.a.into();
            }
            (_, 2) => self.load_from_special(self.cpu.i),
            (_, 3) => self.load_from_special(self.r.into()),
            (_, 4 | 5) => self.rotate_digits(y == 5),
            _ => {}
        }
    }

    /// LD A,I or LD A,R.
    #[inline(always)]
    fn load_from_special(&mut self, value: u8) {
        self.bus.idle(1);
        self.a = value;
        self.f = result_flags(value) | flag_if(PARITY, self.cpu.iff2) | self.f & CARRY;
        self.last_step = LastStep::CopiedIff2;
    }

    /// RLD or RRD.
    #[inline(always)]
    fn rotate_digits(&mut self, left: bool) {
        let address = self.hl;
        let value = self.bus.read(address);
        self.bus.idle(4);
        let (stored, digit) = if left {
            (value << 4 | self.a & 0x0F, value >> 4)
        } else {
            (self.a << 4 | value >> 4, value & 0x0F)
        };
        self.bus.write(address, stored);
        self.a = self.a & 0xF0 | digit;
        self.wz = address.wrapping_add(1);
        self.set_flags(logic_flags(self.a) | self.f & CARRY);
    }
}
