//! Running the CPU, and its RESET, INT and NMI pins.

use crate::alu::PARITY;
use crate::core::Core;
use crate::instructions::{DECODED, SPECIALISED};
use crate::{Bus, Cpu, InterruptMode, LastStep, Refresh};

impl Cpu {
    /// Executes one instruction, or one idle fetch if halted. For speed, see [`Cpu::run_until`].
    pub fn step(&mut self, bus: &mut impl Bus) {
        self.at_work(bus, |core| {
            if let Some(opcode) = core.begin_step() {
                core.execute_one(opcode);
            }
        });
    }

    /// Takes one step, and then more until `is_due`, which is told the address of the next
    /// instruction, says that the machine needs attention.
    ///
    /// It also returns after `HALT` and after any step that [`accepts_interrupt`] may soon change
    /// for, such as `EI`. So a machine need not look at its INT line between other instructions.
    ///
    /// [`accepts_interrupt`]: Self::accepts_interrupt
    #[inline(always)]
    pub fn run_until<B: Bus>(&mut self, bus: &mut B, is_due: impl Fn(&B, u16) -> bool) {
        self.at_work(
            bus,
            #[inline(always)]
            |core| {
                let Some(mut opcode) = core.begin_step() else {
                    return;
                };
                while core.execute::<SPECIALISED>(opcode) && !is_due(core.bus, core.pc) {
                    opcode = core.fetch_opcode();
                }
            },
        );
    }

    /// Accounts for `fetches` steps of a halted CPU at once, for a machine on which they have no
    /// effect but to pass the time. All that changes is R, so it serves for other idle fetches too.
    #[inline]
    pub fn skip_halted_fetches(&mut self, fetches: u64) {
        self.r.count(fetches as u8);
    }

    /// Whether the CPU would answer its INT line now.
    #[inline]
    pub fn accepts_interrupt(&self) -> bool {
        let is_delayed = matches!(
            self.last_step,
            LastStep::EnabledInterrupts | LastStep::RestoredInterrupts
        );
        self.iff1 && !is_delayed && !self.is_inside_prefixes()
    }

    /// Offers a maskable interrupt between two steps. Returns whether the CPU took it.
    pub fn interrupt(&mut self, bus: &mut impl Bus) -> bool {
        if !self.accepts_interrupt() {
            return false;
        }
        // IFF2 is cleared before `LD A,I` has finished copying it.
        if self.last_step == LastStep::CopiedIff2 {
            self.f &= !PARITY;
        }
        self.last_step = LastStep::Plain;
        self.iff1 = false;
        self.iff2 = false;
        self.r.count(1);
        let byte = bus.acknowledge();
        self.at_work(bus, |core| match core.cpu.interrupt_mode {
            InterruptMode::Zero => core.execute_one(byte),
            InterruptMode::One => core.call(0x0038),
            InterruptMode::Two => {
                core.push(core.pc);
                let handler = core.read_word(u16::from_be_bytes([core.cpu.i, byte]));
                core.jump(handler);
            }
        });
        true
    }

    /// Offers a non-maskable interrupt between two steps. Returns whether the CPU took it: in a
    /// run of prefixes it does not, and the machine should offer it again after the next step.
    pub fn non_maskable_interrupt(&mut self, bus: &mut impl Bus) -> bool {
        if self.is_inside_prefixes() {
            return false;
        }
        self.last_step = LastStep::Plain;
        self.iff1 = false;
        self.at_work(bus, |core| {
            core.fetch_and_discard();
            core.call(0x0066);
        });
        true
    }

    /// The RESET pin. Registers that it does not clear keep their values.
    pub fn reset(&mut self) {
        self.pc = 0;
        self.wz = 0;
        self.i = 0;
        self.r = Refresh::from(0);
        self.iff1 = false;
        self.iff2 = false;
        self.interrupt_mode = InterruptMode::Zero;
        self.last_step = LastStep::Plain;
    }

    #[inline]
    fn is_inside_prefixes(&self) -> bool {
        matches!(self.last_step, LastStep::PrefixIx | LastStep::PrefixIy)
    }
}

impl<B: Bus> Core<'_, B> {
    /// The opcode that the next step begins with, unless the CPU is halted.
    #[inline(always)]
    fn begin_step(&mut self) -> Option<u8> {
        match self.last_step {
            LastStep::Halted => {
                self.fetch_and_discard();
                None
            }
            LastStep::PrefixIx => Some(0xDD),
            LastStep::PrefixIy => Some(0xFD),
            _ => Some(self.fetch_opcode()),
        }
    }

    #[inline(never)]
    fn execute_one(&mut self, opcode: u8) {
        self.execute::<DECODED>(opcode);
    }

    #[inline(always)]
    fn fetch_and_discard(&mut self) {
        self.fetch_opcode();
        self.pc = self.pc.wrapping_sub(1);
    }
}
