//! Tells the user what to do next, naming the buttons of the device in their hands.

use machine::SectionKind;

use super::Ui;
use crate::input::{Action, Command, Device, KeypadLayout, Part};
use crate::library::short_name;
use crate::othello::Controls;
use crate::scene::Target;
use crate::session::Companion;

/// A page never gets these.
const BROWSERS_KEYS: [&str; 3] = ["F5", "F11", "F12"];

impl Ui {
    /// The button or key for an action, on the device in the user's hands.
    pub(super) fn legend(&self, action: impl Into<Action>) -> Option<&'static str> {
        let legends = match self.device {
            Device::Pad => self.settings.pad.legends(action.into()),
            Device::Keyboard | Device::Mouse => self.keys_for(action.into()),
            Device::Touch => return None,
        };
        legends.first().copied()
    }

    /// The keys for an action, of those that this host gets.
    pub(super) fn keys_for(&self, action: Action) -> Vec<&'static str> {
        let mut legends = self.settings.keys.legends(action);
        legends.retain(|legend| self.is_desktop() || !BROWSERS_KEYS.contains(legend));
        legends
    }

    pub(super) fn controls(&self) -> Controls {
        let menu = self.legend(Command::Menu).unwrap_or("Menu");
        Controls {
            device: self.device,
            trigger: match self.device {
                Device::Pad => "a face button",
                Device::Touch => "Trigger",
                _ => self
                    .legend(Action::Hand(0, Part::Trigger))
                    .unwrap_or("Enter"),
            },
            menu,
            review: self.legend(Command::Review).unwrap_or(menu),
        }
    }

    /// What is said when there is no message.
    pub(super) fn prompt(&self, hover: Option<Target>) -> Option<String> {
        let (overlays, companion) = (&self.overlays, &self.session.companion);
        let pointed = match hover {
            Some(Target::Cell(cell)) => Some(cell),
            _ => None,
        };
        let typed = self.session.typing.keyboard.pending();
        let rules = self
            .are_rules_next()
            .then(|| match self.legend(Command::PlayTape) {
                Some(key) => format!("Play tape ({key}): hear the rules"),
                None => "Play tape: hear the rules".to_owned(),
            });
        match (overlays.hint.as_ref()).and_then(|hint| hint.words(pointed, companion)) {
            _ if overlays.menu().is_some() => None,
            _ if let Some(review) = &overlays.review => {
                Some(self.controls().how_to_review(review.is_retrying()))
            }
            _ if overlays.is_paused && self.reading.is_none() => self.how_to_go_on(),
            Some(advice) => Some(advice),
            None if !typed.is_empty() => Some(format!("{typed}_")),
            None if overlays.is_bare => None,
            None => self.waiting_for().or_else(|| self.how_to_answer()).or(
                match (companion.prompt(self.controls()), rules) {
                    (Some(prompt), Some(rules)) => Some(format!("{prompt}.  {rules}")),
                    (prompt, rules) => prompt.or(rules),
                },
            ),
        }
    }

    fn waiting_for(&self) -> Option<String> {
        if let Some(reading) = &self.reading {
            let cancel = self
                .legend(Command::Menu)
                .map(|key| format!(". {key} cancels"));
            return Some(format!(
                "Reading {}{}",
                reading.name,
                cancel.unwrap_or_default()
            ));
        }
        let tape = self
            .machine()
            .deck()
            .tape()
            .filter(|_| self.machine().is_loading())?;
        Some(format!("Loading {}", short_name(tape.name())))
    }

    /// Whether the next thing on a stopped tape is speech that follows a program, whose game is
    /// not over yet.
    pub(super) fn are_rules_next(&self) -> bool {
        let deck = self.machine().deck();
        let is_stopped = !deck.is_playing() && !self.machine().is_loading();
        let tape = deck.tape().filter(|tape| is_stopped && tape.has_sound());
        let sections = tape.map_or(&[][..], |tape| tape.sections());
        let (past, coming) =
            sections.split_at(sections.partition_point(|it| it.start < deck.seconds()));
        let next = coming.iter().find(|it| it.kind != SectionKind::Damage);
        !self.session.companion.is_over()
            && past.iter().any(|it| it.kind == SectionKind::Program)
            && next.is_some_and(|it| it.kind == SectionKind::Speech)
    }

    /// How to undo "Hide or show panels".
    pub(super) fn how_to_get_panels(&self) -> String {
        match (self.legend(Command::Panels), self.legend(Command::Menu)) {
            (Some(key), _) => format!("{key} brings the panels back"),
            (None, Some(menu)) => format!("{menu} has \"Show the panels\""),
            (None, None) => "Tap beside the picture for \"Show the panels\"".to_owned(),
        }
    }

    /// The paragraphs that the help starts with.
    pub(super) fn how_to_play(&self) -> Vec<String> {
        if self.session.companion.is_present() || self.machine().is_loading() {
            let mut paragraphs = self.controls().how_to_play();
            paragraphs.push(self.how_to_get_advice());
            paragraphs
        } else if self.session.typing.layout == KeypadLayout::Basic {
            self.how_to_use_basic()
        } else {
            self.how_to_play_a_cartridge()
        }
    }

    fn how_to_get_advice(&self) -> String {
        let keys = self
            .legend(Command::Hint)
            .zip(self.legend(Command::TakeBack));
        match (self.device, keys) {
            (Device::Touch, _) => "Hint scores each square; hold one to read why.".to_owned(),
            (Device::Mouse, _) => "Hint scores each square; point at one to read why.".to_owned(),
            (_, Some((hint, back))) => {
                format!("{hint} gives a hint, and {back} takes a move back.")
            }
            (_, None) => format!("{} has Hint and Take back.", self.controls().menu),
        }
    }

    /// Whether the user has no keyboard at hand, and so how they get the keypad.
    fn how_to_get_keypad(&self) -> Option<String> {
        match (self.device, self.legend(Command::Keypad)) {
            (Device::Keyboard | Device::Mouse, _) => None,
            (Device::Touch, _) => Some("The button with nine dots opens the keypad.".to_owned()),
            (Device::Pad, button) => Some(format!(
                "{} opens the keypad.",
                button.unwrap_or("The menu")
            )),
        }
    }

    fn how_to_use_basic(&self) -> Vec<String> {
        let basic = "This is BASIC. Enter a numbered line to store it, LIST to see the program and RUN to start it. The menu saves it to tape.";
        let typing = match self.how_to_get_keypad() {
            Some(keypad) => format!("{keypad} A keyword is not spelled: press WORDS, then its key. For a letter, first press the shift of its colour. GO ends a line."),
            None => "Keywords are typed letter by letter, and Ctrl+V pastes. At the prompt, the up arrow brings back a line. The mouse is the light pen.".to_owned(),
        };
        vec![basic.to_owned(), typing]
    }

    fn how_to_play_a_cartridge(&self) -> Vec<String> {
        let answering = match self.how_to_get_keypad() {
            Some(keypad) => {
                format!("{keypad} Answer a game's questions with its digits and its = key.")
            }
            None => "Choose a game and answer its questions with the digits. Enter is the = key."
                .to_owned(),
        };
        let trigger = self.controls().trigger;
        let playing = match self.device {
            Device::Touch => {
                "The stick, the trigger and the knob on the screen are the hand control.".to_owned()
            }
            Device::Pad => format!(
                "The D-pad or the left stick is the joystick, and {trigger} is the trigger."
            ),
            _ => format!("The arrows are the joystick, and {trigger} is the trigger."),
        };
        vec![answering, playing]
    }
}
