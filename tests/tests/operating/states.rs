//! Save states.

use astrocade::{Cartridge, Expansion};
use harness::SaveState;

use super::*;

fn through_a_file(machine: &Machine) -> Machine {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.state");
    SaveState::write(machine, &path).unwrap();
    SaveState::read(&path)
        .unwrap()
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
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/mid-load-v1.state");
    let mut machine = SaveState::read(&path)
        .unwrap()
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
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.state");
    SaveState::write(&Machine::new(&Firmware::own()), &path).unwrap();
    let good = std::fs::read(&path).unwrap();
    let flipped = |index: usize| [&good[..index], &[good[index] ^ 2], &good[index + 1..]].concat();
    for (bytes, cause) in [
        (flipped(3), "not a save state"),
        (flipped(16), "format version 3"),
        (flipped(500), "checksum"),
        (good[..good.len() - 1].to_vec(), "checksum"),
        (good[..18].to_vec(), "cut short"),
    ] {
        std::fs::write(&path, bytes).unwrap();
        let error = SaveState::read(&path).err().unwrap().to_string();
        assert!(
            error.contains("a.state") && error.contains(cause),
            "{error}"
        );
    }
}

#[test]
fn a_state_for_other_roms_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.state");
    let demo = Firmware {
        cartridge: Some(Cartridge::new(roms::DEMO).unwrap()),
        ..Firmware::own()
    };
    for (made_on, offered) in [(&demo, &Firmware::own()), (&Firmware::own(), &demo)] {
        SaveState::write(&Machine::new(made_on), &path).unwrap();
        let error = SaveState::read(&path)
            .unwrap()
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
