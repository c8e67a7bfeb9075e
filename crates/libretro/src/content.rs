//! From a file, the system folder and the options to a machine.

use std::ffi::CStr;
use std::path::{Path, PathBuf};

use harness::{files, roms};
use machine::{Choice, Machine, Media, Opening, SaveState, Setup};

use crate::{Error, Options};

/// The files that a frontend offers for this core. What one is, is told by what is in it.
pub const EXTENSIONS: &CStr = c"wav|flac|mp3|ogg|m4a|aif|aiff|caf|txt|bas|prg|bin|rom|hex|zip";

/// The system folder holds other cores' large trees and files. Only the folders of these names are
/// looked into,
const ROM_FOLDERS: [&str; 2] = ["astrojello", "astrocde"];
/// and only files of at most this size, which is several times a zip of all of Bally's ROMs.
const LARGEST_ROM_FILE: u64 = 256 << 10;

pub struct Content {
    /// What the file holds. With no file, that is nothing.
    choices: Vec<Choice>,
    /// With whichever of Bally's ROMs were found.
    setup: Setup,
}

impl Content {
    pub fn open(path: Option<&Path>, system_folder: Option<&Path>) -> Result<Self, Error> {
        let mut setup = Setup::default();
        for place in system_folder.into_iter().flat_map(rom_places) {
            for image in roms::scan(&place).into_iter().flatten().flatten() {
                setup.install(&image.bytes);
            }
        }
        let choices = match path {
            None => Vec::new(),
            Some(path) => {
                let items = files::open(path).map_err(machine::Error::from)?;
                Opening::new(items, setup.dialect()).finish(&mut |_| ())?
            }
        };
        Ok(Self { choices, setup })
    }

    /// A machine at power-on with the content in it.
    pub fn start(&self, options: Options) -> Result<Machine, Error> {
        let mut setup = if options.own_roms {
            Setup::default()
        } else {
            self.setup.clone()
        };
        setup.expansion = options.expansion;
        // The option outlasts the content that it was set for, so it is nothing to a lone program.
        let choice = match &self.choices[..] {
            [] => None,
            [only] => Some(only),
            all => Some(
                (all.get(options.program))
                    .ok_or(Error::NoSuchProgram(options.program + 1, all.len()))?,
            ),
        };
        let mut machine = setup.start(choice.map(Choice::media).transpose()?)?;
        if choice.is_some_and(|it| !it.is_tape()) {
            machine.start_only_program();
        }
        Ok(machine)
    }

    /// The machine of a state, on the ROMs that it was made with, whatever the options say.
    pub fn resume(&self, state: &SaveState) -> Result<Machine, Error> {
        let cartridges = self.choices.iter().filter(|choice| !choice.is_tape());
        let images = cartridges.filter_map(|choice| match choice.media() {
            Ok(Media::Cartridge(it)) if state.suits_cartridge(Some(it.bytes())) => {
                Some(it.bytes().to_vec())
            }
            _ => None,
        });
        Ok(self
            .setup
            .resume(state, &images.take(1).collect::<Vec<_>>())?)
    }
}

fn rom_places(system_folder: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = system_folder.read_dir().into_iter().flatten().flatten();
    let is_small = |path: &PathBuf| {
        (path.metadata()).is_ok_and(|it| it.is_file() && it.len() <= LARGEST_ROM_FILE)
    };
    let files = entries.map(|entry| entry.path()).filter(is_small);
    files.chain(ROM_FOLDERS.map(|name| system_folder.join(name)))
}
