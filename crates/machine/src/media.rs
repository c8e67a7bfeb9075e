//! Opens whatever file the user brings, telling its kind by content.

use std::path::Path;

use astrocade::Cartridge;
use tape::{Cause, Item};

use crate::cassette::Origin;
use crate::library::{self, Role};
use crate::{Error, SaveState, Tape, state};

/// The most that is read of a file that is no recording. A save state is the largest of them.
const LARGEST_FILE: usize = 64 << 20;

/// Something that a machine can be started on.
#[derive(Clone)]
pub enum Media {
    /// A program on a recording, or a listing.
    Tape(Tape),
    /// A cartridge.
    Cartridge(Cartridge),
    /// A save state.
    State(Box<SaveState>),
}

/// One of the things in a file.
#[derive(Clone)]
#[non_exhaustive]
pub struct Choice {
    /// What to call it in a list.
    pub title: String,
    /// The thing.
    pub media: Media,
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
        let mut items: Vec<(usize, Item)> = tape::open(path)?.into_iter().enumerate().collect();
        items.sort_by_key(|(_, item)| !item.is_audio());
        let (mut choices, mut first_error) = (Vec::new(), None);
        for (done, (member, item)) in items.iter().enumerate() {
            // Whatever lies beside a broken recording is no answer to it.
            if items[0].1.is_audio() && !item.is_audio() && choices.is_empty() {
                break;
            }
            let opened = if item.is_audio() {
                let mut progress = |part: f32| progress((done as f32 + part) / items.len() as f32);
                open_recording(item, Origin::new(path, *member), for_jack, &mut progress)
            } else {
                open_data(item, items.len() > 1).map(|media| {
                    vec![Choice {
                        title: item.name().to_owned(),
                        media,
                    }]
                })
            };
            match opened {
                Ok(found) => choices.extend(found),
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
        if choices.is_empty() {
            return Err(
                first_error.unwrap_or_else(|| Error::file(path.display(), "holds no files"))
            );
        }
        Ok(choices)
    }
}

impl Tape {
    /// A tape for a deck that is already beside a console: the first program in a file, or with
    /// `for_jack` its raw sound, which lets AstroBASIC's conversion program read 300-baud tapes.
    pub fn open(path: &Path, for_jack: bool) -> Result<Self, Error> {
        if for_jack {
            let mut items = tape::open(path)?.into_iter().enumerate();
            if let Some((member, item)) = items.find(|(_, item)| item.is_audio()) {
                return open_levels(&item, Origin::new(path, member));
            }
        }
        match Media::open(path, for_jack, &mut |_| ())?
            .swap_remove(0)
            .media
        {
            Media::Tape(tape) => tape.suiting(for_jack),
            _ => Err(Error::file(
                path.display(),
                "this is not a recording or a listing",
            )),
        }
    }

    /// The tape, unless it is for the other BASIC than the one in the console.
    pub fn suiting(self, has_jack: bool) -> Result<Self, Error> {
        let cause = match (self.is_for_jack(), has_jack) {
            (true, false) => {
                "this looks like an AstroBASIC tape (2000 baud), which only the AstroBASIC cartridge \
                 can read; give that with --cart, or install it with `astrojello roms --install`"
            }
            (false, true) => {
                "this is a Bally BASIC program (300 baud), but the cartridge is AstroBASIC, which \
                 reads 2000-baud tapes; leave out --cart"
            }
            _ => return Ok(self),
        };
        Err(Error::file(self.name(), cause))
    }
}

fn open_levels(item: &Item, origin: Origin) -> Result<Tape, Error> {
    Ok(Tape::of_crossings(
        item.name(),
        &tape::crossings(item)?,
        Some(origin),
    ))
}

fn open_recording(
    item: &Item,
    origin: Origin,
    for_jack: bool,
    progress: &mut dyn FnMut(f32),
) -> Result<Vec<Choice>, Error> {
    let name = item.name();
    let recording = match tape::decode(item, progress) {
        Ok(recording) => recording,
        Err(error)
            if matches!(error.cause, Cause::AstroBasic)
                || (for_jack && matches!(error.cause, Cause::NoProgram)) =>
        {
            let media = Media::Tape(open_levels(item, origin)?);
            return Ok(vec![Choice {
                title: name.to_owned(),
                media,
            }]);
        }
        Err(error) => return Err(error.into()),
    };
    let tape = Tape::of_recording(name, &recording, Some(origin));
    let choice = |(index, program): (usize, &tape::Program)| {
        let (start, size) = (program.start as u64, program.bytes.len());
        let title = match recording.programs.len() {
            1 => name.to_owned(),
            _ => format!("{name} at {}:{:02} ({size} bytes)", start / 60, start % 60),
        };
        Choice {
            title,
            media: Media::Tape(tape.wound_to(index)),
        }
    };
    Ok(recording.programs.iter().enumerate().map(choice).collect())
}

fn open_data(item: &Item, has_company: bool) -> Result<Media, Error> {
    let (name, bytes) = (item.name(), item.read(LARGEST_FILE)?);
    let known = library::identify(&bytes).map(|known| known.role);
    if bytes.starts_with(state::MAGIC) {
        Ok(Media::State(Box::new(SaveState::decode(name, &bytes)?)))
    } else if known == Some(Role::System) {
        Err(Error::file(name, library::SYSTEM_ROM_MISPLACED))
    } else if known.is_none() && basic::looks_like_listing(&bytes) {
        let tape = Tape::from_listing(name, &bytes)?;
        // A zip's notes are text too, and would load as so many unnumbered lines.
        let is_notes = has_company
            && !basic::read_listing(&bytes).is_ok_and(|bytes| basic::has_numbered_line(&bytes));
        if is_notes {
            Err(Error::file(name, "holds no numbered line"))
        } else {
            Ok(Media::Tape(tape))
        }
    } else if known.is_some()
        || library::has_header(&bytes)
        || library::looks_like_cartridge(&bytes)
    {
        Ok(Media::Cartridge(
            Cartridge::new(&bytes).map_err(|cause| Error::file(name, cause))?,
        ))
    } else {
        Err(Error::file(
            name,
            "not a recording, a listing, tape bytes, a cartridge or a save state",
        ))
    }
}
