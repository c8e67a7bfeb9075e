//! How a game stands and what to do next, in words.

use othello::{Move, Side, Square};
use referee::Phase;

use super::scoresheet::Scoresheet;
use super::{Othello, cell_played};
use crate::input::Device;
use crate::scene::Cell;
use crate::session::Companion;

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

    pub fn how_to_review(self, is_retrying: bool) -> String {
        let steering = if is_retrying {
            "← → choose a square"
        } else {
            "← → step, ↑ ↓ go to the costliest moves"
        };
        let confirming = if is_retrying {
            "tries it"
        } else {
            "offers more"
        };
        match self.device {
            Device::Keyboard => format!("{steering}, Enter {confirming}, Backspace goes back"),
            Device::Pad => {
                format!("{steering}, the bottom button {confirming}, the right one goes back")
            }
            _ if is_retrying => "Press the square that you would play now".to_owned(),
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
            Phase::AskingPlayers if self.awaits_answer() && self.is_present() => match device {
                Device::Keyboard => {
                    format!("Type 1 or 2, then Enter. {menu} opens the menu, with more opponents")
                }
                Device::Pad => {
                    format!(
                        "Press 1 or 2, then GO, with {trigger}. {menu} opens the menu, with more opponents"
                    )
                }
                _ => "Choose one player or two".to_owned(),
            },
            _ if self.must_pass() && is_pointing => "You have no move, and must pass".to_owned(),
            _ if self.must_pass() => format!("You have no move. Press {trigger} to pass"),
            _ if self.resting_cursor() == Some(Move::Pass) && !is_pointing => {
                format!(
                    "The cursor is off the board, where {trigger} passes. Steer back to place a disc"
                )
            }
            _ if self.persons_turn().is_some() && moves < FIRST_MOVES => controls.how_to_move(),
            Phase::GameOver if !is_pointing => {
                format!("Press {review} for a review, or {trigger} to play again")
            }
            _ => return None,
        })
    }

    /// How the game stands, for the end of a window's title.
    pub fn standing(&self) -> Option<String> {
        let state = match (self.game.phase(), self.own_side()) {
            (Phase::AskingPlayers, _) if self.awaits_answer() && self.is_present() => {
                return Some("how many players?".to_owned());
            }
            (Phase::GameOver, _) => "game over".to_owned(),
            _ if self.persons_turn().is_none() => return None,
            (_, Some(_)) => "your move".to_owned(),
            (Phase::HumanTurn(side), None) => format!("{side} to move"),
            _ => return None,
        };
        Some(match self.game.record.as_ref().map(Scoresheet::score) {
            Some([white, black]) => format!("{state}, {white}-{black}"),
            None => state,
        })
    }
}

impl Othello {
    pub(super) fn status(&self, record: &Scoresheet) -> String {
        match self.game.phase() {
            Phase::GameOver => self.result(record),
            _ if self.is_replaying() => "Playing the moves…".to_owned(),
            Phase::HumanTurn(side) => {
                match (self.player_of(side), self.own_side(), self.must_pass()) {
                    (Some(computer), ..) => format!("{} is thinking…", computer.name()),
                    (_, Some(_), true) => "You must pass".to_owned(),
                    (_, Some(_), false) => "Your move".to_owned(),
                    (_, None, true) => format!("{side} must pass"),
                    (_, None, false) => format!("{side} to move"),
                }
            }
            _ if self.game.is_thinking() => "Thinking…".to_owned(),
            _ => String::new(),
        }
    }

    /// The score, or the result with the winner's discs first.
    pub(super) fn describe(&self, record: &Scoresheet, is_over: bool) -> String {
        let ([white, black], names) = (
            record.score(),
            [Side::White, Side::Black].map(|side| self.name_of(side)),
        );
        if is_over {
            format!(
                "{}, {}–{}",
                self.result(record),
                white.max(black),
                white.min(black)
            )
        } else {
            format!("{} {white}, {} {black}", names[0], names[1])
        }
    }

    fn result(&self, record: &Scoresheet) -> String {
        let Some(winner) = record.now().leader() else {
            return "A draw".to_owned();
        };
        match self.name_of(winner) {
            _ if self.own_side() == Some(winner) => "You win".to_owned(),
            _ if !self.game.has_two_players => "The computer wins".to_owned(),
            name if name == self.name_of(winner.other()) => format!("{winner} wins"),
            name => format!("{name} wins"),
        }
    }

    /// Why a person may not place a disc on a cell, or else where the cursor has come to rest.
    pub fn why_illegal(&self, cell: Option<Cell>) -> Option<String> {
        let game = self.persons_turn()?;
        let cell = cell.or_else(|| cell_played(self.resting_cursor()?))?;
        let square = Square::at(cell.column, cell.row);
        let square = square.filter(|&it| !game.legal_squares().contains(it))?;
        let others = game.to_move().other().to_string().to_lowercase();
        Some(match game.board().get(square) {
            Some(_) => format!("{square} is taken"),
            None => format!(
                "{square} turns nothing: a move must trap a line of {others} discs against one of yours"
            ),
        })
    }
}
