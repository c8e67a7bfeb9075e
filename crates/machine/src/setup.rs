//! Chooses the ROMs for whatever is to be started.

use astrocade::{Cartridge, Expansion, SystemRom};
use basic::Dialect;

use crate::deck::Tape;
use crate::error::{Cause, Error};
use crate::machine::Machine;
use crate::media::Media;
use crate::roms::{Firmware, Known, Role, identify, rank};
use crate::state::SaveState;

/// What machines are built from: what the user chose; else their installed originals; else ours.
#[derive(Clone, Default)]
pub struct Setup {
    /// The system ROM, if one was chosen.
    pub system: Option<SystemRom>,
    /// What was chosen for the slot.
    pub slot: Slot,
    /// What is on the expansion connector.
    pub expansion: Expansion,
    /// Whether a tape is loaded [from its start](Machine::load_from_start).
    pub plays_introduction: bool,
    /// The preferred ones first.
    originals: Vec<Vec<u8>>,
}

/// A choice for the cartridge slot.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Slot {
    /// None was made, so it takes the cartridge that is started, or the BASIC that a tape needs.
    #[default]
    Free,
    /// It stays empty, which leaves the system ROM's own programs.
    Empty,
    /// It holds this.
    Holds(Cartridge),
}

impl Setup {
    /// In a script, the name of what is [started](Self::start) with no file.
    pub const NO_FILE: &str = "our game";

    /// Keeps an image for use, if it is one of Bally's ROMs.
    pub fn install(&mut self, image: &[u8]) {
        if identify(image).is_some_and(|known| known.file_name.is_some()) {
            self.originals.push(image.to_vec());
            self.originals.sort_by_key(|kept| rank(kept));
        }
    }

    /// Bally's ROMs that are installed, the preferred ones first.
    pub fn installed(&self) -> Vec<Known> {
        let mut known: Vec<_> = self
            .originals
            .iter()
            .filter_map(|it| identify(it))
            .collect();
        known.dedup();
        known
    }

    /// Stops using one of them.
    pub fn uninstall(&mut self, rom: Known) {
        self.originals.retain(|image| identify(image) != Some(rom));
    }

    /// Whether one of Bally's ROMs for this role is installed, or was chosen.
    pub fn has_original(&self, role: Role) -> bool {
        let chosen = match (&self.system, &self.slot) {
            (Some(system), _) if role == Role::System => return is_original(system.bytes(), role),
            (_, Slot::Holds(cartridge)) => is_original(cartridge.bytes(), role),
            _ => false,
        };
        chosen || self.original(role).is_some()
    }

    /// The same with this cartridge chosen, or an empty slot.
    #[must_use]
    pub fn with_cartridge(&self, cartridge: Option<Cartridge>) -> Self {
        Self {
            slot: cartridge.map_or(Slot::Empty, Slot::Holds),
            ..self.clone()
        }
    }

    /// The same with no choice made for the slot.
    #[must_use]
    pub fn without_cartridge(&self) -> Self {
        Self {
            slot: Slot::Free,
            ..self.clone()
        }
    }

    /// The BASIC that a file is opened for: the one that was chosen, or else Bally's.
    pub fn dialect(&self) -> Dialect {
        self.firmware(Dialect::Bally).dialect().unwrap_or_default()
    }

    /// The ROMs to use, with this kind of BASIC in a slot that is free.
    pub fn firmware(&self, dialect: Dialect) -> Firmware {
        let own = Firmware::own();
        let system = || SystemRom::new(self.original(Role::System)?).ok();
        let basic = || Cartridge::new(self.original(Role::Basic(dialect))?).ok();
        Firmware {
            system: self.system.clone().or_else(system).unwrap_or(own.system),
            cartridge: match &self.slot {
                Slot::Free => basic().or(own.cartridge),
                Slot::Empty => None,
                Slot::Holds(cartridge) => Some(cartridge.clone()),
            },
            expansion: self.expansion,
        }
    }

    /// A machine at power-on with something in it, or at the moment of a save state. With nothing,
    /// and a free slot, it loads our game.
    pub fn start(&self, media: Option<Media>) -> Result<Machine, Error> {
        let is_free = self.slot == Slot::Free;
        match media {
            None if is_free => self.start_tape(Tape::tribute()),
            None => Ok(Machine::new(&self.firmware(Dialect::Bally))),
            Some(Media::Tape(tape)) => self.start_tape(tape),
            Some(Media::Cartridge(it)) if is_free => self.with_cartridge(Some(it)).start(None),
            Some(Media::Cartridge(_)) => Err(Error::SlotTaken),
            Some(Media::State(state)) => self.resume(&state, &[]),
        }
    }

    fn original(&self, role: Role) -> Option<&[u8]> {
        let mut images = self.originals.iter().map(Vec::as_slice);
        images.find(|image| is_original(image, role))
    }

    fn start_tape(&self, tape: Tape) -> Result<Machine, Error> {
        let firmware = self.firmware(tape.dialect());
        if firmware.cartridge.is_none() {
            return Err(Error::unusable(tape.name(), Cause::NeedsBasic));
        }
        tape.check_dialect(firmware.dialect().unwrap_or_default())?;
        let mut machine = Machine::new(&firmware);
        if self.plays_introduction {
            machine.load_from_start(tape);
        } else {
            machine.load(tape);
        }
        Ok(machine)
    }

    /// The machine of a state. Where none was chosen, it gets the ROM that it was made with, if
    /// that is ours, is installed, or is one of the images `at_hand`.
    pub fn resume(&self, state: &SaveState, at_hand: &[Vec<u8>]) -> Result<Machine, Error> {
        let images = self.originals.iter().chain(at_hand).map(Vec::as_slice);
        let at_hand = || images.clone().chain([roms::SYSTEM, roms::BASIC]);
        let mut firmware = self.firmware(Dialect::Bally);
        if self.system.is_none()
            && let Some(image) = at_hand().find(|image| state.suits_system(image))
            && let Ok(system) = SystemRom::new(image)
        {
            firmware.system = system;
        }
        let mut slots = at_hand().map(Some).chain([None]);
        if self.slot == Slot::Free
            && let Some(slot) = slots.find(|&slot| state.suits_cartridge(slot))
        {
            firmware.cartridge = slot.and_then(|image| Cartridge::new(image).ok());
        }
        state.resume(&firmware)
    }
}

fn is_original(image: &[u8], role: Role) -> bool {
    identify(image).is_some_and(|known| known.role == role && known.file_name.is_some())
}
