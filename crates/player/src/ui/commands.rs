//! When each command applies, and what it does.

use machine::{Machine, Tape};

use super::Ui;
use super::pages::{self, Browsing};
use crate::host::Request;
use crate::input::{Command, ScreenKeypad, key_of};
use crate::library::{Change, VOLUME_STEP, title_of_cartridge};
use crate::othello::{GameReview, Hint};
use crate::session::Companion;

impl Ui {
    /// Why a command would do nothing now.
    pub(super) fn obstacle(&self, command: Command) -> Option<&'static str> {
        let machine = self.machine();
        let (is_so, otherwise) = match command {
            Command::PlayTape | Command::RewindTape => (
                machine.deck().tape().is_some(),
                "There is no tape in the deck",
            ),
            Command::Share if self.editor.text().is_some() => return None,
            Command::Workbench | Command::Edit if !self.is_desktop() => return None,
            Command::SaveProgram | Command::Edit | Command::Share => (
                machine.dialect().is_some() && !machine.is_loading(),
                "That needs a program in BASIC",
            ),
            Command::BasicHalt | Command::BasicPause | Command::Workbench => {
                (machine.dialect().is_some(), "That needs BASIC")
            }
            Command::Quit => (self.is_desktop(), "Close the tab; your game is kept"),
            Command::Hint | Command::Pass | Command::TakeBack | Command::Redo
                if self.overlays.review.is_some() =>
            {
                (false, "That is for the game. Close the review first")
            }
            _ => return self.session.companion.obstacle(command),
        };
        (!is_so).then_some(otherwise)
    }

    /// Carries a command out, or says why not.
    pub(super) fn command(&mut self, command: Command) {
        if let Some(obstacle) = self.obstacle(command) {
            return self.messages.note(obstacle);
        }
        let (overlays, play) = (&mut self.overlays, &self.settings.play);
        let (machine, companion) = (&mut self.session.machine, &mut self.session.companion);
        match command {
            Command::Menu | Command::Help if overlays.menu().is_some() => self.resume(),
            Command::Menu | Command::Review if overlays.review.is_some() => overlays.review = None,
            Command::Menu if self.reading.is_some() => self.cancel_reading(),
            Command::Menu => self.show_live(pages::main),
            Command::Help => self.show_live(pages::help),
            Command::Open if self.host.disk().is_some() => {
                self.pause_action_game();
                self.show(pages::folder(self, None, &Browsing::Open));
            }
            Command::Open => {
                self.pause_action_game();
                self.requests.push(Request::PickFile);
            }
            Command::Quit => self.quit(),
            Command::Keypad if overlays.keypad.is_some() => overlays.keypad = None,
            Command::Keypad => {
                overlays.keypad = Some(ScreenKeypad::new(self.session.typing.layout, false));
            }
            Command::Panels if overlays.is_bare => {
                overlays.is_bare = false;
                self.messages.make_way();
            }
            Command::Panels => {
                overlays.is_bare = true;
                self.messages.note(self.how_to_get_panels());
            }
            Command::Pause => overlays.is_paused ^= true,
            Command::FastForward | Command::Rewind => {}
            Command::Louder => self.set_volume(play.volume + VOLUME_STEP),
            Command::Quieter => self.set_volume(play.volume.saturating_sub(VOLUME_STEP)),
            Command::Referee => {
                self.messages.note(if play.referee {
                    "Referee off"
                } else {
                    "Referee on"
                });
                self.change(Change::Referee(!play.referee));
            }
            Command::FullScreen => {
                self.change(Change::FullScreen(!self.settings.window.full_screen));
            }
            Command::Hint if overlays.hint.is_some() => overlays.hint = None,
            Command::Hint => {
                overlays.hint = Hint::new(companion, &mut *self.host);
                self.messages.make_way();
            }
            Command::Review => {
                overlays.review = GameReview::new(companion, &mut *self.host);
                self.messages.make_way();
            }
            Command::Pass => companion.play(None),
            Command::TakeBack => {
                companion.take_back(machine);
                self.session.interrupt();
            }
            Command::Redo => {
                companion.redo(machine);
                self.session.interrupt();
            }
            Command::CopyMoves => self
                .requests
                .extend(companion.transcript().map(Request::Copy)),
            Command::NewGame => {
                overlays.close_menu();
                self.show(pages::new_game());
            }
            Command::SaveState => self.save_state(),
            Command::LoadState => self.load_state(),
            Command::Reset => {
                let mut machine = machine.clone();
                machine.reset();
                let label =
                    self.new_label(&title_of_cartridge(&machine, &self.autosave.label.name));
                self.start_entry(machine, label, Some("Reset"));
            }
            Command::PlayTape if machine.deck().is_playing() => self.work_deck(Machine::stop_tape),
            Command::PlayTape => self.work_deck(Machine::play_tape),
            Command::RewindTape => self.work_deck(Machine::rewind_tape),
            Command::SaveProgram => self.save_program(),
            Command::Workbench if overlays.workbench.is_some() => self.show_workbench(false),
            Command::Workbench => self.show_workbench(true),
            Command::Edit => self.edit_program(),
            Command::Share => self.share_program(),
            Command::BasicHalt => {
                machine.cancel_typing();
                machine.queue_key(key_of(basic::HALT));
                self.session.typing.keyboard.forget_line();
                // It needs the machine with this key in it, to find the line that the key stops.
                self.follow_workbench();
            }
            // BASIC's would freeze a game that still says whose move it is.
            Command::BasicPause if companion.is_present() => overlays.is_paused ^= true,
            Command::BasicPause => machine.queue_key(key_of(basic::PAUSE)),
            Command::Screenshot => self.save_screenshot(),
        }
        self.refresh_menu();
    }

    fn set_volume(&mut self, volume: u32) {
        self.messages
            .note(format_args!("Volume {}", volume.min(100)));
        self.change(Change::Volume(volume));
    }

    /// Winds the tape to a share of its length.
    pub(super) fn seek(&mut self, share: f64) {
        let length = self.machine().deck().tape().map_or(0.0, Tape::seconds);
        if self
            .session
            .machine
            .seek_tape(share.clamp(0.0, 1.0) * length)
        {
            self.note_change();
        } else {
            self.messages.note("The tape is loading");
        }
    }

    pub(super) fn work_deck(&mut self, work: impl FnOnce(&mut Machine)) {
        work(&mut self.session.machine);
        self.note_change();
    }
}
