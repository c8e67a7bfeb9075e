//! Drawing, and the mouse.

use astrocade::Key;

use super::keypad::Spot;
use super::view::Target;
use super::*;

impl User {
    fn look(&mut self, width: u32, height: u32) -> Canvas {
        let mut canvas = Canvas::default();
        canvas.resize(width, height);
        self.app.draw(&mut canvas);
        canvas
    }

    fn click(&mut self, target: Target) {
        self.look(800, 600);
        let (x, y) = self
            .app
            .layout
            .targets
            .iter()
            .find(|found| found.1 == target)
            .unwrap()
            .0
            .centre();
        for event in [
            Event::Pointer(x, y),
            Event::Click(true),
            Event::Click(false),
        ] {
            self.app.handle(event);
        }
        self.wait(10);
    }
}

#[test]
fn every_overlay_shows_and_any_size_of_window_will_do() {
    let mut user = User::at_the_prompt();
    user.wait(600);
    for command in [
        Command::Keypad,
        Command::Menu,
        Command::Help,
        Command::ChangeTape,
        Command::Pause,
        Command::Hint,
    ] {
        let before = user.look(320, 240);
        assert!(!user.app.looks_different());
        user.app.command(command);
        assert!(
            user.app.looks_different() && user.look(320, 240).pixels() != before.pixels(),
            "{command:?}"
        );
        for (width, height) in [(1, 1), (2, 300), (900, 3), (40, 30), (1920, 1080)] {
            user.look(width, height);
        }
        user.app.menus.clear();
    }
}

#[test]
fn the_picture_keeps_a_televisions_shape() {
    let mut user = User::open(
        Some("10 CLEAR;BC=0;FC=7;BOX 0,0,70,60,1\n20 GOTO 20"),
        false,
    );
    user.wait(600);
    for (width, height) in [(1600, 480), (604, 900)] {
        let canvas = user.look(width, height);
        let is_lit = |pixel: &&u32| **pixel & 0xFF > 0x77;
        let rows = canvas
            .pixels()
            .chunks(width as usize)
            .map(|row| row.iter().filter(is_lit).count());
        let lit: Vec<usize> = rows.filter(|&count| count > 0).collect();
        assert!(
            lit[5].abs_diff(240) <= 1 && lit.len().abs_diff(240) <= 1,
            "{} by {}",
            lit[5],
            lit.len()
        );
    }
}

#[test]
fn the_keypad_works_by_mouse() {
    let mut user = User::at_the_prompt();
    user.app.handle(Event::RightClick);
    user.click(Target::Row(1));
    // WORDS, PRINT, 7, ×, 6, GO
    for (row, column) in [(5, 3), (4, 3), (1, 0), (1, 3), (2, 2), (0, 0)] {
        user.click(Target::Keypad(Spot::Key(Key::at(row, column))));
    }
    user.until(120, |app| app.session.machine.shows("42"));
    user.click(Target::Keypad(Spot::Close));
    assert!(user.app.keypad.is_none());
}

#[test]
fn the_mouse_is_the_light_pen() {
    let mut user = User::open(
        Some("10 NT=0;CLEAR;:INPUT\n20 CY=40;PRINT #4,&(15)-8,&(14)/2;GOTO 20"),
        false,
    );
    user.wait(60);
    user.look(1207, 960);
    // The pixel (100, 50) is 16 + 200 dots across and 22 + 100 lines down.
    user.app
        .handle(Event::Pointer(217.0 * 1207.0 / 352.0, 123.0 * 4.0));
    user.app.handle(Event::Click(true));
    user.until(120, |app| app.session.machine.shows("100 50"));
}

#[test]
fn a_cartridge_gets_the_calculators_keys() {
    let mut user = User::at_the_prompt();
    let demo = user.home.path().join("demo.bin");
    std::fs::write(&demo, roms::DEMO).unwrap();
    user.app.handle(Event::Dropped(demo));
    user.until_opened();
    user.until(120, |app| app.session.machine.shows("SELECT GAME"));
    user.wait(30);
    user.key(KeyCode::Digit1, Some('1'), 0);
    user.until(120, |app| !app.session.machine.shows("SELECT GAME"));
}
