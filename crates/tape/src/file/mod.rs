//! Opens files and zips, and reads what is in them as streams.

mod archive;
mod store;

use std::fmt;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use crate::audio::Format;
use crate::{Cause, Error, Player};
use archive::Packing;
use store::Store;

/// The contents of an item, from the start.
pub(crate) type Stream = Box<dyn Read + Send + Sync>;

/// A file, or one member of a zip. It is cheap to clone, and read only on demand.
#[derive(Clone)]
pub struct Item {
    name: String,
    size: u64,
    store: Store,
    /// Where in the store a zip's member lies.
    packing: Option<Packing>,
}

/// Opens a file. A zip, told by its content, yields its members in order, those of inner zips
/// included, but not folders, empty files or macOS's resource forks. Any other file is one item.
pub fn open(path: &Path) -> Result<Vec<Item>, Error> {
    let name = path.display().to_string();
    let open_store = || {
        // Asked first, because opening a pipe may wait for ever.
        if !fs::metadata(path)?.is_file() {
            return Err(Cause::NotAFile);
        }
        Ok(Store::on_disk(File::open(path)?)?)
    };
    let store = open_store().map_err(|cause| cause.in_file(&name))?;
    items_of(name, store)
}

/// Like [`open`], for a file that is already in memory.
pub fn open_bytes(
    name: impl Into<String>,
    bytes: impl AsRef<[u8]> + Send + Sync + 'static,
) -> Result<Vec<Item>, Error> {
    items_of(name.into(), Store::in_memory(bytes))
}

fn items_of(name: String, store: Store) -> Result<Vec<Item>, Error> {
    let item = Item {
        name,
        size: store.size(),
        store,
        packing: None,
    };
    if item.size == 0 {
        Err(Cause::Empty.in_file(&item.name))
    } else if archive::is_zip(&item) {
        archive::members(&item)
    } else {
        Ok(vec![item])
    }
}

impl Item {
    /// The path as it was given; for a zip's member, the zip's name, a slash and the member's.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The size in bytes, unpacked.
    pub fn size(&self) -> u64 {
        self.size
    }

    /// Whether this came out of a zip.
    pub fn is_in_zip(&self) -> bool {
        self.packing.is_some()
    }

    /// Whether it begins like an audio file.
    pub fn is_audio(&self) -> bool {
        matches!(Format::of(self.stream()), Ok(Some(_)))
    }

    /// The whole contents, unless they are more than `limit` bytes.
    pub fn read(&self, limit: usize) -> Result<Vec<u8>, Error> {
        if self.size > limit as u64 {
            let message = format!("too large: {} bytes, where {limit} is the most", self.size);
            return Err(Cause::BeyondLimit(message).in_file(&self.name));
        }
        let mut bytes = Vec::new();
        match self.stream().read_to_end(&mut bytes) {
            Ok(_) => Ok(bytes),
            Err(error) => Err(Cause::Io(error).in_file(&self.name)),
        }
    }

    /// The sound of the recording, from the given time on.
    pub fn play(&self, from_seconds: f64) -> Result<Player, Error> {
        Player::new(self, from_seconds).map_err(|cause| cause.in_file(&self.name))
    }

    pub(crate) fn stream(&self) -> Stream {
        match self.packing {
            Some(packing) => packing.unpack(&self.store, self.size),
            None => Box::new(self.store.at(0).take(self.size)),
        }
    }
}

impl fmt::Debug for Item {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Item")
            .field("name", &self.name)
            .field("size", &self.size)
            .finish_non_exhaustive()
    }
}

/// The next `count` bytes, or as many as there are.
pub(crate) fn read_up_to(reader: &mut impl Read, count: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(count).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Passes over the next `count` bytes, or as many as there are, and says how many that was.
pub(crate) fn skip(reader: &mut impl Read, count: u64) -> io::Result<u64> {
    io::copy(&mut reader.take(count), &mut io::sink())
}
