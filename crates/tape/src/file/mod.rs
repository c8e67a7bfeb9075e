//! Opens files and zips, and reads what is in them as streams.

mod archive;
mod item;
mod packing;
mod store;
mod stream;

use std::io::{Read, Seek};

use crate::{Cause, Error};
pub(crate) use archive::{begins_zip, refuse_archive};
pub use item::Item;
pub(crate) use store::{ROOM_IN_MEMORY, Store};
pub(crate) use stream::{Stream, read_up_to, skip};

/// Opens a file. A zip, told by its content, yields its members in order, those of inner zips
/// included, but not folders, empty files or macOS's resource forks. Another kind of archive
/// is refused by name, and any other file is one item.
#[cfg(feature = "fs")]
pub fn open(path: &std::path::Path) -> Result<Vec<Item>, Error> {
    let name = path.display().to_string();
    let open_file = || {
        // Asked first, because opening a pipe may wait for ever.
        if !std::fs::metadata(path)?.is_file() {
            return Err(Cause::NotAFile);
        }
        Ok(std::fs::File::open(path)?)
    };
    let file = open_file().map_err(|cause| cause.in_file(&name))?;
    open_reader(name, file)
}

/// Like [`open`], for a file that is already in memory.
pub fn open_bytes(
    name: impl Into<String>,
    bytes: impl AsRef<[u8]> + Send + Sync + 'static,
) -> Result<Vec<Item>, Error> {
    items_of(name.into(), Store::in_memory(bytes))
}

/// Like [`open`], for a file that is read a piece at a time, as it is needed. Pieces are mostly
/// 32 KiB or less, so a reader that is slow to start should keep a buffer.
pub fn open_reader(
    name: impl Into<String>,
    reader: impl Read + Seek + Send + 'static,
) -> Result<Vec<Item>, Error> {
    let name = name.into();
    let store = Store::behind(reader).map_err(|error| Cause::Io(error).in_file(&name))?;
    items_of(name, store)
}

fn items_of(name: String, store: Store) -> Result<Vec<Item>, Error> {
    let item = Item::whole(name, store);
    if item.size() == 0 {
        Err(Cause::Empty.in_file(item.name()))
    } else if archive::is_zip(&item) {
        archive::members(&item)
    } else {
        refuse_archive(&item).map_err(|cause| cause.in_file(item.name()))?;
        Ok(vec![item])
    }
}
