//! Keeps the band that the tones can lie in, at the lowest sample rate that holds it.
//!
//! The filter is complex and passes positive frequencies only, so the result needs just one
//! sample per hertz. Hum and DC go here, and from here on the cost is the same for any file.

use std::f64::consts::{PI, TAU};
use std::ops::Range;

use num_complex::Complex32;

/// The output has at least this many samples a second.
const LOWEST_RATE: f64 = 4000.0;

/// Faster input is first halved, cheaply, for as long as it stays above this rate.
const LOWEST_HALVED_RATE: u32 = 20_000;

/// The filter's half-amplitude points. It is flat from 950 to 3200 Hz.
const BAND_HZ: Range<f64> = 560.0..3640.0;

const FILTER_SECONDS: f64 = 0.0035;

/// Sums are kept in this many lanes, which lets the compiler use vector instructions.
const LANES: usize = 8;

/// Real and imaginary parts, lane by lane.
type Lanes = [[f32; LANES]; 2];

/// Louder than any real sample, even in files that store 24-bit values as floats.
const ABSURD: f32 = 1e8;

/// One channel's filter, and the recent part of its output.
#[derive(Clone)]
pub(super) struct Baseband {
    /// The input that waits at each halving of the rate.
    halvers: Vec<Vec<f32>>,
    taps: Vec<Lanes>,
    /// Input samples per output sample.
    step: usize,
    rate: f64,
    input: Vec<f32>,
    sums: Vec<Lanes>,
    samples: Vec<Complex32>,
    forgotten: usize,
}

impl Baseband {
    pub fn new(input_rate: u32) -> Self {
        let halvings = (input_rate / LOWEST_HALVED_RATE)
            .checked_ilog2()
            .unwrap_or(0);
        let input_rate = f64::from(input_rate) / f64::from(1 << halvings);
        let step = (input_rate / LOWEST_RATE) as usize;
        let length = ((FILTER_SECONDS * input_rate) as usize).next_multiple_of(LANES);
        let width = (BAND_HZ.end - BAND_HZ.start) / input_rate;
        let centre = BAND_HZ.start.midpoint(BAND_HZ.end) / input_rate;
        let mut taps = vec![[[0.0; LANES]; 2]; length / LANES];
        for index in 0..length {
            let offset = index as f64 - (length - 1) as f64 / 2.0;
            let hamming = 0.54 + 0.46 * (TAU * offset / length as f64).cos();
            let low_pass = 2.0 * hamming * (PI * width * offset).sin() / (PI * offset);
            let (sine, cosine) = (-TAU * centre * offset).sin_cos();
            taps[index / LANES][0][index % LANES] = (low_pass * cosine) as f32;
            taps[index / LANES][1][index % LANES] = (low_pass * sine) as f32;
        }
        Self {
            halvers: vec![vec![0.0; 2]; halvings as usize],
            taps,
            step,
            rate: input_rate / step as f64,
            // Half a filter of silence cancels the filter's delay.
            input: vec![0.0; length / 2],
            sums: Vec::new(),
            samples: Vec::new(),
            forgotten: 0,
        }
    }

    pub fn rate(&self) -> f64 {
        self.rate
    }

    /// A sine of amplitude 1 within the band gives samples of magnitude 1.
    pub fn samples(&self) -> &[Complex32] {
        &self.samples
    }

    /// The part of the recording that the samples cover.
    pub fn time(&self) -> Range<f64> {
        self.forgotten as f64 / self.rate..(self.forgotten + self.samples.len()) as f64 / self.rate
    }

    pub fn push(&mut self, input: &[f32]) {
        self.halvers
            .first_mut()
            .unwrap_or(&mut self.input)
            .extend_from_slice(input);
        let mut halvers = &mut self.halvers[..];
        while let [waiting, later @ ..] = halvers {
            halve(waiting, later.first_mut().unwrap_or(&mut self.input));
            halvers = later;
        }
        let windows = self
            .input
            .windows(self.taps.len() * LANES)
            .step_by(self.step);
        // The lanes are added up in a loop of their own, or the compiler would not keep them in vectors.
        self.sums.clear();
        for window in windows {
            self.sums.push(filter(&self.taps, window));
        }
        self.samples.extend(self.sums.iter().map(total));
        self.input.drain(..self.sums.len() * self.step);
    }

    /// Pushes the end of the recording through the filter.
    pub fn flush(&mut self) {
        self.push(&vec![
            0.0;
            (self.taps.len() * LANES / 2) << self.halvers.len()
        ]);
    }

    pub fn forget_before(&mut self, time: f64) {
        let count = ((time * self.rate) as usize).saturating_sub(self.forgotten);
        self.samples.drain(..count);
        self.forgotten += count;
    }
}

/// Moves samples on at half their rate. The filter need only be good around the frequencies that
/// would fold into the band.
fn halve(waiting: &mut Vec<f32>, output: &mut Vec<f32>) {
    const TAPS: [f32; 3] = [-0.047, 0.078, 0.469];
    let pairs = waiting.as_chunks::<2>().0;
    let count = pairs.len().saturating_sub(2);
    let windows = pairs
        .iter()
        .zip(&pairs[1.min(pairs.len())..])
        .zip(&pairs[2.min(pairs.len())..]);
    output.extend(windows.map(|(([a, b], [c, d]), [e, f])| {
        TAPS[0] * (a + f) + TAPS[1] * (b + e) + TAPS[2] * (c + d)
    }));
    waiting.drain(..2 * count);
}

fn filter(taps: &[Lanes], window: &[f32]) -> Lanes {
    let mut sums = [[0.0; LANES]; 2];
    for (taps, samples) in taps.iter().zip(window.as_chunks::<LANES>().0) {
        for (sums, taps) in sums.iter_mut().zip(taps) {
            for lane in 0..LANES {
                sums[lane] += taps[lane] * samples[lane];
            }
        }
    }
    sums
}

fn total(sums: &Lanes) -> Complex32 {
    let add_up = |[a, b, c, d, e, f, g, h]: [f32; LANES]| ((a + e) + (c + g)) + ((b + f) + (d + h));
    let sample = Complex32::new(add_up(sums[0]), add_up(sums[1]));
    // Not-a-number fails this test too.
    if sample.l1_norm() < ABSURD {
        sample
    } else {
        Complex32::ZERO
    }
}
