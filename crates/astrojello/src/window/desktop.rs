//! The player's host on a desktop: the clocks, the user's disk, and threads.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant, SystemTime};

use anyhow::anyhow;
use chrono::{DateTime, Local};
use machine::Tape;
use player::{Disk, Folder, Host, Job, Player, Settings, SettingsError, Start, StorageJob};
use pollster::block_on;

use super::storage::{Folders, milliseconds};
use crate::commands::tell;

/// How long the last saves may hold up the end of the program.
const PATIENCE: Duration = Duration::from_secs(30);
/// Where systems mount other drives.
const MOUNTS: [&str; 4] = ["/media", "/run/media", "/mnt", "/Volumes"];

/// The time since it was first asked for.
pub fn now() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

#[derive(Clone)]
pub struct Desktop {
    folders: Arc<Folders>,
    /// Leads to the thread that works the storage.
    jobs: Sender<StorageJob>,
}

impl Desktop {
    pub fn new() -> Self {
        let (folders, (jobs, queue)) = (Arc::new(Folders::of_user()), channel::<StorageJob>());
        let storage = folders.clone();
        std::thread::spawn(move || queue.iter().for_each(|job| block_on(job(&*storage))));
        Self { folders, jobs }
    }

    pub fn open_settings(&self) -> anyhow::Result<Settings> {
        let file = self
            .folders
            .path(Folder::Settings)
            .unwrap_or_default()
            .join("settings.toml");
        block_on(Settings::open(&*self.folders)).map_err(|error| match error {
            SettingsError::Storage(error) => error.into(),
            SettingsError::Mistake { .. } => anyhow!("{}, {error}", file.display()),
            SettingsError::TooLarge => anyhow!("{}: {error}", file.display()),
        })
    }

    pub fn start(&self, start: Start) -> Result<Player, machine::Error> {
        block_on(Player::new(Box::new(self.clone()), &*self.folders, start))
    }

    /// Waits until the storage has done all that it has been given.
    pub fn finish_storing(&mut self) {
        let (done, wait) = channel::<()>();
        self.store(Box::new(|_| Box::pin(async { drop(done) })));
        let _ = wait.recv_timeout(PATIENCE);
    }
}

impl Host for Desktop {
    fn now(&self) -> Duration {
        now()
    }

    fn date(&self) -> u64 {
        milliseconds(SystemTime::now())
    }

    fn format_date(&self, date: u64) -> String {
        let date = DateTime::from_timestamp_millis(date as i64).unwrap_or_default();
        date.with_timezone(&Local)
            .format("%Y-%m-%d %H:%M")
            .to_string()
    }

    fn store(&mut self, job: StorageJob) {
        self.jobs
            .send(job)
            .expect("the storage's thread outlives the desktop");
    }

    fn run(&mut self, mut job: Job) {
        std::thread::spawn(move || while !job() {});
    }

    fn tell(&mut self, line: &str) {
        tell(line);
    }

    fn disk(&self) -> Option<&dyn Disk> {
        Some(self)
    }
}

impl Disk for Desktop {
    fn places(&self) -> Vec<PathBuf> {
        let user = directories::UserDirs::new();
        let mut places: Vec<PathBuf> = std::env::current_dir().into_iter().collect();
        places.extend(user.iter().map(|user| user.home_dir().to_owned()));
        places.extend(
            user.iter()
                .filter_map(|user| Some(user.download_dir()?.to_owned())),
        );
        places.extend(self.folders.path(Folder::Tapes));
        if cfg!(windows) {
            places.extend(('A'..='Z').map(|drive| PathBuf::from(format!("{drive}:\\"))));
        } else {
            places.extend(MOUNTS.iter().chain(&["/"]).map(PathBuf::from));
        }
        places.dedup();
        places.retain(|place| fs::read_dir(place).is_ok_and(|mut it| it.next().is_some()));
        places
    }

    fn contents(&self, folder: &Path) -> io::Result<Vec<(PathBuf, bool)>> {
        let paths = fs::read_dir(folder)?.flatten().map(|entry| entry.path());
        Ok(paths.map(|path| (path.clone(), path.is_dir())).collect())
    }

    fn open(&self, file: &Path) -> Result<Vec<tape::Item>, tape::Error> {
        harness::files::open(file)
    }

    fn create(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let naming =
            |error: io::Error| io::Error::new(error.kind(), format!("{}: {error}", path.display()));
        let mut file = File::create_new(path).map_err(naming)?;
        let written = file.write_all(bytes).and_then(|()| file.sync_all());
        drop(file);
        written
            .inspect_err(|_| drop(fs::remove_file(path)))
            .map_err(naming)
    }
}

pub fn side_a() -> Result<Vec<tape::Item>, tape::Error> {
    harness::files::open(Path::new(Tape::SIDE_A_NAME))
}
