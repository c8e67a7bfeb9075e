//! What the library knows of an entry without reading it: the label at the head of its file.

use std::path::PathBuf;

use machine::{Machine, SaveState};
use serde::{Deserialize, Serialize};

use crate::scene::Thumbnail;

/// With the picture, these fit into a state's label.
pub const LONGEST_NAME: usize = 80;
const LONGEST_PATH: usize = 700;

/// It is stored as MessagePack with field names. A new field's default must suit older files.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Label {
    pub name: String,
    /// When the user last changed it, as [`Host::date`](crate::Host::date) counts.
    pub date: u64,
    pub picture: Thumbnail,
    /// A game's score or result, in words.
    pub standing: String,
    /// It is a game that is over.
    pub is_finished: bool,
    /// How it ended, if it is a game of the user's against an opponent.
    pub outcome: Option<Outcome>,
    /// It was started and no more, and so may go.
    pub is_untouched: bool,
    /// It is a saved state, which stays as it is: whoever goes on from it gets a copy.
    pub is_frozen: bool,
    /// When it was deleted, while it can still be brought back.
    pub deleted: Option<u64>,
    /// The [identity](Machine::identity) of its program or cartridge.
    pub identity: u32,
    /// The CRC-32 of each ROM that it needs and that is not ours.
    pub roms: Vec<u32>,
    /// The file that holds its tape's speech.
    pub speech: Option<String>,
    /// The folder on the user's disk that it was opened from.
    pub folder: Option<PathBuf>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Outcome {
    pub opponent: String,
    /// The user's discs, less the opponent's.
    pub lead: i32,
    /// The CRC-32 of its moves, by which a copy is known.
    pub game: u32,
}

impl Label {
    pub fn named(name: &str) -> Self {
        let mut label = Self::default();
        label.rename(name);
        label
    }

    pub fn rename(&mut self, name: &str) {
        self.name = basic::printable(name.trim())
            .chars()
            .take(LONGEST_NAME)
            .collect();
    }

    /// Takes its picture and its identity from a machine.
    pub fn portray(&mut self, machine: &Machine) {
        (self.picture, self.identity) = (Thumbnail::of(machine.picture()), machine.identity());
    }

    /// A label that a file has brought may hold anything.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let mut label: Self = rmp_serde::from_slice(bytes).ok()?;
        label.rename(&label.name.clone());
        label.standing = basic::printable(&label.standing);
        label.speech.take_if(|name| {
            !name
                .chars()
                .all(|it| it.is_ascii_alphanumeric() || it == '-')
        });
        Some(label)
    }

    /// Puts it on a state.
    pub fn stick_on(&self, state: &mut SaveState) {
        let mut label = Self {
            roms: state.foreign_roms(),
            ..self.clone()
        };
        label
            .folder
            .take_if(|path| path.to_str().is_none_or(|path| path.len() > LONGEST_PATH));
        let pack = |label: &Self| rmp_serde::to_vec_named(label).expect("a label is plain data");
        state.label = pack(&label);
        if state.label.len() > SaveState::LARGEST_LABEL {
            (label.picture, label.standing, label.speech, label.outcome) = Default::default();
            state.label = pack(&label);
        }
    }
}
