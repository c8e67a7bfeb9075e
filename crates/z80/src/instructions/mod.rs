//! The instruction set, a module for each page of opcodes, and the dispatch to them.
//!
//! Opcodes are written in octal, where the digits are the fields: `0o1ds` is `LD d,s`.

mod bits;
mod block;
mod extended;
mod unprefixed;

use crate::operands::Pointer;
use crate::{Bus, Cpu, LastStep};

/// Expands `$body` once for each value of `$opcode`. In each copy the opcode is a constant, so the
/// compiler does all the decoding, and what is left at run time is one jump through a table.
macro_rules! specialised {
    ($opcode:ident => $body:expr) => {
        seq_macro::seq!(VALUE in 0..=255 {
            match $opcode {
                #(VALUE => {
                    let $opcode: u8 = VALUE;
                    $body
                })*
            }
        })
    };
}

/// The middle and last octal digits of an opcode.
#[inline(always)]
fn fields(opcode: u8) -> (u8, u8) {
    (opcode >> 3 & 7, opcode & 7)
}

impl Cpu {
    /// The innermost loop. Each opcode has its own copy of the test and of the next fetch, where the
    /// compiler still knows what the instruction left in PC and in the clock.
    #[inline(always)]
    pub(crate) fn execute_until<B: Bus>(&mut self, bus: &mut B, is_due: impl Fn(&B) -> bool) {
        let mut opcode = self.fetch_opcode(bus);
        loop {
            opcode = specialised!(opcode => {
                self.unprefixed(bus, opcode, Pointer::Hl);
                if !self.last_step.is_ordinary() || is_due(bus) {
                    return;
                }
                self.fetch_opcode(bus)
            });
        }
    }

    /// Executes the opcode that a device supplies in interrupt mode 0.
    #[cold]
    pub(crate) fn execute_supplied(&mut self, bus: &mut impl Bus, opcode: u8) {
        self.unprefixed(bus, opcode, Pointer::Hl);
    }

    /// Executes what follows the prefix $DD or $FD.
    #[inline(never)]
    pub(crate) fn execute_indexed(&mut self, bus: &mut impl Bus, pointer: Pointer) {
        // Said this way, the compiler knows that the pointer is not HL.
        let pointer = if pointer == Pointer::Iy {
            Pointer::Iy
        } else {
            Pointer::Ix
        };
        let opcode = self.fetch_opcode(bus);
        specialised!(opcode => self.unprefixed(bus, opcode, pointer));
    }

    /// Executes what follows the prefix $CB.
    #[inline(never)]
    fn execute_bits(&mut self, bus: &mut impl Bus) {
        let opcode = self.fetch_opcode(bus);
        specialised!(opcode => self.bits(bus, opcode));
    }

    /// Executes what follows the prefix $ED.
    #[inline(never)]
    fn execute_extended(&mut self, bus: &mut impl Bus) {
        let opcode = self.fetch_opcode(bus);
        specialised!(opcode => self.extended(bus, opcode));
    }

    /// The prefix $DD or $FD, which selects `chosen`, met while `current` is selected.
    #[inline(always)]
    fn index_prefix(&mut self, bus: &mut impl Bus, current: Pointer, chosen: Pointer) {
        // A run of prefixes can be endless, so the step ends at the second.
        match (current, chosen) {
            (Pointer::Hl, _) => self.execute_indexed(bus, chosen),
            (_, Pointer::Iy) => self.last_step = LastStep::PrefixIy,
            _ => self.last_step = LastStep::PrefixIx,
        }
    }
}
