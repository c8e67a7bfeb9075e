//! What WAV and AIFF have in common: a header of named chunks, and then the samples.
//!
//! Recorders leave lengths unset, stale or wrapped, and pad chunks or fail to. The samples are
//! nearly always fine. So only the essentials are taken from the header, and the audio library is
//! given the samples behind a plain new one.

use std::io::{self, Cursor, Read};
use std::sync::Arc;

use super::meter::Meter;
use crate::Cause;
use crate::file::{Stream, read_up_to, skip};

/// More chunks than this before the audio mean that the header is garbage.
const MOST_CHUNKS: usize = 1000;

/// No chunk that is needed is longer: a comment may list the doubts of six hours of bytes.
const LONGEST_BODY: u32 = 16 << 20;

/// How a length is stored.
pub(super) type ByteOrder = fn([u8; 4]) -> u32;

/// Reads up to the body of the chunk named `samples`, and returns that chunk's stated length.
/// `visit` is given the name and the start of each chunk on the way.
pub(super) fn read_header(
    file: &mut Stream,
    order: ByteOrder,
    samples: &str,
    mut visit: impl FnMut(&[u8], Vec<u8>),
) -> Result<u32, Cause> {
    skip(file, 12)?;
    let mut may_be_padded = false;
    for _ in 0..MOST_CHUNKS {
        let mut header = read_up_to(file, 8)?;
        if may_be_padded && header.first().is_some_and(|byte| !byte.is_ascii_graphic()) {
            header.remove(0);
            header.extend(read_up_to(file, 1)?);
        }
        let Some(length) = field(&header, 4).map(order) else {
            break;
        };
        if header.starts_with(samples.as_bytes()) {
            return Ok(length);
        }
        let body = read_up_to(file, length.min(LONGEST_BODY).into())?;
        skip(file, u64::from(length) - body.len() as u64)?;
        visit(&header[..4], body);
        may_be_padded = length % 2 == 1;
    }
    Err(Cause::BadAudio("the header leads to no audio".into()))
}

pub(super) fn field<const N: usize>(bytes: &[u8], at: usize) -> Option<[u8; N]> {
    bytes.get(at..)?.first_chunk().copied()
}

/// The samples. Their stated length is believed only if a tag or chunk follows it: a recorder that
/// crashed, or passed 4 GiB, states too little.
pub(super) struct Samples {
    file: Stream,
    stated_length: u64,
    until_stated_end: Option<u64>,
    file_size: u64,
    order: ByteOrder,
    meter: Arc<Meter>,
}

impl Samples {
    /// A stated length of 0 is none.
    pub fn new(
        file: Stream,
        stated_length: u64,
        file_size: u64,
        order: ByteOrder,
        meter: Arc<Meter>,
    ) -> Self {
        Self {
            file,
            stated_length,
            until_stated_end: (stated_length > 0).then_some(stated_length),
            file_size,
            order,
            meter,
        }
    }

    fn begins_chunk(&self, bytes: &[u8]) -> bool {
        let Some(length) = field(bytes, 4).map(self.order) else {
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
        if count == 0 && !buffer.is_empty() {
            (self.meter).note_shortfall(self.stated_length - *remaining, self.stated_length);
        }
        Ok(count)
    }
}
