//! Files that are written once: screenshots, saved tapes, and Bally's ROMs.

use std::collections::HashMap;
use std::io::{self, ErrorKind};

use machine::roms::{Image, Known, identify};

use crate::host::{Folder, Storage};

/// Takes the lock of the first of some names that no file has and no other window is about to use.
pub async fn reserve(
    storage: &dyn Storage,
    folder: Folder,
    names: impl Iterator<Item = String>,
) -> io::Result<String> {
    const MOST_TRIES: usize = 100;
    for name in names.take(MOST_TRIES) {
        if storage.lock(&name).await.unwrap_or(true) {
            let found = storage.read(folder, &name).await;
            if found
                .as_ref()
                .is_err_and(|it| it.kind() == ErrorKind::NotFound)
            {
                return Ok(name);
            }
            storage.unlock(&name).await;
            found?;
        }
    }
    Err(io::Error::other("no name is free"))
}

/// Writes under a name that nothing has yet, `STEM-001.EXTENSION` and so on, and says where.
pub async fn write_numbered(
    storage: &dyn Storage,
    folder: Folder,
    (stem, extension): (&str, &str),
    bytes: &[u8],
) -> io::Result<String> {
    let number_of = |name: &str| {
        let name = name.to_lowercase();
        let rest = name.strip_prefix(stem)?.strip_prefix('-')?;
        rest.split('.').next()?.parse::<u32>().ok()
    };
    let taken = storage.list(folder).await?;
    let last = taken.iter().filter_map(|file| number_of(&file.name)).max();
    let names = (u64::from(last.unwrap_or(0)) + 1..)
        .map(|number| format!("{stem}-{number:03}.{extension}"));
    let name = reserve(storage, folder, names).await?;
    let place = storage.write(folder, &name, bytes).await;
    storage.unlock(&name).await;
    place
}

/// The ROMs that are installed, by their names.
pub async fn installed_roms(storage: &dyn Storage) -> io::Result<HashMap<String, Vec<u8>>> {
    let mut roms = HashMap::new();
    for file in storage.list(Folder::Roms).await? {
        // One that cannot be read still has its name.
        let bytes = storage
            .read(Folder::Roms, &file.name)
            .await
            .unwrap_or_default();
        roms.insert(file.name, bytes);
    }
    Ok(roms)
}

/// Stores Bally's ROMs, and says where each is.
pub async fn install_roms(storage: &dyn Storage, images: &[Image]) -> io::Result<Vec<String>> {
    let (mut installed, mut places) = (installed_roms(storage).await?, Vec::new());
    for image in images {
        if let Some(name) = image.name_to_install(|name| installed.get(name).cloned()) {
            places.push(storage.write(Folder::Roms, &name, &image.bytes).await?);
            installed.insert(name, image.bytes.clone());
        }
    }
    Ok(places)
}

/// Deletes each file that is this ROM, and says whether there was one.
pub async fn remove_rom(storage: &dyn Storage, rom: Known) -> io::Result<bool> {
    let mut files = installed_roms(storage).await?;
    files.retain(|_, image| identify(image) == Some(rom));
    for name in files.keys() {
        storage.delete(Folder::Roms, name).await?;
    }
    Ok(!files.is_empty())
}
