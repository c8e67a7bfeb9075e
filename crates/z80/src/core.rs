//! A CPU at work, laid out for the host's speed.

use std::ops::{Deref, DerefMut};

use crate::{Bus, Cpu, LastStep, Refresh};

/// A [`Cpu`] while it runs, with the bus in hand and its busy [`Registers`] taken out.
pub struct Core<'a, B> {
    pub bus: &'a mut B,
    /// Each step depends on it, so it alone is left for the host to hold in a register.
    pub pc: u16,
    busy: &'a mut Registers,
    /// For the registers that are neither of those.
    pub cpu: &'a mut Cpu,
}

/// The registers that most instructions use, with the pairs whole.
// Those that are exchanged together are kept apart. Side by side they would be loaded as one word,
// which stalls the host whenever one of them has just been stored.
#[repr(C)]
pub struct Registers {
    pub bc: u16,
    pub sp: u16,
    pub de: u16,
    pub wz: u16,
    pub hl: u16,
    /// IX or IY, during an instruction with their prefix.
    pub index: u16,
    pub a: u8,
    pub r: Refresh,
    pub f: u8,
    pub last_step: LastStep,
}

impl Cpu {
    /// Takes the busy registers out for some work, and puts them back.
    #[inline(always)]
    pub(crate) fn at_work<B: Bus>(&mut self, bus: &mut B, work: impl FnOnce(&mut Core<B>)) {
        let mut busy = Registers {
            bc: self.bc(),
            sp: self.sp,
            de: self.de(),
            wz: self.wz,
            hl: self.hl(),
            index: 0,
            a: self.a,
            r: self.r,
            f: self.f,
            last_step: self.last_step,
        };
        // This pins them to the stack. The host has too few registers for them all, and the
        // compiler would shuffle them in and out at every instruction.
        std::hint::black_box(&mut busy);
        let mut core = Core {
            bus,
            pc: self.pc,
            busy: &mut busy,
            cpu: self,
        };
        work(&mut core);
        self.pc = core.pc;
        self.set_bc(busy.bc);
        self.set_de(busy.de);
        self.set_hl(busy.hl);
        (self.a, self.f, self.sp, self.wz) = (busy.a, busy.f, busy.sp, busy.wz);
        (self.r, self.last_step) = (busy.r, busy.last_step);
    }
}

impl Registers {
    #[inline(always)]
    pub fn af(&self) -> u16 {
        u16::from(self.a) << 8 | u16::from(self.f)
    }

    #[inline(always)]
    pub fn set_af(&mut self, value: u16) {
        (self.a, self.f) = ((value >> 8) as u8, value as u8);
    }

    #[inline(always)]
    pub fn b(&self) -> u8 {
        (self.bc >> 8) as u8
    }

    /// Counts B down, and returns whether any is left.
    #[inline(always)]
    pub fn count_b(&mut self) -> bool {
        self.bc = self.bc.wrapping_sub(0x100);
        self.b() != 0
    }
}

impl<B> Deref for Core<'_, B> {
    type Target = Registers;

    #[inline(always)]
    fn deref(&self) -> &Registers {
        self.busy
    }
}

impl<B> DerefMut for Core<'_, B> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Registers {
        self.busy
    }
}
