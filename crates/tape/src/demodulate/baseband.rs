//! Keeps the band that the tones can lie in, at the lowest sample rate that holds it.
//!
//! The filter is complex and passes positive frequencies only, so the result needs just one
//! sample per hertz. Hum and DC go here, and from here on the cost is the same for any file.

use std::f64::consts::{PI, TAU};
use std::ops::Range;

use num_complex::{Complex32, Complex64};

use crate::SPACE_HZ;

/// The output has at least this many samples a second.
const LOWEST_RATE: f64 = 4000.0;

/// Faster input is first halved, cheaply, for as long as it stays above this rate.
const LOWEST_HALVED_RATE: f64 = 20_000.0;

/// The filter's half-amplitude points. It is flat from 950 to 3200 Hz.
const BAND_HZ: Range<f64> = 560.0..3640.0;

const SLICES: u32 = 20;

const FILTER_SECONDS: f64 = 0.0035;

/// Outputs that are worked out at one go, which lets the compiler use vector instructions.
const BATCH: usize = 24;

/// Louder than any real sample, even in files that store 24-bit values as floats.
const ABSURD: f32 = 1e8;

/// One channel's filter, and the recent part of its output.
#[derive(Clone)]
pub(super) struct Baseband {
    /// The input that waits at each halving of the rate.
    halvers: Vec<Vec<f32>>,
    /// The first half of the filter. The second is its mirror image, conjugated.
    taps: Vec<Complex32>,
    /// Input samples per output sample.
    step: usize,
    pub input_rate: f64,
    rate: f64,
    input: Vec<f32>,
    /// The input, dealt out into as many rows as the step is long.
    rows: Vec<f32>,
    samples: Vec<Complex32>,
    forgotten: usize,
}

impl Baseband {
    /// `lift` is the gain at the high tone, over that at the low one.
    pub fn new(input_rate: f64, lift: f32) -> Self {
        let halvings = (input_rate / LOWEST_HALVED_RATE).log2() as u32;
        let input_rate = input_rate / f64::from(1 << halvings);
        let step = (input_rate / LOWEST_RATE) as usize;
        let length = ((FILTER_SECONDS * input_rate) as usize).next_multiple_of(2);
        // The filter is the sum of narrow ones, side by side.
        let width = (BAND_HZ.end - BAND_HZ.start) / f64::from(SLICES);
        let slices: Vec<(f64, f64)> = (0..SLICES)
            .map(|slice| BAND_HZ.start + (f64::from(slice) + 0.5) * width)
            .map(|hz| (hz, f64::from(lift).powf((hz / SPACE_HZ).log2().min(1.1))))
            .collect();
        let mut taps = Vec::new();
        for index in 0..length / 2 {
            let offset = index as f64 - (length - 1) as f64 / 2.0;
            let hamming = 0.54 + 0.46 * (TAU * offset / length as f64).cos();
            let low_pass = 2.0 * hamming * (PI * width / input_rate * offset).sin() / (PI * offset);
            let wave = |&(hz, gain): &(f64, f64)| {
                Complex64::from_polar(gain, -TAU * hz / input_rate * offset)
            };
            let tap = low_pass * slices.iter().map(wave).sum::<Complex64>();
            taps.push(Complex32::new(tap.re as f32, tap.im as f32));
        }
        Self {
            halvers: vec![vec![0.0; 2]; halvings as usize],
            taps,
            step,
            input_rate: input_rate * f64::from(1 << halvings),
            rate: input_rate / step as f64,
            // Half a filter of silence cancels the filter's delay.
            input: vec![0.0; length / 2],
            rows: Vec::new(),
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
        self.filter();
    }

    /// Pushes the end of the recording through the filter.
    pub fn flush(&mut self) {
        self.push(&vec![0.0; self.taps.len() << self.halvers.len()]);
    }

    fn filter(&mut self) {
        let (step, length) = (self.step, 2 * self.taps.len());
        let count = (self.input.len() + step).saturating_sub(length) / step;
        // In the rows, the inputs that one tap needs for successive outputs lie side by side.
        let width = self.input.len() / step + 1 + BATCH;
        self.rows.resize(step * width, 0.0);
        let waiting = self.input.len();
        self.input.resize(waiting.next_multiple_of(step), 0.0);
        for (phase, row) in (0..step).zip(self.rows.chunks_exact_mut(width)) {
            for (place, inputs) in row.iter_mut().zip(self.input.chunks_exact(step)) {
                *place = inputs[phase];
            }
        }
        self.input.truncate(waiting);
        let place_of = |tap: usize| tap % step * width + tap / step;
        let places: Vec<_> = (0..self.taps.len())
            .map(|tap| (place_of(tap), place_of(length - 1 - tap)))
            .collect();
        let end = self.samples.len() + count;
        for first in (0..count).step_by(BATCH) {
            let [real, imaginary] = convolve(&self.taps, &places, &self.rows[first..]);
            self.samples
                .extend(std::array::from_fn::<_, BATCH, _>(|lane| {
                    // Not-a-number fails this test too.
                    let is_sane = real[lane].abs() + imaginary[lane].abs() < ABSURD;
                    let sane = |part: f32| if is_sane { part } else { 0.0 };
                    Complex32::new(sane(real[lane]), sane(imaginary[lane]))
                }));
        }
        self.samples.truncate(end);
        self.input.drain(..count * step);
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

/// The real and imaginary parts of a batch of outputs. `places` says where in the `rows` the
/// inputs of each tap, and of its mirror image, begin.
#[inline(never)]
fn convolve(taps: &[Complex32], places: &[(usize, usize)], rows: &[f32]) -> [[f32; BATCH]; 2] {
    let [mut real, mut imaginary] = [[0.0; BATCH]; 2];
    for (tap, &(early, late)) in taps.iter().zip(places) {
        let (early, late) = (&rows[early..early + BATCH], &rows[late..late + BATCH]);
        for lane in 0..BATCH {
            real[lane] += tap.re * (early[lane] + late[lane]);
            imaginary[lane] += tap.im * (early[lane] - late[lane]);
        }
    }
    [real, imaginary]
}
