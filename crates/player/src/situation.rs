//! What menus, buttons and prompts go by: the state of things, and which commands apply in it.

use machine::roms::Role;
use referee::Phase;

use crate::bindings::Duty;
use crate::command::Command;
use crate::companion::Companion;
use crate::desk::Desk;
use crate::event::Device;
use crate::session::Session;
use crate::settings::Settings;

/// A page never gets these.
const BROWSERS_KEYS: [&str; 3] = ["F5", "F11", "F12"];

#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub session: &'a Session,
    pub desk: &'a Desk,
    pub settings: &'a Settings,
    /// What the user touched last.
    pub device: Device,
}

impl Situation<'_> {
    pub fn is_desktop(self) -> bool {
        self.desk.host.disk().is_some()
    }

    pub fn has_built_in_games(self) -> bool {
        self.desk.setup.has_original(Role::System)
    }

    /// Why a command would do nothing now.
    pub fn obstacle(self, command: Command) -> Option<&'static str> {
        let (session, companion) = (self.session, self.session.companion.as_ref());
        let (is_so, otherwise) = match command {
            Command::Hint | Command::Pass => (
                matches!(session.phase(), Phase::HumanTurn(_)),
                "That is for your turn in Othello",
            ),
            Command::TakeBack => (session.can_take_back(), "There is no move to take back"),
            Command::Redo => (session.can_redo(), "There is no move to redo"),
            Command::Review => (
                companion.and_then(Companion::finished).is_some(),
                "A review comes after the game",
            ),
            Command::CopyMoves => (
                session.transcript().is_some(),
                "No moves are known from the start of the game",
            ),
            Command::PlayTape | Command::RewindTape => (
                session.machine.deck().tape().is_some(),
                "There is no tape in the deck",
            ),
            Command::SaveProgram => (session.is_at_prompt(), "Saving is done at BASIC's prompt"),
            Command::BasicHalt | Command::BasicPause => (companion.is_some(), "That needs BASIC"),
            Command::Quit => (self.is_desktop(), "Close the tab; your game is kept"),
            _ => return None,
        };
        (!is_so).then_some(otherwise)
    }

    pub fn allows(self, command: Command) -> bool {
        self.obstacle(command).is_none()
    }

    /// The button or key for a duty, on the device in the user's hands.
    pub fn legend(self, duty: Duty) -> Option<&'static str> {
        let legends = match self.device {
            Device::Pad => self.settings.pad.legends(duty),
            Device::Keyboard | Device::Mouse => self.settings.keys.legends(duty),
            Device::Touch => return None,
        };
        let is_ours = |legend: &&str| self.is_desktop() || !BROWSERS_KEYS.contains(legend);
        legends.into_iter().find(is_ours)
    }
}
