//! What the console of a state was built from.

use astrocade::{Cartridge, Expansion, SystemRom};
use basic::Dialect;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::error::Cause;
use crate::machine::Machine;
use crate::roms::{Firmware, NO_CARTRIDGE, OwnRoms, SystemMap};

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Build {
    pub system: RomMark,
    /// Goes with a system ROM of ours.
    pub system_map: Option<SystemMap>,
    pub cartridge: Option<RomMark>,
    /// A state of the first release does not say.
    pub has_tape_jack: Option<bool>,
    pub expansion: Expansion,
}

/// Which ROM a state was made with.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct RomMark {
    title: String,
    crc: u32,
    /// One of our own ROMs travels in the state, which so outlives the release that made it.
    own_image: Option<ByteBuf>,
}

impl RomMark {
    fn of(image: &[u8], is_own: bool, title: String) -> Self {
        Self {
            title,
            crc: crc32fast::hash(image),
            own_image: is_own.then(|| ByteBuf::from(image)),
        }
    }

    /// The image to run on, given the one on offer and today's own ROM for that place.
    fn image<'a>(&'a self, offered: &'a [u8], own: &[u8]) -> Option<&'a [u8]> {
        if crc32fast::hash(offered) == self.crc {
            Some(offered)
        } else {
            Some(self.own_image.as_ref().filter(|_| offered == own)?)
        }
    }
}

impl Build {
    pub fn of(machine: &Machine) -> Self {
        let (firmware, own) = (machine.firmware(), machine.own_roms());
        let titled = own.brought_up_to_date(firmware);
        Self {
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
        }
    }

    pub fn foreign_roms(&self) -> Vec<u32> {
        let marks = [&self.system].into_iter().chain(&self.cartridge);
        let foreign = marks.filter(|mark| mark.own_image.is_none());
        foreign.map(|mark| mark.crc).collect()
    }

    pub fn suits_system(&self, image: &[u8]) -> bool {
        self.system.image(image, roms::SYSTEM).is_some()
    }

    pub fn suits_cartridge(&self, image: Option<&[u8]>) -> bool {
        match (&self.cartridge, image) {
            (Some(mark), Some(image)) => mark.image(image, roms::BASIC).is_some(),
            (mark, image) => mark.is_none() && image.is_none(),
        }
    }

    /// Such a machine at power-on, unless `offered` has other ROMs.
    pub fn machine(&self, offered: &Firmware) -> Result<Machine, Cause> {
        let firmware = self.firmware(offered)?;
        Ok(Machine::with_own_roms(&firmware, self.own_roms(&firmware)))
    }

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
