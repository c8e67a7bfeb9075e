//! Wrong bytes never come without a report.

use fastrand::Rng;
use tape::Program;

use crate::cassette::{any_pace, fair_deck, program};
use crate::synth::{Machine, Sound};
use crate::{between, decode, ensure, for_seeds};

/// A tape with one hole, burst or cut start, in or near its bytes.
fn is_honest_about_one_harm(rng: &mut Rng) -> Result<(), String> {
    let bytes = program(rng.usize(2..5), rng);
    let (deck, pace) = (
        Machine {
            rate: rng.choice([8000, 11_025]).unwrap(),
            ..fair_deck(rng)
        },
        any_pace(rng),
    );
    let sound = deck.play(&pace.symbols(&bytes, rng), rng);
    let first_byte = pace.leader / 300.0 / deck.speed;
    let start = between(first_byte - 0.5, sound.seconds() - 0.4, rng);
    let seconds = 0.003 * 100_f64.powf(rng.f64());
    let harm = rng
        .choice(["hole", "hole", "noise", "music", "cut"])
        .unwrap();
    let noise = rng.choice([24.0, 30.0, 40.0, 200.0]).unwrap();
    let harmed = match harm {
        "hole" if rng.bool() => sound.dip(start, seconds, 0.0).hiss(noise, rng),
        "hole" => sound.hiss(noise, rng).dip(start, seconds, 0.0),
        "cut" => sound.without(0.0, start).hiss(noise, rng),
        _ => {
            let burst = match harm {
                "noise" => Sound::silence(deck.rate, seconds).hiss(between(-15.0, 8.0, rng), rng),
                _ => Sound::music(deck.rate, seconds, rng).gain(between(0.0, 12.0, rng)),
            };
            sound.with(&burst.after_silence(start)).hiss(noise, rng)
        }
    };
    let Ok(recording) = decode(harmed.wav()) else {
        return ensure(harm == "cut", "no program");
    };
    let read: Vec<u8> = recording
        .programs
        .iter()
        .flat_map(Program::values)
        .collect();
    // Nothing can show a cut that falls between two lines, or within the padding of the last.
    let lost = bytes.strip_suffix(&read[..]).filter(|_| harm == "cut");
    let is_whole = lost.is_some_and(|lost| {
        lost.trim_ascii_end().len() < lost.len() && {
            let rest = lost.iter().rev().take_while(|&&code| code == b' ').count();
            lost[..lost.len() - rest]
                .last()
                .is_none_or(|&code| code == basic::GO)
        }
    });
    ensure(
        read == bytes || is_whole || recording.programs.iter().any(Program::is_damaged),
        format!(
            "{harm} at {start:.3} for {seconds:.3}, {noise} dB, {} stop bits: {} for {}",
            pace.stop_bits,
            read.escape_ascii(),
            bytes.escape_ascii()
        ),
    )
}

#[test]
fn one_hole_burst_or_cut_start_is_never_silent() {
    for_seeds(100, is_honest_about_one_harm);
}

#[test]
#[ignore = "takes long"]
fn nor_is_it_in_1000_tapes() {
    for_seeds(1000, is_honest_about_one_harm);
}
