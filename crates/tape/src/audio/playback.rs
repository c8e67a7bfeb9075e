//! A recording as sound for the speakers.

use super::reader::Audio;
use crate::{Cause, Error, Item};

/// How long the loudness of each channel is remembered, in seconds.
const MEMORY_SECONDS: f32 = 2.0;

/// Another channel takes over when it has this many times the power.
const TAKEOVER: f32 = 2.0;

/// The samples of a recording in mono, from -1 to 1, decoded as they are asked for.
///
/// It follows the loudest channel, because mixing would cancel a capture made in antiphase.
pub struct Playback {
    audio: Audio,
    powers: Vec<f32>,
    channel: usize,
    block: std::vec::IntoIter<f32>,
}

impl Item {
    /// The sound of the recording, from the given time on.
    pub fn play(&self, from_seconds: f64) -> Result<Playback, Error> {
        Playback::new(self, from_seconds).map_err(|cause| cause.in_file(self.name()))
    }
}

impl Playback {
    fn new(item: &Item, from_seconds: f64) -> Result<Self, Cause> {
        let audio = Audio::open(item, from_seconds)?;
        let early = ((from_seconds - audio.seconds()) * f64::from(audio.rate())) as usize;
        let mut playback = Self {
            powers: vec![0.0; audio.channels()],
            channel: 0,
            block: Vec::new().into_iter(),
            audio,
        };
        playback.by_ref().take(early).for_each(drop);
        Ok(playback)
    }

    /// Samples per second.
    pub fn rate(&self) -> u32 {
        self.audio.rate()
    }

    fn refill(&mut self) -> Option<()> {
        let memory = MEMORY_SECONDS * self.rate() as f32;
        let block = self.audio.next_block()?;
        let audible = |sample: &f32| {
            if sample.is_nan() {
                0.0
            } else {
                sample.clamp(-1.0, 1.0)
            }
        };
        for (power, samples) in self.powers.iter_mut().zip(block) {
            let energy: f32 = samples.iter().map(|sample| audible(sample).powi(2)).sum();
            *power = *power * (-(samples.len() as f32) / memory).exp() + energy;
        }
        for channel in 0..self.powers.len() {
            if self.powers[channel] > TAKEOVER * self.powers[self.channel] {
                self.channel = channel;
            }
        }
        self.block = block[self.channel]
            .iter()
            .map(audible)
            .collect::<Vec<_>>()
            .into_iter();
        Some(())
    }
}

impl Iterator for Playback {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        while self.block.len() == 0 {
            self.refill()?;
        }
        self.block.next()
    }
}
