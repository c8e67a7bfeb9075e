//! Save states: a machine's moment, and the way back from it, as a file.

mod build;
mod content;
mod file;

use std::sync::Arc;

use tape::Item;

use crate::deck::{Origin, Tape};
use crate::error::{Cause, Error};
use crate::machine::{Machine, Snapshot};
use crate::roms::Firmware;
use build::Build;
use content::Naming;
use file::Allowance;
pub(crate) use file::STATE_MAGIC;

/// A machine's whole state, with what its user wants kept beside it. It is cheap to make and to
/// clone, and can be written on another thread.
#[derive(Clone)]
pub struct SaveState {
    /// The caller's own bytes, which [can be read](Self::label_of) from the head of the file alone.
    pub label: Vec<u8>,
    /// More of the caller's own bytes, which are compressed.
    pub note: Vec<u8>,
    /// A listing that the user has been writing, which the machine need not hold.
    pub listing: Option<String>,
    /// The moment that the machine goes on from. Any other of the same machine may take its place.
    pub snapshot: Snapshot,
    /// Other moments of that machine. Each tape is stored once, however many of them hold it.
    pub earlier: Vec<Snapshot>,
    /// The file that it was read from.
    name: String,
    build: Build,
    keeps_paths: bool,
}

impl SaveState {
    /// So many of a file's first bytes hold its label.
    pub const HEAD: usize = 4096;
    /// The most bytes in a label.
    pub const LARGEST_LABEL: usize = 4000;

    /// A machine as it is now.
    pub fn of(machine: &Machine) -> Self {
        Self::new(Build::of(machine), machine.snapshot())
    }

    fn new(build: Build, snapshot: Snapshot) -> Self {
        Self {
            label: Vec::new(),
            note: Vec::new(),
            listing: None,
            snapshot,
            earlier: Vec::new(),
            name: "the save state".to_owned(),
            build,
            keeps_paths: true,
        }
    }

    /// As a file, without any speech. Panics if the label is [too large](Self::LARGEST_LABEL).
    pub fn to_bytes(&self) -> Vec<u8> {
        self.write(&[])
    }

    /// As [`SaveState::to_bytes`], with the [speech](Tape::speech) that its tape has.
    pub fn to_bytes_with_speech(&self) -> Vec<u8> {
        let speech = self.snapshot.tape().and_then(Tape::speech);
        self.write(speech.as_deref().unwrap_or_default())
    }

    fn write(&self, speech: &[u8]) -> Vec<u8> {
        assert!(self.label.len() <= Self::LARGEST_LABEL, "too large a label");
        content::write(self, speech)
    }

    /// Reads a state of either version from the bytes of the file of this name. It needs no ROM.
    pub fn from_bytes(name: &str, file: &[u8]) -> Result<Self, Error> {
        let read = |body| content::read(body, Allowance::for_file(file));
        let state = file::read(file).and_then(|body| read(body).map_err(Cause::DamagedState));
        Ok(Self {
            name: name.to_owned(),
            ..state.map_err(|cause| Error::unusable(name, cause))?
        })
    }

    /// The label in a file's [head](Self::HEAD), if it has one that is whole.
    pub fn label_of(head: &[u8]) -> Option<&[u8]> {
        file::label(head).filter(|label| !label.is_empty())
    }

    /// The file that its tape came from, if that is known. A state holds the tape's signal but not
    /// its sound: to hear the speech, open that file and [attach](SaveState::attach) it.
    pub fn origin(&self) -> Option<&str> {
        Some(&self.origin_of(self.snapshot.tape()?)?.path)
    }

    /// Leaves the paths of this computer out of the file, so that it can be given away.
    pub fn forget_origin(&mut self) {
        self.keeps_paths = false;
    }

    /// Gives the tape its sound back, from the items of the file at [`SaveState::origin`].
    pub fn attach(&self, items: Vec<Item>) {
        if let Some(tape) = self.snapshot.tape()
            && let Some(origin) = self.origin_of(tape)
            && let Some(item) = items.into_iter().nth(origin.member)
        {
            tape.attach(item);
        }
    }

    /// As [`Tape::attach_speech`], for the tape in the deck.
    pub fn attach_speech(&self, speech: impl Into<Arc<[u8]>>) -> bool {
        (self.snapshot.tape()).is_some_and(|tape| tape.attach_speech(speech))
    }

    /// The CRC-32 of each ROM that it needs and does not hold: the system's first.
    pub fn foreign_roms(&self) -> Vec<u32> {
        self.build.foreign_roms()
    }

    /// Whether it was made with the system ROM that has this image, or with ours if that is ours.
    pub(crate) fn suits_system(&self, image: &[u8]) -> bool {
        self.build.suits_system(image)
    }

    /// The same for the cartridge, or for an empty slot.
    pub fn suits_cartridge(&self, image: Option<&[u8]>) -> bool {
        self.build.suits_cartridge(image)
    }

    /// The machine as it was, unless `offered` has other ROMs than it had. The RAM expansion is
    /// the state's own.
    pub fn resume(&self, offered: &Firmware) -> Result<Machine, Error> {
        let mut machine =
            (self.build.machine(offered)).map_err(|cause| Error::unusable(&self.name, cause))?;
        machine.restore(&self.snapshot);
        Ok(machine)
    }

    fn snapshots(&self) -> impl Iterator<Item = &Snapshot> {
        self.earlier.iter().chain([&self.snapshot])
    }

    fn naming(&self, tape: &Tape) -> Naming {
        let file_name = tape.name().rsplit(['/', '\\']).next();
        let name = (file_name.filter(|_| !self.keeps_paths)).unwrap_or(tape.name());
        (name.to_owned(), self.origin_of(tape).cloned())
    }

    /// Our own recording is found by its name, on every computer.
    fn origin_of<'a>(&self, tape: &'a Tape) -> Option<&'a Origin> {
        (tape.origin()).filter(|origin| self.keeps_paths || origin.path == Tape::SIDE_A_NAME)
    }
}
