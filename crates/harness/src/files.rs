//! How the front ends read a text and write a file. Errors name the file.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use machine::{Cause, Error};

/// The text of a file of at most `limit` bytes, in any of the usual encodings.
pub fn read_text(path: &Path, limit: usize) -> Result<String, Error> {
    let file = File::open(path).map_err(|cause| Error::unusable(path.display(), cause))?;
    read_text_from(&path.to_string_lossy(), file, limit)
}

/// As [`read_text`], from a stream such as a pipe.
pub fn read_text_from(name: &str, stream: impl Read, limit: usize) -> Result<String, Error> {
    let mut bytes = Vec::new();
    match stream.take(limit as u64 + 1).read_to_end(&mut bytes) {
        Ok(size) if size <= limit => Ok(basic::decode_text(&bytes)),
        Ok(_) => Err(Error::unusable(name, Cause::TooLarge(limit))),
        Err(cause) => Err(Error::unusable(name, cause)),
    }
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
