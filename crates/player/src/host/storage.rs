//! Where the user's things are kept: folders on a desktop, a database in a browser.
//!
//! Storage may be slow, and other windows share it. So it is worked only in jobs that the host runs
//! one after another, away from the frames.

use std::io;
use std::pin::Pin;
use std::sync::mpsc::{Receiver, channel};

use super::Host;

/// An answer that takes time.
pub type Pending<'a, T> = Pin<Box<dyn Future<Output = T> + 'a>>;

/// Work with the storage.
pub type StorageJob = Box<dyn for<'a> FnOnce(&'a dyn Storage) -> Pending<'a, ()> + Send>;

/// Files in folders, and locks. An error says in words what it is about.
pub trait Storage {
    /// What is in a folder, in any order. One that does not exist is empty.
    fn list(&self, folder: Folder) -> Pending<'_, io::Result<Vec<Stored>>>;

    /// A file. If it is not there, the error's kind is `NotFound`.
    fn read<'a>(&'a self, folder: Folder, name: &'a str) -> Pending<'a, io::Result<Vec<u8>>>;

    /// Replaces a file whole or not at all. Once that will outlast the program, it says in words
    /// where the file is.
    fn write<'a>(
        &'a self,
        folder: Folder,
        name: &'a str,
        bytes: &'a [u8],
    ) -> Pending<'a, io::Result<String>>;

    /// Takes a file away, if it is there.
    fn delete<'a>(&'a self, folder: Folder, name: &'a str) -> Pending<'a, io::Result<()>>;

    /// Takes the lock of this name, and says so, unless any window holds it, this one included.
    /// The system lets it go when the program ends, however it ends.
    fn lock<'a>(&'a self, name: &'a str) -> Pending<'a, io::Result<bool>>;

    /// Lets a lock go, if this window holds it.
    fn unlock<'a>(&'a self, name: &'a str) -> Pending<'a, ()>;
}

/// A place where things of one kind are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Folder {
    /// `settings.toml`.
    Settings,
    /// The library's entries.
    States,
    /// Bally's ROMs.
    Roms,
    /// The cartridges, and any other ROMs, that entries need.
    Cartridges,
    /// The speech on the entries' tapes.
    Speech,
    /// Only ever written; a page downloads them.
    Screenshots,
    /// What BASIC has saved. Only ever written; a page downloads them.
    Tapes,
}

impl Folder {
    /// Its name on a disk and in a browser's database.
    pub fn name(self) -> &'static str {
        match self {
            Self::Settings => "settings",
            Self::States => "states",
            Self::Roms => "roms",
            Self::Cartridges => "cartridges",
            Self::Speech => "speech",
            Self::Screenshots => "screenshots",
            Self::Tapes => "tapes",
        }
    }
}

/// A file in a folder.
#[derive(Clone, Debug)]
pub struct Stored {
    /// What to read it by.
    pub name: String,
    /// When it was written, as [`Host::date`] counts.
    pub date: u64,
    /// In [`Folder::States`], its first [`machine::SaveState::HEAD`] bytes.
    pub head: Vec<u8>,
}

/// Has a job done with the storage, and gives the place where its result will come.
pub fn with_storage<T: Send + 'static>(
    host: &mut dyn Host,
    job: impl AsyncFnOnce(&dyn Storage) -> T + Send + 'static,
) -> Receiver<T> {
    let (sender, receiver) = channel();
    host.store(Box::new(|storage| {
        Box::pin(async move { drop(sender.send(job(storage).await)) })
    }));
    receiver
}
