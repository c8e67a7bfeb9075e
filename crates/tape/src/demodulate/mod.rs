//! Turns samples into bytes.
//!
//! | Stage | Module | Result |
//! |---|---|---|
//! | band-pass filter | [`baseband`] | about 4,000 complex samples a second |
//! | short spectra | [`spectrum`] | how well each speed fits each moment |
//! | path through them | [`carrier`], [`passage`] | where the tones are, and their speed |
//! | matched filters | [`filters`], [`tones`] | the strength of each tone, on the tape's own clock |
//! | tilt | [`equaliser`] | two tones of like strength |
//! | cuts | [`loudness`] | parts that have one level each |
//! | calibration | [`survey`], [`levels`] | the odds of mark against space |
//! | path through those | [`clock`], [`framing`] | where the bytes begin |
//! | judgement | [`verdict`], [`edges`] | bytes, and which of them to doubt |
//! | continuity | [`phase`], [`beat`], [`seams`] | where a piece may have been cut out |
//!
//! [`reader`] takes a passage through the stages from the matched filters on. Each stage looks both
//! ways in time, so nothing is spent on locking on. The audio is taken in overlapping windows,
//! which bounds the memory.

mod baseband;
mod beat;
mod carrier;
mod clock;
mod edges;
mod equaliser;
mod filters;
mod framing;
mod levels;
mod loudness;
mod passage;
mod phase;
mod reader;
mod seams;
mod spectrum;
mod statistics;
mod survey;
mod tones;
mod verdict;

use std::ops::Range;

use baseband::Baseband;
use carrier::Carrier;
use passage::Passage;
use spectrum::{HOP, Spectra};

use crate::plausibility;
use crate::segment::Segment;

/// The length of a window, in seconds.
const WINDOW: f64 = 20.0;

/// What is found within this many seconds of a window's edge is left to its neighbour.
const MARGIN: f64 = 1.0;

/// A demodulator that lifts the treble makes the high tone this many times as strong: 24 dB.
const LIFT: f32 = 16.0;

/// All that was found in a recording.
pub(crate) struct Heard {
    /// The segments of each channel in each direction, in order. Where it is plain that the tape
    /// runs forwards, it is not read backwards.
    pub tracks: Vec<Vec<Segment>>,
    /// When there is any sound other than hiss and hum, in order.
    pub sounds: Vec<Range<f64>>,
    /// When any channel has a carrier, whatever came of it.
    pub tones: Vec<Range<f64>>,
}

/// Demodulates every channel, in both directions.
pub(crate) struct Demodulator {
    channels: Vec<Channel>,
    /// The part of the recording that the current window is to settle.
    part: Range<f64>,
    /// What is left to do in that window; the last comes first.
    jobs: Vec<Job>,
    /// For each of its frames, whether any channel has sound.
    sounding: Vec<bool>,
    sounds: Vec<Range<f64>>,
    tones: Vec<Range<f64>>,
    is_lifted: bool,
}

struct Channel {
    baseband: Baseband,
    /// Forwards, then backwards.
    tracks: [Track; 2],
    /// The level of mark over that of space, as it was last seen.
    balance: f32,
}

#[derive(Default)]
struct Track {
    segments: Vec<Segment>,
    /// The time of the byte that is nearest to the current window, of those in earlier ones.
    known_byte: Option<f64>,
}

/// A few milliseconds of work.
enum Job {
    /// On a channel.
    FindCarriers(usize),
    /// A channel's carrier, forwards.
    Read(usize, Carrier),
    ReadBackwards(usize, Carrier),
    CloseWindow,
}

impl Demodulator {
    pub fn new(rate: f64, channels: usize, is_lifted: bool) -> Self {
        let channel = |_| Channel {
            baseband: Baseband::new(rate, if is_lifted { LIFT } else { 1.0 }),
            tracks: Default::default(),
            balance: 1.0,
        };
        Self {
            channels: (0..channels).map(channel).collect(),
            part: 0.0..0.0,
            jobs: Vec::new(),
            sounding: Vec::new(),
            sounds: Vec::new(),
            tones: Vec::new(),
            is_lifted,
        }
    }

    /// Takes more samples. There must be no [work](Self::work) waiting.
    pub fn push(&mut self, block: &[Vec<f32>]) {
        for (channel, samples) in self.channels.iter_mut().zip(block) {
            channel.baseband.push(samples);
        }
        let Range { start, end } = self.channels[0].baseband.time();
        if end - start >= WINDOW {
            self.open_window(end - MARGIN);
        }
    }

    /// Takes the end of the samples, in the same way.
    pub fn flush(&mut self) {
        for channel in &mut self.channels {
            channel.baseband.flush();
        }
        // Backwards, a byte that has lost its start begins beyond the end.
        self.open_window(self.channels[0].baseband.time().end + MARGIN);
    }

    pub fn has_work(&self) -> bool {
        !self.jobs.is_empty()
    }

    /// Does one job, if there is any.
    pub fn work(&mut self) {
        match self.jobs.pop() {
            Some(Job::FindCarriers(channel)) => self.find_carriers(channel),
            Some(Job::Read(channel, carrier)) => {
                let needs_turning = self.read(channel, &carrier, false);
                (self.jobs).extend(needs_turning.then_some(Job::ReadBackwards(channel, carrier)));
            }
            Some(Job::ReadBackwards(channel, carrier)) => _ = self.read(channel, &carrier, true),
            Some(Job::CloseWindow) => self.close_window(),
            None => {}
        }
    }

    pub fn finish(self) -> Heard {
        let tracks = self.channels.into_iter().flat_map(|channel| channel.tracks);
        let in_order = |Track { mut segments, .. }| {
            segments.sort_by(|a, b| a.start.total_cmp(&b.start));
            segments
        };
        Heard {
            tracks: tracks.map(in_order).collect(),
            sounds: self.sounds,
            tones: self.tones,
        }
    }

    fn open_window(&mut self, end: f64) {
        self.part = self.part.end..end;
        self.jobs.push(Job::CloseWindow);
        let channels = (0..self.channels.len()).rev();
        self.jobs.extend(channels.map(Job::FindCarriers));
    }

    fn find_carriers(&mut self, channel: usize) {
        let baseband = &self.channels[channel].baseband;
        // Mono is often saved as two equal channels.
        let is_copy = channel > 0 && baseband.samples() == self.channels[0].baseband.samples();
        if is_copy
            || baseband
                .samples()
                .iter()
                .all(|sample| sample.l1_norm() == 0.0)
        {
            return;
        }
        let spectra = Spectra::of(baseband);
        self.sounding.resize(spectra.frames().len(), false);
        for (any, frame) in self.sounding.iter_mut().zip(spectra.frames()) {
            *any |= frame.is_sound;
        }
        let carriers = carrier::find(&spectra).into_iter().rev();
        self.jobs
            .extend(carriers.map(|carrier| Job::Read(channel, carrier)));
    }

    /// Reads a carrier, and says whether it needs reading backwards too.
    fn read(&mut self, index: usize, carrier: &Carrier, backwards: bool) -> bool {
        let channel = &mut self.channels[index];
        let track = &mut channel.tracks[usize::from(backwards)];
        let (mut passage, mut part) = (Passage::of(&channel.baseband, carrier), self.part.clone());
        if backwards {
            (passage, part) = (passage.reversed(), -part.end..-part.start);
        } else {
            self.tones
                .push(passage.start.max(part.start)..passage.end().min(part.end));
        }
        let segments = reader::read(&passage, track.known_byte, &mut channel.balance);
        let needs_turning = !backwards && !segments.iter().all(plausibility::is_plainly_forwards);
        for segment in segments {
            if let Some(mut segment) = segment.within(&part, track.known_byte) {
                (segment.channel, segment.backwards) = (index, backwards);
                segment.is_lifted = self.is_lifted;
                segment.level[1] /= if self.is_lifted { LIFT } else { 1.0 };
                track.segments.push(segment);
            }
        }
        needs_turning
    }

    fn close_window(&mut self) {
        let baseband = &self.channels[0].baseband;
        let hop = HOP as f64 / baseband.rate();
        for (frame, is_sound) in self.sounding.drain(..).enumerate() {
            let start = baseband.time().start + frame as f64 * hop;
            match self.sounds.last_mut() {
                _ if !is_sound || !self.part.contains(&start) => {}
                Some(last) if start - last.end < hop / 2.0 => last.end = start + hop,
                _ => self.sounds.push(start..start + hop),
            }
        }
        for channel in &mut self.channels {
            channel.baseband.forget_before(self.part.end - MARGIN);
            for track in &mut channel.tracks {
                let recent = (track.segments.iter().rev())
                    .take_while(|segment| segment.on_tape().end > self.part.start);
                let times = recent
                    .flat_map(|segment| &segment.bytes)
                    .map(|byte| byte.time);
                track.known_byte = times.max_by(|a, b| a.abs().total_cmp(&b.abs()));
            }
        }
    }
}
