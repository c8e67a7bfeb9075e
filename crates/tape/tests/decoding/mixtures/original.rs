//! Draws a program, and a sound recording of it in which the place of every sample is known.

use std::f64::consts::TAU;
use std::ops::Range;

use fastrand::Rng;

use crate::between;
use crate::cassette::program;
use crate::synth::{LEVEL, Sound, binary, decibels};

/// The idle that a machine leaves between bytes, besides its stop bits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pauses {
    None,
    /// So many bits after each line.
    FixedAfterLines(f64),
    /// Any time after each line.
    AnyAfterLines,
    /// As a Bally that is drawing what it saves: whole bits, and more for a keyword or a line.
    Console,
    /// Any time after each byte, up to so many bits.
    Ragged(f64),
}

/// How the tones were made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Oscillator {
    /// One clock for the bits and both tones, as in Bally's tape box.
    Locked,
    /// Two that run by themselves, and a switch.
    FreeRunning,
    /// A program that changes the tone only between samples, with bits that are a little long.
    Sampled,
}

#[derive(Debug)]
pub struct Original {
    pub is_basic: bool,
    pub stop_bits: f64,
    pub pauses: Pauses,
    pub oscillator: Oscillator,
    pub rate: u32,
    pub speed: f64,
    /// The depth and frequency of the wow, and of the flutter.
    pub wobbles: [(f64, f64); 2],
    /// Energy per bit over the density of the hiss, in dB.
    pub quality: f64,
    /// In bits.
    pub leader: f64,
    pub trailer: f64,
}

/// A recording's bytes, where they are, and its sound.
pub struct Take {
    pub bytes: Vec<u8>,
    /// Where each byte begins, in bits from the start of the leader.
    pub starts: Vec<f64>,
    pub sound: Sound,
    /// The same for each sample.
    pub places: Vec<f64>,
    /// As the original's, unless heavy hiss has been added.
    pub quality: f64,
    /// Where each run of the high tone begins, and the phase in cycles that it would have had at 0.
    pub origins: Vec<(f64, f64)>,
    /// The places that a dropout has silenced.
    pub hole: Range<f64>,
    /// At the usual speed.
    pub bits_per_sample: f64,
}

impl Original {
    pub fn draw(rng: &mut Rng) -> Self {
        let is_cassette = rng.bool();
        let mut wear = |most: f64| if is_cassette { most * rng.f64() } else { 0.0 };
        let (speed, wow, flutter) = (1.0 + wear(0.12) - wear(0.12), wear(0.02), wear(0.004));
        let (line_pause, byte_pause) = (f64::from(rng.u8(3..60)), between(1.0, 20.0, rng));
        let leader = between(150.0, 600.0, rng);
        Self {
            is_basic: rng.bool(),
            stop_bits: rng.choice([1.0, 1.0, 1.0, 1.5, 2.0, 2.0, 17.0]).unwrap(),
            pauses: rng
                .choice([
                    Pauses::None,
                    Pauses::FixedAfterLines(line_pause),
                    Pauses::AnyAfterLines,
                    Pauses::Console,
                    Pauses::Ragged(byte_pause),
                ])
                .unwrap(),
            oscillator: match rng.u8(..6) {
                0 => Oscillator::FreeRunning,
                1 => Oscillator::Sampled,
                _ => Oscillator::Locked,
            },
            rate: rng
                .choice([8000, 11_025, 11_025, 16_000, 22_050, 22_050, 44_100, 48_000])
                .unwrap(),
            speed,
            wobbles: [
                (wow, between(0.3, 2.0, rng)),
                (flutter, between(5.0, 14.0, rng)),
            ],
            quality: if is_cassette {
                between(24.0, 45.0, rng)
            } else {
                80.0
            },
            leader,
            trailer: between(70.0, leader / 1.5, rng),
        }
    }

    pub fn record(&self, rng: &mut Rng) -> Take {
        let bytes = match (self.is_basic, rng.bool()) {
            (true, _) => program(rng.usize(2..6), rng),
            (false, true) => binary(rng.usize(24..100), rng),
            (false, false) => (0..rng.usize(24..100)).map(|_| rng.u8(..128)).collect(),
        };
        // Where each tone ends, and whether it is the high one.
        let (mut tones, mut starts, mut end) = (vec![(self.leader, true)], Vec::new(), self.leader);
        for &byte in &bytes {
            starts.push(end);
            tones.extend((0..9).map(|bit| {
                (
                    end + f64::from(bit + 1),
                    u16::from(byte) << 1 >> bit & 1 == 1,
                )
            }));
            end += 9.0 + self.stop_bits + self.pause_after(byte, rng);
            tones.push((end, true));
        }
        tones.push((end + self.trailer, true));
        let (sound, places, origins) = self.play(&tones, rng);
        Take {
            bytes,
            starts,
            sound,
            places,
            origins,
            quality: self.quality,
            hole: 0.0..0.0,
            bits_per_sample: 300.0 * self.speed / f64::from(self.rate),
        }
    }

    /// As a multiple of eight cycles of the high tone.
    pub fn bit_length(&self) -> f64 {
        if self.oscillator == Oscillator::Sampled {
            1.007
        } else {
            1.0
        }
    }

    fn pause_after(&self, byte: u8, rng: &mut Rng) -> f64 {
        match (self.pauses, byte == basic::GO) {
            (Pauses::FixedAfterLines(bits), true) => bits,
            (Pauses::AnyAfterLines, true) => between(0.0, 50.0, rng),
            (Pauses::Console, true) => f64::from(rng.u8(15..40)),
            (Pauses::Console, false) => {
                let letters = basic::keyword(byte).map_or(1, |word| word.len() + 1);
                (1.4 * letters as f64 + rng.f64()).floor()
            }
            (Pauses::Ragged(bits), _) => between(0.0, bits, rng),
            _ => 0.0,
        }
    }

    fn play(&self, tones: &[(f64, bool)], rng: &mut Rng) -> (Sound, Vec<f64>, Vec<(f64, f64)>) {
        let rate = f64::from(self.rate);
        let levels = [LEVEL, LEVEL * decibels(between(-8.0, 1.0, rng))];
        let overtone = rng
            .choice([0.0, 0.3])
            .filter(|_| self.rate > 16_000)
            .unwrap_or(0.0);
        let (origins, wobble_origin) = ([rng.f64(), rng.f64()], rng.f64());
        let (mut samples, mut places, mut high_origins) = (Vec::new(), Vec::new(), Vec::new());
        // The phase is in cycles, at the place where the current tone began.
        let (mut place, mut began, mut phase, mut step) = (0.0, 0.0, origins[0], 0.0);
        for &(end, is_high) in tones {
            let tone = usize::from(is_high);
            let cycles = [4.0, 8.0][tone] * self.bit_length();
            let origin = match self.oscillator {
                Oscillator::FreeRunning => origins[tone],
                _ => phase - cycles * began,
            };
            high_origins.extend(is_high.then_some((began, origin)));
            while place < end {
                if samples.len() % 8 == 0 {
                    let time = samples.len() as f64 / rate + wobble_origin;
                    let wobble: f64 = self
                        .wobbles
                        .iter()
                        .map(|(depth, hz)| depth * (TAU * hz * time).sin())
                        .sum();
                    step = 300.0 * self.speed * (1.0 + wobble) / rate;
                }
                let now = origin + cycles * place;
                let sine = f64::from(((TAU * now.fract()) as f32).sin());
                samples.push(levels[tone] * (sine + overtone * sine * (3.0 - 4.0 * sine * sine)));
                places.push(place);
                place += step;
            }
            let edge = if self.oscillator == Oscillator::Sampled {
                place
            } else {
                end
            };
            (phase, began) = (phase + cycles * (edge - began), edge);
        }
        let sound = Sound {
            rate: self.rate,
            samples,
        };
        (
            sound.phase_shift(between(500.0, 3000.0, rng)),
            places,
            high_origins,
        )
    }
}
