//! Running the CPU, and its RESET, INT and NMI pins.

use crate::alu::PARITY;
use crate::operands::Pointer;
use crate::{Bus, Cpu, InterruptMode, LastStep, Refresh};

impl Cpu {
    /// Executes one instruction, or one idle fetch if halted.
    pub fn step(&mut self, bus: &mut impl Bus) {
        self.run_until(bus, |_| true);
    }

    /// Takes one step, and then more until `is_due` says that the machine needs attention.
    ///
    /// It also returns after `HALT` and after any step that [`accepts_interrupt`] may soon change
    /// for, such as `EI`. So a machine need not look at its INT line between other instructions.
    ///
    /// [`accepts_interrupt`]: Self::accepts_interrupt
    #[inline(always)]
    pub fn run_until<B: Bus>(&mut self, bus: &mut B, is_due: impl Fn(&B) -> bool) {
        match self.last_step {
            LastStep::Halted => self.fetch_and_discard(bus),
            LastStep::PrefixIx => self.resume_prefixed(bus, Pointer::Ix),
            LastStep::PrefixIy => self.resume_prefixed(bus, Pointer::Iy),
            _ => self.execute_until(bus, is_due),
        }
    }

    /// Accounts for `fetches` steps of a halted CPU at once, for a machine on which they have no
    /// effect but to pass the time.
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
        match self.interrupt_mode {
            InterruptMode::Zero => self.execute_supplied(bus, byte),
            InterruptMode::One => self.call(bus, 0x0038),
            InterruptMode::Two => {
                self.push(bus, self.pc);
                let handler = self.read_word(bus, u16::from_be_bytes([self.i, byte]));
                self.jump(handler);
            }
        }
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
        self.fetch_and_discard(bus);
        self.call(bus, 0x0066);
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

    fn resume_prefixed(&mut self, bus: &mut impl Bus, pointer: Pointer) {
        self.last_step = LastStep::Plain;
        self.execute_indexed(bus, pointer);
    }

    fn fetch_and_discard(&mut self, bus: &mut impl Bus) {
        self.fetch_opcode(bus);
        self.pc = self.pc.wrapping_sub(1);
    }
}
