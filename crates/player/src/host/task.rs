//! Work that takes longer than a frame, done by the host a slice at a time.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use crate::host::Host;

/// The player's end of a job. Dropping it cancels the job.
pub struct Task<T>(Arc<Outcome<T>>);

struct Outcome<T> {
    percent: AtomicU32,
    result: OnceLock<T>,
}

impl<T: Send + Sync + 'static> Task<T> {
    /// `slice` does a little of the work, and gives the result or else the share that is done.
    pub fn start(
        host: &mut dyn Host,
        mut slice: impl FnMut() -> Result<T, f32> + Send + 'static,
    ) -> Self {
        let outcome = Arc::new(Outcome {
            percent: AtomicU32::new(0),
            result: OnceLock::new(),
        });
        let wanted = Arc::downgrade(&outcome);
        host.run(Box::new(move || {
            let step = slice();
            let Some(outcome) = wanted.upgrade() else {
                return true;
            };
            match step {
                Ok(result) => drop(outcome.result.set(result)),
                Err(done) => outcome.percent.store((100.0 * done) as u32, Relaxed),
            }
            outcome.result.get().is_some()
        }));
        Self(outcome)
    }

    pub fn percent(&self) -> u32 {
        self.0.percent.load(Relaxed)
    }

    pub fn result(&self) -> Option<&T> {
        self.0.result.get()
    }
}
