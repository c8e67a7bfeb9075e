//! Whatever a user brings to start a machine on.

use astrocade::Cartridge;
use tape::Item;

use crate::cassette::Tape;
use crate::error::{Cause, Error};
use crate::library::kind::{self, Kind};
use crate::state::SaveState;

/// The most that is read of a file that is no recording. A save state is the largest of them.
pub(crate) const LARGEST_FILE: usize = 64 << 20;

/// Something that a machine can be started on.
#[derive(Clone)]
pub enum Media {
    /// A program on a recording, or a listing.
    Tape(Tape),
    /// A cartridge.
    Cartridge(Cartridge),
    /// A save state.
    State(Box<SaveState>),
}

/// One of the things in a file.
#[derive(Clone)]
#[non_exhaustive]
pub struct Choice {
    /// What to call it in a list.
    pub title: String,
    /// The thing.
    pub media: Media,
}

impl Choice {
    pub(crate) fn new(title: &str, media: Media) -> Self {
        let title = title.to_owned();
        Self { title, media }
    }

    /// What an item is that is no recording.
    pub(crate) fn of_data(item: &Item, has_company: bool) -> Result<Self, Error> {
        let (name, file) = (item.name(), item.read(LARGEST_FILE)?);
        let unusable = |cause: Cause| Error::unusable(name, cause);
        let media = match Kind::of(&file).ok_or_else(|| unusable(Cause::UnknownKind))? {
            Kind::State => Media::State(Box::new(SaveState::from_bytes(name, &file)?)),
            Kind::SystemRom => return Err(unusable(Cause::IsSystemRom)),
            Kind::Listing => {
                let tape = Tape::of_listing(name, &file)?;
                // A zip's notes are text too, and would load as so many unnumbered lines.
                if has_company && !kind::is_program(&file) {
                    return Err(unusable(Cause::Lacks("numbered line")));
                }
                Media::Tape(tape)
            }
            Kind::Cartridge => {
                Media::Cartridge(Cartridge::new(&file).map_err(|cause| unusable(cause.into()))?)
            }
        };
        Ok(Self::new(name, media))
    }
}
