//! A file's bytes, part by part.
//!
//! People join recordings with `cat`. The audio library follows that in Ogg and in bare frames of
//! MP3 or AAC. It would stop at any other second header, so it is given one part at a time.

use std::io::{self, Read};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use super::format::Format;
use crate::file::{Stream, skip};

/// The most of a header that is needed to know one.
const HEADER_BYTES: usize = 40;
/// An MP3 may have this much before its own header.
const MOST_PADDING: usize = 8 << 10;
const BUFFER_BYTES: usize = 32 << 10;

/// What happens to the file underneath the audio library.
#[derive(Default)]
pub(super) struct Meter {
    bytes_read: AtomicU64,
    error: OnceLock<String>,
}

impl Meter {
    /// Counts the bytes of a read. An error is noted and ends the file, so that nothing before it
    /// is lost.
    pub fn count(&self, outcome: io::Result<usize>) -> usize {
        let count = outcome.inspect_err(|error| self.note(error)).unwrap_or(0);
        self.bytes_read.fetch_add(count as u64, Ordering::Relaxed);
        count
    }

    /// Notes why reading cannot be trusted. The first reason stands.
    pub fn note(&self, error: &(impl ToString + ?Sized)) {
        self.error.get_or_init(|| error.to_string());
    }

    pub fn bytes_read(&self) -> u64 {
        self.bytes_read.load(Ordering::Relaxed)
    }

    pub fn error(&self) -> Option<String> {
        self.error.get().cloned()
    }
}

/// A reader that ends where the current part does. Clones share their place.
#[derive(Clone)]
pub(super) struct Parts(Arc<Mutex<Cutter>>);

struct Cutter {
    file: Stream,
    format: Format,
    meter: Arc<Meter>,
    buffer: Vec<u8>,
    /// What of the buffer is unread, and known to belong to the current part.
    ready: std::ops::Range<usize>,
    /// Another part begins where `ready` ends.
    is_at_join: bool,
    /// The buffer begins with the current part's own header.
    is_at_start: bool,
}

impl Parts {
    pub fn new(file: Stream, format: Format, meter: Arc<Meter>) -> Self {
        Self(Arc::new(Mutex::new(Cutter {
            file,
            format,
            meter,
            buffer: Vec::new(),
            ready: 0..0,
            is_at_join: false,
            is_at_start: true,
        })))
    }

    /// Passes over what is left of this part, and says whether another follows.
    pub fn advance(&mut self) -> bool {
        let is_at_end = skip(self, u64::MAX).is_ok();
        let mut cutter = self.cutter();
        cutter.is_at_start = true;
        is_at_end && std::mem::take(&mut cutter.is_at_join)
    }

    fn cutter(&self) -> MutexGuard<'_, Cutter> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Read for Parts {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut cutter = self.cutter();
        if cutter.ready.is_empty() && !cutter.is_at_join {
            cutter.refill();
        }
        let count = (&cutter.buffer[cutter.ready.clone()]).read(buffer)?;
        cutter.ready.start += count;
        Ok(count)
    }
}

impl Cutter {
    fn refill(&mut self) {
        self.buffer.drain(..self.ready.end);
        let kept = self.buffer.len();
        let mut more = self.file.by_ref().take((BUFFER_BYTES - kept) as u64);
        // What came before an error is in the buffer all the same.
        self.meter.count(more.read_to_end(&mut self.buffer));
        let next_header = |from| Some(from + find_header(self.format, &self.buffer[from..])?);
        let join = match next_header(0) {
            Some(own) if self.is_at_start && own < MOST_PADDING => next_header(own + 1),
            other => other,
        };
        self.is_at_start = false;
        self.is_at_join = join.is_some();
        let is_full = self.buffer.len() == BUFFER_BYTES;
        let unsure = if is_full { HEADER_BYTES - 1 } else { 0 };
        self.ready = 0..join.unwrap_or(self.buffer.len() - unsure);
    }
}

/// Where a file of this format begins. Each test takes enough bytes not to be met by chance.
fn find_header(format: Format, bytes: &[u8]) -> Option<usize> {
    // Words of a header, and how far into it they may lie.
    let (words, offsets): (&[&str], &[usize]) = match format {
        Format::Wav => (&["WAVE"], &[8]),
        Format::Aiff => (&["FORM"], &[0]),
        Format::Flac => (&["fLaC"], &[0]),
        Format::Mp3 => (&["Info", "Xing"], &[13, 21, 36]),
        _ => return None,
    };
    let is_header = |start: usize, offset: usize| match (format, &bytes[start..]) {
        (Format::Flac, head) => matches!(head[4..], [0 | 0x80, 0, 0, 34, ..]),
        // An empty frame, which says how much of the sound is the encoder's padding.
        (Format::Mp3, head) => {
            matches!(head, [0xFF, 0xE0..=0xFF, ..]) && head[4..offset].iter().all(|&byte| byte == 0)
        }
        (_, head) => Format::by_magic(head) == Some(format),
    };
    let header_around = |at: usize| {
        let start = |&offset: &usize| at.checked_sub(offset).filter(|&it| is_header(it, offset));
        offsets.iter().find_map(start)
    };
    let first = |word| memchr::memmem::find_iter(bytes, word).find_map(header_around);
    words.iter().filter_map(first).min()
}
