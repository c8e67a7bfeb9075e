//! Reads an audio file from start to end.

use std::ops::Range;
use std::sync::Arc;

use symphonia::core::io::{MediaSource, ReadOnlySource};

use super::format::Format;
use super::indexed::Indexed;
use super::meter::Meter;
use super::source::Parts;
use super::track::{RATE_CHANGES, Track};
use super::{aiff, wav};
use crate::file::{Stream, refuse_archive, skip};
use crate::{Cause, Item, doubts};

const AAC_FRAME_SAMPLES: f64 = 1024.0;

/// One of the files that were joined to make a recording, or the only one.
#[derive(Clone)]
pub(crate) struct Part {
    pub time: Range<f64>,
    /// The seconds that it lacks at its end, by its own account; infinite if it does not say.
    pub lack: f64,
    /// Its comment, if that lists [doubts](crate::doubts).
    pub doubts: Option<String>,
}

/// An audio file being read from start to end.
pub(crate) struct Audio {
    /// That of the current part.
    format: Format,
    /// Unless the format is read by its index.
    source: Option<Parts>,
    /// Those that have been begun.
    pub parts: Vec<Part>,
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
        let (source, mut opened) = if matches!(format, Format::Mp4 | Format::Caf) {
            let file = Indexed::open(item, format, meter.clone())?;
            let is_big_endian = file.is_big_endian;
            (
                None,
                Opened::of(Track::open(Box::new(file), is_big_endian)?),
            )
        } else {
            let mut stream = item.stream();
            skip(&mut stream, offset)?;
            let source = Parts::new(stream, format, meter.clone());
            let first = open_part(&source, format, item.size(), from_seconds, &meter)?;
            (Some(source), first)
        };
        let skipped = opened.skipped + opened.track.skip(from_seconds - opened.skipped);
        let Opened { track, doubts, .. } = opened;
        Ok(Self {
            format,
            source,
            parts: vec![Part {
                time: 0.0..0.0,
                lack: 0.0,
                doubts,
            }],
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

    pub fn is_aac(&self) -> bool {
        self.track.is_aac()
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
            self.close_part();
            let Some((format, source)) =
                (self.source.as_mut()).and_then(|it| Some((it.advance()?, it)))
            else {
                return Ok(false);
            };
            let next = open_part(source, format, self.size, 0.0, &self.meter);
            let Opened { track, doubts, .. } = next.map_err(|cause| cause.to_string())?;
            if track.rate() != self.rate() {
                return Err(RATE_CHANGES.into());
            }
            (self.format, self.track) = (format, track);
            let time = self.seconds()..self.seconds();
            self.parts.push(Part {
                time,
                lack: 0.0,
                doubts,
            });
        }
        Ok(true)
    }

    /// Notes where the current part has ended, and how much of it is missing.
    fn close_part(&mut self) {
        let end = self.seconds();
        let Some(part) = self.parts.last_mut() else {
            return;
        };
        part.time.end = end;
        let length = end - part.time.start;
        part.lack = match self.format {
            Format::Flac | Format::Mp3 => self.track.stated_seconds().map_or(0.0, |it| it - length),
            // It has lost at least the rest of a frame.
            Format::Aac if self.track.is_broken_off => {
                AAC_FRAME_SAMPLES / f64::from(self.track.rate())
            }
            Format::Ogg if self.track.is_broken_off => f64::INFINITY,
            _ => self.meter.take_shortfall() * length,
        };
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

/// A part whose header has been read.
struct Opened {
    track: Track,
    /// How many seconds of its start were left out.
    skipped: f64,
    doubts: Option<String>,
}

impl Opened {
    fn of(mut track: Track) -> Self {
        Self {
            doubts: track.tag(doubts::HEADING),
            skipped: 0.0,
            track,
        }
    }
}

fn open_part(
    source: &Parts,
    format: Format,
    size: u64,
    from: f64,
    meter: &Arc<Meter>,
) -> Result<Opened, Cause> {
    let stream: Stream = Box::new(source.clone());
    let file: Box<dyn MediaSource> = match format {
        Format::Wav => {
            let wav::Repaired {
                stream,
                skipped,
                comment,
            } = wav::repair(stream, size, from, meter.clone())?;
            return Ok(Opened {
                track: Track::open(Box::new(ReadOnlySource::new(stream)), false)?,
                skipped,
                doubts: comment.filter(|text| text.starts_with(doubts::HEADING)),
            });
        }
        Format::Aiff => aiff::repair(stream, size, meter.clone())?,
        Format::Mp4 | Format::Caf => {
            return Err(Cause::Unsupported(
                "an M4A, MP4 or CAF that is joined to another file".into(),
            ));
        }
        Format::Other(name) => return Err(Cause::Unsupported(name.into())),
        _ => Box::new(ReadOnlySource::new(stream)),
    };
    Track::open(file, false).map(Opened::of)
}
