//! The methods that take a path. All else in this crate takes and gives bytes.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use astrocade::Picture;

use crate::cassette::Tape;
use crate::error::{Cause, Error};
use crate::machine::Machine;
use crate::media::{Choice, LARGEST_FILE, Media};
use crate::opening::Opening;
use crate::recorder::Take;
use crate::screenshot::png;
use crate::state::SaveState;

impl Opening {
    /// Begins on a file on disk, whose path becomes the [origin](Opening::with_origin).
    pub fn of_file(path: &Path, for_jack: bool) -> Result<Self, Error> {
        let origin = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        Ok(Self::new(tape::open(path)?, for_jack).with_origin(origin.to_string_lossy()))
    }
}

impl Media {
    /// Everything usable in a file, and at least one thing: each program of a recording, and each
    /// member of a zip, recordings first. `progress` is told how far decoding has come, 0 to 1.
    ///
    /// With `for_jack`, the console has AstroBASIC's jack, and any sound at all counts as a tape.
    pub fn open(
        path: &Path,
        for_jack: bool,
        progress: &mut dyn FnMut(f32),
    ) -> Result<Vec<Choice>, Error> {
        let opened = Opening::of_file(path, for_jack)?.finish(progress);
        let mut choices = opened.map_err(Error::in_words)?;
        for choice in &mut choices {
            choice.media.find_sound();
        }
        Ok(choices)
    }

    /// Lets a state's tape be heard again, if its recording is still where it was.
    pub fn find_sound(&mut self) {
        if let Self::State(state) = self {
            state.find_sound();
        }
    }
}

impl Tape {
    /// A tape for a deck that is already beside a console: the first program in a file, or with
    /// `for_jack` its raw sound, which lets AstroBASIC's conversion program read 300-baud tapes.
    pub fn open(path: &Path, for_jack: bool) -> Result<Self, Error> {
        let tapes = Opening::of_file(path, for_jack)?.finish_as_tapes();
        (tapes.map_err(Error::in_words)?.swap_remove(0)).suiting(for_jack)
    }
}

impl SaveState {
    /// Writes a machine's state, whole or not at all.
    pub fn write(machine: &Machine, path: &Path) -> Result<(), Error> {
        write(path, &Self::to_bytes(machine, &[]))
    }

    /// Reads a state from a file.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let (name, mut file) = (path.to_string_lossy(), Vec::new());
        let size =
            File::open(path).and_then(|it| it.take(LARGEST_FILE as u64 + 1).read_to_end(&mut file));
        let state = match size {
            Ok(..=LARGEST_FILE) => Self::from_bytes(&name, &file),
            Ok(_) => Err(Error::unusable(name, Cause::TooLarge(LARGEST_FILE))),
            Err(cause) => Err(Error::unusable(name, cause)),
        };
        let mut state = state.map_err(Error::in_words)?;
        state.find_sound();
        Ok(state)
    }

    fn find_sound(&mut self) {
        let items = match self.origin() {
            None => return,
            Some(Tape::SIDE_A_NAME) => tape::open_bytes(Tape::SIDE_A_NAME, tapes::SIDE_A),
            Some(path) => tape::open(Path::new(path)),
        };
        self.attach(items.unwrap_or_default());
    }
}

impl Take {
    /// Writes it as a WAV file with a leader, whole or not at all.
    pub fn write(&self, path: &Path) -> Result<(), Error> {
        write(path, &self.to_wav())
    }
}

/// Writes the picture area, 320 by 204, in the console's colours.
pub fn write_screenshot(picture: &Picture, path: &Path) -> Result<(), Error> {
    write(path, &png(picture))
}

fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    tape::write_atomically(path, |file| file.write_all(bytes))
        .map_err(|cause| Error::file(path.display(), cause))
}
