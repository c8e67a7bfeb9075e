//! With only a gamepad in hand.

use othello::Move;
use player::Axis;

use super::*;

#[test]
fn a_whole_game_is_played_reviewed_and_started_again() {
    let mut user = User::in_a_game();
    user.choose(&["Options", "Mark"]);
    user.taps(&[Button::Start]);
    while !user.player.title().contains("game over") {
        assert_eq!(
            user.is_told("You have no move"),
            user.game().legal_squares().is_empty()
        );
        user.play_by_pad();
    }
    let (game, moves) = (user.game(), user.moves());
    assert!(game.is_over() && moves.len() > 20 && user.logged("Referee") == 0);
    assert!(user.is_told(match game.leader() {
        Some(othello::Side::White) => "You win",
        Some(_) => "The computer wins",
        None => "A draw",
    }));

    user.choose(&["Copy or export", "Copy moves"]);
    let [Request::Copy(text)] = &user.requests()[..] else {
        panic!()
    };
    let mut games = othello::read_games(text.as_bytes(), basic::decode_text, None);
    assert_eq!(games.next().unwrap().unwrap().moves(), moves);

    user.choose(&["Review"]);
    assert!(user.is_told("Working it out"));
    user.home.work(u32::MAX);
    assert!(user.is_told("The last position"));
    user.taps(&[Button::DPadLeft]);
    assert!(user.is_told(&format!(": {}.", moves[moves.len() - 1])));
    user.taps(&[Button::DPadDown]);
    assert!(user.is_told(" better"), "{:?}", user.player.narration());
    user.taps(&[Button::East]);

    user.wait(60);
    user.taps(&[Button::West]);
    user.answer_one_player();
    assert_eq!(user.moves(), []);
}

#[test]
fn each_tap_of_the_dpad_or_flick_of_the_stick_moves_the_cursor_one_square() {
    let mut user = User::in_a_game();
    user.taps(&[
        Button::DPadLeft,
        Button::DPadLeft,
        Button::DPadUp,
        Button::DPadDown,
    ]);
    for value in [-0.5, -1.0, -0.6, 0.0] {
        user.player
            .handle(Event::Pad(0, PadEvent::Axis(Axis::LeftStickY, value)));
        user.wait(3);
    }
    user.taps(&[Button::South]);
    user.until_past(0);
    assert_eq!(user.moves()[0].to_string(), "c5");
}

#[test]
fn the_reply_comes_within_two_seconds_and_its_flips_are_heard() {
    let mut user = User::in_a_game();
    user.taps(&[Button::DPadRight, Button::South]);
    user.until_told("Thinking");
    assert!(user.is_told("You 4, Computer 1") && user.moves().len() == 1);
    assert!(user.until(600, |user| !user.is_told("Thinking")) < 60);

    let (frames, heard) = (user.frames(), user.heard.len());
    let ticks = user.until(600, |user| user.is_told("Your move"));
    assert!(
        ticks > 5 && user.frames() - frames == u64::from(ticks),
        "the flips take their own time"
    );
    assert!(user.heard[heard..].iter().any(|&sample| sample > 500));
}

#[test]
fn authentic_runs_one_frame_a_tick_and_the_tape_is_heard() {
    let mut user = User::start(&Home::default(), None, true);
    user.wait(400);
    assert!(user.is_told("Loading O-Jello tribute"));
    assert_eq!(user.frames(), 400);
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
fn a_hint_names_a_legal_square_and_a_reason_until_the_move_is_made() {
    let mut user = User::in_a_game();
    user.play_by_pad();
    let plain = user.look();
    user.choose(&["Hint"]);
    user.until_told("Hint: ");
    let status = user.player.narration().status;
    let hint = status.split_once("Hint: ").unwrap().1;
    assert!(user.game().allows(Move::Place(hint[..2].parse().unwrap())));
    assert!(
        hint.contains(", about ") && hint.split_once(": ").unwrap().1.len() > 5,
        "{hint}"
    );
    assert_ne!(user.look(), plain);
    user.play_by_pad();
    assert!(!user.is_told("Hint"));
}

#[test]
fn moves_are_taken_back_and_redone_until_another_is_made() {
    let mut user = User::in_a_game();
    user.taps(&[Button::Start]);
    assert!(!user.menu().contains("Take back") && !user.menu().contains("Redo"));
    user.taps(&[Button::Start]);
    user.play_by_pad();
    user.play_by_pad();
    let moves = user.moves();
    for (label, length) in [
        ("Take back", 2),
        ("Take back", 0),
        ("Redo", 2),
        ("Redo", 4),
        ("Take back", 2),
    ] {
        user.choose(&[label]);
        assert_eq!(user.moves(), moves[..length]);
    }
    user.choose(&["Pass"]);
    user.until_past(2);
    user.command(Command::Redo);
    assert!(user.is_told("no move to redo") && user.moves()[2] == Move::Pass);
}

#[test]
fn rewinding_in_mid_load_is_exact_and_reaches_back_a_minute() {
    let [mut straight, mut user] = [(); 2].map(|()| User::start(&Home::default(), None, true));
    user.wait(4200);
    user.button(Button::LeftThumb, true);
    user.wait(1400);
    user.button(Button::LeftThumb, false);
    let frames = user.frames();
    assert!((200..=600).contains(&frames), "{frames}");
    user.wait(1000 - frames as u32);
    straight.wait(1000);
    assert!(user.player.machine().console().state() == straight.player.machine().console().state());
}

#[test]
fn the_menu_pauses_and_reaches_volume_screenshot_reset_and_quit() {
    let mut user = User::in_a_game();
    user.choose(&["Options", "Volume"]);
    let frames = user.frames();
    user.taps(&[Button::DPadLeft; 3]);
    assert!(user.menu().contains("Volume 50"));
    user.choose(&["Full screen"]);
    assert!(user.player.settings().window.full_screen);
    assert_eq!(user.frames(), frames);

    user.choose(&["Screenshot"]);
    user.choose(&["Options", "Screenshot"]);
    assert_eq!(user.home.names(Folder::Screenshots).len(), 2);
    user.wait(200);
    assert!(!user.shows("OOPS"), "the menu's trigger is not the game's");

    user.choose(&["Options", "Reset"]);
    user.until_shown("BASIC");
    user.choose(&["Tape", "Reset and load"]);
    user.answer_one_player();
    user.choose(&["Quit"]);
    assert_eq!(user.requests(), [Request::Quit]);
}

#[test]
fn help_starts_with_how_to_play_and_prompts_name_the_last_device() {
    let mut user = User::in_a_game();
    user.until_told("D-pad");
    user.key("KeyZ", None, 1);
    assert!(user.is_told("arrows"));
    user.choose(&["Help"]);
    assert!(user.menu().starts_with("How to play") && user.menu().contains("Place a disc"));
}

#[test]
fn in_fast_forward_a_tap_is_still_one_square() {
    let mut user = User::in_a_game();
    user.key_down("Tab", None);
    for _ in 0..4 {
        let (moves, square) = (
            user.moves().len(),
            user.game().legal_squares().iter().next(),
        );
        user.play_by_pad();
        assert_eq!(Some(user.moves()[moves]), square.map(othello::Move::Place));
    }
}
