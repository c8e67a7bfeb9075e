//! The player's storage on a desktop: the user's folders, and locks that end with the process.

use std::collections::HashMap;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use machine::SaveState;
use player::{Folder, Pending, Storage, Stored};
use same_file::Handle;

use crate::folders;

/// A save state is the largest thing that is stored.
const LARGEST_STORED: u64 = 64 << 20;

/// A user without a home has no folders.
pub struct Folders {
    data: Option<PathBuf>,
    settings: Option<PathBuf>,
    /// Saving replaces a state's file, so each lock is on a file of its own.
    locks: Mutex<HashMap<String, Handle>>,
}

pub fn milliseconds(time: SystemTime) -> u64 {
    let since = time.duration_since(SystemTime::UNIX_EPOCH);
    since.map_or(0, |since| since.as_millis() as u64)
}

fn naming(path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |error| io::Error::new(error.kind(), format!("{}: {error}", path.display()))
}

fn homeless() -> io::Error {
    io::Error::new(
        ErrorKind::NotFound,
        "you have no data folder; set ASTROJELLO_HOME",
    )
}

fn read_up_to(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}

impl Folders {
    pub fn of_user() -> Self {
        Self::new(folders::data(), folders::settings())
    }

    fn new(data: Option<PathBuf>, settings: Option<PathBuf>) -> Self {
        Self {
            data,
            settings,
            locks: Mutex::default(),
        }
    }

    pub fn path(&self, folder: Folder) -> io::Result<PathBuf> {
        match folder {
            Folder::Settings => self.settings.clone().ok_or_else(homeless),
            _ => self.in_data(folder.name()),
        }
    }

    fn in_data(&self, name: &str) -> io::Result<PathBuf> {
        Ok(self.data.as_ref().ok_or_else(homeless)?.join(name))
    }

    fn locks(&self) -> MutexGuard<'_, HashMap<String, Handle>> {
        self.locks.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn take_lock(&self, name: &str) -> io::Result<bool> {
        let folder = self.in_data("locks")?;
        fs::create_dir_all(&folder)?;
        let path = folder.join(name);
        while !self.locks().contains_key(name) {
            let file = File::options()
                .append(true)
                .read(true)
                .create(true)
                .open(&path)?;
            match file.try_lock() {
                Ok(()) => {}
                Err(TryLockError::WouldBlock) => break,
                Err(TryLockError::Error(error)) => return Err(error),
            }
            // Its last holder deletes the file, and may have done so since it was opened.
            let held = Handle::from_file(file)?;
            if Handle::from_path(&path).is_ok_and(|there| there == held) {
                self.locks().insert(name.to_owned(), held);
                return Ok(true);
            }
        }
        Ok(false)
    }
}

impl Storage for Folders {
    fn list(&self, folder: Folder) -> Pending<'_, io::Result<Vec<Stored>>> {
        let stored = move |file: fs::DirEntry| {
            let found = fs::metadata(file.path())
                .ok()
                .filter(fs::Metadata::is_file)?;
            let head = (folder == Folder::States)
                .then(|| read_up_to(&file.path(), SaveState::HEAD as u64));
            Some(Stored {
                name: file.file_name().into_string().ok()?,
                date: found.modified().map_or(0, milliseconds),
                head: head.and_then(Result::ok).unwrap_or_default(),
            })
        };
        Box::pin(async move {
            match self
                .path(folder)
                .and_then(|it| fs::read_dir(&it).map_err(naming(&it)))
            {
                Ok(files) => Ok(files.flatten().filter_map(stored).collect()),
                Err(error)
                    if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
                {
                    Ok(Vec::new())
                }
                Err(error) => Err(error),
            }
        })
    }

    fn read<'a>(&'a self, folder: Folder, name: &'a str) -> Pending<'a, io::Result<Vec<u8>>> {
        Box::pin(async move {
            let path = self.path(folder)?.join(name);
            read_up_to(&path, LARGEST_STORED).map_err(naming(&path))
        })
    }

    fn write<'a>(
        &'a self,
        folder: Folder,
        name: &'a str,
        bytes: &'a [u8],
    ) -> Pending<'a, io::Result<String>> {
        Box::pin(async move {
            let folder = self.path(folder)?;
            fs::create_dir_all(&folder).map_err(naming(&folder))?;
            let path = folder.join(name);
            harness::files::write(&path, bytes).map_err(io::Error::other)?;
            // The new name has to outlast a power cut too. Not every system can open a folder.
            let _ = File::open(folder).and_then(|folder| folder.sync_all());
            Ok(path.display().to_string())
        })
    }

    fn delete<'a>(&'a self, folder: Folder, name: &'a str) -> Pending<'a, io::Result<()>> {
        Box::pin(async move {
            let path = self.path(folder)?.join(name);
            match fs::remove_file(&path) {
                Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
                other => other.map_err(naming(&path)),
            }
        })
    }

    fn lock<'a>(&'a self, name: &'a str) -> Pending<'a, io::Result<bool>> {
        Box::pin(async move { self.take_lock(name) })
    }

    fn unlock<'a>(&'a self, name: &'a str) -> Pending<'a, ()> {
        Box::pin(async move {
            if let Some(_held) = self.locks().remove(name) {
                // A file that stays is used again.
                let _ = self
                    .in_data("locks")
                    .and_then(|it| fs::remove_file(it.join(name)));
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicBool;
    use std::sync::atomic::Ordering::SeqCst;

    use pollster::block_on;

    use super::*;

    #[test]
    fn a_lock_has_one_holder_however_they_race_and_goes_with_its_holder() {
        let home = tempfile::tempdir().unwrap();
        let window = || Folders::new(Some(home.path().into()), None);
        let is_held = AtomicBool::new(false);
        std::thread::scope(|scope| {
            for _ in 0..3 {
                scope.spawn(|| {
                    let window = window();
                    for _ in 0..500 {
                        while !window.take_lock("a").unwrap() {
                            std::thread::yield_now();
                        }
                        assert!(!is_held.swap(true, SeqCst) && !window.take_lock("a").unwrap());
                        is_held.store(false, SeqCst);
                        block_on(window.unlock("a"));
                    }
                });
            }
        });
        let (first, second) = (window(), window());
        assert!(first.take_lock("a").unwrap());
        block_on(second.unlock("a"));
        assert!(!second.take_lock("a").unwrap());
        drop(first);
        assert!(second.take_lock("a").unwrap());
    }
}
