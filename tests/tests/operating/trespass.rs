//! What is said of a cartridge that goes where our system ROM differs from Bally's.

use astrocade::{Cartridge, Key};
use machine::Notice::{self, NeedsBallyRom, ReadsSystemRom};

use super::*;

/// Starts a cartridge from the menu, with this code at $2009.
fn notices_from(start: u16, code: &[u8]) -> Vec<Notice> {
    let [low, high] = start.to_le_bytes();
    let image = [&[0x55, 0, 0, 0x07, 0x20, low, high, b'X', 0], code].concat();
    let mut machine = Machine::new(&Firmware {
        cartridge: Cartridge::new(&image).ok(),
        ..Firmware::own()
    });
    machine.run_frames(40);
    machine.queue_key(Key::from_legend("1").unwrap());
    let each_frame = (0..60).flat_map(|_| {
        machine.step();
        machine.drain_notices()
    });
    each_frame.collect()
}

fn notices(code: &[u8]) -> Vec<Notice> {
    notices_from(0x2009, &[code, &[0x18, 0xFE]].concat())
}

#[test]
fn a_jump_into_what_we_lack_needs_ballys_rom_whoever_makes_it() {
    for address in [0x0500_u16, 0x0E19, 0x1020, 0x17DE] {
        let [low, high] = address.to_le_bytes();
        let needs = [NeedsBallyRom(address)];
        assert_eq!(notices_from(address, &[]), needs, "the menu");
        let ways: [(&str, &[u8]); 7] = [
            ("JP", &[0xC3, low, high]),
            ("CALL", &[0xCD, low, high]),
            ("JP (HL)", &[0x21, low, high, 0xE9]),
            ("RCALL", &[0xFF, 0x05, low, high]),
            ("MJUMP", &[0xFF, 0x0B, low, high]),
            ("DOIT", &[0xAF, 0xFF, 0x45, 0x0E, 0x20, 0x40, low, high]),
            (
                "RCALL after another",
                &[0xFF, 0x00, 0x05, 0x11, 0x20, 0x05, low, high, 0xC9],
            ),
        ];
        for (way, code) in ways {
            assert_eq!(notices(code), needs, "{way}");
        }
    }
}

#[test]
fn a_jump_to_what_is_offered_is_not_spoken_of() {
    assert_eq!(notices_from(0x0000, &[]), []);
    assert_eq!(notices(&[0xFF, 0x05, 0x00, 0x02]), []);
}

#[test]
fn a_stray_read_gets_one_mild_note_and_hides_no_jump() {
    let reads = [0x3A, 0x00, 0x15, 0x3A, 0x64, 0x00];
    assert_eq!(notices(&reads), [ReadsSystemRom(0x1500)]);
    assert!(!ReadsSystemRom(0x1500).to_string().contains("needs"));
    let halt_and_jump = [0x76, 0x76, 0xC3, 0x19, 0x0E];
    assert_eq!(
        notices(&[&reads[..], &halt_and_jump].concat()),
        [ReadsSystemRom(0x1500), NeedsBallyRom(0x0E19)]
    );
}

#[test]
fn basic_may_look_anywhere_but_not_call() {
    let mut machine = loading(listing("10 PRINT %(100),%(5000)"));
    machine.finish_loading().unwrap();
    machine.run_frames(120);
    assert!(machine.console().trespass().is_some());
    assert_eq!(machine.drain_notices(), []);
    machine.type_text("CALL 3609\n");
    machine.run_frames(30);
    assert_eq!(machine.drain_notices(), [NeedsBallyRom(0x0E19)]);
}

#[test]
fn a_cartridge_that_returns_to_nowhere_is_not_said_to_need_anything() {
    let mut random = fastrand::Rng::with_seed(1);
    for case in 0..150 {
        // Most wrong return addresses are small numbers.
        let [low, high] = random
            .u16(1..[0x0200, 0x2000, 0xFFFF][case % 3])
            .to_le_bytes();
        let [a, b, c] = [(); 3].map(|()| random.u8(..));
        // LD HL; LD A; LD BC; PUSH BC; RET
        let found = notices(&[0x21, a, b, 0x3E, c, 0x01, low, high, 0xC5, 0xC9]);
        assert_eq!(found, [], "a return to ${high:02X}{low:02X}");
    }
}
