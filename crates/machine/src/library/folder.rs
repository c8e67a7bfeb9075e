//! ROMs on disk, and the folder in which the user's originals are kept.

use std::io::Write;
use std::path::{Path, PathBuf};

use astrocade::{Cartridge, SystemRom};

use super::image::{Image, pick_cartridge, pick_system_rom};
use super::known::{self, Role, identify};
use crate::error::Error;

/// Everything in a file, a zip or a folder and those below it; for each, the image or why it is
/// none. Fails if `path` itself cannot be opened.
pub fn scan(path: &Path) -> Result<Vec<Result<Image, Error>>, Error> {
    if !path.is_dir() {
        let read = |item| Image::read(item).map_err(Error::in_words);
        return Ok(tape::open(path)?.iter().map(read).collect());
    }
    let mut found = Vec::new();
    for entry in walkdir::WalkDir::new(path)
        .follow_links(true)
        .sort_by_file_name()
    {
        match entry {
            Ok(entry) if !entry.file_type().is_file() => {}
            Ok(entry) => found.extend(scan(entry.path()).unwrap_or_else(|error| vec![Err(error)])),
            Err(error) => found.push(Err(Error::file(path.display(), error))),
        }
    }
    Ok(found)
}

/// The system ROM in a file, zip or folder.
pub fn open_system_rom(path: &Path) -> Result<SystemRom, Error> {
    pick_system_rom(&path.to_string_lossy(), scan(path)?).map_err(Error::in_words)
}

/// The cartridge in a file, zip or folder.
pub fn open_cartridge(path: &Path) -> Result<Cartridge, Error> {
    pick_cartridge(&path.to_string_lossy(), scan(path)?).map_err(Error::in_words)
}

/// The folder in which the user's originals are kept.
pub struct Library {
    folder: PathBuf,
}

impl Library {
    /// The library in a folder, which need not exist yet.
    pub fn at(folder: PathBuf) -> Self {
        Self { folder }
    }

    /// Its folder.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The originals that lie there, under whatever names, the preferred ones first.
    pub fn originals(&self) -> Vec<Image> {
        let found = scan(&self.folder).unwrap_or_default().into_iter().flatten();
        let mut originals: Vec<Image> = found.filter(Image::is_original).collect();
        originals.sort_by_key(|image| known::rank(&image.bytes));
        originals
    }

    /// The preferred original for a role.
    pub fn original(&self, role: Role) -> Option<Vec<u8>> {
        let mut images = self.originals().into_iter().map(|image| image.bytes);
        images.find(|image| known::role(image) == Some(role))
    }

    /// Copies an image in if it is an original, and says where it is now. A different file that
    /// has its name is left alone.
    pub fn install(&self, image: &Image) -> Result<Option<PathBuf>, Error> {
        let Some(name) = identify(&image.bytes).and_then(|known| known.file_name) else {
            return Ok(None);
        };
        let mut path = self.folder.join(name);
        for copy in 2.. {
            match std::fs::read(&path) {
                Ok(bytes) if bytes == image.bytes => return Ok(Some(path)),
                Ok(_) => path = self.folder.join(format!("{copy}-{name}")),
                Err(_) => break,
            }
        }
        std::fs::create_dir_all(&self.folder)
            .and_then(|()| tape::write_atomically(&path, |file| file.write_all(&image.bytes)))
            .map_err(|cause| Error::file(path.display(), cause))?;
        Ok(Some(path))
    }
}
