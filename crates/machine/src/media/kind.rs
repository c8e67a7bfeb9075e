//! Tells by its content what a file is, when it is no recording.

use astrocade::Cartridge;
use tape::Item;

use crate::error::Cause;
use crate::roms::{self, Role};
use crate::state::STATE_MAGIC;

/// A file that is no recording.
pub(super) enum Data {
    State(Vec<u8>),
    /// Text, or tape bytes.
    Listing(Vec<u8>),
    Cartridge(Cartridge),
}

impl Data {
    pub fn of(file: Vec<u8>) -> Result<Self, Cause> {
        if file.starts_with(STATE_MAGIC) {
            return Ok(Self::State(file));
        }
        basic::refuse_document(&file)?;
        let file = roms::bare_image(file)?;
        match roms::role(&file) {
            Some(Role::System) => Err(Cause::IsSystemRom),
            None if basic::looks_like_listing(&file) => Ok(Self::Listing(file)),
            None if !roms::looks_like_cartridge(&file) && roms::has_header(&file) => {
                Cartridge::new(&file)?;
                Err(Cause::BadHeader)
            }
            None if !roms::looks_like_cartridge(&file) => Err(Cause::UnknownKind),
            _ => Ok(Self::Cartridge(Cartridge::new(&file)?)),
        }
    }
}

/// Whether a text is meant as a program, right or wrong, as against notes about one.
pub(super) fn is_program(listing: &[u8]) -> bool {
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
    let is_usable = |file: Vec<u8>| match Data::of(file) {
        Ok(Data::Listing(file)) => file.len() <= LARGEST_LISTING && is_program(&file),
        Ok(_) | Err(Cause::IsSystemRom) => true,
        Err(_) => false,
    };
    item.is_audio() || is_state() || item.read(LARGEST_READ).is_ok_and(is_usable)
}
