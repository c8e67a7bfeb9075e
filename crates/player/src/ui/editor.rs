//! The player's side of a host's own editor: the text, which is kept with the running entry, and
//! its Run.

use std::collections::BTreeMap;
use std::io::Cursor;

use machine::{Machine, Media, Tape};

use super::Ui;
use crate::host::{Folder, Task};
use crate::library::stem_for;
use crate::scene::BasicSight;
use crate::workbench::{Workbench, launch};

/// A text is saved within so many ticks of a change.
const SAVING_TICKS: u32 = 30;

/// What the user has done in the editor.
pub enum Editing {
    /// Changed its text to this.
    Text(String),
    /// Asked for the text to be loaded from tape, and run.
    Run,
    /// Asked for it as a recording.
    Save,
    /// Asked for the program in memory in its place.
    Revert,
    /// Closed the editor.
    Close,
}

/// What an editor is to show.
pub struct EditorView<'a> {
    /// What the user has written, or else the program in memory.
    pub text: &'a str,
    /// Whether the program in memory is another than that.
    pub differs: bool,
    /// What BASIC is doing.
    pub sight: &'a BasicSight,
}

#[derive(Default)]
pub struct Editor {
    /// What the user has written, and the lines that BASIC would store of it.
    written: Option<(String, BTreeMap<u16, Vec<u8>>)>,
    /// The moves that the running entry began with, and that another entry holds too.
    shared_moves: Vec<String>,
    launch: Option<Task<Machine>>,
}

impl Editor {
    /// For an entry that has this text.
    pub fn with(text: Option<String>) -> Self {
        let mut editor = Self::default();
        if let Some(text) = text {
            editor.write(text);
        }
        editor
    }

    pub fn text(&self) -> Option<&str> {
        self.written.as_ref().map(|(text, _)| text.as_str())
    }

    fn write(&mut self, text: String) {
        let bytes = basic::read_listing(text.as_bytes()).unwrap_or_default();
        self.written = Some((text, basic::stored_lines(&bytes)));
    }
}

/// What a text is called until the user calls it something else.
fn name_of(text: &str) -> String {
    let title = |line| basic::first_remark(&basic::typed(line).ok()?);
    text.lines().find_map(title).unwrap_or("Listing".to_owned())
}

impl Ui {
    pub fn editor_view(&self) -> Option<EditorView<'_>> {
        let workbench = self.overlays.workbench.as_ref()?;
        let written = self.editor.written.as_ref();
        let is_settled = self.editor.launch.is_none() && !self.machine().is_echoing_tape();
        Some(EditorView {
            text: self.editor.text().unwrap_or(workbench.listing()),
            differs: is_settled
                && written.is_some_and(|it| it.1 != basic::stored_lines(workbench.program())),
            sight: workbench.sight(),
        })
    }

    pub fn edit(&mut self, editing: Editing) {
        let shown = self.editor_view().map(|view| view.text.to_owned());
        match (editing, shown) {
            (Editing::Text(text), _) => self.take_text(text),
            (Editing::Run, Some(text)) => self.run_text(&text),
            (Editing::Save, Some(text)) => self.save_text(&text),
            (Editing::Revert, _) if self.editor.written.is_some() => {
                self.branch_entry();
                self.editor.written = None;
                self.messages.note("Your text is in the Library");
            }
            (Editing::Close, _) => self.show_workbench(false),
            _ => {}
        }
    }

    /// Leaves the running entry as it is, and goes on in another.
    fn branch_entry(&mut self) {
        self.save();
        self.split_entry();
        self.editor.shared_moves = self.session.companion.furthest_moves();
    }

    fn take_text(&mut self, text: String) {
        let is_ours = |tape: &Tape| [Tape::TRIBUTE_NAME, Tape::SIDE_A_NAME].contains(&tape.name());
        let takes_name = if let Some(before) = self.editor.text() {
            let mut named = self.autosave.label.clone();
            named.rename(&name_of(before));
            named.name == self.autosave.label.name
        } else {
            self.branch_entry();
            self.machine().deck().tape().is_none_or(is_ours)
        };
        if takes_name {
            self.autosave.label.rename(&name_of(&text));
        }
        self.editor.write(text);
        self.note_work(SAVING_TICKS);
    }

    fn run_text(&mut self, text: &str) {
        let tape = Tape::from_listing(&self.autosave.label.name, text);
        match tape.and_then(|tape| self.machine_for(Media::Tape(tape))) {
            Ok(mut machine) => {
                // They are the findings, which the editor shows already.
                machine.drain_notices();
                self.editor.launch = Some(launch(machine, &mut *self.host));
            }
            Err(error) => self.messages.warn_of_error(&error),
        }
    }

    /// Call at each tick. A text stays one entry from run to run, unless that would replace a game
    /// or lines that were typed at the console.
    pub(super) fn finish_launch(&mut self) {
        let launch = self.editor.launch.take_if(|it| it.result().is_some());
        let Some(machine) = launch.and_then(|it| it.result().cloned()) else {
            return;
        };
        let on_tape = self.machine().deck().tape().and_then(Tape::bytes);
        let in_memory = self.overlays.workbench.as_ref().map(Workbench::program);
        let is_as_loaded = in_memory.map(basic::stored_lines)
            == Some(basic::stored_lines(&on_tape.unwrap_or_default()));
        if !is_as_loaded || self.session.companion.furthest_moves() != self.editor.shared_moves {
            self.branch_entry();
        }
        self.editor.shared_moves.clear();
        self.restart_entry(machine);
        self.follow_workbench();
        if self.editor.written.is_some() {
            self.note_work(SAVING_TICKS);
        }
    }

    fn save_text(&mut self, text: &str) {
        match basic::load_listing(text.as_bytes()) {
            Ok(bytes) => {
                let mut wav = Cursor::new(Vec::new());
                tape::write_wav(&tape::encode(&bytes), &mut wav).expect("memory can be written");
                let stem = stem_for(&self.autosave.label.name);
                self.save_file(Folder::Tapes, stem, "wav", wav.into_inner());
            }
            Err(error) => self.messages.warn(format_args!("Not saved: {error}")),
        }
    }
}
