//! What is to be done when a job has its result.

use std::sync::mpsc::{Receiver, TryRecvError, channel};

use super::Ui;
use crate::host::{Storage, with_storage};

/// Says whether it is over.
pub type Waiter = Box<dyn FnMut(&mut Ui) -> bool>;

impl Ui {
    /// Has a job done with the storage, after all that were asked for before it.
    pub(super) fn with_storage<T: Send + 'static>(
        &mut self,
        job: impl AsyncFnOnce(&dyn Storage) -> T + Send + 'static,
        then: impl FnOnce(&mut Self, T) + 'static,
    ) {
        let result = with_storage(&mut *self.host, job);
        self.wait_for(result, then);
    }

    /// Has a long job done. `slice` does a little of it, and at last gives the result.
    pub(super) fn in_slices<T: Send + 'static>(
        &mut self,
        mut slice: impl FnMut() -> Option<T> + Send + 'static,
        then: impl FnOnce(&mut Self, T) + 'static,
    ) {
        let (sender, result) = channel();
        self.host.run(Box::new(move || {
            slice().map(|it| sender.send(it)).is_some()
        }));
        self.wait_for(result, then);
    }

    fn wait_for<T: 'static>(
        &mut self,
        result: Receiver<T>,
        then: impl FnOnce(&mut Self, T) + 'static,
    ) {
        let mut then = Some(then);
        self.waiters
            .push(Box::new(move |ui| match result.try_recv() {
                Ok(result) => {
                    if let Some(then) = then.take() {
                        then(ui, result);
                    }
                    ui.refresh_menu();
                    true
                }
                Err(error) => error == TryRecvError::Disconnected,
            }));
    }

    /// Call at each tick.
    pub(super) fn take_results(&mut self) {
        let mut waiters = std::mem::take(&mut self.waiters);
        waiters.retain_mut(|waiter| !waiter(self));
        self.waiters.splice(..0, waiters);
    }
}
