//! The cartridge in a machine's slot: changing it, and starting its programs.

use astrocade::{Cartridge, Key};

use super::Machine;
use crate::roms::{Firmware, OwnRoms};
use crate::screen::Dialogue;

/// The slot.
impl Machine {
    /// This machine with another cartridge, and no reset: the CPU, the memory and the deck go on as
    /// they are.
    #[must_use]
    pub fn with_cartridge(&self, cartridge: Cartridge) -> Self {
        let firmware = Firmware {
            cartridge: Some(cartridge),
            ..self.firmware.clone()
        };
        let own_roms = OwnRoms {
            system: self.own_roms.system.clone(),
            ..OwnRoms::among(&firmware)
        };
        let mut machine = Self::with_own_roms(&firmware, own_roms);
        machine.restore(&self.snapshot());
        machine
    }

    /// The system ROM's menu or question, if one is on the screen.
    pub fn dialogue(&self) -> Option<Dialogue> {
        Dialogue::on(self.picture(), self.font())
    }

    /// Has a program chosen from the menu by its number, as soon as the keypad is read.
    pub fn choose_program(&mut self, number: u8) {
        if let Some(key) = Key::from_legend(&number.to_string()) {
            self.queue_key(key);
        }
    }

    /// For a machine at power-on: has the cartridge's program chosen, if it has only one. A
    /// cartridge's own come first in the menu.
    pub fn start_only_program(&mut self) {
        if self.firmware.has_one_program() {
            self.choose_program(1);
        }
    }
}
