//! A file's bytes, part by part.
//!
//! People join recordings with `cat`. The audio library follows that from Ogg to Ogg, and in bare
//! frames of one kind. It would pass over any other second file, so it is given one part at a time.

use std::io::{self, Read};
use std::sync::{Arc, Mutex};

use super::chunks::field;
use super::format::Format;
use super::joins::{self, Join, TELLING_BYTES};
use super::meter::{Meter, lock};
use super::wav;
use crate::file::{Stream, skip};

/// An MP3 may have this much before its own header.
const MOST_PADDING: usize = 8 << 10;
const BUFFER_BYTES: usize = 128 << 10;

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
    /// The format of the part that begins where `ready` ends, if one does.
    next: Option<Format>,
    /// How much more of this part its header accounts for, as plain samples.
    samples_left: usize,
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
            next: None,
            samples_left: 0,
            is_at_start: true,
        })))
    }

    /// Passes over what is left of this part, and gives the format of the next, if there is one.
    pub fn advance(&mut self) -> Option<Format> {
        skip(self, u64::MAX).ok()?;
        let mut cutter = lock(&self.0);
        cutter.format = cutter.next.take()?;
        cutter.is_at_start = true;
        Some(cutter.format)
    }
}

impl Read for Parts {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut cutter = lock(&self.0);
        if cutter.ready.is_empty() && cutter.next.is_none() {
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
        let from = if self.is_at_start {
            self.pass_own_header()
        } else {
            0
        };
        let join = self.next_join(from);
        self.next = join.map(|(_, format)| format);
        let is_full = self.buffer.len() == BUFFER_BYTES;
        let unsure = if is_full { TELLING_BYTES } else { 0 };
        self.ready = 0..join.map_or(self.buffer.len() - unsure, |(start, _)| from + start);
        self.samples_left = self.samples_left.saturating_sub(self.ready.end);
    }

    /// Takes in what the start of a part says of it, and gives the offset to search from.
    fn pass_own_header(&mut self) -> usize {
        self.is_at_start = false;
        let head = &self.buffer[..self.buffer.len().min(MOST_PADDING)];
        self.samples_left = match (self.format, field(head, 4)) {
            (Format::Wav, Some(length)) => u32::from_le_bytes(length) as usize,
            (Format::Aiff, Some(length)) => u32::from_be_bytes(length) as usize,
            _ => 0,
        };
        if self.format == Format::Wav && wav::holds_mp3(head) {
            self.format = Format::Mp3;
        }
        let own = joins::next_header(head, |format| format == self.format);
        own.map_or(head.len().min(1), |(start, _)| start + 1)
    }

    fn next_join(&self, from: usize) -> Option<Join> {
        let (bytes, own) = (&self.buffer[from..], self.format);
        let is_all_samples = self.samples_left >= self.buffer.len();
        let header =
            joins::next_header(bytes, |format| (own, format) != (Format::Ogg, Format::Ogg));
        // A search for frames would slow the commonest files. Among plain samples, any frames run
        // on to the end of the buffer, of the file, or of their part.
        let may_have_frames = !is_all_samples
            || header.is_some()
            || self.buffer.len() < BUFFER_BYTES
            || joins::ends_in_frames(bytes, own);
        let joins = [
            header,
            may_have_frames
                .then(|| joins::next_frames(bytes, own))
                .flatten(),
            // So would a search for each of these, which are rare.
            (!is_all_samples)
                .then(|| joins::next_other_header(bytes))
                .flatten(),
        ];
        joins.into_iter().flatten().min_by_key(|join| join.0)
    }
}
