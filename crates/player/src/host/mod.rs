//! What the player needs from the program that it runs in, and what it asks of it.

mod task;

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tape::Item;

pub use task::Task;

/// The clock, the storage and the long jobs of a desktop, a page or a test.
pub trait Host {
    /// The time since any fixed moment.
    fn now(&self) -> Duration;

    /// What is in a folder, the most recently written first.
    fn list(&self, folder: Folder) -> Vec<Stored>;

    /// One thing in a folder. If it is not there, the error's kind is `NotFound`.
    fn read(&self, folder: Folder, name: &str) -> io::Result<Vec<u8>>;

    /// Puts something in a folder, whole or not at all, and says in words where it is.
    fn write(&mut self, folder: Folder, name: &str, bytes: &[u8]) -> io::Result<String>;

    /// Takes something out of a folder.
    fn delete(&mut self, folder: Folder, name: &str) -> io::Result<()>;

    /// Has a job done, on a thread or between frames.
    fn run(&mut self, job: Job);

    /// Logs a line that should outlast its moment on the screen.
    fn tell(&mut self, line: &str);

    /// The user's files, on the desktop. A host without them is taken for a page: it is asked to
    /// [pick a file](Request::PickFile), can download and share, and cannot quit.
    fn disk(&self) -> Option<&dyn Disk> {
        None
    }
}

/// Folders and files that the player may look through.
pub trait Disk {
    /// Where looking may start, the likeliest first: the current folder, home, other drives.
    fn places(&self) -> Vec<PathBuf>;

    /// What is in a folder, and whether each is a folder too.
    fn entries(&self, folder: &Path) -> io::Result<Vec<(PathBuf, bool)>>;

    /// A file, or the members of a zip. The path [`machine::Tape::SIDE_A_NAME`] stands for our
    /// tape's side A.
    fn open(&self, file: &Path) -> Result<Vec<Item>, tape::Error>;
}

/// A long piece of work. Each call does a few milliseconds of it, and says whether it is over.
pub type Job = Box<dyn FnMut() -> bool + Send>;

/// A place where things of one kind are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Folder {
    /// `settings.toml`, and the list of recent files.
    Settings,
    /// Save states, among them the game in progress.
    States,
    /// Bally's ROMs.
    Roms,
    /// The cartridges that save states need.
    Cartridges,
    /// Only ever written; a page downloads them.
    Screenshots,
    /// What BASIC has saved. Only ever written; a page downloads them.
    Tapes,
}

impl Folder {
    /// A word for it, fit for a folder's name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Settings => "settings",
            Self::States => "states",
            Self::Roms => "roms",
            Self::Cartridges => "cartridges",
            Self::Screenshots => "screenshots",
            Self::Tapes => "tapes",
        }
    }
}

/// Something in a folder.
#[derive(Clone, Debug)]
pub struct Stored {
    /// What to read it by.
    pub name: String,
    /// When it was written, in local time, for a person to read.
    pub date: String,
}

/// Something that only the host can do. It answers, if at all, with an [`Event`](crate::Event).
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    /// End the program.
    Quit,
    /// Put this text on the clipboard, and say so.
    Copy(String),
    /// Let the user choose a file, and open it.
    PickFile,
    /// [Run](crate::Event::Run) side A of our tape, as a file called [`machine::Tape::SIDE_A_NAME`].
    SideA,
    /// Give the user these bytes, under this name.
    Download(String, Vec<u8>),
    /// Give the user a link that runs this listing.
    Share(String),
}
