//! Running an instruction at a time: for a debugger, with the bus in view, and for the odd step
//! between two long runs. The CPU is given a second bus here, so those runs have no hook in them.

use z80::{Bus, Cpu, LastStep};

use crate::board::Motherboard;
use crate::bus::BoardBus;
use crate::memory::{RAM_SIZE, RAM_START};
use crate::{Console, timing};

/// What the CPU has just done.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// What sort of step it was.
    pub kind: StepKind,
    /// The program counter before it.
    pub pc: u16,
    /// The stack pointer before it.
    pub sp: u16,
    /// The T-state at which it began.
    pub cycles: u64,
    /// Its traffic on the bus, in order.
    pub accesses: Vec<Access>,
}

/// The three things that a CPU can do next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepKind {
    /// Execute an instruction.
    Instruction,
    /// Answer an interrupt.
    Interrupt,
    /// Stay halted for one fetch.
    Idle,
}

/// One byte on the bus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Access {
    /// Which way it went.
    pub kind: AccessKind,
    /// The address, or all 16 bits of the port.
    pub address: u16,
    /// The byte.
    pub value: u8,
}

/// What an [`Access`] was for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AccessKind {
    /// An opcode or a prefix.
    Fetch,
    /// Any other read of memory.
    Read,
    /// A write, as the CPU made it.
    Write,
    /// What the magic circuit stored in screen RAM, for the write before.
    MagicWrite,
    /// A read of a port.
    Input,
    /// A write to a port.
    Output,
}

/// For a debugger.
impl Console {
    /// As [`Console::run_frame`], cycle for cycle, but shows each step to `goes_on`, and stops
    /// inside the frame if that says no.
    pub fn run_frame_while(&mut self, goes_on: &mut dyn FnMut(&Self, &Step) -> bool) {
        let frame = self.frames();
        let end = timing::frame_start(frame + 1);
        let mut accesses = Vec::new();
        while self.board.clock < end {
            let (pc, sp, cycles) = (self.cpu.pc, self.cpu.sp, self.board.clock);
            let kind = self.board.step(&mut self.cpu, &mut accesses);
            let step = Step {
                kind,
                pc,
                sp,
                cycles,
                accesses,
            };
            if !goes_on(self, &step) {
                break;
            }
            accesses = step.accesses;
            accesses.clear();
        }
        self.board.catch_up(frame);
    }

    /// Whether the next step is the instruction at PC: the CPU is not halted, not inside a run of
    /// prefixes, and not about to answer an interrupt.
    pub fn is_at_instruction(&self) -> bool {
        let is_busy = matches!(
            self.cpu.last_step,
            LastStep::Halted | LastStep::PrefixIx | LastStep::PrefixIy
        );
        !(is_busy || self.board.interrupts.is_requesting() && self.cpu.accepts_interrupt())
    }

    /// Whether the next step is the instruction at this address.
    pub fn is_about_to_run(&self, address: u16) -> bool {
        self.cpu.pc == address && self.is_at_instruction()
    }

    /// The CPU's registers, to change.
    pub fn cpu_mut(&mut self) -> &mut Cpu {
        self.board.forget_running_code();
        &mut self.cpu
    }

    /// Writes a byte of RAM in no time, and with no magic. ROM and protected RAM stay as they are.
    pub fn poke(&mut self, address: u16, value: u8) {
        match usize::from(address.wrapping_sub(RAM_START)) {
            offset @ ..RAM_SIZE => self.board.store(offset, value, self.board.clock),
            _ => self.board.memory.write_expansion(address, value),
        }
    }

    /// Whether there is RAM at an address.
    pub fn is_ram(&self, address: u16) -> bool {
        self.board.memory.is_ram(address)
    }

    /// Whether there is ROM or RAM at an address.
    pub fn is_mapped(&self, address: u16) -> bool {
        self.board.memory.is_mapped(address)
    }

    /// How many opcodes have been fetched where there is no memory. States do not hold the count.
    pub fn stray_fetches(&self) -> u64 {
        self.board.stray_fetches
    }

    /// Whether [`Console::watch_system_rom`] has been called.
    pub fn is_system_rom_watched(&self) -> bool {
        self.board.watch.is_some()
    }

    /// How often RESET has been pressed. States do not hold the count.
    pub fn resets(&self) -> u64 {
        self.board.resets
    }
}

impl Motherboard {
    /// One turn of [`Motherboard::run`], with a deadline that has already come.
    fn step(&mut self, cpu: &mut Cpu, accesses: &mut Vec<Access>) -> StepKind {
        let is_interrupted = self.offer_interrupt(cpu, Some(accesses));
        let kind = if is_interrupted {
            StepKind::Interrupt
        } else if cpu.is_halted() {
            StepKind::Idle
        } else {
            StepKind::Instruction
        };
        if !is_interrupted {
            self.with_stepping_bus(Some(accesses), |bus| cpu.step(bus));
        }
        self.attend();
        kind
    }

    /// Gives the CPU a bus for one step, which can be anywhere, and notes its `accesses`.
    #[inline(always)]
    pub fn with_stepping_bus<T>(
        &mut self,
        accesses: Option<&mut Vec<Access>>,
        work: impl FnOnce(&mut SteppingBus) -> T,
    ) -> T {
        self.with_bus(|bus| work(&mut SteppingBus { bus, accesses }))
    }
}

pub struct SteppingBus<'a, 'board> {
    bus: &'a mut BoardBus<'board>,
    accesses: Option<&'a mut Vec<Access>>,
}

impl SteppingBus<'_, '_> {
    fn note(&mut self, kind: AccessKind, address: u16, value: u8) -> u8 {
        if let Some(accesses) = &mut self.accesses {
            accesses.push(Access {
                kind,
                address,
                value,
            });
        }
        value
    }
}

/// Memory cycles are not inlined, which keeps this copy of the instruction set small.
impl Bus for SteppingBus<'_, '_> {
    #[inline(never)]
    fn fetch(&mut self, address: u16, refresh: u16) -> u8 {
        let opcode = self.bus.fetch(address, refresh);
        self.note(AccessKind::Fetch, address, opcode)
    }

    #[inline(never)]
    fn read(&mut self, address: u16) -> u8 {
        let value = self.bus.read(address);
        self.note(AccessKind::Read, address, value)
    }

    #[inline(never)]
    fn write(&mut self, address: u16, value: u8) {
        self.bus.write(address, value);
        self.note(AccessKind::Write, address, value);
        if let Some(&stored) = self.bus.ram().get(usize::from(address)) {
            self.note(AccessKind::MagicWrite, RAM_START + address, stored);
        }
    }

    fn input(&mut self, port: u16) -> u8 {
        let value = self.bus.input(port);
        self.note(AccessKind::Input, port, value)
    }

    fn output(&mut self, port: u16, value: u8) {
        self.bus.output(port, value);
        self.note(AccessKind::Output, port, value);
    }

    fn acknowledge(&mut self) -> u8 {
        self.bus.acknowledge()
    }

    fn idle(&mut self, t_states: u8) {
        self.bus.idle(t_states);
    }
}
