//! ROM images as users bring them: alone, or among other files.

use astrocade::{Cartridge, SystemRom};
use tape::Item;

use super::formats::bare_image;
use super::known::{self, LARGEST_ROM, Role, has_header, identify, looks_like_cartridge};
use crate::error::{Cause, Error};

/// Intel HEX takes about three times the room.
const LARGEST_FILE: usize = 4 * LARGEST_ROM;

/// A file, or a member of a zip, that is small enough to be a ROM.
pub struct Image {
    /// The file's name.
    pub name: String,
    /// Its content.
    pub bytes: Vec<u8>,
}

impl Image {
    /// Reads an item, unless it is a recording, a document or too large. Intel HEX and a padded
    /// cartridge become the bare image.
    pub fn read(item: &Item) -> Result<Self, Error> {
        let name = item.name().to_owned();
        if item.is_audio() {
            return Err(Error::unusable(name, Cause::IsRecording));
        }
        let refusal = |cause: Cause| Error::unusable(&name, cause);
        basic::refuse_document(&item.head(1024)).map_err(|cause| refusal(cause.into()))?;
        let bytes = bare_image(item.read(LARGEST_FILE)?).map_err(refusal)?;
        Ok(Self { name, bytes })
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
    found: impl Iterator<Item = Result<Image, Error>>,
    kind: &'static str,
    suits: impl Fn(&[u8]) -> bool,
) -> Result<Image, Error> {
    let mut found = found.peekable();
    let mut first = found.next();
    if let Some(only) = first.take_if(|_| found.peek().is_none()) {
        return only;
    }
    // Only the best is kept, as there may be thousands.
    let mut names = Vec::new();
    let best = (first.into_iter().chain(found).flatten())
        .filter(|image| suits(&image.bytes))
        .inspect(|image| names.push(image.name.clone()))
        .min_by_key(|image| known::rank(&image.bytes));
    match best {
        Some(best) if names.len() == 1 || identify(&best.bytes).is_some() => Ok(best),
        Some(_) => Err(Error::unusable(name, Cause::Several(kind, names))),
        None => Err(Error::unusable(name, Cause::Lacks(kind))),
    }
}

/// The system ROM among what was `found` in the file, zip or folder of this name.
pub fn pick_system_rom(
    name: &str,
    found: impl Iterator<Item = Result<Image, Error>>,
) -> Result<SystemRom, Error> {
    let suits = |image: &[u8]| image.len() == SystemRom::SIZE;
    let Image { name, bytes } = pick(name, found, "system ROM", suits)?;
    if known::is_surely_cartridge(&bytes) {
        return Err(Error::unusable(name, Cause::IsCartridge(bytes.len())));
    }
    SystemRom::new(&bytes).map_err(|cause| Error::unusable(name, cause))
}

/// The cartridge among what was `found` in the file, zip or folder of this name.
pub fn pick_cartridge(
    name: &str,
    found: impl Iterator<Item = Result<Image, Error>>,
) -> Result<Cartridge, Error> {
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
