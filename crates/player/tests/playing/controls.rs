//! Keys and buttons that could mean two things: shortcuts, shifts and pauses.

use astrocade::Switches;
use player::Key;

use super::*;

const READS_THE_STICK: &str = "10 NT=0;CLEAR\n20 CY=40;PRINT JX(1),TR(1),JY(2);GOTO 20";

impl User {
    pub fn key_up(&mut self, name: &str) {
        self.player.handle(Event::KeyUp(Key::named(name).unwrap()));
    }

    /// Presses a key with Ctrl.
    pub fn shortcut(&mut self, name: &str) {
        for name in ["ControlLeft", name] {
            self.player.handle(Event::Shortcut(Key::named(name)));
            self.wait(4);
        }
        self.key_up(name);
        self.key_up("ControlLeft");
        self.wait(4);
    }

    fn is_running(&mut self) -> bool {
        let frames = self.frames();
        self.wait(3);
        self.frames() > frames
    }

    fn switches(&self) -> Switches {
        self.player.machine().console().controls().hands[0].switches
    }
}

fn home_where_ctrl_fires() -> Home {
    let (home, line) = (Home::default(), "keys.hand-1.trigger = ['ControlLeft']");
    home.put(Folder::Settings, "settings.toml", line);
    home
}

#[test]
fn a_shortcut_places_no_disc_and_chooses_no_row_even_where_ctrl_is_the_trigger() {
    for (home, fires) in [(Home::default(), false), (home_where_ctrl_fires(), true)] {
        let mut user = User::start(&home, None, false);
        user.plug_pad();
        user.answer_one_player();
        user.key("ArrowRight", None, 4);
        for is_in_menu in [true, false] {
            user.key("Escape", None, 1);
            let menu = user.menu();
            assert_eq!(menu.is_empty(), !is_in_menu);
            for name in [
                "KeyZ", "KeyF", "KeyS", "KeyP", "KeyV", "Space", "Enter", "F4", "Tab",
            ] {
                user.shortcut(name);
                assert!(user.menu() == menu && !user.is_told("Hint"), "{name}");
            }
        }
        user.wait(300);
        assert_eq!(user.moves(), []);
        user.key("ControlLeft", None, 4);
        user.wait(300);
        assert_eq!(
            user.moves().first().map(ToString::to_string),
            fires.then(|| "f4".to_owned())
        );
    }
}

#[test]
fn no_button_works_the_hand_control_while_it_works_the_keypad_or_a_menu_over_that() {
    use Button::{DPadDown, DPadLeft, DPadRight, DPadUp, East, North, South, Start, West};
    for seed in 0..6 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut user = User::running(READS_THE_STICK);
        user.plug_pad();
        user.taps(&[Button::Select]);
        for _ in 0..40 {
            let buttons = [DPadUp, DPadDown, DPadLeft, DPadRight, South, North, West];
            let button = match user.menu().starts_with("Keypad") {
                true if random.u8(..6) == 0 => Start,
                true => random.choice(buttons).unwrap(),
                false if user.menu().is_empty() => Button::Select,
                false => East,
            };
            for is_down in [true, false] {
                user.button(button, is_down);
                for _ in 0..3 {
                    user.wait(1);
                    assert_eq!(user.switches(), Switches::empty(), "{seed}: {button:?}");
                }
            }
        }
    }
}

#[test]
fn the_arrows_steer_under_ctrl_only_where_it_is_bound() {
    let both = Switches::LEFT | Switches::TRIGGER;
    for (home, held) in [
        (Home::default(), Switches::empty()),
        (home_where_ctrl_fires(), both),
    ] {
        let mut user = User::start(&home, Some(READS_THE_STICK.as_bytes()), false);
        user.wait(90);
        for name in ["ControlLeft", "ArrowLeft"] {
            user.player.handle(Event::Shortcut(Key::named(name)));
        }
        user.wait(30);
        assert_eq!(user.switches(), held);
    }
}

#[test]
fn basics_pause_in_a_game_is_the_players_and_whatever_ends_it_plays_no_disc() {
    let mut user = User::in_a_game();
    user.key("ArrowRight", None, 4);
    let ways_on: [fn(&mut User); 4] = [
        |user| user.key("Home", None, 2),
        |user| user.key("Space", Some(' '), 2),
        |user| user.taps(&[Button::South]),
        |user| user.click("f4"),
    ];
    for (round, go_on) in ways_on.into_iter().enumerate() {
        if round % 2 == 0 {
            user.key("Home", None, 2);
        } else {
            user.command(Command::Keypad);
            user.click("PAUSE");
            user.click("Close");
        }
        assert!(user.is_told("Paused") && !user.is_running());
        go_on(&mut user);
        user.wait(300);
        assert!(
            !user.is_told("Paused") && user.moves().is_empty(),
            "{round}"
        );
    }
    user.key("Space", Some(' '), 2);
    user.until_past(0);
}

#[test]
fn the_keypad_leaves_no_shift_or_layout_behind_for_the_keyboard() {
    for presses in [
        &["RED"][..],
        &["WORDS", "Close"],
        &["BLUE", "BLUE"],
        &["Calculator"],
        &["Calculator", "=", "Close"],
    ] {
        let mut user = User::at_the_prompt();
        user.command(Command::Keypad);
        for label in presses {
            user.click(label);
        }
        user.type_text("20 a=1\r", 2);
        assert!(user.program().ends_with("\n20 A=1\n"), "{presses:?}");
    }
}

#[test]
fn a_shift_has_a_name_and_waits_for_the_keypads_next_key() {
    let mut user = User::at_the_prompt();
    user.command(Command::Keypad);
    user.click("WORDS");
    assert_eq!(user.menu(), "Keypad\nSelected: WORDS shift, on");
    user.type_text("20", 2);
    for label in ["PRINT", "7", "GO"] {
        user.click(label);
    }
    user.wait(120);
    assert!(
        user.program()
            .to_uppercase()
            .replace(' ', "")
            .ends_with("20PRINT7\n")
    );
}

#[test]
fn a_pad_with_no_sticks_has_a_knob_rewind_and_fast_forward() {
    let mut user = User::running(READS_THE_STICK);
    let knob = |user: &User| user.player.machine().console().controls().hands[0].knob;
    user.wait(120);
    for (button, frames, turn) in [
        (Button::LeftTrigger, -60..=-1, 0),
        (Button::DPadRight, 10..=10, -28),
        (Button::DPadLeft, 10..=10, 28),
        (Button::RightTrigger, 80..=80, 0),
    ] {
        let before = (user.frames(), knob(&user));
        user.button(Button::Select, true);
        user.button(button, true);
        user.wait(10);
        assert!(
            frames.contains(&(user.frames() as i64 - before.0 as i64)),
            "{button:?}"
        );
        assert_eq!(i32::from(knob(&user)) - i32::from(before.1), turn);
        user.button(Button::Select, false);
        user.wait(5);
        assert!(user.switches().is_empty() && user.menu().is_empty());
        user.button(button, false);
    }
    user.taps(&[Button::Select]);
    assert!(user.menu().starts_with("Keypad"));

    user.choose(&["Options", "Controls", "Turn the knob"]);
    user.taps(&[Button::Start, Button::Select]);
    let before = knob(&user);
    user.taps(&[Button::RightTrigger]);
    assert!(knob(&user) < before);
}

#[test]
fn an_action_game_waits_from_open_until_the_user_goes_on() {
    for is_page in [false, true] {
        let mut user = User::running(READS_THE_STICK);
        user.wait(30);
        user.home.0.borrow_mut().is_page = is_page;
        user.choose(&["Open"]);
        assert!(!user.is_running());
        let items = tape::open_bytes("junk.bin", vec![0xFE; 300]).unwrap();
        user.player.handle(Event::Open(items));
        user.until_told("junk.bin: ");
        assert!(!user.is_running());
        user.until_told("goes on");
        user.taps(&[Button::South]);
        assert!(user.is_running());
    }
}
