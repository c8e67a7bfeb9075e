//! Makes entries of what the release before the library stored: its states, and its list of
//! recent files. Each step replaces a file only with one that holds all of it, and can be repeated.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use machine::{Machine, SaveState, Setup};
use serde::{Deserialize, Serialize};

use super::entries::{Entry, EntryError, Fetched, Place, while_locked, with_none_chosen};
use super::label::Label;
use super::names::stem_for;
use super::outbox::Draft;
use crate::host::{Folder, Storage, Stored};

/// The game that was being played.
pub const LATEST: &str = "latest.state";
/// In the names of the states that were kept unasked, when something else was started.
const KEPT: &str = "-kept-";
const RECENT: &str = "recent.toml";

/// Fills in what a label says of a state's picture and game, given the state's machine.
pub type Describe = fn(&SaveState, Machine, &mut Label);

/// What the library needs of that release's note in a state.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Note {
    title: String,
    identity: u32,
}

/// Gives a state that has no label one. It keeps its file's name, but for [`LATEST`]. If it cannot
/// be written, it is an entry all the same.
pub async fn adopt(
    storage: &dyn Storage,
    file: &Stored,
    setup: &Setup,
    describe: Describe,
) -> Result<Entry, EntryError> {
    let adopt = async {
        let old = storage.read(Folder::States, &file.name).await?;
        let Fetched {
            mut state, roms, ..
        } = Fetched::of_state(storage, SaveState::from_bytes(&file.name, &old)?).await;
        let mut place = file.name.clone();
        // Another window may have been quicker.
        if let Some(label) = Label::from_bytes(&state.label) {
            return Ok(Entry {
                label,
                place: Place::File(place),
            });
        }
        let mut label = label_for(file, &state);
        if let Ok(machine) = with_none_chosen(setup).resume(&state, &roms) {
            describe(&state, machine, &mut label);
        }
        label.stick_on(&mut state);
        let new = state.to_bytes_with_speech();
        if file.name != LATEST {
            let _ = storage.write(Folder::States, &place, &new).await;
        } else if let Ok(name) = rename(storage, &label, &old, &new).await {
            place = name;
        }
        Ok(Entry {
            label,
            place: Place::File(place),
        })
    };
    while_locked(storage, &file.name, Box::pin(adopt)).await
}

/// The new name comes from the content, so a second try finds what the first has written, and
/// leaves alone what has been played since.
async fn rename(
    storage: &dyn Storage,
    label: &Label,
    old: &[u8],
    new: &[u8],
) -> Result<String, EntryError> {
    let name = format!(
        "{}-{:08x}.state",
        stem_for(&label.name),
        crc32fast::hash(old)
    );
    write_once(storage, &name, new).await?;
    storage.delete(Folder::States, LATEST).await?;
    Ok(name)
}

async fn write_once(storage: &dyn Storage, name: &str, bytes: &[u8]) -> Result<(), EntryError> {
    while_locked(storage, name, async {
        match storage.read(Folder::States, name).await {
            Ok(there) if SaveState::from_bytes(name, &there).is_ok() => {}
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(error.into()),
            _ => drop(storage.write(Folder::States, name, bytes).await?),
        }
        Ok(())
    })
    .await
}

fn label_for(file: &Stored, state: &SaveState) -> Label {
    let note: Note = rmp_serde::from_slice(&state.note).unwrap_or_default();
    let is_our_name = file.name == LATEST || file.name.starts_with(&stem_for(&note.title));
    let stem = file.name.rsplit_once('.').unwrap_or_default().0;
    Label {
        date: file.date,
        is_frozen: file.name != LATEST && !file.name.contains(KEPT),
        identity: note.identity,
        ..Label::named(if is_our_name && !note.title.is_empty() {
            &note.title
        } else {
            stem
        })
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Recent {
    files: Vec<PathBuf>,
}

async fn read_recent(storage: &dyn Storage) -> Result<Recent, String> {
    match storage.read(Folder::Settings, RECENT).await {
        Ok(bytes) => {
            toml_edit::de::from_slice(&bytes).map_err(|it| format!("{RECENT}: {}", it.message()))
        }
        Err(_) => Ok(Recent::default()),
    }
}

/// The recent files that are no entries yet, the latest first, and when the list was written.
pub async fn recent_files(storage: &dyn Storage) -> Result<(Vec<PathBuf>, u64), String> {
    let files = read_recent(storage).await?.files;
    let settings = storage.list(Folder::Settings).await.unwrap_or_default();
    Ok((
        files,
        settings
            .iter()
            .find(|it| it.name == RECENT)
            .map_or(0, |it| it.date),
    ))
}

/// Stores the entry for a recent file, and then takes the file off the list.
pub async fn adopt_recent(
    storage: &dyn Storage,
    file: &Path,
    draft: Draft,
) -> Result<(), EntryError> {
    let Draft {
        mut state,
        label,
        attachments,
    } = draft;
    for attachment in &attachments {
        attachment.store(storage).await?;
    }
    label.stick_on(&mut state);
    let crc = crc32fast::hash(file.as_os_str().as_encoded_bytes());
    write_once(
        storage,
        &format!("{}-{crc:08x}.state", stem_for(&label.name)),
        &state.to_bytes(),
    )
    .await?;
    let Ok(mut recent) = read_recent(storage).await else {
        return Ok(());
    };
    recent.files.retain(|other| other != file);
    match toml_edit::ser::to_string(&recent) {
        Ok(rest) if !recent.files.is_empty() => drop(
            storage
                .write(Folder::Settings, RECENT, rest.as_bytes())
                .await?,
        ),
        _ => storage.delete(Folder::Settings, RECENT).await?,
    }
    Ok(())
}
