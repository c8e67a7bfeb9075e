//! ROM images as users bring them: alone, or among other files.

use astrocade::{Cartridge, SystemRom};
use tape::Item;

use super::known::{self, Role, has_header, identify, looks_like_cartridge};
use crate::error::{Cause, Error};

/// No ROM is larger than the largest bank-switched cartridge.
const LARGEST_ROM: usize = 512 * 1024;

/// A file, or a member of a zip, that is small enough to be a ROM.
pub struct Image {
    /// The file's name.
    pub name: String,
    /// Its content.
    pub bytes: Vec<u8>,
}

impl Image {
    /// Reads an item, unless it is a recording or too large.
    pub fn read(item: &Item) -> Result<Self, Error> {
        if item.is_audio() {
            return Err(Error::unusable(item.name(), Cause::IsRecording));
        }
        Ok(Self {
            name: item.name().to_owned(),
            bytes: item.read(LARGEST_ROM)?,
        })
    }

    /// What it is, in words.
    pub fn describe(&self) -> String {
        let kind = match identify(&self.bytes) {
            Some(known) => known.title,
            None if basic::looks_like_listing(&self.bytes) => "not a ROM",
            None if looks_like_cartridge(&self.bytes) => "a cartridge, not one that we know",
            None if self.bytes.len() == SystemRom::SIZE => {
                "perhaps a system ROM, not one that we know"
            }
            None => "not a ROM",
        };
        format!(
            "{kind}, {} bytes, CRC-32 {:08x}",
            self.bytes.len(),
            crc32fast::hash(&self.bytes)
        )
    }

    /// Whether it is one of Bally's ROMs.
    pub fn is_original(&self) -> bool {
        identify(&self.bytes).is_some_and(|known| known.file_name.is_some())
    }

    /// The name to install it under, if it is an original. `read` gives what is stored under a
    /// name already: a different file is left alone, and this one gets a number.
    pub fn name_to_install(&self, read: impl Fn(&str) -> Option<Vec<u8>>) -> Option<String> {
        let name = identify(&self.bytes)?.file_name?;
        let numbered = (2..u32::MAX).map(|copy| format!("{copy}-{name}"));
        let mut names = std::iter::once(name.to_owned()).chain(numbered);
        names.find(|name| read(name).is_none_or(|stored| stored == self.bytes))
    }
}

/// The one image that was found in `name`, or the best of those that `suits` when there are several.
fn pick(
    name: &str,
    mut found: Vec<Result<Image, Error>>,
    kind: &'static str,
    suits: impl Fn(&[u8]) -> bool,
) -> Result<Image, Error> {
    if found.len() == 1 {
        return found.remove(0);
    }
    let mut images: Vec<Image> = found.into_iter().flatten().collect();
    images.retain(|image| suits(&image.bytes));
    images.sort_by_key(|image| known::rank(&image.bytes));
    let cause = match &images[..] {
        [] => Cause::Lacks(kind),
        [best, _, ..] if identify(&best.bytes).is_none() => {
            Cause::Several(kind, images.into_iter().map(|image| image.name).collect())
        }
        _ => return Ok(images.swap_remove(0)),
    };
    Err(Error::unusable(name, cause))
}

/// The system ROM among what was `found` in the file, zip or folder of this name.
pub fn pick_system_rom(name: &str, found: Vec<Result<Image, Error>>) -> Result<SystemRom, Error> {
    let suits = |image: &[u8]| image.len() == SystemRom::SIZE;
    let Image { name, bytes } = pick(name, found, "system ROM", suits)?;
    if known::is_surely_cartridge(&bytes) {
        return Err(Error::unusable(name, Cause::IsCartridge(bytes.len())));
    }
    SystemRom::new(&bytes).map_err(|cause| Error::unusable(name, cause))
}

/// The cartridge among what was `found` in the file, zip or folder of this name.
pub fn pick_cartridge(name: &str, found: Vec<Result<Image, Error>>) -> Result<Cartridge, Error> {
    let suits = |image: &[u8]| match known::role(image) {
        Some(role) => role != Role::System,
        None => looks_like_cartridge(image),
    };
    let Image { name, bytes } = pick(name, found, "cartridge", suits)?;
    let cartridge = if known::role(&bytes) == Some(Role::System) {
        Err(Cause::IsSystemRom)
    } else if !has_header(&bytes) && basic::looks_like_listing(&bytes) {
        Err(Cause::IsText)
    } else {
        Cartridge::new(&bytes).map_err(Cause::from)
    };
    cartridge.map_err(|cause| Error::unusable(name, cause))
}
