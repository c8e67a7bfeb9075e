//! A cartridge as source.

use std::process::Command;

use debugger::{Symbols, disassemble};

use crate::symbols;

/// The statements, with single spaces and no remarks.
fn statements(source: &str) -> Vec<String> {
    let bare = source.lines().map(|line| line.split(" ; ").next().unwrap());
    bare.map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect()
}

#[test]
fn the_menu_text_code_and_system_calls_are_told_apart() {
    let image =
        b"\x55\x18\x02\x07\x20\x0C\x20GAME\0\xFF\x00\x1B\x00\x40\x28\x00\xAA\x02\x18\xF5\x01\x02";
    let source = disassemble(image, &symbols("main EQU 0200CH")).unwrap();
    let expected = [
        "org $2000",
        "db $55",
        "dw $0218,L2007,main",
        "L2007: db \"GAME\",0",
        "main: rst $38",
        "db INTPC",
        "db FILL+1",
        "dw $4000,$0028",
        "db $AA",
        "db XINTC",
        "jr main",
        "db $01,$02",
    ];
    assert_eq!(statements(&source)[4..], expected, "{source}");
}

#[test]
fn a_guess_at_code_does_not_turn_a_menus_name_into_code() {
    let source = disassemble(roms::DEMO, &Symbols::default()).unwrap();
    assert!(source.contains("db \"CATCH THE JELLO\",0"), "{source}");
}

#[test]
fn system_calls_have_the_names_and_arguments_of_the_include_file() {
    let include = include_str!("../../../../roms/include/system.inc");
    let calls: Vec<_> = include
        .lines()
        .filter(|line| line.contains(" equ $"))
        .take(64)
        .collect();
    for (number, line) in (0..).zip(calls) {
        let source = disassemble(
            &[0xFF, 2 * number + 1, 0, 0, 0, 0, 0, 0, 0],
            &Symbols::default(),
        )
        .unwrap();
        let name = line.split(' ').next().unwrap();
        let after = source
            .split_once(&format!("db {name}+1\n"))
            .or(source.split_once(&format!("db {name}+1 ")))
            .expect(name)
            .1;
        let remarks = after
            .lines()
            .filter_map(|line| line.split_once(" ; "))
            .map(|(_, remark)| remark);
        let registers: Vec<_> = remarks
            .filter(|remark| remark.starts_with(' '))
            .map(str::trim)
            .collect();
        assert_eq!(
            registers.join(", "),
            line.split_once("; ").map_or("", |(_, list)| list),
            "{source}"
        );
    }
}

#[test]
fn only_sizes_up_to_8_kib_are_taken() {
    for (size, is_taken) in [(0, false), (1, true), (8192, true), (8193, false)] {
        assert_eq!(
            disassemble(&vec![0xFF; size], &Symbols::default()).is_ok(),
            is_taken
        );
    }
}

#[track_caller]
fn assert_reassembles(image: &[u8], symbols: &Symbols) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("in.asm"),
        disassemble(image, symbols).unwrap(),
    )
    .unwrap();
    let pasmo = Command::new("pasmo")
        .current_dir(&folder)
        .args(["--bin", "in.asm", "out.bin"])
        .output()
        .unwrap();
    let is_same = std::fs::read(folder.path().join("out.bin")).is_ok_and(|bytes| bytes == image);
    assert!(
        is_same,
        "{}: {}",
        folder.keep().display(),
        String::from_utf8_lossy(&pasmo.stderr)
    );
}

#[test]
#[ignore = "needs pasmo"]
fn pasmo_assembles_every_opcode_back_to_its_bytes() {
    for page in [
        &[][..],
        &[0xCB],
        &[0xED],
        &[0xDD],
        &[0xFD],
        &[0xDD, 0xCB, 0x80],
        &[0xFD, 0xCB, 0x7F],
    ] {
        // A conditional call leads to each, so that all are taken for code.
        let calls =
            (0..256_u16).flat_map(|n| [&[0xC4][..], &(0x2400 + 8 * n).to_le_bytes()].concat());
        let mut image: Vec<u8> = calls.collect();
        image.resize(0x400, 0xC9);
        for opcode in 0..=255 {
            image.extend(
                [page, &[opcode, 0x80, 0x21], &[0xC9; 5]]
                    .concat()
                    .into_iter()
                    .take(8),
            );
        }
        assert_reassembles(&image, &Symbols::default());
    }
}

#[test]
#[ignore = "needs pasmo"]
fn pasmo_assembles_our_roms_and_random_images_back_to_their_bytes() {
    for image in [roms::BASIC, roms::DEMO, roms::SYSTEM] {
        assert_reassembles(image, &Symbols::default());
    }
    let mut chance = fastrand::Rng::with_seed(1);
    for round in 0..300 {
        // Bytes that make addresses within the image, prefixes, system calls and text.
        let common = [
            0x20, 0x21, 0x00, 0xDD, 0xED, 0xFF, 0x55, 0xC4, b'\\', b'"', b';', b'\'',
        ];
        let length = [8192, chance.usize(1..20), chance.usize(1..8192)][round % 3];
        let byte = |_| {
            if chance.usize(..8) < round % 8 {
                chance.choice(common).unwrap()
            } else {
                chance.u8(..)
            }
        };
        let image: Vec<u8> = (0..length).map(byte).collect();
        let names = [
            "start",
            "end",
            "Low",
            "hl",
            "FILL",
            "L2003",
            "a.b",
            ".loop",
            ".error",
            "@x?",
            "?",
            "_x",
            "x",
            "X",
            "a_label_of_some_length",
        ];
        let table = names.map(|name| format!("{name} EQU 0{:04X}H\n", chance.u16(0x2000..0x2030)));
        assert_reassembles(&image, &symbols(&table.concat()));
    }
}
