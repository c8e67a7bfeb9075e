//! Passes events in, and frames and sound out.

use std::time::Duration;

use crate::host::{Host, Request};
use crate::input::Event;
use crate::library::Settings;
use crate::ui::{Narration, Start, Ui};
use crate::view::{self, Frame, View};

/// Everything in the window or on the page.
pub struct Player {
    ui: Ui,
    view: View,
}

impl Player {
    /// Fails if the ROMs do not suit what is to be started.
    pub fn new(host: Box<dyn Host>, start: Start) -> Result<Self, machine::Error> {
        Ok(Self {
            ui: Ui::new(host, start, view::screenshot)?,
            view: View::default(),
        })
    }

    /// Takes in what the user did.
    pub fn handle(&mut self, event: Event) {
        self.ui.handle(event, self.view.layout());
    }

    /// Runs a sixtieth of a second, and returns its sound. Running ahead stops at `deadline`, on
    /// the host's clock.
    pub fn tick(&mut self, deadline: Duration) -> &[i16] {
        self.ui.tick(deadline, self.view.layout())
    }

    /// Whether [`Player::draw`] would draw anything new, at the same size.
    pub fn looks_different(&self) -> bool {
        let scene = self.ui.scene(self.view.layout());
        !self.view.shows(self.ui.machine().picture(), &scene)
    }

    /// The frame, at a size in pixels, of which `scale` make one of a desktop's.
    pub fn draw(&mut self, width: u32, height: u32, scale: f32) -> Frame<'_> {
        let (scene, picture) = (
            self.ui.scene(self.view.layout()),
            self.ui.machine().picture(),
        );
        let changed = self.view.draw((width, height, scale), picture, scene);
        self.ui.note_drawn(self.view.layout());
        let rgba = self.view.rgba();
        Frame { rgba, changed }
    }

    /// Where something was drawn last: a square, a button, a row or a key by its label, or the
    /// `stick`, `trigger`, `knob`, `timeline` or `graph`.
    pub fn place_of(&self, label: &str) -> Option<(f32, f32)> {
        self.view.layout().place_of(label)
    }

    /// What the host is to do, each thing once.
    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.ui.requests)
    }

    /// A title for the window, with the state of any game.
    pub fn title(&self) -> String {
        self.ui.title()
    }

    /// The text on the console's screen, a line per row.
    pub fn screen_text(&self) -> String {
        self.ui.machine().text()
    }

    /// What is around the picture, in words.
    pub fn narration(&self) -> Narration {
        Narration::of(&self.ui.scene(self.view.layout()))
    }

    /// The settings as they are now.
    pub fn settings(&self) -> &Settings {
        &self.ui.settings
    }

    /// Gives crash reports the labels of the program that is running, or is about to.
    pub fn set_symbols(&mut self, symbols: debugger::Symbols) {
        self.ui.session.crashes.set_symbols(symbols);
    }

    /// Makes sound for a new device.
    pub fn set_sample_rate(&mut self, rate: u32) {
        self.ui.session.set_sample_rate(rate);
    }

    /// Saves the game now, for the next start to go on from.
    pub fn save(&mut self) {
        self.ui.save();
    }

    /// Saves the game, and whatever is still being recorded.
    pub fn close(&mut self) {
        self.ui.session.recording.end();
        self.ui.save();
    }
}
