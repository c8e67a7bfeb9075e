//! Seeded random programs, run here and on the independent Z80 of the `RustZX` emulator.

use fastrand::Rng;
use rustzx_z80::{Z80, Z80Bus};
use z80::{Cpu, LastStep};

use crate::board::{Board, Cycle, STEPS};

/// The same machine as [`Board`], on the peer's bus.
struct PeerBoard {
    memory: Vec<u8>,
    clock: u32,
    /// Writes to memory and ports, in order.
    writes: Vec<Cycle>,
}

impl Z80Bus for PeerBoard {
    fn read_internal(&mut self, address: u16) -> u8 {
        self.memory[usize::from(address)]
    }
    fn write_internal(&mut self, address: u16, value: u8) {
        self.memory[usize::from(address)] = value;
        self.writes.push(Cycle::Write(address, value));
    }
    fn wait_mreq(&mut self, _address: u16, t_states: usize) {
        self.clock += t_states as u32;
    }
    fn wait_no_mreq(&mut self, _address: u16, t_states: usize) {
        self.clock += t_states as u32;
    }
    fn wait_internal(&mut self, t_states: usize) {
        self.clock += t_states as u32;
    }
    fn read_io(&mut self, port: u16) -> u8 {
        self.clock += 4;
        port as u8
    }
    fn write_io(&mut self, port: u16, value: u8) {
        self.clock += 4;
        self.writes.push(Cycle::Output(port, value));
    }
    fn read_interrupt(&mut self) -> u8 {
        0xFF
    }
    fn int_active(&self) -> bool {
        false
    }
    fn nmi_active(&self) -> bool {
        false
    }
    fn reti(&mut self) {}
    fn halt(&mut self, _halted: bool) {}
    fn pc_callback(&mut self, _address: u16) {}
}

/// Random bytes with many prefixes.
fn random_memory(rng: &mut Rng) -> Vec<u8> {
    let mut memory = Vec::new();
    while memory.len() < 0x1_0000 {
        memory.push(match rng.u8(..16) {
            0 => 0xCB,
            1 => 0xDD,
            2 => 0xFD,
            3 | 4 => 0xED,
            _ => rng.u8(..),
        });
    }
    memory
}

/// `LD (nn),A`, `OUT (n),A` and the repeating port transfers: there the peer's WZ disagrees with the
/// public vectors.
fn peer_has_wrong_wz_after(code: [u8; 4]) -> bool {
    matches!(
        code,
        [0x32 | 0xD3, ..] | [0xDD | 0xFD, 0x32 | 0xD3, ..] | [0xED, 0xB2 | 0xB3 | 0xBA | 0xBB, ..]
    )
}

fn registers(cpu: &Cpu) -> [u16; 10] {
    let refresh = u16::from_be_bytes([cpu.i, cpu.r.into()]);
    let enables = u16::from_be_bytes([cpu.iff1.into(), cpu.iff2.into()]);
    [
        cpu.af(),
        cpu.bc(),
        cpu.de(),
        cpu.hl(),
        cpu.ix,
        cpu.iy,
        cpu.sp,
        cpu.pc,
        refresh,
        enables,
    ]
}

fn peer_registers(peer: &Z80) -> [u16; 10] {
    let regs = &peer.regs;
    let enables = u16::from_be_bytes([regs.get_iff1().into(), regs.get_iff2().into()]);
    let (af, bc, de, hl) = (regs.get_af(), regs.get_bc(), regs.get_de(), regs.get_hl());
    [
        af,
        bc,
        de,
        hl,
        regs.get_ix(),
        regs.get_iy(),
        regs.get_sp(),
        regs.get_pc(),
        regs.get_ir(),
        enables,
    ]
}

#[test]
fn random_programs_give_the_same_registers_writes_and_times_as_another_z80() {
    let mut seen = std::collections::HashSet::new();
    let mut instructions = 0;
    for seed in 0..20 {
        let mut rng = Rng::with_seed(seed);
        let memory = random_memory(&mut rng);
        let (mut board, mut peer) = (Board::with_program(&memory), Z80::default());
        let mut peer_board = PeerBoard {
            memory,
            clock: 0,
            writes: Vec::new(),
        };
        let mut cpu = Cpu::new();
        (cpu.a, cpu.f, cpu.b, cpu.c, cpu.d, cpu.e, cpu.h, cpu.l) = Default::default();
        (
            cpu.ix,
            cpu.iy,
            cpu.sp,
            cpu.alternate_af,
            cpu.alternate_bc,
            cpu.alternate_de,
            cpu.alternate_hl,
        ) = Default::default();

        for step in 0..50_000 {
            let code = |pc: u16| {
                [0, 1, 2, 3].map(|offset| board.memory[usize::from(pc.wrapping_add(offset))])
            };
            // A fresh start every few instructions keeps the program out of loops. It also avoids
            // `HALT` and runs of prefixes, which the two divide into steps differently.
            while rng.u8(..8) == 0
                || matches!(
                    code(cpu.pc),
                    [0x76, ..] | [0xDD | 0xFD, 0x76 | 0xDD | 0xFD | 0xED, ..]
                )
            {
                cpu.pc = peer.regs.set_pc(rng.u16(..));
                cpu.last_step = LastStep::Plain;
                peer.regs.clear_q();
            }
            let code = code(cpu.pc);
            STEPS[step % 2](&mut cpu, &mut board);
            peer.emulate(&mut peer_board);
            if peer_has_wrong_wz_after(code) {
                peer.regs.set_mem_ptr(cpu.wz);
            }

            let is_write = |cycle: &Cycle| matches!(cycle, Cycle::Write(..) | Cycle::Output(..));
            let writes: Vec<_> = board
                .trace
                .drain(..)
                .map(|(_, cycle)| cycle)
                .filter(is_write)
                .collect();
            let ours = (registers(&cpu), cpu.wz, board.clock, writes);
            let theirs = (
                peer_registers(&peer),
                peer.regs.get_mem_ptr(),
                peer_board.clock,
                std::mem::take(&mut peer_board.writes),
            );
            assert_eq!(ours, theirs, "seed {seed}, step {step}: {code:02X?}");
            instructions += 1;
            seen.insert(match code {
                [index @ (0xDD | 0xFD), 0xCB, _, opcode] => [index, 0xCB, opcode],
                [prefix @ (0xCB | 0xDD | 0xED | 0xFD), opcode, ..] => [0, prefix, opcode],
                [opcode, ..] => [0, 0, opcode],
            });
        }
    }
    println!("{instructions} instructions, {} different", seen.len());
    assert!(seen.len() > 1750);
}
