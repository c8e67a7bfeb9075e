//! Where the user's files are kept.

use std::path::PathBuf;

use directories::ProjectDirs;

/// Replaces the platform's folders for data and settings with this one.
const OVERRIDE: &str = "ASTROJELLO_HOME";

fn folder(of_platform: fn(&ProjectDirs) -> PathBuf) -> Option<PathBuf> {
    let chosen = std::env::var_os(OVERRIDE).filter(|folder| !folder.is_empty());
    chosen.map(PathBuf::from).or_else(|| {
        ProjectDirs::from("", "", "astrojello")
            .as_ref()
            .map(of_platform)
    })
}

/// The folder of installed ROMs, save states, screenshots and saved tapes. There is none for a
/// user without a home.
pub fn data() -> Option<PathBuf> {
    folder(|folders| folders.data_dir().to_owned())
}

/// The folder of the settings.
#[cfg(feature = "window")]
pub fn settings() -> Option<PathBuf> {
    folder(|folders| folders.config_dir().to_owned())
}
