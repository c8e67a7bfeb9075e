//! Sound, measured from its samples.

use std::f64::consts::TAU;

use astrocade::{CLOCK_HZ, Console};
use fastrand::Rng;
use testkit::hardware::{Program, run_frames};

const RATE: u32 = 48_000;

fn samples(console: &mut Console) -> Vec<i16> {
    let mut samples = Vec::new();
    console.take_samples(&mut samples);
    samples
}

/// A second of the sound of these ports and values, once it has settled.
fn listen(settings: &[(u8, u8)]) -> Vec<f64> {
    let mut program = Program::default();
    for &(port, value) in settings {
        program.out(port, value);
    }
    let mut console = program.halt().console();
    console.set_sample_rate(Some(RATE));
    run_frames(&mut console, 75);
    let samples = samples(&mut console);
    samples[samples.len() - RATE as usize..]
        .iter()
        .map(|&sample| sample.into())
        .collect()
}

/// The amplitude at one frequency, through a Hann window.
fn amplitude(sound: &[f64], hertz: f64) -> f64 {
    let length = sound.len() as f64;
    let (mut real, mut imaginary) = (0.0, 0.0);
    for (index, sample) in sound.iter().enumerate() {
        let weighted = sample * (1.0 - (TAU * index as f64 / length).cos());
        let (sin, cos) = (TAU * hertz * index as f64 / f64::from(RATE)).sin_cos();
        (real, imaginary) = (real + weighted * cos, imaginary + weighted * sin);
    }
    2.0 * real.hypot(imaginary) / length
}

fn pitch(master: u8, tone: u8) -> f64 {
    CLOCK_HZ / (2.0 * (f64::from(master) + 1.0) * (f64::from(tone) + 1.0))
}

#[test]
fn each_tone_has_the_pitch_of_its_divisors_and_a_linear_volume() {
    let sound = listen(&[
        (0x10, 71),
        (0x11, 27),
        (0x12, 20),
        (0x13, 16),
        (0x16, 0x5F),
        (0x15, 0x0A),
    ]);
    let loudness = [27, 20, 16].map(|tone| amplitude(&sound, pitch(71, tone)));
    assert!(loudness[0] > 4000.0);
    assert!((loudness[1] / loudness[0] - 5.0 / 15.0).abs() < 0.005);
    assert!((loudness[2] / loudness[0] - 10.0 / 15.0).abs() < 0.005);
    assert!(amplitude(&sound, pitch(71, 27) + 3.0) < loudness[0] / 50.0);
}

#[test]
fn a_high_tone_has_no_audible_aliases() {
    let sound = listen(&[(0x10, 0), (0x11, 176), (0x16, 0x0F)]);
    let (hertz, rate) = (pitch(0, 176), f64::from(RATE));
    let aliases = (5..60).step_by(2).map(|harmonic| {
        let frequency = f64::from(harmonic) * hertz;
        (frequency - (frequency / rate).round() * rate).abs()
    });
    let loudest = aliases
        .filter(|&alias| alias < 16_000.0)
        .map(|alias| amplitude(&sound, alias))
        .fold(0.0, f64::max);
    let decibels = 20.0 * (loudest / amplitude(&sound, hertz)).log10();
    println!("loudest alias of {hertz:.0} Hz: {decibels:.1} dB");
    assert!(decibels < -70.0);
}

#[test]
fn a_tone_above_hearing_is_silent() {
    assert!(
        listen(&[(0x16, 0xFF), (0x15, 0x0F)])
            .iter()
            .all(|sample| sample.abs() < 50.0)
    );
}

#[test]
fn the_loudest_sound_has_no_dc_and_does_not_clip() {
    let sound = listen(&[
        (0x10, 255),
        (0x11, 60),
        (0x12, 60),
        (0x13, 60),
        (0x16, 0xFF),
        (0x15, 0x2F),
        (0x17, 0xF0),
    ]);
    let peak = sound
        .iter()
        .fold(0.0, |peak, sample| sample.abs().max(peak));
    assert!((12_000.0..32_000.0).contains(&peak), "peak {peak}");
    assert!((sound.iter().sum::<f64>() / sound.len() as f64).abs() < 100.0);
}

#[test]
fn samples_come_at_the_rate_asked_for() {
    for rate in [8_000, 44_100, 192_000] {
        let mut console = Program::default()
            .out(0x15, 0x20)
            .out(0x17, 0xF0)
            .halt()
            .console();
        console.set_sample_rate(Some(rate));
        run_frames(&mut console, 300);
        let expected = console.cycles() as f64 / CLOCK_HZ * f64::from(rate);
        assert!((samples(&mut console).len() as f64 - expected).abs() <= 1.0);
        assert!(samples(&mut console).is_empty());
    }
}

/// The sound chip, stepped a T-state at a time.
#[derive(Default)]
struct Model {
    ports: [u8; 8],
    time: u32,
    master: u8,
    tones: [(u8, bool); 3],
    noise: u16,
}

impl Model {
    fn tick(&mut self) {
        let [divisor, _, _, _, vibrato, control, _, mask] = self.ports;
        if self.master == divisor {
            self.master = if control & 0x10 != 0 {
                (0..8)
                    .map(|bit| ((self.noise >> (14 - bit) & 1) as u8) << bit)
                    .sum::<u8>()
                    & mask
            } else if (self.time / 64) >> (9 + (vibrato >> 6)) & 1 == 0 {
                vibrato & 0x3F
            } else {
                0
            };
            for (tone, &divisor) in self.tones.iter_mut().zip(&self.ports[1..]) {
                *tone = if tone.0 == 0 {
                    (divisor, !tone.1)
                } else {
                    (tone.0 - 1, tone.1)
                };
            }
        } else {
            self.master = self.master.wrapping_add(1);
        }
        self.time += 1;
        if self.time.is_multiple_of(64) {
            self.noise = self.noise << 1 & 0x7FFF | !(self.noise >> 14 ^ self.noise >> 13) & 1;
        }
    }

    fn level(&self) -> i32 {
        let [.., control, volumes, mask] = self.ports;
        let [a, b, c] = self.tones.map(|(_, is_high)| is_high);
        let noise = control & 0x20 != 0 && self.noise & 0x4000 != 0;
        let voices = [
            (a, volumes & 15),
            (b, volumes >> 4),
            (c, control & 15),
            (noise, mask >> 4),
        ];
        voices
            .iter()
            .map(|&(is_high, volume)| i32::from(is_high) * i32::from(volume))
            .sum()
    }
}

/// The samples of these steps up to a time, with the filter worked out afresh for each.
fn filtered(steps: &[(u32, i32)], end: u32) -> Vec<i16> {
    let place = |time: u32| f64::from(time) * f64::from(RATE) / CLOCK_HZ;
    let mut slopes = vec![0.0; place(end) as usize];
    for &(time, change) in steps {
        let samples = slopes.iter_mut().enumerate().skip(place(time) as usize + 1);
        for (sample, slope) in samples.take(16) {
            let distance = sample as f64 - 8.0 - place(time) + 1e-9;
            let window =
                0.42 + 0.5 * (TAU * distance / 16.0).cos() + 0.08 * (TAU * distance / 8.0).cos();
            let sinc = 2.0 * (TAU * 0.45 * distance).sin() / (TAU * distance);
            *slope += 440.0 * f64::from(change) * window * sinc;
        }
    }
    let sum = |level: &mut f64, slope: &f64| {
        *level += slope - *level / 512.0;
        Some(level.round() as i16)
    };
    slopes.iter().scan(0.0, sum).collect()
}

#[test]
fn under_random_writes_the_sound_is_that_of_a_chip_stepped_each_cycle() {
    for seed in 0..12 {
        let mut rng = Rng::with_seed(seed);
        let (mut program, mut model) = (Program::default(), Model::default());
        let (mut steps, mut level) = (Vec::new(), 0);
        while model.time < 1_500_000 {
            let (pause, register) = (rng.u32(40..20_000), rng.u8(..8));
            let value = if rng.u8(..6) == 0 { 0 } else { rng.u8(..) };
            program.delay(pause.into()).out(0x10 + register, value);
            let length = pause + 19;
            for time in 1..=length {
                model.tick();
                if time == length {
                    model.ports[usize::from(register)] = value;
                }
                if model.level() != level {
                    steps.push((model.time, model.level() - level));
                    level = model.level();
                }
            }
        }
        let expected = filtered(&steps, model.time);

        let mut console = program.halt().console();
        console.set_sample_rate(Some(RATE));
        run_frames(&mut console, 52);
        let ours = samples(&mut console);
        // The console interpolates the filter from a table.
        let worst = ours
            .iter()
            .zip(&expected)
            .map(|(ours, model)| ours.abs_diff(*model))
            .max();
        assert!(
            ours.len() >= expected.len() && worst <= Some(4),
            "seed {seed}: off by {worst:?}"
        );
        assert!(expected.iter().any(|&sample| sample > 2000));
    }
}
