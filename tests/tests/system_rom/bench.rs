//! A bare Z80 with the same ROMs. It shows what a console keeps to itself: the values written to
//! its ports, and the time that code takes without wait states.

use std::collections::BTreeMap;

use astrocade::z80::{Bus, Cpu, LastStep};

use crate::model::Inputs;
use crate::rig::{CODE, END, JUMP_CLOCKS};

pub struct Bench {
    pub ports: BTreeMap<u8, u8>,
    pub clocks: u32,
    memory: Vec<u8>,
    inputs: Inputs,
}

impl Bench {
    /// Runs one of the rig's cartridges, and times its code under test.
    pub fn run(cartridge: &[u8], inputs: Inputs) -> Self {
        let memory = [roms::SYSTEM, cartridge, &[0; 0x1000]].concat();
        let mut bench = Self {
            ports: BTreeMap::new(),
            clocks: 0,
            memory,
            inputs,
        };
        let mut cpu = Cpu::new();
        while cpu.pc != CODE {
            cpu.step(&mut bench);
        }
        bench.clocks = 0;
        bench.ports.remove(&0x08); // written at reset
        while cpu.pc != END {
            cpu.step(&mut bench);
            if cpu.last_step == LastStep::Halted {
                cpu.interrupt(&mut bench);
            }
        }
        bench.clocks -= JUMP_CLOCKS;
        bench
    }
}

impl Bus for Bench {
    fn fetch(&mut self, address: u16, _refresh: u16) -> u8 {
        self.clocks += 1;
        self.read(address)
    }

    fn read(&mut self, address: u16) -> u8 {
        self.clocks += 3;
        self.memory[usize::from(address)]
    }

    /// Magic writes are dropped: no call reads them back.
    fn write(&mut self, address: u16, value: u8) {
        self.clocks += 3;
        if address >= 0x4000 {
            self.memory[usize::from(address)] = value;
        }
    }

    fn input(&mut self, port: u16) -> u8 {
        self.clocks += 4;
        let index = usize::from(port & 3);
        match port as u8 {
            0x10..=0x13 => self.inputs.switches[index],
            0x14..=0x17 => self.inputs.keys[3 - index],
            0x1C..=0x1F => self.inputs.knobs[index],
            other => panic!("no call reads port {other:02X}"),
        }
    }

    fn output(&mut self, port: u16, value: u8) {
        self.clocks += 4;
        let register = match port.to_le_bytes() {
            [0x0B, high] => high & 7,
            [0x18, high] => 0x10 + (high & 7),
            [low, _] => low,
        };
        self.ports.insert(register, value);
    }

    fn acknowledge(&mut self) -> u8 {
        self.clocks += 6;
        self.ports[&0x0D]
    }

    fn idle(&mut self, t_states: u8) {
        self.clocks += u32::from(t_states);
    }
}
