//! With a keyboard.

use super::*;

#[test]
fn keywords_are_typed_letter_by_letter_at_any_speed() {
    for ticks in [0, 3] {
        let mut user = User::at_the_prompt();
        user.type_text(
            "10 for a=1 to 3;s=a*14;next a\r20 print \"to go\",s;stop\rclear;list\rrun\r",
            ticks.max(1),
        );
        user.type_text("print s/2\r", ticks);
        for phrase in ["10 FOR A=1 TO 3;S=A×14;NEXT A", "TO GO 42", "21"] {
            assert!(
                user.machine().shows(phrase),
                "{phrase}:\n{}",
                user.machine().text()
            );
        }
    }
}

#[test]
fn backspace_takes_back_a_character_or_a_whole_keyword() {
    for ticks in [0, 3] {
        let mut user = User::at_the_prompt();
        user.type_text("goto \u{8}prinx\u{8}t 19\u{8}2*3\r", ticks);
        assert!(
            user.machine().shows(">PRINT 12×3 36"),
            "{}",
            user.machine().text()
        );
    }
}

#[test]
fn a_program_that_reads_keys_gets_letters_and_no_keywords() {
    let mut user = User::open(Some("10 CLEAR;NT=0\n20 PRINT #3,KP,;GOTO 20"), false);
    user.wait(60);
    user.type_text("if", 5);
    assert_eq!(user.machine().text().trim(), "73 70");
}

#[test]
fn space_types_at_the_prompt_and_is_the_trigger_for_a_program_that_reads_it() {
    let mut user = User::open(Some("10 IF TR(1)=0 GOTO 10\n20 CLEAR;PRINT 6*7"), false);
    user.wait(60);
    user.key(KeyCode::Space, Some(' '), 2);
    user.wait(180);
    user.type_text("a a", 3);
    assert_eq!(user.machine().text(), "      42\n>A A\n");
}

#[test]
fn losing_the_focus_lets_go() {
    let mut user = User::open(Some("10 NT=0;CLEAR\n20 CY=40;PRINT JX(1);GOTO 20"), false);
    user.app.handle(Event::KeyDown {
        code: Some(KeyCode::ArrowLeft),
        character: None,
        is_repeat: false,
    });
    user.wait(90);
    assert_eq!(user.machine().text().trim(), "-1");
    user.app.handle(Event::FocusLost);
    user.wait(60);
    assert_eq!(user.machine().text().trim(), "0");
    user.key(KeyCode::End, None, 30);
    assert!(user.machine().shows(">"), "End is HALT");
}

#[test]
fn pasted_text_is_typed() {
    let mut user = User::at_the_prompt();
    user.app
        .handle(Event::Paste("10 PRINT “SIX”,2*3\r\nRUN\r\n".to_owned()));
    user.until(120, |app| app.session.machine.shows("SIX 6"));
    user.app.handle(Event::Paste("€".to_owned()));
    assert!(user.was_told("Not pasted"));
}

#[test]
fn saving_in_basic_makes_a_new_recording_that_can_be_dropped_on_the_window() {
    let mut user = User::at_the_prompt();
    user.type_text("20 print 6*7\r:print;list;:return\r", 2);
    user.wait(900);
    let saved = user.home.path().join("tapes/saved-001.wav");
    assert!(saved.exists());

    user.app.command(Command::Reset);
    user.wait(30);
    user.app.handle(Event::Dropped(saved));
    user.until_opened();
    user.until(120, |app| !app.session.machine.is_loading());
    user.wait(30);
    user.type_text("run\r", 2);
    assert!(user.machine().shows("42"), "{}", user.machine().text());
}

#[test]
fn a_dropped_tape_leaves_a_running_program_alone_and_a_bad_file_is_named() {
    let mut user = User::in_a_game();
    let (good, bad) = (
        user.home.path().join("good.txt"),
        user.home.path().join("bad.wav"),
    );
    std::fs::write(&good, "10 PRINT 6*7").unwrap();
    std::fs::write(&bad, "").unwrap();
    user.app.handle(Event::Dropped(bad));
    user.until_opened();
    assert!(user.was_told("bad.wav: the file is empty"));

    user.app.handle(Event::Dropped(good));
    user.until_opened();
    user.choose(&["Leave it"]);
    assert!(user.machine().shows("2 2") && user.app.title().ends_with("good.txt"));
}
