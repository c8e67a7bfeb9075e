//! The screen and light pen interrupts.

use astrocade::Console;
use testkit::hardware::{Program, Rig, finish, run_frames};

use crate::timing::{LINE, LINE_ZERO, step_to};

const HANDLER: usize = 0x38;

fn answer(console: &Console) -> String {
    console
        .ram()
        .iter()
        .take_while(|&&byte| byte != 0)
        .map(|&byte| char::from(byte))
        .collect()
}

/// Halts in mode 1 with the screen interrupt on. `padding` shifts the halted fetches in time.
fn waiting_for_line(line: u8, high_resolution: bool, padding: u64) -> Console {
    let mut program = Program::default();
    program
        .code_at(0x31, 0x9000)
        .out(0x08, high_resolution.into())
        .out(0x0F, line)
        .out(0x0E, 0x08);
    program
        .delay(40 + padding)
        .code(&[0xED, 0x56, 0xFB])
        .halt()
        .console()
}

/// The earliest T-state at which an instruction can end and be followed by the interrupt.
fn earliest_answer(line: u8, high_resolution: bool) -> u64 {
    let answered = |padding| {
        let mut console = waiting_for_line(line, high_resolution, padding);
        step_to(&mut console, HANDLER);
        console.cycles() - 13
    };
    let mut times = [0, 1, 2, 3].map(answered);
    times.sort_unstable();
    assert_eq!(
        times[3],
        times[0] + 3,
        "the CPU looks at INT once in each fetch"
    );
    times[0]
}

#[test]
fn the_screen_interrupt_comes_in_cycle_82_of_the_rows_second_line() {
    for (register, line) in [(0, 1), (100, 101), (101, 101), (200, 201), (228, 229)] {
        assert_eq!(
            earliest_answer(register, false),
            LINE_ZERO + line * LINE + 83
        );
    }
}

#[test]
fn in_high_resolution_it_comes_on_the_line_itself() {
    assert_eq!(earliest_answer(100, true), LINE_ZERO + 100 * LINE + 83);
}

#[test]
fn every_line_number_interrupts_once_a_field() {
    for line in 0..=255 {
        let mut program = Program::default();
        program
            .out(0x0F, line)
            .out(0x0E, 0x08)
            .code(&[0xED, 0x56, 0x1E, 0, 0xFB, 0x76]);
        program.bytes.resize(HANDLER, 0);
        let mut console = program.code(&[0x1C, 0xFB]).halt().console(); // INC E; EI; HALT
        run_frames(&mut console, 2);
        let before = console.cpu().e;
        run_frames(&mut console, 4);
        assert_eq!(console.cpu().e - before, 4, "line {line}");
    }
}

#[test]
fn requests_are_vectored_held_and_withdrawn_as_documented() {
    assert_eq!(
        answer(&Rig::of_test_rom("interrupt-modes").finished()),
        "B.A.C.C....C..."
    );
}

#[test]
fn a_handler_can_ask_for_more_interrupts_in_the_same_frame() {
    let mut console = Rig::of_test_rom("interrupt-lines").console();
    run_frames(&mut console, 20);
    assert_eq!(console.ram()[0], 100);
    let bands = [5, 20, 40, 60, 90].map(|y| console.picture().pixel(0, y));
    assert_eq!(bands, [0x07, 0x5A, 0xA4, 0xFB, 0x7E]);
}

#[test]
fn of_two_requests_the_screens_goes_first_and_the_pens_is_kept() {
    let mut console = Rig::of_test_rom("two-interrupts").console();
    console.set_light_pen(Some((123, 45)));
    finish(&mut console);
    assert_eq!(answer(&console), "SP");
    assert_eq!(console.ram()[16..18], [2 * 45, 123 + 8]);
}

#[test]
fn a_pen_that_is_away_or_off_the_picture_sees_nothing() {
    for pen in [None, Some((160, 10)), Some((10, 102))] {
        let mut console = Rig::of_test_rom("two-interrupts").console();
        console.set_light_pen(pen);
        finish(&mut console);
        assert_eq!(answer(&console), "S");
    }
}

#[test]
fn the_pen_interrupts_as_the_beam_passes_under_it() {
    let mut program = Program::default();
    let mut console = program
        .out(0x0E, 0x02)
        .code(&[0xED, 0x56, 0xFB])
        .halt()
        .console();
    console.set_light_pen(Some((101, 30)));
    step_to(&mut console, HANDLER);
    let shown = LINE_ZERO + 60 * LINE + (22 + 2 * 101) / 4;
    assert!((1..=4).contains(&(console.cycles() - 13 - shown)));
}

#[test]
fn the_pen_latches_nothing_while_its_interrupt_is_off() {
    let mut console = Program::default()
        .input(0x0E, 0xFF, 0x4000)
        .repeat()
        .console();
    console.set_light_pen(Some((50, 50)));
    run_frames(&mut console, 3);
    assert_eq!(console.ram()[0], 0);
}

#[test]
fn a_brief_pen_request_is_not_kept_for_a_cpu_that_refuses_it() {
    for (mode, is_taken) in [(0x02, true), (0x03, false), (0x10, true), (0x11, false)] {
        let mut program = Program::default();
        program
            .out(0x0E, mode)
            .delay(2000)
            .code(&[0xED, 0x56, 0x1E, 0, 0xFB, 0x00, 0xF3, 0x76]);
        program.bytes.resize(HANDLER, 0);
        let mut console = program.code(&[0x1C]).halt().console();
        console.feed_tape_bit(1000, true);
        finish(&mut console);
        assert_eq!(console.cpu().e == 1, is_taken, "mode {mode:02X}");
    }
}
