//! Plays through [`App`], with events injected just above gilrs and winit.

mod keyboard;
mod overlays;
mod pad;

use std::time::Duration;

use gilrs::Button;
use tempfile::TempDir;
use winit::keyboard::KeyCode;

use super::*;

/// Someone at the window.
struct User {
    app: App,
    home: TempDir,
    /// Everything heard so far.
    heard: Vec<i16>,
}

impl User {
    /// Opens the window on a listing, or on our game.
    fn open(listing: Option<&str>, authentic: bool) -> Self {
        let home = tempfile::tempdir().unwrap();
        let options = MachineArgs {
            own_roms: true,
            authentic,
            ..MachineArgs::default()
        };
        let file = listing.map(|_| home.path().join("listing.txt"));
        if let Some((file, listing)) = file.as_ref().zip(listing) {
            std::fs::write(file, listing).unwrap();
        }
        let choices = options.open(file.as_deref()).unwrap();
        let settings = Settings::open(Some(home.path().join("settings.toml"))).unwrap();
        let app = App::new(options, choices, settings, Some(home.path().to_owned())).unwrap();
        Self {
            app,
            home,
            heard: Vec::new(),
        }
    }

    fn at_the_prompt() -> Self {
        let mut user = Self::open(Some("10 CLEAR"), false);
        user.wait(60);
        user
    }

    /// With a pad, at White's first turn against the computer.
    fn in_a_game() -> Self {
        let mut user = Self::open(None, false);
        user.app
            .handle(Event::Pad(0, PadEvent::Connected("Pad".to_owned())));
        user.answer_one_player();
        user
    }

    fn answer_one_player(&mut self) {
        self.until(600, |app| app.keypad.is_some());
        self.taps(&[Button::South, Button::South]);
        self.until_my_turn();
        assert!(self.app.keypad.is_none());
    }

    fn wait(&mut self, ticks: u32) {
        for _ in 0..ticks {
            // Far enough off that no test depends on how fast it runs.
            self.heard
                .extend(self.app.tick(Instant::now() + Duration::from_hours(1)));
        }
    }

    /// Waits for something, and says how many ticks it took.
    #[track_caller]
    fn until(&mut self, most_ticks: u32, is_so: impl Fn(&App) -> bool) -> u32 {
        for ticks in 0..most_ticks {
            if is_so(&self.app) {
                return ticks;
            }
            self.wait(1);
        }
        panic!(
            "waited in vain in {:?}:\n{}",
            self.watcher().phase(),
            self.machine().text()
        );
    }

    #[track_caller]
    fn until_my_turn(&mut self) {
        self.until(1800, |app| {
            matches!(app.session.watcher.phase(), Phase::HumanTurn(_))
                && app.session.watcher.cursor().is_some()
        });
    }

    /// Waits for the thread that is reading a file.
    fn until_opened(&mut self) {
        while self
            .app
            .opening
            .as_ref()
            .is_some_and(|opening| !opening.is_finished())
        {
            std::thread::yield_now();
        }
        self.wait(1);
    }

    fn machine(&self) -> &Machine {
        &self.app.session.machine
    }

    fn watcher(&self) -> &harness::referee::Watcher {
        &self.app.session.watcher
    }

    fn frames(&self) -> u64 {
        self.machine().console().frames()
    }

    fn was_told(&self, phrase: &str) -> bool {
        self.app
            .messages
            .shown()
            .iter()
            .any(|message| message.text.contains(phrase))
    }

    fn button(&mut self, button: Button, is_down: bool) {
        self.app
            .handle(Event::Pad(0, PadEvent::Button(button, is_down)));
    }

    fn taps(&mut self, buttons: &[Button]) {
        for &button in buttons {
            self.button(button, true);
            self.wait(4);
            self.button(button, false);
            self.wait(4);
        }
    }

    /// Taps the cursor from e4 to a column and a row, without waiting for it, and pulls the trigger.
    fn play_at(&mut self, column: i32, row: i32) {
        for (steps, back, on) in [
            (column - 4, Button::DPadLeft, Button::DPadRight),
            (row - 3, Button::DPadUp, Button::DPadDown),
        ] {
            self.taps(&vec![
                if steps < 0 { back } else { on };
                steps.unsigned_abs() as usize
            ]);
        }
        self.taps(&[Button::South]);
    }

    /// Walks the menus by the pad, choosing the rows with these labels.
    fn choose(&mut self, labels: &[&str]) {
        if self.app.menus.is_empty() {
            self.taps(&[Button::Start]);
        }
        for label in labels {
            let menu = self.app.menus.last().unwrap();
            let row = self
                .app
                .rows(&menu.page)
                .iter()
                .position(|row| row.label.starts_with(label))
                .expect(label);
            self.taps(&vec![Button::DPadDown; row - menu.selected]);
            self.taps(&[Button::South]);
        }
    }

    fn key(&mut self, code: KeyCode, character: Option<char>, ticks: u32) {
        self.app.handle(Event::KeyDown {
            code: Some(code),
            character,
            is_repeat: false,
        });
        self.wait(ticks);
        self.app.handle(Event::KeyUp(code));
        self.wait(ticks);
    }

    /// Types, with each character on its own key where that key has another job too.
    fn type_text(&mut self, text: &str, ticks: u32) {
        for character in text.chars() {
            let code = match character {
                ' ' => KeyCode::Space,
                'a' => KeyCode::KeyA,
                'f' => KeyCode::KeyF,
                's' => KeyCode::KeyS,
                _ => KeyCode::KeyZ,
            };
            self.key(code, Some(character), ticks);
        }
        self.until(3000, |app| !app.session.machine.is_typing());
        self.wait(30);
    }
}
