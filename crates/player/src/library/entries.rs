//! The entries as they lie in storage: a save state each, and a lock of the same name for its owner.

use std::io;

use machine::{SaveState, Setup};

use super::attachments;
use super::label::Label;
use crate::host::{Folder, Storage, Stored};

/// Days for which a deleted entry can be brought back.
pub const DAYS_TO_RESTORE: u64 = 30;
const DAY: u64 = 24 * 60 * 60 * 1000;

/// Something that the user has started.
#[derive(Clone)]
pub struct Entry {
    pub label: Label,
    pub place: Place,
}

#[derive(Clone)]
pub enum Place {
    File(String),
    /// It has yet to be stored.
    Memory(Box<SaveState>, Vec<Vec<u8>>),
}

impl Entry {
    pub fn file(&self) -> Option<&str> {
        match &self.place {
            Place::File(name) => Some(name),
            Place::Memory(..) => None,
        }
    }
}

/// Why an entry could not be read or changed.
#[derive(Debug, thiserror::Error)]
pub enum EntryError {
    #[error(transparent)]
    Storage(#[from] io::Error),
    #[error(transparent)]
    State(#[from] machine::Error),
    #[error("it is open in another window")]
    InUse,
}

impl EntryError {
    /// Whether another window has taken the file away.
    pub fn is_gone(&self) -> bool {
        matches!(self, Self::Storage(error) if error.kind() == io::ErrorKind::NotFound)
    }
}

/// The setup with no ROM chosen, so that an entry gets those that it was made with.
pub fn with_none_chosen(setup: &Setup) -> Setup {
    let mut setup = setup.without_cartridge();
    setup.system = None;
    setup
}

#[derive(Default)]
pub struct Listing {
    /// The newest first.
    pub entries: Vec<Entry>,
    /// States of an earlier release or of a headless command, and files that are no states.
    pub unlabelled: Vec<Stored>,
}

pub async fn list(storage: &dyn Storage) -> io::Result<Listing> {
    let mut listing = Listing::default();
    for file in storage.list(Folder::States).await? {
        match SaveState::label_of(&file.head).and_then(Label::from_bytes) {
            _ if !file.name.to_lowercase().ends_with(".state") => {}
            Some(label) => listing.entries.push(Entry {
                label,
                place: Place::File(file.name),
            }),
            None => listing.unlabelled.push(file),
        }
    }
    listing
        .entries
        .sort_by_key(|entry| std::cmp::Reverse(entry.label.date));
    Ok(listing)
}

/// What a window may do with the entry that it is running.
#[derive(Clone, Default)]
pub enum Claim {
    /// It has no file of its own yet.
    #[default]
    New,
    /// It holds the lock of this file, and nobody else writes it.
    Owner(String),
    /// It read this file, which had this CRC-32, while another window had the lock.
    Reader(String, u32),
}

/// An entry that has been read, with all that it needs.
pub struct Fetched {
    pub state: SaveState,
    pub label: Label,
    pub roms: Vec<Vec<u8>>,
    pub claim: Claim,
    pub is_in_use: bool,
}

impl Fetched {
    /// For a state that the user has brought as a file.
    pub async fn of_state(storage: &dyn Storage, state: SaveState) -> Self {
        let label = Label::from_bytes(&state.label).unwrap_or_default();
        let roms = attachments::fetch(storage, &state, &label).await;
        Self {
            state,
            label,
            roms,
            claim: Claim::New,
            is_in_use: false,
        }
    }

    /// Lets go of its lock, because it is not to be run after all.
    pub async fn abandon(self, storage: &dyn Storage) {
        if let Claim::Owner(name) = &self.claim {
            storage.unlock(name).await;
        }
    }
}

/// Reads an entry, and leaves it to whoever has it.
pub async fn read(storage: &dyn Storage, entry: &Entry) -> Result<Fetched, EntryError> {
    let label = entry.label.clone();
    match entry.place.clone() {
        Place::File(name) => {
            let bytes = storage.read(Folder::States, &name).await?;
            let state = SaveState::from_bytes(&name, &bytes)?;
            let label = Label::from_bytes(&state.label).unwrap_or(label);
            let roms = attachments::fetch(storage, &state, &label).await;
            let claim = Claim::Reader(name, crc32fast::hash(&bytes));
            Ok(Fetched {
                state,
                label,
                roms,
                claim,
                is_in_use: false,
            })
        }
        Place::Memory(state, roms) => Ok(Fetched {
            state: *state,
            label,
            roms,
            claim: Claim::New,
            is_in_use: false,
        }),
    }
}

/// Reads an entry to go on with it: as its owner, unless it is in use or is to stay as it is.
pub async fn open(storage: &dyn Storage, entry: &Entry) -> Result<Fetched, EntryError> {
    let Some(name) = entry.file() else {
        return read(storage, entry).await;
    };
    // Where there are no locks, nobody owns an entry that is there already.
    let lock = storage.lock(name).await.ok();
    let (is_locked, mut fetched) = (lock == Some(true), read(storage, entry).await);
    match &mut fetched {
        Ok(it) if it.label.is_frozen || it.label.deleted.is_some() => it.claim = Claim::New,
        Ok(it) if is_locked => {
            it.claim = Claim::Owner(name.to_owned());
            return fetched;
        }
        Ok(it) => it.is_in_use = lock == Some(false),
        Err(_) => {}
    }
    if is_locked {
        storage.unlock(name).await;
    }
    fetched
}

/// Does something to a file while it holds its lock. Where there are no locks, it just does it.
pub async fn while_locked<T>(
    storage: &dyn Storage,
    name: &str,
    work: impl Future<Output = Result<T, EntryError>>,
) -> Result<T, EntryError> {
    if !storage.lock(name).await.unwrap_or(true) {
        return Err(EntryError::InUse);
    }
    let outcome = work.await;
    storage.unlock(name).await;
    outcome
}

/// Changes the label of an entry that is not in use.
pub async fn relabel(
    storage: &dyn Storage,
    entry: &Entry,
    change: impl FnOnce(&mut Label),
) -> Result<(), EntryError> {
    let name = entry.file().ok_or(EntryError::InUse)?;
    while_locked(storage, name, async {
        let mut state = SaveState::from_bytes(name, &storage.read(Folder::States, name).await?)?;
        let mut label = Label::from_bytes(&state.label).unwrap_or_else(|| entry.label.clone());
        change(&mut label);
        label.stick_on(&mut state);
        storage
            .write(Folder::States, name, &state.to_bytes_with_speech())
            .await?;
        Ok(())
    })
    .await
}

/// Deletes entries for good, those of them whose labels still `agree`. It goes on past any that
/// cannot be deleted, and gives the last such error.
pub async fn erase(
    storage: &dyn Storage,
    entries: &[Entry],
    agree: impl Fn(&Label) -> bool,
) -> Result<(), EntryError> {
    let (mut gone, mut outcome) = (Vec::new(), Ok(()));
    for name in entries.iter().filter_map(Entry::file) {
        let erased = while_locked(storage, name, async {
            // Its owner may have changed it since it was listed.
            let file = storage.read(Folder::States, name).await?;
            let label = SaveState::label_of(&file)
                .and_then(Label::from_bytes)
                .unwrap_or_default();
            if agree(&label) {
                storage.delete(Folder::States, name).await?;
                gone.push(label);
            }
            Ok(())
        });
        outcome = erased.await.and(outcome);
    }
    attachments::release(storage, &gone).await;
    outcome
}

/// Takes away what was started and never touched, and what was deleted long ago.
pub async fn sweep(storage: &dyn Storage, today: u64) {
    let is_spent = |label: &Label| match label.deleted {
        Some(date) => today.saturating_sub(date) > DAYS_TO_RESTORE * DAY,
        None => label.is_untouched && !label.is_frozen,
    };
    let mut entries = list(storage).await.unwrap_or_default().entries;
    entries.retain(|entry| is_spent(&entry.label));
    // What is in use stays, and what is left costs only room.
    let _ = erase(storage, &entries, is_spent).await;
}
