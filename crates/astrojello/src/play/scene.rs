//! What is to be shown over the picture, as plain data. [`super::view`] draws it.

use std::fmt::Debug;

use harness::referee::Phase;

use super::command::Command;
use super::controllers::Part;
use super::keypad::Keypad;
use super::menu::Page;
use super::messages::Message;
use super::settings::{Bindings, Settings};
use super::{App, files};
use crate::commands::tape_counter;

#[derive(PartialEq)]
pub struct Scene {
    pub panel: Option<Panel>,
    pub keypad: Option<Keypad>,
    /// Centres of squares in the picture's pixels, and whether each is the hint.
    pub marks: Vec<(f32, f32, bool)>,
    /// What is being waited for, and how many percent of it are done.
    pub progress: Option<(String, u32)>,
    pub badge: Option<String>,
    pub messages: Vec<Message>,
}

#[derive(PartialEq)]
pub enum Panel {
    Menu {
        title: String,
        rows: Vec<(String, String)>,
        selected: usize,
    },
    /// Rows of what, pad and keyboard.
    Help(Vec<[String; 3]>),
}

impl App {
    pub(super) fn scene(&self) -> Scene {
        let panel = self.menus.last().map(|menu| match menu.page {
            Page::Help => Panel::Help(help(&self.settings)),
            _ => Panel::Menu {
                title: menu.page.title(),
                rows: self
                    .rows(&menu.page)
                    .into_iter()
                    .map(|row| (row.label, row.detail))
                    .collect(),
                selected: menu.selected,
            },
        });
        Scene {
            panel,
            keypad: self.keypad.clone(),
            marks: self.marks(),
            progress: self
                .progress()
                .map(|(label, done)| (label, (100.0 * done) as u32)),
            badge: self.badge(),
            messages: self.messages.shown(),
        }
    }

    fn marks(&self) -> Vec<(f32, f32, bool)> {
        let watcher = &self.session.watcher;
        if !matches!(watcher.phase(), Phase::HumanTurn(_)) {
            return Vec::new();
        }
        let hint = self.hint.map(|hint| hint.0);
        let squares = watcher
            .legal_squares()
            .into_iter()
            .filter(|&square| self.settings.play.referee || hint == Some(square));
        let mark = |square| {
            watcher
                .square_centre(square)
                .map(|(x, y)| (x as f32, y as f32, hint == Some(square)))
        };
        squares.filter_map(mark).collect()
    }

    fn progress(&self) -> Option<(String, f32)> {
        if let Some(opening) = &self.opening {
            return Some((format!("Reading {}", opening.name), opening.progress()));
        }
        let machine = &self.session.machine;
        let tape = machine.deck().tape().filter(|_| machine.is_loading())?;
        Some((
            format!("Loading {}", files::short_name(tape.name())),
            machine.deck().progress().unwrap_or(0.0),
        ))
    }

    fn badge(&self) -> Option<String> {
        let machine = &self.session.machine;
        let seconds = machine.deck().seconds() as u64;
        let badge = if self.is_holding(Command::Rewind) {
            "◀◀ Rewind"
        } else if self.is_paused {
            "Paused"
        } else if self.is_holding(Command::FastForward) {
            "▶▶ Fast"
        } else if machine.deck().is_playing() && !machine.is_loading() {
            return Some(format!("▶ Tape {}", tape_counter(seconds)));
        } else {
            return None;
        };
        Some(badge.to_owned())
    }

    /// The first key that is bound to a command.
    pub(super) fn key_name(&self, command: Command) -> String {
        names(&self.settings.keys.commands, &[command], 1)
    }
}

pub fn first_hint(settings: &Settings) -> String {
    let (keys, pad) = (&settings.keys.commands, &settings.pad.commands);
    let menu = [
        names(pad, &[Command::Menu], 1),
        names(keys, &[Command::Menu], 1),
    ]
    .join(" or ");
    format!(
        "{menu}: menu.  {}: controls.",
        names(keys, &[Command::Help], 1)
    )
}

fn help(settings: &Settings) -> Vec<[String; 3]> {
    const STICK: [Part; 4] = [Part::Up, Part::Left, Part::Down, Part::Right];
    const KNOB: [Part; 2] = [Part::KnobLeft, Part::KnobRight];
    let (pad, hands) = (&settings.pad, settings.keys.hands());
    let keys = |parts: &[Part], most: usize| {
        format!(
            "{}   2nd: {}",
            names(hands[0], parts, most),
            names(hands[1], parts, most)
        )
    };
    let triggers = pad.hand.get(&Part::Trigger).map_or(0, Vec::len);
    let trigger = if triggers > 3 {
        "Face or shoulder button".to_owned()
    } else {
        names(&pad.hand, &[Part::Trigger], 3)
    };
    let mut rows = vec![
        [
            "Joystick".to_owned(),
            "D-pad or left stick".to_owned(),
            keys(&STICK, 1),
        ],
        ["Trigger".to_owned(), trigger, keys(&[Part::Trigger], 3)],
        ["Knob".to_owned(), "Right stick".to_owned(), keys(&KNOB, 1)],
        [
            "Choose, go back".to_owned(),
            "South, East".to_owned(),
            "Enter, Backspace".to_owned(),
        ],
    ];
    let command_row = |&command: &Command| {
        let (on_pad, on_keys) = (
            names(&pad.commands, &[command], 1),
            names(&settings.keys.commands, &[command], 2),
        );
        let is_in_menu =
            on_pad.is_empty() && !matches!(command, Command::BasicHalt | Command::BasicPause);
        let is_bound = !(on_pad.is_empty() && on_keys.is_empty());
        is_bound.then(|| {
            [
                command.label().to_owned(),
                if is_in_menu {
                    "in the menu".to_owned()
                } else {
                    on_pad
                },
                on_keys,
            ]
        })
    };
    rows.extend(settings.keys.commands.keys().filter_map(command_row));
    rows
}

/// The first few inputs of each target, as they are printed on keyboards and pads.
fn names<Target: Ord, Input: Debug>(
    bindings: &Bindings<Target, Input>,
    targets: &[Target],
    most: usize,
) -> String {
    let printed = |input: &Input| {
        let name = format!("{input:?}");
        let printed = match name.as_str() {
            "ArrowUp" => "↑",
            "ArrowDown" => "↓",
            "ArrowLeft" => "←",
            "ArrowRight" => "→",
            "ControlLeft" | "ControlRight" => "Ctrl",
            "BracketLeft" => "[",
            "BracketRight" => "]",
            "Backquote" => "` (left of 1)",
            "Escape" => "Esc",
            "LeftThumb" => "Press left stick",
            "RightThumb" => "Press right stick",
            other => other.trim_start_matches("Key").trim_start_matches("Digit"),
        };
        printed.to_owned()
    };
    let inputs = targets
        .iter()
        .filter_map(|target| bindings.get(target))
        .flat_map(|inputs| inputs.iter().take(most));
    let mut names: Vec<String> = inputs.map(printed).collect();
    names.dedup();
    names.join(if targets.len() > 1 { " " } else { ", " })
}
