//! With a mouse, or with fingers.

use super::*;

#[test]
fn two_people_play_to_the_end_by_touch_and_review_it() {
    let mut user = User::start(&Home::default(), None, false);
    (user.pointer, user.size) = (Pointer::Finger(7), (390, 844));
    user.until_title("how many players");
    user.click("Two players");
    user.until_title("White to move");
    for (index, label) in ["c5", "c6", "Pass", "Pass"].into_iter().enumerate() {
        user.click(label);
        user.until_past(index);
    }
    assert_eq!(user.player.narration().moves, "c5 c6 pass pass");
    assert!(user.is_told("A draw. White 3, Black 3"));
    user.click("Review");
    user.home.work(u32::MAX);
    user.click("graph");
    assert!(
        user.is_told("3. White: pass"),
        "{:?}",
        user.player.narration()
    );
    user.click("‹ Back");
    assert!(user.is_told("2. Black: c6"));
    user.click("Close");
    user.click("New game");
    user.click("Two people");
    user.until_title("White to move, 2-2");
}

#[test]
fn a_click_on_a_square_that_captures_nothing_is_left_to_the_program() {
    let mut user = User::in_a_game();
    user.click("a1");
    user.until_shown("OOPS");
    user.until(600, |user| !user.shows("OOPS"));
    user.play_by_pointer();
    user.click("Take back");
    assert_eq!(user.moves(), []);
}

#[test]
fn the_keypad_works_by_mouse() {
    let mut user = User::at_the_prompt();
    user.click("Keypad");
    for label in ["WORDS", "PRINT", "7", "×", "6", "GO"] {
        user.click(label);
    }
    user.until_shown("42");
    user.click("Close");
    user.look();
    assert_eq!(user.player.place_of("GO"), None);
}

#[test]
fn the_mouse_is_the_light_pen() {
    let mut user = User::running("10 NT=0;CLEAR;:INPUT\n20 CY=40;PRINT #4,&(15)-8,&(14)/2;GOTO 20");
    user.command(Command::Panels);
    user.size = (1207, 960);
    user.look();
    // The pixel (100, 50) is 16 + 200 dots across and 10 + 22 + 100 lines down.
    user.point(Motion::Down, (217.0 * 1207.0 / 352.0, 133.0 * 4.0));
    user.until_shown("100 50");
}

#[test]
fn two_thumbs_work_stick_trigger_and_knob() {
    for size in [(390, 844), (844, 390)] {
        let mut user =
            User::running("10 NT=0;CLEAR\n20 CY=40;PRINT #5,JX(1),JY(1),TR(1),KN(1)>100;GOTO 20");
        (user.pointer, user.size) = (Pointer::Finger(1), size);
        user.point(Motion::Move, (0.0, 0.0));
        let (stick, trigger, knob) = (user.find("stick"), user.find("trigger"), user.find("knob"));
        user.point(Motion::Down, knob);
        user.point(Motion::Move, (900.0, knob.1));
        user.point(Motion::Up, (900.0, knob.1));
        user.point(Motion::Down, stick);
        user.point(Motion::Move, (stick.0 - 40.0, stick.1 - 40.0));
        user.player
            .handle(Event::Pointer(Pointer::Finger(2), Motion::Down, trigger));
        user.until_shown("-1 1 1 1");
        user.point(Motion::Up, stick);
        user.until_shown("0 0 1 1");
    }
}

#[test]
fn a_long_menu_is_scrolled_by_wheel_button_and_drag() {
    let mut user = User::at_the_prompt();
    for label in ["Menu", "Help", "Controls"] {
        user.click(label);
    }
    let is_seen = |user: &mut User, label: &str| {
        user.look();
        user.player.place_of(label).is_some()
    };
    assert!(is_seen(&mut user, "Up"));
    user.player.handle(Event::Wheel(1.0));
    assert!(!is_seen(&mut user, "Up") && is_seen(&mut user, "Down"));
    user.click("▲");
    let (from, to) = (user.find("Trigger"), user.find("Down"));
    user.point(Motion::Down, from);
    user.point(Motion::Move, to);
    user.point(Motion::Up, to);
    assert!(!is_seen(&mut user, "Down") && user.menu().starts_with("Controls"));
    user.click("×");
    assert!(user.menu().starts_with("How to play"));
}

fn on_a_phone(size: (u32, u32)) -> User {
    let mut user = User::in_a_game();
    (user.pointer, user.size) = (Pointer::Finger(0), size);
    user
}

fn drag(user: &mut User, from: (f32, f32), (right, down): (f32, f32)) {
    let to = (from.0 + right, from.1 + down);
    for (motion, at) in [(Motion::Down, from), (Motion::Move, to), (Motion::Up, to)] {
        user.point(motion, at);
    }
}

#[test]
fn a_square_is_held_to_read_its_hint_and_a_tap_that_slips_plays_it_and_shows_at_once() {
    let mut user = on_a_phone((390, 844));
    user.click("Hint");
    user.until_told("Hint");
    let (c5, b5) = (user.find("c5"), user.find("b5"));
    user.point(Motion::Down, c5);
    user.wait(45);
    assert!(user.is_told("c5, about"));
    user.point(Motion::Up, c5);
    drag(&mut user, c5, (b5.0 - c5.0, 0.0));
    user.wait(300);
    assert_eq!(user.moves(), []);

    user.click("Hint");
    let middle = |user: &mut User| user.look()[4 * (390 * c5.1 as usize + c5.0 as usize)];
    let empty = middle(&mut user);
    drag(
        &mut user,
        (f32::midpoint(b5.0, c5.0) + 2.0, c5.1),
        (-5.0, 0.0),
    );
    assert!(empty < 0x80 && middle(&mut user) > 0xE0);
    user.until_past(0);
    assert_eq!(user.moves()[0].to_string(), "c5");
}

#[test]
fn the_moves_scroll_by_drag_and_wheel_until_the_next_move() {
    let mut user = on_a_phone((390, 844));
    (0..16).for_each(|_| user.play_by_pointer());
    let is_seen = |user: &mut User, turn: usize| {
        user.look();
        user.player
            .place_of(&format!("Review {}", user.moves()[turn]))
            .is_some()
    };
    for (size, back) in [
        ((320, 568), (4000.0, 0.0)),
        ((390, 844), (0.0, 900.0)),
        ((844, 390), (0.0, 900.0)),
    ] {
        user.size = size;
        let last = user.moves().len() - 1;
        assert!(
            is_seen(&mut user, last) && !is_seen(&mut user, 0),
            "{size:?}"
        );
        let from = user.find(&format!("Review {}", user.moves()[last]));
        drag(&mut user, from, back);
        assert!(
            is_seen(&mut user, 0) && !is_seen(&mut user, last),
            "{size:?}"
        );
        user.player.handle(Event::Wheel(30.0));
        assert!(
            is_seen(&mut user, last) && !is_seen(&mut user, 0),
            "{size:?}"
        );
        user.player.handle(Event::Wheel(-30.0));
        assert!(is_seen(&mut user, 0));
        user.play_by_pointer();
    }
}

#[test]
fn the_volumes_arrows_go_each_its_own_way() {
    let mut user = on_a_phone((390, 844));
    user.choose(&["Options"]);
    let volumes = ["‹", "‹", "›"].map(|arrow| {
        user.click(arrow);
        user.menu().lines().nth(1).unwrap().to_owned()
    });
    assert_eq!(
        volumes,
        [60, 50, 60].map(|it| format!("Selected: Volume {it}"))
    );
}

#[test]
fn hidden_panels_say_how_they_come_back() {
    let mut user = on_a_phone((390, 844));
    user.key("Delete", None, 1);
    assert!(user.is_told("Delete brings the panels back"));
    user.key("Delete", None, 1);
    assert!(!user.is_told("panels"));
    for label in ["Menu", "Options", Command::Panels.label()] {
        user.click(label);
    }
    assert!(user.is_told("Tap beside the picture"));
    user.look();
    drag(&mut user, (195.0, 20.0), (0.0, 0.0));
    user.click("Show the panels");
    user.find("Hint");
}

#[test]
fn help_on_a_phone_names_no_keys() {
    let demonstration = || User::running(roms::DEMO);
    for start in [User::in_a_game, User::at_the_prompt, demonstration] {
        let mut user = start();
        (user.pointer, user.size) = (Pointer::Finger(0), (390, 844));
        user.click("Menu");
        user.click("Help");
        let help = user.menu();
        let keys = [
            "Esc",
            "Enter is",
            "Ctrl",
            "arrow",
            "Space",
            "letter by letter",
            "F4",
        ];
        assert!(
            help.starts_with("How to play") && !keys.iter().any(|it| help.contains(it)),
            "{help}"
        );
    }
}

#[test]
fn the_line_is_about_the_last_file_that_was_opened() {
    let mut user = User::at_the_prompt();
    for name in ["first.wav", "second.wav"] {
        user.drop_file(&format!("/here/{name}"), *b"RIFF\0\0\0\0WAVE");
        assert!(user.is_told(name), "{:?}", user.player.narration());
    }
    user.drop_file("/here/good.txt", "10 PRINT 6");
    for _ in 0..100 {
        assert!(!user.is_told(".wav"));
        user.wait(10);
    }
    // Warnings that come together are all shown.
    for text in ["No sound", "No gamepad"] {
        user.player.handle(Event::Warning(text.to_owned()));
    }
    assert!(user.is_told("No sound"));
    user.until_told("No gamepad");
}
