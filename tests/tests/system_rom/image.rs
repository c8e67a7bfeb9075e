//! The ROM as a whole: its fixed addresses, its start, and the watch on what it does not offer.

use std::collections::HashSet;

use astrocade::{Console, TrespassKind};
use fastrand::Rng;
use roms::{SYSTEM, SYSTEM_OFFERED, SYSTEM_UNUSED};

use crate::dialogue::{draw_entry, draw_frame};
use crate::model::{ALKEYS, FNTSML, FNTSYS, MENUST, Model, TIMOUT, TMR60};
use crate::rig::{CALL, JUMP, RST_38, assert_same_ram, console, run_frames, tap};
use crate::stand_in;
use crate::text::{pen, show_string};

const FRAMES_TO_START: u32 = 60;
const LOOP_FOR_EVER: [u8; 2] = [0x18, 0xFE];

fn model() -> Model {
    Model::random(&mut Rng::with_seed(0))
}

/// Runs an autostart cartridge whose code ends in a loop.
fn run_cartridge(code: &[u8]) -> Console {
    let mut console = console(Some(&[&[JUMP, 0x03, 0x20], code, &LOOP_FOR_EVER].concat()));
    run_frames(&mut console, FRAMES_TO_START);
    console
}

fn read(address: u16) -> [u8; 3] {
    [0x3A, address as u8, (address >> 8) as u8]
}

/// The model's frame with our title and label.
fn start_screen() -> Model {
    let mut m = model();
    draw_frame(&mut m, b"SELECT GAME");
    show_string(&mut m, &mut pen(4, 88, 0x09), b"ASTROJELLO FREE ROM");
    m
}

#[test]
fn the_bytes_sum_to_what_balcheck_expects() {
    assert_eq!(SYSTEM.len(), 8192);
    assert_eq!(
        SYSTEM
            .iter()
            .fold(0, |sum: u8, byte| sum.wrapping_add(*byte)),
        0xA4
    );
}

#[test]
fn the_fixed_addresses_hold_their_data() {
    let m = model();
    assert_eq!(m.bytes(0x0013, 4), [0x06, 0xFA, 0x07, 0x62]);
    assert_eq!(m.bytes(FNTSYS, 7), [0x20, 8, 8, 1, 7, 0xE4, 0x08]);
    assert_eq!(m.bytes(FNTSML, 7), [0xA0, 4, 6, 1, 5, 0xBF, 0x0A]);
    assert_eq!(m.bytes(ALKEYS, 4), [0x3F; 4]);
    assert_eq!(
        m.bytes(0x021E, 34),
        b"MAX SCORE\0# OF PLAYERS\0# OF GAMES\0"
    );
}

/// A glyph's lit pixels, moved to the top left.
fn shape(rows: &[u8]) -> Vec<u8> {
    let margin = rows.iter().map(|row| row.leading_zeros()).min().unwrap() % 8;
    let mut rows: Vec<u8> = rows
        .iter()
        .map(|row| row << margin)
        .skip_while(|&row| row == 0)
        .collect();
    rows.resize(7, 0);
    rows
}

#[test]
fn glyphs_keep_to_their_width_and_no_two_have_the_same_shape() {
    let table = |rom: &'static [u8], font: u16| {
        &rom[usize::from(u16::from_le_bytes([
            rom[usize::from(font) + 5],
            rom[usize::from(font) + 6],
        ]))..]
    };
    let fonts = [
        (&table(SYSTEM, FNTSYS)[..68 * 7], 7, 0x07),
        (&table(stand_in::SYSTEM, FNTSYS)[..68 * 7], 7, 0x07),
        (&table(SYSTEM, FNTSML)[16 * 5..28 * 5], 5, 0x1F),
    ];
    for (glyphs, rows, margin) in fonts {
        assert!(glyphs.iter().all(|row| row & margin == 0));
        let shapes: HashSet<_> = glyphs.chunks(rows).map(shape).collect();
        assert_eq!(shapes.len(), glyphs.len() / rows);
    }
}

#[test]
fn the_pixel_by_which_o_jello_finds_the_letter_p_is_lit() {
    assert_ne!(SYSTEM[0x08E4 + 7 * usize::from(b'P' - 0x20) + 3] & 0x10, 0);
}

#[test]
fn an_autostart_cartridge_finds_ram_and_interrupts_untouched() {
    // INC (HL) on TIMOUT counts the starts, since nothing clears it.
    let mut console = run_cartridge(&[0x21, 0xEC, 0x4F, 0x34]);
    let mut expected = *console.ram();
    console.reset();
    run_frames(&mut console, 2);
    expected[usize::from(TIMOUT - 0x4000)] += 1;
    assert_eq!(console.ram(), &expected);
    assert!(!console.cpu().iff1);
}

#[test]
fn with_no_cartridge_the_menu_says_so() {
    let mut console = console(None);
    run_frames(&mut console, FRAMES_TO_START);
    let mut m = start_screen();
    for (x, y, line) in [
        (32, 24, "NO CARTRIDGE"),
        (12, 44, "THIS FREE ROM HAS"),
        (12, 54, "NO BUILT-IN GAMES"),
    ] {
        show_string(&mut m, &mut pen(x, y, 0x09), line.as_bytes());
    }
    assert_same_ram(&console, &m, 0x4000..0x4F00);
    tap(&mut console, "1");
    show_string(&mut m, &mut pen(16, 77, 0x09), b"?");
    assert_same_ram(&console, &m, 0x4000..0x4F00);
    assert_eq!(console.trespass(), None);
}

#[test]
fn a_menu_cartridge_starts_with_its_name_the_list_and_the_ticks() {
    let image = [
        &[0x55, 0x18, 0x02, 0x09, 0x20, 0x07, 0x20],
        &LOOP_FOR_EVER[..],
        b"GAME\0",
    ]
    .concat();
    let mut console = console(Some(&image));
    run_frames(&mut console, FRAMES_TO_START);
    let mut m = start_screen();
    draw_entry(&mut m, 1, b"GAME");
    assert_same_ram(&console, &m, 0x4000..0x4F00);
    tap(&mut console, "1");
    let cpu = console.cpu();
    assert_eq!(
        (cpu.pc, cpu.de(), cpu.hl(), cpu.sp),
        (0x2007, 0x2009, 0x2001, 0x4FCE)
    );
    let ticks = console.peek(TMR60);
    run_frames(&mut console, 7);
    assert_eq!((ticks + 60 - console.peek(TMR60)) % 60, 7);
    assert_eq!(console.trespass(), None);
}

#[test]
fn all_that_is_documented_or_pointed_to_is_offered() {
    let m = model();
    let name = m.word(MENUST + 2);
    let name_end = (name..0x2000)
        .find(|&address| m.byte(address) == 0)
        .unwrap();
    let glyphs =
        |font, count: u16| m.word(font + 5)..m.word(font + 5) + count * u16::from(m.byte(font + 4));
    let addresses = (0..=0x38)
        .step_by(8)
        .chain(0x13..0x1B)
        .chain([0x34, 0x35, m.word(0x34)])
        .chain(0x200..0x240);
    let addresses = addresses
        .chain(name..=name_end)
        .chain(glyphs(FNTSYS, 96))
        .chain(glyphs(FNTSML, 28));
    let offered: HashSet<u16> = SYSTEM_OFFERED.iter().cloned().flatten().collect();
    assert_eq!(addresses.collect::<HashSet<_>>(), offered);
    let reads: Vec<u8> = offered.into_iter().flat_map(read).collect();
    assert_eq!(run_cartridge(&reads).trespass(), None);
}

#[test]
fn the_unused_part_is_all_the_filler_after_the_code() {
    let [unused] = SYSTEM_UNUSED else {
        panic!("the filler is in one piece")
    };
    let (code, filler) = SYSTEM.split_at(usize::from(*unused.start()));
    assert_eq!(unused.end() + 1, *roms::SYSTEM_RELAY.start());
    // It ends in a jump to the apology.
    assert!(filler[..unused.len() - 3].iter().all(|&byte| byte == 0));
    assert!(code.iter().rev().take_while(|&&byte| byte == 0).count() < 256);
}

#[test]
fn stray_jumps_and_reads_trip_the_watch() {
    let borrowed_pattern = [
        RST_38,
        crate::calls::number("WRITP") + 1,
        0,
        0,
        0,
        0x00,
        0x1C,
    ];
    let strays: [(&[u8], _); 5] = [
        (&[CALL, 0x00, 0x05], (0x0500, TrespassKind::Jump)),
        (&[JUMP, 0xDE, 0x17], (0x17DE, TrespassKind::Jump)),
        (&read(0x0040), (0x0040, TrespassKind::Read)),
        (&read(0x0E19), (0x0E19, TrespassKind::Read)),
        (&borrowed_pattern, (0x1C00, TrespassKind::Read)),
    ];
    for (code, expected) in strays {
        let trespass = run_cartridge(code).trespass().expect("a trespass");
        assert_eq!((trespass.address, trespass.kind), expected);
    }
}

#[test]
fn a_jump_to_a_built_in_program_ends_in_an_apology_on_the_screen() {
    let console = run_cartridge(&[JUMP, 0xDE, 0x17]);
    let mut m = model();
    draw_frame(&mut m, b"SORRY");
    for (y, line) in [
        (32, "THIS CARTRIDGE"),
        (42, "CRASHED, OR IT"),
        (52, "NEEDS BALLY'S"),
        (62, "SYSTEM ROM"),
    ] {
        show_string(&mut m, &mut pen(24, y, 0x09), line.as_bytes());
    }
    assert_same_ram(&console, &m, 0x4000..0x4F00);
}
