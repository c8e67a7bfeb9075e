//! One of the things in a file. A zip may hold thousands, so most are read again when chosen.

use basic::Dialect;
use tape::Cause::{AstroBasic, NoProgram, OtherFormat};
use tape::{Item, Program, Recording};

use super::Media;
use super::kind::{Data, is_program};
use crate::deck::{Source, Tape, counter};
use crate::error::{Cause, Error};
use crate::state::SaveState;

/// The most that is read of a file that is no recording. A save state is the largest of them.
const LARGEST_FILE: usize = 64 << 20;

/// One of the things in a file.
#[derive(Clone)]
pub struct Choice {
    /// What to call it in a list.
    pub title: String,
    pub(super) is_tape: bool,
    /// The thing, while there is room for it.
    pub(super) kept: Option<Media>,
    place: Place,
}

/// Where a thing can be had.
#[derive(Clone)]
enum Place {
    Data(Item),
    /// A recording, and which of its programs.
    Program(Source, usize),
    /// A recording, for AstroBASIC's jack.
    Sound(Source),
}

impl Choice {
    /// Whether it is a recording or a listing.
    pub fn is_tape(&self) -> bool {
        self.is_tape
    }

    /// The thing. For a recording far down a large zip, this takes as long as decoding it.
    pub fn media(&self) -> Result<Media, Error> {
        Ok(match (&self.kept, &self.place) {
            (Some(media), _) => media.clone(),
            (_, Place::Data(item)) => media_of(item.name(), read(item)?)?,
            (_, Place::Sound(source)) => Media::Tape(source.tape_for_jack()?),
            (_, Place::Program(source, index)) => {
                let tapes = source.tapes(&tape::decode(&source.item, &mut |_| ())?);
                let gone = Cause::NoSuchProgram(index + 1, tapes.len());
                let tape = tapes.into_iter().nth(*index);
                Media::Tape(tape.ok_or_else(|| Error::unusable(&self.title, gone))?)
            }
        })
    }

    /// What an item is that is no recording. One that has company is only looked over.
    pub(super) fn of_data(item: Item, has_company: bool) -> Result<Self, Error> {
        let (title, data) = (item.name().to_owned(), read(&item)?);
        let is_tape = matches!(data, Data::Listing(_));
        let kept = match data {
            Data::Listing(file) if has_company => {
                basic::load_listing(&file).map_err(|cause| Error::unusable(&title, cause))?;
                // A zip's notes are text too, and would load as so many unnumbered lines.
                if !is_program(&file) {
                    return Err(Error::unusable(title, Cause::Lacks("numbered line")));
                }
                None
            }
            data => Some(media_of(&title, data)?).filter(|_| !has_company),
        };
        let place = Place::Data(item);
        Ok(Self {
            title,
            is_tape,
            kept,
            place,
        })
    }

    /// A recording's raw sound.
    pub(super) fn of_sound(source: Source) -> Self {
        Self::of_tape(source.item.name().to_owned(), None, Place::Sound(source))
    }

    /// The programs of a recording; or its sound, if only AstroBASIC could make anything of that.
    pub(super) fn all_in(
        source: Source,
        decoded: Result<Recording, tape::Error>,
        dialect: Dialect,
    ) -> Result<Vec<Self>, Error> {
        let recording = match decoded {
            Ok(recording) => recording,
            Err(error) => {
                return match (&error.cause, dialect) {
                    (AstroBasic, _) | (NoProgram | OtherFormat(_), Dialect::Astro) => {
                        let kept = Some(Media::Tape(source.tape_for_jack()?));
                        Ok(vec![Self {
                            kept,
                            ..Self::of_sound(source)
                        }])
                    }
                    _ => Err(error.into()),
                };
            }
        };
        let choice = |(index, tape)| {
            let title = title(source.item.name(), &recording.programs[index], &recording);
            Self::of_tape(title, Some(tape), Place::Program(source.clone(), index))
        };
        Ok(source
            .tapes(&recording)
            .into_iter()
            .enumerate()
            .map(choice)
            .collect())
    }

    fn of_tape(title: String, tape: Option<Tape>, place: Place) -> Self {
        let (is_tape, kept) = (true, tape.map(Media::Tape));
        Self {
            title,
            is_tape,
            kept,
            place,
        }
    }
}

fn read(item: &Item) -> Result<Data, Error> {
    Data::of(item.read(LARGEST_FILE)?).map_err(|cause| Error::unusable(item.name(), cause))
}

fn media_of(name: &str, data: Data) -> Result<Media, Error> {
    Ok(match data {
        Data::State(file) => Media::State(Box::new(SaveState::from_bytes(name, &file)?)),
        Data::Listing(file) => Media::Tape(Tape::from_listing(name, file)?),
        Data::Cartridge(cartridge) => Media::Cartridge(cartridge),
    })
}

/// The recording's name, and as much more as tells this program from its others.
fn title(name: &str, program: &Program, recording: &Recording) -> String {
    let (start, size) = (counter(program.start), program.bytes.len());
    match &recording.programs[..] {
        [_] => name.to_owned(),
        all if all.iter().all(|other| other.channel == program.channel) => {
            format!("{name} at {start} ({size} bytes)")
        }
        _ => format!(
            "{name} at {start} ({size} bytes, channel {})",
            program.channel + 1
        ),
    }
}
