//! What the release before the library stored, as its window wrote it, comes across whole.

use std::cell::Cell;
use std::time::Duration;

use player::{Player, Start};

use super::host::within;
use super::*;

/// The oldest first.
const STORED: [(Folder, &str, &[u8]); 6] = [
    (
        Folder::Cartridges,
        "d0bcbe54.bin",
        include_bytes!("../fixtures/data-v1/cartridges/d0bcbe54.bin"),
    ),
    (
        Folder::States,
        "catch-the-jello-001.state",
        include_bytes!("../fixtures/data-v1/states/catch-the-jello-001.state"),
    ),
    (
        Folder::Settings,
        "settings.toml",
        include_bytes!("../fixtures/data-v1/settings.toml"),
    ),
    (
        Folder::States,
        "answer-kept-001.state",
        include_bytes!("../fixtures/data-v1/states/answer-kept-001.state"),
    ),
    (
        Folder::Settings,
        "recent.toml",
        include_bytes!("../fixtures/data-v1/recent.toml"),
    ),
    (
        Folder::States,
        "latest.state",
        include_bytes!("../fixtures/data-v1/states/latest.state"),
    ),
];

/// One of its three recent files is on a drive that is not there.
fn old_home() -> Home {
    let home = Home::default();
    for (folder, name, bytes) in STORED {
        home.0.borrow_mut().date += 60_000;
        home.put(folder, name, bytes);
    }
    home.add_file("/tmp/tapes/answer.txt", "10 CLEAR;PRINT 6*7");
    home.add_file("/tmp/tapes/catch.bin", roms::DEMO);
    home
}

#[track_caller]
fn has_all_come_across(home: &Home) -> User {
    let mut user = User::start(home, None, false);
    user.until(60, |user| user.home.names(Folder::States).len() == 5);
    assert!(
        user.player.title().contains("othello.wav · your move, 3-3") && user.moves().len() == 2
    );
    let rows = user.library().join("\n").replace(" 2027-01-02 15:04", "");
    let expected = "othello.wav  ·  You 3, Computer 3  ·  running\nanswer.txt\nCATCH THE JELLO\nanswer.txt\nCATCH THE JELLO  ·  saved state";
    assert_eq!(rows, expected);
    assert!(
        !home
            .names(Folder::States)
            .contains(&"latest.state".to_owned())
    );
    user
}

#[test]
fn it_all_comes_across_once_and_can_be_played_and_saved_again() {
    let home = old_home();
    let mut user = has_all_come_across(&home);
    assert!(
        home.programs()
            .iter()
            .any(|it| it.contains("20 print 1234"))
    );
    assert!(
        String::from_utf8(home.get(Folder::Settings, "recent.toml"))
            .unwrap()
            .ends_with("[\"/tmp/tapes/othello.wav\"]\n")
    );
    user.choose(&["Options"]);
    assert!(user.menu().contains("80"));
    drop(user);

    let writes = home.0.borrow().writes;
    let mut user = has_all_come_across(&home);
    assert_eq!(home.0.borrow().writes, writes);
    user.play_by_pointer();
    let mut user = user.again();
    user.command(Command::TakeBack);
    assert_eq!(user.moves().len(), 2);

    home.0.borrow_mut().files.clear();
    user.choose(&[
        "Library",
        "CATCH THE JELLO 2027-01-02 15:04  ·  saved",
        "Go on",
    ]);
    assert!(user.player.title().ends_with("CATCH THE JELLO") && !user.shows("SELECT GAME"));
}

#[test]
fn a_start_that_is_cut_off_at_any_step_loses_nothing_and_doubles_nothing() {
    for steps in 0_u32.. {
        let (window, left) = (old_home(), Cell::new(steps));
        let may_step = || left.replace(left.get().saturating_sub(1)) > 0;
        let mut starting = Box::pin(Player::new(
            Box::new(window.clone()),
            &window,
            Start::default(),
        ));
        let mut tries = std::iter::from_fn(|| may_step().then(|| within(1, &mut starting)));
        if let Some(Ok(mut player)) = tries.find_map(|started| started) {
            for _ in 0..200 {
                player.tick(Duration::ZERO);
                window.work(u32::MAX);
                if window.work_storage(0) && !may_step() {
                    break;
                }
                window.work_storage(1);
            }
        }
        window.kill();
        has_all_come_across(&window);
        if left.get() > 0 {
            return assert!(steps > 40, "{steps}");
        }
    }
}

#[test]
fn storage_that_cannot_be_written_still_gives_the_old_games() {
    let home = old_home();
    home.0.borrow_mut().is_full = true;
    let mut user = User::start(&home, None, false);
    user.wait(20);
    assert!(user.moves().len() == 2 && user.library().len() == 3);
    drop(user);
    home.0.borrow_mut().is_full = false;
    has_all_come_across(&home);
}

#[test]
fn what_cannot_be_read_is_left_as_it_is_and_named() {
    let good = STORED[5].2;
    let later = [&good[..16], &99_u32.to_le_bytes(), &good[20..]].concat();
    for (name, bytes) in [
        ("latest.state", &later[..]),
        ("latest.state", &good[..999]),
        ("notes.state", b"mine"),
    ] {
        let home = Home::default();
        home.put(Folder::States, name, bytes);
        let mut user = User::start(&home, None, false);
        user.until(10, |user| user.is_told(name));
        user.plug_pad();
        user.answer_one_player();
        user.play_by_pad();
        assert!(user.library().contains(&format!("{name} cannot be read")));
        assert_eq!(home.get(Folder::States, name), bytes);
    }
}

#[test]
fn a_state_of_a_headless_command_is_listed_with_its_score() {
    let mut user = User::in_a_game();
    let bare = machine::SaveState::of(user.player.machine()).to_bytes();
    user.home.put(Folder::States, "headless.state", bare);
    assert!(
        user.library().contains(
            &"headless 2027-01-02 15:04  ·  You 2, Computer 2  ·  saved state".to_owned()
        )
    );
}

#[test]
fn the_first_released_note_still_opens() {
    let mut user = User::running(include_bytes!("../fixtures/noted-v1.state"));
    assert!(user.player.title().contains("your move, 3-3") && user.moves().len() == 2);
    user.play_by_pointer();
    assert_eq!(user.again().moves().len(), 4);
}
