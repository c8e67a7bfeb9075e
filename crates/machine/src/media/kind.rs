//! Tells by its content what a file is, when it is no recording.

use tape::Item;

use crate::roms::{self, Role};
use crate::state::STATE_MAGIC;

pub(crate) enum Kind {
    State,
    SystemRom,
    /// Text, or tape bytes.
    Listing,
    Cartridge,
}

impl Kind {
    pub(crate) fn of(file: &[u8]) -> Option<Self> {
        Some(match roms::role(file) {
            _ if file.starts_with(STATE_MAGIC) => Self::State,
            Some(Role::System) => Self::SystemRom,
            Some(_) => Self::Cartridge,
            None if basic::looks_like_listing(file) => Self::Listing,
            None if roms::has_header(file) || roms::looks_like_cartridge(file) => Self::Cartridge,
            None => return None,
        })
    }
}

/// Whether a text is meant as a program, right or wrong, as against notes about one.
pub(crate) fn is_program(listing: &[u8]) -> bool {
    match basic::read_listing(listing) {
        Ok(bytes) => basic::has_numbered_line(&bytes),
        Err(error) => error.number.is_some(),
    }
}

/// Whether a file browser should offer this: a recording, a program's listing, a ROM or a save
/// state. It is a quick look, so opening the item may still fail.
pub fn is_usable(item: &Item) -> bool {
    /// A listing of all that fits into BASIC's memory takes a tenth of this.
    const LARGEST_LISTING: usize = 64 << 10;
    /// The largest cartridge, and the most that it takes to tell anything else.
    const LARGEST_READ: usize = 512 << 10;
    let is_state = || item.head(STATE_MAGIC.len()) == STATE_MAGIC;
    let is_usable = |file: Vec<u8>| match Kind::of(&file) {
        Some(Kind::State | Kind::SystemRom) => true,
        Some(Kind::Listing) => file.len() <= LARGEST_LISTING && is_program(&file),
        Some(Kind::Cartridge) => roms::looks_like_cartridge(&file),
        None => false,
    };
    item.is_audio() || is_state() || item.read(LARGEST_READ).is_ok_and(is_usable)
}
