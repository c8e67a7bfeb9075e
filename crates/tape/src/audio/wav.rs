//! Repairs WAV headers, whose format chunks also come in odd sizes and contradict themselves.

use std::io::{Cursor, Read};
use std::sync::Arc;

use memchr::memmem;

use super::chunks::{self, Samples, field};
use super::meter::Meter;
use crate::Cause;
use crate::file::{Stream, skip};
use crate::limits::check_shape;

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

/// The audio of a WAV file, as a stream that the audio library accepts.
pub(super) struct Repaired {
    pub stream: Stream,
    /// How much of the start was left out, in seconds.
    pub skipped: f64,
    pub comment: Option<String>,
}

/// Repairs a WAV file of `size` bytes, leaving out up to `skip_seconds` where that is cheap.
pub(super) fn repair(
    mut file: Stream,
    size: u64,
    skip_seconds: f64,
    meter: Arc<Meter>,
) -> Result<Repaired, Cause> {
    let (mut format, mut length_in_64_bits, mut comment) = (None, 0, None);
    let length = chunks::read_header(
        &mut file,
        u32::from_le_bytes,
        "data",
        |name, body| match name {
            b"fmt " => format = Some(body),
            b"ds64" => length_in_64_bits = field(&body, 8).map_or(0, u64::from_le_bytes),
            b"LIST" => comment = comment_in(&body).or(comment.take()),
            _ => {}
        },
    )?;
    let bad = |what: &str| Cause::BadAudio(what.into());
    let format = format.ok_or_else(|| bad("no format is given before the audio"))?;
    let format = SampleFormat::parse(&format).ok_or_else(|| bad("the format is cut short"))?;
    let length = match length {
        UNKNOWN_LENGTH => length_in_64_bits,
        length => length.into(),
    };

    let mut stream: Stream = Box::new(Samples::new(file, length, size, u32::from_le_bytes, meter));
    let mut skipped = 0.0;
    if format.encoding != MP3 {
        let format = format.tidied()?;
        if !matches!(format.encoding, MICROSOFT_ADPCM | IMA_ADPCM) {
            let frames = (skip_seconds * f64::from(format.rate)) as u64;
            let block = u64::from(format.block_size);
            let frames = skip(&mut stream, frames.saturating_mul(block))? / block;
            skipped = frames as f64 / f64::from(format.rate);
        }
        stream = Box::new(Cursor::new(format.header()).chain(stream));
    }
    Ok(Repaired {
        stream,
        skipped,
        comment,
    })
}

/// Whether the file that begins so is a wrapper around frames of MP3.
pub(super) fn holds_mp3(head: &[u8]) -> bool {
    let format =
        memmem::find(head, b"fmt ").and_then(|at| SampleFormat::parse(head.get(at + 8..)?));
    format.is_some_and(|format| format.encoding == MP3)
}

/// The comment among a list of tags.
fn comment_in(list: &[u8]) -> Option<String> {
    let text = list.get(memmem::find(list, b"ICMT")? + 8..)?;
    Some(String::from_utf8_lossy(text.split(|&byte| byte == 0).next()?).into_owned())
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
