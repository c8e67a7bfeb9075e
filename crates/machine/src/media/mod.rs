//! Whatever a user brings to start a machine on.

mod kind;
mod opening;

use astrocade::Cartridge;
use tape::Item;

use crate::deck::Tape;
use crate::error::{Cause, Error};
use crate::state::SaveState;
use kind::Kind;
pub use kind::is_usable;
pub use opening::Opening;

/// The most that is read of a file that is no recording. A save state is the largest of them.
const LARGEST_FILE: usize = 64 << 20;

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
pub struct Choice {
    /// What to call it in a list.
    pub title: String,
    media: Media,
}

impl Choice {
    fn new(title: &str, media: Media) -> Self {
        let title = title.to_owned();
        Self { title, media }
    }

    /// The thing.
    pub fn media(&self) -> Result<Media, Error> {
        Ok(self.media.clone())
    }

    /// What an item is that is no recording.
    fn of_data(item: &Item, has_company: bool) -> Result<Self, Error> {
        let (name, file) = (item.name(), item.read(LARGEST_FILE)?);
        let unusable = |cause: Cause| Error::unusable(name, cause);
        let media = match Kind::of(&file).ok_or_else(|| unusable(Cause::UnknownKind))? {
            Kind::State => Media::State(Box::new(SaveState::from_bytes(name, &file)?)),
            Kind::SystemRom => return Err(unusable(Cause::IsSystemRom)),
            Kind::Listing => {
                let tape = Tape::from_listing(name, &file)?;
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
