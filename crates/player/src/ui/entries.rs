//! What the user does with the library's entries.

use std::path::Path;
use std::rc::Rc;

use machine::{Machine, SaveState};

use super::Ui;
use super::editor::Editor;
use crate::host::Storage;
use crate::library::{
    self, Claim, Draft, Entry, EntryError, Fetched, Label, brief, stem_for, title_of,
};
use crate::othello::Othello;

/// What a label becomes.
pub type Relabel = Box<dyn Fn(&mut Label) + Send>;

/// A state as a file for another computer, which says nothing of this one.
pub fn exported(mut state: SaveState, label: &Label) -> (String, Vec<u8>) {
    let label = Label {
        folder: None,
        speech: None,
        deleted: None,
        is_frozen: false,
        ..label.clone()
    };
    state.forget_origin();
    label.stick_on(&mut state);
    (
        format!("{}.state", stem_for(&label.name)),
        state.to_bytes_with_speech(),
    )
}

impl Ui {
    /// Saves what is running, puts another machine in its place, and says so.
    fn switch_to(&mut self, machine: Machine, news: &str) {
        self.save();
        let kept = if self.autosave.label.is_untouched {
            ""
        } else {
            ". What you had is in the Library"
        };
        self.messages.note(format_args!(
            "{news}{}",
            if self.trouble().is_some() { "" } else { kept }
        ));
        self.messages
            .log(format_args!("using {}", machine.describe_roms()));
        self.session.switch_to(machine);
        self.overlays.clear();
        self.framing.forget_game();
        self.editor = Editor::default();
    }

    /// Starts a machine as a new entry, which is stored at once.
    pub(super) fn start_entry(&mut self, machine: Machine, label: Label, news: Option<&str>) {
        self.switch_to(machine, news.unwrap_or(brief(&label.name)));
        self.begin_entry(label, Claim::New);
        self.save_as_newest();
    }

    /// The label for something that is opened, from the folder that was opened last.
    pub(super) fn new_label(&self, name: &str) -> Label {
        Label {
            is_untouched: true,
            folder: self.folder.clone(),
            ..Label::named(name)
        }
    }

    /// Has the session go on from a state whose machine it has.
    pub(super) fn take_up(&mut self, fetched: Fetched) {
        let Fetched {
            state,
            mut label,
            claim,
            ..
        } = fetched;
        let recording = state
            .origin()
            .zip(self.host.disk())
            .filter(|_| label.speech.is_none());
        if let Some(items) = recording.and_then(|(path, disk)| disk.open(Path::new(path)).ok()) {
            state.attach(items);
        }
        self.session.companion = Othello::resume(&state, &mut self.session.machine);
        self.editor = Editor::with(state.listing.clone());
        if label.name.is_empty() {
            label.rename(&title_of(self.machine()));
        }
        self.framing.follow(&self.session);
        self.begin_entry(label, claim);
    }

    /// Goes on from an entry or a state, and says whether it could.
    pub(super) fn go_on(&mut self, fetched: Fetched, news: Option<&str>) -> bool {
        let resume = |setup: &machine::Setup| setup.resume(&fetched.state, &fetched.roms);
        match resume(&self.setup).or_else(|_| resume(&library::with_none_chosen(&self.setup))) {
            Ok(machine) => {
                let name = Some(fetched.label.name.clone()).filter(|it| !it.is_empty());
                let name = name.unwrap_or_else(|| title_of(&machine));
                self.switch_to(machine, news.unwrap_or(brief(&name)));
                self.take_up(fetched);
                true
            }
            Err(error) => {
                self.messages.warn_of_error(&error);
                self.with_storage(async |storage| fetched.abandon(storage).await, |_, ()| ());
                false
            }
        }
    }

    /// Goes on from a state that the user has brought as a file.
    pub(super) fn import(&mut self, state: SaveState) {
        let mut at_hand: Vec<_> = self
            .machine()
            .firmware()
            .cartridge
            .iter()
            .map(|it| it.bytes().to_vec())
            .collect();
        self.with_storage(
            async |storage| Fetched::of_state(storage, state).await,
            move |ui, mut fetched| {
                fetched.roms.append(&mut at_hand);
                if ui.go_on(fetched, None) {
                    ui.save_as_newest();
                }
            },
        );
    }

    pub(super) fn is_running(&self, entry: &Entry) -> bool {
        entry.file().is_some() && entry.file() == self.autosave.own_file().as_deref()
    }

    /// Goes on with an entry, and then does something.
    pub(super) fn open_entry(&mut self, entry: &Entry, news: Option<String>, then: fn(&mut Self)) {
        if self.is_running(entry) {
            return then(self);
        }
        let entry = entry.clone();
        self.with_storage(
            async move |storage| library::open(storage, &entry).await,
            move |ui, fetched| {
                let Some(fetched) = ui.or_warn("It cannot be opened", fetched) else {
                    return;
                };
                let in_use = fetched.is_in_use.then(|| {
                    "That is open in another window, so your changes go to a copy".to_owned()
                });
                if ui.go_on(fetched, news.or(in_use).as_deref()) {
                    if ui.autosave.is_own() {
                        ui.save_as_newest();
                    }
                    ui.autosave.sweep(&mut *ui.host);
                    then(ui);
                }
            },
        );
    }

    fn or_warn<T>(&mut self, what: &str, result: Result<T, EntryError>) -> Option<T> {
        result
            .inspect_err(|error| self.messages.warn(format_args!("{what}: {error}")))
            .ok()
    }

    /// Stores an entry that is not running, and says so once that is true.
    fn add_entry(&mut self, mut draft: Draft, news: &'static str) {
        (
            draft.label.date,
            draft.label.is_untouched,
            draft.label.deleted,
        ) = (self.host.date(), false, None);
        self.autosave.add(draft, &mut *self.host);
        self.unsaved.is_rescued = false;
        self.with_catalogue(move |ui| {
            if ui.trouble().is_none() {
                ui.messages.note(news);
            }
        });
    }

    /// Makes a copy of the running entry that stays as it is.
    pub(super) fn save_state(&mut self) {
        let (mut draft, _) = self.draft();
        draft.label.is_frozen = true;
        self.add_entry(draft, "Saved a state in the Library");
    }

    /// Goes on from the newest such copy of this program or cartridge.
    pub(super) fn load_state(&mut self) {
        let identity = self.machine().identity();
        self.with_catalogue(move |ui| {
            let is_wanted =
                |it: &Label| it.is_frozen && it.deleted.is_none() && it.identity == identity;
            match ui
                .entries()
                .into_iter()
                .find(|entry| is_wanted(&entry.label))
            {
                Some(entry) => {
                    let news = format!(
                        "Loaded the state of {}",
                        ui.host.format_date(entry.label.date)
                    );
                    ui.open_entry(&entry, Some(news), |_| ());
                }
                None => ui.messages.note("No state of this game has been saved yet"),
            }
        });
    }

    fn with_entry(&mut self, entry: &Entry, then: impl FnOnce(&mut Self, Fetched) + 'static) {
        self.save();
        let entry = entry.clone();
        self.with_storage(
            async move |storage| library::read(storage, &entry).await,
            |ui, fetched| {
                if let Some(fetched) = ui.or_warn("It cannot be read", fetched) {
                    then(ui, fetched);
                }
            },
        );
    }

    pub(super) fn copy_entry(&mut self, entry: &Entry) {
        self.with_entry(
            entry,
            |ui,
             Fetched {
                 state, mut label, ..
             }| {
                label.rename(&format!("Copy of {}", brief(&label.name)));
                ui.add_entry(Draft::of_stored(state, label), "Copied");
            },
        );
    }

    pub(super) fn export_entry(&mut self, entry: &Entry) {
        self.with_entry(entry, |ui, it| {
            ui.export(vec![exported(it.state, &it.label)], |_| ());
        });
    }

    /// Changes an entry's label, and says `news` once that is stored.
    pub(super) fn relabel(&mut self, entry: &Entry, change: Relabel, news: String) {
        if self.is_running(entry) {
            self.save();
            self.autosave.relabel(change, &mut *self.host);
            self.session.name.clone_from(&self.autosave.label.name);
            if self.autosave.label.deleted.is_some() {
                self.autosave.label.is_untouched = false;
                self.split_entry();
            }
            return self.with_catalogue(|ui| ui.messages.note(ui.trouble().unwrap_or(news)));
        }
        let entry = entry.clone();
        self.change_entry(
            async move |storage| library::relabel(storage, &entry, change).await,
            news,
        );
    }

    /// Deletes entries with no way back.
    pub(super) fn erase(&mut self, entries: &[Rc<Entry>]) {
        if entries.iter().any(|entry| self.is_running(entry)) {
            self.autosave.discard();
            self.split_entry();
        }
        // It must not wait behind what cannot be written for lack of room.
        let outbox = self.autosave.outbox.clone();
        let entries: Vec<Entry> = entries.iter().map(|entry| Entry::clone(entry)).collect();
        let erase = async move |storage: &dyn Storage| {
            outbox.release_early(storage).await;
            library::erase(storage, &entries, |_| true).await
        };
        self.change_entry(erase, "Deleted for good".to_owned());
    }

    fn change_entry(
        &mut self,
        job: impl AsyncFnOnce(&dyn Storage) -> Result<(), EntryError> + Send + 'static,
        news: String,
    ) {
        self.with_storage(job, |ui, outcome| {
            if ui.or_warn("It is left as it was", outcome).is_some() {
                ui.messages.note(news);
            }
        });
        self.with_catalogue(|_| ());
    }
}
