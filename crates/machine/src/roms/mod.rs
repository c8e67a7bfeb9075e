//! Our ROMs and Bally's: recognising, choosing and naming them.

mod firmware;
mod formats;
mod image;
mod known;
mod own;

pub use firmware::Firmware;
pub(crate) use firmware::NO_CARTRIDGE;
pub use formats::bare_image;
pub use image::{Image, pick_cartridge, pick_system_rom};
pub use known::{Known, Role, identify};
pub(crate) use known::{has_header, looks_like_cartridge, rank, role};
pub(crate) use own::{OwnRoms, SystemMap};
