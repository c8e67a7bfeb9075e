//! Finds the files that can be opened, and remembers those that were.

use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::host::{Disk, Host, Shelf};
use crate::names::name_of;

const FILE: &str = "recent.toml";
const MOST_RECENT: usize = 5;

/// The files that were opened, the latest first.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Recent {
    files: Vec<PathBuf>,
}

impl Recent {
    /// A list that cannot be read is no loss.
    pub fn read(host: &dyn Host) -> Self {
        let bytes = host.read(Shelf::Settings, FILE).unwrap_or_default();
        toml::from_slice(&bytes).unwrap_or_default()
    }

    pub fn note(&mut self, file: &Path, host: &mut dyn Host) {
        self.files.retain(|other| other != file);
        self.files.insert(0, file.to_owned());
        self.files.truncate(MOST_RECENT);
        if let Ok(text) = toml::to_string(self) {
            let _ = host.write(Shelf::Settings, FILE, text.as_bytes());
        }
    }

    /// Those that are still there.
    pub fn files(&self, disk: &dyn Disk) -> Vec<PathBuf> {
        let usable = self.files.iter().filter(|file| is_usable(file, disk));
        usable.cloned().collect()
    }

    /// The folder of the latest, or else the first of the disk's places.
    pub fn folder(&self, disk: &dyn Disk) -> PathBuf {
        let folder = self.files.first().and_then(|file| file.parent());
        let folder = folder.filter(|folder| disk.entries(folder).is_ok());
        folder
            .map(Path::to_owned)
            .or_else(|| disk.places().into_iter().next())
            .unwrap_or_default()
    }
}

fn is_usable(file: &Path, disk: &dyn Disk) -> bool {
    disk.open(file)
        .is_ok_and(|items| items.iter().any(machine::is_usable))
}

/// The folders in a folder and then the files that we can use, each by name, less hidden ones.
pub fn entries(folder: &Path, disk: &dyn Disk) -> io::Result<Vec<(PathBuf, bool)>> {
    let mut entries = disk.entries(folder)?;
    entries.retain(|(path, is_folder)| {
        !name_of(path).starts_with('.') && (*is_folder || is_usable(path, disk))
    });
    entries.sort_by_cached_key(|(path, is_folder)| (!is_folder, name_of(path).to_lowercase()));
    Ok(entries)
}
