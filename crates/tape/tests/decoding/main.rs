//! The decoder, tried on recordings that are made from seeds.

mod cassette;
mod containers;
mod damage;
mod direction;
mod ghosts;
mod honesty;
mod language;
mod layout;
mod merging;
mod mixtures;
mod seams;
mod slices;
mod synth;
mod transfers;
mod wear;

use fastrand::Rng;
use tape::{Error, Recording};

fn decode(file: Vec<u8>) -> Result<Recording, Error> {
    tape::decode(&tape::open_bytes("test.wav", file)?[0], &mut |_| {})
}

/// Succeeds if the file holds just these programs, with no damage reported.
fn reads_as(file: Vec<u8>, expected: &[&[u8]]) -> Result<Recording, String> {
    let recording = decode(file).map_err(|error| error.to_string())?;
    let programs = &recording.programs;
    if programs
        .iter()
        .map(tape::Program::values)
        .eq(expected.iter().copied())
        && !programs.iter().any(tape::Program::is_damaged)
    {
        return Ok(recording);
    }
    let found = programs.iter().enumerate().map(|(index, program)| {
        let wanted = expected.get(index).copied().unwrap_or_default();
        let agree = program.values().iter().zip(wanted).take_while(|(a, b)| a == b).count();
        let damage = program.bytes.iter().filter_map(|byte| Some((byte.time as f32, byte.damage?)));
        format!(
            "{:.2}..{:.2} s, speed {:.3}, {:.1} dB: {} bytes of {}, the first {agree} right, damage {:?}",
            program.start, program.end, program.speed, program.quality,
            program.bytes.len(), wanted.len(), damage.take(3).collect::<Vec<_>>(),
        )
    });
    Err(found.collect::<Vec<_>>().join("; "))
}

/// Runs a trial with `count` seeds, or `TAPE_TRIALS` times as many, and reports all that fail.
#[track_caller]
fn for_seeds<T>(count: u64, trial: impl Fn(&mut Rng) -> Result<T, String>) {
    let times = trials();
    let failure = |seed| {
        Some(format!(
            "seed {seed}: {}",
            trial(&mut Rng::with_seed(seed)).err()?
        ))
    };
    let failures: Vec<String> = (0..count * times).filter_map(failure).collect();
    let (failed, all) = (failures.len(), count * times);
    assert!(
        failures.is_empty(),
        "{failed} of {all} failed:\n{}",
        failures[..failed.min(8)].join("\n")
    );
}

fn trials() -> u64 {
    std::env::var("TAPE_TRIALS").map_or(1, |times| times.parse().unwrap())
}

fn ensure(holds: bool, complaint: impl std::fmt::Debug) -> Result<(), String> {
    holds.then_some(()).ok_or_else(|| format!("{complaint:?}"))
}

fn between(low: f64, high: f64, rng: &mut Rng) -> f64 {
    low + (high - low) * rng.f64()
}
