//! What a console is built from.

use astrocade::{Cartridge, Expansion, SystemRom};

use crate::library::{self, Role};

/// A console's ROMs and extra RAM.
#[derive(Clone)]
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

    /// Whether the cartridge has AstroBASIC's tape jack.
    pub fn has_tape_jack(&self) -> bool {
        self.cartridge
            .as_ref()
            .is_some_and(Cartridge::has_tape_jack)
    }

    /// Whether the cartridge is a BASIC: one that we know, or one that has the word in it.
    pub fn has_basic(&self) -> bool {
        self.cartridge
            .as_ref()
            .map(Cartridge::bytes)
            .is_some_and(|image| {
                library::identify(image).is_some_and(|known| known.role != Role::System)
                    || image.windows(5).any(|word| word == b"BASIC")
            })
    }

    /// Says which ROMs these are, in a line.
    pub fn describe(&self) -> String {
        let cartridge = self.cartridge.as_ref().map(Cartridge::bytes);
        format!(
            "{} with {}",
            describe_system(self.system.bytes()),
            describe_cartridge(cartridge)
        )
    }
}

pub(crate) fn describe_system(image: &[u8]) -> String {
    describe(image, "a system ROM")
}

pub(crate) fn describe_cartridge(image: Option<&[u8]>) -> String {
    image.map_or_else(
        || "no cartridge".to_owned(),
        |image| describe(image, "a cartridge"),
    )
}

fn describe(image: &[u8], kind: &str) -> String {
    let unknown = || format!("{kind} (CRC-32 {:08x})", crc32fast::hash(image));
    library::identify(image).map_or_else(unknown, |known| known.title.to_owned())
}
