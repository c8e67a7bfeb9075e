//! The ways in which work could be lost, and is not.

use machine::Tape;
use player::Begin;

use super::*;

#[test]
fn two_windows_each_come_back_with_their_own() {
    let mut first = User::in_a_game();
    first.play_by_pad();
    let mut second = User::start(&first.home, None, false);
    second.plug_pad();
    second.answer_one_player();
    (0..2).for_each(|_| second.play_by_pad());
    first.play_by_pad();
    first.play_by_pad();
    let (home, tab) = (first.home.clone(), second.remembered());
    drop((first, second));

    let reloaded = User::begin(&home, Begin::Last(tab), false);
    let other = User::start(&home, None, false);
    assert_eq!((reloaded.moves().len(), other.moves().len()), (4, 6));
}

#[test]
fn a_window_that_changes_nothing_writes_nothing() {
    let mut user = User::in_a_game();
    user.play_by_pad();
    let mut typed = User::start(&user.home, Some(b"10 CLEAR"), false);
    typed.wait(60);
    typed.type_text("20 a=1\r", 2);
    let (home, writes) = (user.home.clone(), user.home.0.borrow().writes);
    drop((user, typed));
    for ticks in [0, 300] {
        // The third finds both entries in use, and starts our game.
        let mut windows = [(); 3].map(|()| User::start(&home, None, false));
        for window in &mut windows {
            window.wait(ticks);
            window.close();
        }
        assert_eq!(windows[1].moves().len(), 2);
    }
    assert_eq!(home.0.borrow().writes, writes);
}

#[test]
fn what_is_opened_is_there_after_a_reload_and_goes_if_nothing_is_done_with_it() {
    let mut user = User::in_a_game();
    user.play_by_pad();
    for (name, answer) in [("first.txt", 42), ("second.txt", 49)] {
        let listing = format!("10 PRINT {}*7", answer / 7);
        user.player
            .handle(Event::Run(tape::open_bytes(name, listing).unwrap()));
        user.until(10, |user| user.player.title().contains(name));
        user = user.again();
        user.until_shown(&answer.to_string());
    }
    let rows = user.library();
    assert!(
        rows.len() == 2 && rows[0].starts_with("second.txt"),
        "{rows:?}"
    );
}

#[test]
fn a_whole_game_is_small_and_outlasts_a_reload_at_every_move() {
    let mut user = User::running(tapes::TRIBUTE_WAV);
    user.plug_pad();
    user.answer_one_player();
    let size = |user: &User| {
        user.home
            .get(Folder::States, &user.home.names(Folder::States)[0])
            .len()
    };
    user.play_by_pointer();
    assert!(size(&user) < 30_000, "{}", size(&user));
    while !user.player.title().contains("game over") {
        let moves = user.moves();
        user.click(
            &user
                .game()
                .legal_squares()
                .iter()
                .next()
                .map_or("Pass".to_owned(), |it| it.to_string()),
        );
        user.until(600, |user| user.moves().len() > moves.len());
        user.wait(moves.len() as u32 % 7);
        user = user.again();
        user.until_past(moves.len());
        assert!(user.moves().starts_with(&moves));
    }
    let ([white, black], moves) = (
        [othello::Side::White, othello::Side::Black].map(|it| user.game().board().discs(it).len()),
        user.moves(),
    );
    user.until_shown(&white.to_string());
    assert!(user.game().is_over() && user.shows(&black.to_string()) && size(&user) < 300_000);
    println!("a whole game: {} bytes", size(&user));

    let mut user = user.again();
    assert_eq!(user.moves(), moves);
    user.wait(60);
    user.taps(&[Button::South]);
    user.until_title("file · how many players");
    assert!(user.is_told("That game is in the Library"));
    user.choose(&["Library", "file 2027", "Review"]);
    assert!(user.is_told(&format!("{white}–{black}")));
    user.taps(&[Button::East]);
    while !user.moves().is_empty() {
        let before = user.moves().len();
        user.command(Command::TakeBack);
        assert!(user.moves().len() < before && moves.starts_with(&user.moves()));
    }
    user.click("Pass");
    user.until_past(0);
    let rows = user.library();
    assert!(
        rows.len() == 2 && rows[1].contains(&format!("{}–{}", white.max(black), white.min(black))),
        "{rows:?}"
    );
}

#[test]
fn a_game_that_passes_end_has_its_result_after_a_reload_before_the_end() {
    let mut user = User::start(&Home::default(), None, false);
    user.until_title("how many players");
    user.click("Two players");
    user.until_title("White to move");
    for (index, label) in ["c5", "Pass"].into_iter().enumerate() {
        user.click(label);
        user.until_past(index);
    }
    user.click("Pass");
    user.until(600, |user| user.moves().len() == 3);
    let mut user = user.again();
    user.until_told("White wins. White 4, Black 1");
}

#[test]
fn halting_at_any_moment_leaves_the_game_in_the_library() {
    for ticks in [0, 10, 30, 200] {
        let mut user = User::in_a_game();
        user.play_by_pad();
        user.click(
            &user
                .game()
                .legal_squares()
                .iter()
                .next()
                .unwrap()
                .to_string(),
        );
        user.wait(ticks);
        let moves = user.moves();
        user.key("End", None, 1);
        user.until_told("That game is in the Library");
        user.type_text("5 a=1\r", 2);
        let mut user = user.again();
        assert!(
            user.program().lines().any(|line| line == "5 A=1"),
            "{ticks}: {}",
            user.player.machine().text()
        );
        user.choose(&[
            "Library",
            "O-Jello tribute 2027-01-02 15:04  ·  You",
            "Go on",
        ]);
        user.until_title("your move");
        assert!(user.moves().starts_with(&moves), "{ticks}");
        user.play_by_pointer();
    }
}

#[test]
fn a_new_game_is_on_the_games_own_tape_whatever_is_in_the_deck() {
    let mut user = User::running(tapes::TRIBUTE_WAV);
    user.plug_pad();
    user.answer_one_player();
    user.play_by_pad();
    user.drop_file("/here/other.txt", "10 PRINT 6*7");
    user.choose(&["Leave it"]);
    user.wait(60);
    let mut user = user.again();
    assert_eq!(
        user.player.machine().deck().tape().unwrap().name(),
        "/here/other.txt"
    );
    user.choose(&["New game", "The tape"]);
    user.until_title("file · your move, 2-2");
    assert_eq!(user.library().len(), 2);
}

#[test]
fn lines_that_are_reset_rewound_over_or_outdated_by_their_file_are_kept() {
    let endings: [fn(&mut User); 3] = [
        |user| user.command(Command::Reset),
        |user| user.key("Backquote", Some('`'), 70),
        |user| {
            user.player.handle(Event::Changed(
                user.home.add_file("/here/work.txt", "10 A=1"),
            ));
        },
    ];
    for end in endings {
        let mut user = User::at_the_prompt();
        user.wait(300);
        user.type_text("20 print 6*7\r", 2);
        end(&mut user);
        user.wait(200);
        let has_line: Vec<_> = user
            .home
            .programs()
            .iter()
            .map(|it| it.contains("20 "))
            .collect();
        assert_eq!(has_line, [false, true]);
    }
}

#[test]
fn a_cartridges_game_goes_on_without_its_file_and_its_state_opens_beside_it() {
    let mut user = User::running(roms::DEMO);
    user.key("Digit1", Some('1'), 60);
    user.close();
    let (title, text) = (user.player.title(), user.player.machine().text());
    let state = user
        .home
        .get(Folder::States, &user.home.names(Folder::States)[0]);
    let user = user.again();
    assert_eq!(
        (user.player.title(), user.player.machine().text()),
        (title, text.clone())
    );

    let mut fresh = User::running(roms::DEMO);
    fresh.drop_file("/here/catch.state", state);
    fresh.until(10, |user| user.player.machine().text() == text);
}

#[test]
fn the_spoken_rules_are_heard_after_a_reload_with_no_recording() {
    let home = Home::default();
    home.0.borrow_mut().is_page = true;
    let mut user = User::start(&home, None, false);
    user.run_file(Tape::SIDE_A_NAME, tapes::SIDE_A);
    user.home.work(u32::MAX);
    user.until_told("hear the rules");
    user.click("Play tape");
    user.wait(60);
    let mut user = user.again();
    user.wait(600);
    assert!(user.heard.iter().filter(|&&sample| sample > 1000).count() > 10_000);
}

#[test]
fn saving_a_program_changes_nothing_and_works_whatever_is_going_on() {
    let cases = [
        ("20 A=1\n30 B=2", "20"),
        ("20 A=1\n30 B=2", "30 pri"),
        ("20 A=JY(3)\n30 GOTO 20", ""),
    ];
    for (listing, typed) in cases {
        let mut user = User::running(listing);
        user.type_text(typed, 2);
        let before = user.player.machine().console().state();
        user.command(Command::SaveProgram);
        user.home.work(u32::MAX);
        assert!(user.player.machine().console().state() == before);
        user.until_told("Saved tapes/saved-001.wav");
        let loaded = User::running(user.home.get(Folder::Tapes, "saved-001.wav"));
        assert_eq!(loaded.program(), User::running(listing).program());
        assert_eq!(loaded.program().lines().count(), 2);
    }
    let mut user = User::at_the_prompt();
    user.type_text("10\r", 2);
    user.command(Command::SaveProgram);
    user.until_told("There is no program");
}

#[test]
fn storage_that_fails_is_told_of_for_as_long_as_it_does_and_then_catches_up() {
    let mut user = User::in_a_game();
    user.home.0.borrow_mut().is_full = true;
    user.play_by_pad();
    user.run_file("sum.txt", "10 CLEAR");
    assert!(!user.is_told("in the Library"));
    user.type_text("20 a=1\r", 2);
    user.wait(3000);
    assert!(
        user.is_told("Not saved: no storage space")
            && !user.player.is_saved()
            && user.player.would_lose_work()
    );
    assert!(
        user.library()
            .iter()
            .all(|row| row.ends_with("not saved yet"))
    );

    user.home.0.borrow_mut().is_full = false;
    user.until(60, |user| {
        user.player.narration().saved == "Saved" && !user.is_told("Not saved")
    });
    assert_eq!(user.again().library().len(), 2);
}

#[test]
fn quitting_with_work_unsaved_offers_another_place() {
    let mut user = User::in_a_game();
    user.home.0.borrow_mut().is_full = true;
    user.play_by_pad();
    user.requests();
    for way_out in [
        &["Go back"][..],
        &[
            "Save elsewhere and quit",
            "Other places",
            "/stick",
            "Save here",
        ],
    ] {
        user.command(Command::Quit);
        user.wait(2);
        assert!(user.menu().starts_with("Your work is not saved") && user.requests().is_empty());
        user.choose(way_out);
    }
    assert_eq!(user.requests(), [Request::Quit]);
    let state = user.home.0.borrow().files.values().next().unwrap().clone();
    assert_eq!(User::running(state).moves().len(), 2);
}

#[test]
fn room_can_be_made_when_storage_is_full() {
    let mut user = User::in_a_game();
    user.play_by_pad();
    user.home.0.borrow_mut().is_full = true;
    user.run_file("sum.txt", "10 CLEAR");
    user.type_text("20 a=1\r", 2);
    user.key("F6", None, 1);
    assert!(user.is_told("Not saved"));
    let other = user
        .home
        .get(Folder::States, &user.home.names(Folder::States)[0]);
    user.home.put(Folder::States, "old.state", other);
    user.choose(&[
        "Library",
        "O-Jello tribute 2027-01-02 15:04  ·  You 3, Computer 3\n",
        "Delete for good",
        "Delete for good",
    ]);
    assert_eq!(user.home.names(Folder::States).len(), 1);
}
