//! The instruction set, a module for each page of opcodes, and the dispatch to them.
//!
//! Opcodes are written in octal, where the digits are the fields: `0o1ds` is `LD d,s`.

mod bits;
mod block;
mod extended;
mod unprefixed;

use crate::core::Core;
use crate::operands::Pointer;
use crate::{Bus, LastStep};

const HALT: u8 = 0o166;
const EI: u8 = 0o373;

/// The style of [`Core::execute`] that decodes each opcode as it comes, and is small,
pub const DECODED: bool = false;
/// and the one that has code of its own for each, and is fast.
pub const SPECIALISED: bool = true;

/// Expands `$body` once for each value of `$opcode`, if `STYLE` says so. In each copy the opcode is
/// a constant, so the compiler does all the decoding, and leaves one jump through a table.
macro_rules! dispatch {
    ($opcode:ident => $body:expr) => {
        if STYLE == SPECIALISED {
            seq_macro::seq!(VALUE in 0..=255 {
                match $opcode {
                    #(VALUE => {
                        let $opcode: u8 = VALUE;
                        $body
                    })*
                }
            })
        } else {
            $body
        }
    };
}

/// The pages of opcodes that a prefix turns to.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Page {
    Bits,
    Extended,
    Ix,
    Iy,
}

/// The middle and last octal digits of an opcode.
#[inline(always)]
fn fields(opcode: u8) -> (u8, u8) {
    (opcode >> 3 & 7, opcode & 7)
}

impl<B: Bus> Core<'_, B> {
    /// Executes an opcode that has been fetched. Returns whether the next step is an ordinary one.
    ///
    /// Every page is inlined here, so that the host can keep PC and the bus's time in registers.
    #[inline(always)]
    pub(crate) fn execute<const STYLE: bool>(&mut self, opcode: u8) -> bool {
        let page = dispatch!(opcode => match opcode {
            0xCB => Page::Bits,
            0xED => Page::Extended,
            0xDD => Page::Ix,
            0xFD => Page::Iy,
            _ => {
                self.unprefixed(opcode, Pointer::Hl);
                return !matches!(opcode, HALT | EI);
            }
        });
        match page {
            Page::Bits => {
                let opcode = self.fetch_opcode();
                dispatch!(opcode => self.bits(opcode));
                true
            }
            Page::Ix | Page::Iy if self.indexed::<STYLE>(page == Page::Ix) => {
                self.last_step.is_ordinary()
            }
            _ => {
                let opcode = self.fetch_opcode();
                dispatch!(opcode => {
                    self.extended(opcode);
                    self.last_step.is_ordinary()
                })
            }
        }
    }

    /// Executes what follows $DD or $FD, unless that is the prefix $ED, which they do not affect.
    #[inline(always)]
    fn indexed<const STYLE: bool>(&mut self, is_ix: bool) -> bool {
        self.index = if is_ix { self.cpu.ix } else { self.cpu.iy };
        match self.fetch_opcode() {
            0xCB => self.indexed_bits(),
            0xED => return false,
            // A run of prefixes can be endless, so the step ends at the second.
            0xDD => self.last_step = LastStep::PrefixIx,
            0xFD => self.last_step = LastStep::PrefixIy,
            // Q has passed through the prefix, to an `SCF` or `CCF` behind it.
            opcode => dispatch!(opcode => self.unprefixed(opcode, Pointer::Index)),
        }
        *(if is_ix {
            &mut self.cpu.ix
        } else {
            &mut self.cpu.iy
        }) = self.index;
        true
    }
}
