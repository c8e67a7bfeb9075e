//! The samples of one carrier, which can be cut, turned round and filtered before they are read.

use std::borrow::Cow;
use std::f64::consts::TAU;
use std::ops::Range;

use num_complex::Complex32;

use super::baseband::Baseband;
use super::carrier::Carrier;
use super::spectrum::HOP;
use crate::SPACE_HZ;

/// Frames taken before and after a carrier, whose edges are known only to a frame or so.
const EXTRA_FRAMES: usize = 2;

/// Frames taken before and after a part of a passage, so that the bytes at its ends are whole.
const OVERLAP_FRAMES: usize = 4;

pub(super) struct Passage<'a> {
    pub samples: Cow<'a, [Complex32]>,
    pub rate: f64,
    /// That of the file.
    pub input_rate: f64,
    /// The time of the first sample.
    pub start: f64,
    /// The speed in each frame, as a multiple of nominal.
    pub speeds: Vec<f32>,
    /// How many times the high tone has been amplified, and its noise with it.
    pub treble_gain: f32,
    /// Whether it was cut from a longer one, so that no silence lies beyond its ends.
    pub is_part: bool,
}

impl<'a> Passage<'a> {
    pub fn of(channel: &'a Baseband, carrier: &Carrier) -> Self {
        let first = carrier.first_frame.saturating_sub(EXTRA_FRAMES);
        let last = carrier.speeds.len() - 1;
        let frames = first..=carrier.first_frame + last + EXTRA_FRAMES;
        let speed_of =
            |frame: usize| carrier.speeds[frame.saturating_sub(carrier.first_frame).min(last)];
        let mut speeds: Vec<f32> = frames.map(speed_of).collect();
        let samples = &channel.samples()[first * HOP..];
        speeds.truncate(samples.len().div_ceil(HOP));
        Self {
            samples: samples[..samples.len().min(speeds.len() * HOP)].into(),
            rate: channel.rate(),
            input_rate: channel.input_rate,
            start: channel.time().start + (first * HOP) as f64 / channel.rate(),
            speeds,
            treble_gain: 1.0,
            is_part: false,
        }
    }

    pub fn end(&self) -> f64 {
        self.start + self.samples.len() as f64 / self.rate
    }

    pub fn mean_speed(&self) -> f64 {
        let speeds = self.speeds.iter().copied().map(f64::from);
        speeds.sum::<f64>() / self.speeds.len() as f64
    }

    /// The radians that the high tone gains on the low one in one sample of the file.
    pub fn slip(&self) -> f32 {
        (TAU * SPACE_HZ * self.mean_speed() / self.input_rate) as f32
    }

    /// The same sound from its end to its start. Its times are negated, so that they still rise.
    pub fn reversed(&self) -> Self {
        let length = self.speeds.len() * HOP;
        let mut samples = vec![Complex32::ZERO; length - self.samples.len()];
        // Turning time round makes each frequency negative, and the conjugate turns it back.
        samples.extend(self.samples.iter().rev().map(Complex32::conj));
        Self {
            samples: samples.into(),
            start: -(self.start + length as f64 / self.rate),
            speeds: self.speeds.iter().rev().copied().collect(),
            ..*self
        }
    }

    /// The frames in and around a time that it covers.
    pub fn around(&self, time: &Range<f64>) -> Passage<'_> {
        let frame_at = |time: f64| ((time - self.start) * self.rate) as usize / HOP;
        let last = self.speeds.len() - 1;
        let first = frame_at(time.start)
            .min(last)
            .saturating_sub(OVERLAP_FRAMES);
        let end = last.min(frame_at(time.end) + OVERLAP_FRAMES) + 1;
        Passage {
            samples: self.samples[first * HOP..self.samples.len().min(end * HOP)].into(),
            start: self.start + (first * HOP) as f64 / self.rate,
            speeds: self.speeds[first..end].to_vec(),
            is_part: true,
            ..*self
        }
    }
}
