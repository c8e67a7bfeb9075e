//! What the user keeps: games and programs, installed ROMs, and settings.
//!
//! Whatever the user starts is an *entry*: a save state whose *label* has its name, date, picture
//! and score. The window that runs an entry is its *owner*, by a lock, and only the owner writes it.
//! A *draft* is an entry at one moment, on its way to storage.

mod attachments;
mod autosave;
mod entries;
mod files;
mod label;
mod migration;
mod names;
mod outbox;

mod settings;

pub use autosave::{Autosave, Progress};
pub use entries::{
    Claim, DAYS_TO_RESTORE, Entry, EntryError, Fetched, Listing, Place, erase, list, open, read,
    relabel, with_none_chosen,
};
pub use files::{install_roms, installed_roms, remove_rom, write_numbered};
pub use label::{LONGEST_NAME, Label, Outcome};
pub use migration::{LATEST, adopt, adopt_recent, recent_files};
pub use names::{brief, gain_of, name_of, short_name, stem_for, title_of, title_of_cartridge};
pub use outbox::Draft;
pub use settings::{Change, Renderer, Settings, SettingsError, VOLUME_STEP, WindowSettings};
