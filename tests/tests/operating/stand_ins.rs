//! BASICs that look and behave in the other ways that Bally's might.

use astrocade::{Cartridge, SystemRom};
use machine::Firmware;

/// Has another font, at another address, and another menu.
const SYSTEM: &[u8] = include_bytes!("../../../roms/test/stand-in/system.bin");
const BASIC: &[u8] = include_bytes!("../../../roms/test/stand-in/basic.bin");

/// Places in the image, as in its source.
const MENU_NODE: usize = 0x1F00;
const NAME: usize = 0x1F06;
const MANNERS: usize = 0x1F20;
const STEADY: usize = MANNERS;
const REPEAT: usize = MANNERS + 2;
const POLLED: usize = MANNERS + 3;
const CURSOR_CODE: usize = MANNERS + 4;
const CURSOR_BOX: usize = MANNERS + 5;
const BLINK: usize = MANNERS + 8;
const PAPER: usize = MANNERS + 9;
const TINT: usize = MANNERS + 11;
const INDENTS: usize = MANNERS + 12;
const START: usize = MANNERS + 14;
const BANNER: usize = MANNERS + 16;

/// A name, and the bytes to put at some places.
pub type Habit = (&'static str, &'static [(usize, &'static [u8])]);

pub const CURSORS: [Habit; 10] = [
    ("a block", &[]),
    ("no cursor", &[(CURSOR_CODE, b" ")]),
    ("an underscore", &[(CURSOR_BOX, &[6, 5, 1])]),
    ("a dash", &[(CURSOR_BOX, &[3, 5, 1])]),
    ("a bar", &[(CURSOR_BOX, &[0, 1, 8])]),
    ("a letter", &[(CURSOR_CODE, b"I")]),
    ("a digit", &[(CURSOR_CODE, b"0")]),
    ("a colon", &[(CURSOR_CODE, b":")]),
    ("an equals sign", &[(CURSOR_CODE, b"=")]),
    ("a second prompt", &[(CURSOR_CODE, b">")]),
];

pub const HABITS: [Habit; 15] = [
    ("blinks slowly", &[(BLINK, &[30])]),
    ("blinks at each glance", &[(BLINK, &[6])]),
    (
        "has a banner like a menu",
        &[
            (BANNER, b"\r4K BASIC\r1-BASIC (C) 1978\rOK\r\0"),
            (START, &[120, 3]),
        ],
    ),
    (
        "has a banner like a prompt",
        &[(BANNER, b">> BALLY BASIC <<\r\0"), (START, &[200, 0])],
    ),
    ("has no banner", &[(BANNER, b"\0"), (START, &[250, 0])]),
    ("is light on dark", &[(PAPER, &[0, 7, 0x52])]),
    (
        "hides its text under a shift",
        &[(PAPER, &[7, 0]), (TINT, &[0])],
    ),
    ("sets its text further in", &[(INDENTS, &[3, 3])]),
    ("has a cursor that touches the text", &[(INDENTS, &[1, 0])]),
    ("polls the keypad", &[(POLLED, &[1])]),
    ("repeats a held key", &[(REPEAT, &[20])]),
    ("is quick", &[(STEADY, &[1, 0])]),
    ("is deafer still", &[(STEADY, &[15, 12])]),
    (
        "starts by itself",
        &[(0, &[roms::BASIC[0], roms::BASIC[1], roms::BASIC[2]])],
    ),
    (
        "has another name",
        &[
            (1, BASIC.split_at(MENU_NODE).1.split_at(6).0),
            (NAME, b"TINY\0"),
        ],
    ),
];

/// A BASIC that is second in its menu, misses short presses and echoes slowly, and has these habits.
pub fn stand_in(habits: &[Habit]) -> Firmware {
    let mut image = BASIC.to_vec();
    for &(place, bytes) in habits.iter().flat_map(|habit| habit.1) {
        image[place..][..bytes.len()].copy_from_slice(bytes);
    }
    Firmware {
        system: SystemRom::new(SYSTEM).unwrap(),
        cartridge: Some(Cartridge::new(&image).unwrap()),
        ..Firmware::own()
    }
}

/// The habits with these names.
pub fn habits(names: &[&str]) -> Vec<Habit> {
    let all = || CURSORS.into_iter().chain(HABITS);
    let find = |name| all().find(|habit| habit.0 == name).unwrap();
    names.iter().copied().map(find).collect()
}
