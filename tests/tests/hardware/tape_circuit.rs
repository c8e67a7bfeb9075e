//! The box's reading circuit, simulated from its schematic, against our decoder and our box.

use std::f64::consts::TAU;

use astrocade::CLOCK_HZ;
use fastrand::Rng;
use testkit::hardware::Program;

use crate::tape_box::{frames_of, read};

const RATE: f64 = 48_000.0;
const TICK_HZ: f64 = 19_200.0;

/// Clean audio, a little off the box's own speed as any real tape is.
fn audio(bits: &[bool], speed: f64) -> Vec<f64> {
    let length = bits.len() as f64 / 300.0 / speed * RATE;
    let sample = |index| {
        let bit_time = f64::from(index) / RATE * speed * 300.0;
        let cycles = if bits[bit_time as usize] { 8.0 } else { 4.0 };
        (TAU * cycles * bit_time).sin()
    };
    (0..length as u32).map(sample).collect()
}

/// The time in seconds of each fall of the light pen line, and the data line at that moment.
fn circuit(audio: &[f64]) -> Vec<(f64, bool)> {
    let (mut shifter, mut low, mut pulse, mut counter) = (0_u8, false, false, 0_u8);
    let mut edges = Vec::new();
    for tick in 0..((audio.len() - 1) as f64 / RATE * TICK_HZ) as u32 {
        let time = f64::from(tick) / TICK_HZ;
        let (index, fraction) = ((time * RATE) as usize, (time * RATE).fract());
        let is_positive = audio[index] * (1.0 - fraction) + audio[index + 1] * fraction > 0.0;
        let (pen_was_low, was_pulse) = (counter & 8 != 0, pulse);

        let delayed_low = low;
        shifter = shifter << 1 | u8::from(is_positive);
        let differ =
            |first: u8, second: u8| (shifter >> (first - 1) ^ shifter >> (second - 1)) & 1 == 1;
        pulse = differ(2, 3) || differ(6, 7);
        if pulse && !was_pulse {
            counter = (counter + 1) % 16;
            low = differ(1, 8);
        }
        if low != delayed_low {
            counter = 0;
        }

        if counter & 8 != 0 && !pen_was_low {
            edges.push((time, !delayed_low));
        }
    }
    edges
}

fn decoded(audio: &[f64]) -> Vec<(f64, bool)> {
    let mut wav = std::io::Cursor::new(Vec::new());
    let format = hound::WavSpec {
        channels: 1,
        sample_rate: RATE as u32,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut writer = hound::WavWriter::new(&mut wav, format).unwrap();
    for sample in audio {
        writer.write_sample((sample * 20_000.0) as i16).unwrap();
    }
    writer.finalize().unwrap();
    let items = tape::open_bytes("clean.wav", wav.into_inner()).unwrap();
    let recording = tape::decode(&items[0], &mut |_| {}).unwrap();
    recording.programs[0]
        .bits()
        .iter()
        .map(|bit| (bit.time, bit.level))
        .collect()
}

fn in_t_states(bits: &[(f64, bool)]) -> Vec<(u64, bool)> {
    bits.iter()
        .map(|&(time, level)| ((time * CLOCK_HZ) as u64, level))
        .collect()
}

/// When a program is interrupted by our box, and what it then finds in bit 0 of the port.
fn seen_by_console(bits: &[(f64, bool)]) -> Vec<(f64, bool)> {
    let mut program = Program::default();
    program
        .out(0x0E, 0x02)
        .code(&[0xED, 0x56, 0xFB, 0x76])
        .bytes
        .resize(0x38, 0);
    let mut console = program
        .code(&[0xDB, 0x12])
        .code_at(0x31, 0)
        .code(&[0xFB])
        .halt()
        .console();
    console.set_drawing(false);
    let bits = in_t_states(bits);
    for &(time, level) in &bits {
        console.feed_tape_bit(time, level);
    }
    let mut seen = Vec::new();
    while console.cycles() < bits[bits.len() - 1].0 + 10_000 {
        console.step_instruction();
        if console.cpu().pc == 0x3A {
            seen.push((console.cycles() as f64 / CLOCK_HZ, console.cpu().a & 1 == 1));
        }
    }
    seen
}

/// From twenty idle bits before the first start bit, to five after the last data bit.
fn around_the_bytes(bits: &[(f64, bool)], bytes: usize) -> &[(f64, bool)] {
    let start = bits
        .iter()
        .position(|&(time, level)| time > 0.1 && !level)
        .unwrap();
    &bits[start - 20..start + 10 * bytes + 4]
}

#[test]
fn the_console_gets_the_same_bits_and_clocks_from_our_box_as_from_the_circuit() {
    let mut rng = Rng::with_seed(5);
    for speed in [0.95, 1.002, 1.06] {
        let bytes: Vec<_> = (0..60).map(|_| rng.u8(0x0E..)).collect();
        let audio = audio(&frames_of(&bytes), speed);
        let (circuit, ours) = (circuit(&audio), seen_by_console(&decoded(&audio)));
        assert_eq!(
            read(&in_t_states(&circuit)),
            bytes,
            "the circuit at speed {speed}"
        );

        let mut worst = 0.0_f64;
        for (circuit, ours) in around_the_bytes(&circuit, 60)
            .iter()
            .zip(around_the_bytes(&ours, 60))
        {
            assert_eq!(ours.1, circuit.1, "at {:.4} s", circuit.0);
            worst = worst.max((ours.0 - circuit.0).abs() * 300.0 * speed);
        }
        println!("speed {speed}: clocks within {worst:.2} of a bit");
        assert!(worst < 0.15);
    }
}
