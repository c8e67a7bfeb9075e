//! Faults that leave every bit clear, and habits that must not be taken for them.

use std::io::Cursor;

use fastrand::Rng;

use crate::cassette::{fair_deck, program};
use crate::synth::{Machine, Pacing, Sound, Symbol, binary};
use crate::{between, decode, ensure, for_seeds, reads_as};

/// With up to three whole bits of idle after each byte, as a Bally leaves them.
fn on_one_clock(bytes: &[u8], rng: &mut Rng) -> Vec<Symbol> {
    let pacing = Pacing {
        byte_pause: 4.0,
        ..Pacing::default()
    };
    let symbols = pacing.symbols(bytes, rng).into_iter();
    symbols.map(|(tone, bits)| (tone, bits.floor())).collect()
}

fn is_reported(sound: &Sound) -> Result<(), String> {
    let programs = decode(sound.wav()).unwrap().programs;
    ensure(programs[0].is_damaged(), "not reported")
}

#[test]
fn half_a_bit_that_is_lost_shows_though_the_phase_is_kept() {
    for_seeds(30, |rng| {
        let bytes = binary(60, rng);
        let mut symbols = on_one_clock(&bytes, rng);
        reads_as(fair_deck(rng).play(&symbols, rng).wav(), &[&bytes])?;
        // Half a bit is two cycles of the low tone, or four of the high one.
        let byte = rng.usize(1..59);
        symbols[2 + 10 * byte + rng.usize(1..9)].1 -= 0.5;
        is_reported(&fair_deck(rng).play(&symbols, rng))
    });
}

#[test]
fn a_start_bit_that_is_cut_short_shows_though_silence_follows() {
    for_seeds(30, |rng| {
        let bytes = binary(30, rng);
        let mut symbols = on_one_clock(&bytes, rng);
        symbols.pop();
        symbols.push((false, between(0.7, 1.0, rng)));
        is_reported(&fair_deck(rng).play(&symbols, rng).then_silence(0.4))
    });
}

#[test]
fn one_change_of_tone_that_is_a_sample_late_is_no_splice() {
    for_seeds(10, |rng| {
        let machine = Machine {
            rate: rng.choice([24_000, 48_000]).unwrap(),
            ..Machine::default()
        };
        let bytes = program(5, rng);
        let mut symbols = on_one_clock(&bytes, rng);
        // No change falls on a sample, so none but this one is rounded the other way.
        let sample = 300.0 / f64::from(machine.rate);
        symbols[1].1 += sample / 2.0;
        let start_bit = 2 + 10 * rng.usize(1..bytes.len());
        symbols[start_bit - 1].1 += sample;
        symbols[start_bit].1 -= sample;
        reads_as(machine.play(&symbols, rng).wav(), &[&bytes])
    });
}

#[test]
fn a_fresh_recording_of_a_nearly_steady_tape_has_no_stumble() {
    for_seeds(30, |rng| {
        let pacing = Pacing {
            stop_bits: rng.choice([1.0, 17.0]).unwrap(),
            byte_pause: between(1.0, 3.0, rng),
            ..Pacing::default()
        };
        let bytes = binary(rng.usize(20..70), rng);
        let sound = fair_deck(rng).play(&pacing.symbols(&bytes, rng), rng);
        let recording = reads_as(sound.wav(), &[&bytes])?;
        let mut fresh = Cursor::new(Vec::new());
        tape::write_programs_wav(&recording.programs, &mut fresh).unwrap();
        reads_as(fresh.into_inner(), &[&bytes])
    });
}
