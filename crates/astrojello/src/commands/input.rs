//! What commands read: a file, a pipe, or `-` for standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, ensure};
use harness::files;
use tape::Item;

/// The most that is taken from a pipe that brings neither audio nor a zip.
const LARGEST_OTHER: u64 = 64 << 20;

pub fn is_standard(path: &Path) -> bool {
    path == Path::new("-") || path == Path::new("/dev/stdin")
}

/// Whether it can be read only once, so that [`items`] keeps a copy of it.
pub fn is_pipe(path: &Path) -> bool {
    #[cfg(unix)]
    let is_fifo = std::fs::metadata(path)
        .is_ok_and(|found| std::os::unix::fs::FileTypeExt::is_fifo(&found.file_type()));
    #[cfg(not(unix))]
    let is_fifo = false;
    is_standard(path) || is_fifo
}

/// What to call it in messages.
pub fn name(path: &Path) -> String {
    if path == Path::new("-") {
        "standard input".to_owned()
    } else {
        path.display().to_string()
    }
}

/// The file, or the members of a zip.
pub fn items(path: &Path) -> Result<Vec<Item>> {
    let items = if is_pipe(path) {
        let copy = reader(path).and_then(spool).with_context(|| name(path))?;
        files::items_of(&name(path), copy)?
    } else {
        files::open(path)?
    };
    if let [only] = &items[..] {
        basic::refuse_document(&only.head(1024)).with_context(|| only.name().to_owned())?;
    }
    Ok(items)
}

/// A text of at most `limit` bytes.
pub fn text(path: &Path, limit: u64) -> Result<String> {
    let stream = reader(path).with_context(|| name(path))?;
    Ok(files::read_text(&name(path), stream, limit as usize)?)
}

/// The first `count` bytes, whatever they are.
pub fn head(path: &Path, count: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = |stream: Box<dyn Read>| Ok(stream.take(count as u64).read_to_end(&mut bytes)?);
    reader(path).and_then(read).with_context(|| name(path))?;
    Ok(bytes)
}

/// Its bytes, as they come.
pub fn reader(path: &Path) -> Result<Box<dyn Read>> {
    static IS_TAKEN: AtomicBool = AtomicBool::new(false);
    if !is_standard(path) {
        return Ok(Box::new(File::open(path)?));
    }
    ensure!(
        !IS_TAKEN.swap(true, Ordering::Relaxed),
        "named for two inputs, but can be read only once"
    );
    Ok(Box::new(io::stdin()))
}

/// Recordings are read more than once, so a pipe is copied, to a file with no name to leave behind.
fn spool(mut pipe: impl Read) -> Result<File> {
    let mut head = Vec::new();
    pipe.by_ref().take(8192).read_to_end(&mut head)?;
    let limit = if tape::is_audio_or_zip(&head) {
        tape::limits::UNPACKED_GIB << 30
    } else {
        LARGEST_OTHER
    };
    // A terminal would wait for a second end of input.
    let rest = pipe.take(if head.len() < 8192 { 0 } else { limit });
    let mut copy = tempfile::tempfile().context("cannot make a temporary file")?;
    let size = io::copy(&mut head.chain(rest), &mut copy)?;
    ensure!(size <= limit, "too large: the most is {} MiB", limit >> 20);
    Ok(copy)
}
