//! Opens files and zips, and reads what is in them as streams.

mod archive;
mod item;
mod packing;
mod store;
mod stream;

use std::fs::File;
use std::io::{self, Read, Seek};

use crate::{Cause, Error};
pub(crate) use archive::{begins_zip, refuse_archive};
pub use item::Item;
pub(crate) use store::Store;
pub(crate) use stream::{Stream, read_up_to, skip};

/// Makes an empty file that goes away when it is dropped.
pub type TemporaryFile = fn() -> io::Result<File>;

/// Opens a file that is in memory. A zip, told by its content, yields its members in order, those
/// of inner zips included, but not folders, empty files or macOS's resource forks. Another kind of
/// archive is refused by name, and any other file is one item.
pub fn open_bytes(
    name: impl Into<String>,
    bytes: impl AsRef<[u8]> + Send + Sync + 'static,
) -> Result<Vec<Item>, Error> {
    items_of(name.into(), Store::in_memory(bytes), None)
}

/// Like [`open_bytes`], for a file that is read a piece at a time, as it is needed. Pieces are mostly
/// 32 KiB or less, so a reader that is slow to start should keep a buffer.
///
/// A zip's member that must be read in any order is unpacked into a `temporary_file` if it is
/// large. With none, memory has to hold it.
pub fn open_reader(
    name: impl Into<String>,
    reader: impl Read + Seek + Send + 'static,
    temporary_file: Option<TemporaryFile>,
) -> Result<Vec<Item>, Error> {
    let name = name.into();
    let store = Store::behind(reader).map_err(|error| Cause::Io(error).in_file(&name))?;
    items_of(name, store, temporary_file)
}

fn items_of(
    name: String,
    store: Store,
    temporary_file: Option<TemporaryFile>,
) -> Result<Vec<Item>, Error> {
    let item = Item::whole(name, store, temporary_file);
    if item.size() == 0 {
        Err(Cause::Empty.in_file(item.name()))
    } else if archive::is_zip(&item) {
        archive::members(&item)
    } else {
        refuse_archive(&item).map_err(|cause| cause.in_file(item.name()))?;
        Ok(vec![item])
    }
}
