//! Short spectra of the signal, and what they say about the tape's speed.

use std::f32::consts::PI;
use std::ops::{Add, Range};

use num_complex::Complex32;

use super::baseband::Baseband;
use super::statistics::reduce;
use crate::SPACE_HZ;

/// Samples in a frame: about 30 ms, or nine bits.
const FRAME: usize = 128;

/// Samples from one frame to the next. Frame `n` stands for the samples from `n * HOP` on.
pub(super) const HOP: usize = 96;

/// Samples by which a frame reaches beyond those that it stands for, on either side.
const OVERHANG: usize = (FRAME - HOP) / 2;

/// Speeds are tried in steps of 1%, from 0.73 to 1.37. They span less than an octave, so a steady
/// tone of either kind gives the speed without ambiguity.
pub(super) const SPEEDS: usize = 64;
const SLOWEST: f32 = 0.73;
const SPEED_STEP: f32 = 1.01;

/// Where the tones can lie, with room for their sidebands.
const BAND_HZ: Range<f32> = 700.0..3500.0;

/// Keying spreads a tone about this far to either side.
const SPREAD_HZ: f32 = 160.0;
/// That is at most this many bins.
const SPREAD_BINS: usize = 5;

/// Hiss has a flatness near 0.79; speech, music and tones are well below this.
const FLATNESS_OF_SOUND: f32 = 0.55;

/// Anything below this amplitude is silence, whatever its spectrum: about -80 dB.
const FAINTEST_SOUND: f32 = 1e-4;

/// The spectrum of a moment.
pub(super) struct Frame {
    /// Each bin's share of the power in the band.
    shares: [f32; FRAME],
    /// Whether there is more to hear than hiss.
    pub is_sound: bool,
}

/// The spectra of one channel's window.
pub(super) struct Spectra {
    frames: Vec<Frame>,
    bin_hz: f32,
    /// How much each bin counts for a tone, from the one next to it outwards.
    spread: [f32; SPREAD_BINS],
    /// At each speed that is tried, the bin below each tone, and how far beyond it the tone lies.
    tone_bins: [[(u8, f32); 2]; SPEEDS],
}

impl Spectra {
    pub fn of(channel: &Baseband) -> Self {
        let bin_hz = channel.rate() as f32 / FRAME as f32;
        let band = (BAND_HZ.start / bin_hz) as usize..(BAND_HZ.end / bin_hz) as usize;
        let taper: [f32; FRAME] =
            std::array::from_fn(|at| (PI * (at as f32 + 0.5) / FRAME as f32).sin());
        let samples = channel.samples();
        let frames = (0..samples.len().div_ceil(HOP)).map(|frame| {
            let first = (frame * HOP).saturating_sub(OVERHANG);
            let skipped = OVERHANG.saturating_sub(frame * HOP);
            let mut bins = [Complex32::ZERO; FRAME];
            let tapered = samples[first..].iter().zip(&taper[skipped..]);
            for (bin, (sample, taper)) in bins[skipped..].iter_mut().zip(tapered) {
                *bin = sample * taper;
            }
            Frame::new(microfft::complex::cfft_128(&mut bins), band.clone())
        });
        Self {
            frames: frames.collect(),
            bin_hz,
            spread: std::array::from_fn(|bin| {
                (1.0 - (bin + 1) as f32 * bin_hz / SPREAD_HZ).max(0.0)
            }),
            tone_bins: std::array::from_fn(|step| {
                let space = SPACE_HZ as f32 * speed_of(step) / bin_hz;
                [space, 2.0 * space].map(|bin| (bin as u8, bin.fract()))
            }),
        }
    }

    pub fn frames(&self) -> &[Frame] {
        &self.frames
    }

    /// For each speed, the share of the frame's power that lies near its two tones: about 0.85
    /// for a steady tone, 0.7 for data and 0.11 for hiss.
    pub fn fits(&self, frame: &Frame) -> [f32; SPEEDS] {
        // With an entry for every byte, no lookup needs a check.
        let mut near = [0.0; 257];
        let around = frame.shares.array_windows::<{ 2 * SPREAD_BINS + 1 }>();
        for (near, around) in near[SPREAD_BINS..].iter_mut().zip(around) {
            let sides = (1..).zip(self.spread).map(|(distance, weight)| {
                weight * (around[SPREAD_BINS - distance] + around[SPREAD_BINS + distance])
            });
            *near = sides.fold(around[SPREAD_BINS], Add::add);
        }
        let near_bin = |(below, beyond): (u8, f32)| {
            let [low, high] = [near[usize::from(below)], near[usize::from(below) + 1]];
            low + (high - low) * beyond
        };
        let mut fits = [0.0; SPEEDS];
        for (fit, &[space, mark]) in fits.iter_mut().zip(&self.tone_bins) {
            *fit = near_bin(space) + near_bin(mark);
        }
        fits
    }

    /// A finer measure of the speed near the given step, and the weight that it deserves.
    pub fn refine(&self, frame: &Frame, step: usize) -> (f32, f32) {
        const REACH: usize = 3;
        let (mut sum, mut total) = (0.0, 0.0);
        for ((below, beyond), harmonic) in self.tone_bins[step].into_iter().zip([1.0, 2.0]) {
            let nearest = usize::from(below) + usize::from(beyond >= 0.5);
            for bin in nearest - REACH..=nearest + REACH {
                // Squaring favours the tone's own line over its sidebands, and the higher tone
                // moves twice as far for the same change of speed.
                let weight = (frame.shares[bin] * harmonic).powi(2);
                sum += weight * bin as f32 / harmonic;
                total += weight;
            }
        }
        if total > 0.0 {
            (sum / total * self.bin_hz / SPACE_HZ as f32, total.sqrt())
        } else {
            (speed_of(step), 0.0)
        }
    }
}

impl Frame {
    fn new(bins: &[Complex32; FRAME], band: Range<usize>) -> Self {
        let mut shares = [0.0; FRAME];
        for (share, bin) in shares[band.clone()].iter_mut().zip(&bins[band.clone()]) {
            *share = bin.norm_sqr();
        }
        let power = reduce(&shares, Add::add);
        let amplitude = reduce(&shares.map(f32::sqrt), Add::add);
        let flatness = amplitude * amplitude / (power * band.len() as f32);
        let scale = 1.0 / power.max(f32::MIN_POSITIVE);
        Self {
            shares: shares.map(|share| share * scale),
            is_sound: flatness < FLATNESS_OF_SOUND && power.sqrt() > FAINTEST_SOUND * FRAME as f32,
        }
    }
}

/// The speed of a step, as a multiple of nominal.
pub(super) fn speed_of(step: usize) -> f32 {
    SLOWEST * SPEED_STEP.powi(step as i32)
}
