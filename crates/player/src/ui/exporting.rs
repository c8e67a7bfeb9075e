//! What leaves the library as a file: screenshots, programs, and work that storage has refused.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::rc::Rc;

use super::Ui;
use super::entries::exported;
use super::pages::{self, Browsing};
use crate::host::{Folder, Request, Storage};
use crate::library::{self, Place, stem_for};

/// Files by name, on their way to a folder that the user has yet to choose.
pub struct Export {
    files: Vec<(String, Vec<u8>)>,
    then: fn(&mut Ui),
}

/// What storage has refused, besides the drafts that wait for it.
#[derive(Default)]
pub struct Unsaved {
    /// Recorded tapes, and why the last was refused.
    files: Vec<(String, Vec<u8>)>,
    cause: Option<String>,
    /// Whether all of it has been saved elsewhere.
    pub is_rescued: bool,
    /// Whether the user has asked to quit, and not gone back on that.
    pub is_quitting: bool,
    was_in_trouble: bool,
}

impl Ui {
    /// Why something is not saved, for as long as it is not.
    pub(super) fn trouble(&self) -> Option<String> {
        let cause = self
            .autosave
            .outbox
            .failure()
            .or_else(|| self.unsaved.cause.clone())?;
        Some(format!("Not saved: {cause}"))
    }

    /// Call at each tick: has trouble shown at once, before any other news.
    pub(super) fn notice_trouble(&mut self) {
        let trouble = self.trouble();
        let was_in_trouble = std::mem::replace(&mut self.unsaved.was_in_trouble, trouble.is_some());
        if let Some(trouble) = trouble.filter(|_| !was_in_trouble) {
            self.messages.make_way();
            self.messages.log(trouble);
        }
    }

    /// Whether closing now would lose work that storage has refused.
    pub fn would_lose_work(&self) -> bool {
        let has_work = || {
            self.autosave
                .outbox
                .drafts()
                .iter()
                .any(|it| !it.0.label.is_untouched)
        };
        self.trouble().is_some()
            && !self.unsaved.is_rescued
            && (self.unsaved.cause.is_some() || has_work())
    }

    /// Asks first, if the work cannot be saved. Asked twice, it does not wait.
    pub(super) fn quit(&mut self) {
        if std::mem::replace(&mut self.unsaved.is_quitting, true) {
            return self.requests.push(Request::Quit);
        }
        self.close();
        self.with_storage(
            async |_| (),
            |ui, ()| {
                if ui.would_lose_work() {
                    ui.overlays.close_menu();
                    ui.show(pages::quitting(ui));
                } else {
                    ui.requests.push(Request::Quit);
                }
            },
        );
    }

    /// Saves the game, and whatever is still being recorded.
    pub fn close(&mut self) {
        self.finish_script();
        self.session.recording.end();
        self.save();
    }

    pub(super) fn save_elsewhere(&mut self, then: fn(&mut Self)) {
        self.save();
        let mut files = self.unsaved.files.clone();
        for (entry, _) in self.autosave.outbox.drafts() {
            if let Place::Memory(state, _) = entry.place {
                files.push(exported(*state, &entry.label));
            }
        }
        self.export(files, then);
    }

    /// Notes that what storage has refused is now elsewhere.
    pub(super) fn note_rescue(&mut self) {
        self.unsaved = Unsaved {
            is_rescued: true,
            was_in_trouble: true,
            ..Unsaved::default()
        };
    }

    /// Gives the user files: as downloads, or in a folder that they choose.
    pub(super) fn export(&mut self, files: Vec<(String, Vec<u8>)>, then: fn(&mut Self)) {
        if self.is_desktop() {
            self.show(pages::folder(
                self,
                None,
                &Browsing::Save(Rc::new(Export { files, then })),
            ));
        } else {
            self.requests.extend(
                files
                    .into_iter()
                    .map(|(name, bytes)| Request::Download(name, bytes)),
            );
            then(self);
        }
    }

    /// Writes an export's files, with a number before any name that is taken.
    pub(super) fn export_to(&mut self, folder: &Path, export: &Export) {
        let Some(disk) = self.host.disk() else { return };
        let create = |(name, bytes): &(String, Vec<u8>)| -> io::Result<String> {
            let mut path = folder.join(name);
            for copy in 2.. {
                match disk.create(&path, bytes) {
                    Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                        path = folder.join(format!("{copy}-{name}"));
                    }
                    other => return other.map(|()| path.display().to_string()),
                }
            }
            unreachable!("the numbers have no end")
        };
        match export
            .files
            .iter()
            .map(create)
            .collect::<io::Result<Vec<_>>>()
        {
            Ok(places) => {
                self.messages
                    .report(format_args!("Saved {}", places.join(", ")));
                self.overlays.close_menu();
                (export.then)(self);
            }
            Err(error) => self.messages.warn(format_args!("Not saved: {error}")),
        }
    }

    /// Writes a screenshot or a recording under a new name, and says where.
    pub(super) fn save_file(
        &mut self,
        folder: Folder,
        stem: String,
        extension: &'static str,
        bytes: Vec<u8>,
    ) {
        let write = async move |storage: &dyn Storage| {
            let place = library::write_numbered(storage, folder, (&stem, extension), &bytes).await;
            place.map_err(|error| (error, format!("{stem}.{extension}"), bytes))
        };
        self.with_storage(write, move |ui, place| match place {
            Ok(place) => ui.messages.report(format_args!("Saved {place}")),
            Err((error, name, bytes)) if folder == Folder::Tapes => {
                ui.unsaved.files.push((name, bytes));
                (ui.unsaved.cause, ui.unsaved.is_rescued) = (Some(error.to_string()), false);
            }
            Err((error, ..)) => ui.messages.warn(format_args!("Not saved: {error}")),
        });
    }

    /// Writes what a program has saved to tape.
    pub(super) fn save_recordings(&mut self) {
        for saved in self.session.recording.take_finished() {
            self.save_file(Folder::Tapes, "saved".to_owned(), "wav", saved.to_wav());
        }
    }

    /// Finds something out about the program in memory, on a copy of the console. `then` gives
    /// nothing if there is no program.
    fn inquire<T: Send + 'static>(
        &mut self,
        slice: impl FnMut() -> Option<Result<T, machine::Error>> + Send + 'static,
        then: fn(&mut Self, T) -> Option<()>,
    ) {
        self.in_slices(slice, move |ui, found| match found.map(|it| then(ui, it)) {
            Ok(Some(())) => {}
            Ok(None) => ui.messages.note("There is no program in memory"),
            Err(error) => ui.messages.warn_of_error(&error),
        });
    }

    pub(super) fn save_program(&mut self) {
        let mut inquiry = self.machine().save_program();
        self.inquire(
            move || inquiry.advance(),
            |ui, wav| wav.map(|wav| ui.save_file(Folder::Tapes, "saved".to_owned(), "wav", wav)),
        );
    }

    pub(super) fn save_screenshot(&mut self) {
        let png = (self.camera)(self.machine().picture(), self.picture_style());
        self.save_file(
            Folder::Screenshots,
            stem_for(&self.autosave.label.name),
            "png",
            png,
        );
    }
}
