//! When the game is saved, and what the user is told of it.

use std::io;

use machine::{Machine, Media, SaveState, Setup};

use super::Ui;
use crate::host::{Folder, Host, Stored};
use crate::library::{self, Note, write_numbered};
use crate::othello::{Othello, SavedGame};
use crate::session::Companion;

/// The machine for some media, and the note that a state has.
pub fn begin(
    media: Option<Media>,
    setup: &Setup,
    host: &dyn Host,
) -> Result<(Machine, Note<SavedGame>), machine::Error> {
    match media {
        Some(Media::State(state)) => library::resume(&state, setup, host),
        other => Ok((setup.start(other)?, Note::default())),
    }
}

impl Ui {
    /// Gives a session that has just been resumed what was known of its game.
    pub(super) fn take_note(&mut self, note: Note<SavedGame>) {
        self.session.inputs = note.is_touched.into();
        self.session.companion = Othello::resuming(note.game);
    }

    /// Whether ending the session would lose a game or a program.
    pub(super) fn has_something_to_lose(&self) -> bool {
        self.session.inputs > 0 || self.session.companion.has_unfinished_game()
    }

    fn note(&self) -> Note<SavedGame> {
        let mut note = Note::new(self.machine(), self.session.companion.saved());
        (note.is_touched, note.is_unfinished) =
            (self.session.inputs > 0, self.has_something_to_lose());
        note
    }

    /// Call at each tick: writes what BASIC has recorded, and saves the game after each move.
    pub(super) fn save_when_due(&mut self) {
        if self
            .autosave
            .is_due(self.session.companion.resting_at(), self.session.inputs)
        {
            self.save();
        }
        self.save_recordings();
    }

    fn save_recordings(&mut self) {
        for take in self.session.recording.take_finished() {
            self.save_file(Folder::Tapes, ("saved", "wav"), &take.to_wav());
        }
        self.flush_log();
    }

    /// Saves the running game, for the next start to go on from.
    pub fn save(&mut self) {
        let note = self.note();
        if let Some(error) = self
            .autosave
            .save(&self.session.machine, &note, &mut *self.host)
        {
            self.messages
                .warn(format_args!("Your game cannot be kept: {error}"));
        }
        self.save_recordings();
    }

    /// Keeps a game that is about to end, and gives the words that say so.
    pub(super) fn set_aside(&mut self) -> &'static str {
        let note = self.note();
        match library::set_aside(&self.session.machine, &note, &mut *self.host) {
            Ok(true) => ". What you had is kept under Save states",
            Ok(false) => "",
            Err(_) => ". What you had could not be kept; rewind to get it back",
        }
    }

    pub(super) fn save_state(&mut self) {
        let note = self.note();
        let saved = library::save_state(&self.session.machine, &note, &mut *self.host);
        self.report_saving(saved);
    }

    pub(super) fn load_state(&mut self, file: &Stored) {
        let Stored { name, date } = file;
        let bytes = self.host.read(Folder::States, name);
        match bytes.map(|bytes| SaveState::from_bytes(name, &bytes)) {
            Ok(Ok(state)) => {
                let news = format!("Loaded {name}, saved {date}; rewind undoes it");
                self.messages.log(&news);
                self.resume(Media::State(state.into()), Some(&news));
            }
            Ok(Err(error)) => self.messages.warn(error),
            Err(error) => self.messages.warn(error),
        }
    }

    pub(super) fn load_last_state(&mut self) {
        match library::last_saved::<Othello>(self.machine(), &self.setup, &*self.host) {
            Some(file) => self.load_state(&file),
            None => self
                .messages
                .note("No state of this game has been saved yet"),
        }
    }

    /// Types the command that writes the program to tape.
    pub(super) fn save_program(&mut self) {
        let session = &mut self.session;
        let is_astro = session.machine.dialect() == Some(basic::Dialect::Astro);
        let command = if is_astro {
            "\n:PRINT\n"
        } else {
            "\n:PRINT;LIST;:RETURN\n"
        };
        session.typing.keyboard.forget_line();
        session
            .machine
            .queue_codes(&basic::typed(command).expect("the keypad has these"));
        session.recording.hurry();
    }

    /// Writes a screenshot or a recording under a new name, and says where.
    pub(super) fn save_file(&mut self, folder: Folder, name: (&str, &str), bytes: &[u8]) {
        let saved = write_numbered(&mut *self.host, folder, name, bytes);
        self.report_saving(saved);
    }

    fn report_saving(&mut self, saved: io::Result<String>) {
        match saved {
            Ok(place) => self.messages.report(format_args!("Saved {place}")),
            Err(error) => self.messages.warn(format_args!("Not saved: {error}")),
        }
    }
}
