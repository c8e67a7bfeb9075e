//! What BASIC allows is a further check on a listing, and on nothing else.

use fastrand::Rng;
use tape::{Damage, Program};

use crate::cassette::{any_pace, fair_deck, program, record};
use crate::synth::{Machine, Pacing, Sound, binary};
use crate::{between, decode, ensure, for_seeds, reads_as};

#[test]
fn a_splice_of_whole_bits_is_caught_unless_it_keeps_the_rhythm() {
    for_seeds(60, |rng| {
        let bytes = program(6, rng);
        let (deck, pace) = (fair_deck(rng), any_pace(rng));
        let sound = deck.play(&pace.symbols(&bytes, rng), rng);
        let start = between(pace.leader / 300.0 / deck.speed, sound.seconds() - 1.0, rng);
        let bits = rng.u8(3..90);
        let spliced = sound.without(start, f64::from(bits) / 300.0 / deck.speed);
        let program = decode(spliced.wav()).unwrap().programs.remove(0);
        let read = program.values();
        let intact = read.iter().zip(&bytes).take_while(|(a, b)| a == b).count();
        let last_intact = bytes[..intact].iter().rfind(|&&code| code != b' ');
        let is_in_any_pause = pace.line_pause > 0.0 && last_intact == Some(&basic::GO);
        let keeps_rhythm = bits % (9 + pace.stop_bits as u8) == 0 || is_in_any_pause;
        ensure(
            read == bytes || program.is_damaged() || keeps_rhythm,
            (start, bits),
        )
    });
}

#[test]
fn a_code_that_basic_does_not_have_is_reported_and_kept() {
    let bytes = b"  10 S=0\r  20 S=S+12\xFFt\"NO\"\r  30 S=1\r";
    let sound = Sound::of(bytes, &mut Rng::with_seed(0));
    let program = decode(sound.wav()).unwrap().programs.remove(0);
    assert_eq!(program.values(), bytes);
    let damaged = program
        .bytes
        .iter()
        .filter_map(|byte| Some((byte.value, byte.damage?)));
    assert_eq!(damaged.collect::<Vec<_>>(), [(0xFF, Damage::NotBasic)]);
}

#[test]
fn machine_code_other_machines_and_an_authors_slips_raise_no_alarm() {
    for_seeds(2, |rng| {
        let tapes = [
            [&program(3, rng)[..], b":j\r", &binary(128, rng)].concat(),
            binary(200, rng),
            b"10 PRINT \"a lazy dog\"\r20 A=1\r30 B=2\r40 C=3\r50 GOTO 10\r".to_vec(),
            b"10 A=1\r\n\0\0\x0020 B=2\r\n\0\0\x0030 C=3\r\n\0\0\0".to_vec(),
            b"10 A=1\r20 B=(2\r30 C=3\r15 D=4\r50 E=5\r".to_vec(),
        ];
        (tapes.iter()).try_for_each(|bytes| reads_as(record(bytes, rng).wav(), &[bytes]).map(drop))
    });
}

#[test]
fn our_own_game_is_clean_at_a_ragged_pace() {
    let rng = &mut Rng::with_seed(0);
    let bytes =
        basic::read_listing(include_bytes!("../../../../tapes/o-jello-tribute.txt")).unwrap();
    let pace = Pacing {
        byte_pause: 3.0,
        ..Pacing::default()
    };
    let deck = Machine {
        rate: 8000,
        ..Machine::default()
    };
    reads_as(deck.play(&pace.symbols(&bytes, rng), rng).wav(), &[&bytes]).unwrap();
}

#[test]
fn doubtful_bytes_are_inferred_and_clear_ones_never_changed() {
    let (mut mended, mut spoiled) = (0, 0);
    for seed in 0..4 {
        let rng = &mut Rng::with_seed(seed);
        let bytes = program(25, rng);
        let pace = Pacing {
            line_pause: 0.0,
            ..Pacing::default()
        };
        let sound = Machine::default().play(&pace.symbols(&bytes, rng), rng);
        let programs = decode(sound.hiss(10.5, rng).wav()).unwrap().programs;
        for byte in &programs[0].bytes {
            let sent = bytes
                .get(((byte.time - 1.0) * 30.0).round() as usize)
                .copied();
            if byte.damage == Some(Damage::Inferred) {
                assert!(byte.other_reading.is_some_and(|heard| heard != byte.value));
                mended += usize::from(sent == Some(byte.value));
                spoiled += usize::from(sent == byte.other_reading);
            } else if byte.damage.is_none() {
                assert_eq!(byte.other_reading, None);
            }
        }
    }
    println!("{mended} mended, {spoiled} spoiled");
    assert!(
        mended >= 10 && spoiled * 4 <= mended,
        "{mended} mended, {spoiled} spoiled"
    );
}

#[test]
fn a_bit_that_is_lost_gives_two_readings() {
    for_seeds(8, |rng| {
        let bytes = binary(20, rng);
        let pace = Pacing {
            line_pause: 0.0,
            ..Pacing::default()
        };
        let sound = Machine::default().play(&pace.symbols(&bytes, rng), rng);
        let bit = f64::from(300 + 100 + rng.u16(1..=8));
        let programs = decode(
            sound
                .dip(bit / 300.0, 1.0 / 300.0, 0.0)
                .hiss(30.0, rng)
                .wav(),
        );
        let Program { bytes: read, .. } = &programs.unwrap().programs[0];
        let readings = [Some(read[10].value), read[10].other_reading];
        ensure(
            readings.contains(&Some(bytes[10])) && readings[1].is_some(),
            read[10],
        )
    });
}
