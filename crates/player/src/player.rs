//! Passes events in, and frames and sound out.

use std::path::Path;
use std::time::Duration;

use crate::host::{Host, Request, Storage};
use crate::input::Event;
use crate::library::Settings;
use crate::session::ScriptFile;
use crate::ui::{Editing, EditorView, Narration, Start, Ui};
use crate::view::{self, Frame, View};

/// Everything in the window or on the page.
pub struct Player {
    ui: Ui,
    view: View,
}

impl Player {
    /// `storage` is the host's, and shares its locks. Fails if the ROMs do not suit what is to be
    /// started.
    pub async fn new(
        host: Box<dyn Host>,
        storage: &dyn Storage,
        start: Start,
    ) -> Result<Self, machine::Error> {
        Ok(Self {
            ui: Ui::new(host, storage, start, view::screenshot).await?,
            view: View::default(),
        })
    }

    /// Takes in what the user did.
    pub fn handle(&mut self, event: Event) {
        self.ui.handle(event, self.view.layout());
    }

    /// Takes in what the user did in the host's own editor.
    pub fn edit(&mut self, editing: Editing) {
        self.ui.edit(editing);
    }

    /// What that editor is to show, while the workbench is open.
    pub fn editor_view(&self) -> Option<EditorView<'_>> {
        self.ui.editor_view()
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

    /// All that has such a label, with the left, top, right and bottom of where it can be pressed.
    /// What lies on top comes last.
    pub fn targets(&self) -> Vec<(String, [f32; 4])> {
        let targets = self.view.layout().targets.iter();
        let labelled = targets.filter(|(.., label)| !label.is_empty());
        labelled
            .map(|(it, _, label)| (label.clone(), [it.x, it.y, it.x + it.width, it.bottom()]))
            .collect()
    }

    /// What the host is to do, each thing once.
    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.ui.requests)
    }

    /// A title for the window, with the state of any game.
    pub fn title(&self) -> String {
        self.ui.title()
    }

    /// What is running.
    pub fn machine(&self) -> &machine::Machine {
        self.ui.machine()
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

    /// Before the first tick, has all that the user does written as a script. If the player began
    /// with a `file`, that is its path, all that is in it, and the index of what was started.
    pub fn record(
        &mut self,
        script: Box<dyn ScriptFile>,
        file: Option<(&Path, &[machine::Choice], usize)>,
    ) {
        self.ui.record(script, file);
    }

    /// Makes sound for a new device.
    pub fn set_sample_rate(&mut self, rate: u32) {
        self.ui.session.set_sample_rate(rate);
    }

    /// Whether all that the user has done is in storage.
    pub fn is_saved(&self) -> bool {
        self.ui.is_saved()
    }

    /// Whether closing now would lose work that storage has refused.
    pub fn would_lose_work(&self) -> bool {
        self.ui.would_lose_work()
    }

    /// Whether work is still on its way to storage, for a host that cannot wait as it closes.
    pub fn is_storing_work(&self) -> bool {
        self.ui.is_storing_work()
    }

    /// Saves at once whatever the user has changed. That is done when the host has run the
    /// [jobs](Host::store) that it has been given so far.
    pub fn save(&mut self) {
        self.ui.save();
    }

    /// As [`Player::save`], with whatever is still being recorded.
    pub fn close(&mut self) {
        self.ui.close();
    }

    /// Logs what has come of those jobs, when there will be no more ticks.
    pub fn finish(&mut self) {
        self.ui.finish();
    }
}
