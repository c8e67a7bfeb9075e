//! Working the machine from outside: opening files, choosing ROMs, the deck, and save states.

mod deck;
mod errors;
mod files;
mod inquiry;
mod interpreter;
mod keyboard;
mod load_check;
mod loading;
mod opening;
mod rooms;
mod saving;
mod setup;
mod side_a;
mod speech;
mod stand_ins;
mod states;
mod transfers;
mod trespass;

use std::path::{Path, PathBuf};

use basic::Dialect;
use machine::{Firmware, Machine, Mixer, Tape};
use testkit::Typing;

const RATE: u32 = 22_050;
const LISTING: &str =
    "10 CLEAR\n20 FOR N=1 TO 3;PRINT \"ROUND\",#2,N;NEXT N\n30 PRINT \"ALL DONE\"\n";

fn loading(tape: Tape) -> Machine {
    let mut machine = Machine::new(&Firmware::own());
    machine.load(tape);
    machine
}

fn listing(text: &str) -> Tape {
    Tape::from_listing("listing", text).unwrap()
}

fn bytes(listing: &str) -> Vec<u8> {
    basic::load_listing(listing.as_bytes()).unwrap()
}

/// The loudness of the next two seconds, as heard with the deck.
fn loudness(machine: &mut Machine) -> f64 {
    let (mut mixer, mut samples) = (Mixer::new(48_000), Vec::new());
    mixer.connect(machine.console_mut());
    for _ in 0..120 {
        machine.step();
        machine.mix_sound(&mut mixer, true, &mut samples);
    }
    (samples
        .iter()
        .map(|&sample| f64::from(sample).powi(2))
        .sum::<f64>()
        / samples.len() as f64)
        .sqrt()
}

fn items(name: &str, file: &[u8]) -> Vec<tape::Item> {
    tape::open_bytes(name, file.to_vec()).unwrap()
}

fn open(path: &Path) -> Tape {
    testkit::open_tape(path, 1)
}

/// The samples of a clean recording of these bytes.
fn tones(bytes: &[u8]) -> Vec<f32> {
    let bits = tape::encode(bytes);
    let mut phase = 0.0_f32;
    (0..bits.len() * RATE as usize / 300)
        .map(|sample| {
            let hz = if bits[sample * 300 / RATE as usize] {
                2400.0
            } else {
                1200.0
            };
            phase = (phase + hz / RATE as f32).fract();
            0.5 * (phase * std::f32::consts::TAU).sin()
        })
        .collect()
}

/// Something like a voice: a buzz that wanders about 220 Hz, in syllables.
fn voice(seconds: u32) -> Vec<f32> {
    (0..seconds * RATE)
        .map(|sample| {
            let time = sample as f32 / RATE as f32;
            let phase = 220.0 * time + 3.0 * (time * 4.0).sin();
            (phase.fract() - 0.5) * (time * 7.0).sin().abs()
        })
        .collect()
}

fn silence(seconds: u32) -> Vec<f32> {
    vec![0.0; (seconds * RATE) as usize]
}

fn write_wav(folder: &Path, parts: &[Vec<f32>]) -> PathBuf {
    write_tracks(folder, RATE, &[parts.concat()])
}

/// A channel for each track. They have one length.
fn write_tracks(folder: &Path, rate: u32, tracks: &[Vec<f32>]) -> PathBuf {
    let path = folder.join("tape.wav");
    let format = hound::WavSpec {
        channels: tracks.len() as u16,
        sample_rate: rate,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut wav = hound::WavWriter::create(&path, format).unwrap();
    let frame = |index: usize| tracks.iter().map(move |track| track[index]);
    for sample in (0..tracks[0].len()).flat_map(frame) {
        wav.write_sample((sample * 32_000.0) as i16).unwrap();
    }
    wav.finalize().unwrap();
    path
}

/// The program, which BASIC keeps in the low bit of each pixel.
fn stored_text(machine: &Machine) -> Vec<u8> {
    machine.console().ram()[..3600]
        .iter()
        .map(|byte| byte & 0x55)
        .collect()
}
