//! Keeps the band that the tones can lie in, at the lowest sample rate that holds it.
//!
//! The filter is complex and passes positive frequencies only, so the result needs just one
//! sample per hertz. Hum and DC go here, and from here on the cost is the same for any file.

use std::f64::consts::{PI, TAU};
use std::ops::Range;

use num_complex::Complex32;

const LOWEST_RATE: u32 = 4000;

/// The filter's half-amplitude points. It is flat from 950 to 3200 Hz.
const BAND_HZ: Range<f64> = 560.0..3640.0;

const FILTER_SECONDS: f64 = 0.0035;

/// Sums are kept in this many lanes, which lets the compiler use vector instructions.
const LANES: usize = 8;

/// Louder than any real sample, even in files that store 24-bit values as floats.
const ABSURD: f32 = 1e8;

/// One channel's filter, and the recent part of its output.
#[derive(Clone)]
pub(super) struct Baseband {
    /// The real and imaginary parts of the filter.
    taps: Vec<[[f32; LANES]; 2]>,
    /// Input samples per output sample.
    step: usize,
    rate: f64,
    input: Vec<f32>,
    samples: Vec<Complex32>,
    forgotten: usize,
}

impl Baseband {
    pub fn new(input_rate: u32) -> Self {
        let step = (input_rate / LOWEST_RATE) as usize;
        let input_rate = f64::from(input_rate);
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
            taps,
            step,
            rate: input_rate / step as f64,
            // Half a filter of silence cancels the filter's delay.
            input: vec![0.0; length / 2],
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
        self.input.extend_from_slice(input);
        let before = self.samples.len();
        let windows = self
            .input
            .windows(self.taps.len() * LANES)
            .step_by(self.step);
        self.samples
            .extend(windows.map(|window| filter(&self.taps, window)));
        self.input
            .drain(..(self.samples.len() - before) * self.step);
    }

    /// Pushes the end of the recording through the filter.
    pub fn flush(&mut self) {
        self.push(&vec![0.0; self.taps.len() * LANES / 2 - 1]);
    }

    pub fn forget_before(&mut self, time: f64) {
        let count = ((time * self.rate) as usize).saturating_sub(self.forgotten);
        self.samples.drain(..count);
        self.forgotten += count;
    }
}

fn filter(taps: &[[[f32; LANES]; 2]], window: &[f32]) -> Complex32 {
    let (mut real, mut imaginary) = ([0.0; LANES], [0.0; LANES]);
    for (taps, samples) in taps.iter().zip(window.as_chunks::<LANES>().0) {
        for lane in 0..LANES {
            real[lane] += taps[0][lane] * samples[lane];
        }
        for lane in 0..LANES {
            imaginary[lane] += taps[1][lane] * samples[lane];
        }
    }
    let sample = Complex32::new(total(real), total(imaginary));
    // Not-a-number fails this test too.
    if sample.l1_norm() < ABSURD {
        sample
    } else {
        Complex32::ZERO
    }
}

/// Kept out of line: seen from within `filter`, it makes the compiler pair the lanes up badly.
#[inline(never)]
fn total(lanes: [f32; LANES]) -> f32 {
    let [a, b, c, d] = std::array::from_fn(|lane| lanes[lane] + lanes[lane + 4]);
    (a + c) + (b + d)
}
