//! Loading by itself, on ROMs that are not ours and from tapes that are not clean.

use std::process::Command;

use astrocade::{Cartridge, SystemRom};

use super::*;

/// Has another font, at another address, and another menu.
const STAND_IN_SYSTEM: &[u8] = include_bytes!("../../../roms/test/stand-in/system.bin");
/// Is not first in its menu, misses short key presses, and echoes slowly.
const STAND_IN_BASIC: &[u8] = include_bytes!("../../../roms/test/stand-in/basic.bin");

fn machine(system: &[u8], cartridge: &[u8]) -> Machine {
    let (system, cartridge) = (
        SystemRom::new(system).unwrap(),
        Cartridge::new(cartridge).ok(),
    );
    Machine::new(&Firmware {
        system,
        cartridge,
        ..Firmware::own()
    })
}

#[test]
fn a_tape_loads_on_roms_with_another_font_menu_and_key_timing() {
    for (system, basic) in [
        (STAND_IN_SYSTEM, STAND_IN_BASIC),
        (STAND_IN_SYSTEM, roms::BASIC),
        (roms::SYSTEM, STAND_IN_BASIC),
    ] {
        let mut machine = machine(system, basic);
        machine.load(listing(LISTING));
        machine.finish_loading().unwrap();
        assert!(machine.wait_text("ALL DONE", 900), "{}", machine.text());
        machine.run_frames(60);
        machine.type_text("PRINT N*11\n");
        assert!(machine.wait_text("44", 300), "{}", machine.text());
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
    let mut machine = machine(roms::SYSTEM, roms::DEMO);
    machine.load(listing(LISTING));
    assert!(
        machine
            .finish_loading()
            .unwrap_err()
            .to_string()
            .contains("prompt did not appear")
    );
    assert!(machine.take_notices()[0].contains("type :INPUT"));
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
    assert_eq!(machine.take_notices(), [""; 0]);
    let script = "wait-text \"HOW MANY PLAYERS?\"\nwait 60\ntype \"1\\n\"\ntape play\nwait 900\njoy 1 trigger 90\nwait-text \"OOPS\" 600";
    let mut step = |machine: &mut Machine| {
        machine.step();
        true
    };
    harness::script::Script::parse("play", script)
        .unwrap()
        .run(&mut machine, &mut step)
        .unwrap();
}
