//! Recognises ROMs and other files by their content, and keeps the user's originals in a folder.

#[cfg(feature = "fs")]
mod folder;
mod image;
pub(crate) mod kind;
pub(crate) mod known;

#[cfg(feature = "fs")]
pub use folder::{Library, open_cartridge, open_system_rom, scan};
pub use image::{Image, images, pick_cartridge, pick_system_rom};
pub use kind::is_usable;
pub use known::{Known, Role, identify};
