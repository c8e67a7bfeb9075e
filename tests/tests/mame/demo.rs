//! The demonstration cartridge on our system ROM.

use std::f64::consts::TAU;

use astrocade::{Controls, Key};
use testkit::hardware::Rig;

use crate::runner::Session;

/// The picture, the sprites' vectors and the score. The rest of RAM is stack and clocks.
const SETTLED_RAM: usize = 0xF4B;
const SCORE: usize = 0xF48;
const SAMPLE_RATE: u32 = 48_000;
/// The tune's notes last 12 ticks.
const NOTE_SAMPLES: usize = 12 * 800;

fn rig() -> Rig {
    Rig::of_code(roms::SYSTEM).with_cartridge(roms::DEMO)
}

/// Taps a key each second.
fn taps(legends: &[&str]) -> Vec<(u64, Controls)> {
    let tap = |(second, legend): (u64, &&str)| {
        let mut held = Controls::default();
        held.keypad.press(Key::from_legend(legend).unwrap());
        [(60 * second, held), (60 * second + 8, Controls::default())]
    };
    (1..).zip(legends).flat_map(tap).collect()
}

/// The strongest pitch in each of the first notes, in semitones from A.
fn melody(samples: &[i16], notes: usize) -> Vec<i32> {
    // Power-on makes a click, so the search starts later.
    let later = &samples[2 * SAMPLE_RATE as usize..];
    let onset = later
        .iter()
        .position(|sample| sample.abs() > 500)
        .expect("some sound");
    let pitch = |note: &[i16]| {
        let strength = |semitone: &i32| {
            let turn = TAU * 440.0 * (f64::from(*semitone) / 12.0).exp2() / f64::from(SAMPLE_RATE);
            let sum = |wave: fn(f64) -> f64| {
                (0..)
                    .zip(&note[1000..5000])
                    .map(|(index, &sample)| f64::from(sample) * wave(turn * f64::from(index)))
                    .sum::<f64>()
            };
            sum(f64::sin).hypot(sum(f64::cos)) as u64
        };
        (-14..9).max_by_key(strength).unwrap()
    };
    later[onset..]
        .chunks(NOTE_SAMPLES)
        .take(notes)
        .map(pitch)
        .collect()
}

#[test]
#[ignore = "needs MAME"]
fn the_fonts_page_and_a_whole_game_end_up_the_same() {
    let session = Session {
        snapshots: vec![119, 1200],
        controls: taps(&["2", "C", "1", "7", "="]),
        ..Session::default()
    };
    let snapshots = session.compare(&rig(), SETTLED_RAM);
    assert_ne!(snapshots[0].dots, snapshots[1].dots);
    assert_eq!(snapshots[1].ram[SCORE], 7);
}

/// Only RAM is compared: these screens show 191 lines, and MAME alone draws the odd one.
#[test]
#[ignore = "needs MAME"]
fn the_menu_and_the_prompt_are_the_same() {
    let session = Session {
        snapshots: vec![59, 179],
        controls: taps(&["1", "7"]),
        ..Session::default()
    };
    let [ours, mame] = [session.in_ours(&rig()), session.in_mame(&rig())].map(|outcome| {
        let screens = outcome
            .snapshots
            .iter()
            .map(|snapshot| snapshot.ram[..SETTLED_RAM].to_vec());
        screens.collect::<Vec<_>>()
    });
    assert_eq!(ours, mame);
    assert_ne!(ours[0], ours[1]);
}

#[test]
#[ignore = "needs MAME"]
fn the_tune_has_the_same_notes() {
    let session = Session {
        controls: taps(&["1", "9", "9"]),
        sample_rate: Some(SAMPLE_RATE),
        ..Session::of_frames(420)
    };
    let tune = [-2, 7, 3, 5, -2, 7, 3, 5, 0, 3, 5, 0, 2, 5];
    assert_eq!(melody(&session.in_ours(&rig()).samples, tune.len()), tune);
    assert_eq!(melody(&session.in_mame(&rig()).samples, tune.len()), tune);
}
