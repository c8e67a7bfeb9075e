//! The player's host on a desktop: the wall clock, the user's folders, and threads.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use anyhow::anyhow;
use chrono::{DateTime, Local};
use machine::Tape;
use player::{Disk, Folder, Host, Job, Settings, SettingsError, Stored};

use crate::commands::tell;
use crate::folders;

/// A save state is the largest thing that is stored.
const LARGEST_STORED: u64 = 64 << 20;
/// Where systems mount other drives.
const MOUNTS: [&str; 4] = ["/media", "/run/media", "/mnt", "/Volumes"];

/// The time since it was first asked for.
pub fn now() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

/// A user without a home has no folders.
pub struct Desktop {
    data: Option<PathBuf>,
    settings: Option<PathBuf>,
}

impl Desktop {
    pub fn new() -> Self {
        Self {
            data: folders::data(),
            settings: folders::settings(),
        }
    }

    pub fn open_settings(&mut self) -> anyhow::Result<Settings> {
        let file = self
            .settings
            .clone()
            .unwrap_or_default()
            .join("settings.toml");
        Settings::open(self).map_err(|error| match error {
            SettingsError::Storage(error) => error.into(),
            SettingsError::Mistake { .. } => anyhow!("{}, {error}", file.display()),
            SettingsError::TooLarge => anyhow!("{}: {error}", file.display()),
        })
    }

    fn folder(&self, kind: Folder) -> io::Result<PathBuf> {
        let folder = match kind {
            Folder::Settings => self.settings.clone(),
            _ => self.data.as_ref().map(|data| data.join(kind.name())),
        };
        let homeless = "you have no data folder; set ASTROJELLO_HOME";
        folder.ok_or(io::Error::new(io::ErrorKind::NotFound, homeless))
    }
}

fn naming(path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |error| io::Error::new(error.kind(), format!("{}: {error}", path.display()))
}

impl Host for Desktop {
    fn now(&self) -> Duration {
        now()
    }

    fn list(&self, kind: Folder) -> Vec<Stored> {
        let entries = self
            .folder(kind)
            .and_then(fs::read_dir)
            .into_iter()
            .flatten()
            .flatten();
        let dated = |entry: fs::DirEntry| {
            let written = entry.metadata().and_then(|file| file.modified()).ok()?;
            Some((written, entry.file_name().into_string().ok()?))
        };
        let mut files: Vec<_> = entries.filter_map(dated).collect();
        files.sort();
        let date = |written| {
            DateTime::<Local>::from(written)
                .format("%Y-%m-%d %H:%M")
                .to_string()
        };
        files
            .into_iter()
            .rev()
            .map(|(written, name)| Stored {
                name,
                date: date(written),
            })
            .collect()
    }

    fn read(&self, kind: Folder, name: &str) -> io::Result<Vec<u8>> {
        let (path, mut bytes) = (self.folder(kind)?.join(name), Vec::new());
        let read =
            File::open(&path).and_then(|file| file.take(LARGEST_STORED).read_to_end(&mut bytes));
        read.map(|_| bytes).map_err(naming(&path))
    }

    fn write(&mut self, kind: Folder, name: &str, bytes: &[u8]) -> io::Result<String> {
        let folder = self.folder(kind)?;
        fs::create_dir_all(&folder).map_err(naming(&folder))?;
        let path = folder.join(name);
        harness::files::write(&path, bytes).map_err(io::Error::other)?;
        Ok(path.display().to_string())
    }

    fn delete(&mut self, kind: Folder, name: &str) -> io::Result<()> {
        let path = self.folder(kind)?.join(name);
        fs::remove_file(&path).map_err(naming(&path))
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
        places.extend(self.folder(Folder::Tapes));
        if cfg!(windows) {
            places.extend(('A'..='Z').map(|drive| PathBuf::from(format!("{drive}:\\"))));
        } else {
            places.extend(MOUNTS.iter().chain(&["/"]).map(PathBuf::from));
        }
        places.dedup();
        places.retain(|place| fs::read_dir(place).is_ok_and(|mut it| it.next().is_some()));
        places
    }

    fn entries(&self, folder: &Path) -> io::Result<Vec<(PathBuf, bool)>> {
        let paths = fs::read_dir(folder)?.flatten().map(|entry| entry.path());
        Ok(paths.map(|path| (path.clone(), path.is_dir())).collect())
    }

    fn open(&self, file: &Path) -> Result<Vec<tape::Item>, tape::Error> {
        harness::files::open(file)
    }
}

pub fn side_a() -> Result<Vec<tape::Item>, tape::Error> {
    harness::files::open(Path::new(Tape::SIDE_A_NAME))
}
