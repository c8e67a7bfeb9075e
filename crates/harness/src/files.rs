//! How the front ends read a text and write a file. Errors name the file.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use machine::{Cause, Error};

/// The text of a file of at most `limit` bytes, in any of the usual encodings.
pub fn read_text(path: &Path, limit: usize) -> Result<String, Error> {
    let read = || {
        let mut bytes = Vec::new();
        (File::open(path)?.take(limit as u64 + 1)).read_to_end(&mut bytes)?;
        if bytes.len() > limit {
            return Err(Cause::TooLarge(limit));
        }
        Ok(basic::decode_text(&bytes))
    };
    read().map_err(|cause| Error::unusable(path.display(), cause))
}

/// Writes a file whole, or else leaves it as it was.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    write_with(path, |file| file.write_all(bytes))
}

/// As [`write()`], for contents that are made as they are written.
pub fn write_with(
    path: &Path,
    fill: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
) -> Result<(), Error> {
    tape::write_atomically(path, fill).map_err(|cause| Error::unusable(path.display(), cause))
}
