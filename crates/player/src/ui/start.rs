//! What the player begins with: a file, or the entry that was left, or our game.

use std::path::PathBuf;

use machine::{Choice, Firmware, Machine, Media, Setup};

use super::catalogue::{Catalogue, describe};
use super::messages::Messages;
use crate::host::Storage;
use crate::library::{self, Fetched, LATEST, Settings};

/// What a player starts with.
#[derive(Default)]
pub struct Start {
    /// The ROMs.
    pub setup: Setup,
    /// The user's settings.
    pub settings: Settings,
    /// What is to run.
    pub begin: Begin,
    /// The file that the cartridge in `setup` came from.
    pub cartridge_file: Option<PathBuf>,
    /// Turns off every automatic speed-up.
    pub is_authentic: bool,
}

/// What is to run first.
pub enum Begin {
    /// The entry that the host was asked to [remember](crate::Request::Remember), or else the last
    /// one that is not in use, or else our game.
    Last(Option<String>),
    /// What the ROMs that were chosen start by themselves.
    Afresh,
    /// A console with nothing loaded.
    Idle,
    /// What is in the file that the user gave, and its path. Of several, the player asks which.
    File(Vec<Choice>, Option<PathBuf>),
}

impl Default for Begin {
    fn default() -> Self {
        Self::Last(None)
    }
}

/// The first machine, and the entry that it goes on from.
pub async fn first(
    start: &Start,
    storage: &dyn Storage,
    catalogue: &mut Catalogue,
    messages: &mut Messages,
) -> Result<(Machine, Option<Fetched>), machine::Error> {
    let setup = &start.setup;
    match library::list(storage).await {
        Ok(listing) => catalogue.fill(listing),
        Err(error) => messages.warn(format_args!("The library cannot be read: {error}")),
    }
    if let Some(file) = catalogue.take_unlabelled(Some(LATEST)) {
        let adopted = library::adopt(storage, &file, setup, describe).await;
        if let Some(trouble) = catalogue.note_adopted(file, adopted) {
            messages.warn(format_args!("Your last game is left as it is. {trouble}"));
        }
    }
    let media = match &start.begin {
        Begin::File(choices, _) => choices.first().map(Choice::media).transpose()?,
        Begin::Last(remembered) => {
            match Box::pin(last(storage, catalogue, remembered.as_deref(), setup)).await {
                Ok(Some(resumed)) => return Ok((resumed.0, Some(resumed.1))),
                Ok(None) => None,
                Err(error) => {
                    messages.warn(format_args!(
                        "Your last game cannot go on, and is left as it is: {error}"
                    ));
                    None
                }
            }
        }
        Begin::Afresh => None,
        Begin::Idle => {
            let firmware: Firmware = setup.firmware(setup.dialect());
            return Ok((Machine::new(&firmware), None));
        }
    };
    match media {
        Some(Media::State(state)) => {
            let fetched = Fetched::of_state(storage, *state).await;
            Ok((setup.resume(&fetched.state, &fetched.roms)?, Some(fetched)))
        }
        Some(cartridge @ Media::Cartridge(_)) => {
            let mut machine = setup.start(Some(cartridge))?;
            machine.start_only_program();
            Ok((machine, None))
        }
        other => Ok((setup.start(other)?, None)),
    }
}

async fn last(
    storage: &dyn Storage,
    catalogue: &Catalogue,
    remembered: Option<&str>,
    setup: &Setup,
) -> Result<Option<(Machine, Fetched)>, library::EntryError> {
    let entries = catalogue
        .stored()
        .iter()
        .filter(|entry| entry.label.deleted.is_none());
    let own = entries.clone().find(|entry| entry.file() == remembered);
    for entry in own
        .into_iter()
        .chain(entries.filter(|entry| !entry.label.is_frozen))
    {
        let fetched = match library::open(storage, entry).await {
            Err(error) if error.is_gone() => continue,
            fetched => fetched?,
        };
        if fetched.is_in_use && entry.file() != remembered {
            continue;
        }
        return match setup.resume(&fetched.state, &fetched.roms) {
            Ok(machine) => Ok(Some((machine, fetched))),
            Err(error) => {
                fetched.abandon(storage).await;
                Err(error.into())
            }
        };
    }
    Ok(None)
}
