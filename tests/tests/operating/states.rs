//! Save states.

use astrocade::{Cartridge, Expansion};
use machine::{Media, SaveState, Setup};

use super::*;

fn through_a_file(machine: &Machine) -> Machine {
    read(&SaveState::to_bytes(machine, &[]))
        .resume(machine.firmware())
        .unwrap()
}

#[test]
fn a_state_goes_on_exactly_from_any_moment_of_a_load() {
    let firmware = Firmware {
        expansion: Expansion::BlueRam4K,
        ..Firmware::own()
    };
    let mut straight = Machine::new(&firmware);
    straight.load(listing("10 %(24576)=RND(99)+100\n20 PRINT %(24576)/100*77"));
    let mut resumed = straight.clone();
    for _ in 0..25 {
        resumed = through_a_file(&resumed);
        straight.run_frames(31);
        resumed.run_frames(31);
        assert!(straight.console().state() == resumed.console().state());
        assert!(straight.picture().full() == resumed.picture().full());
    }
    assert!(resumed.shows("77\n>"), "{}", resumed.text());
}

#[test]
fn a_version_1_state_finishes_its_load() {
    let mut machine = read(include_bytes!("../../fixtures/mid-load-v1.state"))
        .resume(&Firmware::own())
        .unwrap();
    assert!(
        machine
            .deck()
            .progress()
            .is_some_and(|done| (0.1..0.9).contains(&done))
    );
    assert!(machine.wait_text("PIXELS 1 0", 2000), "{}", machine.text());
    assert!(machine.shows("SUM 385"));
}

#[test]
fn a_damaged_state_is_refused_by_cause() {
    let good = SaveState::to_bytes(&Machine::new(&Firmware::own()), &[]);
    let flipped = |index: usize| [&good[..index], &[good[index] ^ 2], &good[index + 1..]].concat();
    for (bytes, cause) in [
        (flipped(3), "not a save state"),
        (flipped(16), "format version 3"),
        (flipped(500), "checksum"),
        (good[..good.len() - 1].to_vec(), "checksum"),
        (good[..18].to_vec(), "cut short"),
    ] {
        let error = SaveState::from_bytes("a.state", &bytes)
            .err()
            .unwrap()
            .to_string();
        assert!(
            error.contains("a.state") && error.contains(cause),
            "{error}"
        );
    }
}

#[test]
fn a_state_for_other_roms_is_refused() {
    let demo = Firmware {
        cartridge: Some(Cartridge::new(roms::DEMO).unwrap()),
        ..Firmware::own()
    };
    for (made_on, offered) in [(&demo, &Firmware::own()), (&Firmware::own(), &demo)] {
        let error = read(&SaveState::to_bytes(&Machine::new(made_on), &[]))
            .resume(offered)
            .err()
            .unwrap()
            .to_string();
        assert!(
            error.contains("for other ROMs") && error.contains("our own BASIC"),
            "{error}"
        );
    }
}

fn read(file: &[u8]) -> SaveState {
    SaveState::from_bytes("a.state", file).unwrap()
}

/// As a user opens it, who has chosen no ROM.
fn start(state: SaveState) -> Machine {
    let media = Media::State(Box::new(state));
    Setup::default().start(Some(media)).unwrap()
}

#[test]
fn older_roms_of_ours_are_carried_from_state_to_state_and_still_watched() {
    let first = start(read(include_bytes!("../../fixtures/mid-load-v1.state")));
    let cartridge = first.firmware().cartridge.clone().unwrap();
    assert!(cartridge.bytes() != roms::BASIC, "the fixture's is older");
    let mut machine = first.clone();
    for _ in 0..3 {
        machine = start(read(&SaveState::to_bytes(&machine, &[])));
        assert!(machine.console().state() == first.console().state());
        assert_eq!(machine.firmware().system, first.firmware().system);
        assert_eq!(machine.firmware().cartridge.as_ref(), Some(&cartridge));
    }
    assert_eq!(machine.describe_roms(), Firmware::own().describe());
    let tape = machine.deck().tape().unwrap();
    assert_eq!(tape.sections().len(), 1);
    let anew = loading(Tape::from_bytes("anew", &tape.bytes().unwrap()));
    assert_eq!(machine.identity(), anew.identity());

    assert!(machine.wait_text("PIXELS 1 0", 2000), "{}", machine.text());
    machine.run_frames(120);
    assert_eq!(machine.console().trespass(), None);
    machine.type_text("CALL 8000\n");
    assert_eq!(machine.console().trespass().unwrap().address, 8000);
}

#[test]
fn a_state_keeps_the_tape_jack() {
    let mut firmware = Firmware::own();
    firmware.cartridge = firmware.cartridge.map(Cartridge::with_tape_jack);
    let file = SaveState::to_bytes(&Machine::new(&firmware), &[]);
    assert_eq!(start(read(&file)).dialect(), Some(Dialect::Astro));
}

#[test]
fn a_note_travels_in_an_ordinary_state() {
    let machine = loading(listing(LISTING));
    let note: Vec<u8> = (0..=255).cycle().take(70_000).collect();
    let file = SaveState::to_bytes(&machine, &note);
    assert!(read(&file).note() == note && SaveState::note_of(&file) == Some(note));
    assert!(start(read(&file)).wait_text("ALL DONE", 2000));

    let fixture = include_bytes!("../../fixtures/mid-load-v1.state");
    for file in [
        &SaveState::to_bytes(&machine, &[])[..],
        fixture,
        &file[..900],
        b"",
    ] {
        assert_eq!(SaveState::note_of(file), None);
    }
}

#[test]
fn speech_is_heard_from_a_state_once_its_recording_is_found() {
    let folder = tempfile::tempdir().unwrap();
    let path = write_wav(folder.path(), &[voice(6), tones(&bytes(LISTING))]);
    let mut machine = Machine::new(&Firmware::own());
    machine.run_frames(200);
    machine.insert_tape(open(&path));
    machine.rewind_tape();
    machine.play_tape();
    let file = SaveState::to_bytes(&machine, &[]);

    let state = read(&file);
    assert!(!start(state.clone()).deck().tape().unwrap().has_sound());
    assert!(loudness(&mut start(state.clone())) < 10.0);
    assert_eq!(state.origin(), path.canonicalize().unwrap().to_str());
    harness::files::find_sound(&state);
    assert_eq!(
        start(state.clone()).deck().tape().unwrap().sections().len(),
        2
    );
    assert!(loudness(&mut start(state)) > 1000.0);
}

/// A field that has a default would be lost in silence if its stored name changed.
#[test]
fn fields_keep_their_stored_names_and_values() {
    use std::io::Read;

    let folder = tempfile::tempdir().unwrap();
    let path = write_wav(folder.path(), &[voice(4), tones(&bytes(LISTING))]);
    for (dialect, has_jack) in [(Dialect::Bally, 0xC2), (Dialect::Astro, 0xC3)] {
        let mut firmware = Firmware::own();
        if dialect == Dialect::Astro {
            firmware.cartridge = firmware.cartridge.map(Cartridge::with_tape_jack);
        }
        let mut machine = Machine::new(&firmware);
        let opening = harness::files::opening(&path, dialect).unwrap();
        machine.load(opening.finish_as_tapes().unwrap().remove(0));
        let (file, mut content) = (SaveState::to_bytes(&machine, &[]), Vec::new());
        let mut unpacked = flate2::read::ZlibDecoder::new(&file[24..]);
        unpacked.read_to_end(&mut content).unwrap();

        // In MessagePack a short text begins with its length, and false and true are $C2 and $C3.
        let holds = |name: &str, value: &[u8]| {
            let field = [&[0xA0 + name.len() as u8], name.as_bytes(), value].concat();
            content.windows(field.len()).any(|bytes| bytes == field)
        };
        assert!(holds("has_tape_jack", &[has_jack]) && holds("for_jack", &[has_jack]));
        assert!(holds("kind", b"\xA7Program"));
        assert_eq!(holds("kind", b"\xA6Speech"), dialect == Dialect::Bally);
        let with_defaults =
            "note system_map relay stretches remarks pace earlier_program frame_start";
        for name in with_defaults.split(' ') {
            assert!(holds(name, &[]), "{name}");
        }
        assert!(SaveState::to_bytes(&start(read(&file)), &[]) == file);
    }
}
