//! Interrupts, HALT and waits, which the public vectors leave out.

use z80::{Cpu, InterruptMode};

use crate::board::Board;
use crate::board::Cycle::{Acknowledge, Fetch, Idle, Read, Write};

const NOP: u8 = 0x00;
const HALT: u8 = 0x76;
const DI: u8 = 0xF3;
const EI: u8 = 0xFB;

/// A CPU with interrupts on, at $1234, in a memory that holds `program` there.
fn machine(mode: InterruptMode, program: &[u8]) -> (Cpu, Board) {
    let mut board = Board::with_program(&[]);
    board.memory[0x1234..][..program.len()].copy_from_slice(program);
    let mut cpu = Cpu::new();
    (cpu.pc, cpu.sp, cpu.i) = (0x1234, 0x8000, 0x20);
    (cpu.iff1, cpu.iff2, cpu.interrupt_mode) = (true, true, mode);
    (cpu, board)
}

fn return_address(board: &Board) -> u16 {
    u16::from_le_bytes([board.memory[0x7FFE], board.memory[0x7FFF]])
}

#[test]
fn mode_2_takes_19_t_states_and_uses_all_eight_bits_of_the_vector() {
    let (mut cpu, mut board) = machine(InterruptMode::Two, &[]);
    board.vector = 0xFF;
    board.memory[0x20FF..0x2101].copy_from_slice(&[0xCD, 0xAB]);
    assert!(cpu.interrupt(&mut board));
    let expected = [
        (0, Acknowledge),
        (6, Idle(1)),
        (7, Write(0x7FFF, 0x12)),
        (10, Write(0x7FFE, 0x34)),
        (13, Read(0x20FF, 0xCD)),
        (16, Read(0x2100, 0xAB)),
    ];
    assert_eq!(board.trace, expected);
    assert_eq!(
        (board.clock, cpu.pc, cpu.wz, u8::from(cpu.r)),
        (19, 0xABCD, 0xABCD, 1)
    );
    assert!(!cpu.iff1 && !cpu.iff2);
}

#[test]
fn mode_1_calls_0038_in_13_t_states() {
    let (mut cpu, mut board) = machine(InterruptMode::One, &[]);
    board.vector = 0xC7;
    assert!(cpu.interrupt(&mut board));
    assert_eq!(
        (board.clock, cpu.pc, return_address(&board)),
        (13, 0x38, 0x1234)
    );
}

#[test]
fn mode_0_executes_the_byte_in_two_t_states_more_than_usual() {
    let (mut cpu, mut board) = machine(InterruptMode::Zero, &[]);
    board.vector = 0xD7; // RST $10
    assert!(cpu.interrupt(&mut board));
    assert_eq!(
        (board.clock, cpu.pc, return_address(&board)),
        (13, 0x10, 0x1234)
    );

    let (mut cpu, mut board) = machine(InterruptMode::Zero, &[]);
    board.vector = 0x04; // INC B
    assert!(cpu.interrupt(&mut board));
    assert_eq!((board.clock, cpu.pc, cpu.b), (6, 0x1234, 0));
}

#[test]
fn an_interrupt_waits_for_the_instruction_after_the_last_ei() {
    let (mut cpu, mut board) = machine(InterruptMode::One, &[DI, EI, EI, NOP]);
    let taken = [(); 4].map(|()| {
        cpu.step(&mut board);
        cpu.interrupt(&mut board)
    });
    assert_eq!(taken, [false, false, false, true]);
}

#[test]
fn nothing_interrupts_a_run_of_prefixes_and_the_last_one_counts() {
    let (mut cpu, mut board) = machine(InterruptMode::One, &[0xDD, 0xDD, 0xFD, 0x23]);
    for _ in 0..2 {
        cpu.step(&mut board);
        assert!(!cpu.interrupt(&mut board) && !cpu.non_maskable_interrupt(&mut board));
    }
    cpu.step(&mut board);
    assert_eq!((cpu.ix, cpu.iy, board.clock), (0xFFFF, 0, 18));
    assert!(cpu.accepts_interrupt());
}

#[test]
fn a_halted_cpu_fetches_the_next_byte_until_an_interrupt_returns_to_it() {
    let (mut cpu, mut board) = machine(InterruptMode::One, &[HALT, 0x04]);
    (0..3).for_each(|_| cpu.step(&mut board));
    let idle_fetch = |refresh| Fetch {
        address: 0x1235,
        opcode: 0x04,
        refresh,
    };
    assert_eq!(
        board.trace[1..],
        [(4, idle_fetch(0x2001)), (8, idle_fetch(0x2002))]
    );
    assert!(cpu.is_halted() && cpu.interrupt(&mut board) && !cpu.is_halted());
    assert_eq!((cpu.b, return_address(&board)), (0xFF, 0x1235));
}

#[test]
fn skipping_halted_fetches_counts_r_as_making_them_does() {
    let (mut cpu, mut board) = machine(InterruptMode::One, &[HALT]);
    cpu.r = 0xF0.into();
    cpu.step(&mut board);
    let mut skipping = cpu.clone();
    skipping.skip_halted_fetches(1000);
    (0..1000).for_each(|_| cpu.step(&mut board));
    assert_eq!(skipping, cpu);
    assert_eq!(u8::from(cpu.r), 0x80 + ((0x70 + 1001) % 128) as u8);
}

#[test]
fn an_nmi_takes_11_t_states_and_retn_restores_what_it_disabled() {
    let (mut cpu, mut board) = machine(InterruptMode::Two, &[NOP]);
    board.memory[0x66..0x68].copy_from_slice(&[0xED, 0x45]);
    assert!(cpu.non_maskable_interrupt(&mut board));
    assert_eq!(
        (board.clock, cpu.pc, cpu.iff1, cpu.iff2),
        (11, 0x66, false, true)
    );
    cpu.step(&mut board);
    assert_eq!(
        (cpu.pc, cpu.iff1, cpu.accepts_interrupt()),
        (0x1234, true, false)
    );
    cpu.step(&mut board);
    assert!(cpu.accepts_interrupt());
}

#[test]
fn an_interrupt_straight_after_ld_a_i_clears_the_parity_flag() {
    let (mut cpu, mut board) = machine(InterruptMode::One, &[0xED, 0x57]);
    cpu.step(&mut board);
    assert_eq!(cpu.f & 0x04, 0x04);
    cpu.interrupt(&mut board);
    assert_eq!(cpu.f & 0x04, 0);
}

#[test]
fn a_block_copy_can_be_interrupted_between_bytes() {
    let (mut cpu, mut board) = machine(InterruptMode::One, &[0xED, 0xB0]);
    cpu.set_bc(3);
    cpu.step(&mut board);
    assert!(cpu.interrupt(&mut board));
    assert_eq!(
        (cpu.bc(), return_address(&board), board.clock),
        (2, 0x1234, 21 + 13)
    );
}

#[test]
fn waits_delay_every_later_cycle_and_do_not_stretch_internal_ones() {
    let (mut cpu, mut board) = machine(InterruptMode::One, &[0xDD, 0x34, 0x01]); // INC (IX+1)
    board.waits = 2;
    cpu.step(&mut board);
    let starts: Vec<_> = board.trace.iter().map(|&(start, _)| start).collect();
    assert_eq!(starts, [0, 6, 12, 17, 22, 27, 28]);
    assert_eq!(board.clock, 23 + 5 * 2);
}

#[test]
fn a_run_stops_when_due_and_after_ei_and_halt() {
    let (mut cpu, mut board) = machine(InterruptMode::One, &[NOP, NOP, NOP, NOP, EI, NOP, HALT]);
    let stops = [9, 1000, 1000].map(|due| {
        cpu.run_until(&mut board, |board, _| board.clock >= due);
        board.clock
    });
    assert_eq!(stops, [12, 20, 28]);
}

#[test]
fn reset_wakes_the_cpu_and_keeps_its_general_registers() {
    let (mut cpu, mut board) = machine(InterruptMode::Two, &[0x06, 42, HALT]);
    cpu.run_until(&mut board, |_, _| false);
    cpu.reset();
    assert_eq!((cpu.pc, cpu.i, u8::from(cpu.r), cpu.b), (0, 0, 0, 42));
    assert!(!cpu.is_halted() && !cpu.iff1 && cpu.interrupt_mode == InterruptMode::Zero);
}
