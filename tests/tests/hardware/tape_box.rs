//! The 300-baud box, worked by a reader and a writer that share nothing with our BASIC.

use astrocade::{CLOCK_HZ, Console};
use fastrand::Rng;
use testkit::hardware::{Program, Rig, finish, run_frames};

const BIT: f64 = CLOCK_HZ / 300.0;

/// A leader, and then the bytes back to back with one stop bit.
pub fn frames_of(bytes: &[u8]) -> Vec<bool> {
    let frame = |&byte: &u8| (0..10).map(move |bit| (0x200 | u16::from(byte) << 1) >> bit & 1 == 1);
    [
        vec![true; 600],
        bytes.iter().flat_map(frame).collect(),
        vec![true; 60],
    ]
    .concat()
}

/// What the reader ROM makes of bits at these T-states.
pub fn read(bits: &[(u64, bool)]) -> Vec<u8> {
    let mut console = Rig::of_test_rom("tape-reader").console();
    console.set_drawing(false);
    for &(time, level) in bits {
        console.feed_tape_bit(time, level);
    }
    while console.cycles() < bits[bits.len() - 1].0 + 2 * CLOCK_HZ as u64 {
        console.run_frame();
    }
    assert!(console.listens_to_tape());
    let end = u16::from_le_bytes([console.peek(0x4F00), console.peek(0x4F01)]);
    console.ram()[..usize::from(end - 0x4000)].to_vec()
}

fn recorded(console: &mut Console) -> Vec<bool> {
    let mut bits = Vec::new();
    console.take_tape_output(&mut bits);
    bits
}

#[test]
fn no_bit_is_lost_to_a_slow_echo_or_a_handler_that_rewrites_the_interrupt_ports() {
    let mut rng = Rng::with_seed(3);
    let line_ends = |index| index % 60 == 59;
    let bytes: Vec<_> = (0..1200)
        .map(|index| {
            if line_ends(index) {
                0x0D
            } else {
                rng.u8(0x0E..)
            }
        })
        .collect();
    for speed in [0.85, 1.0, 1.2] {
        let time = |index| ((f64::from(index) + 0.5) * BIT / speed) as u64;
        let bits: Vec<_> = (0..).map(time).zip(frames_of(&bytes)).collect();
        assert_eq!(read(&bits), bytes, "at speed {speed}");
    }
}

#[test]
fn a_writer_timed_by_delay_loops_makes_a_tape_that_decodes() {
    let mut console = Rig::of_test_rom("tape-writer").console();
    console.record_tape(true);
    finish(&mut console);
    let bits = recorded(&mut console);
    assert!((bits.len() as f64 - console.cycles() as f64 / BIT).abs() <= 1.0);

    let mut wav = std::io::Cursor::new(Vec::new());
    tape::write_wav(&bits, &mut wav).unwrap();
    let items = tape::open_bytes("written.wav", wav.into_inner()).unwrap();
    let recording = tape::decode(&items[0], &mut |_| {}).unwrap();
    assert_eq!(
        recording.programs[0].values(),
        (0..=255).collect::<Vec<u8>>()
    );
}

#[test]
fn reads_flip_the_toggle_only_while_the_boxs_wave_is_high() {
    let reads_at = |half_waves: f64| {
        let mut program = Program::default();
        program.delay((half_waves * BIT / 2.0) as u64);
        for read in 0..3 {
            program.input(0x12, 0x02, 0x4000 + read);
        }
        let mut console = program.halt().console();
        console.record_tape(true);
        run_frames(&mut console, 2);
        (
            console.ram()[..3].to_vec(),
            recorded(&mut console)[..4].to_vec(),
        )
    };
    assert_eq!(
        reads_at(4.5),
        (vec![2, 0, 2], vec![true, true, false, false])
    );
    assert_eq!(reads_at(5.5), (vec![0, 0, 0], vec![true; 4]));
}

#[test]
fn a_bit_can_be_read_again_until_half_a_bit_after_its_edge_and_silence_keeps_the_last() {
    let mut program = Program::default();
    program.delay(10_000);
    for (read, pause) in (0..).zip([2800, 200, 20_000, 40]) {
        program.input(0x12, 0x01, 0x4000 + read).delay(pause);
    }
    let mut console = program.halt().console();
    console.feed_tape_bit(10_000, false);
    console.feed_tape_bit(10_000 + BIT as u64, true);
    finish(&mut console);
    assert_eq!(console.ram()[..4], [0, 0, 1, 1]);
}

#[test]
fn an_unplugged_box_leaves_its_socket_and_the_pen_input_alone() {
    let mut program = Program::default();
    program
        .out(0x0E, 0x02)
        .code(&[0xFB])
        .delay(500)
        .input(0x12, 0xFF, 0x4000);
    let mut console = program.code(&[0xF3]).halt().console();
    console.plug_tape_box(false);
    console.feed_tape_bit(100, true);
    finish(&mut console);
    assert_eq!((console.ram()[0], console.cpu().sp), (0, 0xFFFF));
}
