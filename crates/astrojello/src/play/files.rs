//! The files that playing reads and makes.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::JoinHandle;

use anyhow::{Context, Result, anyhow};
use harness::{Choice, Media};

/// Where screenshots, save states and recordings go.
pub struct Folders(PathBuf);

impl Folders {
    /// Under the user's data folder, or with none in the current one.
    pub fn new(data: Option<PathBuf>) -> Self {
        Self(data.unwrap_or_default())
    }

    pub fn path(&self, folder: &str) -> PathBuf {
        self.0.join(folder)
    }

    /// Has `write` make a file under a name that none has yet: `STEM-001.EXTENSION` and so on.
    pub fn create(
        &self,
        folder: &str,
        stem: &str,
        extension: &str,
        write: impl FnOnce(&Path) -> Result<(), harness::Error>,
    ) -> Result<PathBuf> {
        let folder = self.path(folder);
        std::fs::create_dir_all(&folder).with_context(|| folder.display().to_string())?;
        let mut names =
            (1..u32::MAX).map(|number| folder.join(format!("{stem}-{number:03}.{extension}")));
        let path = names
            .find(|path| !path.exists())
            .context("no name is left for a new file")?;
        write(&path)?;
        Ok(path)
    }

    /// The files in a folder, the newest first.
    pub fn newest(&self, folder: &str) -> Vec<PathBuf> {
        let mut files = entries(&self.path(folder));
        files.sort_by_cached_key(|path| path.metadata().and_then(|file| file.modified()).ok());
        files.reverse();
        files
    }
}

/// What a folder holds, less hidden files: folders first, then by name.
pub fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries
        .map(|entry| entry.path())
        .filter(|path| !name_of(path).starts_with('.'))
        .collect();
    paths.sort_by_cached_key(|path| (!path.is_dir(), name_of(path).to_lowercase()));
    paths
}

pub fn name_of(path: &Path) -> String {
    path.file_name()
        .unwrap_or(path.as_os_str())
        .to_string_lossy()
        .into_owned()
}

/// A tape's name without its folders.
pub fn short_name(name: &str) -> &str {
    name.rsplit(['/', '\\']).next().unwrap_or(name)
}

/// A tape's name as the start of a file's.
pub fn stem_for(name: &str) -> String {
    let name = short_name(name)
        .split(['.', '('])
        .next()
        .unwrap_or_default()
        .to_lowercase();
    let words: Vec<&str> = name
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .take(6)
        .collect();
    if words.is_empty() {
        "astrojello".to_owned()
    } else {
        words.join("-")
    }
}

/// A file that is being read on another thread, while the game goes on.
pub struct Opening {
    pub name: String,
    progress: Arc<AtomicU32>,
    thread: JoinHandle<Result<Vec<Choice>, harness::Error>>,
}

impl Opening {
    pub fn begin(path: PathBuf, for_jack: bool) -> Self {
        let (name, progress) = (name_of(&path), Arc::new(AtomicU32::new(0)));
        let gauge = progress.clone();
        let read = move || {
            Media::open(&path, for_jack, &mut |done| {
                gauge.store(done.to_bits(), Relaxed);
            })
        };
        Self {
            name,
            progress,
            thread: std::thread::spawn(read),
        }
    }

    pub fn progress(&self) -> f32 {
        f32::from_bits(self.progress.load(Relaxed))
    }

    pub fn is_finished(&self) -> bool {
        self.thread.is_finished()
    }

    pub fn finish(self) -> Result<Vec<Choice>> {
        Ok(self
            .thread
            .join()
            .map_err(|_| anyhow!("{}: could not be read", self.name))??)
    }
}
