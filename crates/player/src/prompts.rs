//! Tells the user what to do next, naming the buttons of the device in their hands.

use referee::Phase;

use crate::bindings::{Duty, Part};
use crate::command::Command;
use crate::companion::Companion;
use crate::event::Device;
use crate::keypad::Legends;
use crate::situation::Situation;

/// Moves for which the player is still told how to make one.
const FIRST_MOVES: usize = 2;

fn trigger(now: Situation) -> &'static str {
    match now.device {
        Device::Pad => "a face button",
        _ => now.legend(Duty::Hand(0, Part::Trigger)).unwrap_or("Enter"),
    }
}

fn menu(now: Situation) -> &'static str {
    now.legend(Duty::Command(Command::Menu)).unwrap_or("Menu")
}

fn how_to_move(now: Situation) -> String {
    match now.device {
        Device::Keyboard => format!(
            "Steer with the arrows and place with {}, or click a square",
            trigger(now)
        ),
        Device::Pad => format!(
            "Steer with the D-pad or the stick, and place with {}",
            trigger(now)
        ),
        Device::Mouse => "Click a square to place a disc".to_owned(),
        Device::Touch => "Tap a square to place a disc".to_owned(),
    }
}

/// What to say when there is no message.
pub fn prompt(now: Situation) -> Option<String> {
    let companion = now.session.othello()?;
    let is_pointing = matches!(now.device, Device::Mouse | Device::Touch);
    let moves = companion.record().map_or(0, |record| record.moves().len());
    Some(match companion.phase() {
        Phase::AskingPlayers => match now.device {
            Device::Keyboard => format!("Type 1 or 2, then Enter. {} opens the menu", menu(now)),
            Device::Pad => format!(
                "Press 1 or 2, then GO, with {}. {} opens the menu",
                trigger(now),
                menu(now)
            ),
            _ => "Choose one player or two".to_owned(),
        },
        Phase::HumanTurn(_) if companion.must_pass() && is_pointing => {
            "You have no move, and must pass".to_owned()
        }
        Phase::HumanTurn(_) if companion.must_pass() => {
            format!("You have no move. Press {} to pass", trigger(now))
        }
        Phase::HumanTurn(_) if moves < FIRST_MOVES => how_to_move(now),
        Phase::GameOver if is_pointing => return None,
        Phase::GameOver => match now.legend(Duty::Command(Command::Review)) {
            Some(key) => format!(
                "Press {key} for a review, or {} to play again",
                trigger(now)
            ),
            None => format!(
                "Press {} for a review, or {} to play again",
                menu(now),
                trigger(now)
            ),
        },
        _ => return None,
    })
}

pub fn in_review(now: Situation) -> String {
    match now.device {
        Device::Keyboard => {
            "← → step through the game, ↑ ↓ go to the costliest moves, Backspace closes"
        }
        Device::Pad => {
            "← → step through the game, ↑ ↓ go to the costliest moves, the right button closes"
        }
        Device::Mouse | Device::Touch => {
            "The graph shows who would win with best play. Press it to go there"
        }
    }
    .to_owned()
}

pub fn on_resuming(now: Situation) -> String {
    match now.session.companion.as_ref().and_then(Companion::record) {
        Some(_) => format!(
            "Going on with your game. For a new game, press {}",
            menu(now)
        ),
        None => format!(
            "Going on where you left off. For a new game, press {}",
            menu(now)
        ),
    }
}

/// The paragraphs that the help starts with.
pub fn how_to_play(now: Situation) -> Vec<String> {
    let session = now.session;
    if session.othello().is_some() || session.machine.is_loading() {
        vec![
            "Place a disc so that a line of the other side's lies between it and one of yours. They all turn over. Whoever has more discs at the end wins; corners never turn.".to_owned(),
            format!("White moves first. {}.", how_to_move(now)),
            "With no move you must pass, and you may at any time. Two passes in a row end the game, which is saved after every move.".to_owned(),
        ]
    } else if session.legends == Legends::Basic {
        vec![
            "This is BASIC. Type a numbered line to store it, LIST to see the program and RUN to start it. Keywords are typed letter by letter, and Ctrl+V pastes.".to_owned(),
            "At the prompt, the up arrow brings back a line, and the menu saves the program to tape. The mouse is the light pen.".to_owned(),
        ]
    } else {
        vec![
            "Choose a game and answer its questions with the digits, on the keyboard or the on-screen keypad. Enter is the = key.".to_owned(),
            format!("The arrows or a pad are the joystick, and {} is the trigger.", trigger(now)),
        ]
    }
}
