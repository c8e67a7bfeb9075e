//! What a console is built from.

use astrocade::{Cartridge, Expansion, SystemRom};
use basic::Dialect;

use super::known::{self, Role};

/// A console's ROMs and extra RAM.
#[derive(Clone, PartialEq)]
pub struct Firmware {
    /// The system ROM.
    pub system: SystemRom,
    /// What is in the slot.
    pub cartridge: Option<Cartridge>,
    /// What is on the expansion connector.
    pub expansion: Expansion,
}

impl Firmware {
    /// Our system ROM and our BASIC, on a stock console.
    pub fn own() -> Self {
        Self {
            system: SystemRom::new(roms::SYSTEM).expect("our system ROM has the right size"),
            cartridge: Some(Cartridge::new(roms::BASIC).expect("our BASIC has the right size")),
            expansion: Expansion::default(),
        }
    }

    /// Which BASIC the cartridge is, if it is one that we know or one that has the word in it.
    pub fn dialect(&self) -> Option<Dialect> {
        let cartridge = self.cartridge.as_ref()?;
        if cartridge.has_tape_jack() {
            return Some(Dialect::Astro);
        }
        let image = cartridge.bytes();
        match known::role(image) {
            Some(Role::Basic(dialect)) => Some(dialect),
            _ => (image.windows(5).any(|word| word == b"BASIC")).then_some(Dialect::Bally),
        }
    }

    /// The cartridge's own name for itself: that of its first entry in the console's menu.
    pub fn cartridge_name(&self) -> Option<String> {
        known::menu_name(self.cartridge.as_ref()?.bytes())
    }

    /// Whether the cartridge adds exactly one entry to the console's menu.
    pub(crate) fn has_one_program(&self) -> bool {
        (self.cartridge.as_ref()).is_some_and(|it| known::has_one_entry(it.bytes()))
    }

    /// Says which ROMs these are, in a line.
    pub fn describe(&self) -> String {
        format!("{} with {}", self.system_title(), self.cartridge_title())
    }

    pub(crate) fn system_title(&self) -> String {
        let image = self.system.bytes();
        known_title(image).unwrap_or_else(|| by_checksum("a system ROM", image))
    }

    pub(crate) fn cartridge_title(&self) -> String {
        let Some(image) = self.cartridge.as_ref().map(Cartridge::bytes) else {
            return NO_CARTRIDGE.to_owned();
        };
        known_title(image)
            .or_else(|| Some(format!("the cartridge {}", self.cartridge_name()?)))
            .unwrap_or_else(|| by_checksum("a cartridge", image))
    }
}

pub(crate) const NO_CARTRIDGE: &str = "no cartridge";

fn known_title(image: &[u8]) -> Option<String> {
    known::identify(image).map(|known| known.title.to_owned())
}

fn by_checksum(kind: &str, image: &[u8]) -> String {
    format!("{kind} (CRC-32 {:08x})", crc32fast::hash(image))
}
