//! What lies where on a tape, and what is no program at all.

use fastrand::Rng;
use tape::{Cause, SpanKind};

use crate::cassette::program;
use crate::synth::{LEVEL, Machine, Pacing, Sound, binary, listing};
use crate::{between, decode, for_seeds, reads_as};

fn holds_no_program(sound: &Sound) -> Result<(), String> {
    match decode(sound.wav()) {
        Err(error) if matches!(error.cause, Cause::NoProgram) => Ok(()),
        _ => Err(reads_as(sound.wav(), &[]).err().unwrap_or_default()),
    }
}

#[test]
fn programs_at_different_speeds_are_read_apart() {
    for_seeds(10, |rng| {
        let programs = [listing(50, rng), binary(30, rng), listing(70, rng)];
        let mut speeds = [0.8, 1.0, 1.3];
        rng.shuffle(&mut speeds);
        let mut tape = Sound::silence(11_025, 0.0);
        for (bytes, speed) in programs.iter().zip(speeds) {
            let pacing = Pacing {
                leader: between(10.0, 300.0, rng),
                trailer: between(10.0, 100.0, rng),
                ..Pacing::default()
            };
            let sound = Machine {
                speed,
                ..Machine::default()
            }
            .play(&pacing.symbols(bytes, rng), rng);
            tape = tape
                .then(&sound)
                .then_silence(rng.choice([0.0, 0.1, 2.0]).unwrap());
        }
        reads_as(
            tape.hiss(25.0, rng).wav(),
            &[&programs[0], &programs[1], &programs[2]],
        )
    });
}

#[test]
fn silence_parts_programs_at_the_same_speed() {
    for_seeds(10, |rng| {
        let programs = [listing(40, rng), listing(40, rng)];
        let idle = rng.choice([2.0, 200.0]).unwrap();
        let pacing = Pacing {
            leader: idle,
            trailer: idle,
            ..Pacing::default()
        };
        let [first, second] = programs
            .each_ref()
            .map(|bytes| Machine::default().play(&pacing.symbols(bytes, rng), rng));
        let tape = first.then_silence(between(0.4, 3.0, rng)).then(&second);
        reads_as(tape.hiss(25.0, rng).wav(), &[&programs[0], &programs[1]])
    });
}

#[test]
fn line_numbers_part_programs_that_have_hardly_any_idle_between_them() {
    let rng = &mut Rng::with_seed(0);
    let programs: [&[u8]; 3] = [b"10 A=1\r20 B=2\r", b"10 C=3\r20 D=4\rj\r", b"50 E=5\r"];
    let mut tape = Sound::silence(11_025, 0.0);
    for (bytes, leader) in programs.into_iter().zip([300.0, 10.0, 10.0]) {
        let pacing = Pacing {
            leader,
            trailer: 3.0,
            ..Pacing::default()
        };
        let sound = Machine::default().play(&pacing.symbols(bytes, rng), rng);
        tape = tape.then(&sound).then_silence(1.0);
    }
    reads_as(tape.hiss(30.0, rng).wav(), &programs).unwrap();
}

#[test]
fn a_listing_that_begins_afresh_in_an_unbroken_tone_is_another_program() {
    for_seeds(4, |rng| {
        let programs = [program(4, rng), program(3, rng)];
        let pacing = Pacing {
            leader: 600.0,
            ..Pacing::default()
        };
        let [first, second] = (programs.each_ref())
            .map(|bytes| Machine::default().play(&pacing.symbols(bytes, rng), rng));
        let tape = first
            .then_silence(rng.choice([0.0, 0.06]).unwrap())
            .then(&second);
        reads_as(tape.hiss(30.0, rng).wav(), &[&programs[0], &programs[1]])
    });
}

#[test]
fn minutes_of_idle_tone_do_not_part_a_program() {
    let rng = &mut Rng::with_seed(0);
    let mut symbols = Pacing::default().symbols(b"10 A=1\r", rng);
    symbols.push((true, 130.0 * 300.0));
    symbols.extend(Pacing::default().symbols(b"\r", rng));
    let sound = Machine {
        rate: 8000,
        ..Machine::default()
    }
    .play(&symbols, rng);
    reads_as(sound.hiss(20.0, rng).wav(), &[b"10 A=1\r\r"]).unwrap();
}

#[test]
fn music_yields_no_bytes() {
    for_seeds(30, |rng| {
        holds_no_program(&Sound::music(11_025, 6.0, rng).hiss(between(15.0, 60.0, rng), rng))
    });
}

#[test]
fn hiss_of_any_colour_yields_no_bytes() {
    for_seeds(10, |rng| {
        let corner = between(200.0, 3000.0, rng);
        let hiss = Sound::silence(11_025, 15.0).hiss(5.0, rng);
        holds_no_program(
            &hiss
                .low_pass(corner)
                .low_pass(corner)
                .high_pass(corner)
                .high_pass(corner),
        )
    });
}

#[test]
fn silence_and_steady_tones_yield_no_bytes() {
    let rng = &mut Rng::with_seed(0);
    holds_no_program(&Sound::silence(8000, 2.0)).unwrap();
    for high in [false, true] {
        holds_no_program(&Machine::default().play(&[(high, 900.0)], rng)).unwrap();
    }
}

#[test]
fn music_right_up_against_a_program_adds_nothing_to_it() {
    for_seeds(30, |rng| {
        let bytes = listing(40, rng);
        let tape = Sound::music(11_025, 1.0, rng)
            .then(&Sound::of(&bytes, rng))
            .then(&Sound::music(11_025, 1.0, rng));
        reads_as(tape.hiss(35.0, rng).wav(), &[&bytes])
    });
}

#[test]
fn a_short_last_line_survives_a_dip_just_before_the_tone_ends() {
    for_seeds(10, |rng| {
        let (body, last_line) = (listing(40, rng), b":p;j\r");
        let pacing = |leader, trailer| Pacing {
            leader,
            trailer,
            line_pause: 0.0,
            ..Pacing::default()
        };
        let mut symbols = pacing(300.0, 60.0).symbols(&body, rng);
        symbols.extend(pacing(0.0, 10.0).symbols(last_line, rng));
        let sound = Machine::default().play(&symbols, rng);
        let start = sound.seconds() - between(0.12, 0.16, rng);
        let sound = sound.dip(start, 0.07, 0.2).then_silence(1.0);
        reads_as(
            sound.hiss(50.0, rng).wav(),
            &[&[&body[..], last_line].concat()],
        )
    });
}

#[test]
fn spans_tell_where_sound_silence_and_program_lie() {
    let rng = &mut Rng::with_seed(3);
    let program = Sound::of(b"10 A=1;B=2;C=3;", rng);
    let tape = Sound::music(11_025, 2.0, rng)
        .then_silence(3.0)
        .then(&program)
        .then_silence(1.0);
    let recording = decode(tape.hiss(45.0, rng).hum(1.0, 60.0).wav()).unwrap();
    let spans: Vec<_> = recording
        .spans
        .iter()
        .map(|span| (span.kind, (span.end * 5.0).round() / 5.0))
        .collect();
    let expected = [
        (SpanKind::Speech, 2.0),
        (SpanKind::Silence, 5.0),
        (SpanKind::Program, 7.0),
        (SpanKind::Silence, 8.0),
    ];
    assert_eq!(spans, expected);
}

#[test]
fn the_console_hears_the_tapes_own_pauses() {
    let rng = &mut Rng::with_seed(0);
    let sent = tape::encode(b"10 A=1\r");
    let symbols: Vec<_> = sent.iter().map(|&level| (level, 1.0)).collect();
    let sound = Machine {
        speed: 0.9,
        ..Machine::default()
    }
    .play(&symbols, rng);
    let heard = decode(sound.wav()).unwrap().programs[0].bits();
    let spaces: Vec<f64> = heard
        .iter()
        .filter(|bit| !bit.level)
        .map(|bit| bit.time * 270.0 - 0.5)
        .collect();
    let sent_spaces: Vec<usize> = (0..sent.len()).filter(|&index| !sent[index]).collect();
    assert_eq!(spaces.len(), sent_spaces.len());
    for (heard, sent) in spaces.into_iter().zip(sent_spaces) {
        assert!(
            (heard - sent as f64).abs() < 0.25,
            "bit {sent} is heard at {heard}"
        );
    }
    for pair in heard.windows(2) {
        assert!(((pair[1].time - pair[0].time) * 270.0 - 1.0).abs() < 0.05);
    }
}

/// A memory image with one half-cycle for each bit, long for a 1.
fn two_thousand_baud(rng: &mut Rng) -> Sound {
    let short = between(0.000_28, 0.000_45, rng);
    let mut image = vec![0xFF; 200];
    for _ in 0..20 {
        image.extend(binary(rng.usize(..60), rng));
        image.extend(vec![0; rng.usize(..60)]);
    }
    let (mut time, mut positive) = (0.0, false);
    let bits = image
        .iter()
        .flat_map(|byte| (0..8).map(move |bit| byte >> bit & 1));
    let edges = bits.map(|bit| {
        time += short * f64::from(1 + bit);
        positive = !positive;
        (time, positive)
    });
    let mut file = std::io::Cursor::new(Vec::new());
    tape::write_levels_wav(&edges.collect::<Vec<_>>(), &mut file).unwrap();
    let player = tape::open_bytes("image.wav", file.into_inner()).unwrap()[0]
        .play(0.0)
        .unwrap();
    Sound {
        rate: player.rate(),
        samples: player.map(|sample| f64::from(sample) * LEVEL).collect(),
    }
}

#[test]
fn a_2000_baud_recording_is_named() {
    for_seeds(6, |rng| {
        let sound = two_thousand_baud(rng)
            .low_pass(5000.0)
            .high_pass(100.0)
            .hiss(45.0, rng);
        match decode(sound.wav()) {
            Err(error) if matches!(error.cause, Cause::AstroBasic) => Ok(()),
            _ => reads_as(sound.wav(), &[]).map(drop),
        }
    });
}

#[test]
fn written_levels_cross_zero_at_their_own_times() {
    let rng = &mut Rng::with_seed(0);
    let mut time = 0.0;
    let levels: Vec<_> = (0..2000)
        .map(|index| {
            time += between(0.0003, 0.0009, rng);
            (time, index % 2 == 0)
        })
        .collect();
    let mut file = std::io::Cursor::new(Vec::new());
    tape::write_levels_wav(&levels, &mut file).unwrap();
    let crossings =
        tape::crossings(&tape::open_bytes("levels.wav", file.into_inner()).unwrap()[0]).unwrap();
    assert_eq!(crossings.len(), levels.len());
    for (read, written) in crossings.iter().zip(&levels) {
        assert!(
            read.1 == written.1 && (read.0 - written.0).abs() < 40e-6,
            "{read:?} for {written:?}"
        );
    }
}

/// The decoder works on 20 s at a time.
#[test]
fn a_program_may_lie_anywhere_across_the_decoders_windows() {
    for_seeds(20, |rng| {
        let bytes = listing(rng.usize(5..40), rng);
        let pacing = Pacing {
            leader: 60.0,
            trailer: 30.0,
            byte_pause: rng.choice([0.0, 20.0, 60.0]).unwrap(),
            ..Pacing::default()
        };
        let deck = Machine {
            rate: 8000,
            speed: between(0.8, 1.3, rng),
            ..Machine::default()
        };
        let program = deck.play(&pacing.symbols(&bytes, rng), rng).hiss(22.0, rng);
        let start = between(19.0 - program.seconds(), 20.0, rng);
        reads_as(Sound::silence(8000, start).then(&program).wav(), &[&bytes])
    });
}
