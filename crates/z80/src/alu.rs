//! Arithmetic, and what it does to the flags.

use crate::core::Core;
use crate::{Bus, LastStep};

pub const SIGN: u8 = 0x80;
pub const ZERO: u8 = 0x40;
pub const HALF_CARRY: u8 = 0x10;
/// Parity after logic, and overflow after arithmetic.
pub const PARITY: u8 = 0x04;
pub const SUBTRACT: u8 = 0x02;
pub const CARRY: u8 = 0x01;
/// The undocumented flags Y and X, which mostly copy bits 5 and 3 of a result.
pub const COPIED: u8 = 0x28;

/// `flag` if the condition holds.
#[inline(always)]
pub const fn flag_if(flag: u8, condition: bool) -> u8 {
    if condition { flag } else { 0 }
}

/// A table of flags for each value of a byte, worked out by the compiler.
macro_rules! table {
    (|$byte:ident| $flags:expr) => {
        &const {
            let mut table = [0; 256];
            let mut index = 0;
            while index < table.len() {
                let $byte = index as u8;
                table[index] = $flags;
                index += 1;
            }
            table
        }
    };
}

/// S, Z, Y and X, as a result sets them.
#[inline(always)]
pub const fn result_flags(result: u8) -> u8 {
    table!(|result| result & (SIGN | COPIED) | flag_if(ZERO, result == 0))[result as usize]
}

/// Those, and parity.
#[inline(always)]
pub fn logic_flags(result: u8) -> u8 {
    table!(|result| result_flags(result) | flag_if(PARITY, result.count_ones().is_multiple_of(2)))
        [usize::from(result)]
}

/// H, V and C, from a word in which bit n says whether a carry or borrow went into bit n.
#[inline(always)]
const fn carry_flags(carries: u32) -> u8 {
    table!(|from_bit_4| {
        let [half, sign, out] = [
            from_bit_4 & 1 != 0,
            from_bit_4 & 8 != 0,
            from_bit_4 & 16 != 0,
        ];
        flag_if(HALF_CARRY, half) | flag_if(PARITY, sign != out) | flag_if(CARRY, out)
    })[(carries >> 4) as u8 as usize]
}

/// All but C, as INC or DEC sets them for this result.
#[inline(always)]
fn count_flags(result: u8, down: bool) -> u8 {
    const fn flags(result: u8, half_carries: bool, overflows: bool) -> u8 {
        result_flags(result) | flag_if(HALF_CARRY, half_carries) | flag_if(PARITY, overflows)
    }
    let table: &[u8; 256] = if down {
        table!(|result| flags(result, result % 16 == 15, result == 0x7F) | SUBTRACT)
    } else {
        table!(|result| flags(result, result.is_multiple_of(16), result == 0x80))
    };
    table[usize::from(result)]
}

/// The sum or difference of two numbers and a carry, and the carries into each of its bits.
#[inline(always)]
fn add_or_subtract(left: u32, right: u32, carry: u8, subtract: bool) -> (u32, u32) {
    let amount = right + u32::from(carry);
    let result = if subtract {
        left.wrapping_sub(amount)
    } else {
        left + amount
    };
    (result, left ^ right ^ result)
}

impl<B: Bus> Core<'_, B> {
    #[inline(always)]
    pub(crate) fn set_flags(&mut self, flags: u8) {
        self.f = flags;
        self.last_step = LastStep::SetFlags;
    }

    /// ADD, ADC, SUB, SBC, AND, XOR, OR or CP, by a three-bit field.
    #[inline(always)]
    pub(crate) fn accumulate(&mut self, operation: u8, value: u8) {
        let carry = self.f & CARRY;
        match operation {
            0 => self.a = self.arithmetic(self.a, value, 0, false),
            1 => self.a = self.arithmetic(self.a, value, carry, false),
            2 => self.a = self.arithmetic(self.a, value, 0, true),
            3 => self.a = self.arithmetic(self.a, value, carry, true),
            4 => self.logic(self.a & value, HALF_CARRY),
            5 => self.logic(self.a ^ value, 0),
            6 => self.logic(self.a | value, 0),
            _ => {
                self.arithmetic(self.a, value, 0, true);
                self.f = self.f & !COPIED | value & COPIED;
            }
        }
    }

    #[inline(always)]
    pub(crate) fn arithmetic(&mut self, left: u8, right: u8, carry: u8, subtract: bool) -> u8 {
        let (result, carries) = add_or_subtract(left.into(), right.into(), carry, subtract);
        let result = result as u8;
        self.set_flags(result_flags(result) | carry_flags(carries) | flag_if(SUBTRACT, subtract));
        result
    }

    #[inline(always)]
    fn logic(&mut self, result: u8, half_carry: u8) {
        self.a = result;
        self.set_flags(logic_flags(result) | half_carry);
    }

    /// INC or DEC, which leave the carry alone.
    #[inline(always)]
    pub(crate) fn count(&mut self, value: u8, down: bool) -> u8 {
        let result = value.wrapping_add_signed(if down { -1 } else { 1 });
        self.set_flags(count_flags(result, down) | self.f & CARRY);
        result
    }

    /// ADD HL, which leaves S, Z and P/V alone.
    #[inline(always)]
    pub(crate) fn add_words(&mut self, left: u16, right: u16) -> u16 {
        let (sum, carries) = add_or_subtract(left.into(), right.into(), 0, false);
        self.wz = left.wrapping_add(1);
        let kept = self.f & (SIGN | ZERO | PARITY);
        let half_and_full = (carries >> 8) as u8 & HALF_CARRY | (sum >> 16) as u8;
        self.set_flags(kept | (sum >> 8) as u8 & COPIED | half_and_full);
        sum as u16
    }

    /// ADC HL or SBC HL.
    #[inline(always)]
    pub(crate) fn word_arithmetic(
        &mut self,
        left: u16,
        right: u16,
        carry: u8,
        subtract: bool,
    ) -> u16 {
        let (result, carries) = add_or_subtract(left.into(), right.into(), carry, subtract);
        let result = result as u16;
        self.wz = left.wrapping_add(1);
        self.set_flags(
            (result >> 8) as u8 & (SIGN | COPIED)
                | flag_if(ZERO, result == 0)
                | carry_flags(carries >> 8)
                | flag_if(SUBTRACT, subtract),
        );
        result
    }

    /// RLC, RRC, RL, RR, SLA, SRA, SLL or SRL, by a three-bit field.
    #[inline(always)]
    pub(crate) fn shift(&mut self, operation: u8, value: u8) -> u8 {
        let carry = self.f & CARRY;
        let result = match operation {
            0 => value.rotate_left(1),
            1 => value.rotate_right(1),
            2 => value << 1 | carry,
            3 => value >> 1 | carry << 7,
            4 => value << 1,
            5 => value >> 1 | value & 0x80,
            6 => value << 1 | 1,
            _ => value >> 1,
        };
        let shifted_out = if operation & 1 == 0 {
            value >> 7
        } else {
            value & 1
        };
        self.set_flags(logic_flags(result) | shifted_out);
        result
    }

    /// RLCA, RRCA, RLA or RRA, which leave S, Z and P/V alone.
    #[inline(always)]
    pub(crate) fn rotate_accumulator(&mut self, operation: u8) {
        let kept = self.f & (SIGN | ZERO | PARITY);
        self.a = self.shift(operation, self.a);
        self.f = kept | self.a & COPIED | self.f & CARRY;
    }

    /// BIT. Y and X come from `leaked`, which is whatever last crossed the internal bus.
    #[inline(always)]
    pub(crate) fn test_bit(&mut self, bit: u8, value: u8, leaked: u8) {
        let tested = logic_flags(value & 1 << bit) & !COPIED;
        self.set_flags(tested | leaked & COPIED | HALF_CARRY | self.f & CARRY);
    }

    /// DAA.
    #[inline(always)]
    pub(crate) fn decimal_adjust(&mut self) {
        let low_overflowed = self.f & HALF_CARRY != 0 || self.a & 0x0F > 9;
        let high_overflowed = self.f & CARRY != 0 || self.a > 0x99;
        let correction = flag_if(0x06, low_overflowed) | flag_if(0x60, high_overflowed);
        self.a = self.arithmetic(self.a, correction, 0, self.f & SUBTRACT != 0);
        self.f = self.f & (HALF_CARRY | SUBTRACT)
            | logic_flags(self.a)
            | flag_if(CARRY, high_overflowed);
    }

    /// CPL.
    #[inline(always)]
    pub(crate) fn complement(&mut self) {
        self.a = !self.a;
        self.set_flags(self.f & !COPIED | self.a & COPIED | HALF_CARRY | SUBTRACT);
    }

    /// SCF or CCF, given the H and C that they leave, and Q as the instruction found it.
    #[inline(always)]
    pub(crate) fn force_carry(&mut self, carries: u8, q: u8) {
        let copied = (self.f ^ q | self.a) & COPIED;
        self.set_flags(self.f & (SIGN | ZERO | PARITY) | copied | carries);
    }
}
