//! With only a gamepad in hand.

use super::*;

fn place(square: Square) -> (i32, i32) {
    (square.column(), square.row())
}

fn cursor(user: &User) -> String {
    user.watcher().cursor().unwrap().to_string()
}

#[test]
fn a_whole_game_is_played_and_started_again() {
    let mut user = User::in_a_game();
    user.choose(&["Referee", "Mark"]);
    user.taps(&[Button::Start]);
    while user.watcher().phase() != Phase::GameOver {
        let turns = user.watcher().turns_played();
        let (column, row) = user
            .watcher()
            .legal_squares()
            .into_iter()
            .next()
            .map_or((8, 3), place);
        user.play_at(column, row);
        user.until(1800, |app| {
            let watcher = &app.session.watcher;
            let is_my_turn =
                matches!(watcher.phase(), Phase::HumanTurn(_)) && watcher.turns_played() > turns;
            assert!(
                app.messages
                    .shown()
                    .iter()
                    .all(|message| !message.is_warning)
            );
            is_my_turn || watcher.phase() == Phase::GameOver
        });
    }
    assert!(user.watcher().turns_played() > 20);
    user.until(600, |app| app.session.machine.shows("GAME OVER"));
    user.wait(60);
    user.taps(&[Button::West]);
    user.answer_one_player();
    assert_eq!(user.watcher().turns_played(), 0);
}

#[test]
fn each_tap_of_the_dpad_or_flick_of_the_stick_moves_the_cursor_one_square() {
    let mut user = User::in_a_game();
    assert_eq!(cursor(&user), "e4");
    user.taps(&[Button::DPadLeft, Button::DPadLeft, Button::DPadUp]);
    user.wait(120);
    assert_eq!(cursor(&user), "c3");
    for value in [-0.5, -1.0, -0.6, 0.0] {
        user.app.handle(Event::Pad(
            0,
            PadEvent::Axis(gilrs::Axis::LeftStickY, value),
        ));
        user.wait(3);
    }
    user.wait(120);
    assert_eq!(cursor(&user), "c4");
}

#[test]
fn the_reply_comes_within_two_seconds_and_its_flips_are_heard() {
    let mut user = User::in_a_game();
    user.play_at(5, 3);
    user.until(600, |app| app.session.watcher.phase() == Phase::Thinking);
    assert!(user.until(600, |app| app.session.watcher.phase() != Phase::Thinking) < 60);

    let (frames, heard) = (user.frames(), user.heard.len());
    let ticks = user.until(600, |app| app.session.watcher.phase() != Phase::Moving);
    assert!(
        ticks > 5 && user.frames() - frames == u64::from(ticks),
        "the flips take their own time"
    );
    assert!(user.heard[heard..].iter().any(|&sample| sample > 500));
}

#[test]
fn authentic_runs_one_frame_a_tick_and_the_tape_is_heard() {
    let mut user = User::open(None, true);
    user.wait(400);
    assert_eq!(user.frames(), 400);
    assert!(user.app.scene().progress.is_some());
    assert!(
        user.heard
            .iter()
            .rev()
            .take(800)
            .any(|&sample| sample > 2000)
    );
    assert!(
        user.heard.len().abs_diff(320_320) < 100,
        "{}",
        user.heard.len()
    );

    user.button(Button::RightThumb, true);
    user.wait(10);
    assert_eq!(user.frames(), 480);
}

#[test]
fn the_referee_marks_hints_and_takes_back() {
    let mut user = User::in_a_game();
    assert!(user.app.scene().marks.is_empty());
    user.choose(&["Referee", "Mark", "Hint"]);
    let marks = user.app.scene().marks;
    assert_eq!(
        (marks.len(), marks.iter().filter(|mark| mark.2).count()),
        (4, 1)
    );

    user.play_at(5, 3);
    user.until(1800, |app| app.session.watcher.turns_played() == 2);
    user.until_my_turn();
    assert!(user.app.scene().marks.iter().all(|mark| !mark.2));
    user.choose(&["Referee", "Take back"]);
    user.until_my_turn();
    assert_eq!(
        (user.watcher().turns_played(), user.app.scene().marks.len()),
        (0, 4)
    );
    user.choose(&["Referee", "Take back"]);
    assert!(user.was_told("no move to take back"));
}

#[test]
fn a_state_is_saved_and_loaded_from_the_menu() {
    let mut user = User::in_a_game();
    user.choose(&["Save states", "Save state"]);
    user.play_at(5, 3);
    user.until(1800, |app| app.session.machine.shows("4 1"));
    user.choose(&["Save states", "o-jello-tribute-001.state"]);
    user.until_opened();
    assert!(user.machine().shows("2 2"), "{}", user.machine().text());
    user.until_my_turn();
    user.play_at(4, 2);
    user.until(1800, |app| app.session.machine.shows("4 1"));
}

#[test]
fn rewinding_in_mid_load_is_exact_and_reaches_back_a_minute() {
    let (mut straight, mut user) = (User::open(None, true), User::open(None, true));
    user.wait(4200);
    user.button(Button::LeftThumb, true);
    user.wait(1400);
    user.button(Button::LeftThumb, false);
    assert!((200..=600).contains(&user.frames()), "{}", user.frames());
    user.wait(1000 - user.frames() as u32);
    straight.wait(1000);
    assert!(user.machine().console().state() == straight.machine().console().state());
}

#[test]
fn the_menu_pauses_and_reaches_volume_screenshot_reset_and_quit() {
    let mut user = User::in_a_game();
    user.choose(&["Volume"]);
    let frames = user.frames();
    user.taps(&[Button::DPadLeft; 3]);
    user.choose(&["Full screen"]);
    assert_eq!(user.frames(), frames);
    let stored = Settings::open(Some(user.home.path().join("settings.toml"))).unwrap();
    assert_eq!((stored.play.volume, stored.window.full_screen), (50, true));

    user.choose(&["Screenshot"]);
    user.choose(&["Screenshot"]);
    assert_eq!(
        files::entries(&user.home.path().join("screenshots")).len(),
        2
    );
    user.wait(200);
    assert!(
        !user.machine().shows("OOPS"),
        "the menu's trigger is not the game's"
    );

    user.choose(&["Reset"]);
    user.until(120, |app| app.session.machine.shows("BASIC"));
    user.choose(&["Tape", "Reset and load"]);
    user.answer_one_player();
    user.choose(&["Quit"]);
    assert!(user.app.wants_to_quit());
}
