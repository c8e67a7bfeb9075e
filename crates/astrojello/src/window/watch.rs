//! Notices that a file has been saved again.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

const BETWEEN_LOOKS: Duration = Duration::from_millis(50);
/// A file that has stayed the same for this long is taken to be whole.
const SETTLING: Duration = Duration::from_millis(300);

/// Looks a file up by its name each time, so it follows an editor that puts a new one in its place.
pub struct FileWatch {
    path: PathBuf,
    loaded: Option<Version>,
    seen: Option<Version>,
    seen_since: Instant,
    next_look: Instant,
}

#[derive(Clone, Copy, PartialEq)]
struct Version {
    length: u64,
    modified: Option<SystemTime>,
    created: Option<SystemTime>,
}

impl Version {
    /// A file that is missing or empty is in the middle of being saved.
    fn of(path: &Path) -> Option<Self> {
        let file = std::fs::metadata(path).ok().filter(|file| file.len() > 0)?;
        Some(Self {
            length: file.len(),
            modified: file.modified().ok(),
            created: file.created().ok(),
        })
    }
}

impl FileWatch {
    /// Make it before loading the file, so that no change is missed.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        let (path, now) = (path.into(), Instant::now());
        let version = Version::of(&path);
        Self {
            path,
            loaded: version,
            seen: version,
            seen_since: now,
            next_look: now,
        }
    }

    /// True once for each change, when the file has settled.
    pub fn poll(&mut self) -> bool {
        self.poll_at(Instant::now())
    }

    fn poll_at(&mut self, now: Instant) -> bool {
        if now < self.next_look {
            return false;
        }
        self.next_look = now + BETWEEN_LOOKS;
        let version = Version::of(&self.path);
        if version != self.seen {
            (self.seen, self.seen_since) = (version, now);
        }
        let is_ready =
            version.is_some() && version != self.loaded && now >= self.seen_since + SETTLING;
        if is_ready {
            self.loaded = version;
        }
        is_ready
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn each_save_is_told_once_and_only_when_it_is_whole() {
        let folder = tempfile::tempdir().unwrap();
        let (path, new) = (folder.path().join("game.bin"), folder.path().join("new"));
        fs::write(&path, "first").unwrap();
        let mut watch = FileWatch::new(&path);
        assert!(!watch.poll());
        let mut now = Instant::now();
        let mut changes_in = |tenths| {
            let mut poll = || {
                now += Duration::from_millis(100);
                watch.poll_at(now)
            };
            (0..tenths).filter(|_| poll()).count()
        };
        assert_eq!(changes_in(20), 0);

        // An assembler empties the file, thinks, and writes it in parts.
        fs::write(&path, "").unwrap();
        assert_eq!(changes_in(20), 0);
        for length in 1..10 {
            fs::write(&path, vec![0; length]).unwrap();
            assert_eq!(changes_in(2), 0);
        }
        assert_eq!(changes_in(20), 1);

        // An editor moves it away, and another into its place.
        fs::remove_file(&path).unwrap();
        assert_eq!(changes_in(20), 0);
        fs::write(&new, "third").unwrap();
        fs::rename(&new, &path).unwrap();
        assert_eq!(changes_in(20), 1);

        // Only its time tells a new version of the same length.
        let file = fs::File::options().write(true).open(&path).unwrap();
        file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
        assert_eq!(changes_in(20), 1);
    }
}
