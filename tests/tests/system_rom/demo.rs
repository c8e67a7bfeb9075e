//! The demonstration cartridge, played from power-on.

use std::f64::consts::TAU;

use astrocade::{Console, Switches};
use fastrand::Rng;

use crate::model::{DURAT, Model};
use crate::rig::{assert_same_ram, console, run_frames, tap};
use crate::text::{pen, show_string};

const FRAMES_TO_DRAW: u32 = 50;
const SPOON_X: u16 = 0x4F06;
const SPOON_Y: u16 = 0x4F0B;
const SAMPLE_RATE: u32 = 48_000;

fn after_keys(keys: &[&str]) -> Console {
    let mut console = console(Some(roms::DEMO));
    for key in keys {
        run_frames(&mut console, FRAMES_TO_DRAW);
        tap(&mut console, key);
    }
    console
}

/// Whether drawing the text would leave the screen as it is.
fn shows(console: &Console, (x, y, options): (u8, u8, u8), text: &str) -> bool {
    let mut m = Model::random(&mut Rng::with_seed(0));
    m.put(0x4000, console.ram());
    show_string(&mut m, &mut pen(x, y, options), text.as_bytes());
    m.bytes(0x4000, 0x1000) == console.ram()
}

fn listen(console: &mut Console, frames: u32) -> Vec<i16> {
    let mut samples = Vec::new();
    console.set_sample_rate(Some(SAMPLE_RATE));
    run_frames(console, frames);
    console.take_samples(&mut samples);
    samples
}

fn strength(samples: &[i16], hertz: f64) -> f64 {
    let phase = |index: usize| TAU * hertz * index as f64 / f64::from(SAMPLE_RATE);
    let sum = |wave: fn(f64) -> f64| {
        samples
            .iter()
            .enumerate()
            .map(|(index, &sample)| f64::from(sample) * wave(phase(index)))
            .sum::<f64>()
    };
    sum(f64::sin).hypot(sum(f64::cos))
}

#[test]
fn the_fonts_page_shows_the_glyphs_and_leads_back_to_the_menu() {
    let mut console = after_keys(&["2"]);
    run_frames(&mut console, FRAMES_TO_DRAW);
    assert!(shows(&console, (0, 10, 0x0C), "456789:;<=>?@ABCDEFG"));
    assert!(!shows(&console, (16, 12, 0x09), "1-CATCH THE JELLO"));
    tap(&mut console, "C");
    run_frames(&mut console, FRAMES_TO_DRAW);
    assert!(shows(&console, (16, 12, 0x09), "1-CATCH THE JELLO"));
    assert_eq!(console.trespass(), None);
}

#[test]
fn the_stick_moves_the_spoon_as_far_as_the_edges() {
    let mut console = after_keys(&["1", "9", "9"]);
    for (switches, corner) in [
        (Switches::UP | Switches::LEFT, (4, 14)),
        (Switches::DOWN | Switches::RIGHT, (155, 91)),
    ] {
        console.controls_mut().hands[0].switches = switches;
        run_frames(&mut console, 300);
        assert_eq!((console.peek(SPOON_X), console.peek(SPOON_Y)), corner);
    }
    assert_eq!(console.trespass(), None);
}

#[test]
fn the_tune_opens_on_the_notes_c_and_g() {
    let mut console = after_keys(&["1", "9", "9"]);
    while console.peek(DURAT) == 0 {
        console.run_frame();
    }
    let samples = listen(&mut console, 10);
    let of_semitone =
        |semitone: i32| strength(&samples, 440.0 * (f64::from(semitone) / 12.0).exp2());
    let mut semitones_from_a: Vec<i32> = (-14..8).collect();
    semitones_from_a.sort_by(|&a, &b| of_semitone(b).total_cmp(&of_semitone(a)));
    assert_eq!(semitones_from_a[..2], [-2, -9]);
}

#[test]
fn the_game_ends_at_the_score_asked_for_and_falls_silent() {
    let mut console = after_keys(&["1", "3", "="]);
    run_frames(&mut console, 400);
    assert!(shows(&console, (4, 1, 0x0C), "SCORE 03"));
    assert!(shows(&console, (48, 24, 0x4C), "GAME"));
    let mut still = Model::random(&mut Rng::with_seed(0));
    still.put(0x4000, console.ram());
    assert!(
        listen(&mut console, 30)
            .iter()
            .all(|sample| sample.abs() < 2)
    );
    assert_same_ram(&console, &still, 0x4000..0x4F00);
    assert_eq!(console.trespass(), None);
}
