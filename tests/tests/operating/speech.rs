//! A recording's speech, packed, and heard without the recording.

use machine::{SaveState, SectionKind};

use super::*;

/// A machine with this tape in its deck, as it comes back from a state's file.
fn with_signal_of(tape: &Tape) -> Machine {
    let mut machine = Machine::new(&Firmware::own());
    machine.insert_tape(tape.clone());
    let state = SaveState::from_bytes("a", &SaveState::of(&machine).to_bytes());
    state.unwrap().resume(&Firmware::own()).unwrap()
}

fn tape_of(machine: &Machine) -> Tape {
    machine.deck().tape().unwrap().clone()
}

/// So many seconds of what the deck plays, at 44,100 samples a second.
fn heard(tape: &Tape, from: f64, seconds: usize) -> Vec<f64> {
    let mut machine = Machine::new(&Firmware::own());
    machine.run_frames(200);
    machine.insert_tape(tape.clone());
    machine.seek_tape(from);
    machine.play_tape();
    let (mut mixer, mut samples) = (Mixer::new(44_100), Vec::new());
    mixer.connect(machine.console_mut());
    while samples.len() < seconds * 44_100 {
        machine.step();
        machine.mix_sound(&mut mixer, true, &mut samples);
    }
    samples.into_iter().map(f64::from).collect()
}

/// How far the difference lies below the original, in dB, when the two are lined up to a sample.
fn likeness(original: &[f64], copy: &[f64]) -> f64 {
    let power: f64 = original[12..].iter().map(|it| it * it).sum();
    let at_lag = |lag: usize| {
        let pairs = original[12..].iter().zip(&copy[lag..]);
        10.0 * (power / pairs.map(|(a, b)| (a - b).powi(2)).sum::<f64>()).log10()
    };
    (0..=24).map(at_lag).fold(f64::MIN, f64::max)
}

#[test]
fn packed_speech_sounds_as_the_recording_and_programs_as_their_tones() {
    let side = open(Path::new(Tape::SIDE_A_NAME));
    let speech = side.pack_speech().unwrap().finish().unwrap();
    assert_eq!(side.speech(), Some(speech.clone()));
    let of_kind = |kind| side.sections().iter().filter(move |it| it.kind == kind);
    let spoken: f64 = of_kind(SectionKind::Speech)
        .map(|it| it.end - it.start)
        .sum();
    assert!((speech.len() as f64) < 6500.0 * spoken, "{}", speech.len());

    let bare = tape_of(&with_signal_of(&side));
    assert!(bare.pack_speech().is_none() && !bare.has_sound());
    let program = of_kind(SectionKind::Program).next().unwrap();
    let tones = heard(&bare, program.start + 9.0, 1);
    assert!(bare.attach_speech(speech.clone()) && bare.has_sound());
    assert!(likeness(&tones, &heard(&bare, program.start + 9.0, 1)) > 6.0);
    for from in [1.0, program.end + 10.0, program.end + 31.3] {
        let likeness = likeness(&heard(&side, from, 4), &heard(&bare, from, 4));
        assert!(likeness > 10.0, "{likeness} dB at {from}");
    }
}

#[test]
fn speech_depends_only_on_content_and_travels_only_in_an_export() {
    let pack = |rate: u32| {
        let folder = tempfile::tempdir().unwrap();
        let side = [voice(5), silence(3), tones(&bytes(LISTING))].concat();
        let repeat = |sample| std::iter::repeat_n(sample, (rate / RATE) as usize);
        let side: Vec<f32> = side.into_iter().flat_map(repeat).collect();
        let tape = open(&write_tracks(folder.path(), rate, &[side]));
        let speech = tape.pack_speech().unwrap().finish().unwrap();
        (tape, speech)
    };
    let (tape, speech) = pack(RATE);
    assert!(speech == pack(RATE).1 && speech.len() == pack(4 * RATE).1.len());
    assert!(listing(LISTING).pack_speech().is_none());

    let machine = with_signal_of(&tape);
    let state = SaveState::of(&machine);
    let damaged = [&speech[..99], &[!speech[99]], &speech[100..]].concat();
    for wrong in [&damaged[..], &speech[..speech.len() - 1], &[]] {
        assert!(!state.attach_speech(wrong) && !tape_of(&machine).has_sound());
    }
    assert!(state.attach_speech(speech.clone()));
    let speech_in = |file: Vec<u8>| {
        let state = SaveState::from_bytes("a", &file).unwrap();
        state.snapshot.tape().unwrap().speech()
    };
    assert_eq!(speech_in(state.to_bytes()), None);
    assert!(speech_in(state.to_bytes_with_speech()) == Some(speech));
}
