//! The options that say what to build the console from, and building it.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use astrocade::{Cartridge, Expansion, SystemRom};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use harness::library::{self, Library, Role};
use harness::{Choice, Firmware, Machine, Media, SaveState, Tape};

use super::{numbered, progress_bar, tell};
use crate::folders;

/// The word for an empty slot.
const NO_CARTRIDGE: &str = "none";

#[derive(Clone, Default, clap::Args)]
#[command(next_help_heading = "Machine")]
pub struct MachineArgs {
    /// The system ROM: an image, or a zip that holds one
    #[arg(long, value_name = "FILE")]
    pub bios: Option<PathBuf>,
    /// The cartridge, in place of BASIC; `none` leaves the slot empty
    #[arg(long, value_name = "FILE|none")]
    pub cart: Option<PathBuf>,
    /// A RAM expansion
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = expansion_parser())]
    pub ram: Option<Expansion>,
    /// Use our own ROMs, even if Bally's are installed
    #[arg(long)]
    pub own_roms: bool,
    /// Turn off every automatic speed-up, and hear the tape load
    #[arg(long)]
    pub authentic: bool,
    /// Which program to load, counting from 1, when FILE holds several
    #[arg(long, value_name = "N")]
    pub program: Option<NonZeroUsize>,
}

fn expansion_parser() -> impl TypedValueParser<Value = Expansion> {
    let names = Expansion::ALL.iter().map(|expansion| expansion.name());
    PossibleValuesParser::new(names).try_map(|name| name.to_lowercase().parse::<Expansion>())
}

/// A machine at power-on with FILE in it, or at the moment of a save state. Says which ROMs it has.
pub fn open_machine(file: Option<&Path>, args: &MachineArgs) -> Result<Machine> {
    let choices = args.open(file)?;
    if choices.len() > 1 && args.program.is_none() {
        tell(format_args!(
            "loading the first of these; --program N chooses another:{}",
            list(&choices)
        ));
    }
    let machine = args.start(args.choose(&choices)?)?;
    tell(format_args!("using {}", machine.firmware().describe()));
    Ok(machine)
}

fn list(choices: &[Choice]) -> String {
    numbered(choices.iter().map(|choice| &choice.title))
}

/// The folder of the user's originals.
pub fn library() -> Option<Library> {
    folders::data().map(|folder| Library::at(folder.join("roms")))
}

impl MachineArgs {
    /// The files that these options read.
    pub fn inputs(&self) -> impl Iterator<Item = &Path> {
        self.bios.iter().chain(&self.cart).map(PathBuf::as_path)
    }

    /// What is in FILE.
    pub fn open(&self, file: Option<&Path>) -> Result<Vec<Choice>> {
        let firmware = self.firmware(Role::Basic)?;
        let Some(file) = file else {
            return Ok(Vec::new());
        };
        Ok(Media::open(
            file,
            firmware.has_tape_jack(),
            &mut progress_bar("Reading the tape"),
        )?)
    }

    /// What `--program` picks, or else the first.
    pub fn choose(&self, choices: &[Choice]) -> Result<Option<Media>> {
        let Some(number) = self.program else {
            return Ok(choices.first().map(|choice| choice.media.clone()));
        };
        let missing = || {
            format!(
                "--program {number}: FILE holds {}{}",
                choices.len(),
                list(choices)
            )
        };
        Ok(Some(
            choices
                .get(number.get() - 1)
                .with_context(missing)?
                .media
                .clone(),
        ))
    }

    /// Builds the machine for something, or for no FILE.
    pub fn start(&self, media: Option<Media>) -> Result<Machine> {
        match media {
            None if self.cart.is_some() => Ok(Machine::new(&self.firmware(Role::Basic)?)),
            None => self.start_tape(Tape::tribute()),
            Some(Media::Tape(tape)) => self.start_tape(tape),
            Some(Media::Cartridge(_)) if self.cart.is_some() => {
                bail!("FILE is a cartridge, and --cart fills the slot too; give only one of them")
            }
            Some(Media::Cartridge(cartridge)) => Ok(Machine::new(&Firmware {
                cartridge: Some(cartridge),
                ..self.firmware(Role::Basic)?
            })),
            Some(Media::State(state)) => self.resume(&state),
        }
    }

    fn start_tape(&self, tape: Tape) -> Result<Machine> {
        let firmware = self.firmware(if tape.is_for_jack() {
            Role::AstroBasic
        } else {
            Role::Basic
        })?;
        if firmware.cartridge.is_none() {
            bail!(
                "{}: a tape needs a BASIC cartridge; leave out --cart {NO_CARTRIDGE}",
                tape.name()
            );
        }
        let mut machine = Machine::new(&firmware);
        machine.load(tape.suiting(firmware.has_tape_jack())?);
        Ok(machine)
    }

    /// Where no option names a ROM, a state gets the one that it was made with, if that is at hand.
    fn resume(&self, state: &SaveState) -> Result<Machine> {
        let (own, mut firmware) = (Firmware::own(), self.firmware(Role::Basic)?);
        if self.bios.is_none() && !state.suits_system(firmware.system.bytes()) {
            firmware.system = own.system;
        }
        if self.cart.is_none() {
            let astrobasic = self.firmware(Role::AstroBasic)?.cartridge;
            let suits = |slot: &Option<Cartridge>| {
                state.suits_cartridge(slot.as_ref().map(Cartridge::bytes))
            };
            let at_hand = [firmware.cartridge.clone(), astrobasic, own.cartridge, None];
            firmware.cartridge = at_hand
                .into_iter()
                .find(suits)
                .unwrap_or(firmware.cartridge);
        }
        Ok(state.resume(&firmware)?)
    }

    /// The ROMs that the options name; else installed originals, with `basic` in the slot; else ours.
    pub fn firmware(&self, basic: Role) -> Result<Firmware> {
        let library = library().filter(|_| !self.own_roms);
        let installed = |role: Role| library.as_ref().and_then(|library| library.original(role));
        let mut firmware = Firmware {
            expansion: self.ram.unwrap_or_default(),
            ..Firmware::own()
        };
        if let Some(path) = &self.bios {
            firmware.system = library::open_system_rom(path)?;
        } else if let Some(image) = installed(Role::System) {
            firmware.system = SystemRom::new(&image)?;
        }
        if let Some(path) = &self.cart {
            let is_empty = path.as_os_str().eq_ignore_ascii_case(NO_CARTRIDGE);
            firmware.cartridge = if is_empty {
                None
            } else {
                Some(library::open_cartridge(path)?)
            };
        } else if let Some(image) = installed(basic) {
            firmware.cartridge = Some(Cartridge::new(&image)?);
        }
        Ok(firmware)
    }
}
