//! Save states.
//!
//! | bytes | content |
//! |---|---|
//! | 16 | `astrojello state` |
//! | 4 | format version, little-endian |
//! | 4 | CRC-32 of the rest, little-endian |
//! | rest | [`Content`] as MessagePack with field names, compressed with zlib |
//!
//! Every type that [`Content`] reaches is part of the format. A new field needs
//! `#[serde(default)]`; any other change needs a new version, a migration and a new fixture.

use std::io::{Read, Write};
use std::path::Path;

use astrocade::{Cartridge, Expansion, SystemRom};
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use serde::{Deserialize, Serialize};

use crate::firmware::{describe_cartridge, describe_system};
use crate::{Error, Firmware, Machine, Snapshot, Tape};

pub(crate) const MAGIC: &[u8; 16] = b"astrojello state";
const VERSION: u32 = 1;
const LARGEST_CONTENT: u64 = 256 << 20;

/// A machine's whole state, as read from a file.
#[derive(Clone)]
pub struct SaveState {
    name: String,
    content: Content,
}

#[derive(Clone, Serialize, Deserialize)]
struct Content {
    system: RomMark,
    cartridge: Option<RomMark>,
    expansion: Expansion,
    snapshot: Snapshot,
}

/// Which ROM a state was made with.
#[derive(Clone, Serialize, Deserialize)]
struct RomMark {
    title: String,
    crc: u32,
    /// One of our own ROMs travels in the state, which so outlives the release that made it.
    own_image: Option<Vec<u8>>,
}

impl RomMark {
    fn of(image: &[u8], own: &[u8], title: String) -> Self {
        Self {
            title,
            crc: crc32fast::hash(image),
            own_image: (image == own).then(|| image.to_vec()),
        }
    }

    /// The image to run on, given the one on offer and today's own ROM for that place.
    fn image<'a>(&'a self, offered: &'a [u8], own: &[u8]) -> Option<&'a [u8]> {
        if crc32fast::hash(offered) == self.crc {
            Some(offered)
        } else {
            self.own_image.as_deref().filter(|_| offered == own)
        }
    }
}

impl SaveState {
    /// Writes a machine's state, whole or not at all.
    pub fn write(machine: &Machine, path: &Path) -> Result<(), Error> {
        let Firmware {
            system,
            cartridge,
            expansion,
        } = machine.firmware();
        let (system, cartridge) = (system.bytes(), cartridge.as_ref().map(Cartridge::bytes));
        let content = Content {
            system: RomMark::of(system, roms::SYSTEM, describe_system(system)),
            cartridge: cartridge
                .map(|image| RomMark::of(image, roms::BASIC, describe_cartridge(cartridge))),
            expansion: *expansion,
            snapshot: machine.snapshot(),
        };
        tape::write_atomically(path, |file| {
            let mut packed = ZlibEncoder::new(Vec::new(), Compression::fast());
            packed.write_all(&rmp_serde::to_vec_named(&content).map_err(std::io::Error::other)?)?;
            let packed = packed.finish()?;
            let (version, crc) = (
                VERSION.to_le_bytes(),
                crc32fast::hash(&packed).to_le_bytes(),
            );
            file.write_all(&[MAGIC, &version[..], &crc, &packed].concat())
        })
        .map_err(|cause| Error::file(path.display(), cause))
    }

    /// Reads a state from a file.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let name = path.display().to_string();
        Self::decode(
            &name,
            &std::fs::read(path).map_err(|cause| Error::file(&name, cause))?,
        )
    }

    pub(crate) fn decode(name: &str, file: &[u8]) -> Result<Self, Error> {
        let damaged = |how: &str| Error::file(name, format!("this save state is damaged: {how}"));
        let rest = file
            .strip_prefix(MAGIC)
            .ok_or_else(|| Error::file(name, "not a save state"))?;
        let (version, rest) = rest
            .split_first_chunk()
            .ok_or_else(|| damaged("it is cut short"))?;
        let (crc, packed) = rest
            .split_first_chunk()
            .ok_or_else(|| damaged("it is cut short"))?;
        let version = u32::from_le_bytes(*version);
        if version != VERSION {
            let cause = format!(
                "this save state has format version {version}, and this release reads {VERSION}"
            );
            return Err(Error::file(name, cause));
        }
        if u32::from_le_bytes(*crc) != crc32fast::hash(packed) {
            return Err(damaged("its checksum is wrong"));
        }
        let unpacked = std::io::BufReader::new(ZlibDecoder::new(packed).take(LARGEST_CONTENT));
        let content: Content =
            rmp_serde::from_read(unpacked).map_err(|cause| damaged(&cause.to_string()))?;
        if !content.snapshot.tape().is_none_or(Tape::is_sound) {
            return Err(damaged("its tape lacks the program that it is wound to"));
        }
        Ok(Self {
            name: name.to_owned(),
            content,
        })
    }

    /// Whether it was made with the system ROM that has this image, or with ours if that is ours.
    pub fn suits_system(&self, image: &[u8]) -> bool {
        self.content.system.image(image, roms::SYSTEM).is_some()
    }

    /// The same for the cartridge, or for an empty slot.
    pub fn suits_cartridge(&self, image: Option<&[u8]>) -> bool {
        match (&self.content.cartridge, image) {
            (Some(mark), Some(image)) => mark.image(image, roms::BASIC).is_some(),
            (mark, image) => mark.is_none() && image.is_none(),
        }
    }

    /// The machine as it was, unless `offered` has other ROMs than it had. The RAM expansion is
    /// the state's own.
    pub fn resume(&self, offered: &Firmware) -> Result<Machine, Error> {
        let Content {
            system,
            cartridge,
            expansion,
            snapshot,
        } = &self.content;
        let wrong_roms = || {
            let cartridge = cartridge
                .as_ref()
                .map_or("no cartridge", |mark| &mark.title);
            let cause = format!(
                "this save state is for other ROMs: it was made on {} with {cartridge}, not on {}",
                system.title,
                offered.describe()
            );
            Error::file(&self.name, cause)
        };
        let system = system
            .image(offered.system.bytes(), roms::SYSTEM)
            .ok_or_else(wrong_roms)?;
        let cartridge = match (cartridge, &offered.cartridge) {
            (None, None) => None,
            (Some(mark), Some(offered)) => Some(
                mark.image(offered.bytes(), roms::BASIC)
                    .ok_or_else(wrong_roms)?,
            ),
            _ => return Err(wrong_roms()),
        };
        let unfit = |cause: astrocade::RomError| Error::file(&self.name, cause);
        let mut machine = Machine::new(&Firmware {
            system: SystemRom::new(system).map_err(unfit)?,
            cartridge: cartridge.map(Cartridge::new).transpose().map_err(unfit)?,
            expansion: *expansion,
        });
        machine.restore(snapshot);
        Ok(machine)
    }
}
