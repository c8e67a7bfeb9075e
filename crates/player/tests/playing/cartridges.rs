//! Cartridges, the console's menu, and Bally's ROMs.

use machine::Setup;
use player::{Begin, Player, Settings, Start};

use super::images::{BUILT_IN, MARK, cartridge, posing_as_ballys};
use super::*;

impl User {
    fn started(&self) -> u8 {
        self.player.machine().console().peek(MARK)
    }
}

#[test]
fn a_cartridges_only_game_starts_and_one_of_several_does_not() {
    for (programs, last_link, started) in [(1, 0, 1), (1, BUILT_IN, 1), (2, BUILT_IN, 0)] {
        let image = cartridge(programs, last_link);
        let (mut given, mut opened) = (User::running(&image), User::at_the_prompt());
        opened.drop_file("/here/x.bin", image);
        for user in [&mut given, &mut opened] {
            user.wait(180);
            assert_eq!(user.started(), started);
        }
    }
}

#[test]
fn the_consoles_menu_is_tapped_line_by_line() {
    let mut chosen = Vec::new();
    for y in (0..480).step_by(10) {
        let mut user = User::running(cartridge(4, BUILT_IN));
        user.look();
        for motion in [Motion::Down, Motion::Up] {
            user.point(motion, (320.0, y as f32));
        }
        user.wait(20);
        chosen.push(user.started());
    }
    chosen.dedup();
    assert_eq!(chosen, [0, 1, 2, 3, 4, 0]);
}

#[test]
fn the_line_says_how_to_choose_a_game_by_pad_and_by_touch() {
    let mut user = User::running(cartridge(3, 0));
    user.until_told("Type a game's number");
    user.plug_pad();
    user.until_told("Steer to a game's number");
    user.taps(&[Button::East]);
    assert!(user.is_told("Select opens the keypad"));
    user.taps(&[Button::Select, Button::DPadRight, Button::South]);
    user.until(60, |user| user.started() == 2);

    let mut user = User::running(cartridge(3, 0));
    user.pointer = Pointer::Finger(1);
    user.point(Motion::Move, (0.0, 0.0));
    user.until_told("Tap a game");
    user.wait(1);
    user.click("3");
    user.until(60, |user| user.started() == 3);
}

#[test]
fn a_pad_gets_the_keypad_for_any_question_of_the_system_roms() {
    let mut image = cartridge(1, 0);
    image.truncate(14);
    // GETPAR: "MAX SCORE", one digit, into MARK. Then JR $.
    image.extend([
        0xFF,
        0x4D,
        0x1E,
        0x02,
        1,
        MARK as u8,
        (MARK >> 8) as u8,
        0x18,
        0xFE,
    ]);
    let mut user = User::running(image);
    user.plug_pad();
    user.until_told("Press a number on the keypad");
    user.taps(&[Button::DPadUp, Button::South]);
    user.until(120, |user| user.started() == 4);
}

#[test]
fn a_cartridge_with_no_name_of_its_own_goes_by_its_files_even_after_a_reset() {
    // JP $2000
    let image = [0xC3, 0x00, 0x20, 0, 0];
    let mut user = User::running(image);
    assert_eq!(user.player.title(), "astrojello: file");
    user.drop_file("/here/Treasure Cove.bin", image);
    assert_eq!(user.player.title(), "astrojello: Treasure Cove.bin");
    user.command(Command::Reset);
    assert_eq!(user.player.title(), "astrojello: Treasure Cove.bin");
}

#[test]
fn a_program_is_loaded_in_one_cartridge_and_runs_in_another() {
    let mut other = roms::BASIC.to_vec();
    let name = other.windows(5).position(|it| it == b"BASIC").unwrap();
    other[name - 1] ^= 1;
    let mut user = User::running("10 CLEAR;PRINT 6*7");
    user.home.add_file("/here/other.bin", other.clone());
    user.choose(&["Options", "Change the cartridge"]);
    user.drop_file("/here/tape.txt", "10 PRINT 1");
    assert!(user.is_told("tape.txt is no cartridge"));
    let frames = user.frames();
    user.choose(&[
        "Options",
        "Change the cartridge",
        "From a file",
        "other.bin",
    ]);
    user.until_told("is in the slot");
    let slot = |user: &User| user.player.machine().firmware().cartridge.clone().unwrap();
    assert!(slot(&user).bytes() == other && user.frames() > frames);
    user.type_text("clear;print 1;run\r", 2);
    user.until_shown("42");
    assert_eq!(user.library().len(), 2);
    let user = user.again();
    assert!(slot(&user).bytes() == other && user.program().contains('6'));
}

#[test]
fn a_rom_says_what_it_brings_and_its_entries_outlast_its_removal() {
    let home = Home::default();
    for name in ["astro.bin", "copy.bin"] {
        home.put(Folder::Roms, name, posing_as_ballys());
    }
    home.put(Folder::Roms, "notes.txt", "mine");
    let (mut user, mut setup) = (User::begin(&home, Begin::Idle, false), Setup::default());
    setup.install(&posing_as_ballys());
    let start = Start {
        setup,
        settings: Settings::default(),
        begin: Begin::Idle,
        ..Start::default()
    };
    let window = user.home.clone();
    user.player = host::finish(Player::new(Box::new(window.clone()), &window, start)).unwrap();
    user.run_file("a.txt", "10 CLEAR");
    user.type_text("20 a=1\r", 2);
    user.choose(&["Options", "Bally's ROMs", "Bally's system ROM"]);
    assert!(user.menu().contains("brings Gunfight") && user.menu().contains("still open"));
    user.choose(&["Remove"]);
    assert!(user.is_told("Removed Bally's system ROM") && !user.menu().contains("1978"));
    assert_eq!(home.names(Folder::Roms), ["notes.txt"]);

    let mut user = user.again();
    assert!(user.player.machine().describe_roms().starts_with("Bally's"));
    assert!(user.program().ends_with("20 A=1\n"));
    user.drop_file("/here/astro.bin", posing_as_ballys());
    assert!(user.menu().contains("brings Gunfight"));
    user.choose(&["Install"]);
    assert!(user.is_told("The menu now has Bally's built-in games"));
}
