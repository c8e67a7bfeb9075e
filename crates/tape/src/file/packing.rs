//! Unpacks a zip's member as a stream.
//!
//! The `zip` crate's member readers borrow the archive, while ours must outlive it and cross
//! threads, so a member is inflated here from its place in the file.

use std::io::{self, Read};

use flate2::CrcReader;
use flate2::read::DeflateDecoder;

use super::store::Store;
use super::stream::Stream;

/// Where a member lies in its zip, and how it is packed.
#[derive(Clone, Copy)]
pub(super) struct Packing {
    pub start: u64,
    pub packed_size: u64,
    pub method: Method,
    pub checksum: u32,
}

#[derive(Clone, Copy)]
pub(super) enum Method {
    Stored,
    Deflated,
    Encrypted,
    Unknown,
}

impl Packing {
    /// Why the member cannot be unpacked, if it cannot.
    pub fn obstacle(self) -> Option<&'static str> {
        match self.method {
            Method::Stored | Method::Deflated => None,
            Method::Encrypted => Some("needs a password"),
            Method::Unknown => Some("is packed by an unusual method"),
        }
    }

    pub fn unpack(self, zip: &Store, size: u64) -> Stream {
        let packed = zip.at(self.start).take(self.packed_size);
        let contents: Stream = match self.method {
            Method::Stored => Box::new(packed),
            Method::Deflated => Box::new(DeflateDecoder::new(packed)),
            Method::Encrypted | Method::Unknown => Box::new(io::empty()),
        };
        // The limits were checked against the stated size, so no more than that is unpacked.
        Box::new(Checked {
            contents: CrcReader::new(contents.take(size)),
            checksum: self.checksum,
        })
    }
}

/// Ends in an error if the contents do not match their checksum.
struct Checked<R> {
    contents: CrcReader<R>,
    checksum: u32,
}

impl<R: Read> Read for Checked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let corrupt = || io::Error::new(io::ErrorKind::InvalidData, "the zip is corrupt");
        match self.contents.read(buffer) {
            Ok(0) if !buffer.is_empty() && self.contents.crc().sum() != self.checksum => {
                Err(corrupt())
            }
            Err(error) if error.raw_os_error().is_none() => Err(corrupt()),
            other => other,
        }
    }
}
