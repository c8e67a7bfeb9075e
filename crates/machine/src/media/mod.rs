//! Whatever a user brings to start a machine on.

mod choice;
mod kind;
mod opening;

use astrocade::Cartridge;

use crate::deck::Tape;
use crate::state::SaveState;
pub use choice::Choice;
pub use kind::is_usable;
pub use opening::Opening;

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
