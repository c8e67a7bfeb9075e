//! Reads an audio file from start to end.

use std::sync::Arc;

use symphonia::core::io::ReadOnlySource;

use super::format::Format;
use super::indexed::Indexed;
use super::source::{Meter, Parts};
use super::track::{RATE_CHANGES, Track};
use super::{aiff, wav};
use crate::file::{Stream, refuse_archive, skip};
use crate::{Cause, Item};

/// An audio file being read from start to end.
pub(crate) struct Audio {
    format: Format,
    /// Unless the format is read by its index.
    parts: Option<Parts>,
    track: Track,
    channels: usize,
    size: u64,
    meter: Arc<Meter>,
    /// The current block, channel by channel.
    block: Vec<Vec<f32>>,
    /// The number of samples per channel before the next block.
    position: u64,
    has_ended: bool,
}

impl Audio {
    /// Opens the item at `from_seconds` or before that.
    pub fn open(item: &Item, from_seconds: f64) -> Result<Self, Cause> {
        item.check_unpacks()?;
        refuse_archive(item)?;
        let (format, offset) = Format::of(item.stream())?.ok_or(Cause::NotAudio)?;
        let meter = Arc::<Meter>::default();
        let (parts, (mut track, mut skipped)) = if matches!(format, Format::Mp4 | Format::Caf) {
            let file = Indexed::open(item, format, meter.clone())?;
            (None, (Track::open(Box::new(file))?, 0.0))
        } else {
            let mut stream = item.stream();
            skip(&mut stream, offset)?;
            let parts = Parts::new(stream, format, meter.clone());
            let first = open_part(&parts, format, item.size(), from_seconds)?;
            (Some(parts), first)
        };
        skipped += track.skip(from_seconds - skipped);
        Ok(Self {
            format,
            parts,
            channels: track.channels(),
            size: item.size(),
            meter,
            block: Vec::new(),
            position: (skipped * f64::from(track.rate())).round() as u64,
            track,
            has_ended: false,
        })
    }

    pub fn rate(&self) -> u32 {
        self.track.rate()
    }

    pub fn channels(&self) -> usize {
        self.channels
    }

    /// The time at which the next block begins.
    pub fn seconds(&self) -> f64 {
        self.position as f64 / f64::from(self.rate())
    }

    /// The share of the file that has been read, from 0 to 1.
    pub fn progress(&self) -> f32 {
        (self.meter.bytes_read() as f32 / self.size as f32).min(1.0)
    }

    /// Why reading ended early, or cannot be trusted.
    pub fn read_error(&self) -> Option<String> {
        self.meter.error()
    }

    /// The next samples of each channel; `None` at the end. Packets that are corrupt become
    /// silence, which the demodulator reports if it matters.
    pub fn next_block(&mut self) -> Option<&[Vec<f32>]> {
        self.has_ended = self.has_ended
            || !self.fill().unwrap_or_else(|why| {
                self.meter.note(&format!("audio was left unread: {why}"));
                false
            });
        if self.has_ended {
            return None;
        }
        if self.block.len() != self.channels {
            self.fit_channels();
        }
        self.position += self.block[0].len() as u64;
        Some(&self.block)
    }

    /// Fills the block from this part or a later one, and says whether there was any more.
    fn fill(&mut self) -> Result<bool, String> {
        while !self.track.fill(&mut self.block)? {
            if !self.parts.as_mut().is_some_and(Parts::advance) {
                return Ok(false);
            }
            if let Some(parts) = &self.parts {
                let next = open_part(parts, self.format, self.size, 0.0);
                let (next, _) = next.map_err(|cause| cause.to_string())?;
                if next.rate() != self.rate() {
                    return Err(RATE_CHANGES.into());
                }
                self.track = next;
            }
        }
        Ok(true)
    }

    /// A later part may have other channels than the first. Of too many, the loudest are kept.
    fn fit_channels(&mut self) {
        let energy = |samples: &[f32]| samples.iter().map(|sample| sample * sample).sum::<f32>();
        while self.block.len() > self.channels {
            let last = self.block.pop().unwrap_or_default();
            // Channels of like loudness must not take turns, as they may differ in phase.
            if energy(&last) > 4.0 * energy(&self.block[0]) {
                self.block[0] = last;
            }
        }
        self.block.resize(self.channels, self.block[0].clone());
    }
}

/// The current part's track, and how many seconds of its start were left out.
fn open_part(parts: &Parts, format: Format, size: u64, from: f64) -> Result<(Track, f64), Cause> {
    let (mut stream, mut skipped): (Stream, _) = (Box::new(parts.clone()), 0.0);
    match format {
        Format::Wav => (stream, skipped) = wav::repair(stream, size, from)?,
        Format::Aiff => stream = aiff::repair(stream, size)?,
        Format::Other(name) => return Err(Cause::Unsupported(name.into())),
        _ => {}
    }
    Ok((Track::open(Box::new(ReadOnlySource::new(stream)))?, skipped))
}
