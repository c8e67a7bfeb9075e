//! The library as this window knows it. It also brings across, one at a time, what has no label.

use std::path::PathBuf;
use std::rc::Rc;

use machine::{Choice, Machine, Media, Opening, SaveState};

use super::Ui;
use crate::host::{Storage, Stored};
use crate::library::{self, Draft, Entry, EntryError, Label, Listing, title_of};
use crate::othello::Othello;

/// Frames for which a recent file's program is run, for its picture.
const FRAMES_TO_SHOW: u32 = 180;

#[derive(Default)]
pub struct Catalogue {
    /// The newest first.
    entries: Vec<Rc<Entry>>,
    unlabelled: Vec<Stored>,
    /// Files that are left alone, each with why.
    pub unreadable: Vec<(String, String)>,
    is_adopting: bool,
}

/// Fills in what a label says of a state's picture and game.
pub fn describe(state: &SaveState, mut machine: Machine, label: &mut Label) {
    let mut companion = Othello::resume(state, &mut machine);
    label.portray(&machine);
    companion.take_up(&mut machine);
    companion.mark(label);
}

impl Catalogue {
    pub fn stored(&self) -> &[Rc<Entry>] {
        &self.entries
    }

    pub fn fill(&mut self, listing: Listing) {
        let Listing {
            entries,
            mut unlabelled,
        } = listing;
        unlabelled.retain(|file| !self.unreadable.iter().any(|(name, _)| *name == file.name));
        unlabelled.sort_by_key(|file| file.date);
        // An entry whose label could not be written stays one.
        self.entries
            .retain(|entry| unlabelled.iter().any(|it| entry.file() == Some(&it.name)));
        unlabelled.retain(|it| {
            !self
                .entries
                .iter()
                .any(|entry| entry.file() == Some(&it.name))
        });
        self.entries.extend(entries.into_iter().map(Rc::new));
        self.unlabelled = unlabelled;
        self.sort();
    }

    fn sort(&mut self) {
        self.entries
            .sort_by_key(|entry| std::cmp::Reverse(entry.label.date));
    }

    /// The file of this name, or else the newest.
    pub fn take_unlabelled(&mut self, name: Option<&str>) -> Option<Stored> {
        let is_wanted = |file: &Stored| name.is_none_or(|name| file.name == name);
        Some(
            self.unlabelled
                .remove(self.unlabelled.iter().rposition(is_wanted)?),
        )
    }

    /// Gives what is wrong with the file, if anything.
    pub fn note_adopted(
        &mut self,
        file: Stored,
        adopted: Result<Entry, EntryError>,
    ) -> Option<String> {
        match adopted {
            Ok(entry) => {
                self.entries.retain(|other| other.file() != entry.file());
                self.entries.push(entry.into());
                self.sort();
            }
            // Another window is seeing to it.
            Err(error) if error.is_gone() || matches!(error, EntryError::InUse) => {}
            Err(error) => {
                return Some(
                    self.unreadable
                        .push_mut((file.name, error.to_string()))
                        .1
                        .clone(),
                );
            }
        }
        None
    }
}

impl Ui {
    /// Every entry, the newest first, as it is or will be when it has been stored.
    pub(super) fn entries(&self) -> Vec<Rc<Entry>> {
        let (drafts, replaced): (Vec<_>, Vec<_>) =
            self.autosave.outbox.drafts().into_iter().unzip();
        let is_current =
            |entry: &&Rc<Entry>| !replaced.iter().any(|it| it.as_deref() == entry.file());
        let stored = self.catalogue.entries.iter().filter(is_current).cloned();
        let mut entries: Vec<_> = drafts
            .into_iter()
            .rev()
            .map(Rc::new)
            .chain(stored)
            .collect();
        entries.sort_by_key(|entry| std::cmp::Reverse(entry.label.date));
        entries
    }

    /// Lists the library again, which other windows may have changed, and then does something.
    pub(super) fn with_catalogue(&mut self, then: impl FnOnce(&mut Self) + 'static) {
        self.with_storage(
            async |storage| library::list(storage).await,
            |ui, listing| {
                match listing {
                    Ok(listing) => ui.catalogue.fill(listing),
                    Err(error) => ui
                        .messages
                        .warn(format_args!("The library cannot be read: {error}")),
                }
                ui.adopt_next();
                then(ui);
            },
        );
    }

    /// One file is adopted at a time, so that saving a move never has long to wait.
    pub(super) fn adopt_next(&mut self) {
        let next = (!self.catalogue.is_adopting).then(|| self.catalogue.take_unlabelled(None));
        let Some(file) = next.flatten() else { return };
        self.catalogue.is_adopting = true;
        let setup = library::with_none_chosen(&self.setup);
        let adopt = async move |storage: &dyn Storage| {
            let adopted = library::adopt(storage, &file, &setup, describe).await;
            (file, adopted)
        };
        self.with_storage(adopt, |ui, (file, adopted)| {
            // What is older than the last game has been named at an earlier start.
            let is_news = ui
                .catalogue
                .entries
                .iter()
                .all(|it| it.label.is_untouched || it.label.date <= file.date);
            match ui.catalogue.note_adopted(file, adopted) {
                Some(trouble) if is_news => {
                    ui.messages.warn(format_args!("Left as it is: {trouble}"));
                }
                Some(trouble) => ui.messages.log(format_args!("left as it is: {trouble}")),
                None => {}
            }
            ui.catalogue.is_adopting = false;
            ui.adopt_next();
        });
    }

    /// Makes entries of the recent files of the release before the library.
    pub(super) fn adopt_recent_files(&mut self) {
        self.with_storage(
            async |storage| library::recent_files(storage).await,
            |ui, list| match list {
                Ok((files, date)) => {
                    // They are not to come before the game that was left.
                    let newest = ui.catalogue.entries.iter().find(|it| !it.label.is_frozen);
                    ui.adopt_recent(files, newest.map_or(date, |it| date.min(it.label.date)));
                }
                Err(trouble) => ui.messages.log(format_args!("left as it is: {trouble}")),
            },
        );
    }

    /// A file that is not there may be on a drive that is not plugged in, and stays on the list.
    fn adopt_recent(&mut self, mut files: Vec<PathBuf>, date: u64) {
        let Some(file) = files.pop() else { return };
        let Some(Ok(items)) = self.host.disk().map(|disk| disk.open(&file)) else {
            self.messages.log(format_args!(
                "a recent file cannot be opened: {}",
                file.display()
            ));
            return self.adopt_recent(files, date);
        };
        let setup = library::with_none_chosen(&self.setup);
        let mut opening = Opening::new(items, setup.dialect()).with_origin(file.to_string_lossy());
        self.in_slices(
            move || opening.advance(),
            move |ui, choices| {
                let media = choices.and_then(|it| it.first().map(Choice::media).transpose());
                let started = media.and_then(|media| Ok((setup.start(media.clone())?, media)));
                match started {
                    Ok((machine, media)) => ui.store_recent(file, machine, media, files, date),
                    Err(error) => {
                        ui.catalogue
                            .unreadable
                            .push((library::name_of(&file), error.to_string()));
                        ui.adopt_recent(files, date);
                    }
                }
            },
        );
    }

    fn store_recent(
        &mut self,
        file: PathBuf,
        mut machine: Machine,
        media: Option<Media>,
        rest: Vec<PathBuf>,
        date: u64,
    ) {
        let mut label = Label::named(&title_of(&machine));
        (label.date, label.folder) = (
            date.saturating_sub(1 + rest.len() as u64),
            file.parent().map(Into::into),
        );
        let mut frames_left = FRAMES_TO_SHOW;
        let run = move || {
            if let Some(Media::State(state)) = &media {
                return Some(Draft::new(&machine, SaveState::clone(state), label.clone()));
            }
            machine.run_frames(30);
            frames_left -= 30 * u32::from(!machine.is_loading());
            (frames_left == 0).then(|| Draft::new(&machine, SaveState::of(&machine), label.clone()))
        };
        self.in_slices(run, move |ui, draft| {
            let store = async move |storage: &dyn Storage| {
                library::adopt_recent(storage, &file, draft).await
            };
            // What fails stays on the list, for the next start.
            ui.with_storage(store, move |ui, _| ui.adopt_recent(rest, date));
        });
    }
}
