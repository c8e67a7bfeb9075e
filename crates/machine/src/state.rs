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

use std::io::{BufReader, Read, Write};

use astrocade::{Cartridge, Expansion, SystemRom};
use basic::Dialect;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use tape::Item;

use crate::deck::Tape;
use crate::error::{Cause, Error};
use crate::machine::{Machine, Snapshot};
use crate::roms::{Firmware, NO_CARTRIDGE, OwnRoms, SystemMap};

/// The first bytes of a save state.
pub(crate) const STATE_MAGIC: &[u8; 16] = b"astrojello state";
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
    /// First, so that it can be read without the rest.
    #[serde(default)]
    note: ByteBuf,
    system: RomMark,
    /// Goes with a system ROM of ours.
    #[serde(default)]
    system_map: Option<SystemMap>,
    cartridge: Option<RomMark>,
    /// A state of the first release does not say.
    #[serde(default)]
    has_tape_jack: Option<bool>,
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
    fn of(image: &[u8], is_own: bool, title: String) -> Self {
        Self {
            title,
            crc: crc32fast::hash(image),
            own_image: is_own.then(|| image.to_vec()),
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
    /// A machine's state as a file. The `note` is the caller's own, and may be empty.
    pub fn to_bytes(machine: &Machine, note: &[u8]) -> Vec<u8> {
        let (firmware, own) = (machine.firmware(), machine.own_roms());
        let titled = own.brought_up_to_date(firmware);
        let content = Content {
            note: ByteBuf::from(note),
            system: RomMark::of(
                firmware.system.bytes(),
                own.system.is_some(),
                titled.system_title(),
            ),
            system_map: own.system.clone(),
            cartridge: (firmware.cartridge.as_ref())
                .map(|slot| RomMark::of(slot.bytes(), own.cartridge, titled.cartridge_title())),
            has_tape_jack: Some(firmware.dialect() == Some(Dialect::Astro)),
            expansion: firmware.expansion,
            snapshot: machine.snapshot(),
        };
        pack(&rmp_serde::to_vec_named(&content).expect("a state is plain data"))
    }

    /// Reads a state from the bytes of the file of this name.
    pub fn from_bytes(name: &str, file: &[u8]) -> Result<Self, Error> {
        let read = || {
            let content: Content = rmp_serde::from_read(unpack(file)?).map_err(damaged)?;
            if !content.snapshot.tape().is_none_or(Tape::is_valid) {
                return Err(damaged("its tape cannot be played"));
            }
            Ok(content)
        };
        Ok(Self {
            name: name.to_owned(),
            content: read().map_err(|cause| Error::unusable(name, cause))?,
        })
    }

    /// What was given to [`SaveState::to_bytes`] to keep.
    pub fn note(&self) -> &[u8] {
        &self.content.note
    }

    /// The note in a state's file, if it is one and has one, without reading all the rest.
    pub fn note_of(file: &[u8]) -> Option<Vec<u8>> {
        let mut content = unpack(file).ok()?;
        // A map of up to 15 fields begins with one byte.
        content.read_exact(&mut [0]).ok()?;
        let field: String = rmp_serde::from_read(&mut content).ok()?;
        let note: ByteBuf = rmp_serde::from_read(&mut content).ok()?;
        (field == "note" && !note.is_empty()).then(|| note.into_vec())
    }

    /// The file that its tape came from, if that is known. A state holds the tape's signal but not
    /// its sound: to hear the speech, open that file and [attach](SaveState::attach) it.
    pub fn origin(&self) -> Option<&str> {
        Some(&self.content.snapshot.tape()?.origin()?.path)
    }

    /// Gives the tape its sound back, from the items of the file at [`SaveState::origin`].
    pub fn attach(&self, items: Vec<Item>) {
        if let Some(tape) = self.content.snapshot.tape()
            && let Some(origin) = tape.origin()
            && let Some(item) = items.into_iter().nth(origin.member)
        {
            tape.attach(item);
        }
    }

    /// Whether it was made with the system ROM that has this image, or with ours if that is ours.
    pub(crate) fn suits_system(&self, image: &[u8]) -> bool {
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
        let content = &self.content;
        let firmware =
            (content.firmware(offered)).map_err(|cause| Error::unusable(&self.name, cause))?;
        let mut machine = Machine::with_own_roms(&firmware, content.own_roms(&firmware));
        machine.restore(&content.snapshot);
        Ok(machine)
    }
}

impl Content {
    fn firmware(&self, offered: &Firmware) -> Result<Firmware, Cause> {
        let other_roms = || self.other_roms(offered);
        let system = self.system.image(offered.system.bytes(), roms::SYSTEM);
        let cartridge = match (&self.cartridge, &offered.cartridge) {
            (None, None) => None,
            (Some(mark), Some(slot)) => {
                let image = mark.image(slot.bytes(), roms::BASIC);
                let cartridge = Cartridge::new(image.ok_or_else(other_roms)?)?;
                Some(if self.has_tape_jack.unwrap_or(slot.has_tape_jack()) {
                    cartridge.with_tape_jack()
                } else {
                    cartridge
                })
            }
            _ => return Err(other_roms()),
        };
        Ok(Firmware {
            system: SystemRom::new(system.ok_or_else(other_roms)?)?,
            cartridge,
            expansion: self.expansion,
        })
    }

    fn own_roms(&self, firmware: &Firmware) -> OwnRoms {
        let todays = OwnRoms::among(firmware);
        let is_own = |mark: &RomMark| mark.own_image.is_some();
        let map = || self.system_map.clone().unwrap_or_else(SystemMap::first);
        OwnRoms {
            system: todays.system.or_else(|| is_own(&self.system).then(map)),
            cartridge: todays.cartridge || self.cartridge.as_ref().is_some_and(is_own),
        }
    }

    fn other_roms(&self, offered: &Firmware) -> Cause {
        let cartridge = (self.cartridge.as_ref()).map_or(NO_CARTRIDGE, |mark| &mark.title);
        let made_on = format!("{} with {cartridge}", self.system.title);
        let mut offered = offered.describe();
        if offered == made_on {
            "this other version of them".clone_into(&mut offered);
        }
        // The titles come from a file, and go to a terminal.
        let made_on = basic::printable(&made_on);
        Cause::OtherRoms { made_on, offered }
    }
}

fn damaged(how: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Cause {
    Cause::DamagedState(how.into())
}

fn pack(content: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    let packed = encoder.write_all(content).and_then(|()| encoder.finish());
    let packed = packed.expect("memory can be written");
    let crc = crc32fast::hash(&packed).to_le_bytes();
    [STATE_MAGIC, &VERSION.to_le_bytes()[..], &crc, &packed].concat()
}

fn unpack(file: &[u8]) -> Result<impl Read, Cause> {
    let cut_short = || damaged("it is cut short");
    let rest = file.strip_prefix(STATE_MAGIC).ok_or(Cause::NotAState)?;
    let (version, rest) = rest.split_first_chunk().ok_or_else(cut_short)?;
    let (crc, packed) = rest.split_first_chunk().ok_or_else(cut_short)?;
    let version = u32::from_le_bytes(*version);
    if version != VERSION {
        return Err(Cause::StateVersion(version));
    }
    if u32::from_le_bytes(*crc) != crc32fast::hash(packed) {
        return Err(damaged("its checksum is wrong"));
    }
    Ok(BufReader::new(
        ZlibDecoder::new(packed).take(LARGEST_CONTENT),
    ))
}
