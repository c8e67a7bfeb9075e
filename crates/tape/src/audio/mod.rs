//! Turns an audio file into blocks of samples.

mod format;
mod player;
mod wav;

use std::io::{self, Read};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use symphonia::core::codecs::audio::well_known::CODEC_ID_PCM_S16LE;
use symphonia::core::codecs::audio::{AudioDecoder, AudioDecoderOptions};
use symphonia::core::errors::Error as LibraryError;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatOptions, FormatReader, TrackType};
use symphonia::core::io::{MediaSourceStream, MediaSourceStreamOptions, ReadOnlySource};
use symphonia::core::meta::MetadataOptions;

use crate::file::{Stream, skip};
use crate::{Cause, Item, limits};
use format::Format;
pub use format::is_audio_or_zip;
pub use player::Player;

/// Reading stops after this many unreadable packets in a row.
const MOST_BAD_PACKETS: usize = 1000;

/// The longest silence that stands in for lost packets, in seconds.
const LONGEST_PATCH: i64 = 1;

/// An audio file being read from start to end.
pub(crate) struct Audio {
    container: Box<dyn FormatReader>,
    track: Track,
    size: u64,
    watch: Arc<Watch>,
    /// The current block, channel by channel.
    block: Vec<Vec<f32>>,
    /// The number of samples per channel before the next block.
    position: u64,
    /// The timestamp that the next packet has unless some were lost.
    next_timestamp: Option<i64>,
}

struct Track {
    id: u32,
    rate: u32,
    channels: usize,
    decoder: Box<dyn AudioDecoder>,
}

/// What happens to the file underneath the audio library.
#[derive(Default)]
struct Watch {
    bytes_read: AtomicU64,
    error: OnceLock<String>,
}

/// Counts the bytes read. Notes a read error and ends there, so that nothing before it is lost.
struct Watched(Stream, Arc<Watch>);

impl Read for Watched {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Self(stream, watch) = self;
        let count = stream.read(buffer).unwrap_or_else(|error| {
            watch.error.get_or_init(|| error.to_string());
            0
        });
        watch.bytes_read.fetch_add(count as u64, Ordering::Relaxed);
        Ok(count)
    }
}

impl Audio {
    /// Opens the item at `from_seconds` or, if its format cannot skip, before that.
    pub fn open(item: &Item, from_seconds: f64) -> Result<Self, Cause> {
        item.check_unpacks()?;
        let (format, offset) = Format::of(item.stream())?.ok_or(Cause::NotAudio)?;
        let watch = Arc::<Watch>::default();
        let mut stream: Stream = Box::new(Watched(item.stream(), watch.clone()));
        skip(&mut stream, offset)?;
        let mut skipped = 0.0;
        match format {
            Format::Wav => {
                wav::Repaired { stream, skipped } = wav::repair(stream, item.size(), from_seconds)?;
            }
            Format::Other(name) => return Err(Cause::Unsupported(name.into())),
            Format::Aiff | Format::Flac | Format::Ogg | Format::Mp3 => {}
        }

        let source = Box::new(ReadOnlySource::new(stream));
        let container = symphonia::default::get_probe().probe(
            &Hint::new(),
            MediaSourceStream::new(source, MediaSourceStreamOptions::default()),
            FormatOptions::default(),
            MetadataOptions::default(),
        );
        let container = container.map_err(explain)?;
        let track = Track::of(container.as_ref())?;
        Ok(Self {
            container,
            size: item.size(),
            watch,
            block: Vec::new(),
            position: (skipped * f64::from(track.rate)).round() as u64,
            next_timestamp: None,
            track,
        })
    }

    pub fn rate(&self) -> u32 {
        self.track.rate
    }

    pub fn channels(&self) -> usize {
        self.track.channels
    }

    /// The time at which the next block begins.
    pub fn seconds(&self) -> f64 {
        self.position as f64 / f64::from(self.rate())
    }

    /// The share of the file that has been read, from 0 to 1.
    pub fn progress(&self) -> f32 {
        (self.watch.bytes_read.load(Ordering::Relaxed) as f32 / self.size as f32).min(1.0)
    }

    /// Why reading ended early, or cannot be trusted.
    pub fn read_error(&self) -> Option<String> {
        self.watch.error.get().cloned()
    }

    /// The next samples of each channel; `None` at the end. Packets that are corrupt become
    /// silence, which the demodulator reports if it matters.
    pub fn next_block(&mut self) -> Option<&[Vec<f32>]> {
        let mut last_error = None;
        for _ in 0..MOST_BAD_PACKETS {
            match self.decode_packet() {
                Ok(true) => {
                    self.position += self.block[0].len() as u64;
                    return Some(&self.block);
                }
                Ok(false) => return None,
                Err(LibraryError::DecodeError(what)) => last_error = Some(what.to_owned()),
                Err(error) => {
                    last_error = Some(error.to_string());
                    break;
                }
            }
        }
        self.watch
            .error
            .get_or_init(|| last_error.unwrap_or_default());
        None
    }

    /// Fills the block, and says whether there was a packet to fill it from.
    fn decode_packet(&mut self) -> Result<bool, LibraryError> {
        let packet = loop {
            match self.container.next_packet() {
                Ok(Some(packet)) if packet.track_id == self.track.id => break packet,
                Ok(Some(_)) => {}
                // A file that is cut short simply ends.
                Ok(None) | Err(LibraryError::IoError(_)) => return Ok(false),
                Err(LibraryError::ResetRequired) => self.follow_chain()?,
                Err(error) => return Err(error),
            }
        };
        if self.track.decoder.codec_params().codec == CODEC_ID_PCM_S16LE {
            self.split_16_bit(&packet.data);
        } else {
            let samples = match self.track.decoder.decode(&packet) {
                Err(LibraryError::IoError(_)) => Err(LibraryError::DecodeError("short packet")),
                other => other,
            }?;
            if samples.num_planes() == 0 {
                return Err(LibraryError::DecodeError("no channels"));
            }
            samples.copy_to_vecs_planar(&mut self.block);
        }

        let timestamp = packet.pts.get();
        let lost = timestamp.saturating_sub(self.next_timestamp.unwrap_or(timestamp));
        let length = packet.block_dur().get() as i64;
        self.next_timestamp = Some(timestamp.saturating_add(length));
        if lost > 0 {
            let patch = lost.min(LONGEST_PATCH * i64::from(self.track.rate)) as usize;
            for channel in &mut self.block {
                channel.splice(..0, std::iter::repeat_n(0.0, patch));
            }
        }
        if self.block.len() != self.track.channels {
            self.block
                .resize(self.track.channels, self.block[0].clone());
        }
        Ok(true)
    }

    /// The library's decoder takes a sixth of all the time for this, the commonest encoding.
    fn split_16_bit(&mut self, bytes: &[u8]) {
        let samples = bytes.as_chunks().0;
        let value = |sample: &[u8; 2]| f32::from(i16::from_le_bytes(*sample)) / 32_768.0;
        let channels = self.track.channels;
        self.block.resize(channels, Vec::new());
        for (channel, block) in self.block.iter_mut().enumerate() {
            block.clear();
            if channels == 1 {
                block.extend(samples.iter().map(value));
            } else {
                block.extend(
                    samples
                        .chunks_exact(channels)
                        .map(|frame| value(&frame[channel])),
                );
            }
        }
    }

    /// Ogg files may be joined end to end, and each part needs a new decoder.
    fn follow_chain(&mut self) -> Result<(), LibraryError> {
        match Track::of(self.container.as_ref()) {
            Ok(next) if next.rate == self.track.rate => {
                self.track = Track {
                    channels: self.track.channels,
                    ..next
                };
                self.next_timestamp = None;
                Ok(())
            }
            _ => Err(LibraryError::Unsupported("the format changes in mid-file")),
        }
    }
}

impl Track {
    fn of(container: &dyn FormatReader) -> Result<Self, Cause> {
        let unknown = || Cause::Unsupported("the codec in this file".into());
        let track = container
            .default_track(TrackType::Audio)
            .ok_or_else(unknown)?;
        let parameters = track.codec_params.as_ref().and_then(|any| any.audio());
        let parameters = parameters.ok_or_else(unknown)?;
        let rate = parameters.sample_rate.unwrap_or(0);
        let channels = parameters
            .channels
            .as_ref()
            .map_or(0, symphonia::core::audio::Channels::count);
        check_shape(rate, channels)?;
        let decoder = symphonia::default::get_codecs()
            .make_audio_decoder(parameters, &AudioDecoderOptions::default())
            .map_err(|error| match error {
                LibraryError::Unsupported(_) => unknown(),
                other => explain(other),
            })?;
        Ok(Self {
            id: track.id,
            rate,
            channels,
            decoder,
        })
    }
}

fn check_shape(rate: u32, channels: usize) -> Result<(), Cause> {
    if !limits::SAMPLE_RATES.contains(&rate) {
        let (lowest, highest) = limits::SAMPLE_RATES.into_inner();
        return Err(Cause::BeyondLimit(format!(
            "the header gives a sample rate of {rate} Hz; {lowest} to {highest} can be read"
        )));
    }
    if !(1..=limits::CHANNELS).contains(&channels) {
        let most = limits::CHANNELS;
        return Err(Cause::BeyondLimit(format!(
            "the header gives {channels} channels; 1 to {most} can be read"
        )));
    }
    Ok(())
}

fn explain(error: LibraryError) -> Cause {
    Cause::BadAudio(match error {
        LibraryError::IoError(_) => "it ends within its header".into(),
        LibraryError::DecodeError(what) | LibraryError::Unsupported(what) => what.into(),
        other => other.to_string(),
    })
}
