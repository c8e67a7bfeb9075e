//! The stand-ins for Bally's ROMs really differ from ours, or the tests that use them prove nothing.

use astrocade::{Cartridge, Console, Expansion, Key, SystemRom};

use crate::rig::{run_frames, tap};

pub const SYSTEM: &[u8] = include_bytes!("../../../roms/test/stand-in/system.bin");
const BASIC: &[u8] = include_bytes!("../../../roms/test/stand-in/basic.bin");

/// BASIC's variable CX, which moves on by a cell with each character echoed.
const CURSOR_X: u16 = 0x4EA8;
const CELL_WIDTH: u8 = 6;

/// How many characters BASIC has echoed after a key is down and up by turns for these frames.
fn echoes(turns: &[u32]) -> u8 {
    let (system, basic) = (
        SystemRom::new(SYSTEM).unwrap(),
        Cartridge::new(BASIC).unwrap(),
    );
    let mut console = Console::new(system, Some(basic), Expansion::None);
    run_frames(&mut console, 90);
    tap(&mut console, "2");
    run_frames(&mut console, 90);
    let start = console.peek(CURSOR_X);
    for (turn, &frames) in turns.iter().enumerate() {
        console.controls_mut().keypad.clear();
        if turn % 2 == 0 {
            console.controls_mut().keypad.press(Key::at(1, 0));
        }
        run_frames(&mut console, frames);
    }
    console.peek(CURSOR_X).wrapping_sub(start) / CELL_WIDTH
}

#[test]
fn the_system_rom_has_other_letters_at_another_address() {
    let table = |rom: &[u8]| usize::from(u16::from_le_bytes([rom[0x20B], rom[0x20C]]));
    let glyph =
        |rom: &'static [u8], code: u8| &rom[table(rom) + 7 * usize::from(code - b' ')..][..7];
    assert_ne!(table(SYSTEM), table(roms::SYSTEM));
    assert!(
        (b'0'..=b'9')
            .chain(b'A'..=b'Z')
            .all(|code| glyph(SYSTEM, code) != glyph(roms::SYSTEM, code))
    );
}

#[test]
fn basic_misses_short_presses_and_short_gaps_and_echoes_late() {
    assert_eq!(echoes(&[8, 8, 8, 60]), 2);
    assert_eq!(echoes(&[7, 60]), 0);
    assert_eq!(echoes(&[8, 7, 8, 60]), 1);
    assert_eq!(echoes(&[8, 8]), 0);
}

#[test]
fn basics_additions_lie_in_its_padding() {
    assert!(roms::BASIC[0x1D00..].iter().all(|&byte| byte == 0xFF));
}
