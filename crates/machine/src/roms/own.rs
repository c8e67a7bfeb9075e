//! Which of a machine's ROMs are ours. They may be of an earlier release, out of a save state, and
//! then their bytes do not show it.

use std::ops::RangeInclusive;

use astrocade::{Cartridge, Console};
use serde::{Deserialize, Serialize};

use super::firmware::Firmware;

#[derive(Clone)]
pub(crate) struct OwnRoms {
    /// Set if the system ROM is ours.
    pub system: Option<SystemMap>,
    pub cartridge: bool,
}

impl OwnRoms {
    /// Those that are today's.
    pub fn among(firmware: &Firmware) -> Self {
        Self {
            system: (firmware.system.bytes() == roms::SYSTEM).then(|| SystemMap {
                offered: roms::SYSTEM_OFFERED.to_vec(),
                unused: roms::SYSTEM_UNUSED.to_vec(),
                relay: Some(roms::SYSTEM_RELAY),
            }),
            cartridge: firmware.cartridge.as_ref().map(Cartridge::bytes) == Some(roms::BASIC),
        }
    }

    /// The firmware with today's ROMs in place of these, which gives them their titles.
    pub fn brought_up_to_date(&self, firmware: &Firmware) -> Firmware {
        let (mut firmware, todays) = (firmware.clone(), Firmware::own());
        if self.system.is_some() {
            firmware.system = todays.system;
        }
        if self.cartridge {
            firmware.cartridge = todays.cartridge;
        }
        firmware
    }
}

/// What one release of our system ROM offers to a cartridge, and where it holds nothing.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct SystemMap {
    offered: Vec<RangeInclusive<u16>>,
    unused: Vec<RangeInclusive<u16>>,
    #[serde(default)]
    relay: Option<RangeInclusive<u16>>,
}

impl SystemMap {
    /// That of release 0.1, whose states do not hold one.
    pub fn first() -> Self {
        let restarts = (0..=0x38).step_by(8).map(|address| address..=address);
        let data = [0x13..=0x1A, 0x34..=0x35, 0x200..=0x252, 0x8E4..=0xB83];
        Self {
            offered: restarts.chain(data).collect(),
            unused: vec![0x1100..=0x1FFF],
            relay: None,
        }
    }

    pub fn watch(&self, console: &mut Console) {
        console.watch_system_rom(&self.offered, &self.unused);
        if let Some(relay) = &self.relay {
            console.watch_relay(relay);
        }
    }
}
