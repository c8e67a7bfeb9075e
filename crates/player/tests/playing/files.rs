//! Opening things, and the cassette.

use std::io::{Cursor, Write};

use machine::Tape;

use super::images::posing_as_ballys;
use super::*;

fn zipped(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        zip.start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_saved_program_is_recorded_with_a_sign_and_loads_again() {
    let mut user = User::at_the_prompt();
    user.type_text("20 print 6*7\r", 2);
    user.type_text(":print;list;:return\r", 2);
    user.until_told("Recording");
    user.until_told("Saved tapes/saved-001.wav");
    assert!(!user.is_told("Recording"));
    User::running(user.home.get(Folder::Tapes, "saved-001.wav")).type_then_see("run\r", "42");

    user.taps(&[Button::Start]);
    assert!(user.menu().contains("Save program"));
}

impl User {
    fn type_then_see(&mut self, text: &str, phrase: &str) {
        self.type_text(text, 2);
        self.until_shown(phrase);
    }
}

#[test]
fn a_dropped_tape_asks_before_it_ends_a_game_and_a_bad_file_is_named() {
    let mut user = User::in_a_game();
    user.play_by_pad();
    user.drop_file("/here/bad.wav", "");
    assert!(user.is_told("bad.wav: the file is empty"));

    user.drop_file("/here/good.txt", "10 PRINT 6*7");
    user.choose(&["Cancel"]);
    assert!(user.shows("3 3") && user.player.title().contains("tribute"));
    user.drop_file("/here/good.txt", "10 PRINT 6*7");
    user.choose(&["Reset and load"]);
    user.until_shown("42");
    assert!(user.library()[1].ends_with("You 3, Computer 3"));
}

#[test]
fn a_tape_can_be_added_to_a_typed_program() {
    let mut user = User::at_the_prompt();
    user.type_text("15 a=6\r", 2);
    user.drop_file("/here/more.txt", "20 PRINT A*7");
    user.choose(&["Add it"]);
    user.until_shown("42");
}

#[test]
fn the_browser_shows_what_can_be_used_filters_by_letters_and_remembers() {
    let mut user = User::at_the_prompt();
    user.home.add_file(
        "/here/photo.png",
        b"\x89PNG\r\n\x1A\n\0\0\0\rIHDR".repeat(40),
    );
    user.home
        .add_file("/here/README", "Dear reader,\nthese are my tapes.\n");
    user.home.add_file("/here/demo.bin", roms::DEMO);
    user.home.add_file("/stick/old/answer.txt", "10 PRINT 6*7");
    user.home.add_file("/stick/old/swans.txt", "10 PRINT 7*7");
    user.choose(&["Open"]);
    let menu = user.menu();
    assert!(
        menu.contains("demo.bin") && !menu.contains("photo") && !menu.contains("README"),
        "{menu}"
    );
    user.choose(&["Other places", "/stick", "old"]);
    user.type_text("swx\u{8}a", 0);
    assert!(user.menu().contains("Selected: swans.txt") && !user.menu().contains("answer"));
    user.type_text("\r", 0);
    user.until_shown("49");

    let mut next = User::start(&user.home, None, false);
    next.key("F10", None, 1);
    let menu = next.menu();
    assert!(
        menu.contains("swans.txt") && menu.contains("answer.txt"),
        "{menu}"
    );
}

#[test]
fn of_several_programs_it_asks_which() {
    let mut user = User::running(zipped(&[
        ("a.txt", b"10 PRINT 6*7"),
        ("b.txt", b"10 PRINT 7*7"),
    ]));
    user.choose(&["b.txt"]);
    user.until_shown("49");
}

#[test]
fn a_zip_of_roms_is_installed_on_request_and_brings_the_built_in_games() {
    let mut user = User::at_the_prompt();
    user.home.put(Folder::Roms, "astro.bin", b"mine");
    user.drop_file(
        "/here/astrocde.zip",
        zipped(&[("x.u1", &posing_as_ballys())]),
    );
    assert!(user.menu().contains("Bally's system ROM (1978)"));
    user.home.0.borrow_mut().is_full = true;
    user.choose(&["Install"]);
    assert!(user.is_told("Not installed"));
    user.home.0.borrow_mut().is_full = false;
    user.player
        .handle(Event::Dropped("/here/astrocde.zip".into()));
    user.choose(&["Install"]);
    assert_eq!(user.home.get(Folder::Roms, "astro.bin"), b"mine");
    assert_eq!(
        user.home.get(Folder::Roms, "2-astro.bin"),
        posing_as_ballys()
    );
    user.choose(&["Bally's built-in games"]);
    assert_eq!(
        user.logged("using Bally's system ROM (1978) with no cartridge"),
        1
    );
}

#[test]
fn reading_a_recording_shows_progress_and_can_be_cancelled() {
    let mut user = User::at_the_prompt();
    user.player.handle(Event::Dropped(
        user.home.add_file("/here/long.ogg", tapes::SIDE_A),
    ));
    assert!(user.is_told("Reading long.ogg"));
    user.click("Cancel");
    assert!(user.is_told("long.ogg was not opened") && !user.home.has_jobs());
}

#[test]
fn side_a_loads_offers_its_rules_and_can_be_sought() {
    let mut user = User::at_the_prompt();
    user.choose(&["Tape", "Our tape's side A"]);
    assert_eq!(user.requests(), [Request::SideA]);
    user.player.handle(Event::Run(
        tape::open_bytes(Tape::SIDE_A_NAME, tapes::SIDE_A).unwrap(),
    ));
    user.home.work(u32::MAX);
    user.until_told("hear the rules");
    user.click("Play tape");
    let heard = user.heard.len();
    user.until(900, |user| {
        user.heard[heard..]
            .iter()
            .rev()
            .take(800)
            .any(|&it| it > 2000)
    });
    assert!(!user.is_told("hear the rules"));

    user.click("Stop tape");
    user.click("timeline");
    let machine = user.player.machine();
    let half = machine.deck().tape().unwrap().seconds() / 2.0;
    assert!((machine.deck().seconds() - half).abs() < 1.0);
}

#[test]
fn a_changed_file_runs_again_and_a_broken_one_leaves_the_last_running() {
    let mut user = User::running("10 PRINT 6*7");
    user.type_text("a=1\r", 2);
    for (listing, phrase) in [("10 PRINT 7*7", "49"), ("", "49"), ("10 PRINT 8*8", "64")] {
        user.player.handle(Event::Changed(
            user.home.add_file("/here/work.txt", listing),
        ));
        user.wait(60);
        assert!(user.shows(phrase), "{listing}");
    }
    assert_eq!(
        user.library().len(),
        2,
        "only the one that was typed at stays"
    );
}

#[test]
fn a_cartridge_that_crashes_is_reported_once_by_label() {
    // JP $2003; DI; HALT
    let mut user = User::start(
        &Home::default(),
        Some(&[0xC3, 0x03, 0x20, 0xF3, 0x76]),
        false,
    );
    let mut symbols = debugger::Symbols::default();
    symbols.add("doom EQU 02003H").unwrap();
    user.player.set_symbols(symbols);
    user.until_told("crashed");
    user.wait(600);
    assert_eq!((user.logged("crashed"), user.logged("doom")), (1, 1));
}

#[test]
fn a_page_picks_downloads_and_shares_but_does_not_quit() {
    let home = Home::default();
    home.0.borrow_mut().is_page = true;
    let mut user = User::start(&home, Some(b"10 PRINT 6"), false);
    user.wait(60);
    user.taps(&[Button::Start]);
    assert!(!user.menu().contains("Quit"));
    user.choose(&["Open"]);
    user.type_text("20 a=1\r", 2);
    user.choose(&["Share"]);
    user.wait(60);
    user.choose(&["Library", "file", "Export"]);
    let [
        Request::PickFile,
        Request::Share(listing),
        Request::Download(name, state),
    ] = &user.requests()[..]
    else {
        panic!()
    };
    assert!(
        listing.lines().map(str::trim).eq(["10 PRINT 6", "20 A=1"]),
        "{listing}"
    );
    assert_eq!(name, "file.state");
    assert!(User::running(state).program().ends_with("20 A=1\n"));
}

#[test]
fn pressing_the_timeline_leaves_a_load_undisturbed() {
    let mut user = User::start(&Home::default(), None, true);
    user.wait(900);
    user.click("timeline");
    assert!(user.is_told("The tape is loading"));
    user.button(Button::RightThumb, true);
    user.until_title("how many players");
    assert_eq!(
        user.program(),
        User::running(tapes::TRIBUTE_LISTING).program()
    );
}

#[test]
fn a_tape_joins_another_only_if_the_user_has_typed_input() {
    let mut user = User::at_the_prompt();
    user.run_file("open-ended.wav", {
        let mut wav = Cursor::new(Vec::new());
        tape::write_wav(&tape::encode(b"10 A=1\r15 B=2\r"), &mut wav).unwrap();
        wav.into_inner()
    });
    user.drop_file("/here/second.txt", "20 C=3");
    user.wait(60);
    assert_eq!(user.program(), "20 C=3\n");
    user.type_text(":input\r", 2);
    user.drop_file("/here/third.txt", "30 D=4");
    user.wait(60);
    assert_eq!(user.program(), "20 C=3\n30 D=4\n");
}
