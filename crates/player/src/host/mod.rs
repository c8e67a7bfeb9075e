//! What the player needs from the program that it runs in, and what it asks of it.

mod storage;
mod task;

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tape::Item;

pub use storage::{Folder, Pending, Storage, StorageJob, Stored, with_storage};
pub use task::Task;

/// The clocks, the storage and the long jobs of a desktop, a page or a test.
pub trait Host {
    /// The time since any fixed moment.
    fn now(&self) -> Duration;

    /// Milliseconds since 1970 began.
    fn date(&self) -> u64;

    /// A date in local time, as `2027-01-31 15:04`.
    fn format_date(&self, date: u64) -> String;

    /// Has a job done, on a thread or between frames.
    fn run(&mut self, job: Job);

    /// Has a job done with the storage, after those that were given before it.
    fn store(&mut self, job: StorageJob);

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
    fn contents(&self, folder: &Path) -> io::Result<Vec<(PathBuf, bool)>>;

    /// A file, or the members of a zip. The path [`machine::Tape::SIDE_A_NAME`] stands for our
    /// tape's side A.
    fn open(&self, file: &Path) -> Result<Vec<Item>, tape::Error>;

    /// Writes a new file. If there is one already, the error's kind is `AlreadyExists`.
    fn create(&self, file: &Path, bytes: &[u8]) -> io::Result<()>;
}

/// A long piece of work. Each call does a few milliseconds of it, and says whether it is over.
pub type Job = Box<dyn FnMut() -> bool + Send>;

/// Something that only the host can do. It answers, if at all, with an [`Event`](crate::Event).
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    /// End the program.
    Quit,
    /// Put this text on the clipboard, and say so.
    Copy(String),
    /// Let the user choose a file, and open it.
    PickFile,
    /// Let the user change this text with a phone's own keyboard, and [give it](crate::Event::Text).
    EditText(String),
    /// [Run](crate::Event::Run) side A of our tape, as a file called [`machine::Tape::SIDE_A_NAME`].
    SideA,
    /// Give the user these bytes, under this name.
    Download(String, Vec<u8>),
    /// Give the user a link that runs this listing.
    Share(String),
    /// Open a listing in the user's editor, as a file, and [say](crate::Event::Changed) when it changes.
    Edit {
        /// How the file's name begins.
        stem: String,
        /// Its text.
        listing: String,
    },
    /// Give the keyboard to the page's own [editor](crate::Player::editor_view).
    FocusEditor,
    /// After a reload, [begin](crate::Begin::Last) with what is running.
    Remember {
        /// The name that it has in storage.
        file: String,
        /// Whether it is stored by now, its tape's speech too, so that its source is not needed.
        is_whole: bool,
    },
}
