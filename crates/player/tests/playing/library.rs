//! The library's pages: what is listed, and what can be done with an entry.

use machine::{SaveState, Tape};

use super::*;

const PAIR: &str = "O-Jello tribute 2027-01-02 15:04  ·  You 3, Computer 3";

fn with_a_game_and_a_program() -> User {
    let mut user = User::in_a_game();
    user.play_by_pad();
    user.run_file("sum.txt", "10 CLEAR");
    user.type_text("20 print 6*7\r", 2);
    user
}

#[test]
fn it_lists_the_newest_first_with_date_and_score_and_goes_on_with_one() {
    let mut user = with_a_game_and_a_program();
    assert_eq!(
        user.library(),
        ["sum.txt 2027-01-02 15:04  ·  running", PAIR]
    );
    user.choose(&["Library", "O-Jello", "Go on"]);
    user.until_title("your move, 3-3");
    assert_eq!(user.moves().len(), 2);
    assert!(user.again().player.title().contains("your move, 3-3"));
}

#[test]
fn an_entry_is_renamed_by_keyboard_or_pad_whether_it_runs_or_not() {
    let mut user = with_a_game_and_a_program();
    user.choose(&["Library", "O-Jello", "Rename", "Erase all"]);
    user.type_text("my\u{8}e v\u{202E}\r", 1);
    user.choose(&[
        "sum.txt",
        "Rename",
        "Erase all",
        "Add a letter",
        "Last letter",
        "Done",
    ]);
    user.taps(&[Button::Start]);
    assert_eq!(user.player.title(), "astrojello: b");
    let names: Vec<_> = user
        .again()
        .library()
        .iter()
        .map(|row| row[..row.find(" 20").unwrap()].to_owned())
        .collect();
    assert_eq!(names, ["b", "me v?"]);
}

#[test]
fn a_copy_goes_its_own_way() {
    let mut user = with_a_game_and_a_program();
    user.choose(&["Library", "O-Jello", "Copy"]);
    user.choose(&["Copy of", "Go on"]);
    user.until_title("your move, 3-3");
    user.play_by_pointer();
    let rows = user.library();
    assert!(
        rows.len() == 3 && rows[2] == PAIR && !rows[0].contains("You 3, Computer 3"),
        "{rows:?}"
    );
}

#[test]
fn what_is_deleted_can_be_brought_back_for_a_month() {
    let mut user = with_a_game_and_a_program();
    user.choose(&["Library", "O-Jello", "Delete"]);
    user.choose(&["sum.txt", "Delete"]);
    user.taps(&[Button::Start]);
    assert_eq!(user.library(), [""; 0]);
    let mut user = user.again();
    user.choose(&["Library", "Recently deleted", "O-Jello", "Restore"]);
    user.taps(&[Button::Start]);
    assert_eq!(user.library(), [PAIR]);
    for (days, count) in [(29, 3), (2, 2)] {
        user.home.0.borrow_mut().date += days * 86_400_000;
        user.run_file("other.txt", "10 CLEAR");
        assert_eq!(user.home.names(Folder::States).len(), count);
    }
}

#[test]
fn an_entry_that_another_window_has_is_not_changed() {
    let first = with_a_game_and_a_program();
    let mut second = User::start(&first.home, None, false);
    second.choose(&["Library", "sum.txt", "Delete"]);
    assert!(second.is_told("open in another window"));
    second.choose(&["sum.txt", "Go on"]);
    assert!(second.is_told("your changes go to a copy"));
    second.wait(200);
    assert_eq!(first.home.names(Folder::States).len(), 2);
    second.type_text("30 print 7*7\r", 2);
    let mut programs = first.home.programs();
    programs.retain(|it| it.contains("6mul 7"));
    assert_eq!(
        programs
            .iter()
            .map(|it| it.contains("30 "))
            .collect::<Vec<_>>(),
        [true, false]
    );
}

#[test]
fn a_saved_state_stays_as_it_is_and_loading_takes_only_this_games() {
    let mut other = User::running("10 CLEAR;PRINT 1234");
    let mut user = User::start(&other.home, None, false);
    user.plug_pad();
    user.answer_one_player();
    other.key("F6", None, 1);
    user.key("F7", None, 2);
    assert!(user.is_told("No state of this game"));

    user.key("F6", None, 1);
    other.key("F6", None, 1);
    for _ in 0..2 {
        user.play_by_pad();
        user.wait(60);
        user.key("F7", None, 2);
        assert!(user.is_told("Loaded the state") && user.shows("2 2"));
    }
    let rows = user.library();
    assert_eq!(
        rows.iter().filter(|row| *row == PAIR).count(),
        2,
        "{rows:?}"
    );
    user.play_by_pad();
    user.wait(60);
    user.key("F7", None, 2);
    user.key("Backquote", Some('`'), 8);
    assert!(user.shows("3 3") && user.moves().len() == 2);
}

#[test]
fn an_export_opens_elsewhere_whole_and_says_nothing_of_this_computer() {
    let mut user = User::at_the_prompt();
    user.drop_file("/stick/private/side.ogg", tapes::SIDE_A);
    user.plug_pad();
    user.answer_one_player();
    user.play_by_pad();
    user.home.work(u32::MAX);
    user.home.add_file("/stick/private/side.state", "mine");
    user.choose(&["Library", "side.ogg", "Export"]);
    user.choose(&["Save here"]);
    assert!(user.is_told("Saved /stick/private/2-side.state"));
    let file =
        user.home.0.borrow().files[std::path::Path::new("/stick/private/2-side.state")].clone();
    let state = SaveState::from_bytes("", &file).unwrap();
    assert!(state.origin().is_none() && !String::from_utf8_lossy(&state.label).contains("private"));

    let mut friend = User::running(file).again();
    friend.until_told("hear the rules");
    friend.command(Command::TakeBack);
    assert!(friend.player.title().contains("side.ogg · your move, 2-2"));
}

#[test]
fn speech_and_cartridges_are_stored_once_and_go_with_their_last_entry() {
    let mut user = User::at_the_prompt();
    let count =
        |user: &User| [Folder::Speech, Folder::Cartridges].map(|it| user.home.names(it).len());
    for _ in 0..2 {
        user.run_file(Tape::SIDE_A_NAME, tapes::SIDE_A);
        user.home.work(u32::MAX);
        user.key("F6", None, 2);
        user.run_file("demo.bin", roms::DEMO);
        user.key("F6", None, 2);
    }
    user.run_file("empty.txt", "10 CLEAR");
    for (name, left) in [
        ("CATCH", [1, 1]),
        ("O-Jello", [1, 1]),
        ("CATCH", [1, 0]),
        ("O-Jello", [0, 0]),
    ] {
        user.choose(&["Library", name, "Delete"]);
        user.choose(&["Recently deleted", "Delete all", "Delete for good"]);
        user.taps(&[Button::Start]);
        assert_eq!(count(&user), left, "{name}");
    }
}

#[test]
fn two_thousand_entries_are_listed_without_reading_one_and_found_by_name() {
    let mut user = with_a_game_and_a_program();
    let program = user
        .home
        .get(Folder::States, &user.home.names(Folder::States)[0]);
    for number in 0..2000 {
        user.home
            .put(Folder::States, &format!("{number}.state"), &program);
    }
    let reads = user.home.0.borrow().reads;
    assert_eq!(user.library().len(), 2002);
    assert_eq!(user.home.0.borrow().reads, reads);
    user.choose(&["Library"]);
    user.type_text("jello", 0);
    assert!(user.menu().contains(&format!("Selected: {PAIR}")));
}

#[test]
fn the_first_entry_that_was_released_still_opens_and_is_stored_again() {
    let home = Home::default();
    home.put(
        Folder::States,
        "game.state",
        include_bytes!("../fixtures/entry-v1.state"),
    );
    let mut user = User::start(&home, None, false);
    assert_eq!(user.library(), [format!("{PAIR}  ·  running")]);
    user.command(Command::Redo);
    user.play_by_pointer();
    let mut user = user.again();
    for moves in [6, 4, 2, 0] {
        assert_eq!(user.moves().len(), moves);
        user.command(Command::TakeBack);
    }
}
