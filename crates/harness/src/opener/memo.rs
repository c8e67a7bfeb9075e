//! Work that several threads may ask for, and that is done once.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

/// Few enough to stay within any system's limit on open files.
const KEPT: usize = 64;

type Entries<K, V> = VecDeque<(K, Arc<OnceLock<V>>)>;

/// The results for the keys that were asked for last.
pub(super) struct Memo<K, V>(Mutex<Entries<K, V>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: PartialEq, V: Clone> Memo<K, V> {
    /// Whoever asks while the work is under way waits for it.
    pub fn get(&self, key: K, work: impl FnOnce() -> V) -> V {
        let mut entries = self.entries();
        let place = entries.iter().position(|entry| entry.0 == key);
        let known = place.and_then(|place| entries.remove(place));
        let result = known.map_or_else(Arc::default, |entry| entry.1);
        entries.push_front((key, result.clone()));
        entries.truncate(KEPT);
        drop(entries);
        result.get_or_init(work).clone()
    }

    pub fn forget(&self, is_stale: impl Fn(&K) -> bool) {
        self.entries().retain(|entry| !is_stale(&entry.0));
    }

    fn entries(&self) -> MutexGuard<'_, Entries<K, V>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;

    #[test]
    fn work_is_done_once_for_a_key_in_use_and_again_for_one_that_fell_out() {
        let (memo, runs) = (Memo::default(), AtomicUsize::new(0));
        let get = |key: usize| memo.get(key, || runs.fetch_add(1, Ordering::Relaxed));
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| assert_eq!(get(0), 0));
            }
        });
        for key in 1..=KEPT {
            assert_eq!((get(key), get(0)), (key, 0));
        }
        assert_eq!(get(1), KEPT + 1);
    }
}
