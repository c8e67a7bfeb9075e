//! Cassettes with the faults of real ones, from the recording to the game.

use std::fs;

use harness::{Firmware, Machine};
use tape::{Cause, Parity, Program, Recording};
use testkit::seat::{Seat, place};

use crate::cassette;
use crate::synth::{self, Pacing, Sound};

#[test]
fn our_game_plays_from_a_recording_with_every_fault() {
    let rng = &mut fastrand::Rng::with_seed(1);
    let game = basic::read_listing(tapes::TRIBUTE_LISTING.as_bytes()).unwrap();
    let other = cassette::program(75, rng);
    let pacing = Pacing {
        leader: 900.0,
        stop_bits: 2.0,
        ..Pacing::default()
    };
    let [game_tones, other_tones] = [(&game, 0.97), (&other, 1.02)].map(|(bytes, speed)| {
        let deck = synth::Machine {
            speed,
            wobbles: vec![(0.005, 0.8)],
            ..synth::Machine::default()
        };
        deck.play(&pacing.symbols(bytes, rng), rng)
    });
    let rate = game_tones.rate;
    let side_a = (Sound::voice(rate, 5.0, rng)
        .then_silence(4.0)
        .then(&game_tones))
    .then_silence(3.0)
    .then(&Sound::voice(rate, 4.0, rng));
    let side_b = Sound::silence(rate, side_a.seconds()).with(&other_tones.backwards());
    let [left, right] = [(&side_a, &side_b), (&side_b, &side_a)].map(|(own, other)| {
        let track = own.clone().print_through(2.5, -35.0);
        track
            .with(&other.clone().gain(-35.0))
            .dull(26.0)
            .hiss(62.0, rng)
    });
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, synth::wav(&[&left, &right])).unwrap();

    let recording =
        tape::decode(&harness::files::open(file.path()).unwrap()[0], &mut |_| {}).unwrap();
    let found: Vec<_> = (recording.programs.iter())
        .map(|program| (program.channel, program.backwards, program.is_damaged()))
        .collect();
    assert_eq!(found, [(0, false, false), (1, true, false)]);
    assert!(recording.programs[0].values() == game);

    let mut machine = Machine::new(&Firmware::own());
    machine.load(testkit::open_tape(file.path(), 1));
    let mut seat = Seat::new(machine, 1);
    seat.play(place("f4"));
    assert!(
        seat.machine.wait_text("3 3", 1800),
        "{}",
        seat.machine.text()
    );
}

fn decode(name: &str) -> Result<Recording, tape::Error> {
    let items = harness::files::open(&testkit::outside_data("cassettes").join(name))?;
    tape::decode(&items[0], &mut |_| {})
}

#[track_caller]
fn assert_exact<'a>(
    name: &str,
    programs: impl IntoIterator<Item = &'a Program>,
    expected: &[&str],
) {
    let read = |program: &Program| (program.values(), program.is_damaged());
    let bytes_of = |stem: &&str| {
        let path = testkit::outside_data("cassettes").join(format!("{stem}.prg"));
        (fs::read(path).unwrap(), false)
    };
    assert_eq!(
        programs.into_iter().map(read).collect::<Vec<_>>(),
        expected.iter().map(bytes_of).collect::<Vec<_>>(),
        "{name}"
    );
}

#[test]
#[ignore = "needs the cassettes data"]
fn the_sample_cassettes_read_exactly() {
    let first_of = |name: &str, expected: &[&str]| {
        let mut programs = decode(name).unwrap().programs;
        assert_exact(name, &programs, expected);
        programs.remove(0)
    };
    for stem in [
        "crosstalk-30",
        "crosstalk-40",
        "print-through-30",
        "print-through-40",
        "very-dull",
        "dropout-on-each-channel",
    ] {
        assert!(!first_of(&format!("{stem}.wav"), &["a"]).backwards);
    }
    for name in [
        "both-sides.wav",
        "two-tracks.wav",
        "joined.flac",
        "joined.mp3",
    ] {
        first_of(name, &["a", "b"]);
    }
    assert!(first_of("reversed.wav", &["a"]).backwards);
    assert!((first_of("half-speed.wav", &["a"]).speed - 0.5).abs() < 0.01);
    assert!((first_of("double-speed.wav", &["a"]).speed - 2.0).abs() < 0.02);
    assert_eq!(
        first_of("parity-8e2.wav", &["parity-8e2"]).parity,
        Some(Parity::Even)
    );

    for pair in [[1, 2], [2, 1], [1, 3], [3, 1], [2, 3], [3, 2]] {
        let merged = tape::merge(&pair.map(|take| decode(&format!("take-{take}.wav")).unwrap()));
        let programs = merged.iter().map(|merged| &merged.program);
        assert_exact(&format!("takes {pair:?}"), programs, &["a"]);
    }
}

#[test]
#[ignore = "needs the cassettes data"]
fn the_sample_cassettes_that_cannot_be_read_say_so() {
    let is_damaged = |stem: &str| decode(&format!("{stem}.wav")).unwrap().programs[0].is_damaged();
    assert!(
        ["hole-in-bytes", "starts-in-mid-line", "splice"]
            .into_iter()
            .all(is_damaged)
    );
    assert!(!is_damaged("colon-run"));
    let program = &decode("hole-in-leader.wav").unwrap().programs[0];
    assert!(program.is_damaged() || program.values().starts_with(b"10 "));
    let cause = |name: &str| decode(name).unwrap_err().cause;
    assert!(matches!(cause("kcs-1200-baud.wav"), Cause::OtherFormat(_)));
    assert!(matches!(cause("speech-only.wav"), Cause::NoProgram));
}
