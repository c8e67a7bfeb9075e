//! How a game stands and what to do next, in words.

use othello::Side;
use referee::Phase;

use super::Othello;
use super::follower::Follower;
use super::scoresheet::Scoresheet;
use crate::input::Device;

/// Moves for which the player is still told how to make one.
const FIRST_MOVES: usize = 2;

/// The device in the user's hands, and what its buttons are called.
#[derive(Clone, Copy)]
pub struct Controls {
    pub device: Device,
    pub trigger: &'static str,
    pub menu: &'static str,
    pub review: &'static str,
}

impl Controls {
    fn how_to_move(self) -> String {
        let trigger = self.trigger;
        match self.device {
            Device::Keyboard => {
                format!("Steer with the arrows and place with {trigger}, or click a square")
            }
            Device::Pad => format!("Steer with the D-pad or the stick, and place with {trigger}"),
            Device::Mouse => "Click a square to place a disc".to_owned(),
            Device::Touch => "Tap a square to place a disc".to_owned(),
        }
    }

    pub fn how_to_review(self) -> String {
        let steering = "← → step through the game, ↑ ↓ go to the costliest moves";
        match self.device {
            Device::Keyboard => format!("{steering}, Backspace closes"),
            Device::Pad => format!("{steering}, the right button closes"),
            _ => "The graph shows who would win with best play. Press it to go there".to_owned(),
        }
    }

    /// The rules, as paragraphs.
    pub fn how_to_play(self) -> Vec<String> {
        vec![
            "Place a disc so that a line of the other side's lies between it and one of yours. They all turn over. Whoever has more discs at the end wins; corners never turn.".to_owned(),
            format!("White moves first. {}.", self.how_to_move()),
            "With no move you must pass, and you may at any time. Two passes in a row end the game, which is saved after every move.".to_owned(),
        ]
    }
}

impl Othello {
    /// What to do next.
    pub fn prompt(&self, controls: Controls) -> Option<String> {
        let Controls {
            device,
            trigger,
            menu,
            review,
        } = controls;
        let (game, is_pointing) = (&self.game, matches!(device, Device::Mouse | Device::Touch));
        let moves = game.record.as_ref().map_or(0, |it| it.moves().len());
        Some(match game.phase() {
            Phase::AskingPlayers => match device {
                Device::Keyboard => format!("Type 1 or 2, then Enter. {menu} opens the menu"),
                Device::Pad => {
                    format!("Press 1 or 2, then GO, with {trigger}. {menu} opens the menu")
                }
                _ => "Choose one player or two".to_owned(),
            },
            _ if game.must_pass() && is_pointing => "You have no move, and must pass".to_owned(),
            _ if game.must_pass() => format!("You have no move. Press {trigger} to pass"),
            Phase::HumanTurn(_) if moves < FIRST_MOVES => controls.how_to_move(),
            Phase::GameOver if !is_pointing => {
                format!("Press {review} for a review, or {trigger} to play again")
            }
            _ => return None,
        })
    }

    /// How the game stands, for the end of a window's title.
    pub fn standing(&self) -> Option<String> {
        let state = match (self.game.phase(), self.game.has_two_players) {
            (Phase::AskingPlayers, _) => return Some("how many players?".to_owned()),
            (Phase::GameOver, _) => "game over".to_owned(),
            (Phase::HumanTurn(_), false) => "your move".to_owned(),
            (Phase::HumanTurn(side), true) => format!("{side} to move"),
            _ => return None,
        };
        Some(match self.game.record.as_ref().map(Scoresheet::score) {
            Some([white, black]) => format!("{state}, {white}-{black}"),
            None => state,
        })
    }
}

impl Follower {
    pub(super) fn status(&self, record: &Scoresheet) -> String {
        match (self.phase(), self.has_two_players) {
            (Phase::GameOver, _) => self.result(record),
            (Phase::HumanTurn(_), false) if self.must_pass() => "You must pass".to_owned(),
            (Phase::HumanTurn(_), false) => "Your move".to_owned(),
            (Phase::HumanTurn(side), true) if self.must_pass() => format!("{side} must pass"),
            (Phase::HumanTurn(side), true) => format!("{side} to move"),
            _ if self.is_thinking() => "Thinking…".to_owned(),
            _ => String::new(),
        }
    }

    /// The score or the result, for a list.
    pub(super) fn summary(&self, record: &Scoresheet, is_over: bool) -> String {
        let [white, black] = record.score();
        if is_over {
            return format!(
                "{}, {}–{}",
                self.result(record),
                white.max(black),
                white.min(black)
            );
        }
        format!(
            "{} {white}, {} {black}",
            self.name_of(Side::White),
            self.name_of(Side::Black)
        )
    }

    pub(super) fn result(&self, record: &Scoresheet) -> String {
        match (record.now().leader(), self.has_two_players) {
            (None, _) => "A draw".to_owned(),
            (Some(Side::White), false) => "You win".to_owned(),
            (Some(Side::Black), false) => "The computer wins".to_owned(),
            (Some(side), true) => format!("{side} wins"),
        }
    }
}
