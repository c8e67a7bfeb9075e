//! Never losing a game.

use player::Host;

use super::*;

fn start_again(user: &User) -> User {
    let mut user = User::start(&user.home, None, false);
    user.plug_pad();
    user
}

#[test]
fn a_game_goes_on_after_a_crash_with_its_moves_and_a_new_one_is_offered() {
    let mut user = User::in_a_game();
    assert_eq!(
        user.home.names(Folder::States),
        [""; 0],
        "nothing to lose yet"
    );
    user.play_by_pad();
    assert!(user.machine_in("latest.state").shows("3 3"));

    let mut next = User::start(&user.home, None, false);
    assert!(next.is_told("For a new game"));
    next.until_title("your move");
    assert_eq!(next.moves(), user.moves());
    next.play_by_pointer();
    next.choose(&["New game"]);
    assert!(next.is_told("kept under Save states"));
    next.answer_one_player();
    next.choose(&["Save states", "o-jello-tribute-kept-001.state", "Load"]);
    next.until_title("your move");
    assert_eq!(next.moves().len(), 4);
}

#[test]
fn leaving_at_any_moment_of_a_turn_loses_no_move() {
    for ticks in [0, 25, 55, 85] {
        let mut user = User::in_a_game();
        user.taps(&[Button::DPadRight]);
        user.taps(&[Button::South]);
        user.until(600, |user| !user.is_told("Your move"));
        user.wait(ticks);
        user.player.close();
        let mut next = start_again(&user);
        next.until_past(1);
        assert_eq!(
            (next.moves()[0].to_string().as_str(), next.moves().len()),
            ("f4", 2),
            "{ticks}"
        );
    }
}

#[test]
fn another_file_does_not_cost_the_game_that_was_left() {
    let mut user = User::in_a_game();
    user.play_by_pad();
    let mut idle = User::start(&user.home, Some(b"10 PRINT 1"), false);
    idle.wait(60);
    idle.player.close();
    assert_eq!(user.home.names(Folder::States), ["latest.state"]);

    let mut author = User::start(&user.home, Some(b"10 PRINT 1"), false);
    author.wait(60);
    author.type_text("20 print 6*7\r", 2);
    author.player.close();
    assert!(
        user.machine_in("o-jello-tribute-kept-001.state")
            .shows("3 3")
    );
    let mut next = start_again(&user);
    next.type_text("run\r", 2);
    next.until_shown("42");
}

#[test]
fn a_reset_keeps_a_typed_program_and_rewind_undoes_it() {
    let mut user = User::at_the_prompt();
    user.type_text("20 print 6*7\r", 2);
    user.command(Command::Reset);
    user.wait(60);
    assert!(!user.shows("6×7") && user.machine_in("file-kept-001.state").shows("6×7"));
    user.key_down("Backquote", Some('`'));
    user.until_shown("6×7");
}

#[test]
fn a_cartridges_game_goes_on_without_its_file() {
    let mut user = User::running(roms::DEMO);
    user.key("Digit1", Some('1'), 60);
    let text = user.player.screen_text();
    user.player.close();
    let next = start_again(&user);
    assert_eq!(
        (next.player.title(), next.player.screen_text()),
        (user.player.title(), text)
    );
}

#[test]
fn loading_the_last_state_takes_only_this_games_and_is_undone_by_rewind() {
    let mut other = User::running("10 CLEAR;PRINT 1234");
    let mut user = User::start(&other.home, None, false);
    user.plug_pad();
    user.answer_one_player();
    other.command(Command::SaveState);
    user.key("F7", None, 1);
    assert!(user.is_told("No state of this game"));

    user.key("F6", None, 1);
    other.command(Command::SaveState);
    user.play_by_pad();
    user.wait(60);
    user.key("F7", None, 1);
    assert!(user.is_told("Loaded o-jello-tribute-001.state") && user.shows("2 2"));
    user.key("Backquote", Some('`'), 8);
    assert!(user.shows("3 3") && user.moves().len() == 2);
}

#[test]
fn states_show_date_and_score_and_can_be_deleted() {
    let mut user = User::in_a_game();
    let bare = machine::SaveState::of(&user.machine()).to_bytes();
    user.home
        .write(Folder::States, "headless.state", &bare)
        .unwrap();
    user.choose(&["Save states", "Save state"]);
    for name in ["o-jello-tribute-001.state", "headless.state"] {
        assert!(
            user.menu()
                .contains(&format!("{name} 2027-01-02 15:04  ·  2–2")),
            "{}",
            user.menu()
        );
    }
    user.choose(&["headless", "Delete", "Delete it"]);
    assert_eq!(
        user.home.names(Folder::States),
        ["o-jello-tribute-001.state"]
    );
    assert!(user.menu().starts_with("Save states") && !user.menu().contains("headless"));
}

#[test]
fn a_damaged_latest_state_is_named_and_not_overwritten() {
    let mut home = Home::default();
    home.write(Folder::States, "latest.state", b"astrojello state?")
        .unwrap();
    let mut user = User::start(&home, None, false);
    assert!(user.is_told("latest.state"));
    user.plug_pad();
    user.answer_one_player();
    user.play_by_pad();
    assert_eq!(
        home.read(Folder::States, "astrojello-kept-001.state")
            .unwrap(),
        b"astrojello state?"
    );
}

#[test]
fn full_storage_is_complained_of_once_and_play_goes_on() {
    let mut user = User::in_a_game();
    user.home.0.borrow_mut().is_full = true;
    user.play_by_pad();
    user.play_by_pad();
    assert_eq!(user.logged("cannot be kept"), 1);
}

#[test]
fn the_first_released_note_still_opens() {
    let mut home = Home::default();
    home.write(
        Folder::States,
        "latest.state",
        include_bytes!("../fixtures/noted-v1.state"),
    )
    .unwrap();
    let mut user = User::start(&home, None, false);
    user.until_title("your move, 3-3");
    assert_eq!(user.moves().len(), 2);
    user.play_by_pointer();
    let mut next = start_again(&user);
    next.until_title("your move");
    assert_eq!(next.moves().len(), 4);
}
