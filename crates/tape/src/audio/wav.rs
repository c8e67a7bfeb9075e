//! Repairs WAV headers.
//!
//! Recorders leave lengths unset, stale or wrapped, pad chunks or fail to, and write format chunks
//! of odd sizes. The samples are nearly always fine. So only the essentials are taken from the
//! header, and the audio library is given the samples behind a plain new one.

use std::io::{self, Cursor, Read};

use super::check_shape;
use crate::Cause;
use crate::file::{Stream, read_up_to, skip};

const PCM: u16 = 0x01;
const MICROSOFT_ADPCM: u16 = 0x02;
const FLOAT: u16 = 0x03;
const A_LAW: u16 = 0x06;
const MU_LAW: u16 = 0x07;
const IMA_ADPCM: u16 = 0x11;
const MP3: u16 = 0x55;
const EXTENSIBLE: u16 = 0xFFFE;

/// The length that a recorder writes when it cannot know it.
const UNKNOWN_LENGTH: u32 = u32::MAX;

/// More chunks than this before the audio mean that the header is garbage.
const MOST_CHUNKS: usize = 1000;

/// The audio of a WAV file, as a stream that the audio library accepts.
pub(super) struct Repaired {
    pub stream: Stream,
    /// How much of the start was left out, in seconds.
    pub skipped: f64,
}

/// Repairs a WAV file of `size` bytes, leaving out up to `skip_seconds` where that is cheap.
pub(super) fn repair(mut file: Stream, size: u64, skip_seconds: f64) -> Result<Repaired, Cause> {
    let (format, stated_length) = read_header(&mut file)?;
    let samples = Samples {
        file,
        until_stated_end: stated_length,
        file_size: size,
    };
    let mut samples: Stream = Box::new(samples);
    if format.encoding == MP3 {
        return Ok(Repaired {
            stream: samples,
            skipped: 0.0,
        });
    }
    let format = format.tidied()?;
    let mut skipped = 0.0;
    if !matches!(format.encoding, MICROSOFT_ADPCM | IMA_ADPCM) {
        let frames = (skip_seconds * f64::from(format.rate)) as u64;
        skip(
            &mut samples,
            frames.saturating_mul(format.block_size.into()),
        )?;
        skipped = frames as f64 / f64::from(format.rate);
    }
    let stream = Box::new(Cursor::new(format.header()).chain(samples));
    Ok(Repaired { stream, skipped })
}

/// Reads up to the first sample. Returns the format, and the audio's length if one is stated.
fn read_header(file: &mut Stream) -> Result<(SampleFormat, Option<u64>), Cause> {
    let bad = |what: &str| Cause::BadAudio(what.into());
    skip(file, 12)?;
    let mut format = None;
    let mut length_in_64_bits = None;
    let mut may_be_padded = false;
    for _ in 0..MOST_CHUNKS {
        let mut header = read_up_to(file, 8)?;
        if may_be_padded && header.first().is_some_and(|byte| !byte.is_ascii_graphic()) {
            header.remove(0);
            header.extend(read_up_to(file, 1)?);
        }
        let Some(length) = field(&header, 4).map(u32::from_le_bytes) else {
            break;
        };
        if header.starts_with(b"data") {
            let format = format.ok_or_else(|| bad("no format is given before the audio"))?;
            let length = match length {
                UNKNOWN_LENGTH => length_in_64_bits,
                length => Some(length.into()),
            };
            return Ok((format, length.filter(|&length| length > 0)));
        }
        let body = read_up_to(file, length.min(64).into())?;
        skip(file, u64::from(length) - body.len() as u64)?;
        if header.starts_with(b"fmt ") {
            format =
                Some(SampleFormat::parse(&body).ok_or_else(|| bad("the format is cut short"))?);
        } else if header.starts_with(b"ds64") {
            length_in_64_bits = field(&body, 8).map(u64::from_le_bytes);
        }
        may_be_padded = length % 2 == 1;
    }
    Err(bad("the header leads to no audio"))
}

fn field<const N: usize>(bytes: &[u8], at: usize) -> Option<[u8; N]> {
    bytes.get(at..)?.first_chunk().copied()
}

/// The contents of a format chunk.
struct SampleFormat {
    encoding: u16,
    channels: u16,
    rate: u32,
    block_size: u16,
    bits: u16,
}

impl SampleFormat {
    fn parse(chunk: &[u8]) -> Option<Self> {
        let word = |at| field(chunk, at).map(u16::from_le_bytes);
        Some(Self {
            encoding: match word(0)? {
                EXTENSIBLE => word(24)?,
                encoding => encoding,
            },
            channels: word(2)?,
            rate: u32::from_le_bytes(field(chunk, 4)?),
            block_size: word(12)?,
            bits: word(14)?,
        })
    }

    /// Checks the fields, and makes the redundant ones agree.
    fn tidied(mut self) -> Result<Self, Cause> {
        check_shape(self.rate, self.channels.into())?;
        let stated_width = self.block_size / self.channels;
        let width = match (self.encoding, self.bits) {
            // 20 or 24 bits may be stored in the top of four bytes.
            (PCM, 17..=24) if stated_width == 4 => 4,
            (PCM, 1..=32) | (FLOAT, 32 | 64) => self.bits.div_ceil(8),
            (A_LAW | MU_LAW, _) => 1,
            (MICROSOFT_ADPCM | IMA_ADPCM, 4) if stated_width >= 8 && self.channels <= 2 => {
                return Ok(self);
            }
            (PCM | FLOAT | MICROSOFT_ADPCM | IMA_ADPCM, bits) => {
                let block = self.block_size;
                let claim = format!("the header claims {bits}-bit samples in {block}-byte blocks");
                return Err(Cause::BadAudio(claim));
            }
            (other, _) => return Err(Cause::Unsupported(format!("WAV encoding {other:#06x}"))),
        };
        self.bits = width * 8;
        self.block_size = width * self.channels;
        Ok(self)
    }

    /// A header for audio of unknown length in this format.
    fn header(&self) -> Vec<u8> {
        // The library works out ADPCM's parameters itself, but wants room left for them.
        let extension: u16 = match self.encoding {
            MICROSOFT_ADPCM => 32,
            IMA_ADPCM => 2,
            _ => 0,
        };
        let bytes_per_second = self.rate.saturating_mul(self.block_size.into());
        [
            &b"RIFF"[..],
            &UNKNOWN_LENGTH.to_le_bytes(),
            b"WAVEfmt ",
            &(18 + u32::from(extension)).to_le_bytes(),
            &self.encoding.to_le_bytes(),
            &self.channels.to_le_bytes(),
            &self.rate.to_le_bytes(),
            &bytes_per_second.to_le_bytes(),
            &self.block_size.to_le_bytes(),
            &self.bits.to_le_bytes(),
            &extension.to_le_bytes(),
            &vec![0; extension.into()],
            b"data",
            &UNKNOWN_LENGTH.to_le_bytes(),
        ]
        .concat()
    }
}

/// The samples. Their stated length is believed only if a tag or chunk follows it: a recorder that
/// crashed, or passed 4 GiB, states too little.
struct Samples {
    file: Stream,
    until_stated_end: Option<u64>,
    file_size: u64,
}

impl Samples {
    fn begins_chunk(&self, bytes: &[u8]) -> bool {
        let Some(length) = field(bytes, 4).map(u32::from_le_bytes) else {
            return true;
        };
        let is_letter = |byte: &u8| byte.is_ascii_alphanumeric() || b" _".contains(byte);
        bytes.starts_with(b"ID3")
            || bytes.starts_with(b"TAG")
            || (bytes[..4].iter().all(is_letter) && u64::from(length) < self.file_size)
    }
}

impl Read for Samples {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.until_stated_end == Some(0) {
            self.until_stated_end = None;
            let next = read_up_to(&mut self.file, 9)?;
            if self.begins_chunk(&next) || self.begins_chunk(&next[1..]) {
                // Read to the end all the same, where a zip's checksum is verified.
                skip(&mut self.file, u64::MAX)?;
            } else {
                let rest = std::mem::replace(&mut self.file, Box::new(io::empty()));
                self.file = Box::new(Cursor::new(next).chain(rest));
            }
        }
        let Some(remaining) = &mut self.until_stated_end else {
            return self.file.read(buffer);
        };
        let count = self.file.by_ref().take(*remaining).read(buffer)?;
        *remaining -= count as u64;
        Ok(count)
    }
}
