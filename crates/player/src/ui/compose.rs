//! Decides what the scene is to hold.

use machine::SectionKind;

use super::Ui;
use super::menu::Menu;
use crate::input::{Command, Device};
use crate::library::brief;
use crate::scene::{Cassette, Layout, Message, Panel, PictureStyle, PushButton, Scene, Target};
use crate::session::Companion;

/// A timeline is moved in so many steps, and the reels so many times a second.
const TIMELINE_STEPS: f64 = 2000.0;
const REEL_STEPS_A_SECOND: f64 = 10.0;

impl Ui {
    pub fn scene(&self, layout: &Layout) -> Scene {
        let (overlays, companion) = (&self.overlays, &self.session.companion);
        let hover = self.pointers.hover(layout);
        let prompt = || {
            self.prompt(hover).map(|text| Message {
                text,
                is_warning: false,
            })
        };
        let trouble = || {
            let way_out = format!("{} has \"Save elsewhere\"", self.controls().menu);
            let text = format!(
                "{}. {way_out}",
                self.trouble().filter(|_| overlays.menu().is_none())?
            );
            Some(Message {
                text,
                is_warning: true,
            })
        };
        // In a cartridge's game it would flicker.
        let shows_saving = self.machine().dialect().is_some() && !self.autosave.label.is_untouched;
        Scene {
            is_saved: shows_saving && self.is_saved(),
            style: self.picture_style(),
            is_bare: overlays.is_bare && overlays.review.is_none(),
            is_touched: self.device == Device::Touch,
            hover,
            board: self.framing.board().filter(|_| overlays.review.is_none()),
            shot: self.framing.shot,
            marks: companion.marks(overlays.hint.as_ref(), self.settings.play.referee),
            panel: self.panel(),
            deck: self.cassette(),
            line: self
                .messages
                .shown()
                .cloned()
                .or_else(trouble)
                .or_else(prompt),
            badge: match self.held_command() {
                Some(Command::Rewind) => Some("◀◀ Rewind"),
                _ if overlays.is_paused => Some("Paused"),
                Some(_) => Some("▶▶ Fast"),
                None => self.session.recording.is_on().then_some("● Recording"),
            },
            menu: overlays.menu().map(Menu::view),
        }
    }

    pub(super) fn picture_style(&self) -> PictureStyle {
        PictureStyle::new(
            self.settings.window.picture,
            self.machine().dialect().is_some(),
        )
    }

    fn panel(&self) -> Option<Panel> {
        let (overlays, companion) = (&self.overlays, &self.session.companion);
        match (&overlays.review, &overlays.keypad) {
            (Some(review), _) => Some(Panel::Review(review.panel(companion))),
            (_, Some(keypad)) => Some(Panel::Keypad(keypad.clone())),
            // A page has an editor of its own in its place.
            _ if let Some(workbench) = &overlays.workbench
                && self.is_desktop()
                && !overlays.is_bare =>
            {
                Some(Panel::Workbench(workbench.panel()))
            }
            _ if overlays.is_bare || self.machine().is_loading() => None,
            _ if companion.is_present() || self.framing.awaits_game() => {
                let mut game = companion.panel(brief(&self.autosave.label.name).to_owned());
                game.lines_back = self.pointers.lines_back(game.moves.len());
                Some(Panel::Game(game))
            }
            _ => (overlays.wants_stick(self.device))
                .then(|| Panel::Stick(self.controllers.touched(), self.controllers.knob())),
        }
    }

    fn cassette(&self) -> Option<Cassette> {
        if let Some(percent) = self.reading.as_ref().map(|it| it.task.percent()) {
            return Some(Cassette {
                sections: vec![(0.0, percent as f32 / 100.0, SectionKind::Program)],
                position: percent as f32 / 100.0,
                turn: (percent % 6) as u8,
                counter: format!("{percent}%"),
                is_reading: true,
                button: PushButton::new("Cancel", Target::Cancel),
            });
        }
        let deck = self.machine().deck();
        let tape = deck.tape()?;
        let share = |seconds: f64| {
            ((seconds / tape.seconds().max(1e-3) * TIMELINE_STEPS).round() / TIMELINE_STEPS) as f32
        };
        let steps = (deck.seconds() * REEL_STEPS_A_SECOND).floor();
        let sections = tape.sections().iter();
        let label = if deck.is_playing() {
            "Stop tape"
        } else {
            "Play tape"
        };
        Some(Cassette {
            sections: sections
                .map(|it| (share(it.start), share(it.end), it.kind))
                .collect(),
            position: share(steps / REEL_STEPS_A_SECOND),
            turn: (steps as u64 % 6) as u8,
            counter: machine::counter(deck.seconds()),
            is_reading: false,
            button: PushButton::new(label, Target::Do(Command::PlayTape))
                .urged(self.are_rules_next()),
        })
    }
}
