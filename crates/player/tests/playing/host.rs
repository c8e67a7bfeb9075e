//! A host with everything in memory, whose storage can be shared, slowed, made to fail and killed.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap, VecDeque};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::pin::pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use machine::SaveState;
use player::{Disk, Folder, Host, Job, Pending, Storage, StorageJob, Stored};

/// A window's view of what outlasts it.
#[derive(Clone, Default)]
pub struct Home(pub Rc<RefCell<Contents>>, Rc<RefCell<Process>>);

#[derive(Default)]
pub struct Contents {
    /// Each with its date.
    pub stored: BTreeMap<(Folder, String), (u64, Vec<u8>)>,
    pub files: BTreeMap<PathBuf, Vec<u8>>,
    pub log: Vec<String>,
    /// It moves on whenever it is read.
    pub date: u64,
    pub is_page: bool,
    pub is_full: bool,
    /// Makes one write in so many go wrong, in one way or another.
    pub faults: Option<(fastrand::Rng, u32)>,
    /// Lets everybody have every lock.
    pub has_no_locks: bool,
    pub reads: usize,
    pub writes: usize,
    locks: HashMap<String, *const ()>,
}

#[derive(Default)]
struct Process {
    jobs: Vec<Job>,
    storage_jobs: VecDeque<Pending<'static, ()>>,
}

/// Gives another window its turn, or lets this one be killed.
async fn pause() {
    let mut has_paused = false;
    let poll = |_: &mut Context| {
        if std::mem::replace(&mut has_paused, true) {
            Poll::Ready(())
        } else {
            Poll::Pending
        }
    };
    std::future::poll_fn(poll).await;
}

/// Gives up after so many steps.
pub fn within<T>(steps: usize, work: impl Future<Output = T>) -> Option<T> {
    let mut work = pin!(work);
    (0..steps).find_map(
        |_| match work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(result) => Some(result),
            Poll::Pending => None,
        },
    )
}

pub fn finish<T>(work: impl Future<Output = T>) -> T {
    within(usize::MAX, work).unwrap()
}

impl Home {
    pub fn another_window(&self) -> Self {
        Self(self.0.clone(), Rc::default())
    }

    fn window(&self) -> *const () {
        Rc::as_ptr(&self.1).cast()
    }

    /// Ends this window wherever its work has come to.
    pub fn kill(&self) {
        self.1.take();
        self.0
            .borrow_mut()
            .locks
            .retain(|_, holder| *holder != self.window());
    }

    pub fn add_file(&self, path: &str, bytes: impl Into<Vec<u8>>) -> PathBuf {
        self.0.borrow_mut().files.insert(path.into(), bytes.into());
        path.into()
    }

    /// The newest first.
    pub fn names(&self, folder: Folder) -> Vec<String> {
        let mut files = finish(self.list(folder)).unwrap();
        files.sort_by_key(|file| std::cmp::Reverse(file.date));
        files.into_iter().map(|it| it.name).collect()
    }

    #[track_caller]
    pub fn get(&self, folder: Folder, name: &str) -> Vec<u8> {
        self.0.borrow().stored[&(folder, name.to_owned())].1.clone()
    }

    pub fn put(&self, folder: Folder, name: &str, bytes: impl AsRef<[u8]>) {
        let file = (self.date(), bytes.as_ref().to_vec());
        self.0
            .borrow_mut()
            .stored
            .insert((folder, name.to_owned()), file);
    }

    pub fn has_jobs(&self) -> bool {
        !self.1.borrow().jobs.is_empty()
    }

    /// Gives each long job so many slices.
    pub fn work(&self, slices: u32) {
        (self.1.borrow_mut().jobs).retain_mut(|job| !(0..slices).any(|_| job()));
    }

    /// Lets the storage take so many steps, and says whether it has more to do.
    pub fn work_storage(&self, steps: usize) -> bool {
        let jobs = &mut self.1.borrow_mut().storage_jobs;
        for _ in 0..steps {
            let Some(job) = jobs.front_mut() else { break };
            if within(1, job).is_some() {
                jobs.pop_front();
            }
        }
        !jobs.is_empty()
    }

    /// As on a disk, a file is replaced by renaming: what is torn is a hidden file, or a new one.
    fn write_now(&self, folder: Folder, name: &str, bytes: &[u8]) -> io::Result<String> {
        let (fault, is_new) = {
            let contents = &mut *self.0.borrow_mut();
            if contents.is_full {
                return Err(ErrorKind::StorageFull.into());
            }
            contents.writes += 1;
            let fault = contents.faults.as_mut().and_then(|(random, odds)| {
                (random.u32(..*odds) == 0).then(|| (random.u8(..3), random.usize(..=bytes.len())))
            });
            (
                fault,
                !contents.stored.contains_key(&(folder, name.to_owned())),
            )
        };
        match fault {
            Some((0, cut)) => self.put(folder, if is_new { name } else { ".torn" }, &bytes[..cut]),
            // A write may also be reported as failed when it is whole.
            None | Some((1, _)) => self.put(folder, name, bytes),
            Some(_) => {}
        }
        fault.map_or_else(
            || Ok(format!("{}/{name}", folder.name())),
            |_| Err(io::Error::other("the disk has failed")),
        )
    }
}

fn step<'a, T>(work: impl FnOnce() -> T + 'a) -> Pending<'a, T> {
    Box::pin(async {
        pause().await;
        work()
    })
}

impl Storage for Home {
    fn list(&self, folder: Folder) -> Pending<'_, io::Result<Vec<Stored>>> {
        step(move || {
            let stored = &self.0.borrow().stored;
            let files = stored.iter().filter(|(key, _)| key.0 == folder).map(
                |((_, name), (date, bytes))| Stored {
                    name: name.clone(),
                    date: *date,
                    head: bytes[..bytes.len().min(SaveState::HEAD)].to_vec(),
                },
            );
            Ok(files.collect())
        })
    }

    fn read<'a>(&'a self, folder: Folder, name: &'a str) -> Pending<'a, io::Result<Vec<u8>>> {
        step(move || {
            let contents = &mut *self.0.borrow_mut();
            let (_, bytes) = contents
                .stored
                .get(&(folder, name.to_owned()))
                .ok_or(ErrorKind::NotFound)?;
            contents.reads += usize::from(folder == Folder::States);
            Ok(bytes.clone())
        })
    }

    fn write<'a>(
        &'a self,
        folder: Folder,
        name: &'a str,
        bytes: &'a [u8],
    ) -> Pending<'a, io::Result<String>> {
        step(move || self.write_now(folder, name, bytes))
    }

    fn delete<'a>(&'a self, folder: Folder, name: &'a str) -> Pending<'a, io::Result<()>> {
        step(move || {
            self.0
                .borrow_mut()
                .stored
                .remove(&(folder, name.to_owned()));
            Ok(())
        })
    }

    fn lock<'a>(&'a self, name: &'a str) -> Pending<'a, io::Result<bool>> {
        step(move || {
            let contents = &mut *self.0.borrow_mut();
            let is_free = !contents.locks.contains_key(name);
            contents
                .locks
                .entry(name.to_owned())
                .or_insert(self.window());
            Ok(is_free || contents.has_no_locks)
        })
    }

    fn unlock<'a>(&'a self, name: &'a str) -> Pending<'a, ()> {
        step(move || {
            (self.0.borrow_mut().locks)
                .retain(|held, holder| held != name || *holder != self.window());
        })
    }
}

impl Host for Home {
    fn now(&self) -> Duration {
        Duration::ZERO
    }

    fn date(&self) -> u64 {
        let date = &mut self.0.borrow_mut().date;
        *date += 1;
        *date
    }

    fn format_date(&self, _: u64) -> String {
        "2027-01-02 15:04".to_owned()
    }

    fn run(&mut self, job: Job) {
        self.1.borrow_mut().jobs.push(job);
    }

    fn store(&mut self, job: StorageJob) {
        let home = self.clone();
        (self.1.borrow_mut().storage_jobs).push_back(Box::pin(async move { job(&home).await }));
    }

    fn tell(&mut self, line: &str) {
        self.0.borrow_mut().log.push(line.to_owned());
    }

    fn disk(&self) -> Option<&dyn Disk> {
        (!self.0.borrow().is_page).then_some(self)
    }
}

impl Disk for Home {
    fn places(&self) -> Vec<PathBuf> {
        vec!["/here".into(), "/stick".into()]
    }

    fn contents(&self, folder: &Path) -> io::Result<Vec<(PathBuf, bool)>> {
        let files = &self.0.borrow().files;
        let child = |file: &PathBuf| {
            let child = folder.join(file.strip_prefix(folder).ok()?.iter().next()?);
            Some((child.clone(), child != *file))
        };
        let mut children: Vec<_> = files.keys().filter_map(child).collect();
        children.dedup();
        Ok(children)
    }

    fn open(&self, file: &Path) -> Result<Vec<tape::Item>, tape::Error> {
        let bytes = self.0.borrow().files.get(file).cloned();
        tape::open_bytes(file.to_string_lossy(), bytes.unwrap_or_default())
    }

    fn create(&self, file: &Path, bytes: &[u8]) -> io::Result<()> {
        let files = &mut self.0.borrow_mut().files;
        if files.contains_key(file) {
            return Err(ErrorKind::AlreadyExists.into());
        }
        files.insert(file.to_owned(), bytes.to_vec());
        Ok(())
    }
}
