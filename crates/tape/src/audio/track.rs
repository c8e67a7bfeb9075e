//! The sound of one file, as the audio library decodes it.

use symphonia::core::audio::{Channels, layouts};
use symphonia::core::codecs::audio::well_known as codecs;
use symphonia::core::codecs::audio::{
    AudioCodecId, AudioCodecParameters, AudioDecoder, AudioDecoderOptions,
};
use symphonia::core::errors::Error as LibraryError;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{self, FormatOptions, FormatReader, TrackType};
use symphonia::core::io::{MediaSource, MediaSourceStream, MediaSourceStreamOptions};
use symphonia::core::meta::{MetadataOptions, RawValue};
use symphonia::core::packet::Packet;
use symphonia::core::units::Duration;

use crate::Cause;
use crate::limits::check_shape;

pub(super) const RATE_CHANGES: &str = "the sample rate changes in mid-file";

/// Reading stops after this many unreadable packets in a row.
const MOST_BAD_PACKETS: usize = 1000;

/// A decoder keeps to the channels that it began with, so it is replaced after this many failures.
const FAILURES_PER_DECODER: usize = 3;

/// Fewer packets in a row at another sample rate are a picture or a tag, taken for sound.
const PACKETS_OF_A_NEW_RATE: usize = 8;

/// The longest silence that stands in for lost packets, in seconds.
const LONGEST_PATCH: i64 = 1;

/// A decoder needs some packets before the first that is to sound right.
const RUN_IN_SECONDS: f64 = 2.0;

/// Samples of 24 bits or more: little-endian, and big-endian.
const WIDE_CODECS: [(AudioCodecId, AudioCodecId); 4] = [
    (codecs::CODEC_ID_PCM_S24LE, codecs::CODEC_ID_PCM_S24BE),
    (codecs::CODEC_ID_PCM_S32LE, codecs::CODEC_ID_PCM_S32BE),
    (codecs::CODEC_ID_PCM_F32LE, codecs::CODEC_ID_PCM_F32BE),
    (codecs::CODEC_ID_PCM_F64LE, codecs::CODEC_ID_PCM_F64BE),
];

pub(super) struct Track {
    container: Box<dyn FormatReader>,
    id: u32,
    decoder: Box<dyn AudioDecoder>,
    rate: u32,
    /// The timestamp that the next packet has unless some were lost.
    next_timestamp: Option<i64>,
    is_big_endian: bool,
    /// Whether the file ended where the library expected more.
    pub is_broken_off: bool,
}

impl Track {
    /// The library takes wide samples in a MOV for little-endian, so the caller says
    /// if they are not.
    pub fn open(file: Box<dyn MediaSource>, is_big_endian: bool) -> Result<Self, Cause> {
        let container = symphonia::default::get_probe().probe(
            &Hint::new(),
            MediaSourceStream::new(file, MediaSourceStreamOptions::default()),
            FormatOptions::default(),
            MetadataOptions::default(),
        );
        let container = container.map_err(explain)?;
        let (id, decoder) = decoder_for(container.as_ref(), is_big_endian)?;
        Ok(Self {
            container,
            id,
            rate: shape(decoder.codec_params()).0,
            decoder,
            next_timestamp: None,
            is_big_endian,
            is_broken_off: false,
        })
    }

    pub fn rate(&self) -> u32 {
        self.rate
    }

    pub fn channels(&self) -> usize {
        shape(self.decoder.codec_params()).1
    }

    pub fn is_aac(&self) -> bool {
        self.decoder.codec_params().codec == codecs::CODEC_ID_AAC
    }

    /// The length that its header states, in seconds.
    pub fn stated_seconds(&self) -> Option<f64> {
        Some(self.header()?.num_frames? as f64 / f64::from(self.rate))
    }

    /// The tag that begins with these words.
    pub fn tag(&mut self, words: &str) -> Option<String> {
        let metadata = self.container.metadata();
        let mut tags = metadata.current()?.media.tags.iter();
        tags.find_map(|tag| match &tag.raw.value {
            RawValue::String(text) if text.starts_with(words) => Some(text.to_string()),
            _ => None,
        })
    }

    /// Fills the block, channel by channel, and says whether there was a packet to fill it from.
    /// An error says why the rest cannot be read.
    pub fn fill(&mut self, block: &mut Vec<Vec<f32>>) -> Result<bool, String> {
        let (mut failures, mut at_new_rate) = (0, 0);
        loop {
            let rate = match self.next_packet() {
                Ok(Some(packet)) => self.decode(packet, block),
                end @ (Ok(None) | Err(LibraryError::IoError(_))) => {
                    self.is_broken_off = end.is_err();
                    return Ok(false);
                }
                Err(error @ LibraryError::DecodeError(_)) => Err(error),
                Err(error) => return Err(error.to_string()),
            };
            match rate {
                Ok(rate) if rate == self.rate => return Ok(true),
                Ok(_) if at_new_rate == PACKETS_OF_A_NEW_RATE => return Err(RATE_CHANGES.into()),
                Ok(_) => at_new_rate += 1,
                Err(error) if failures == MOST_BAD_PACKETS => return Err(error.to_string()),
                Err(_) => {
                    (failures, at_new_rate) = (failures + 1, 0);
                    if failures % FAILURES_PER_DECODER == 0 {
                        self.renew_decoder().map_err(|cause| cause.to_string())?;
                    }
                }
            }
        }
    }

    /// Passes over a little less than so many seconds without decoding them, and says how many.
    pub fn skip(&mut self, seconds: f64) -> f64 {
        let Some(base) = self.header().and_then(|track| track.time_base) else {
            return 0.0;
        };
        let tick = f64::from(base.numer.get()) / f64::from(base.denom.get());
        let mut skipped = 0.0;
        while skipped < seconds - RUN_IN_SECONDS
            && let Ok(Some(packet)) = self.next_packet()
        {
            skipped += tick * packet.dur.get() as f64;
            self.next_timestamp = packet.pts.get().checked_add_unsigned(packet.dur.get());
        }
        skipped
    }

    fn header(&self) -> Option<&formats::Track> {
        self.container.tracks().iter().find(|it| it.id == self.id)
    }

    /// The samples that the encoder added at the end.
    fn padding(&self) -> u64 {
        self.header().and_then(|it| it.padding).map_or(0, u64::from)
    }

    fn next_packet(&mut self) -> Result<Option<Packet>, LibraryError> {
        loop {
            match self.container.next_packet() {
                Ok(Some(packet)) if packet.track_id != self.id => {}
                // Each part of a joined Ogg file has a track of its own.
                Err(LibraryError::ResetRequired) => {
                    let changed = |_| LibraryError::Unsupported("the format changes in mid-file");
                    self.renew_decoder().map_err(changed)?;
                    self.next_timestamp = None;
                }
                other => return other,
            }
        }
    }

    fn renew_decoder(&mut self) -> Result<(), Cause> {
        (self.id, self.decoder) = decoder_for(self.container.as_ref(), self.is_big_endian)?;
        Ok(())
    }

    /// Returns the sample rate of what it put in the block.
    fn decode(
        &mut self,
        mut packet: Packet,
        block: &mut Vec<Vec<f32>>,
    ) -> Result<u32, LibraryError> {
        let parameters = self.decoder.codec_params();
        // All that lies past the length in an MP3's header would be trimmed, even frames joined to it.
        let is_past_padding = || packet.trim_end.get() > self.padding();
        if parameters.codec == codecs::CODEC_ID_MP3 && is_past_padding() {
            packet.trim_end = Duration::ZERO;
        }
        let rate = if parameters.codec == codecs::CODEC_ID_PCM_S16LE {
            let (rate, channels) = shape(parameters);
            split_16_bit(&packet.data, channels, block);
            rate
        } else {
            let samples = self.decoder.decode(&packet)?;
            if samples.num_planes() == 0 {
                return Err(LibraryError::DecodeError("no channels"));
            }
            samples.copy_to_vecs_planar(block);
            samples.spec().rate()
        };

        let timestamp = packet.pts.get();
        let lost = timestamp.saturating_sub(self.next_timestamp.unwrap_or(timestamp));
        self.next_timestamp = Some(timestamp.saturating_add(packet.block_dur().get() as i64));
        if lost > 0 {
            let patch = lost.min(LONGEST_PATCH * i64::from(self.rate)) as usize;
            for channel in block {
                channel.splice(..0, std::iter::repeat_n(0.0, patch));
            }
        }
        Ok(rate)
    }
}

/// The library's decoder takes a sixth of all the time for this, the commonest encoding.
fn split_16_bit(bytes: &[u8], channels: usize, block: &mut Vec<Vec<f32>>) {
    let samples = bytes.as_chunks().0;
    let value = |sample: &[u8; 2]| f32::from(i16::from_le_bytes(*sample)) / 32_768.0;
    block.resize(channels, Vec::new());
    for (channel, block) in block.iter_mut().enumerate() {
        block.clear();
        if channels == 1 {
            block.extend(samples.iter().map(value));
        } else {
            let frames = samples.chunks_exact(channels);
            block.extend(frames.map(|frame| value(&frame[channel])));
        }
    }
}

/// The number of the container's audio track, and a decoder for it.
fn decoder_for(
    container: &dyn FormatReader,
    is_big_endian: bool,
) -> Result<(u32, Box<dyn AudioDecoder>), Cause> {
    let track = container.default_track(TrackType::Audio);
    let found = track.and_then(|track| Some((track.id, track.codec_params.as_ref()?.audio()?)));
    let no_sound = || Cause::Unsupported("a file with no sound, or sound in this codec,".into());
    let (id, parameters) = found.ok_or_else(no_sound)?;
    let (library, mut parameters) = (symphonia::default::get_codecs(), parameters.clone());
    if let Some(&(_, turned)) = WIDE_CODECS
        .iter()
        .find(|it| is_big_endian && it.0 == parameters.codec)
    {
        parameters.codec = turned;
    }
    // MP4 leaves this to each frame of MP3.
    if parameters.codec == codecs::CODEC_ID_MP3 && parameters.channels.is_none() {
        parameters.channels = Some(layouts::CHANNEL_LAYOUT_STEREO);
    }
    let check = |(rate, channels)| check_shape(rate, channels);
    match parameters.codec {
        // These two have a header of their own, which corrects the container's.
        codecs::CODEC_ID_AAC | codecs::CODEC_ID_ALAC => {}
        codec if library.get_audio_decoder(codec).is_none() => {}
        _ => check(shape(&parameters))?,
    }
    // CAF gives their packed width, where the library expects the unpacked one.
    if [codecs::CODEC_ID_PCM_ALAW, codecs::CODEC_ID_PCM_MULAW].contains(&parameters.codec) {
        (parameters.bits_per_sample, parameters.bits_per_coded_sample) = (None, None);
    }
    let name = match parameters.codec {
        codecs::CODEC_ID_AAC => "this kind of AAC (HE-AAC, or more than two channels)",
        codecs::CODEC_ID_OPUS => "Opus audio",
        codecs::CODEC_ID_SPEEX => "Speex audio",
        codecs::CODEC_ID_AC3 | codecs::CODEC_ID_EAC3 => "AC-3 audio",
        _ => "the codec in this file",
    };
    let decoder = library
        .make_audio_decoder(&parameters, &AudioDecoderOptions::default())
        .map_err(|error| match error {
            LibraryError::Unsupported(_) => Cause::Unsupported(name.into()),
            other => explain(other),
        })?;
    check(shape(decoder.codec_params()))?;
    Ok((id, decoder))
}

/// The sample rate and the number of channels.
fn shape(parameters: &AudioCodecParameters) -> (u32, usize) {
    let channels = parameters.channels.as_ref().map_or(0, Channels::count);
    (parameters.sample_rate.unwrap_or(0), channels)
}

fn explain(error: LibraryError) -> Cause {
    Cause::BadAudio(match error {
        LibraryError::IoError(_) => "it ends within its header".into(),
        LibraryError::DecodeError(what) | LibraryError::Unsupported(what) => what.into(),
        other => other.to_string(),
    })
}
