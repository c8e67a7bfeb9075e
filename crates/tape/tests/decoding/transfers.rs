//! Dull heads, two channels, the wrong way round, the wrong speed, and other machines.

use tape::{Cause, Parity};

use crate::cassette::{any_pace, fair_deck, program, record};
use crate::synth::{Machine, Pacing, Sound, Symbol, binary, wav};
use crate::{between, decode, ensure, for_seeds, reads_as};

#[test]
fn a_very_dull_head_is_equalised() {
    for_seeds(12, |rng| {
        let bytes = if rng.bool() {
            program(4, rng)
        } else {
            binary(80, rng)
        };
        let deck = Machine {
            rate: rng.choice([11_025, 22_050]).unwrap(),
            treble: 0.0,
            harmonics: vec![0.0, rng.choice([0.0, 0.33]).unwrap()],
            ..fair_deck(rng)
        };
        let loss = between(15.0, 40.0, rng);
        let sound = deck
            .play(&any_pace(rng).symbols(&bytes, rng), rng)
            .dull(loss);
        let hiss = loss + between(27.0, 40.0, rng);
        reads_as(
            sound.after_silence(rng.f64()).hiss(hiss, rng).wav(),
            &[&bytes],
        )
        .map_err(|why| format!("{why} {loss:.0} {hiss:.0}"))
    });
}

/// The noise of a real tape is strongest in the bass, where it can be louder than a dull leader.
#[test]
fn a_dull_tape_reads_through_rumble() {
    for_seeds(6, |rng| {
        let bytes = program(4, rng);
        let deck = Machine {
            treble: 0.0,
            ..fair_deck(rng)
        };
        let sound = deck
            .play(&any_pace(rng).symbols(&bytes, rng), rng)
            .after_silence(1.0);
        let sound = sound.hiss(between(22.0, 30.0, rng), rng).dull(28.0);
        reads_as(sound.hiss(60.0, rng).wav(), &[&bytes])
    });
}

#[test]
fn the_quality_figure_predicts_errors() {
    for_seeds(20, |rng| {
        let bytes = program(5, rng);
        let loss = rng.choice([0.0, 9.3, 28.0]).unwrap();
        let sound = record(&bytes, rng)
            .dull(loss)
            .hiss(loss + between(8.0, 24.0, rng), rng);
        let programs = decode(sound.wav()).map_or(Vec::new(), |recording| recording.programs);
        let is_right = programs.iter().flat_map(tape::Program::values).eq(bytes);
        let quality = programs
            .iter()
            .map(|program| program.quality)
            .reduce(f32::min);
        ensure(
            is_right || quality.is_none_or(|quality| quality < 14.0),
            (loss, quality),
        )
    });
}

#[test]
fn each_byte_comes_from_the_channel_that_has_it() {
    for_seeds(12, |rng| {
        let bytes = if rng.bool() {
            program(8, rng)
        } else {
            binary(150, rng)
        };
        let sound = fair_deck(rng).play(&Pacing::default().symbols(&bytes, rng), rng);
        let mut channels = [sound.clone(), sound.clone().map(|_, sample| -0.5 * sample)];
        let (mut time, mut side) = (between(0.5, 1.5, rng), rng.usize(..2));
        while time < sound.seconds() - 0.6 {
            let seconds = 0.01 * 100_f64.powf(rng.f64());
            channels[side] = channels[side].clone().dip(time, seconds, 0.0);
            (time, side) = (time + seconds + between(0.15, 1.0, rng), 1 - side);
        }
        let [left, right] = channels.map(|channel| channel.hiss(35.0, rng));
        reads_as(wav(&[&left, &right]), &[&bytes])
    });
}

#[test]
fn two_programs_side_by_side_are_both_kept_left_first() {
    for_seeds(10, |rng| {
        let programs = [program(4, rng), program(4, rng)];
        let [left, right] = (programs.each_ref()).map(|bytes| {
            record(bytes, rng)
                .after_silence(rng.f64())
                .then_silence(rng.f64())
        });
        let backwards = rng.bool();
        let right = if backwards { right.backwards() } else { right };
        let room = Sound::silence(left.rate, left.seconds().max(right.seconds()));
        let leak = rng.choice([-200.0, -30.0]).unwrap();
        let [left, right] = [(&left, &right), (&right, &left)].map(|(own, other)| {
            room.clone()
                .with(own)
                .with(&other.clone().gain(leak))
                .hiss(55.0, rng)
        });
        let found = reads_as(wav(&[&left, &right]), &[&programs[0], &programs[1]])?.programs;
        let ways = [0, 1].map(|index| (found[index].channel, found[index].backwards));
        ensure(ways == [(0, false), (1, backwards)], ways)
    });
}

#[test]
fn channels_that_differ_in_one_byte_are_both_kept() {
    let programs: [&[u8]; 2] = [b"10 A=1;B=2;C=3\r20 D=4\r", b"10 A=1;B=7;C=3\r20 D=4\r"];
    let [left, right] = programs.map(|bytes| Sound::of(bytes, &mut fastrand::Rng::with_seed(0)));
    reads_as(wav(&[&left, &right]), &programs).unwrap();
}

#[test]
fn a_track_that_lies_backwards_reads_and_says_so() {
    for_seeds(12, |rng| {
        let bytes = match rng.u8(..4) {
            0 => binary(rng.usize(60..200), rng),
            1 => program(30, rng),
            _ => program(rng.usize(1..5), rng),
        };
        let pace = any_pace(rng);
        let deck = Machine {
            wobbles: Vec::new(),
            ..fair_deck(rng)
        };
        let sound = deck.play(&pace.symbols(&bytes, rng), rng).backwards();
        let first_byte = sound.seconds() - pace.leader / 300.0 / deck.speed;
        let recording = reads_as(sound.then_silence(1.0).hiss(24.0, rng).wav(), &[&bytes])?;
        let found = &recording.programs[0];
        let time = found.time_on_tape(&found.bytes[0]);
        let rises = found.bits().is_sorted_by_key(|bit| bit.time);
        ensure(
            found.backwards && rises && (time - first_byte).abs() < 0.01,
            (time, first_byte),
        )
    });
}

#[test]
fn half_and_double_speed_read_even_after_a_program_at_nominal_speed() {
    for_seeds(10, |rng| {
        let programs = [program(2, rng), program(3, rng)];
        let speed = rng.choice([0.5, 2.0]).unwrap() * between(0.85, 1.15, rng);
        let [usual, odd] = [(0, 1.0), (1, speed)].map(|(index, speed)| {
            let deck = Machine {
                rate: 16_000,
                speed,
                ..fair_deck(rng)
            };
            deck.play(&any_pace(rng).symbols(&programs[index], rng), rng)
        });
        let odd = if rng.u8(..3) == 0 {
            odd.backwards()
        } else {
            odd
        };
        let (sound, expected) = if rng.bool() {
            (
                usual.then_silence(2.0).then(&odd),
                vec![&programs[0][..], &programs[1]],
            )
        } else {
            (odd, vec![&programs[1][..]])
        };
        let found = reads_as(sound.hiss(30.0, rng).wav(), &expected)?.programs;
        let measured = found[found.len() - 1].speed;
        ensure((measured / speed - 1.0).abs() < 0.02, (measured, speed))
    });
}

/// Frames with these bits after the data, at so many baud.
fn frames(bytes: &[u8], baud: f64, tail: impl Fn(u8) -> Vec<bool>) -> Vec<Symbol> {
    let frame = |&byte: &u8| {
        let data = (0..8).map(move |bit| byte >> bit & 1 == 1);
        [false].into_iter().chain(data).chain(tail(byte))
    };
    let bits = bytes.iter().flat_map(frame).map(|bit| (bit, 300.0 / baud));
    [(true, 300.0)]
        .into_iter()
        .chain(bits)
        .chain([(true, 150.0)])
        .collect()
}

#[test]
fn a_parity_bit_is_found_and_named() {
    for_seeds(12, |rng| {
        let bytes = if rng.bool() {
            program(3, rng)
        } else {
            binary(rng.usize(30..90), rng)
        };
        let parity = rng.choice([Parity::Even, Parity::Odd]).unwrap();
        let stop_bits = vec![true; rng.usize(1..=2)];
        let tail = |byte: u8| {
            let bit = byte.count_ones().is_multiple_of(2) == (parity == Parity::Odd);
            [&[bit], &stop_bits[..]].concat()
        };
        let sound = fair_deck(rng).play(&frames(&bytes, 300.0, tail), rng);
        let found = reads_as(sound.hiss(26.0, rng).wav(), &[&bytes])?.programs[0].parity;
        ensure(found == Some(parity), found)
    });
}

#[test]
fn other_machines_faster_tapes_are_named_however_thin_they_sound() {
    for_seeds(36, |rng| {
        // The Sol-20's tones are an octave lower, with half as many cycles to a bit.
        let (baud, pitch) = rng
            .choice([(600.0, 1.0), (1200.0, 1.0), (1200.0, 0.5)])
            .unwrap();
        let bytes = if rng.bool() {
            program(20, rng)
        } else {
            binary(400, rng)
        };
        let deck = fair_deck(rng);
        let deck = Machine {
            rate: rng.choice([22_050, 44_100]).unwrap(),
            speed: deck.speed * pitch,
            treble: between(-6.0, 6.0, rng),
            harmonics: vec![0.0, rng.choice([0.0, 0.3]).unwrap()],
            ..deck
        };
        let stop_bits = vec![true; rng.usize(1..=2)];
        let sound = deck.play(&frames(&bytes, baud / pitch, |_| stop_bits.clone()), rng);
        let sound = sound
            .high_pass(between(50.0, 1500.0, rng))
            .phase_shift(between(500.0, 5000.0, rng));
        let file = sound
            .low_pass(6000.0)
            .hiss(between(30.0, 50.0, rng), rng)
            .wav();
        match decode(file)
            .map(|recording| recording.programs.len())
            .map_err(|error| error.cause)
        {
            Err(Cause::OtherFormat(name)) if name.contains(&format!(" {baud}-baud")) => Ok(()),
            other => Err(format!("{baud} at {pitch}: {other:?}")),
        }
    });
}
