//! Save states in their folder, and the one that keeps the game in progress.
//!
//! The game is saved as `latest.state`. Nothing else that is there is ever overwritten: it first
//! gets a numbered name, as does a game that is about to be replaced.

use std::io;
use std::path::Path;

use astrocade::Cartridge;
use machine::{Machine, Media, SaveState, Setup};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::names::{brief, stem_for, title_of, write_numbered};
use crate::host::{Folder, Host, Stored};
use crate::scene::THUMBNAIL;
use crate::session::Companion;

pub const LATEST: &str = "latest.state";
/// In the names of the states that the player has kept unasked.
const KEPT: &str = "kept";
/// Anything but a move is saved at most this long after the user has made it.
const SAVING_TICKS: u32 = 180;

/// What the player adds to a state, as MessagePack with field names. A new field needs a default.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Note<G: Default> {
    pub title: String,
    pub thumbnail: Vec<u8>,
    identity: u32,
    /// The companion's fields.
    #[serde(flatten)]
    pub game: G,
    pub is_touched: bool,
    /// Whether there was a game or a program to go on with.
    pub is_unfinished: bool,
}

impl<G: Default + DeserializeOwned> Note<G> {
    pub fn new(machine: &Machine, game: G) -> Self {
        let pixel = |index: usize| {
            machine
                .picture()
                .pixel(index % THUMBNAIL.0, index / THUMBNAIL.0)
        };
        Self {
            title: brief(&title_of(machine)).to_owned(),
            thumbnail: (0..THUMBNAIL.0 * THUMBNAIL.1).map(pixel).collect(),
            identity: machine.identity(),
            game,
            ..Self::default()
        }
    }

    fn in_state(file: &[u8]) -> Option<Self> {
        rmp_serde::from_slice(&SaveState::from_bytes("", file).ok()?.note).ok()
    }
}

/// The machine of a state, with its speech and the cartridge that was kept for it, and its note.
pub fn resume<G: Default + DeserializeOwned>(
    state: &SaveState,
    setup: &Setup,
    host: &dyn Host,
) -> Result<(Machine, Note<G>), machine::Error> {
    let recording = state.origin().zip(host.disk());
    if let Some(items) = recording.and_then(|(path, disk)| disk.open(Path::new(path)).ok()) {
        state.attach(items);
    }
    let start = |setup: &Setup| setup.start(Some(Media::State(Box::new(state.clone()))));
    let machine = start(setup).or_else(|error| {
        let kept = host.list(Folder::Cartridges).into_iter();
        let mut images = kept.filter_map(|file| host.read(Folder::Cartridges, &file.name).ok());
        let image = images.find(|image| state.suits_cartridge(Some(image)));
        match image.and_then(|image| Cartridge::new(&image).ok()) {
            Some(cartridge) => start(&setup.with_cartridge(Some(cartridge))),
            None => start(&setup.without_cartridge()).map_err(|_| error),
        }
    })?;
    Ok((
        machine,
        rmp_serde::from_slice(&state.note).unwrap_or_default(),
    ))
}

/// The note of a stored state. One that has none is run for a moment, to see what it shows.
pub fn note_of<C: Companion>(name: &str, setup: &Setup, host: &dyn Host) -> Option<Note<C::Saved>> {
    let bytes = host.read(Folder::States, name).ok()?;
    Note::in_state(&bytes).or_else(|| {
        let state = SaveState::from_bytes(name, &bytes).ok()?;
        let (mut machine, mut companion) =
            (resume::<Other>(&state, setup, host).ok()?.0, C::default());
        for _ in 0..90 {
            machine.step();
            companion.observe(&machine);
        }
        Some(Note::new(&machine, companion.saved()))
    })
}

/// The newest first.
pub fn states(host: &dyn Host) -> Vec<Stored> {
    let mut files = host.list(Folder::States);
    files.retain(|file| file.name.to_lowercase().ends_with(".state"));
    files
}

/// The newest state of this game that the user has saved.
pub fn last_saved<C: Companion>(
    machine: &Machine,
    setup: &Setup,
    host: &dyn Host,
) -> Option<Stored> {
    let is_saved = |name: &str| name != LATEST && !name.contains(&format!("-{KEPT}-"));
    let identity = |name: &str| Some(note_of::<C>(name, setup, host)?.identity);
    (states(host).into_iter())
        .find(|it| is_saved(&it.name) && identity(&it.name) == Some(machine.identity()))
}

/// Saves a state under a new name, and says where.
pub fn save_state<G: Default + Serialize>(
    machine: &Machine,
    note: &Note<G>,
    host: &mut dyn Host,
) -> io::Result<String> {
    let bytes = pack(machine, note, host)?;
    write_numbered(
        host,
        Folder::States,
        (&stem_for(&note.title), "state"),
        &bytes,
    )
}

/// Keeps a game that is about to be replaced, and says whether there was one.
pub fn set_aside<G: Default + Serialize>(
    machine: &Machine,
    note: &Note<G>,
    host: &mut dyn Host,
) -> io::Result<bool> {
    if note.is_unfinished {
        archive(&note.title, &pack(machine, note, host)?, host)?;
    }
    Ok(note.is_unfinished)
}

fn archive(title: &str, state: &[u8], host: &mut dyn Host) -> io::Result<String> {
    let stem = format!("{}-{KEPT}", stem_for(title));
    write_numbered(host, Folder::States, (&stem, "state"), state)
}

/// A state only names its cartridge, so that is put in its own folder.
fn pack(machine: &Machine, note: &impl Serialize, host: &mut dyn Host) -> io::Result<Vec<u8>> {
    let is_foreign =
        |image: &&[u8]| machine::roms::identify(image).is_none_or(|it| it.file_name.is_some());
    if let Some(image) = machine
        .firmware()
        .cartridge
        .as_ref()
        .map(Cartridge::bytes)
        .filter(is_foreign)
    {
        let name = format!("{:08x}.bin", crc32fast::hash(image));
        if host.read(Folder::Cartridges, &name).is_err() {
            host.write(Folder::Cartridges, &name, image)?;
        }
    }
    let note = rmp_serde::to_vec_named(note).map_err(io::Error::other)?;
    let mut state = SaveState::of(machine);
    state.note = note;
    Ok(state.to_bytes())
}

/// Looks after `latest.state`.
#[derive(Default)]
pub struct Autosave {
    /// The CRC-32 of the state that is an earlier moment of the running game, and so may go.
    outdated: Option<u32>,
    /// The moves and the other inputs at the last save, and the ticks for which there have been more.
    saved: (Option<usize>, u64),
    ticks: u32,
    has_failed: bool,
}

impl Autosave {
    /// The game to go on with, if there is one.
    pub fn latest(&mut self, host: &dyn Host) -> Option<Result<Media, machine::Error>> {
        let bytes = host.read(Folder::States, LATEST).ok()?;
        self.outdated = Some(crc32fast::hash(&bytes));
        let state = SaveState::from_bytes(LATEST, &bytes).map(|it| Media::State(it.into()));
        (Note::<Other>::in_state(&bytes).is_none_or(|note| note.is_unfinished)).then_some(state)
    }

    /// The stored game is not the running one after all.
    pub fn disown(&mut self) {
        self.outdated = None;
    }

    /// Call at each tick, with the moves of a game that is at rest and the count of other inputs.
    pub fn is_due(&mut self, moves: Option<usize>, inputs: u64) -> bool {
        self.ticks += u32::from(inputs != self.saved.1);
        let is_due = (moves.is_some() && moves != self.saved.0) || self.ticks >= SAVING_TICKS;
        if is_due {
            (self.saved, self.ticks) = ((moves, inputs), 0);
        }
        is_due
    }

    /// Saves the running game. Of storage that goes on failing, it gives only the first error.
    pub fn save<G: Default + Serialize>(
        &mut self,
        machine: &Machine,
        note: &Note<G>,
        host: &mut dyn Host,
    ) -> Option<io::Error> {
        let error = self.write(machine, note, host).err();
        let had_failed = std::mem::replace(&mut self.has_failed, error.is_some());
        error.filter(|_| !had_failed)
    }

    /// With nothing to lose, a game does not take another's place.
    fn write<G: Default + Serialize>(
        &mut self,
        machine: &Machine,
        note: &Note<G>,
        host: &mut dyn Host,
    ) -> io::Result<()> {
        let stored = host.read(Folder::States, LATEST).ok();
        let is_outdated = |bytes: &Vec<u8>| Some(crc32fast::hash(bytes)) == self.outdated;
        if !note.is_unfinished && !stored.as_ref().is_some_and(is_outdated) {
            return Ok(());
        }
        if let Some(other) = stored.filter(|bytes| !is_outdated(bytes)) {
            let note = Note::<Other>::in_state(&other);
            if note.as_ref().is_none_or(|note| note.is_unfinished) {
                archive(&note.unwrap_or_default().title, &other, host)?;
            }
        }
        let bytes = pack(machine, note, host)?;
        host.write(Folder::States, LATEST, &bytes)?;
        self.outdated = Some(crc32fast::hash(&bytes));
        Ok(())
    }
}

/// Stands for a companion's fields where they are of no interest.
#[derive(Default, Deserialize)]
struct Other {}
