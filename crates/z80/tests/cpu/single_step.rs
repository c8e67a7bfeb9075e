//! The public vectors of the `SingleStepTests` project: registers, memory, and the bus in every
//! T-state. They are read from `z80-single-step/v1` in the outside test data, gzipped or not.

use std::io::Read;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use z80::{Cpu, InterruptMode, LastStep};

use crate::board::{Board, Cycle, STEPS, Step};

#[derive(Deserialize)]
struct Case {
    name: String,
    initial: State,
    r#final: State,
    cycles: Vec<(Option<u16>, Option<u8>, String)>,
    #[serde(default)]
    ports: Vec<(u16, u8, String)>,
}

#[derive(Deserialize)]
struct State {
    a: u8,
    f: u8,
    b: u8,
    c: u8,
    d: u8,
    e: u8,
    h: u8,
    l: u8,
    i: u8,
    r: u8,
    pc: u16,
    sp: u16,
    ix: u16,
    iy: u16,
    wz: u16,
    af_: u16,
    bc_: u16,
    de_: u16,
    hl_: u16,
    im: usize,
    iff1: u8,
    iff2: u8,
    q: u8,
    p: u8,
    ei: u8,
    ram: Vec<(u16, u8)>,
}

impl State {
    fn cpu(&self, last_step: LastStep) -> Cpu {
        let mut cpu = Cpu::new();
        (cpu.a, cpu.f, cpu.b, cpu.c) = (self.a, self.f, self.b, self.c);
        (cpu.d, cpu.e, cpu.h, cpu.l) = (self.d, self.e, self.h, self.l);
        (cpu.pc, cpu.sp, cpu.ix, cpu.iy, cpu.wz) = (self.pc, self.sp, self.ix, self.iy, self.wz);
        (cpu.alternate_af, cpu.alternate_bc) = (self.af_, self.bc_);
        (cpu.alternate_de, cpu.alternate_hl) = (self.de_, self.hl_);
        (cpu.i, cpu.r) = (self.i, self.r.into());
        (cpu.iff1, cpu.iff2) = (self.iff1 == 1, self.iff2 == 1);
        cpu.interrupt_mode = [InterruptMode::Zero, InterruptMode::One, InterruptMode::Two][self.im];
        cpu.last_step = last_step;
        cpu
    }
}

/// The address lines, data lines and strobes in each T-state, as the vectors draw them.
fn pins(trace: &[(u32, Cycle)]) -> Vec<(u16, Option<u8>, &'static str)> {
    let quiet = |address| (address, None, "----");
    let answer = |address, value| (address, Some(value), "----");
    let mut pins = Vec::new();
    for &(_, cycle) in trace {
        match cycle {
            Cycle::Fetch {
                address,
                opcode,
                refresh,
            } => pins.extend([
                quiet(address),
                (address, None, "r-m-"),
                answer(refresh, opcode),
                quiet(refresh),
            ]),
            Cycle::Read(at, value) => {
                pins.extend([quiet(at), (at, None, "r-m-"), answer(at, value)]);
            }
            Cycle::Write(at, value) => {
                pins.extend([quiet(at), (at, Some(value), "-wm-"), quiet(at)]);
            }
            Cycle::Input(at, value) => {
                pins.extend([quiet(at), quiet(at), (at, None, "r--i"), answer(at, value)]);
            }
            Cycle::Output(at, value) => {
                pins.extend([quiet(at), quiet(at), (at, Some(value), "-w-i"), quiet(at)]);
            }
            Cycle::Idle(length) => {
                let (last_address, ..) = pins[pins.len() - 1];
                pins.extend((0..length).map(|_| quiet(last_address)));
            }
            Cycle::Acknowledge => panic!("the vectors have no interrupts"),
        }
    }
    pins
}

fn check(case: &Case, board: &mut Board) {
    for step in STEPS {
        check_with(step, case, board);
    }
}

fn check_with(step: Step, case: &Case, board: &mut Board) {
    let Case {
        name,
        initial,
        r#final: expected,
        ..
    } = case;
    board.trace.clear();
    board.inputs = case.ports.iter().map(|&(_, value, _)| value).collect();
    for &(address, value) in &initial.ram {
        board.memory[usize::from(address)] = value;
    }
    let mut cpu = initial.cpu(if initial.q == 0 {
        LastStep::Plain
    } else {
        LastStep::SetFlags
    });
    assert_eq!(cpu.q(), initial.q, "{name}: Q at the start");

    step(&mut cpu, board);

    assert_eq!(cpu, expected.cpu(cpu.last_step), "{name}");
    assert_eq!(cpu.q(), expected.q, "{name}: Q");
    assert_eq!(
        cpu.last_step == LastStep::CopiedIff2,
        expected.p == 1,
        "{name}: P"
    );
    assert_eq!(
        cpu.last_step == LastStep::EnabledInterrupts,
        expected.ei == 1,
        "{name}: EI"
    );
    for &(address, value) in &expected.ram {
        assert_eq!(
            board.memory[usize::from(address)],
            value,
            "{name}: byte at {address}"
        );
    }
    let ours = pins(&board.trace);
    assert_eq!(ours.len(), case.cycles.len(), "{name}: length");
    for (t_state, (ours, (address, data, strobes))) in ours.iter().zip(&case.cycles).enumerate() {
        let theirs = (address.unwrap_or(ours.0), data.or(ours.1), strobes.as_str());
        assert_eq!(*ours, theirs, "{name}: T-state {t_state}");
    }
}

fn read_cases(path: &Path) -> Vec<Case> {
    let mut json = std::fs::read(path).unwrap();
    if path.extension().is_some_and(|extension| extension == "gz") {
        let packed = std::mem::take(&mut json);
        flate2::read::GzDecoder::new(&packed[..])
            .read_to_end(&mut json)
            .unwrap();
    }
    serde_json::from_slice(&json).unwrap()
}

#[test]
#[ignore = "needs the single-step vectors"]
fn every_opcode_matches_the_public_vectors_in_every_t_state() {
    let beside_checkout = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared");
    let data = std::env::var_os("ASTROJELLO_TEST_DATA").map_or_else(beside_checkout, PathBuf::from);
    let folder = data.join("z80-single-step/v1");
    let files =
        std::fs::read_dir(&folder).unwrap_or_else(|error| panic!("{}: {error}", folder.display()));
    let mut board = Board::with_program(&[]);
    let (mut opcodes, mut cases) = (0, 0);
    for file in files {
        for case in read_cases(&file.unwrap().path()) {
            check(&case, &mut board);
            cases += 1;
        }
        opcodes += 1;
    }
    println!("{cases} cases of {opcodes} opcodes");
    assert_eq!(opcodes, 1604);
}
