//! When the running entry is saved, and when another begins.

use std::rc::Rc;

use machine::{Machine, Tape};

use super::Ui;
use crate::host::Request;
use crate::library::{Claim, Draft, Label, Progress};
use crate::othello::Checkpoint;

/// What is typed is saved within so many ticks, and what is done with a stick within so many.
const TYPING_TICKS: u32 = 30;
const PLAYING_TICKS: u32 = 120;

/// What has happened to the running entry since it was last saved.
#[derive(Default)]
pub struct Changes {
    /// The session's counts and the game's latest moment, as they were last seen.
    inputs: u64,
    keys: u64,
    checkpoint: Option<Rc<Checkpoint>>,
    was_loading: bool,
    /// The count of keys when it began, if it began with no work in it.
    keys_when_new: Option<u64>,
    /// Ticks until the next save.
    due: Option<u32>,
    /// Whether the user has done anything since this window took it up.
    is_active: bool,
    /// The name and length of the tape whose speech was asked for last, and whether that is still being packed.
    speech: Option<((String, f64), bool)>,
    /// The file that the host has been told of, and whether it was whole.
    remembered: Option<(String, bool)>,
}

impl Changes {
    fn save_within(&mut self, ticks: u32) {
        self.due = Some(self.due.map_or(ticks, |due| due.min(ticks)));
    }
}

impl Ui {
    /// Takes what is running now for an entry, and leaves the one before as it was last saved.
    pub(super) fn begin_entry(&mut self, label: Label, claim: Claim) {
        self.session.name.clone_from(&label.name);
        let keys_when_new = label.is_untouched.then_some(self.session.keys);
        self.autosave.begin(label, claim);
        self.changes = Changes {
            inputs: self.session.inputs,
            keys: self.session.keys,
            checkpoint: self.session.companion.checkpoint(),
            was_loading: self.machine().is_loading(),
            keys_when_new,
            remembered: self.changes.remembered.take(),
            ..Changes::default()
        };
        let (draft, progress) = self.draft();
        self.autosave.note_stored(draft, progress);
    }

    /// As [`Ui::begin_entry`], for what goes on under the same name. It is stored at its first change.
    pub(super) fn split_entry(&mut self) {
        let Label { name, folder, .. } = self.autosave.label.clone();
        self.begin_entry(
            Label {
                name,
                folder,
                is_untouched: true,
                ..Label::default()
            },
            Claim::New,
        );
    }

    /// Puts another machine into the running entry, whose own holds no work.
    pub(super) fn restart_entry(&mut self, machine: Machine) {
        self.notice_changes();
        self.session.switch_to(machine);
        self.overlays.clear();
        self.changes.checkpoint = None;
        let (draft, progress) = self.draft();
        self.autosave.note_stored(draft, progress);
        self.note_change();
    }

    /// Lets the running entry go, as an older version of its file, unless the user has typed at it
    /// or made a move.
    pub(super) fn outdate_entry(&mut self) {
        self.save();
        let has_moves = self
            .changes
            .checkpoint
            .as_ref()
            .is_some_and(|it| it.has_moves());
        if self.changes.keys_when_new == Some(self.session.keys) && !has_moves {
            self.autosave
                .relabel(|label| label.is_untouched = true, &mut *self.host);
        }
    }

    /// Goes back so many moments, which may be into what ran before. That stays as it is too.
    pub(super) fn rewind(&mut self, moments: usize) {
        if self.session.rewind(moments) {
            let name = self.session.name.clone();
            self.begin_entry(
                Label {
                    name,
                    is_untouched: true,
                    ..Label::default()
                },
                Claim::New,
            );
        }
    }

    /// Notes that the user has changed something that the console does not show, such as the deck.
    pub(super) fn note_change(&mut self) {
        self.changes.is_active = true;
        self.changes.save_within(TYPING_TICKS);
    }

    /// Notes work of the user's, which is never taken away unasked.
    pub(super) fn note_work(&mut self, within_ticks: u32) {
        (self.changes.is_active, self.autosave.label.is_untouched) = (true, false);
        self.changes.save_within(within_ticks);
    }

    fn notice_changes(&mut self) {
        let checkpoint = self.session.companion.checkpoint();
        match (
            std::mem::replace(&mut self.changes.checkpoint, checkpoint.clone()),
            checkpoint,
        ) {
            (Some(before), Some(now)) if Rc::ptr_eq(&before, &now) => {}
            (_, Some(now)) if now.has_moves() => self.note_work(0),
            (_, Some(_)) => self.note_change(),
            (Some(before), None) if before.has_moves() => {
                let (inputs, keys) = (self.changes.inputs, self.changes.keys);
                self.session.split();
                self.split_entry();
                (self.changes.inputs, self.changes.keys) = (inputs, keys);
                self.messages.note("That game is in the Library");
            }
            _ => {}
        }
        let (session, changes) = (&self.session, &mut self.changes);
        let has_typed = std::mem::replace(&mut changes.keys, session.keys) != session.keys;
        let has_played = std::mem::replace(&mut changes.inputs, session.inputs) != session.inputs;
        let is_loading = session.machine.is_loading();
        let has_loaded = std::mem::replace(&mut changes.was_loading, is_loading) && !is_loading;
        if (has_loaded && self.autosave.is_own())
            || (changes.is_active && session.machine.is_typing())
        {
            // By then the picture shows what has come of it.
            changes.save_within(PLAYING_TICKS);
        }
        if has_typed || has_played {
            self.note_work(if has_typed {
                TYPING_TICKS
            } else {
                PLAYING_TICKS
            });
        }
    }

    /// Call at each tick, but not while rewinding.
    pub(super) fn save_when_due(&mut self) {
        self.notice_changes();
        self.pack_speech();
        match &mut self.changes.due {
            Some(0) => self.save_entry(),
            Some(ticks) => *ticks -= 1,
            None => {}
        }
        self.save_recordings();
        let is_whole =
            !self.autosave.outbox.has_drafts() && !matches!(self.changes.speech, Some((_, true)));
        let is_told = |file: &String| {
            let told = self.changes.remembered.as_ref();
            told.is_some_and(|told| told.0 == *file && (told.1 || !is_whole))
        };
        if let Some(file) = self.autosave.file().filter(|file| !is_told(file)) {
            self.changes.remembered = Some((file.clone(), is_whole));
            self.requests.push(Request::Remember { file, is_whole });
        }
    }

    /// Writes the running entry again, with all that it needs, as storage may have been emptied.
    pub(super) fn save_afresh(&mut self) {
        self.autosave.forget_attachments();
        if self.autosave.file().is_some() {
            self.save_entry();
        }
    }

    /// Saves at once whatever the user has changed, as the window may be about to go.
    pub fn save(&mut self) {
        self.notice_changes();
        if self.changes.is_active || self.changes.due.is_some() {
            self.save_entry();
        }
        self.changes.is_active &=
            self.machine().is_typing() || self.session.typing.keyboard.is_waiting();
        self.save_recordings();
        self.autosave.flush(&mut *self.host);
        self.flush_log();
    }

    /// Stores the running entry as the newest.
    pub(super) fn save_as_newest(&mut self) {
        self.autosave.label.date = self.host.date();
        self.save_entry();
    }

    fn save_entry(&mut self) {
        if self.changes.is_active {
            self.autosave.label.date = self.host.date();
        }
        let ((draft, progress), is_first) = (self.draft(), !self.autosave.is_own());
        self.autosave.save(draft, progress, &mut *self.host);
        if is_first {
            self.autosave.sweep(&mut *self.host);
        }
        (self.changes.due, self.unsaved.is_rescued) = (None, false);
    }

    /// The running entry as it would be saved now.
    pub(super) fn draft(&self) -> (Draft, Progress) {
        let (companion, mut label) = (&self.session.companion, self.autosave.label.clone());
        let (machine, mut state): (Machine, _) = companion.save(self.machine());
        state.listing = self.editor.text().map(str::to_owned);
        companion.mark(&mut label);
        let progress = Progress {
            keys: self.session.keys,
            moves: companion.furthest_moves(),
        };
        (Draft::new(&machine, state, label), progress)
    }

    /// Whether all that the user has done is in storage.
    pub fn is_saved(&self) -> bool {
        let (session, changes) = (&self.session, &self.changes);
        let is_seen = (session.keys, session.inputs) == (changes.keys, changes.inputs)
            && session.companion.checkpoint().as_ref().map(Rc::as_ptr)
                == changes.checkpoint.as_ref().map(Rc::as_ptr);
        let is_due =
            (changes.is_active && changes.due.is_some()) || session.typing.keyboard.is_waiting();
        is_seen && !is_due && !self.autosave.outbox.has_drafts()
    }

    /// Whether work of the user's is still on its way to a storage that is sound.
    pub fn is_storing_work(&self) -> bool {
        !self.autosave.label.is_untouched && !self.is_saved() && self.trouble().is_none()
    }

    /// A recording is not stored, so its speech is packed, once, for the entry to keep.
    fn pack_speech(&mut self) {
        let mark_of = |tape: &Tape| (tape.name().to_owned(), tape.seconds());
        let is_new = |tape: &&Tape| {
            self.changes
                .speech
                .as_ref()
                .is_none_or(|it| it.0 != mark_of(tape))
        };
        let tape = self
            .machine()
            .deck()
            .tape()
            .filter(|_| self.autosave.is_own());
        let Some(tape) = tape.filter(is_new).cloned() else {
            return;
        };
        let packing = tape.pack_speech().filter(|_| tape.speech().is_none());
        self.changes.speech = Some((mark_of(&tape), packing.is_some()));
        let Some(mut packing) = packing else { return };
        self.in_slices(
            move || packing.advance(),
            move |ui, speech| {
                match speech {
                    Ok(speech) => drop(tape.attach_speech(speech)),
                    Err(error) => ui
                        .messages
                        .warn(format_args!("The tape's speech is not kept: {error}")),
                }
                if let Some((_, is_packing)) = ui
                    .changes
                    .speech
                    .as_mut()
                    .filter(|it| it.0 == mark_of(&tape))
                {
                    *is_packing = false;
                    ui.changes.save_within(0);
                }
            },
        );
    }
}
