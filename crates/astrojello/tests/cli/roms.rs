//! Bringing originals. None is at hand, so stand-ins are given the originals' checksums.

use std::io::Write;

use super::Home;

const STAND_IN_SYSTEM: &[u8] = include_bytes!("../../../../roms/test/stand-in/system.bin");

pub fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, content) in members {
        zip.start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// `image`, brought to a size, with its last four bytes chosen to give it this CRC-32.
fn with_crc(image: &[u8], size: usize, crc: u32) -> Vec<u8> {
    let mut image = image.to_vec();
    image.resize(size - 4, 0xFF);
    let step_back = |register: u32, _| {
        if register >> 31 == 1 {
            (register ^ 0xEDB8_8320) << 1 | 1
        } else {
            register << 1
        }
    };
    image.extend(((0..32).fold(!crc, step_back) ^ !crc32fast::hash(&image)).to_le_bytes());
    assert_eq!(crc32fast::hash(&image), crc);
    image
}

fn system_rom() -> Vec<u8> {
    with_crc(STAND_IN_SYSTEM, 8192, 0xEBC7_7F3A)
}

/// Counts the changes of the tape jack's input in the word at $4002.
fn astrobasic() -> Vec<u8> {
    #[rustfmt::skip]
    let code = [
        0xC3, 0x03, 0x20,       //       jp start
        0x21, 0x00, 0x00,       //       ld hl,0
        0x47,                   // same: ld b,a
        0x3A, 0x00, 0x3C,       //       ld a,($3C00)
        0xB8, 0x28, 0xF9,       //       cp b; jr z,same
        0x23, 0x22, 0x02, 0x40, //       inc hl; ld ($4002),hl
        0x18, 0xF3,             //       jr same
    ];
    with_crc(&code, 4096, 0x7051_4687)
}

#[test]
fn roms_are_recognised_loose_renamed_and_zipped() {
    let home = Home::new();
    home.write("set/deep/renamed.dat", with_crc(&[], 4096, 0x90E2_76AA))
        .write("set/notes.txt", "MY ROMS\n");
    home.write(
        "set/astrocde.zip",
        zip(&[("x.bin", &system_rom()), ("demo.bin", roms::DEMO)]),
    );
    let out = home.out("roms set");
    for line in [
        "renamed.dat: Bally BASIC (300 baud), 4096 bytes, CRC-32 90e276aa",
        "astrocde.zip/x.bin: Bally's system ROM (1978)",
        "astrocde.zip/demo.bin: a cartridge",
        "notes.txt: not a ROM",
        "In use: our own system ROM with our own BASIC",
    ] {
        assert!(out.contains(line), "{line}\n{out}");
    }
    home.expect(
        "run --bios set/astrocde.zip --frames 1",
        0,
        &["using Bally's system ROM (1978)"],
    );
}

#[test]
fn basic_is_recognised_in_a_dump_of_the_whole_slot() {
    let basic = with_crc(&[0x55], 4096, 0x90E2_76AA);
    for (upper_half, verdict) in [
        (&basic[..], "Bally BASIC"),
        (&[0xFF; 4096], "Bally BASIC"),
        (&roms::BASIC[..4096], "not one that we know"),
    ] {
        let out = Home::new()
            .write("dump.bin", [&basic, upper_half].concat())
            .out("roms dump.bin");
        assert!(out.contains(verdict), "{out}");
    }
}

#[test]
fn installed_originals_are_preferred_until_own_roms_is_given() {
    let home = Home::new();
    home.write("a.rom", system_rom())
        .write("a.txt", "10 PRINT 6*7")
        .write("home/roms/astro.bin", "mine");
    home.write("a.script", "save-state ours.state")
        .out("run a.txt --script a.script");
    assert!(
        home.out("roms --install a.rom")
            .contains("In use: Bally's system ROM (1978) with our own BASIC")
    );
    assert_eq!(home.read("home/roms/astro.bin"), b"mine");

    let outcome = home.run("run a.txt --text");
    assert!(
        outcome.err.contains("using Bally's system ROM (1978)") && outcome.out.contains("42"),
        "{outcome:#?}"
    );
    home.expect("run a.txt --own-roms", 0, &["using our own system ROM"]);
    home.expect("run ours.state", 0, &["using our own system ROM"]);

    home.write("b.rom", with_crc(&[], 4096, 0x90E2_76AA))
        .out("roms --install b.rom");
    home.expect("run --frames 1", 0, &["with Bally BASIC"]);
    home.expect("roms --install a.txt", 2, &["nothing was installed"]);
}

#[test]
fn a_rom_of_the_wrong_size_or_kind_is_refused_by_cause() {
    let home = Home::new();
    home.write("system.bin", system_rom())
        .write("basic.bin", roms::BASIC)
        .write("short.bin", [0; 100])
        .write("long.bin", [&[0x55][..], &[0; 8999]].concat());
    home.expect("run --bios short.bin", 2, &["short.bin", "100"]);
    home.expect("run --bios basic.bin", 2, &["basic.bin", "--cart"]);
    home.expect("run --cart system.bin", 2, &["system.bin", "--bios"]);
    home.expect("run system.bin", 2, &["system.bin", "--bios"]);
    home.expect("run --cart long.bin", 2, &["long.bin", "9000"]);
    home.expect("run basic.bin --cart basic.bin", 2, &["only one"]);
    home.expect("roms gone", 2, &["gone"]);
}

#[test]
fn a_tape_for_the_other_basic_is_named_and_astrobasic_hears_its_own_through_the_jack() {
    let home = Home::new();
    let mut time = 0.0;
    let cell = |index: usize| {
        let is_long = index < 3000 || crc32fast::hash(&index.to_le_bytes()).count_ones() > 15;
        time += if is_long { 0.0008 } else { 0.0004 };
        (time, index.is_multiple_of(2))
    };
    let levels: Vec<(f64, bool)> = (0..9000).map(cell).collect();
    tape::write_levels_wav(
        &levels,
        std::fs::File::create(home.path("fast.wav")).unwrap(),
    )
    .unwrap();
    home.write("astro.bin", astrobasic())
        .write("a.txt", "10 PRINT 1");
    home.expect("run fast.wav", 2, &["fast.wav", "2000 baud", "AstroBASIC"]);
    home.expect(
        "run a.txt --cart astro.bin",
        2,
        &["a.txt", "300 baud", "AstroBASIC"],
    );

    home.out("roms --install astro.bin");
    home.write("a.script", "tape play\nwait 420").expect(
        "run fast.wav --script a.script --dump-ram a.ram",
        0,
        &["with AstroBASIC"],
    );
    let ram = home.read("a.ram");
    assert!(
        u16::from_le_bytes([ram[2], ram[3]]).abs_diff(9000) <= 3,
        "{:?}",
        &ram[..4]
    );
}
