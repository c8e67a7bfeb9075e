//! An NMOS Z80 whose every bus access happens at its own T-state.
//!
//! The [`Cpu`] keeps no time. It spells each instruction out as machine cycles on a [`Bus`], and
//! the bus counts their T-states and adds whatever waits its machine has. All undocumented
//! instructions and flags are here, with the hidden WZ and Q registers that they reveal.
//! An [`Instruction`] is the same bytes as text.
//!
//! ```
//! use z80::{Bus, Cpu};
//!
//! struct Board { memory: Vec<u8>, clock: u32 }
//!
//! impl Bus for Board {
//!     fn fetch(&mut self, address: u16, _refresh: u16) -> u8 {
//!         self.clock += 4;
//!         self.memory[usize::from(address)]
//!     }
//!     fn read(&mut self, address: u16) -> u8 {
//!         self.clock += 3;
//!         self.memory[usize::from(address)]
//!     }
//!     fn write(&mut self, address: u16, value: u8) {
//!         self.clock += 3;
//!         self.memory[usize::from(address)] = value;
//!     }
//!     fn input(&mut self, _port: u16) -> u8 { self.clock += 4; 0xFF }
//!     fn output(&mut self, _port: u16, _value: u8) { self.clock += 4 }
//!     fn acknowledge(&mut self) -> u8 { self.clock += 6; 0xFF }
//!     fn idle(&mut self, t_states: u8) { self.clock += u32::from(t_states) }
//! }
//!
//! let mut board = Board { memory: vec![0x3E, 21, 0x87], clock: 0 }; // LD A,21; ADD A,A
//! let mut cpu = Cpu::new();
//! cpu.step(&mut board);
//! cpu.step(&mut board);
//! assert_eq!((cpu.a, board.clock), (42, 11));
//! ```

// Instructions are written once for each family, and decode their opcode's fields as they go.
// Inlining them at a known opcode is what turns that into straight code: see `dispatch!`.
#![allow(clippy::inline_always)]

mod alu;
mod bus;
mod control;
mod core;
mod cpu;
mod disassembler;
mod instructions;
mod operands;

pub use bus::Bus;
pub use cpu::{Cpu, InterruptMode, LastStep, Refresh};
pub use disassembler::{Flow, Instruction};
