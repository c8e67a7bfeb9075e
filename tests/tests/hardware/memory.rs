//! Cartridges, expansions and RESET.

use astrocade::{Cartridge, Expansion, RomError, SystemRom};
use testkit::hardware::{Program, Rig, finish, numbered_cartridge, run_frames};

#[test]
fn images_of_the_wrong_size_are_refused() {
    for size in [0, 0x2001, 0x4000, 0x4_0001] {
        assert_eq!(
            Cartridge::new(&vec![0; size]),
            Err(RomError::CartridgeSize(size))
        );
    }
    let error = SystemRom::new(&[0; 4096]).unwrap_err();
    assert_eq!(
        error.to_string(),
        "a system ROM has 8192 bytes, but this has 4096"
    );
}

#[test]
fn beyond_a_cartridge_and_in_an_empty_slot_all_reads_ff() {
    let rig = Program::default()
        .copy(0x2002, 0x4000)
        .copy(0x2003, 0x4001)
        .copy(0x5000, 0x4002)
        .halt();
    assert_eq!(rig.finished().ram()[..3], [0xFF; 3]);
    assert_eq!(
        rig.with_cartridge(&[1, 2, 3]).finished().ram()[..3],
        [3, 0xFF, 0xFF]
    );
}

#[test]
fn a_read_at_the_top_of_a_banked_cartridge_selects_a_bank_and_returns_its_number() {
    for banks in [64_u8, 128] {
        let image = numbered_cartridge(usize::from(banks) * 0x1000);
        let console = Rig::of_test_rom("banking")
            .with_cartridge(&image)
            .finished();
        let (answers, _) = console.ram().as_chunks::<5>();
        let last = banks - 1;
        assert_eq!(answers[0], [0, last + 1, last - 1, 0, 0x7F]);
        for bank in 0..banks {
            let answer = answers[1 + usize::from(128 - banks + bank)];
            assert_eq!(answer, [bank, last + 1, last - 1, bank, bank + 0x7F]);
        }
    }
}

#[test]
fn code_runs_on_in_the_bank_that_it_selects() {
    let mut image = vec![0x76; 0x4_0000];
    image[..3].copy_from_slice(&[0x3A, 0xC5, 0x3F]); // LD A,($3FC5)
    image[0x5003..0x5005].copy_from_slice(&[0x1E, 42]); // LD E,42
    let console = Program::default()
        .code_at(0xC3, 0x3000)
        .halt()
        .with_cartridge(&image)
        .finished();
    assert_eq!(console.cpu().e, 42);
}

#[test]
fn each_expansion_has_ram_where_it_should_and_magic_does_not_reach_it() {
    for (name, pages) in [
        ("none", 0..0),
        ("blue_ram_4k", 0x60..0x70),
        ("blue_ram_16k", 0x60..0xA0),
        ("Blue-RAM-32K", 0x60..0xE0),
        ("viper_sys1", 0x60..0xA0),
        ("rl64_ram", 0x50..0x100),
    ] {
        let console = Rig::of_test_rom("expansion")
            .with_expansion(name.parse().unwrap())
            .finished();
        for page in 0x50..0x100 {
            let expected = if pages.contains(&page) {
                page as u8
            } else {
                0xFF
            };
            assert_eq!(
                console.ram()[page - 0x50],
                expected,
                "{name}, page {page:02X}"
            );
        }
    }
}

#[test]
fn lil_white_ram_appears_twice() {
    let rig = Program::default()
        .poke(0x5000, 1)
        .poke(0xFFFF, 2)
        .poke(0xCFFF, 3)
        .halt();
    let console = rig.with_expansion(Expansion::LilWhiteRam).finished();
    assert_eq!(
        [0xD000, 0x7FFF, 0xCFFF, 0x4FFF].map(|address| console.peek(address)),
        [1, 2, 3, 0]
    );
}

#[test]
fn a_program_can_protect_blue_ram_but_not_its_128_extra_bytes() {
    let mut program = Program::default();
    program
        .out(0x40, 0)
        .poke(0x6000, 1)
        .poke(0x707F, 2)
        .poke(0x7080, 3)
        .out(0xC0, 0)
        .poke(0x6001, 4);
    let console = program
        .halt()
        .with_expansion(Expansion::BlueRam4K)
        .finished();
    assert_eq!(
        [0x6000, 0x707F, 0x7080, 0x6001].map(|address| console.peek(address)),
        [0, 2, 0xFF, 4]
    );
}

#[test]
fn expansions_are_parsed_and_saved_by_their_names() {
    for &expansion in Expansion::ALL {
        assert_eq!(expansion.name().parse(), Ok(expansion));
        assert_eq!(serde_json::to_value(expansion).unwrap(), expansion.name());
    }
    let message = "lots".parse::<Expansion>().unwrap_err().to_string();
    assert!(
        message.contains("\"lots\"") && message.contains("blue_ram_16k"),
        "{message}"
    );
}

#[test]
fn reset_restarts_the_cpu_the_sound_and_the_bank_and_leaves_the_rest() {
    let mut program = Program::default();
    // The second time through, it halts at once: LD A,($4000); OR A; JR Z,+1; HALT
    program.code_at(0x3A, 0x4000).code(&[0xB7, 0x28, 1, 0x76]);
    program
        .poke(0x4000, 9)
        .out(0x00, 0x5A)
        .out(0x10, 71)
        .out(0x11, 27)
        .out(0x16, 15)
        .code_at(0x3A, 0x3FC5);
    let mut console = program
        .halt()
        .with_cartridge(&numbered_cartridge(0x4_0000))
        .console();
    console.set_sample_rate(Some(48_000));
    finish(&mut console);
    assert_eq!(console.peek(0x3000), 5);

    let time = console.cycles();
    console.reset();
    assert_eq!(
        (console.cycles(), console.cpu().pc, console.peek(0x3000)),
        (time, 0, 0)
    );
    run_frames(&mut console, 20);
    assert_eq!(
        (
            console.cpu().pc,
            console.ram()[0],
            console.picture().pixel(9, 9)
        ),
        (7, 9, 0x5A)
    );
    let mut samples = Vec::new();
    console.take_samples(&mut samples);
    assert!(samples[..800].iter().any(|&sample| sample > 1000));
    assert!(
        samples[samples.len() - 800..]
            .iter()
            .all(|&sample| sample == 0)
    );
}

#[test]
fn the_tape_jack_is_read_and_driven_by_reading_memory() {
    let mut program = Program::default();
    program
        .copy(0x3C00, 0x4000)
        .delay(1000)
        .copy(0x3FFF, 0x4001)
        .copy(0x3800, 0x4002)
        .copy(0x3BFF, 0x4003);
    let rig = program.delay(1000).copy(0x3C00, 0x4004).halt();
    let plain = Cartridge::new(&[0; 4096]).unwrap();
    assert!(!plain.has_tape_jack());
    let system = SystemRom::new(&rig.system).unwrap();
    let mut console =
        astrocade::Console::new(system, Some(plain.with_tape_jack()), Expansion::None);
    console.record_tape(true);
    console.feed_jack_level(500, true);
    console.feed_jack_level(1500, false);
    finish(&mut console);

    assert_eq!(console.ram()[..5], [1, 0, 0xFF, 0xFF, 1]);
    let mut changes = Vec::new();
    console.take_jack_output(&mut changes);
    assert_eq!(
        changes,
        [(1000 + 2 * 27 + 13, true), (2000 + 4 * 27 + 13, false)]
    );
}

#[test]
fn a_cartridge_with_the_checksum_of_astrobasic_has_the_jack() {
    // Zeros, and the four bytes that bring them to that checksum.
    let mut image = vec![0; 4092];
    image.extend([0x8C, 0x56, 0x16, 0x19]);
    assert!(Cartridge::new(&image).unwrap().has_tape_jack());
    assert!(Cartridge::new(&image.repeat(2)).unwrap().has_tape_jack());
}
