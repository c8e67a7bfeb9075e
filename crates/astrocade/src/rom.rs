//! Images of the system ROM and of cartridges.

use std::fmt;
use std::sync::Arc;

/// Why some bytes cannot be used as a ROM.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RomError {
    /// The image has this many bytes, which no system ROM has.
    #[error("a system ROM has 8192 bytes, but this has {0}")]
    SystemRomSize(usize),
    /// The image has this many bytes, which no cartridge has.
    #[error("a cartridge has 1 to 8192 bytes, or exactly 256 or 512 KiB, but this has {0} bytes")]
    CartridgeSize(usize),
}

/// The 8 KiB of ROM inside the console. Clones share the bytes.
#[derive(Clone, PartialEq, Eq)]
pub struct SystemRom(Arc<[u8]>);

impl SystemRom {
    /// The length of an image.
    pub const SIZE: usize = 0x2000;

    /// Takes an image, with no header.
    pub fn new(image: &[u8]) -> Result<Self, RomError> {
        match image.len() {
            Self::SIZE => Ok(Self(image.into())),
            size => Err(RomError::SystemRomSize(size)),
        }
    }

    /// The image.
    pub fn bytes(&self) -> &[u8] {
        &self.0
    }
}

/// A cartridge. Clones share the bytes.
#[derive(Clone, PartialEq, Eq)]
pub struct Cartridge {
    image: Arc<[u8]>,
    circuit: Circuit,
}

/// What a cartridge holds besides its ROM. The slot has no write line, so all is done by reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Circuit {
    Plain,
    /// The tape interface of `AstroBASIC`, at $3800 to $3FFF.
    TapeJack,
    /// This many banks of 4 KiB. The last is always at $2000 and the chosen one at $3000, where the
    /// top addresses, one for each bank, choose it.
    Banks(u8),
}

impl Circuit {
    /// From this address to $3FFF, a read does more than read.
    pub(crate) fn first_address(self) -> u16 {
        match self {
            Self::Plain => 0x4000,
            Self::TapeJack => 0x3800,
            Self::Banks(count) => 0x4000 - u16::from(count),
        }
    }
}

impl Cartridge {
    const ASTRO_BASIC_CRC: u32 = 0x7051_4687;

    /// Takes an image, with no header: any length up to 8 KiB, or 256 or 512 KiB for a
    /// bank-switched board.
    pub fn new(image: &[u8]) -> Result<Self, RomError> {
        let circuit = match image.len() {
            1..=0x2000 if Self::is_astro_basic(image) => Circuit::TapeJack,
            1..=0x2000 => Circuit::Plain,
            0x4_0000 => Circuit::Banks(64),
            0x8_0000 => Circuit::Banks(128),
            size => return Err(RomError::CartridgeSize(size)),
        };
        Ok(Self {
            image: image.into(),
            circuit,
        })
    }

    /// Its 4 KiB are recognised in a dump that was padded or doubled, too.
    fn is_astro_basic(image: &[u8]) -> bool {
        image
            .get(..0x1000)
            .is_some_and(|rom| crc32fast::hash(rom) == Self::ASTRO_BASIC_CRC)
    }

    /// The image.
    pub fn bytes(&self) -> &[u8] {
        &self.image
    }

    /// Whether it has the tape jack of `AstroBASIC`, which is recognised by its checksum.
    pub fn has_tape_jack(&self) -> bool {
        self.circuit == Circuit::TapeJack
    }

    /// The same ROM on a board with that jack. A bank-switched board has no room for one, and is
    /// returned as it is.
    #[must_use]
    pub fn with_tape_jack(mut self) -> Self {
        if self.circuit == Circuit::Plain {
            self.circuit = Circuit::TapeJack;
        }
        self
    }

    pub(crate) fn circuit(&self) -> Circuit {
        self.circuit
    }
}

impl fmt::Debug for SystemRom {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "SystemRom(CRC {:08X})", crc32fast::hash(&self.0))
    }
}

impl fmt::Debug for Cartridge {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let crc = crc32fast::hash(&self.image);
        write!(formatter, "Cartridge(CRC {crc:08X}, {:?})", self.circuit)
    }
}
