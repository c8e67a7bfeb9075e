//! Watching for uses of the system ROM that it does not provide for.

use astrocade::TrespassKind::{self, Jump, Read};
use testkit::hardware::{Program, Rig, run_frames};

/// Runs `cartridge` under a system ROM that offers a routine at $0038, which calls the address in
/// HL, and a byte at $0200. Its upper half is unused.
fn trespass(cartridge: &[u8]) -> Option<(TrespassKind, u16, u16)> {
    let mut system = Program::default();
    system
        .code_at(0x31, 0x5000)
        .code_at(0xC3, 0x2000)
        .bytes
        .resize(0x38, 0);
    system
        .code_at(0xCD, 0x0050)
        .code_at(0x3A, 0x0300)
        .code(&[0xC9])
        .bytes
        .resize(0x50, 0);
    system.code(&[0xE9]).bytes.resize(0x200, 0xC9);
    system
        .code(&0x0100_u16.to_le_bytes())
        .bytes
        .resize(0x1000, 0);
    let mut console = Rig::of_code(&system.bytes)
        .with_cartridge(&[cartridge, &[0x76]].concat())
        .console();
    console.watch_system_rom(&[0x38..=0x38, 0x200..=0x201], &[0x1000..=0x1FFF]);
    run_frames(&mut console, 2);
    console
        .trespass()
        .map(|trespass| (trespass.kind, trespass.address, trespass.from_pc))
}

#[test]
fn calls_to_and_reads_of_what_is_offered_pass() {
    assert_eq!(trespass(&[0x21, 0x00, 0x01, 0xFF, 0x2A, 0x00, 0x02]), None);
}

#[test]
fn a_callback_may_return_into_the_rom() {
    for returns in [&[0xC9][..], &[0x37, 0xD8], &[0xED, 0x4D]] {
        assert_eq!(
            trespass(&[&[0x21, 0x05, 0x20, 0xFF, 0x76], returns].concat()),
            None
        );
    }
}

#[test]
fn an_interrupt_may_go_wherever_an_offered_vector_points() {
    let mut program = Program::default();
    program
        .code(&[0x3E, 0x02, 0xED, 0x47, 0xED, 0x5E])
        .out(0x0E, 0x08)
        .code(&[0xFB, 0x76]);
    // The read after it shows that the interrupt came.
    let end = 0x2000 + program.bytes.len() as u16;
    assert_eq!(
        trespass(&program.code_at(0x3A, 0x0300).bytes),
        Some((Read, 0x0300, end))
    );
}

#[test]
fn the_first_jump_or_read_elsewhere_is_reported() {
    assert_eq!(
        trespass(&[0x00, 0xCD, 0x23, 0x01, 0x3A, 0x00, 0x03]),
        Some((Jump, 0x0123, 0x2001))
    );
    assert_eq!(trespass(&[0x2A, 0x01, 0x02]), Some((Read, 0x0202, 0x2000)));
}

#[test]
fn code_in_ram_is_watched_too_even_when_the_rom_has_called_it() {
    let mut program = Program::default();
    program
        .poke(0x4000, 0xCD)
        .poke(0x4001, 0x23)
        .poke(0x4002, 0x01)
        .code_at(0x21, 0x4000)
        .code(&[0xFF]);
    assert_eq!(trespass(&program.bytes), Some((Jump, 0x0123, 0x4000)));
}

#[test]
fn the_rom_itself_may_not_be_led_into_its_unused_part() {
    assert_eq!(
        trespass(&[0x21, 0x34, 0x12, 0xFF]),
        Some((Jump, 0x1234, 0x0050))
    );
    assert_eq!(
        trespass(&[0x21, 0xF0, 0x0F, 0xFF]),
        Some((Jump, 0x1000, 0x0FFF))
    );
}

#[test]
fn a_return_that_nothing_called_for_is_counted_and_is_not_deliberate() {
    // LD SP,$5000; LD HL,$1234; PUSH HL; RET
    let cartridge = [0x31, 0x00, 0x50, 0x21, 0x34, 0x12, 0xE5, 0xC9];
    let system = Rig::of_code(&[0xC3, 0x00, 0x20]);
    let mut console = system.with_cartridge(&cartridge).console();
    console.watch_system_rom(&[0..=0], &[0x1000..=0x1FFF]);
    (0..6).for_each(|_| console.step_instruction());
    assert_eq!(console.trespass().map(|found| found.address), Some(0x1234));
    assert_eq!(
        (console.stray_returns(), console.deliberate_trespass()),
        (1, None)
    );
}
