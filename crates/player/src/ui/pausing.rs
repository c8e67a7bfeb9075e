//! The player's own pause, which shows. BASIC's does not.

use super::Ui;
use crate::input::{Action, Device, Part, SOCKETS};
use crate::scene::Target;
use crate::session::Companion;

impl Ui {
    /// Pauses a game that would not wait for a user who is busy with files.
    pub(super) fn pause_action_game(&mut self) {
        let (session, machine) = (&self.session, self.machine());
        let is_steered = (0..SOCKETS).any(|socket| session.hands.is_read(socket, machine));
        self.overlays.is_paused |= !session.companion.is_present()
            && !machine.is_loading()
            && (is_steered || machine.dialect().is_none());
    }

    /// Closes the menu, and lets the game go on.
    pub(super) fn resume(&mut self) {
        self.overlays.close_menu();
        self.overlays.is_paused = false;
    }

    /// Whether a press on something, or else on the picture, is only for going on.
    pub(super) fn ends_pause(&self, target: Option<Target>) -> bool {
        let is_for_game = |it| matches!(it, Target::Cell(_) | Target::Trigger | Target::Stick);
        self.overlays.is_paused && !self.overlays.is_modal() && target.is_none_or(is_for_game)
    }

    /// What ends the pause, if there is one.
    pub(super) fn how_to_go_on(&self) -> Option<String> {
        let line = || match (self.device, self.legend(Action::Hand(0, Part::Trigger))) {
            (Device::Touch, _) => "Paused. Tap the picture to go on".to_owned(),
            (Device::Pad, Some(_)) if self.overlays.keypad.is_some() => {
                "Paused. Close the keypad, and the trigger goes on".to_owned()
            }
            (Device::Mouse, _) | (_, None) => "Paused. Click the picture to go on".to_owned(),
            (_, Some(trigger)) => format!("Paused. {trigger} goes on"),
        };
        self.overlays.is_paused.then(line)
    }
}
