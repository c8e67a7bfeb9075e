//! Recognises ROMs by their content, and keeps the user's originals in a folder.

use std::io::Write;
use std::path::{Path, PathBuf};

use astrocade::{Cartridge, SystemRom};
use tape::Item;

use crate::Error;

/// No ROM is larger than the largest bank-switched cartridge.
const LARGEST_ROM: usize = 512 * 1024;
const SLOT_SIZE: usize = 8192;

/// What a ROM is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// The console's own ROM.
    System,
    /// A BASIC for 300-baud tapes.
    Basic,
    /// The BASIC for 2000-baud tapes.
    AstroBasic,
}

/// A ROM that is known by its content.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Known {
    /// What it is, in words.
    pub title: &'static str,
    /// What it is for.
    pub role: Role,
    /// The name under which an original is installed; none for one of ours.
    pub file_name: Option<&'static str>,
}

/// Size, CRC-32, role, file name and title of Bally's ROMs, the preferred one of each role first.
#[rustfmt::skip]
const ORIGINALS: [(usize, u32, Role, &str, &str); 5] = [
    (8192, 0xEBC7_7F3A, Role::System, "astro.bin", "Bally's system ROM (1978)"),
    (8192, 0x6EB5_3E79, Role::System, "bioswhit.bin", "Bally's system ROM (white model)"),
    (8192, 0xD7C5_17BA, Role::System, "ballyhlc.bin", "Bally's system ROM (Home Library Computer)"),
    (4096, 0x90E2_76AA, Role::Basic, "bally-basic.bin", "Bally BASIC (300 baud)"),
    (4096, 0x7051_4687, Role::AstroBasic, "astrobasic.bin", "AstroBASIC (2000 baud)"),
];

/// Which of Bally's ROMs, or of ours, this is.
pub fn identify(image: &[u8]) -> Option<Known> {
    let ours = |title: &'static str, role: Role| {
        Some(Known {
            title,
            role,
            file_name: None,
        })
    };
    if image == roms::SYSTEM {
        return ours("our own system ROM", Role::System);
    }
    if image == roms::BASIC {
        return ours("our own BASIC", Role::Basic);
    }
    let (_, _, role, name, title) = ORIGINALS[place_among_originals(image)?];
    Some(Known {
        title,
        role,
        file_name: Some(name),
    })
}

/// A 4 KiB ROM is known in a dump of the whole slot too, where it is doubled or padded.
fn place_among_originals(image: &[u8]) -> Option<usize> {
    ORIGINALS.iter().position(|&(size, crc, ..)| {
        image.split_at_checked(size).is_some_and(|(rom, rest)| {
            let is_filler = rest == rom || rest.iter().all(|&byte| byte == rest[0]);
            image.len() <= SLOT_SIZE && is_filler && crc32fast::hash(rom) == crc
        })
    })
}

/// Whether a system ROM would start this image.
pub(crate) fn has_header(image: &[u8]) -> bool {
    matches!(image.first(), Some(0x55 | 0xC3))
}

/// Whether it has a header and fits the slot, or has the size of a bank-switched board.
pub(crate) fn looks_like_cartridge(image: &[u8]) -> bool {
    Cartridge::new(image).is_ok() && (has_header(image) || image.len() > SLOT_SIZE)
}

/// A file, or a member of a zip, that is small enough to be a ROM.
#[non_exhaustive]
pub struct Image {
    /// The file's name.
    pub name: String,
    /// Its content.
    pub bytes: Vec<u8>,
}

impl Image {
    fn read(item: &Item) -> Result<Self, Error> {
        if item.is_audio() {
            return Err(Error::file(item.name(), "this is a recording, not a ROM"));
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

    fn role(&self) -> Option<Role> {
        identify(&self.bytes).map(|known| known.role)
    }

    /// Sorts the originals first, in order of preference.
    fn rank(&self) -> usize {
        place_among_originals(&self.bytes).unwrap_or(ORIGINALS.len())
    }
}

/// Everything in a file, a zip or a folder and those below it; for each, the image or why it is
/// none. Fails if `path` itself cannot be opened.
pub fn scan(path: &Path) -> Result<Vec<Result<Image, Error>>, Error> {
    if !path.is_dir() {
        return Ok(tape::open(path)?.iter().map(Image::read).collect());
    }
    let mut found = Vec::new();
    for entry in walkdir::WalkDir::new(path)
        .follow_links(true)
        .sort_by_file_name()
    {
        match entry {
            Ok(entry) if !entry.file_type().is_file() => {}
            Ok(entry) => found.extend(scan(entry.path()).unwrap_or_else(|error| vec![Err(error)])),
            Err(error) => found.push(Err(Error::file(path.display(), error))),
        }
    }
    Ok(found)
}

/// The one image at `path`, or the best of those that `suits` when there are several.
fn pick(path: &Path, kind: &str, suits: impl Fn(&Image) -> bool) -> Result<Image, Error> {
    let mut found = scan(path)?;
    if found.len() == 1 {
        return found.remove(0);
    }
    let mut images: Vec<Image> = found.into_iter().flatten().filter(suits).collect();
    images.sort_by_key(Image::rank);
    if images.len() > 1 && images[0].role().is_none() {
        let names: Vec<&str> = images.iter().map(|image| image.name.as_str()).collect();
        let cause = format!(
            "holds more than one {kind}; give one of {}",
            names.join(", ")
        );
        return Err(Error::file(path.display(), cause));
    }
    images
        .into_iter()
        .next()
        .ok_or_else(|| Error::file(path.display(), format!("holds no {kind}")))
}

/// The system ROM in a file, zip or folder.
pub fn open_system_rom(path: &Path) -> Result<SystemRom, Error> {
    let image = pick(path, "system ROM", |image| {
        image.bytes.len() == SystemRom::SIZE
    })?;
    let is_cartridge = match image.role() {
        Some(role) => role != Role::System,
        // A system ROM may begin with a jump too, but not with one into the slot.
        None => matches!(image.bytes[..], [0x55, ..] | [0xC3, _, 0x20..0x40, ..]),
    };
    if is_cartridge {
        let cause = format!(
            "this is a cartridge of {} bytes, not a system ROM of {}; give it with --cart",
            image.bytes.len(),
            SystemRom::SIZE
        );
        return Err(Error::file(&image.name, cause));
    }
    SystemRom::new(&image.bytes).map_err(|cause| Error::file(&image.name, cause))
}

/// The cartridge in a file, zip or folder.
pub fn open_cartridge(path: &Path) -> Result<Cartridge, Error> {
    let image = pick(path, "cartridge", |image| match image.role() {
        Some(role) => role != Role::System,
        None => looks_like_cartridge(&image.bytes),
    })?;
    if image.role() == Some(Role::System) {
        return Err(Error::file(&image.name, SYSTEM_ROM_MISPLACED));
    }
    if !has_header(&image.bytes) && basic::looks_like_listing(&image.bytes) {
        return Err(Error::file(
            &image.name,
            "this is text, not a cartridge; give a listing as FILE",
        ));
    }
    Cartridge::new(&image.bytes).map_err(|cause| Error::file(&image.name, cause))
}

pub(crate) const SYSTEM_ROM_MISPLACED: &str = "this is a system ROM; give it with --bios";

/// The folder in which the user's originals are kept.
pub struct Library {
    folder: PathBuf,
}

impl Library {
    /// The library in a folder, which need not exist yet.
    pub fn at(folder: PathBuf) -> Self {
        Self { folder }
    }

    /// Its folder.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The preferred original for a role, under whatever name it lies there.
    pub fn original(&self, role: Role) -> Option<Vec<u8>> {
        let images = scan(&self.folder).ok()?.into_iter().flatten();
        let originals = images.filter(|image| image.role() == Some(role) && image.is_original());
        originals.min_by_key(Image::rank).map(|image| image.bytes)
    }

    /// Copies an image in if it is an original, and says where it is now. A different file that
    /// has its name is left alone.
    pub fn install(&self, image: &Image) -> Result<Option<PathBuf>, Error> {
        let Some(name) = identify(&image.bytes).and_then(|known| known.file_name) else {
            return Ok(None);
        };
        let mut path = self.folder.join(name);
        for copy in 2.. {
            match std::fs::read(&path) {
                Ok(bytes) if bytes == image.bytes => return Ok(Some(path)),
                Ok(_) => path = self.folder.join(format!("{copy}-{name}")),
                Err(_) => break,
            }
        }
        std::fs::create_dir_all(&self.folder)
            .and_then(|()| tape::write_atomically(&path, |file| file.write_all(&image.bytes)))
            .map_err(|cause| Error::file(path.display(), cause))?;
        Ok(Some(path))
    }
}
