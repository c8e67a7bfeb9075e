//! The main page of opcodes, which the prefixes $DD and $FD reuse with another pointer.

use super::fields;
use crate::alu::{CARRY, HALF_CARRY};
use crate::operands::{MEMORY, Pointer};
use crate::{Bus, Cpu, LastStep};

impl Cpu {
    #[inline(always)]
    pub(super) fn unprefixed(&mut self, bus: &mut impl Bus, opcode: u8, pointer: Pointer) {
        // Q passes through these two prefixes, to an `SCF` or `CCF` behind them.
        match opcode {
            0xDD => return self.index_prefix(bus, pointer, Pointer::Ix),
            0xFD => return self.index_prefix(bus, pointer, Pointer::Iy),
            _ => {}
        }
        let (y, z) = fields(opcode);
        let q = self.q();
        self.last_step = LastStep::Plain;
        match opcode {
            0o067 => self.force_carry(CARRY, q), // SCF
            0o077 if self.f & CARRY == 0 => self.force_carry(CARRY, q), // CCF
            0o077 => self.force_carry(HALF_CARRY, q),
            0o000..=0o077 => self.first_quarter(bus, y, z, pointer),
            0o166 => self.last_step = LastStep::Halted,
            0o100..=0o177 => self.load(bus, y, z, pointer),
            0o200..=0o277 => {
                let value = self.operand(bus, z, pointer);
                self.accumulate(y, value);
            }
            0o300..=0o377 => self.last_quarter(bus, y, z, pointer),
        }
    }

    /// Relative jumps, loads of constants and through addresses, counting, and rotations of A.
    #[inline(always)]
    fn first_quarter(&mut self, bus: &mut impl Bus, y: u8, z: u8, pointer: Pointer) {
        let pair = y >> 1;
        match (z, y) {
            (0, 0) => {} // NOP
            // EX AF,AF'
            (0, 1) => {
                let af = self.af();
                self.set_af(self.alternate_af);
                self.alternate_af = af;
            }
            // DJNZ
            (0, 2) => {
                bus.idle(1);
                self.b = self.b.wrapping_sub(1);
                self.jump_relative_if(bus, self.b != 0);
            }
            (0, 3) => self.jump_relative_if(bus, true),
            (0, _) => self.jump_relative_if(bus, self.condition(y - 4)),
            // LD rr,nn
            (1, 0 | 2 | 4 | 6) => {
                let value = self.next_word(bus);
                self.set_pair(pair, pointer, value);
            }
            // ADD HL,rr
            (1, _) => {
                bus.idle(7);
                let sum = self.add_words(self.pointer(pointer), self.pair(pair, pointer));
                self.set_pointer(pointer, sum);
            }
            (2, 0 | 2) => self.store_accumulator(bus, self.pair(pair, pointer)),
            (2, 1 | 3) => self.load_accumulator(bus, self.pair(pair, pointer)),
            (2, 4) => self.store_pair(bus, pair, pointer),
            (2, 5) => self.load_pair(bus, pair, pointer),
            (2, 6) => {
                let address = self.next_word(bus);
                self.store_accumulator(bus, address);
            }
            (2, _) => {
                let address = self.next_word(bus);
                self.load_accumulator(bus, address);
            }
            // INC rr, DEC rr
            (3, _) => {
                bus.idle(2);
                let step = if y & 1 == 0 { 1 } else { -1 };
                self.set_pair(
                    pair,
                    pointer,
                    self.pair(pair, pointer).wrapping_add_signed(step),
                );
            }
            (4, _) => self.count_operand(bus, y, pointer, false),
            (5, _) => self.count_operand(bus, y, pointer, true),
            (6, _) => self.load_constant(bus, y, pointer),
            (_, 0..=3) => self.rotate_accumulator(y),
            (_, 4) => self.decimal_adjust(),
            _ => self.complement(),
        }
    }

    /// Jumps, calls, the stack, ports, arithmetic on constants, and the other pages.
    #[inline(always)]
    fn last_quarter(&mut self, bus: &mut impl Bus, y: u8, z: u8, pointer: Pointer) {
        let pair = y >> 1;
        match (z, y) {
            // RET cc
            (0, _) => {
                bus.idle(1);
                if self.condition(y) {
                    self.return_to_caller(bus);
                }
            }
            (1, 1) => self.return_to_caller(bus),
            (1, 3) => self.exchange_banks(),
            (1, 5) => self.pc = self.pointer(pointer), // JP (HL)
            // LD SP,HL
            (1, 7) => {
                bus.idle(2);
                self.sp = self.pointer(pointer);
            }
            // POP
            (1, _) => match self.pop(bus) {
                value if pair == 3 => self.set_af(value),
                value => self.set_pair(pair, pointer, value),
            },
            (2, _) => self.jump_if(bus, self.condition(y)),
            (3, 0) => self.jump_if(bus, true),
            (3, 1) if pointer == Pointer::Hl => self.execute_bits(bus),
            (3, 1) => self.indexed_bits(bus, pointer),
            // OUT (n),A
            (3, 2) => {
                let port = self.next_byte(bus);
                bus.output(u16::from_be_bytes([self.a, port]), self.a);
                self.wz = u16::from_be_bytes([self.a, port.wrapping_add(1)]);
            }
            // IN A,(n)
            (3, 3) => {
                let port = u16::from_be_bytes([self.a, self.next_byte(bus)]);
                self.a = bus.input(port);
                self.wz = port.wrapping_add(1);
            }
            (3, 4) => self.exchange_with_stack(bus, pointer),
            // EX DE,HL, which no prefix changes
            (3, 5) => (self.d, self.e, self.h, self.l) = (self.h, self.l, self.d, self.e),
            (3, 6) => (self.iff1, self.iff2) = (false, false), // DI
            // EI
            (3, _) => {
                (self.iff1, self.iff2) = (true, true);
                self.last_step = LastStep::EnabledInterrupts;
            }
            (4, _) => self.call_if(bus, self.condition(y)),
            (5, 1) => self.call_if(bus, true),
            (5, 5) => self.execute_extended(bus),
            (5, 6) => self.push(bus, self.af()),
            (5, _) => self.push(bus, self.pair(pair, pointer)),
            (6, _) => {
                let value = self.next_byte(bus);
                self.accumulate(y, value);
            }
            _ => self.call(bus, u16::from(y) * 8), // RST
        }
    }

    /// LD r,r. Beside `(IX+d)`, H and L are themselves and not halves of IX.
    #[inline(always)]
    fn load(&mut self, bus: &mut impl Bus, to: u8, from: u8, pointer: Pointer) {
        if to == MEMORY {
            let address = self.memory_operand(bus, pointer);
            bus.write(address, self.register(from, Pointer::Hl));
        } else {
            let value = self.operand(bus, from, pointer);
            self.set_register(
                to,
                if from == MEMORY { Pointer::Hl } else { pointer },
                value,
            );
        }
    }

    /// INC r or DEC r.
    #[inline(always)]
    fn count_operand(&mut self, bus: &mut impl Bus, field: u8, pointer: Pointer, down: bool) {
        if field == MEMORY {
            let address = self.memory_operand(bus, pointer);
            let value = bus.read(address);
            bus.idle(1);
            bus.write(address, self.count(value, down));
        } else {
            let result = self.count(self.register(field, pointer), down);
            self.set_register(field, pointer, result);
        }
    }

    /// LD r,n.
    #[inline(always)]
    fn load_constant(&mut self, bus: &mut impl Bus, to: u8, pointer: Pointer) {
        if to != MEMORY {
            let value = self.next_byte(bus);
            self.set_register(to, pointer, value);
        } else if pointer == Pointer::Hl {
            let value = self.next_byte(bus);
            bus.write(self.hl(), value);
        } else {
            // Reading the constant hides three of the addition's five T-states.
            let address = self.displaced(bus, pointer);
            let value = self.next_byte(bus);
            bus.idle(2);
            bus.write(address, value);
        }
    }

    #[inline(always)]
    fn load_accumulator(&mut self, bus: &mut impl Bus, address: u16) {
        self.a = bus.read(address);
        self.wz = address.wrapping_add(1);
    }

    #[inline(always)]
    fn store_accumulator(&mut self, bus: &mut impl Bus, address: u16) {
        bus.write(address, self.a);
        self.wz = u16::from_be_bytes([self.a, address.wrapping_add(1) as u8]);
    }

    /// LD rr,(nn).
    #[inline(always)]
    pub(super) fn load_pair(&mut self, bus: &mut impl Bus, pair: u8, pointer: Pointer) {
        let address = self.next_word(bus);
        let value = self.read_word(bus, address);
        self.set_pair(pair, pointer, value);
    }

    /// LD (nn),rr.
    #[inline(always)]
    pub(super) fn store_pair(&mut self, bus: &mut impl Bus, pair: u8, pointer: Pointer) {
        let address = self.next_word(bus);
        self.write_word(bus, address, self.pair(pair, pointer));
    }

    /// EXX.
    #[inline(always)]
    fn exchange_banks(&mut self) {
        let current = (self.bc(), self.de(), self.hl());
        self.set_bc(self.alternate_bc);
        self.set_de(self.alternate_de);
        self.set_hl(self.alternate_hl);
        (self.alternate_bc, self.alternate_de, self.alternate_hl) = current;
    }

    /// EX (SP),HL.
    #[inline(always)]
    fn exchange_with_stack(&mut self, bus: &mut impl Bus, pointer: Pointer) {
        self.wz = self.pop(bus);
        self.push(bus, self.pointer(pointer));
        bus.idle(2);
        self.set_pointer(pointer, self.wz);
    }

    #[inline(always)]
    pub(crate) fn jump(&mut self, address: u16) {
        self.pc = address;
        self.wz = address;
    }

    #[inline(always)]
    pub(crate) fn call(&mut self, bus: &mut impl Bus, address: u16) {
        self.push(bus, self.pc);
        self.jump(address);
    }

    #[inline(always)]
    pub(super) fn return_to_caller(&mut self, bus: &mut impl Bus) {
        let address = self.pop(bus);
        self.jump(address);
    }

    #[inline(always)]
    fn jump_if(&mut self, bus: &mut impl Bus, taken: bool) {
        self.wz = self.next_word(bus);
        if taken {
            self.pc = self.wz;
        }
    }

    #[inline(always)]
    fn call_if(&mut self, bus: &mut impl Bus, taken: bool) {
        self.wz = self.next_word(bus);
        if taken {
            self.call(bus, self.wz);
        }
    }

    #[inline(always)]
    fn jump_relative_if(&mut self, bus: &mut impl Bus, taken: bool) {
        let displacement = self.next_byte(bus) as i8;
        if taken {
            bus.idle(5);
            self.jump(self.pc.wrapping_add_signed(displacement.into()));
        }
    }
}
