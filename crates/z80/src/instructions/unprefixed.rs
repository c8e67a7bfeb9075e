//! The main page of opcodes, which the prefixes $DD and $FD reuse with another pointer.

use super::{HALT, fields};
use crate::alu::{CARRY, HALF_CARRY};
use crate::core::Core;
use crate::operands::{MEMORY, NOT_ZERO, Pointer};
use crate::{Bus, LastStep};

impl<B: Bus> Core<'_, B> {
    #[inline(always)]
    pub(super) fn unprefixed(&mut self, opcode: u8, pointer: Pointer) {
        let (y, z) = fields(opcode);
        let q = self.last_step.q(self.f);
        self.last_step = LastStep::Plain;
        match opcode {
            0o067 => self.force_carry(CARRY, q), // SCF
            0o077 if self.f & CARRY == 0 => self.force_carry(CARRY, q), // CCF
            0o077 => self.force_carry(HALF_CARRY, q),
            0o000..=0o077 => self.first_quarter(y, z, pointer),
            HALT => self.last_step = LastStep::Halted,
            0o100..=0o177 => self.load(y, z, pointer),
            0o200..=0o277 => {
                let value = self.operand(z, pointer);
                self.accumulate(y, value);
            }
            0o300..=0o377 => self.last_quarter(y, z, pointer),
        }
    }

    /// Relative jumps, loads of constants and through addresses, counting, and rotations of A.
    #[inline(always)]
    fn first_quarter(&mut self, y: u8, z: u8, pointer: Pointer) {
        let pair = y >> 1;
        match (z, y) {
            (0, 0) => {} // NOP
            // EX AF,AF'
            (0, 1) => {
                let (af, alternate) = (self.af(), self.cpu.alternate_af);
                self.set_af(alternate);
                self.cpu.alternate_af = af;
            }
            // DJNZ
            (0, 2) => {
                self.bus.idle(1);
                let is_unfinished = self.count_b();
                self.jump_relative_if(is_unfinished, true);
            }
            (0, 3) => self.jump_relative_if(true, false),
            (0, _) => self.jump_relative_if(self.condition(y - 4), y - 4 == NOT_ZERO),
            // LD rr,nn
            (1, 0 | 2 | 4 | 6) => {
                let value = self.next_word();
                self.set_pair(pair, pointer, value);
            }
            // ADD HL,rr
            (1, _) => {
                self.bus.idle(7);
                let sum = self.add_words(self.pointer(pointer), self.pair(pair, pointer));
                self.set_pointer(pointer, sum);
            }
            (2, 0 | 2) => self.store_accumulator(self.pair(pair, pointer)),
            (2, 1 | 3) => self.load_accumulator(self.pair(pair, pointer)),
            (2, 4) => self.store_pair(pair, pointer),
            (2, 5) => self.load_pair(pair, pointer),
            (2, 6) => {
                let address = self.next_word();
                self.store_accumulator(address);
            }
            (2, _) => {
                let address = self.next_word();
                self.load_accumulator(address);
            }
            // INC rr, DEC rr
            (3, _) => {
                self.bus.idle(2);
                let step = if y & 1 == 0 { 1 } else { -1 };
                self.set_pair(
                    pair,
                    pointer,
                    self.pair(pair, pointer).wrapping_add_signed(step),
                );
            }
            (4, _) => self.count_operand(y, pointer, false),
            (5, _) => self.count_operand(y, pointer, true),
            (6, _) => self.load_constant(y, pointer),
            (_, 0..=3) => self.rotate_accumulator(y),
            (_, 4) => self.decimal_adjust(),
            _ => self.complement(),
        }
    }

    /// Jumps, calls, the stack, ports, and arithmetic on constants.
    #[inline(always)]
    fn last_quarter(&mut self, y: u8, z: u8, pointer: Pointer) {
        let pair = y >> 1;
        match (z, y) {
            // RET cc
            (0, _) => {
                self.bus.idle(1);
                if self.condition(y) {
                    self.return_to_caller();
                }
            }
            (1, 1) => self.return_to_caller(),
            (1, 3) => self.exchange_banks(),
            (1, 5) => self.pc = self.pointer(pointer), // JP (HL)
            // LD SP,HL
            (1, 7) => {
                self.bus.idle(2);
                self.sp = self.pointer(pointer);
            }
            // POP
            (1, _) => match self.pop() {
                value if pair == 3 => self.set_af(value),
                value => self.set_pair(pair, pointer, value),
            },
            (2, _) => self.jump_if(self.condition(y), y == NOT_ZERO),
            (3, 0) => self.jump_if(true, false),
            // OUT (n),A
            (3, 2) => {
                let port = self.next_byte();
                self.bus.output(u16::from_be_bytes([self.a, port]), self.a);
                self.wz = u16::from_be_bytes([self.a, port.wrapping_add(1)]);
            }
            // IN A,(n)
            (3, 3) => {
                let port = u16::from_be_bytes([self.a, self.next_byte()]);
                self.a = self.bus.input(port);
                self.wz = port.wrapping_add(1);
            }
            (3, 4) => self.exchange_with_stack(pointer),
            // EX DE,HL, which no prefix changes
            (3, 5) => (self.de, self.hl) = (self.hl, self.de),
            (3, 6) => (self.cpu.iff1, self.cpu.iff2) = (false, false), // DI
            // EI
            (3, 7) => {
                (self.cpu.iff1, self.cpu.iff2) = (true, true);
                self.last_step = LastStep::EnabledInterrupts;
            }
            (4, _) => self.call_if(self.condition(y)),
            (5, 1) => self.call_if(true),
            (5, 6) => self.push(self.af()),
            (5, 0 | 2 | 4) => self.push(self.pair(pair, pointer)),
            (6, _) => {
                let value = self.next_byte();
                self.accumulate(y, value);
            }
            (7, _) => self.call(u16::from(y) * 8), // RST
            _ => {}                                // the prefixes, which never come here
        }
    }

    /// LD r,r. Beside `(IX+d)`, H and L are themselves and not halves of IX.
    #[inline(always)]
    fn load(&mut self, to: u8, from: u8, pointer: Pointer) {
        if to == MEMORY {
            let address = self.memory_operand(pointer);
            self.bus.write(address, self.register(from, Pointer::Hl));
        } else {
            let value = self.operand(from, pointer);
            self.set_register(
                to,
                if from == MEMORY { Pointer::Hl } else { pointer },
                value,
            );
        }
    }

    /// INC r or DEC r.
    #[inline(always)]
    fn count_operand(&mut self, field: u8, pointer: Pointer, down: bool) {
        if field == MEMORY {
            let address = self.memory_operand(pointer);
            let value = self.bus.read(address);
            self.bus.idle(1);
            let result = self.count(value, down);
            self.bus.write(address, result);
        } else {
            let result = self.count(self.register(field, pointer), down);
            self.set_register(field, pointer, result);
        }
    }

    /// LD r,n.
    #[inline(always)]
    fn load_constant(&mut self, to: u8, pointer: Pointer) {
        if to != MEMORY {
            let value = self.next_byte();
            self.set_register(to, pointer, value);
        } else if pointer == Pointer::Hl {
            let value = self.next_byte();
            self.bus.write(self.hl, value);
        } else {
            // Reading the constant hides three of the addition's five T-states.
            let address = self.displaced();
            let value = self.next_byte();
            self.bus.idle(2);
            self.bus.write(address, value);
        }
    }

    #[inline(always)]
    fn load_accumulator(&mut self, address: u16) {
        self.a = self.bus.read(address);
        self.wz = address.wrapping_add(1);
    }

    #[inline(always)]
    fn store_accumulator(&mut self, address: u16) {
        self.bus.write(address, self.a);
        self.wz = u16::from_be_bytes([self.a, address.wrapping_add(1) as u8]);
    }

    /// LD rr,(nn).
    #[inline(always)]
    pub(super) fn load_pair(&mut self, pair: u8, pointer: Pointer) {
        let address = self.next_word();
        let value = self.read_word(address);
        self.set_pair(pair, pointer, value);
    }

    /// LD (nn),rr.
    #[inline(always)]
    pub(super) fn store_pair(&mut self, pair: u8, pointer: Pointer) {
        let address = self.next_word();
        self.write_word(address, self.pair(pair, pointer));
    }

    /// EXX.
    #[inline(always)]
    fn exchange_banks(&mut self) {
        let current = (self.bc, self.de, self.hl);
        (self.bc, self.de, self.hl) = (
            self.cpu.alternate_bc,
            self.cpu.alternate_de,
            self.cpu.alternate_hl,
        );
        (
            self.cpu.alternate_bc,
            self.cpu.alternate_de,
            self.cpu.alternate_hl,
        ) = current;
    }

    /// EX (SP),HL.
    #[inline(always)]
    fn exchange_with_stack(&mut self, pointer: Pointer) {
        self.wz = self.pop();
        self.push(self.pointer(pointer));
        self.bus.idle(2);
        self.set_pointer(pointer, self.wz);
    }

    #[inline(always)]
    pub(crate) fn jump(&mut self, address: u16) {
        self.pc = address;
        self.wz = address;
    }

    #[inline(always)]
    pub(crate) fn call(&mut self, address: u16) {
        self.push(self.pc);
        self.jump(address);
    }

    #[inline(always)]
    pub(super) fn return_to_caller(&mut self) {
        let address = self.pop();
        self.jump(address);
    }

    #[inline(always)]
    fn jump_if(&mut self, taken: bool, may_count: bool) {
        self.wz = self.next_word();
        if taken {
            self.branch(self.wz, may_count);
        }
    }

    #[inline(always)]
    fn call_if(&mut self, taken: bool) {
        self.wz = self.next_word();
        if taken {
            self.call(self.wz);
        }
    }

    #[inline(always)]
    fn jump_relative_if(&mut self, taken: bool, may_count: bool) {
        let displacement = self.next_byte() as i8;
        if taken {
            self.bus.idle(5);
            self.branch(self.pc.wrapping_add_signed(displacement.into()), may_count);
        }
    }

    /// Takes a jump. Those that `may_count` are the ones that close a counted loop.
    #[inline(always)]
    fn branch(&mut self, address: u16, may_count: bool) {
        if may_count && address < self.pc {
            self.bus.looped(address);
        }
        self.jump(address);
    }
}
