//! Repairs AIFF headers.

use std::io::{Cursor, Read};

use super::chunks::{self, Samples, field};
use crate::Cause;
use crate::file::{Stream, read_up_to, skip};

/// The audio library wants a length, and stops early where the file does.
const GREATEST_LENGTH: u32 = u32::MAX - 1023;

/// The audio of an AIFF file of `size` bytes, as a stream that the audio library accepts.
pub(super) fn repair(mut file: Stream, size: u64) -> Result<Stream, Cause> {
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
    let length = u64::from(length).saturating_sub(before_samples);
    let samples = Samples {
        file,
        until_stated_end: (length > 0).then_some(length),
        file_size: size,
        order: u32::from_be_bytes,
    };
    Ok(Box::new(Cursor::new(header.concat()).chain(samples)))
}
