//! Opening, reading and writing files. Errors name the file.

mod atomic;

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::Path;

use basic::Dialect;
use machine::{Cause, Error, Opening, SaveState, Tape};
use tape::Item;

pub use atomic::{destination, write_atomically};

/// The file, or the members of a zip. [`Tape::SIDE_A_NAME`] stands for that recording of ours.
pub fn open(path: &Path) -> Result<Vec<Item>, tape::Error> {
    let name = path.to_string_lossy();
    if name == Tape::SIDE_A_NAME {
        return tape::open_bytes(name, tapes::SIDE_A);
    }
    // Asked first, because opening a pipe may wait for ever.
    let file = match fs::metadata(path) {
        Ok(found) if !found.is_file() => Err(tape::Cause::NotAFile),
        _ => File::open(path).map_err(tape::Cause::Io),
    };
    items_of(&name, file.map_err(|cause| cause.in_file(&name))?)
}

/// As [`open`], for a file that is open already.
pub fn items_of(name: &str, file: File) -> Result<Vec<Item>, tape::Error> {
    tape::open_reader(name, file, Some(tempfile::tempfile))
}

/// Begins to find what is in a file, whose path becomes the [origin](Opening::with_origin).
pub fn opening(path: &Path, dialect: Dialect) -> Result<Opening, Error> {
    let origin = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    Ok(Opening::new(open(path)?, dialect).with_origin(origin.to_string_lossy()))
}

/// Lets a state's tape be heard again, if its recording is still where it was.
pub fn find_sound(state: &SaveState) {
    if let Some(Ok(items)) = state.origin().map(Path::new).map(open) {
        state.attach(items);
    }
}

/// The text of a file or a pipe of at most `limit` bytes.
pub fn read_text(name: &str, stream: impl Read, limit: usize) -> Result<String, Error> {
    let mut bytes = Vec::new();
    let text = match stream.take(limit as u64 + 1).read_to_end(&mut bytes) {
        Ok(size) if size > limit => Err(Cause::TooLarge(limit)),
        Ok(_) => basic::decode_text(&bytes).map_err(Cause::from),
        Err(cause) => Err(cause.into()),
    };
    text.map_err(|cause| Error::unusable(name, cause))
}

/// Writes a file whole, or else leaves it as it was.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    write_atomically(path, |file| file.write_all(bytes))
        .map_err(|cause| Error::unusable(path.display(), cause))
}
