//! The options that say what to build the console from, and building it.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use astrocade::Expansion;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use harness::files;
use harness::roms::Images;
use machine::roms::{pick_cartridge, pick_system_rom};
use machine::{Choice, Machine, Media, Opening, Setup};

use super::{input, numbered, progress_bar, tell};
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
    /// Turn off every automatic speed-up, and hear the tape load, from its introduction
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
    start_machine(file, args, &args.setup()?)
}

/// The same, with the setup that the options have given.
pub fn start_machine(file: Option<&Path>, args: &MachineArgs, setup: &Setup) -> Result<Machine> {
    let choices = open_file(file, setup)?;
    if choices.len() > 1 && args.program.is_none() {
        tell(format_args!(
            "loading the first of these; --program N chooses another:{}",
            list(&choices)
        ));
    }
    let media = args.choose(&choices)?.map(Choice::media).transpose()?;
    if let Some(Media::State(state)) = &media {
        files::find_sound(state);
    }
    let machine = setup.start(media)?;
    tell(format_args!("using {}", machine.describe_roms()));
    Ok(machine)
}

/// What is in FILE.
pub fn open_file(file: Option<&Path>, setup: &Setup) -> Result<Vec<Choice>> {
    let Some(file) = file else {
        return Ok(Vec::new());
    };
    let opening = if input::is_pipe(file) {
        Opening::new(input::items(file)?, setup.dialect())
    } else {
        files::opening(file, setup.dialect())?
    };
    Ok(opening.finish(&mut progress_bar("Reading the tape"))?)
}

/// Everything in a file, zip, folder or pipe: for each, the image or why it is none.
pub fn scan(path: &Path) -> Result<Images> {
    if input::is_pipe(path) {
        Ok(harness::roms::images(input::items(path)?))
    } else {
        Ok(harness::roms::scan(path)?)
    }
}

fn list(choices: &[Choice]) -> String {
    numbered(choices.iter().map(|choice| &choice.title))
}

/// The folder of the user's originals.
pub fn roms_folder() -> Option<PathBuf> {
    folders::data().map(|folder| folder.join("roms"))
}

impl MachineArgs {
    /// The files that these options read.
    pub fn inputs(&self) -> impl Iterator<Item = &Path> {
        self.bios.iter().chain(&self.cart).map(PathBuf::as_path)
    }

    /// What `--program` picks, or else the first.
    pub fn choose<'a>(&self, choices: &'a [Choice]) -> Result<Option<&'a Choice>> {
        let Some(number) = self.program else {
            return Ok(choices.first());
        };
        let count = choices.len();
        let missing = || format!("--program {number}: FILE holds {count}{}", list(choices));
        choices
            .get(number.get() - 1)
            .with_context(missing)
            .map(Some)
    }

    /// Reads the ROMs that the options name, and the installed ones.
    pub fn setup(&self) -> Result<Setup> {
        let mut setup = Setup::default();
        setup.expansion = self.ram.unwrap_or_default();
        setup.plays_introduction = self.authentic;
        if let Some(folder) = roms_folder().filter(|_| !self.own_roms) {
            for image in scan(&folder).into_iter().flatten().flatten() {
                setup.install(&image.bytes);
            }
        }
        if let Some(path) = &self.bios {
            setup.system = Some(pick_system_rom(&input::name(path), scan(path)?)?);
        }
        Ok(match &self.cart {
            None => setup,
            Some(word) if word.as_os_str().eq_ignore_ascii_case(NO_CARTRIDGE) => {
                setup.with_cartridge(None)
            }
            Some(path) => {
                setup.with_cartridge(Some(pick_cartridge(&input::name(path), scan(path)?)?))
            }
        })
    }
}
