//! Choosing ROMs, naming a cartridge, and telling one game from another.

use astrocade::{Cartridge, SystemRom};
use machine::Setup;
use machine::roms::Role;
use machine::{Cause, Error, Media, SaveState};

use super::*;

fn demo() -> Cartridge {
    Cartridge::new(roms::DEMO).unwrap()
}

fn state_of(machine: &Machine) -> Option<Media> {
    let state = SaveState::from_bytes("a", &SaveState::of(machine).to_bytes());
    state.ok().map(|state| Media::State(Box::new(state)))
}

#[test]
fn the_slot_takes_what_is_started_unless_it_was_chosen() {
    let free = Setup::default();
    let empty = free.with_cartridge(None);
    let (tape, cartridge) = (Media::Tape(listing(LISTING)), Media::Cartridge(demo()));

    assert_eq!(
        free.start(None).unwrap().deck().tape().unwrap().name(),
        Tape::TRIBUTE_NAME
    );
    assert_eq!(empty.start(None).unwrap().firmware().cartridge, None);
    assert!(matches!(
        empty.start(Some(cartridge.clone())),
        Err(Error::SlotTaken)
    ));
    assert!(matches!(
        empty.start(Some(tape)),
        Err(Error::Unusable {
            cause: Cause::NeedsBasic,
            ..
        })
    ));
    let machine = empty.without_cartridge().start(Some(cartridge)).unwrap();
    assert_eq!(machine.firmware().cartridge, Some(demo()));
    assert!(machine.dialect().is_none());
}

#[test]
fn only_ballys_roms_are_installed() {
    let mut setup = Setup::default();
    for image in [roms::SYSTEM, roms::BASIC, roms::DEMO] {
        setup.install(image);
    }
    assert!(!setup.has_original(Role::System) && !setup.has_original(Role::Basic(Dialect::Bally)));
}

#[test]
fn a_state_gets_the_roms_that_it_was_made_with_unless_others_were_chosen() {
    let mut setup = Setup::default();
    let bare = setup.with_cartridge(None).start(None).unwrap();
    assert_eq!(
        setup.start(state_of(&bare)).unwrap().firmware().cartridge,
        None
    );

    setup.system = SystemRom::new(&[0; SystemRom::SIZE]).ok();
    assert!(matches!(
        setup.start(state_of(&bare)),
        Err(Error::Unusable {
            cause: Cause::OtherRoms { .. },
            ..
        })
    ));
}

#[test]
fn a_cartridge_goes_by_its_name_in_the_menu() {
    let described = |name_at: u16, name: &[u8]| {
        let image = [
            &[0x55, 0x18, 0x02],
            &name_at.to_le_bytes()[..],
            &[0x00, 0x21],
            name,
        ]
        .concat();
        let firmware = Setup::default().with_cartridge(Cartridge::new(&image).ok());
        firmware.firmware(Dialect::Bally).describe()
    };
    assert!(described(0x2007, b"SEA\x03WOLF 2 \0").ends_with(" with the cartridge SEA WOLF 2"));
    for (name_at, name) in [
        (0x0240, &b"IN THE SYSTEM ROM\0"[..]),
        (0x3FFF, b"BEYOND THE END\0"),
        (0x2007, b"NO END"),
        (0x2007, b"\x9B2J\0"),
        (0x2007, b" \0"),
    ] {
        assert!(
            described(name_at, name).contains("a cartridge (CRC-32 "),
            "{name:?}"
        );
    }
}

#[test]
fn a_game_is_known_by_its_program_however_that_was_recorded() {
    let game = loading(listing("10 PRINT 1\n20 PRINT 2")).identity();
    let padded = basic::typed("\n  10 PRINT 1\n  20 PRINT 2\n:RETURN;GOTO 10\n").unwrap();
    assert_eq!(loading(Tape::from_bytes("saved", &padded)).identity(), game);

    let setup = Setup::default();
    let mut others = vec![
        game,
        loading(listing("10 PRINT 1\n20 PRINT 3")).identity(),
        Machine::new(&Firmware::own()).identity(),
        setup.with_cartridge(None).start(None).unwrap().identity(),
        setup
            .with_cartridge(Some(demo()))
            .start(None)
            .unwrap()
            .identity(),
    ];
    others.sort_unstable();
    others.dedup();
    assert_eq!(others.len(), 5);
}

#[test]
fn another_tape_is_another_game_only_once_it_loads() {
    let (first, second) = (listing("10 A=1"), listing("10 A=2"));
    let mut machine = loading(first.clone());
    machine.finish_loading().unwrap();
    machine.run_frames(120);
    machine.insert_tape(second.clone());
    machine.run_frames(10);
    assert_eq!(machine.identity(), loading(first).identity());
    machine.type_text(":INPUT\n");
    machine.play_tape();
    machine.run_frames(60);
    assert_eq!(machine.identity(), loading(second).identity());
}
