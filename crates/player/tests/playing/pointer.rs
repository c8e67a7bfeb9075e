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
