//! The raster and the wait states, which MAME does not have.

use astrocade::{CLOCK_HZ, Console, Expansion, FRAME_HZ};
use testkit::hardware::{Program, Rig, run_frames};

pub const LINE: u64 = 113;
/// When line 0 of the first frame begins.
pub const LINE_ZERO: u64 = 32 * LINE;

const LD_A_FROM_HL: &[u8] = &[0x7E];

pub fn step_to(console: &mut Console, pc: usize) {
    while usize::from(console.cpu().pc) != pc {
        assert!(console.frames() < 10, "never reached ${pc:04X}");
        console.step_instruction();
    }
}

fn time_next(console: &mut Console) -> u64 {
    let start = console.cycles();
    console.step_instruction();
    console.cycles() - start
}

/// A console about to execute `instruction` at the T-state `start`, with HL and SP in RAM, a `RET`
/// at $4000, and RAM fetched on `lines` lines.
fn poised(instruction: &[u8], lines: u8, start: u64) -> Console {
    const SETUP_TIME: u64 = 19 + 21 + 10 + 10;
    let mut program = Program::default();
    program
        .out(0x0A, lines)
        .poke(0x4000, 0xC9)
        .code_at(0x21, 0x4100)
        .code_at(0x31, 0x4F00);
    let pc = program.delay(start - SETUP_TIME).bytes.len();
    let mut console = program
        .code(instruction)
        .halt()
        .with_expansion(Expansion::RAndL64K)
        .console();
    step_to(&mut console, pc);
    assert_eq!(console.cycles(), start);
    console
}

#[test]
fn the_clock_and_the_field_rate_follow_from_the_crystal() {
    assert!((CLOCK_HZ - 1_777_972.0).abs() < 1.0);
    assert!((FRAME_HZ - 59.94).abs() < 0.001);
}

#[test]
fn a_line_has_113_t_states_and_fields_have_262_and_263_lines_by_turns() {
    let mut console = Rig::of_code(&[0x76]).console();
    let mut field_starts = Vec::new();
    while field_starts.len() < 5 {
        let before = console.beam();
        console.step_instruction();
        let (line, cycle) = console.beam();
        assert_eq!(cycle, (before.1 + 4) % 113);
        if line < before.0 {
            field_starts.push(console.cycles() - u64::from(cycle));
        }
    }
    let lengths: Vec<_> = field_starts
        .windows(2)
        .map(|pair| pair[1] - pair[0])
        .collect();
    assert_eq!(lengths, [262, 263, 262, 263].map(|lines| lines * LINE));
}

#[test]
fn frames_end_in_vertical_blanking_and_do_not_drift() {
    let mut console = Program::default().code(&[0xE3]).repeat().console();
    for frame in 1..=600 {
        console.run_frame();
        assert_eq!(console.frames(), frame);
        assert!((220..239).contains(&console.beam().0));
    }
    assert!(console.cycles().abs_diff(300 * 525 * LINE) < 23);
}

#[test]
fn instructions_take_their_documented_waits() {
    let cases: &[(&str, &[u8], u64)] = &[
        ("LD A,(HL)", LD_A_FROM_HL, 8),
        ("LD (HL),n", &[0x36, 0], 11),
        ("LD (RAM),A", &[0x32, 0x00, 0x41], 14),
        ("LD (magic),A", &[0x32, 0x00, 0x01], 14),
        ("LD (cartridge),A", &[0x32, 0x00, 0x30], 14),
        ("LD ($7FFF),A", &[0x32, 0xFF, 0x7F], 14),
        ("LD ($8000),A", &[0x32, 0x00, 0x80], 13),
        ("LD A,(cartridge)", &[0x3A, 0xFF, 0x3F], 13),
        ("LD A,($7FFF)", &[0x3A, 0xFF, 0x7F], 14),
        ("LD A,($8000)", &[0x3A, 0x00, 0x80], 13),
        ("PUSH", &[0xC5], 13),
        ("POP", &[0xC1], 12),
        ("CALL", &[0xCD, 0, 0], 19),
        ("ADD HL,BC", &[0x09], 11),
        ("OUT (n),A", &[0xD3, 0xFF], 12),
        ("IN A,($10)", &[0xDB, 0x10], 14),
        ("IN A,($17)", &[0xDB, 0x17], 14),
        ("IN A,($1C)", &[0xDB, 0x1C], 12),
        ("IN A,($08)", &[0xDB, 0x08], 12),
    ];
    for &(name, instruction, expected) in cases {
        assert_eq!(
            time_next(&mut poised(instruction, 0, 1000)),
            expected,
            "{name}"
        );
    }
}

#[test]
fn an_opcode_fetch_from_ram_waits_twice_or_three_times_against_video() {
    // The fetch's T2 is in cycle 80, 81 or 82, and the two reads of the RET meet nothing.
    for (cycle, expected) in [(80, 14), (81, 15), (82, 14)] {
        let mut console = poised(&[0xC3, 0x00, 0x40], 204, LINE_ZERO + cycle - 11);
        console.step_instruction();
        assert_eq!(time_next(&mut console), expected, "cycle {cycle}");
    }
}

#[test]
fn an_access_waits_once_more_when_its_t2_meets_a_video_fetch() {
    let accesses: [(&[u8], u64, u64); 3] = [
        (LD_A_FROM_HL, 5, 8),
        (&[0x77], 5, 8),
        (&[0x32, 0, 1], 11, 14),
    ];
    for (instruction, t2, plain) in accesses {
        for cycle in 0..LINE {
            let mut console = poised(instruction, 204, LINE_ZERO + 7 * LINE + cycle - t2);
            let clashes = (3..=81).contains(&cycle) && cycle % 2 == 1;
            assert_eq!(
                time_next(&mut console),
                plain + u64::from(clashes),
                "cycle {cycle}"
            );
        }
    }
}

#[test]
fn video_fetches_on_every_line_below_the_blanking_register_in_every_field() {
    for field_start in [0, 262, 525] {
        for (blanking, line, expected) in [
            (0, 0, 8),
            (1, 0, 9),
            (191, 190, 9),
            (191, 191, 8),
            (255, 254, 9),
            (255, 255, 8),
            (255, 261, 8),
        ] {
            let start = LINE_ZERO + (field_start + line) * LINE + 3 - 5;
            assert_eq!(
                time_next(&mut poised(LD_A_FROM_HL, blanking, start)),
                expected,
                "line {line} of {blanking}"
            );
        }
    }
}

#[test]
fn a_halt_passes_time_and_counts_refreshes_like_single_fetches() {
    let undisturbed = Rig::of_code(&[0x76]);
    let among_the_fetches = Program::default()
        .out(0x0A, 204)
        .poke(0x4000, 0x76)
        .code_at(0xC3, 0x4000)
        .halt();
    for rig in [undisturbed, among_the_fetches] {
        let (mut skipping, mut stepping) = (rig.console(), rig.console());
        run_frames(&mut skipping, 2);
        while stepping.frames() < 2 {
            stepping.step_instruction();
        }
        assert_eq!(skipping.state(), stepping.state());
    }
}
