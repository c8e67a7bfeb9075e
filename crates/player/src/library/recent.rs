//! The files that were opened lately.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::host::{Disk, Folder, Host};

const FILE: &str = "recent.toml";
const MOST_RECENT: usize = 5;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Recent {
    /// The latest first.
    pub files: Vec<PathBuf>,
}

impl Recent {
    /// A list that cannot be read is no loss.
    pub fn read(host: &dyn Host) -> Self {
        let bytes = host.read(Folder::Settings, FILE).unwrap_or_default();
        toml_edit::de::from_slice(&bytes).unwrap_or_default()
    }

    pub fn note(&mut self, file: &Path, host: &mut dyn Host) {
        self.files.retain(|other| other != file);
        self.files.insert(0, file.to_owned());
        self.files.truncate(MOST_RECENT);
        if let Ok(text) = toml_edit::ser::to_string(self) {
            let _ = host.write(Folder::Settings, FILE, text.as_bytes());
        }
    }

    /// The folder of the latest, or else the first of the disk's places.
    pub fn folder(&self, disk: &dyn Disk) -> PathBuf {
        let folder = self.files.first().and_then(|file| file.parent());
        let folder = folder
            .filter(|it| disk.entries(it).is_ok())
            .map(Path::to_owned);
        folder
            .or_else(|| disk.places().into_iter().next())
            .unwrap_or_default()
    }
}
