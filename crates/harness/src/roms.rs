//! ROMs on disk, and the folder in which the user's originals are kept.

use std::path::{Path, PathBuf};
use std::{fs, io};

use machine::Error;
use machine::roms::Image;

use crate::files;

/// Everything in a file, a zip or a folder and those below it; for each, the image or why it is
/// none. Fails if `path` itself cannot be opened.
pub fn scan(path: &Path) -> Result<Vec<Result<Image, Error>>, Error> {
    if !path.is_dir() {
        return Ok(files::open(path)?.iter().map(Image::read).collect());
    }
    let mut found = Vec::new();
    for entry in walkdir::WalkDir::new(path)
        .follow_links(true)
        .sort_by_file_name()
    {
        match entry {
            Ok(entry) if !entry.file_type().is_file() => {}
            Ok(entry) => found.extend(scan(entry.path()).unwrap_or_else(|error| vec![Err(error)])),
            Err(error) => found.push(Err(Error::unusable(path.display(), io::Error::from(error)))),
        }
    }
    Ok(found)
}

/// Copies an image into a folder if it is an original, and says where it is now.
pub fn install(image: &Image, folder: &Path) -> Result<Option<PathBuf>, Error> {
    let Some(name) = image.name_to_install(|name| fs::read(folder.join(name)).ok()) else {
        return Ok(None);
    };
    let path = folder.join(name);
    fs::create_dir_all(folder).map_err(|cause| Error::unusable(folder.display(), cause))?;
    files::write(&path, &image.bytes).map(|()| Some(path))
}
