//! Bytes that are read once, from the start.

use std::io::{self, Read};

/// The contents of an item, from the start.
pub(crate) type Stream = Box<dyn Read + Send + Sync>;

/// The next `count` bytes, or as many as there are.
pub(crate) fn read_up_to(reader: &mut impl Read, count: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(count).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Passes over the next `count` bytes, or as many as there are, and says how many that was.
pub(crate) fn skip(reader: &mut impl Read, count: u64) -> io::Result<u64> {
    io::copy(&mut reader.take(count), &mut io::sink())
}
