//! Save states on their shelf, and the one that keeps the game in progress.
//!
//! The game is saved as `latest.state`. Nothing else that is there is ever overwritten: it first
//! gets a numbered name, as does a game that is about to be replaced.

use std::io;
use std::rc::Rc;

use astrocade::{Cartridge, Picture};
use machine::{Machine, Media, SaveState, Setup};
use serde::{Deserialize, Serialize};

use crate::companion::Companion;
use crate::controllers::Grip;
use crate::host::{Host, Shelf, Stored};
use crate::names::{brief, stem_for, title_of, write_numbered};
use crate::scoresheet::Scoresheet;
use crate::session::Session;

pub const LATEST: &str = "latest.state";
/// In the names of the states that the player has kept unasked.
const KEPT: &str = "kept";
/// A thumbnail has a colour byte for each of the console's pixels.
pub const THUMBNAIL: (usize, usize) = (Picture::AREA_WIDTH / 2, Picture::AREA_HEIGHT / 2);

/// What the player adds to a state, as MessagePack with field names. A new field needs a default.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Note {
    pub title: String,
    pub thumbnail: Rc<[u8]>,
    identity: u32,
    record: Option<Scoresheet>,
    has_two_players: bool,
    is_touched: bool,
    /// Whether there was a game or a program to go on with.
    is_unfinished: bool,
}

impl Note {
    fn of(session: &Session) -> Self {
        let (machine, companion) = (&session.machine, session.othello());
        let pixel = |index: usize| {
            machine
                .picture()
                .pixel(index % THUMBNAIL.0, index / THUMBNAIL.0)
        };
        let record = companion.and_then(|it| it.unfinished().or(it.finished()));
        Self {
            title: brief(&title_of(machine)).to_owned(),
            thumbnail: (0..THUMBNAIL.0 * THUMBNAIL.1).map(pixel).collect(),
            identity: machine.identity(),
            record: record.cloned(),
            has_two_players: companion.is_some_and(Companion::has_two_players),
            is_touched: session.is_touched,
            is_unfinished: session.has_something_to_lose(),
        }
    }

    fn read(bytes: &[u8]) -> Option<Self> {
        rmp_serde::from_slice(bytes).ok()
    }

    fn in_state(file: &[u8]) -> Option<Self> {
        Self::read(&SaveState::note_of(file)?)
    }

    /// White's discs and Black's.
    pub fn score(&self) -> Option<[u32; 2]> {
        self.record.as_ref().map(Scoresheet::score)
    }

    /// Gives a session that has just been resumed what was known of its game.
    pub fn pass_on(state: &SaveState, session: &mut Session) {
        let Some(note) = Self::read(state.note()) else {
            return;
        };
        session.is_touched = note.is_touched;
        if let Some(companion) = &mut session.companion {
            *companion = Companion::resuming(note.record, note.has_two_players);
        }
    }
}

/// The machine of a state, with the cartridge that was kept for it if it needs one.
pub fn resume(
    state: &SaveState,
    setup: &Setup,
    host: &dyn Host,
) -> Result<Machine, machine::Error> {
    let start = |setup: &Setup| setup.start(Some(Media::State(Box::new(state.clone()))));
    start(setup).or_else(|error| {
        let kept = host.list(Shelf::Cartridges).into_iter();
        let mut images = kept.filter_map(|file| host.read(Shelf::Cartridges, &file.name).ok());
        let image = images.find(|image| state.suits_cartridge(Some(image)));
        match image.and_then(|image| Cartridge::new(&image).ok()) {
            Some(cartridge) => start(&setup.with_cartridge(Some(cartridge))),
            None => start(&setup.without_cartridge()).map_err(|_| error),
        }
    })
}

/// The note of a stored state. One that has none is run for a moment, to see what it shows.
pub fn note_of(name: &str, setup: &Setup, host: &dyn Host) -> Option<Note> {
    let bytes = host.read(Shelf::States, name).ok()?;
    Note::in_state(&bytes).or_else(|| {
        let state = SaveState::from_bytes(name, &bytes).ok()?;
        let mut session = Session::new(resume(&state, setup, host).ok()?, true);
        for _ in 0..90 {
            session.tick([Grip::default(); 4], false, || true);
        }
        Some(Note::of(&session))
    })
}

/// The states on the shelf, the newest first.
pub fn list(host: &dyn Host) -> Vec<Stored> {
    let mut files = host.list(Shelf::States);
    files.retain(|file| file.name.to_lowercase().ends_with(".state"));
    files
}

/// The newest state of this game that the user has saved.
pub fn last_saved(machine: &Machine, setup: &Setup, host: &dyn Host) -> Option<Stored> {
    let is_saved = |name: &str| name != LATEST && !name.contains(&format!("-{KEPT}-"));
    let identity = machine.identity();
    list(host).into_iter().find(|file| {
        is_saved(&file.name)
            && note_of(&file.name, setup, host).is_some_and(|it| it.identity == identity)
    })
}

/// Saves a state under a new name, and says where.
pub fn save(session: &Session, host: &mut dyn Host) -> io::Result<String> {
    let stem = stem_for(&title_of(&session.machine));
    let bytes = pack(session, host)?;
    write_numbered(host, Shelf::States, (&stem, "state"), &bytes)
}

/// A session as a state. A state only names its cartridge, so that is put on its own shelf.
fn pack(session: &Session, host: &mut dyn Host) -> io::Result<Vec<u8>> {
    let cartridge = session.machine.firmware().cartridge.as_ref();
    let image = cartridge.map(Cartridge::bytes);
    if let Some(image) = image.filter(|image| {
        machine::roms::identify(image).is_none_or(|known| known.file_name.is_some())
    }) {
        let name = format!("{:08x}.bin", crc32fast::hash(image));
        if host.read(Shelf::Cartridges, &name).is_err() {
            host.write(Shelf::Cartridges, &name, image)?;
        }
    }
    let note = rmp_serde::to_vec_named(&Note::of(session)).map_err(io::Error::other)?;
    Ok(SaveState::to_bytes(&session.machine, &note))
}

/// Looks after `latest.state`.
#[derive(Default)]
pub struct Keeper {
    /// The CRC-32 of the state that is an earlier moment of the running game, and so may go.
    outdated: Option<u32>,
}

impl Keeper {
    /// The game to go on with, if there is one.
    pub fn latest(&mut self, host: &dyn Host) -> Result<Option<SaveState>, machine::Error> {
        let Ok(bytes) = host.read(Shelf::States, LATEST) else {
            return Ok(None);
        };
        let state = SaveState::from_bytes(LATEST, &bytes)?;
        let is_unfinished = Note::read(state.note()).is_none_or(|note| note.is_unfinished);
        self.outdated = Some(crc32fast::hash(&bytes));
        Ok(is_unfinished.then_some(state))
    }

    /// The stored game is not the running one after all.
    pub fn disown(&mut self) {
        self.outdated = None;
    }

    /// Saves the running game. With nothing to lose, it does not take another game's place.
    pub fn keep(&mut self, session: &Session, host: &mut dyn Host) -> io::Result<()> {
        let stored = host.read(Shelf::States, LATEST).ok();
        let is_outdated = |bytes: &Vec<u8>| Some(crc32fast::hash(bytes)) == self.outdated;
        if !session.has_something_to_lose() && !stored.as_ref().is_some_and(is_outdated) {
            return Ok(());
        }
        if let Some(other) = stored.filter(|bytes| !is_outdated(bytes)) {
            let note = Note::in_state(&other);
            if note.as_ref().is_none_or(|note| note.is_unfinished) {
                archive(&note.unwrap_or_default().title, &other, host)?;
            }
        }
        let bytes = pack(session, host)?;
        host.write(Shelf::States, LATEST, &bytes)?;
        self.outdated = Some(crc32fast::hash(&bytes));
        Ok(())
    }

    /// Keeps a game that is about to be replaced, and says whether there was one.
    pub fn set_aside(session: &Session, host: &mut dyn Host) -> io::Result<bool> {
        if session.has_something_to_lose() {
            let bytes = pack(session, host)?;
            archive(&title_of(&session.machine), &bytes, host)?;
        }
        Ok(session.has_something_to_lose())
    }
}

fn archive(title: &str, state: &[u8], host: &mut dyn Host) -> io::Result<String> {
    let stem = format!("{}-{KEPT}", stem_for(title));
    write_numbered(host, Shelf::States, (&stem, "state"), state)
}
