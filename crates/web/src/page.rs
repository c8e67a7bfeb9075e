//! Runs the player: its pace, picture, sound and requests.

use std::time::Duration;

use machine::{Setup, Tape};
use player::{Begin, Event, Host, Pace, Player, Request, Settings, Start, installed_roms};
use wasm_bindgen::prelude::*;

use crate::browser::Browser;
use crate::host::WebHost;
use crate::workbench::Editor;

/// How much of each frame's time may go into running ahead.
const RUN_AHEAD_TIME: Duration = Duration::from_millis(11);
/// Before the first gesture there is no sound to keep up, so a tape loads with fewer pictures.
const SILENT_RUN_AHEAD_TIME: Duration = Duration::from_millis(60);
/// The words for a screen reader are renewed every so many ticks.
const DESCRIBING_TICKS: u32 = 6;

/// The player, as the worker sees it.
#[wasm_bindgen]
pub struct Page {
    pub(crate) player: Player,
    pub(crate) host: WebHost,
    pub(crate) editor: Option<Editor>,
    pace: Pace,
    /// Width, height, and pixels to one of CSS's.
    view: (u32, u32, f32),
    is_full_screen: bool,
    ticks: u32,
}

#[wasm_bindgen]
impl Page {
    /// Goes on with the entry that the tab remembers, or else the last one, or else starts our game.
    pub async fn start(browser: Browser, remembered: Option<String>) -> Result<Page, JsError> {
        let reporter = browser.clone();
        std::panic::set_hook(Box::new(move |info| reporter.fail(&info.to_string())));

        let host = WebHost::new(browser);
        let storage = &*host.storage;
        let mut setup = Setup::default();
        // If storage fails, the player says so.
        for rom in installed_roms(storage).await.unwrap_or_default().values() {
            setup.install(rom);
        }
        let (settings, complaint) = match Settings::open(storage).await {
            Ok(settings) => (settings, None),
            Err(error) => (Settings::default(), Some(error.to_string())),
        };
        let start = Start {
            setup,
            settings,
            begin: Begin::Last(remembered),
            ..Start::default()
        };
        let mut player = Player::new(Box::new(host.clone()), storage, start).await?;
        // A page cannot start so.
        if player.settings().window.full_screen {
            player.handle(Event::FullScreen(false));
        }
        if let Some(complaint) = complaint {
            player.handle(Event::Warning(complaint));
        }
        Ok(Self {
            player,
            pace: Pace::new(host.now()),
            host,
            editor: None,
            view: (0, 0, 1.0),
            is_full_screen: false,
            ticks: 0,
        })
    }

    /// Does all that is due, and gives the milliseconds until more is. `level` is the sound
    /// queue's, as a multiple of its target.
    pub fn step(&mut self, level: Option<f64>) -> f64 {
        let (now, before) = (self.host.now(), self.ticks);
        let deadline = now + level.map_or(SILENT_RUN_AHEAD_TIME, |_| RUN_AHEAD_TIME);
        while self.pace.take_frame(now, level) {
            let samples = self.player.tick(deadline);
            self.host.browser.play(samples.to_vec());
            self.ticks += 1;
        }
        if self.ticks != before {
            self.draw();
            self.pass_on_requests();
        }
        if before / DESCRIBING_TICKS != self.ticks / DESCRIBING_TICKS {
            self.describe();
            self.update_editor();
        }
        self.host.work(self.pace.due());
        let wait = self.pace.due().saturating_sub(self.host.now());
        wait.as_secs_f64() * 1000.0
    }

    /// Starts the clock afresh, after a pause.
    pub fn resume(&mut self) {
        self.pace = Pace::new(self.host.now());
    }

    /// Saves at once whatever the user has changed.
    pub fn save(&mut self) {
        self.player.save();
    }

    /// The browser has closed the database, and may have emptied it.
    pub fn lose_storage(&mut self) {
        self.player.handle(Event::StorageLost);
    }

    /// Whether closing the tab would lose work that storage has refused, or has yet to take.
    pub fn would_lose_work(&self) -> bool {
        self.player.would_lose_work() || self.player.is_storing_work()
    }

    /// Draws on a canvas that has just been given this size, and so cleared.
    pub fn resize(&mut self, width: u32, height: u32, scale: f32) {
        self.view = (width, height, scale);
        let frame = self.player.draw(width, height, scale);
        self.host.browser.show(frame.rgba, 0);
    }

    /// Makes sound for this device.
    pub fn set_sample_rate(&mut self, rate: u32) {
        self.player.set_sample_rate(rate);
    }

    /// The page has become full screen, or is not.
    pub fn set_full_screen(&mut self, is_full_screen: bool) {
        self.is_full_screen = is_full_screen;
        self.player.handle(Event::FullScreen(is_full_screen));
    }

    /// The canvas's x and y of a square, a button or a menu's row.
    pub fn place_of(&self, label: &str) -> Option<Vec<f32>> {
        self.player.place_of(label).map(|(x, y)| vec![x, y])
    }

    /// The sixtieths of a second that have been run.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    fn draw(&mut self) {
        let (width, height, scale) = self.view;
        let frame = self.player.draw(width, height, scale);
        if let Some(rows) = frame.changed.filter(|rows| !rows.is_empty()) {
            let at = |row: u32| (4 * width * row) as usize;
            let bytes = &frame.rgba[at(rows.start)..at(rows.end)];
            self.host.browser.show(bytes, rows.start);
        }
    }

    fn describe(&mut self) {
        let (browser, narration) = (&self.host.browser, self.player.narration());
        browser.describe("title", &self.player.title());
        browser.describe("screen-text", &self.player.machine().text());
        browser.describe("status", &narration.status);
        browser.describe("saved", narration.saved);
        browser.describe("moves", &narration.moves);
        browser.describe("menu", &narration.menu);
    }

    fn pass_on_requests(&mut self) {
        let browser = self.host.browser.clone();
        for request in self.player.take_requests() {
            match request {
                Request::Copy(text) => browser.ask("copy", &text),
                Request::Share(listing) => browser.ask("share", &listing),
                Request::PickFile => browser.ask("pick", ""),
                Request::EditText(text) => browser.ask("edit", &text),
                Request::Remember { file, is_whole } => {
                    browser.ask("remember", &file);
                    if is_whole {
                        browser.ask("leave-link", "");
                    }
                }
                Request::SideA => browser.ask("side-a", Tape::SIDE_A_NAME),
                Request::Download(name, bytes) => browser.download(&name, bytes),
                Request::FocusEditor => self.focus_editor(),
                Request::Quit | Request::Edit { .. } => {}
            }
        }
        let is_wanted = self.player.settings().window.full_screen;
        if is_wanted != std::mem::replace(&mut self.is_full_screen, is_wanted) {
            browser.ask(if is_wanted { "full-screen" } else { "window" }, "");
        }
    }
}
