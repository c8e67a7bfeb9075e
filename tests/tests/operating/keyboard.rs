//! Typing from a PC keyboard, on every kind of BASIC.

use machine::Keyboard;

use super::*;
use crate::stand_ins::{habits, stand_in};

struct User {
    machine: Machine,
    keyboard: Keyboard,
}

impl User {
    /// Has loaded a listing, which has then run for a second.
    fn running(firmware: &Firmware, program: &str) -> Self {
        let mut machine = Machine::new(firmware);
        machine.load(listing(program));
        machine.finish_loading().unwrap();
        machine.run_frames(60);
        let keyboard = Keyboard::default();
        Self { machine, keyboard }
    }

    fn at_the_prompt() -> Self {
        Self::running(&Firmware::own(), "1 CLEAR;NT=0")
    }

    fn wait(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.machine.step();
            self.keyboard.tick(&mut self.machine);
        }
    }

    fn type_slowly(&mut self, text: &str, ticks: u32) {
        for character in text.chars() {
            self.keyboard.type_character(character, &mut self.machine);
            self.wait(ticks);
        }
    }

    /// Types, and waits until BASIC has had it all.
    fn enter(&mut self, text: &str) {
        self.type_slowly(text, 0);
        for _ in 0..400 {
            if !self.keyboard.is_waiting() && !self.machine.is_typing() {
                return self.wait(90);
            }
            self.wait(30);
        }
        panic!("{text:?} was not taken:\n{}", self.machine.text());
    }

    #[track_caller]
    fn sees(&self, phrase: &str) {
        let text = self.machine.text();
        assert!(self.machine.shows(phrase), "{phrase}:\n{text}");
    }
}

fn basics() -> Vec<Firmware> {
    let others: [&[&str]; 3] = [
        &["a letter", "blinks slowly", "polls the keypad"],
        &[
            "no cursor",
            "is quick",
            "polls the keypad",
            "sets its text further in",
        ],
        &[
            "an equals sign",
            "blinks at each glance",
            "is light on dark",
        ],
    ];
    let others = others.map(|names| stand_in(&habits(names)));
    [&[Firmware::own()], &others[..]].concat()
}

#[test]
fn keywords_are_spelled_out_at_any_speed() {
    for ticks in [0, 50] {
        let mut user = User::at_the_prompt();
        user.type_slowly("10 for a=1 to 3;s=a*14;next a\r", ticks);
        user.type_slowly("20 if s print \"to go\",s;stop\r", ticks);
        user.enter("run\rlist 10\r");
        user.sees("TO GO 42");
        user.sees("10 FOR A=1 TO 3;S=A×14;NEXT A");
    }
}

#[test]
fn what_is_typed_while_a_program_runs_reaches_the_prompt_as_keywords() {
    for firmware in basics() {
        for work in ["", "CY=0;PRINT A;"] {
            let turns = if work.is_empty() { 2000 } else { 300 };
            let program = format!("10 NT=0;FOR A=1TO {turns};{work}NEXT A;CLEAR");
            let mut user = User::running(&firmware, &program);
            user.type_slowly("20 print 6*7,\"and so on\"", 6);
            assert_eq!(
                user.keyboard.pending().trim_start_matches(['2', '0', ' ']),
                "PRINT 6*7,\"AND SO ON\""
            );
            assert!(!user.machine.is_at_prompt());
            user.enter("\rlist 20\rgoto 20\r");
            user.sees("20 PRINT 6×7,\"AND SO ON\" >GOTO 20 42AND SO ON");
        }
    }
}

#[test]
fn a_program_that_reads_keys_gets_letters_at_once_even_if_it_shows_nothing() {
    for firmware in basics() {
        let program = "10 CLEAR;NT=0;PRINT \">\",;A=KP;B=KP;PRINT #3,A,B;C=KP";
        let mut user = User::running(&firmware, program);
        assert!(!user.machine.is_at_prompt());
        user.type_slowly("i", 0);
        assert!(user.machine.is_typing() && user.keyboard.pending().is_empty());
        user.enter("f");
        user.sees("73 70");
    }
}

#[test]
fn a_program_with_a_prompt_and_an_echo_of_its_own_gets_letters() {
    let program = "10 CLEAR;NT=0;PRINT \">\",\n20 TV=KP;GOTO 20";
    let mut user = User::running(&Firmware::own(), program);
    user.enter("ifto");
    assert_eq!(user.machine.text(), ">IFTO\n");
}

#[test]
fn the_prompt_is_known_with_long_notes_and_with_keys_typed_already() {
    for firmware in basics() {
        let mut user = User::running(&firmware, "1 CLEAR;NT=25");
        assert!(user.machine.is_at_prompt(), "{}", user.machine.text());
        user.machine.type_text("PRINT 6;");
        user.enter("print 7\r");
        user.wait(600);
        user.sees("PRINT 7 6 7");
    }
}

#[test]
fn a_program_that_reads_the_ports_gets_plain_keys_at_once() {
    let program = "10 IF &(22)#4GOTO 10\n20 CLEAR;PRINT 6×7";
    let mut user = User::running(&Firmware::own(), program);
    user.enter("5");
    user.enter("list 20\r");
    user.sees("42 >LIST 20 20 CLEAR");
}

#[test]
fn an_answer_to_input_is_not_typed_again_at_the_prompt() {
    let mut user = User::running(&Firmware::own(), "10 CLEAR;NT=0;INPUT A");
    user.enter("21\rprint a*2\r");
    user.sees("A 21 >PRINT A×2 42");
}

#[test]
fn no_erasure_reaches_a_tape_that_is_being_saved() {
    let mut user = User::at_the_prompt();
    user.enter(":print\r");
    user.machine.console_mut().record_tape(true);
    user.type_slowly("lisy\u{8}t\r2 go to 3;stop;*print\r", 45);
    user.enter("");
    let mut bits = Vec::new();
    user.machine.console_mut().take_tape_output(&mut bits);
    let mut bits = bits.into_iter();
    let mut bytes = Vec::new();
    while bits.any(|bit| !bit) {
        bytes.push((0..8).fold(0, |byte, _| byte >> 1 | u8::from(bits.next().unwrap()) << 7));
    }
    let expected = "LIST\n   1 CLEAR;NT=0\n2 GOTO 3;STOP;*PRINT\n";
    assert_eq!(bytes, basic::typed(expected).unwrap());
}

#[test]
fn backspace_takes_back_a_letter_or_a_whole_keyword() {
    for ticks in [0, 50] {
        let mut user = User::at_the_prompt();
        user.type_slowly("goto \u{8}prinx \u{8}\u{8}t 19\u{8}2*3", ticks);
        user.enter("\r");
        user.sees(">PRINT 12×3 36");
    }
}

#[test]
fn letters_that_may_become_a_keyword_are_pending() {
    let mut user = User::at_the_prompt();
    assert!(user.machine.is_at_prompt());
    for (keys, pending) in [("pri", "PRI"), ("nt", ""), (" \"pri", ""), ("\";st", "ST")] {
        user.enter(keys);
        assert_eq!(user.keyboard.pending(), pending, "{keys}");
    }
    assert!(user.machine.is_at_prompt());
}

#[test]
fn the_arrows_bring_back_earlier_lines() {
    let mut user = User::at_the_prompt();
    user.enter("print 6*7\rclear\r");
    user.keyboard.forget_line();
    let shown = [true, true, true, false, false, true, true].map(|older| {
        user.keyboard.recall(older, &mut user.machine);
        user.keyboard.pending().to_owned()
    });
    let (old, new) = ("PRINT 6*7", "CLEAR");
    assert_eq!(shown, [new, old, old, new, "", new, old]);
    user.enter("\u{8}9\r");
    user.sees(">PRINT 6×9 54");
}

#[test]
fn pasted_text_is_as_if_it_had_been_typed() {
    let lines = [
        "10 print 5",
        "20 print \"a*b to go\",c*2",
        "30 if a go to 10;stop",
    ];
    let expected = basic::typed(
        "   1 CLEAR;NT=0\n  10 PRINT 5\n  20 PRINT \"A*B TO GO\",C×2\n  30 IF A GOTO 10;STOP\n",
    );
    let (text, mut random) = (lines.join("\n") + "\n", fastrand::Rng::with_seed(4));
    let mut cuts = vec![[5, 11], [21, 24], [0, text.len()]];
    cuts.extend((0..6).map(|_| [random.usize(..25), random.usize(25..text.len())]));
    for [start, end] in cuts {
        let mut user = User::at_the_prompt();
        user.type_slowly(&text[..start], random.u32(..30));
        let pasted = text[start..end].replace('\n', "\r\n");
        user.keyboard.paste(&pasted, &mut user.machine).unwrap();
        user.enter(&text[end..]);
        let held = user.machine.list_program().finish().unwrap().lines;
        assert_eq!(&held, expected.as_ref().unwrap(), "{pasted:?}");
    }
}

#[test]
fn a_pasted_listing_keeps_its_notation_and_a_faulty_one_is_not_begun() {
    let mut user = User::at_the_prompt();
    for wrong in ["5 A=1\n6 PRINT ~".to_owned(), "1".repeat(70_000)] {
        assert!(user.keyboard.paste(&wrong, &mut user.machine).is_err());
        assert!(!user.keyboard.is_in_line());
    }
    let listing = "   1 print \"left run \",2mul 3\n   2 A=1\n";
    user.keyboard.paste(listing, &mut user.machine).unwrap();
    user.enter("");
    let held = user.machine.list_program().finish().unwrap().lines;
    assert_eq!(basic::write_listing(&held), listing);
}
