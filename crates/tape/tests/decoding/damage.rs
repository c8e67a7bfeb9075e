//! Damage is never silent, and costs no more than it must.

use fastrand::Rng;
use tape::{Byte, Damage, Program};

use crate::cassette::program;
use crate::synth::{LEVEL, Machine, Pacing, Sound, binary, listing};
use crate::{between, decode, ensure, for_seeds, reads_as};

fn only_program(sound: &Sound) -> Result<Program, String> {
    let mut programs = decode(sound.wav())
        .map_err(|error| error.to_string())?
        .programs;
    match programs.len() {
        1 => Ok(programs.remove(0)),
        count => Err(format!("{count} programs")),
    }
}

/// Checks that the bytes are right except near the harm, and that any fault there is reported.
fn is_honest(program: &Program, bytes: &[u8], from: f64, to: f64) -> Result<(), String> {
    const NEAR: f64 = 0.25;
    let values = |keep: &dyn Fn(f64) -> bool| -> Vec<u8> {
        program
            .bytes
            .iter()
            .filter(|byte| keep(byte.time))
            .map(|byte| byte.value)
            .collect()
    };
    let damaged: Vec<f64> = program
        .bytes
        .iter()
        .filter(|byte| byte.damage.is_some())
        .map(|byte| byte.time)
        .collect();
    if !bytes.starts_with(&values(&|time| time < from - NEAR))
        || !bytes.ends_with(&values(&|time| time > to + NEAR))
    {
        Err(format!("wrong bytes far from {from:.2}..{to:.2}"))
    } else if program.values() != bytes && damaged.is_empty() {
        Err(format!(
            "silent damage at {from:.3}..{to:.3}, {} bytes",
            program.bytes.len()
        ))
    } else if damaged
        .iter()
        .any(|time| !(from - NEAR..to + NEAR).contains(time))
    {
        Err(format!(
            "damage at {from:.2}..{to:.2} is reported at {damaged:.2?}"
        ))
    } else if program.bytes.len() + 3 + (((to - from) * 40.0) as usize) < bytes.len() {
        Err(format!(
            "only {} bytes are kept, with {from:.2}..{to:.2} harmed",
            program.bytes.len()
        ))
    } else {
        Ok(())
    }
}

/// A program of some seconds, and a time well inside its bytes.
fn victim(rng: &mut Rng) -> (Vec<u8>, Sound, f64) {
    let bytes = listing(130, rng);
    let pacing = Pacing {
        byte_pause: rng.choice([0.0, 0.0, 15.0]).unwrap(),
        ..Pacing::default()
    };
    let deck = Machine {
        speed: between(0.9, 1.1, rng),
        treble: between(-8.0, 0.0, rng),
        ..Machine::default()
    };
    let sound = deck.play(&pacing.symbols(&bytes, rng), rng);
    (bytes, sound, between(1.5, 2.5, rng))
}

#[test]
fn a_dropout_of_any_length_is_reported_where_it_is() {
    for_seeds(40, |rng| {
        let (bytes, sound, start) = victim(rng);
        let seconds = 0.002 * 1000_f64.powf(rng.f64());
        let sound = sound
            .dip(start, seconds, 0.0)
            .hiss(rng.choice([26.0, 40.0, 200.0]).unwrap(), rng);
        is_honest(&only_program(&sound)?, &bytes, start, start + seconds)
    });
}

/// Wherever it falls: over the first bytes or the last, or in the long pause after a line.
#[test]
fn no_dropout_in_a_listing_loses_bytes_in_silence() {
    for_seeds(60, |rng| {
        let line = |number| format!("{number:3}0 A=A+{:26}\r", rng.u32(..)).into_bytes();
        let bytes: Vec<u8> = (1..=5).flat_map(line).collect();
        let pacing = Pacing {
            leader: 450.0,
            line_pause: rng.choice([0.0, 200.0]).unwrap(),
            trailer: 450.0,
            ..Pacing::default()
        };
        let sound = Machine::default().play(&pacing.symbols(&bytes, rng), rng);
        let (first, last) = (1.0, sound.seconds() - 1.8);
        let start = [first, last, between(first, last, rng)][rng.usize(..3)];
        let seconds = between(0.55, 1.0, rng);
        let recording = decode(sound.dip(start, seconds, 0.0).hiss(35.0, rng).wav()).unwrap();
        let programs = recording.programs.iter();
        let read: Vec<u8> = programs.clone().flat_map(Program::values).collect();
        let is_honest = read == bytes || programs.clone().any(Program::is_damaged);
        is_honest.then_some(()).ok_or(format!("at {start:.2}"))
    });
}

#[test]
fn every_byte_that_is_made_up_after_a_dropout_is_marked() {
    for_seeds(100, |rng| {
        let bytes = if rng.bool() {
            program(4, rng)
        } else {
            binary(60, rng)
        };
        let pacing = Pacing {
            stop_bits: rng.choice([1.0, 1.0, 2.0]).unwrap(),
            line_pause: 0.0,
            ..Pacing::default()
        };
        let sound = Machine::default().play(&pacing.symbols(&bytes, rng), rng);
        let (start, seconds) = (between(1.1, 1.8, rng), 0.003 * 100_f64.powf(rng.f64()));
        let program = only_program(&sound.dip(start, seconds, 0.0).hiss(35.0, rng))?;
        let is_made_up = |byte: &&Byte| {
            let place = (byte.time * 300.0 - pacing.leader) / (9.0 + pacing.stop_bits);
            let is_in_step = (place - place.round()).abs() < 0.05;
            !is_in_step || bytes.get(place.round() as usize) != Some(&byte.value)
        };
        let unmarked = program
            .bytes
            .iter()
            .filter(is_made_up)
            .find(|byte| byte.damage.is_none());
        ensure(unmarked.is_none(), (start, seconds, unmarked))
    });
}

#[test]
fn a_burst_of_noise_or_music_is_reported_where_it_is() {
    for_seeds(30, |rng| {
        let (bytes, sound, start) = victim(rng);
        let seconds = 0.001 * 500_f64.powf(rng.f64());
        let burst = if rng.bool() {
            Sound::silence(sound.rate, 1.0).hiss(between(-15.0, 8.0, rng), rng)
        } else {
            Sound::music(sound.rate, 1.0, rng).map(|_, sample| 3.0 * sample)
        };
        let mut burst = burst.samples.into_iter();
        let sound = sound.map(|time, sample| {
            sample
                + if (start..start + seconds).contains(&time) {
                    burst.next().unwrap()
                } else {
                    0.0
                }
        });
        is_honest(
            &only_program(&sound.hiss(35.0, rng))?,
            &bytes,
            start,
            start + seconds,
        )
    });
}

#[test]
fn a_byte_that_vanishes_whole_between_pauses_is_missed() {
    let rng = &mut Rng::with_seed(0);
    let pacing = Pacing {
        stop_bits: 21.0,
        ..Pacing::default()
    };
    let sound = Machine::default().play(&pacing.symbols(b"10 A=12345", rng), rng);
    let program = only_program(&sound.dip(1.49, 0.05, 0.0)).unwrap();
    assert_eq!(program.values(), b"10 A=2345");
    let damage: Vec<_> = program
        .bytes
        .iter()
        .filter_map(|byte| Some((byte.value, byte.damage?)))
        .collect();
    assert_eq!(damage, [(b'=', Damage::Dropout)]);
}

#[test]
fn a_missing_stop_bit_breaks_just_its_own_byte() {
    let rng = &mut Rng::with_seed(0);
    let mut symbols = Pacing {
        stop_bits: 12.0,
        ..Pacing::default()
    }
    .symbols(b"10 A=12345\r", rng);
    symbols.insert(2 + 4 * 10 + 9, (false, 1.0));
    let program = only_program(&Machine::default().play(&symbols, rng)).unwrap();
    let sound = program.bytes.iter().filter(|byte| byte.damage.is_none());
    assert_eq!(
        sound.map(|byte| byte.value).collect::<Vec<_>>(),
        b"10 A12345\r"
    );
    assert!(program.is_damaged());
}

#[test]
fn errors_in_heavy_hiss_are_reported() {
    for_seeds(6, |rng| {
        let bytes = listing(200, rng);
        let program = only_program(&Sound::of(&bytes, rng).hiss(between(8.5, 13.0, rng), rng))?;
        let is_fair = program.bytes.len().abs_diff(200) < 20
            && (program.is_damaged() || program.values() == bytes);
        is_fair.then_some(()).ok_or(format!(
            "{} bytes at {} dB",
            program.bytes.len(),
            program.quality
        ))
    });
}

#[test]
fn a_recording_that_stops_in_mid_line_is_reported() {
    for_seeds(20, |rng| {
        let bytes = b"10 A=1\r20 B=2;C=3;D=4;E=5;F=6;G=7;H=8;I=9\r";
        let pacing = Pacing {
            line_pause: 0.0,
            stop_bits: rng.choice([1.0, 17.0]).unwrap(),
            ..Pacing::default()
        };
        let mut sound = Machine::default().play(&pacing.symbols(bytes, rng), rng);
        let end = between(1.9, 2.3, rng);
        sound
            .samples
            .truncate((end * f64::from(sound.rate)) as usize);
        let program = only_program(
            &sound
                .then_silence(rng.choice([0.0, 1.0]).unwrap())
                .hiss(40.0, rng),
        )?;
        is_honest(&program, &[&bytes[..]].concat(), end, 1000.0)
    });
}

#[test]
fn a_dropout_deep_in_the_leader_is_no_damage() {
    for_seeds(10, |rng| {
        let bytes = listing(30, rng);
        let pacing = Pacing {
            leader: 900.0,
            ..Pacing::default()
        };
        let sound = Machine::default().play(&pacing.symbols(&bytes, rng), rng);
        reads_as(
            sound
                .dip(between(0.2, 1.5, rng), between(0.01, 0.5, rng), 0.0)
                .hiss(30.0, rng)
                .wav(),
            &[&bytes],
        )
    });
}

#[test]
fn crackle_is_no_damage() {
    for_seeds(6, |rng| {
        let bytes = listing(100, rng);
        let sound = Sound::of(&bytes, rng).map(|_, sample| {
            sample
                + if rng.u32(..1500) == 0 {
                    3.0 * LEVEL
                } else {
                    0.0
                }
        });
        reads_as(sound.wav(), &[&bytes])
    });
}
