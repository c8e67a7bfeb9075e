//! Notes, measured in the console's sound.

use crate::rig::Rig;

const RATE: usize = 24_000;
const SAMPLES_A_FRAME: usize = RATE / 60;

/// The pitch in Hz, or 0 for silence, in the middle of each of the next thirds of a second.
fn pitches(statements: &str, count: usize) -> Vec<f64> {
    let mut rig = Rig::after(&format!("10 A=KP;NT=20;{statements}\n20 A=KP"));
    rig.type_codes(b"7");
    rig.console.set_sample_rate(Some(RATE as u32));
    let mut samples = Vec::new();
    for _ in 0..=20 * count {
        rig.run(1);
        rig.console.take_samples(&mut samples);
    }
    let pitch = |note: &[i16]| {
        let note = &note[2 * SAMPLES_A_FRAME..12 * SAMPLES_A_FRAME];
        let rises = note
            .windows(2)
            .enumerate()
            .filter(|(_, pair)| pair[0] < 300 && pair[1] >= 300);
        match rises.map(|(at, _)| at).collect::<Vec<_>>()[..] {
            [first, ref between @ .., last] => {
                ((between.len() + 1) * RATE) as f64 / (last - first) as f64
            }
            _ => 0.0,
        }
    };
    samples
        .chunks_exact(20 * SAMPLES_A_FRAME)
        .take(count)
        .map(pitch)
        .collect()
}

/// Takes semitones above middle C, or nothing for silence.
#[track_caller]
fn assert_tune(statements: &str, tune: &[Option<i32>]) {
    let found = pitches(statements, tune.len());
    assert_eq!(found.len(), tune.len());
    let semitone = |&hz: &f64| (hz > 0.0).then(|| (12.0 * (hz / 261.6).log2()).round() as i32);
    assert_eq!(
        found.iter().map(semitone).collect::<Vec<_>>(),
        tune,
        "{found:?}"
    );
}

#[test]
fn the_digits_are_a_major_scale_of_notes_nt_frames_long() {
    let scale = [0, 2, 4, 5, 7, 9, 11].map(Some);
    assert_tune("PRINT \"1234567\",", &[&scale[..], &[None]].concat());
}

#[test]
fn prefixes_move_one_note_and_take_no_time() {
    assert_tune("PRINT \"×1÷1+1-3×+41\",", &[12, -12, 1, 3, 18, 0].map(Some));
}

#[test]
fn a_zero_prolongs_and_a_space_rests() {
    assert_tune(
        "MU=53;MU=48;MU=32;MU=48;MU=49",
        &[Some(7), Some(7), None, None, Some(0)],
    );
}

#[test]
fn nt_zero_is_silent() {
    assert_tune("NT=0;PRINT \"123\"", &[None]);
}

#[test]
fn a_note_sets_the_master_divisor_again() {
    assert_tune("&(16)=0;MU=49", &[Some(0)]);
}

#[test]
fn a_programs_own_voice_outlasts_a_note() {
    assert_tune("&(18)=27;&(22)=240;MU=32", &[Some(9); 3]);
}

#[test]
fn three_frames_a_note_print_twenty_characters_a_second() {
    let mut rig = Rig::running("10 NT=3;FOR A=1TO 999;TV=65;NEXT A");
    rig.run(30);
    let before = rig.variable('A');
    rig.run(120);
    assert_eq!(rig.variable('A') - before, 40);
}
