//! Turns samples into bytes.
//!
//! | Stage | Module | Result |
//! |---|---|---|
//! | band-pass filter | [`baseband`] | about 4,000 complex samples a second |
//! | short spectra | [`spectrum`] | how well each speed fits each moment |
//! | path through them | [`carrier`] | where the tones are, and their speed |
//! | matched filters | [`tones`] | the strength of each tone, on the tape's own clock |
//! | calibration | [`survey`], [`levels`] | the odds of mark against space |
//! | path through those | [`framing`] | where the bytes begin |
//! | judgement | [`verdict`] | bytes, and which of them to doubt |
//!
//! Each stage looks both ways in time, so nothing is spent on locking on. The audio is taken in
//! overlapping windows, which bounds the memory.

mod baseband;
mod carrier;
mod framing;
mod levels;
mod reader;
mod spectrum;
mod statistics;
mod survey;
mod tones;
mod verdict;

use std::ops::Range;

use baseband::Baseband;
use spectrum::{HOP, Spectra};

use crate::stretch::Stretch;

/// The length of a window, in seconds.
const WINDOW: f64 = 40.0;

/// What is found within this many seconds of a window's edge is left to its neighbour.
const MARGIN: f64 = 1.0;

/// All that was found in a recording, in order of time.
#[derive(Default)]
pub(crate) struct Heard {
    pub stretches: Vec<Stretch>,
    /// When there is any sound other than hiss and hum.
    pub sounds: Vec<Range<f64>>,
}

/// Demodulates every channel, and keeps the best reading of each part of the tape.
pub(crate) struct Demodulator {
    channels: Vec<Baseband>,
    /// The time up to which `heard` is final.
    settled: f64,
    heard: Heard,
}

impl Demodulator {
    pub fn new(rate: u32, channels: usize) -> Self {
        Self {
            channels: vec![Baseband::new(rate); channels],
            settled: 0.0,
            heard: Heard::default(),
        }
    }

    pub fn push(&mut self, block: &[Vec<f32>]) {
        for (channel, samples) in self.channels.iter_mut().zip(block) {
            channel.push(samples);
        }
        let Range { start, end } = self.channels[0].time();
        if end - start >= WINDOW {
            self.settle_until(end - MARGIN);
            for channel in &mut self.channels {
                channel.forget_before(end - 2.0 * MARGIN);
            }
        }
    }

    pub fn finish(mut self) -> Heard {
        self.channels.iter_mut().for_each(Baseband::flush);
        self.settle_until(self.channels[0].time().end);
        self.heard
    }

    fn settle_until(&mut self, end: f64) {
        let part = self.settled..end;
        let last_byte = (self.heard.stretches.last())
            .and_then(|stretch| stretch.bytes.last())
            .map(|found| found.byte.time);
        let mut readings = Vec::new();
        let mut sounding = Vec::new();
        for (index, channel) in self.channels.iter().enumerate() {
            // Mono is often saved as two equal channels.
            let is_copy = index > 0 && channel.samples() == self.channels[0].samples();
            if is_copy
                || channel
                    .samples()
                    .iter()
                    .all(|sample| sample.l1_norm() == 0.0)
            {
                continue;
            }
            let spectra = Spectra::of(channel);
            for carrier in carrier::find(&spectra) {
                readings.extend(Stretch::read(channel, index, &carrier, last_byte));
            }
            sounding.resize(spectra.frames().len(), false);
            for (any, frame) in sounding.iter_mut().zip(spectra.frames()) {
                *any |= frame.is_sound;
            }
        }
        self.note_sounds(&sounding, &part);
        let readings = best_readings(readings).into_iter();
        for stretch in readings.filter_map(|stretch| stretch.within(&part, last_byte)) {
            match self.heard.stretches.last_mut() {
                // One that is cut in two only by the windows has no gap at all.
                Some(last) if (stretch.start - last.end).abs() < f64::EPSILON => {
                    last.absorb(stretch);
                }
                _ => self.heard.stretches.push(stretch),
            }
        }
        self.settled = end;
    }

    fn note_sounds(&mut self, sounding: &[bool], part: &Range<f64>) {
        let channel = &self.channels[0];
        let hop = HOP as f64 / channel.rate();
        for frame in (0..sounding.len()).filter(|&frame| sounding[frame]) {
            let start = channel.time().start + frame as f64 * hop;
            match self.heard.sounds.last_mut() {
                _ if !part.contains(&start) => {}
                Some(last) if start - last.end < hop / 2.0 => last.end = start + hop,
                _ => self.heard.sounds.push(start..start + hop),
            }
        }
    }
}

/// Where readings from several channels overlap, keeps those of the channel that reads best.
fn best_readings(mut readings: Vec<Stretch>) -> Vec<Stretch> {
    readings.sort_by(|a, b| a.start.total_cmp(&b.start));
    let mut best = Vec::new();
    let mut readings = readings.into_iter().peekable();
    while let Some(first) = readings.next() {
        let mut end = first.end;
        let mut rivals = vec![first];
        while let Some(next) = readings.next_if(|next| next.start < end) {
            end = end.max(next.end);
            rivals.push(next);
        }
        let merit_of = |channel: usize| -> f64 {
            let own = rivals.iter().filter(|rival| rival.channel == channel);
            own.map(|own| {
                own.sound_bytes() as f64 + f64::from(own.quality) * (own.end - own.start) / 1000.0
            })
            .sum()
        };
        let channels = rivals.iter().map(|rival| rival.channel);
        let winner = channels.max_by(|&a, &b| merit_of(a).total_cmp(&merit_of(b)).then(b.cmp(&a)));
        best.extend(
            rivals
                .into_iter()
                .filter(|rival| Some(rival.channel) == winner),
        );
    }
    best
}
