//! The page's clocks and jobs, as the player wants them.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use player::{Host, Job, StorageJob};

use crate::browser::Browser;
use crate::storage::WebStorage;

#[derive(Clone)]
pub struct WebHost {
    pub browser: Browser,
    pub storage: Rc<WebStorage>,
    jobs: Rc<RefCell<Vec<Job>>>,
    storage_jobs: Rc<RefCell<VecDeque<StorageJob>>>,
    is_storing: Rc<Cell<bool>>,
}

impl WebHost {
    pub fn new(browser: Browser) -> Self {
        Self {
            storage: Rc::new(WebStorage::new(browser.clone())),
            browser,
            jobs: Rc::default(),
            storage_jobs: Rc::default(),
            is_storing: Rc::default(),
        }
    }

    /// Works at the long jobs until a deadline, and for a slice even if that has passed.
    pub fn work(&self, deadline: Duration) {
        let mut jobs = self.jobs.borrow_mut();
        loop {
            jobs.retain_mut(|job| !job());
            if jobs.is_empty() || self.now() >= deadline {
                break;
            }
        }
    }

    /// Only the database's answers drive this, so it goes on while the tab is hidden.
    async fn do_storage_jobs(self) {
        let next = || self.storage_jobs.borrow_mut().pop_front();
        while let Some(job) = next() {
            job(&*self.storage).await;
        }
        self.is_storing.set(false);
        self.browser.stored();
    }
}

impl Host for WebHost {
    fn now(&self) -> Duration {
        Duration::from_secs_f64(self.browser.now() / 1000.0)
    }

    fn date(&self) -> u64 {
        js_sys::Date::now() as u64
    }

    fn format_date(&self, date: u64) -> String {
        self.browser.format_date(date as f64)
    }

    fn run(&mut self, job: Job) {
        self.jobs.borrow_mut().push(job);
    }

    fn store(&mut self, job: StorageJob) {
        self.storage_jobs.borrow_mut().push_back(job);
        if !self.is_storing.replace(true) {
            wasm_bindgen_futures::spawn_local(self.clone().do_storage_jobs());
        }
    }

    fn tell(&mut self, line: &str) {
        self.browser.log(line);
    }
}
