//! The page's clock, storage and jobs, as the player wants them.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io;
use std::rc::Rc;
use std::time::Duration;

use player::{Folder, Host, Job, Stored};

use crate::browser::Browser;

#[derive(Clone)]
pub struct WebHost {
    pub browser: Browser,
    jobs: Rc<RefCell<Vec<Job>>>,
    /// The names of what has been downloaded, so that the next gets another.
    downloads: HashMap<Folder, Vec<Stored>>,
}

impl WebHost {
    pub fn new(browser: Browser) -> Self {
        Self {
            browser,
            jobs: Rc::default(),
            downloads: [Folder::Screenshots, Folder::Tapes]
                .map(|shelf| (shelf, Vec::new()))
                .into(),
        }
    }

    /// Works at the jobs until a deadline, and for a slice even if that has passed.
    pub fn work(&self, deadline: Duration) {
        let mut jobs = self.jobs.borrow_mut();
        loop {
            jobs.retain_mut(|job| !job());
            if jobs.is_empty() || self.now() >= deadline {
                break;
            }
        }
    }
}

#[allow(clippy::similar_names, reason = "shelf and self")]
impl Host for WebHost {
    fn now(&self) -> Duration {
        Duration::from_secs_f64(self.browser.now() / 1000.0)
    }

    fn list(&self, shelf: Folder) -> Vec<Stored> {
        if let Some(names) = self.downloads.get(&shelf) {
            return names.clone();
        }
        let stored = |name: String| {
            let date = self.browser.date(shelf.name(), &name);
            Stored { name, date }
        };
        let names = self.browser.list(shelf.name());
        names.into_iter().map(stored).collect()
    }

    fn read(&self, shelf: Folder, name: &str) -> io::Result<Vec<u8>> {
        let bytes = self.browser.read(shelf.name(), name);
        bytes.ok_or_else(|| io::Error::new(io::ErrorKind::NotFound, format!("{name} is gone")))
    }

    fn write(&mut self, shelf: Folder, name: &str, bytes: &[u8]) -> io::Result<String> {
        let place = if let Some(names) = self.downloads.get_mut(&shelf) {
            names.insert(
                0,
                Stored {
                    name: name.to_owned(),
                    date: String::new(),
                },
            );
            self.browser.download(name, bytes.to_vec());
            "among your downloads"
        } else if self.browser.write(shelf.name(), name, Some(bytes.to_vec())) {
            "in this browser"
        } else {
            "until this tab is closed or reloaded"
        };
        Ok(format!("{name} {place}"))
    }

    fn delete(&mut self, shelf: Folder, name: &str) -> io::Result<()> {
        self.browser.write(shelf.name(), name, None);
        Ok(())
    }

    fn run(&mut self, job: Job) {
        self.jobs.borrow_mut().push(job);
    }

    fn tell(&mut self, line: &str) {
        self.browser.log(line);
    }
}
