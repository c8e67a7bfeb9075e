//! When the workbench is open, and what its Edit and Share do.

use machine::Interpreter;

use super::Ui;
use crate::host::Request;
use crate::input::Device;
use crate::library::stem_for;
use crate::session::Companion;
use crate::workbench::listing_of;

/// Ticks between two looks for BASIC's prompt.
const GLANCE_TICKS: u32 = 30;

impl Ui {
    /// Call at each tick.
    pub(super) fn follow_workbench(&mut self) {
        let may_open = self.machine().dialect().is_some() || !self.is_desktop();
        let is_open = self
            .overlays
            .wants_workbench
            .unwrap_or_else(|| self.calls_for_workbench());
        if is_open && may_open {
            let workbench = self.overlays.workbench.get_or_insert_default();
            workbench.follow(&self.session.machine, &mut *self.host);
        } else {
            self.overlays.workbench = None;
        }
        self.finish_launch();
    }

    /// Unasked, it comes up on the desktop when BASIC is at its prompt, and gives way to Othello.
    fn calls_for_workbench(&self) -> bool {
        let (machine, console) = (self.machine(), self.machine().console());
        let is_at_prompt = |basic: Interpreter| {
            let is_idle = |lines: Vec<_>| basic.running_line(console, &lines).is_none();
            console.cpu().is_halted() && basic.lines(console).is_some_and(is_idle)
        };
        let comes_up = || {
            self.ticks.is_multiple_of(GLANCE_TICKS)
                && self.is_desktop()
                && self.device != Device::Touch
                && !machine.is_echoing_tape()
                && Interpreter::of(machine).is_some_and(is_at_prompt)
        };
        !self.session.companion.is_present() && (self.overlays.workbench.is_some() || comes_up())
    }

    pub(super) fn show_workbench(&mut self, is_wanted: bool) {
        self.overlays.wants_workbench = Some(is_wanted);
        if is_wanted {
            (self.overlays.keypad, self.overlays.is_bare) = (None, false);
        }
        self.follow_workbench();
    }

    pub(super) fn edit_program(&mut self) {
        self.show_workbench(true);
        if !self.is_desktop() {
            return self.requests.push(Request::FocusEditor);
        }
        self.with_listing(|ui, listing| {
            let stem = stem_for(&ui.autosave.label.name);
            ui.requests.push(Request::Edit { stem, listing });
        });
    }

    pub(super) fn share_program(&mut self) {
        self.with_listing(
            |ui, listing| match basic::load_listing(listing.as_bytes()) {
                _ if listing.trim().is_empty() => ui.messages.note("There is no program in memory"),
                Ok(_) => ui.requests.push(Request::Share(listing)),
                Err(error) => ui.messages.warn(format_args!("Not shared: {error}")),
            },
        );
    }

    /// Does something with the text that the user has written, or else with the program in memory.
    fn with_listing(&mut self, then: fn(&mut Self, String)) {
        if let Some(text) = self.editor.text() {
            return then(self, text.to_owned());
        }
        let mut inquiry = self.machine().list_program();
        self.in_slices(
            move || inquiry.advance(),
            move |ui, contents| match contents {
                Ok(contents) => then(ui, listing_of(&contents.to_tape(), ui.machine())),
                Err(error) => ui.messages.warn_of_error(&error),
            },
        );
    }
}
