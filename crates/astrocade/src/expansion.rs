//! The RAM expansions. Their switches are left at "read and write", and nothing is connected to
//! their own ports.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// What is plugged into the expansion connector.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Expansion {
    /// Nothing: a stock console.
    #[default]
    #[serde(rename = "none")]
    None,
    /// Blue RAM at $6000 to $6FFF, and 128 bytes at $7000.
    #[serde(rename = "blue_ram_4k")]
    BlueRam4K,
    /// Blue RAM at $6000 to $9FFF, and 128 bytes at $A000.
    #[serde(rename = "blue_ram_16k")]
    BlueRam16K,
    /// Blue RAM at $6000 to $DFFF, and 128 bytes at $E000.
    #[serde(rename = "blue_ram_32k")]
    BlueRam32K,
    /// Viper System 1, at $6000 to $9FFF.
    #[serde(rename = "viper_sys1")]
    ViperSystem1,
    /// Lil' White RAM, at $5000 to $CFFF. Its first 12 KiB appear again at $D000.
    #[serde(rename = "lil_white_ram")]
    LilWhiteRam,
    /// The R&L 64K board, at $5000 to $FFFF.
    #[serde(rename = "rl64_ram")]
    RAndL64K,
}

/// The bytes in a Blue RAM's I/O chip, which follow its main memory and cannot be protected.
const BLUE_RAM_SCRATCH: usize = 128;

/// Any output to this port protects a Blue RAM from writes (a guess).
pub(crate) const BLUE_RAM_PROTECT_PORT: u8 = 0x40;
/// Any output to this port lifts the protection (a guess).
pub(crate) const BLUE_RAM_UNPROTECT_PORT: u8 = 0xC0;

impl Expansion {
    /// Every choice, [`Expansion::None`] first.
    pub const ALL: &[Self] = &[
        Self::None,
        Self::BlueRam4K,
        Self::BlueRam16K,
        Self::BlueRam32K,
        Self::ViperSystem1,
        Self::LilWhiteRam,
        Self::RAndL64K,
    ];

    /// The name that MAME's `-exp` option knows it by, or `none`.
    pub fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::BlueRam4K => "blue_ram_4k",
            Self::BlueRam16K => "blue_ram_16k",
            Self::BlueRam32K => "blue_ram_32k",
            Self::ViperSystem1 => "viper_sys1",
            Self::LilWhiteRam => "lil_white_ram",
            Self::RAndL64K => "rl64_ram",
        }
    }

    /// The addresses at which it has RAM.
    pub(crate) fn addresses(self) -> Range<usize> {
        match self {
            Self::None => 0..0,
            Self::BlueRam4K => 0x6000..0x7000 + BLUE_RAM_SCRATCH,
            Self::BlueRam16K => 0x6000..0xA000 + BLUE_RAM_SCRATCH,
            Self::BlueRam32K => 0x6000..0xE000 + BLUE_RAM_SCRATCH,
            Self::ViperSystem1 => 0x6000..0xA000,
            Self::LilWhiteRam | Self::RAndL64K => 0x5000..0x1_0000,
        }
    }

    /// The other address of the same byte, if it has two.
    pub(crate) fn mirror(self, address: usize) -> Option<usize> {
        (self == Self::LilWhiteRam && !(0x8000..0xD000).contains(&address))
            .then_some(address ^ 0x8000)
    }

    /// Whether a program can protect this byte.
    pub(crate) fn can_protect(self, address: usize) -> bool {
        matches!(self, Self::BlueRam4K | Self::BlueRam16K | Self::BlueRam32K)
            && address < self.addresses().end - BLUE_RAM_SCRATCH
    }
}

impl fmt::Display for Expansion {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// A name that no [`Expansion`] has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no RAM expansion called \"{0}\"; the choices are {choices}", choices = choices())]
pub struct UnknownExpansion(String);

fn choices() -> String {
    let names: Vec<_> = Expansion::ALL
        .iter()
        .map(|expansion| expansion.name())
        .collect();
    names.join(", ")
}

impl FromStr for Expansion {
    type Err = UnknownExpansion;

    /// Takes a [`name`](Self::name) in either case, with hyphens or underscores.
    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let wanted = name.trim().to_ascii_lowercase().replace('-', "_");
        let found = Self::ALL
            .iter()
            .find(|expansion| expansion.name() == wanted);
        found
            .copied()
            .ok_or_else(|| UnknownExpansion(name.to_owned()))
    }
}
