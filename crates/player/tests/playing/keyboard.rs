//! With a keyboard.

use super::*;

#[test]
fn a_game_is_played_by_keys_alone() {
    let mut user = User::start(&Home::default(), None, false);
    user.until_told("Type 1 or 2, then Enter");
    user.type_text("1\r", 2);
    user.until_told("place with Space");
    user.key("ArrowRight", None, 4);
    user.key("Enter", Some('\r'), 4);
    user.until_past(0);
    assert_eq!(user.moves()[0].to_string(), "f4");
    user.key("KeyP", Some('p'), 2);
    user.until_past(2);
    assert_eq!(user.moves()[2].to_string(), "pass");
    user.key("F5", None, 2);
    assert_eq!(user.moves().len(), 2);
    user.key("KeyR", Some('r'), 2);
    assert_eq!(user.moves().len(), 4);
}

#[test]
fn a_game_that_is_halted_takes_commands_again() {
    let mut user = User::in_a_game();
    assert!(!user.is_told("Recording"));
    user.key("End", None, 90);
    user.type_text("clear;print 6*7\r", 2);
    user.until_shown("42");
}

#[test]
fn keywords_are_typed_letter_by_letter_at_any_speed() {
    for ticks in [0, 3] {
        let mut user = User::at_the_prompt();
        user.type_text(
            "10 for a=1 to 3;s=a*14;next a\r20 print \"to go\",s;stop\rclear;list\rrun\r",
            ticks.max(1),
        );
        user.type_text("print s/2\r", ticks);
        for phrase in ["10 FOR A=1 TO 3;S=A×14;", "TO GO 42", "21"] {
            user.until_shown(phrase);
        }
    }
}

#[test]
fn backspace_takes_back_a_character_or_a_whole_keyword() {
    for ticks in [0, 3] {
        let mut user = User::at_the_prompt();
        user.type_text("goto \u{8}prinx\u{8}t 19\u{8}2*3\r", ticks);
        user.until_shown(">PRINT 12×3 36");
    }
}

#[test]
fn a_program_that_reads_keys_gets_letters_and_no_keywords() {
    let mut user = User::running("10 CLEAR;NT=0\n20 PRINT #3,KP,;GOTO 20");
    user.type_text("if", 5);
    assert_eq!(user.player.machine().text().trim(), "73 70");
}

#[test]
fn space_types_at_the_prompt_and_is_the_trigger_for_a_program_that_reads_it() {
    let mut user = User::running("10 IF TR(1)=0 GOTO 10\n20 CLEAR;PRINT 6*7");
    user.key("Space", Some(' '), 2);
    user.wait(180);
    user.type_text("a a", 3);
    assert_eq!(user.player.machine().text(), "      42\n>A A\n");
}

#[test]
fn the_up_arrow_recalls_a_line() {
    let mut user = User::at_the_prompt();
    user.type_text("a=a+21;print a\r", 2);
    user.key("ArrowUp", None, 2);
    assert!(
        user.is_told("A=A+21;PRINT A"),
        "{:?}",
        user.player.narration()
    );
    user.type_text("\r", 2);
    user.until_shown("42");
}

#[test]
fn a_sign_that_another_layout_has_on_a_bound_key_is_typed() {
    let mut user = User::at_the_prompt();
    user.type_text("print 1", 2);
    user.key("Backquote", Some('<'), 8);
    user.type_text("2,40", 2);
    user.key("BracketRight", Some('+'), 8);
    user.type_text("2,kn(1)\r", 2);
    user.until_shown("1 42 ");

    let mut untouched = User::at_the_prompt();
    untouched.type_text("print kn(1)\r", 2);
    let knob = |user: &User| user.player.machine().console().controls().hands[0].knob;
    assert_eq!(knob(&user), knob(&untouched));
    let frames = user.frames();
    user.key_down("Backquote", Some('`'));
    user.wait(20);
    assert!(user.frames() < frames, "the US key still rewinds");
}

#[test]
fn losing_the_focus_lets_go() {
    let mut user = User::running("10 NT=0;CLEAR\n20 CY=40;PRINT JX(1);GOTO 20");
    user.key_down("ArrowLeft", None);
    user.wait(90);
    assert_eq!(user.player.machine().text().trim(), "-1");
    user.player.handle(Event::FocusLost);
    user.wait(60);
    assert_eq!(user.player.machine().text().trim(), "0");
    user.key("End", None, 30);
    assert!(user.shows(">"), "End is HALT");
}

#[test]
fn pasted_text_is_typed() {
    let mut user = User::at_the_prompt();
    user.player
        .handle(Event::Paste("10 PRINT “SIX”,2*3\r\nRUN\r\n".to_owned()));
    user.until_shown("SIX 6");
    user.player.handle(Event::Paste("€".to_owned()));
    assert!(user.is_told("Not pasted"));
}

#[test]
fn a_cartridge_gets_the_calculators_keys_and_goes_by_its_own_name() {
    let mut user = User::at_the_prompt();
    user.drop_file("/here/x.bin", roms::DEMO);
    user.until_shown("SELECT GAME");
    let name = user.player.title().replace("astrojello: ", "");
    assert_eq!(name, "CATCH THE JELLO");
    user.wait(30);
    user.key("Digit1", Some('1'), 0);
    user.until(120, |user| !user.shows("SELECT GAME"));
}

#[test]
fn pasted_text_goes_on_from_what_was_typed() {
    let mut user = User::at_the_prompt();
    for (typed, pasted) in [("10 pr", "int 5\n"), ("20 print \"", "a*b\"\n")] {
        user.type_text(typed, 2);
        user.player.handle(Event::Paste(pasted.to_owned()));
        user.wait(60);
    }
    let mut typist = User::at_the_prompt();
    typist.type_text("10 print 5\r20 print \"a*b\"\r", 2);
    assert_eq!(user.program(), typist.program());
}

/// Answers the question, and says whether the game is then shown as one for two, before any move.
fn is_for_two(user: &mut User, answer: &str) -> bool {
    user.until_title("how many players");
    for character in answer.chars() {
        match character {
            '\u{8}' => user.key("Backspace", Some(character), 2),
            _ => user.key("Numpad0", Some(character), 2),
        }
    }
    user.key("Enter", Some('\r'), 2);
    user.until_title(", 2-2");
    user.wait(60);
    assert!(user.moves().is_empty());
    let is_for_two = user.is_told("White 2, Black 2");
    assert_ne!(is_for_two, user.is_told("You 2, Computer 2"));
    is_for_two
}

#[test]
fn the_number_of_players_is_what_the_console_took() {
    for (answer, expected) in [
        ("12\u{8}", false),
        ("21\u{8}", true),
        ("1+1", true),
        ("3-2", false),
    ] {
        let mut user = User::start(&Home::default(), None, false);
        assert_eq!(is_for_two(&mut user, answer), expected, "{answer:?}");
    }
}

#[test]
fn the_players_are_told_whatever_the_programs_habits() {
    use testkit::habits::{Habits, perkins_listing};

    let seeded = (0..3).map(|seed| Habits::from_seed(seed).listing());
    for listing in seeded.chain([perkins_listing()]) {
        for (answer, expected) in [("2-1", false), ("3-1", true)] {
            assert_eq!(
                is_for_two(&mut User::running(&listing), answer),
                expected,
                "{listing}"
            );
        }
    }
}

#[test]
fn a_program_that_only_asks_for_the_players_is_not_othello() {
    let is_plain = |user: &mut User| {
        user.until_shown("HOW MANY");
        for _ in 0..90 {
            user.wait(1);
            let status = user.player.narration().status;
            assert!(
                !status.contains("players") && !status.contains("1 or 2"),
                "{status}"
            );
            assert!(!user.player.title().contains("players"));
        }
    };
    let mut user = User::at_the_prompt();
    user.type_text("10 input \"how many players?\"n\r", 2);
    is_plain(&mut user);
    user.type_text("run\r", 2);
    is_plain(&mut user);
    is_plain(&mut User::running(
        "10 CLEAR ;INPUT \"HOW MANY PLAYERS?\"N;GOTO 10",
    ));
}
