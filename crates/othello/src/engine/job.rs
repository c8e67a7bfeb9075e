//! Work that stops and goes on. The compiler's `async` keeps the place; no runtime is involved.

use std::pin::Pin;
use std::task::{Context, Poll, Waker};

/// A computation that runs from one pause to the next. It pauses by `yield_now`.
pub(crate) struct Job<T> {
    work: Pin<Box<dyn Future<Output = T> + Send>>,
    result: Option<T>,
}

impl<T: Clone> Job<T> {
    pub fn new(work: impl Future<Output = T> + Send + 'static) -> Self {
        Self {
            work: Box::pin(work),
            result: None,
        }
    }

    /// Works up to the next pause. Once there is a result, every call gives it.
    pub fn advance(&mut self) -> Option<T> {
        let context = &mut Context::from_waker(Waker::noop());
        if self.result.is_none()
            && let Poll::Ready(result) = self.work.as_mut().poll(context)
        {
            self.result = Some(result);
        }
        self.result.clone()
    }

    pub fn finish(mut self) -> T {
        loop {
            if let Some(result) = self.advance() {
                return result;
            }
        }
    }
}
