//! Loading by itself, on ROMs that are not ours and from tapes that are not clean.

use std::process::Command;

use astrocade::Cartridge;

use super::*;
use crate::stand_ins::{CURSORS, HABITS, Habit, habits, stand_in};

#[track_caller]
fn assert_loads(machine: &mut Machine, habits: &[Habit]) {
    let names: Vec<_> = habits.iter().map(|habit| habit.0).collect();
    for _ in 0..20_000 {
        if machine.is_loading() {
            machine.step();
        }
    }
    let outcome = machine.load_failure();
    assert!(
        outcome.is_none() && machine.wait_text("ALL DONE", 900),
        "{names:?}, {outcome:?}:\n{}",
        machine.text()
    );
}

fn loading_on(firmware: &Firmware) -> Machine {
    let mut machine = Machine::new(firmware);
    machine.load(listing(LISTING));
    machine
}

#[test]
fn a_tape_loads_on_roms_with_another_font_menu_and_key_timing() {
    let (ours, other) = (Firmware::own(), stand_in(&[]));
    for (system, basic) in [(&other, &other), (&other, &ours), (&ours, &other)] {
        let mut machine = loading_on(&Firmware {
            system: system.system.clone(),
            ..basic.clone()
        });
        assert_loads(&mut machine, &[]);
        machine.run_frames(60);
        machine.type_text("PRINT N*11\n");
        assert!(machine.wait_text("44", 300), "{}", machine.text());
    }
}

#[test]
fn a_tape_loads_whatever_basics_cursor_or_habit() {
    for habit in CURSORS.into_iter().chain(HABITS) {
        assert_loads(&mut loading_on(&stand_in(&[habit])), &[habit]);
    }
}

/// Or else the tests with them would prove nothing.
#[test]
fn the_stand_ins_cursors_do_read_as_characters() {
    let rows = |names: &[&str]| {
        let mut machine =
            Machine::new(&stand_in(&habits(&[names, &["starts by itself"]].concat())));
        [40, 30].map(|frames| {
            machine.run_frames(frames);
            machine.text().lines().last().unwrap().to_owned()
        })
    };
    assert_eq!(rows(&["a letter"]), [">I", ">I"]);
    assert_eq!(rows(&["a dash"]), [">-", ">-"]);
    assert_eq!(rows(&["a colon", "blinks slowly"]), [">", ">:"]);
}

/// Loads on a BASIC with a random cursor and habits, while someone leans on a key.
fn load_against_the_odds(seed: u64) {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut habits = vec![random.choice(CURSORS).unwrap()];
    habits.extend(HABITS.into_iter().filter(|_| random.u8(..4) == 0));
    // These two would change the same bytes.
    if habits.iter().any(|habit| habit.0 == "starts by itself") {
        habits.retain(|habit| habit.0 != "has another name");
    }
    let has = |name| habits.iter().any(|habit| habit.0 == name);
    let mut firmware = stand_in(&habits);
    if random.bool() {
        firmware.system = Firmware::own().system;
    }
    let mut machine = loading_on(&firmware);
    while !machine.text().contains('>') && machine.is_loading() {
        machine.run_frames(10);
    }
    // With the prompt hidden before its first key, the loader has nothing to go by.
    let rows = if has("hides its text under a shift") {
        5
    } else {
        6
    };
    let stray = astrocade::Key::at(random.u8(1..rows), random.u8(0..4));
    machine.run_frames(random.u32(..50));
    machine.console_mut().controls_mut().keypad.press(stray);
    machine.run_frames(20);
    machine.console_mut().controls_mut().keypad.release(stray);
    println!("seed {seed}");
    assert_loads(&mut machine, &habits);
}

#[test]
fn a_tape_loads_on_basics_with_many_habits_in_spite_of_a_stray_key() {
    (0..20).for_each(load_against_the_odds);
}

#[test]
#[ignore = "long"]
fn a_tape_loads_on_hundreds_of_basics() {
    (20..320).for_each(load_against_the_odds);
}

#[test]
fn a_half_typed_line_is_erased_first() {
    for firmware in [
        Firmware::own(),
        stand_in(&habits(&["a letter", "starts by itself"])),
    ] {
        let mut machine = Machine::new(&firmware);
        machine.run_frames(60);
        machine.type_text("10 PRINT \"A LINE THAT GOES ON IN THE NEXT ROW");
        machine.load(listing(LISTING));
        assert_loads(&mut machine, &[]);
    }
}

#[test]
fn keys_that_go_astray_are_mended() {
    for seed in 0..12 {
        let mut machine = loading(listing(LISTING));
        let mut random = fastrand::Rng::with_seed(seed);
        let stray = astrocade::Key::at(random.u8(1..6), random.u8(0..4));
        machine.run_frames(random.u32(10..90));
        machine.console_mut().controls_mut().keypad.press(stray);
        machine.run_frames(25);
        machine.console_mut().controls_mut().keypad.release(stray);
        assert!(
            machine.wait_text("ALL DONE", 3000),
            "seed {seed}:\n{}",
            machine.text()
        );
    }
}

#[test]
fn a_cartridge_that_is_no_basic_leaves_the_user_at_the_keypad() {
    let mut machine = loading_on(&Firmware {
        cartridge: Cartridge::new(roms::DEMO).ok(),
        ..Firmware::own()
    });
    assert!(
        machine
            .finish_loading()
            .unwrap_err()
            .to_string()
            .contains("prompt did not appear")
    );
    assert!(
        machine.drain_notices()[0]
            .to_string()
            .contains("type :INPUT")
    );
    assert!(!machine.deck().is_playing() && !machine.is_typing());
}

#[test]
fn a_phrase_is_not_found_in_the_echo_of_the_listing_that_prints_it() {
    let mut machine = loading(listing(
        "10 PRINT \"HELLO\";A=5\n20 .A LONG REMARK TO FOLLOW IT",
    ));
    assert!(machine.wait_text("REMARK", 2000) && machine.is_loading());
    assert!(machine.wait_text("HELLO", 2000) && !machine.is_loading());
}

/// Our game as Perkins' tape may be by now: spoken to before and after, slow, dull and hissing.
#[test]
#[ignore = "needs sox and espeak-ng"]
fn our_game_loads_and_plays_from_a_worn_recording_with_speech() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("game.wav"), tapes::TRIBUTE_WAV).unwrap();
    let recipe = "espeak-ng -w speech.wav 'Stop the tape when the program has loaded, and answer its question.' &&
        sox -R speech.wav -r 44100 -b 16 voice.wav pad 1 3 &&
        sox -R game.wav -r 44100 -b 16 worn.wav gain -12 speed 0.93 lowpass -1 900 tremolo 0.7 50 &&
        sox -R voice.wav worn.wav voice.wav side.wav &&
        sox -R side.wav hiss.wav synth whitenoise gain -32 synth sine mix 60 &&
        sox -R -m side.wav hiss.wav side-a.flac";
    assert!(
        Command::new("sh")
            .args(["-c", recipe])
            .current_dir(&folder)
            .status()
            .unwrap()
            .success()
    );

    let mut machine = loading(open(&folder.path().join("side-a.flac")));
    assert_eq!(machine.drain_notices(), []);
    let script = "wait-text \"HOW MANY PLAYERS?\"\nwait 60\ntype \"1\\n\"\ntape play\nwait 900\njoy 1 trigger 90\nwait-text \"OOPS\" 600";
    testkit::run_script(script, &mut machine).unwrap();
}
