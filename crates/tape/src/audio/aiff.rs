//! Repairs AIFF headers.

use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::sync::Arc;

use symphonia::core::io::{MediaSource, ReadOnlySource};

use super::chunks::{self, Samples, field};
use super::meter::Meter;
use crate::Cause;
use crate::file::{Stream, read_up_to, skip};
use crate::limits::check_shape;

/// The audio library wants a length, and stops early where the file does.
const GREATEST_LENGTH: u32 = u32::MAX - 1023;

/// The audio of an AIFF file of `size` bytes, as the audio library accepts it.
pub(super) fn repair(
    mut file: Stream,
    size: u64,
    meter: Arc<Meter>,
) -> Result<Box<dyn MediaSource>, Cause> {
    let start = read_up_to(&mut file, 12)?;
    let form: [u8; 4] = field(&start, 8).unwrap_or_default();
    let mut file: Stream = Box::new(Cursor::new(start).chain(file));
    let mut format = None;
    let length = chunks::read_header(&mut file, u32::from_be_bytes, "SSND", |name, body| {
        if name == b"COMM" {
            format = Some(body);
        }
    })?;
    let missing = || Cause::BadAudio("no format is given before the audio".into());
    let format = format.ok_or_else(missing)?;
    let padding = field(&read_up_to(&mut file, 8)?, 0).map_or(0, u32::from_be_bytes);
    let before_samples = 8 + skip(&mut file, padding.into())?;
    let length = u64::from(length).saturating_sub(before_samples);
    let samples = Samples::new(file, length, size, u32::from_be_bytes, meter);
    if field(&format, 18) == Some(*b"ima4") {
        return Ok(Box::new(Ima4::new(&format, samples)?));
    }
    let header = [
        &b"FORM"[..],
        &u32::MAX.to_be_bytes(),
        &form,
        b"COMM",
        &(format.len() as u32).to_be_bytes(),
        &format,
        &vec![0; format.len() % 2],
        b"SSND",
        &GREATEST_LENGTH.to_be_bytes(),
        &[0; 8],
    ];
    Ok(Box::new(ReadOnlySource::new(
        Cursor::new(header.concat()).chain(samples),
    )))
}

/// Apple's ADPCM behind the header of a CAF file, which is where the library reads it.
struct Ima4 {
    stream: Stream,
    header_length: u64,
}

impl Ima4 {
    /// `format` is the body of the AIFF file's format chunk.
    fn new(format: &[u8], samples: Samples) -> Result<Self, Cause> {
        const BLOCK_BYTES: u32 = 34;
        const BLOCK_SAMPLES: u32 = 64;
        let word = |at| field(format, at).map_or(0, u16::from_be_bytes);
        // The rate is a float of 80 bits: a biased exponent, and then the digits.
        let digits = field(format, 10).map_or(0, u32::from_be_bytes);
        let rate = f64::from(digits) * (f64::from(word(8)) - 16_383.0 - 31.0).exp2();
        let channels = u32::from(word(0));
        check_shape(rate as u32, channels as usize)?;
        let header = [
            &b"caff\0\x01\0\0desc"[..],
            &32_u64.to_be_bytes(),
            &rate.to_be_bytes(),
            b"ima4\0\0\0\0",
            &[BLOCK_BYTES * channels, BLOCK_SAMPLES, channels, 0]
                .map(u32::to_be_bytes)
                .concat(),
            b"data",
            &(-1_i64).to_be_bytes(),
            &[0; 4],
        ]
        .concat();
        Ok(Self {
            header_length: header.len() as u64,
            stream: Box::new(Cursor::new(header).chain(samples)),
        })
    }
}

impl Read for Ima4 {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stream.read(buffer)
    }
}

impl Seek for Ima4 {
    fn seek(&mut self, _: SeekFrom) -> io::Result<u64> {
        Err(io::ErrorKind::NotSeekable.into())
    }
}

impl MediaSource for Ima4 {
    fn is_seekable(&self) -> bool {
        false
    }

    /// The library looks for chunks up to here, and then reads sound of unstated length to its end.
    fn byte_len(&self) -> Option<u64> {
        Some(self.header_length)
    }
}
