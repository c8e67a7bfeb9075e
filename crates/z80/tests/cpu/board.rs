//! A machine that is all RAM and keeps a record of its bus.

use std::collections::VecDeque;

use z80::{Bus, Cpu};

pub type Step = fn(&mut Cpu, &mut Board);

/// One instruction, as it is decoded when it comes, and as it is compiled for its opcode.
pub const STEPS: [Step; 2] = [Cpu::step, |cpu, board| cpu.run_until(board, |_, _| true)];

/// One machine cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cycle {
    Fetch {
        address: u16,
        opcode: u8,
        refresh: u16,
    },
    Read(u16, u8),
    Write(u16, u8),
    Input(u16, u8),
    Output(u16, u8),
    Acknowledge,
    Idle(u8),
}

pub struct Board {
    pub memory: Vec<u8>,
    /// What port reads return, in turn. After these, they return the port's own number.
    pub inputs: VecDeque<u8>,
    /// The byte supplied at interrupt acknowledge.
    pub vector: u8,
    /// Added to every cycle that looks at WAIT.
    pub waits: u32,
    pub clock: u32,
    /// Each cycle, with the T-state at which it began.
    pub trace: Vec<(u32, Cycle)>,
}

impl Board {
    pub fn with_program(program: &[u8]) -> Self {
        let mut memory = program.to_vec();
        memory.resize(0x1_0000, 0);
        Self {
            memory,
            inputs: VecDeque::new(),
            vector: 0xFF,
            waits: 0,
            clock: 0,
            trace: Vec::new(),
        }
    }

    fn record(&mut self, cycle: Cycle, length: u32) {
        self.trace.push((self.clock, cycle));
        self.clock += length;
    }
}

impl Bus for Board {
    fn fetch(&mut self, address: u16, refresh: u16) -> u8 {
        let opcode = self.memory[usize::from(address)];
        self.record(
            Cycle::Fetch {
                address,
                opcode,
                refresh,
            },
            4 + self.waits,
        );
        opcode
    }

    fn read(&mut self, address: u16) -> u8 {
        let value = self.memory[usize::from(address)];
        self.record(Cycle::Read(address, value), 3 + self.waits);
        value
    }

    fn write(&mut self, address: u16, value: u8) {
        self.memory[usize::from(address)] = value;
        self.record(Cycle::Write(address, value), 3 + self.waits);
    }

    fn input(&mut self, port: u16) -> u8 {
        let value = self.inputs.pop_front().unwrap_or(port as u8);
        self.record(Cycle::Input(port, value), 4 + self.waits);
        value
    }

    fn output(&mut self, port: u16, value: u8) {
        self.record(Cycle::Output(port, value), 4 + self.waits);
    }

    fn acknowledge(&mut self) -> u8 {
        self.record(Cycle::Acknowledge, 6 + self.waits);
        self.vector
    }

    fn idle(&mut self, t_states: u8) {
        self.record(Cycle::Idle(t_states), t_states.into());
    }
}
