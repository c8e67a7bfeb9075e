//! The calls and interrupts that have yet to return.

use std::collections::VecDeque;

/// A program that never returns may nest without end, so the outermost are forgotten.
const DEEPEST: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Entry {
    Call,
    SystemCall,
    Interrupt,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Call {
    pub entry: Entry,
    /// The number of the step that began it, which tells it from any other.
    pub began: u64,
    /// The address of the call, or where the interrupt came.
    pub from: u16,
    /// Where its return address went.
    pub slot: u16,
    /// That address, if there was no RAM to hold it.
    pub lost: Option<u16>,
}

/// Innermost last. It goes by the stack pointer, since programs drop and change return addresses.
#[derive(Clone, Debug, Default)]
pub(crate) struct Nesting(VecDeque<Call>);

impl Nesting {
    pub fn enter(&mut self, call: Call) {
        self.unwind(call.slot.wrapping_add(2));
        if self.0.len() == DEEPEST {
            self.0.pop_front();
        }
        self.0.push_back(call);
    }

    /// Ends the calls whose return addresses are no longer on the stack.
    pub fn unwind(&mut self, sp: u16) {
        while self
            .innermost()
            .is_some_and(|call| (call.slot.wrapping_sub(sp) as i16) < 0)
        {
            self.0.pop_back();
        }
    }

    pub fn innermost(&self) -> Option<Call> {
        self.0.back().copied()
    }

    /// Innermost first.
    pub fn calls(&self) -> impl Iterator<Item = &Call> {
        self.0.iter().rev()
    }

    pub fn holds(&self, began: u64) -> bool {
        self.calls().any(|call| call.began == began)
    }
}
