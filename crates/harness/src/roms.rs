//! ROMs on disk, and the folder in which the user's originals are kept.

use std::path::{Path, PathBuf};
use std::{fs, io, iter};

use machine::Error;
use machine::roms::Image;
use tape::Item;
use walkdir::WalkDir;

use crate::files;

/// For each of some files, the image or why it is none. Each is read when it is asked for.
pub type Images = Box<dyn Iterator<Item = Result<Image, Error>>>;

/// Those of a file's items.
pub fn images(items: Vec<Item>) -> Images {
    Box::new(items.into_iter().map(|item| Image::read(&item)))
}

/// Everything in a file, a zip or a folder and those below it. Fails if `path` itself cannot be
/// opened.
pub fn scan(path: &Path) -> Result<Images, Error> {
    if !path.is_dir() {
        return Ok(images(files::open(path)?));
    }
    let name = path.display().to_string();
    let entries = WalkDir::new(path).follow_links(true).sort_by_file_name();
    Ok(Box::new(entries.into_iter().flat_map(move |entry| {
        let found = match entry {
            Ok(entry) if entry.file_type().is_file() => scan(entry.path()),
            Ok(_) => Ok(images(Vec::new())),
            Err(error) => Err(Error::unusable(&name, io::Error::from(error))),
        };
        found.unwrap_or_else(|error| Box::new(iter::once(Err(error))))
    })))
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
