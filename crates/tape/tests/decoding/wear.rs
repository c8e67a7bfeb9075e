//! Worn tapes and odd machines must read exactly, with no damage reported.

use fastrand::Rng;

use crate::synth::{LEVEL, Machine, Pacing, Sound, binary, decibels, listing, wav};
use crate::{between, decode, for_seeds, reads_as};

fn any_bytes(length: usize, rng: &mut Rng) -> Vec<u8> {
    if rng.bool() {
        listing(length, rng)
    } else {
        binary(length, rng)
    }
}

fn any_pacing(rng: &mut Rng) -> Pacing {
    Pacing {
        leader: rng.choice([2.0, 10.0, 60.0, 400.0]).unwrap(),
        stop_bits: rng.choice([1.0, 1.0, 1.5, 2.0]).unwrap(),
        byte_pause: rng.choice([0.0, 0.0, 1.0, 20.0]).unwrap(),
        line_pause: rng.choice([0.0, 20.0, 200.0]).unwrap(),
        trailer: rng.choice([2.0, 30.0, 150.0]).unwrap(),
        ..Pacing::default()
    }
}

fn any_deck(rng: &mut Rng) -> Machine {
    Machine {
        rate: rng.choice([8000, 11_025, 16_000, 22_050]).unwrap(),
        speed: between(0.8, 1.3, rng),
        wobbles: vec![
            (between(0.0, 0.035, rng), between(0.3, 1.5, rng)),
            (between(0.0, 0.008, rng), between(6.0, 20.0, rng)),
        ],
        ..Machine::default()
    }
}

/// The sound with some silence on either side.
fn padded(sound: &Sound, rng: &mut Rng) -> Sound {
    Sound::silence(sound.rate, rng.f64())
        .then(sound)
        .then_silence(rng.f64())
}

#[test]
fn any_speed_and_pacing_reads_through_wow_and_hiss() {
    for_seeds(20, |rng| {
        let bytes = any_bytes(rng.usize(20..120), rng);
        let deck = any_deck(rng);
        let sound = deck.play(&any_pacing(rng).symbols(&bytes, rng), rng);
        let recording = reads_as(padded(&sound, rng).hiss(19.0, rng).wav(), &[&bytes])?;
        let speed = recording.programs[0].speed;
        ((speed / deck.speed - 1.0).abs() < 0.03)
            .then_some(())
            .ok_or(format!("speed {speed}"))
    });
}

#[test]
fn a_full_program_reads_at_16_db() {
    for_seeds(2, |rng| {
        let bytes = listing(1800, rng);
        let recording = decode(Sound::of(&bytes, rng).hiss(16.0, rng).wav()).unwrap();
        let program = &recording.programs[0];
        assert!(
            (program.quality - 16.0).abs() < 0.5,
            "{} dB",
            program.quality
        );
        (program.values() == bytes)
            .then_some(())
            .ok_or("wrong bytes".into())
    });
}

#[test]
fn hiss_at_16_db_raises_no_false_alarm() {
    for_seeds(4, |rng| {
        let bytes = listing(325, rng);
        reads_as(Sound::of(&bytes, rng).hiss(16.0, rng).wav(), &[&bytes])
    });
}

/// The ideal non-coherent receiver makes one error in 100,000 bits at 13.4 dB, and so one in
/// 1,000 at 10.9 dB. Errors are counted 1.5 dB above the latter, where a short test has enough.
#[test]
fn errors_are_within_one_and_a_half_decibels_of_the_ideal_receiver() {
    let rng = &mut Rng::with_seed(1);
    let bytes = listing(3000, rng);
    let pacing = Pacing {
        line_pause: 0.0,
        ..Pacing::default()
    };
    let sound = Machine::default().play(&pacing.symbols(&bytes, rng), rng);
    let recording = decode(sound.hiss(10.9 + 1.5, rng).wav()).unwrap();
    let read = &recording.programs[0].bytes;
    let is_right = |byte: &&tape::Byte| {
        bytes.get(((byte.time - 1.0) * 30.0).round() as usize) == Some(&byte.value)
    };
    let errors = bytes.len().max(read.len()) - read.iter().filter(is_right).count();
    assert!(errors < bytes.len() * 10 / 1000, "{errors} errors");
}

#[test]
fn an_attic_full_of_faults_reads() {
    for_seeds(20, |rng| {
        let bytes = any_bytes(rng.usize(40..150), rng);
        let deck = Machine {
            treble: between(-11.0, 3.0, rng),
            ..any_deck(rng)
        };
        let mut sound = deck.play(&any_pacing(rng).symbols(&bytes, rng), rng);
        for quarter in 0..4 {
            let start = (f64::from(quarter) + between(0.0, 0.6, rng)) * sound.seconds() / 4.0;
            sound = sound.dip(start, between(0.02, 0.1, rng), 0.1);
        }
        let gain = rng.choice([1.0, -1.0]).unwrap();
        let sound =
            padded(&sound, rng).hum(between(0.0, 4.0, rng), rng.choice([50.0, 60.0]).unwrap());
        reads_as(
            sound.hiss(48.0, rng).map(|_, sample| gain * sample).wav(),
            &[&bytes],
        )
    });
}

#[test]
fn dull_treble_reads_through_hiss() {
    for_seeds(8, |rng| {
        let bytes = any_bytes(100, rng);
        let deck = Machine {
            treble: -10.0,
            ..any_deck(rng)
        };
        let sound = deck.play(&Pacing::default().symbols(&bytes, rng), rng);
        reads_as(padded(&sound, rng).hiss(24.0, rng).wav(), &[&bytes])
    });
}

#[test]
fn level_and_balance_are_followed_through_the_tape() {
    for_seeds(4, |rng| {
        let bytes = listing(300, rng);
        let bright = Sound::of(&bytes, rng);
        let length = bright.seconds();
        let mut dull = bright
            .clone()
            .low_pass(600.0)
            .low_pass(600.0)
            .samples
            .into_iter();
        let fading = bright.map(|time, sample| {
            let share = (2.0 - 3.0 * time / length).clamp(0.0, 1.0).powi(3);
            (share * sample + (1.0 - share) * dull.next().unwrap())
                * decibels(6.0 * (2.0 * time).sin())
        });
        reads_as(fading.hiss(52.0, rng).wav(), &[&bytes])
    });
}

#[test]
fn other_machines_read() {
    for_seeds(30, |rng| {
        let bytes = any_bytes(rng.usize(40..120), rng);
        let machine = Machine {
            rate: 22_050,
            speed: between(0.9, 1.1, rng),
            bit_clock: if rng.bool() {
                1.0
            } else {
                between(0.93, 1.07, rng)
            },
            free_running: rng.bool(),
            harmonics: vec![between(0.0, 0.25, rng), 1.0 / 3.0, 0.0, 1.0 / 5.0],
            ..any_deck(rng)
        };
        let sound = padded(
            &machine.play(&any_pacing(rng).symbols(&bytes, rng), rng),
            rng,
        )
        .high_pass(between(100.0, 3000.0, rng))
        .low_pass(between(1200.0, 8000.0, rng))
        .phase_shift(between(500.0, 3000.0, rng));
        let drive = between(0.3, 3.0, rng) / LEVEL;
        let saturated = sound.map(|_, sample| LEVEL * (drive * sample).tanh());
        reads_as(saturated.hiss(45.0, rng).wav(), &[&bytes])
            .map_err(|why| format!("{why} {machine:.2?}"))
    });
}

#[test]
fn tiny_programs_read() {
    for_seeds(40, |rng| {
        let bytes = any_bytes(rng.usize(1..8), rng);
        let pacing = Pacing {
            leader: between(210.0, 600.0, rng),
            ..any_pacing(rng)
        };
        let deck = Machine {
            treble: between(-10.0, 0.0, rng),
            ..any_deck(rng)
        };
        let sound = padded(&deck.play(&pacing.symbols(&bytes, rng), rng), rng);
        reads_as(sound.hiss(18.0 - deck.treble, rng).wav(), &[&bytes])
    });
}

#[test]
fn a_tiny_clean_program_needs_no_leader() {
    for_seeds(20, |rng| {
        let bytes = any_bytes(rng.usize(3..12), rng);
        let pacing = Pacing {
            leader: 2.0,
            line_pause: 0.0,
            trailer: 2.0,
            ..Pacing::default()
        };
        reads_as(
            Machine::default()
                .play(&pacing.symbols(&bytes, rng), rng)
                .wav(),
            &[&bytes],
        )
    });
}

#[test]
fn a_leader_of_the_low_tone_yields_no_bytes() {
    for_seeds(20, |rng| {
        let bytes = listing(40, rng);
        // With no high tone between, the first start bit is part of the leader.
        let leader = rng.choice([0.0, 1.0, 3.0, 12.0, 100.0]).unwrap();
        let pacing = Pacing {
            low_leader: between(30.0, 600.0, rng),
            leader,
            line_pause: 0.0,
            ..Pacing::default()
        };
        let sound = any_deck(rng).play(&pacing.symbols(&bytes, rng), rng);
        reads_as(padded(&sound, rng).hiss(20.0, rng).wav(), &[&bytes])
            .map_err(|why| format!("{why} {leader}"))
    });
}

#[test]
fn the_better_channel_is_chosen() {
    for_seeds(4, |rng| {
        let bytes = listing(60, rng);
        let sound = Sound::of(&bytes, rng);
        let quiet_and_good = sound
            .clone()
            .hiss(25.0, rng)
            .map(|_, sample| -0.05 * sample);
        let loud_and_bad = if rng.bool() {
            sound.hiss(11.0, rng)
        } else {
            Sound::music(sound.rate, sound.seconds() + 1.0, rng)
        };
        let loud_and_bad = Sound {
            samples: loud_and_bad.samples[..quiet_and_good.samples.len()].to_vec(),
            ..loud_and_bad
        };
        let left = reads_as(wav(&[&quiet_and_good, &loud_and_bad]), &[&bytes])?;
        let right = reads_as(wav(&[&loud_and_bad, &quiet_and_good]), &[&bytes])?;
        assert_eq!(
            [left.programs[0].channel, right.programs[0].channel],
            [0, 1]
        );
        Ok(())
    });
}

#[test]
fn a_long_run_of_one_byte_stays_in_step() {
    for_seeds(3, |rng| {
        // Back to back, these can be framed in more than one way.
        let bytes = vec![rng.choice([0x55, 0x99, 0x33, 0x92]).unwrap(); 2100];
        let deck = Machine {
            rate: 8000,
            speed: between(0.9, 1.1, rng),
            ..Machine::default()
        };
        reads_as(
            deck.play(&Pacing::default().symbols(&bytes, rng), rng)
                .wav(),
            &[&bytes],
        )
    });
}
