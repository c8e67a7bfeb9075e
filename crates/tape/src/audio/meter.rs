//! What happens to a file underneath the audio library.

use std::io;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

#[derive(Default)]
pub(super) struct Meter {
    bytes_read: AtomicU64,
    error: OnceLock<String>,
    /// What the current part lacks of its stated length, as a multiple of what it has.
    shortfall: Mutex<f64>,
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

    /// Notes that only so many bytes of sound were there, of those that were stated.
    pub fn note_shortfall(&self, present: u64, stated: u64) {
        // A recorder that cannot know the length states one near the limit of its numbers.
        let is_unset = [1 << 31, 1 << 32]
            .iter()
            .any(|&limit| stated.abs_diff(limit) <= 1 << 24);
        if !is_unset {
            *lock(&self.shortfall) = stated.saturating_sub(present) as f64 / present.max(1) as f64;
        }
    }

    pub fn take_shortfall(&self) -> f64 {
        std::mem::take(&mut lock(&self.shortfall))
    }

    pub fn bytes_read(&self) -> u64 {
        self.bytes_read.load(Ordering::Relaxed)
    }

    pub fn error(&self) -> Option<String> {
        self.error.get().cloned()
    }
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
