//! Telling a program that has stopped with an error from one that prints the same word.

use machine::{BasicError, ErrorWatch};

use super::*;
use crate::stand_ins::{CURSORS, HABITS, stand_in};

/// The first error of a run that ends so many frames after these keys have followed the load.
fn error_of(firmware: &Firmware, program: &str, keys: &str, frames: u32) -> Option<BasicError> {
    let (mut machine, mut watch) = (Machine::new(firmware), ErrorWatch::default());
    machine.load(listing(program));
    let mut errors = Vec::new();
    for keys in ["", keys] {
        machine.queue_codes(&basic::typed(keys).unwrap());
        let mut rest = frames;
        while rest > 0 {
            machine.step();
            errors.extend(watch.observe(&machine));
            rest -= u32::from(!machine.is_loading() && !machine.is_typing());
        }
    }
    errors.extend(watch.conclude(&machine));
    assert!(errors.len() < 2, "{errors:?}");
    errors.pop()
}

#[rustfmt::skip]
const CASES: [(&str, &str, Option<&str>); 19] = [
    ("10 PRINT (1", "", Some("WHAT? in line 10")),
    ("10 A=1\n12345 PRINT 1/0", "", Some("HOW? in line 12345")),
    ("10 GOSUB 10", "", Some("SORRY in line 10")),
    ("10 PRINT \"SORRY\";@(9999)=1", "", Some("SORRY in line 10")),
    ("10 TV=65;IF 12345+11111>1 GOTO 99", "", Some("HOW? in line 10")),
    ("10 PRINT (1", "CLEAR\n", Some("WHAT? in line 10")),
    ("10 A=1", "20 NEXT N\nRUN\n", Some("WHAT? in line 20")),
    ("10 A=1\n:RETURN;GOTO 99", "", Some("HOW?")),
    ("10 NT=25;PRINT 1+2+3+4+(", "", Some("WHAT? in line 10")),
    ("10 FC=BC;PRINT (1", "", Some("WHAT? in line 10")),
    ("10 NT=0;BOX 0,0,160,88,1;FOR N=1TO 9;PRINT \"ABCDEFGHIJKLMNOPQRST\";NEXT N;CY=20;PRINT (", "", Some("WHAT? in line 10")),
    ("10 PRINT \"WHAT?\"", "", None),
    ("10 CLEAR;PRINT \"SORRY, YOU LOSE\"", "", None),
    ("10 PRINT \"HOW?\";PRINT \"10 MORE?\"", "", None),
    ("10 PRINT \"WHAT?\";LIST", "", None),
    ("10 TV=72;TV=79;TV=87;TV=63;PRINT", "", None),
    ("10 PRINT \"SOR\",;PRINT \"RY\"", "", None),
    ("10 INPUT \"1ST?\"A", "(\n5\n", None),
    ("10 A=1", "PRINT (\n", None),
];

#[test]
fn an_error_is_named_by_its_line_and_a_printed_word_is_none() {
    let mut random = fastrand::Rng::with_seed(1);
    for (program, keys, expected) in CASES {
        let habits = [
            random.choice(CURSORS).unwrap(),
            random.choice(&HABITS[..10]).copied().unwrap(),
        ];
        for (firmware, habits) in [(Firmware::own(), &[][..]), (stand_in(&habits), &habits)] {
            let error = error_of(&firmware, program, keys, 150).map(|error| error.to_string());
            let is_right = match (&error, expected) {
                (Some(error), Some(words)) => error.contains(words),
                (error, words) => error.is_none() && words.is_none(),
            };
            let habits: Vec<_> = habits.iter().map(|habit| habit.0).collect();
            assert!(is_right, "{program}, {habits:?}: {error:?}");
        }
    }
}

#[test]
fn only_a_phrase_that_is_the_message_means_it() {
    let program = "10 PRINT \"HOW MANY?\"\n20 GOTO 99";
    let error = error_of(&Firmware::own(), program, "", 150).unwrap();
    for (phrase, is_meant) in [
        ("how?", true),
        ("HOW", true),
        ("HOW? 20 GOTO", true),
        ("GOTO 99?", true),
        ("HOW MANY?", false),
        ("GOTO 99", false),
        ("WHAT?", false),
    ] {
        assert_eq!(error.is_meant_by(phrase), is_meant, "{phrase}");
    }
}
