//! The test ROMs on which the two must agree.

use astrocade::{Controls, Key, Picture, Switches};
use testkit::hardware::{ANSWERS_END, Program, Rig, numbered_cartridge};

use crate::runner::Session;

fn assert_same_answers(rig: &Rig) {
    let ours = Session::of_frames(40).compare(rig, ANSWERS_END);
    assert_eq!(ours[0].ram[0xFFF], 1, "the ROM did not finish");
}

#[test]
#[ignore = "needs MAME"]
fn every_magic_mode_stores_the_same() {
    assert_same_answers(&Rig::of_test_rom("magic"));
}

#[test]
#[ignore = "needs MAME"]
fn the_same_pixels_collide() {
    assert_same_answers(&Rig::of_test_rom("intercept"));
}

#[test]
#[ignore = "needs MAME"]
fn the_colour_block_port_reaches_the_same_registers() {
    assert_same_answers(&Rig::of_test_rom("block-ports"));
}

#[test]
#[ignore = "needs MAME"]
fn boundary_background_and_blanking_fall_in_the_same_places() {
    let session = Session {
        snapshots: (0..10).map(|setting| 13 + 8 * setting).collect(),
        ..Session::default()
    };
    let ours = session.compare(&Rig::of_test_rom("boundary"), ANSWERS_END);
    assert!(
        ours.windows(2).all(|pair| pair[0].dots != pair[1].dots),
        "a setting was missed"
    );
}

#[test]
#[ignore = "needs MAME"]
fn all_256_colours_are_the_same() {
    // Eight colours in each picture, and a new picture every fourth frame.
    let mut program = Program::default();
    program
        .out(0x09, 1)
        .out(0x0A, 2)
        .poke(0x4000, 0x1B)
        .poke(0x4001, 0x1B);
    for hue in 0..32 {
        for brightness in 0..8 {
            program.out(brightness, hue << 3 | brightness);
        }
        program.delay(4 * 29_730 - 8 * 19);
    }
    let session = Session {
        snapshots: (0..32).map(|hue| 4 * hue + 3).collect(),
        ..Session::default()
    };
    let ours = session.compare(&program.halt(), 2);
    for (hue, snapshot) in (0..).zip(&ours) {
        assert!(
            snapshot
                .line(Picture::AREA_TOP)
                .contains(&astrocade::rgb(hue << 3 | 4))
        );
    }
}

#[test]
#[ignore = "needs MAME"]
fn each_key_switch_and_knob_reaches_the_same_bit() {
    let mut held = Vec::new();
    for key in Key::all() {
        let mut controls = Controls::default();
        controls.keypad.press(key);
        held.push(controls);
    }
    for hand in 0..4 {
        for switch in Switches::all() {
            let mut controls = Controls::default();
            controls.hands[hand].switches = switch;
            controls.hands[hand].knob = switch.bits() * 7;
            held.push(controls);
        }
    }
    let session = Session {
        snapshots: (1..=held.len() as u64).map(|step| 4 * step + 3).collect(),
        controls: (1..).map(|step| 4 * step).zip(held).collect(),
        ..Session::default()
    };
    let ours = session.compare(&Rig::of_test_rom("controls"), 12);
    for snapshot in ours {
        assert_eq!(
            snapshot.ram[..8]
                .iter()
                .map(|port| port.count_ones())
                .sum::<u32>(),
            1
        );
    }
}

#[test]
#[ignore = "needs MAME"]
fn cartridges_of_every_size_show_the_same_bytes() {
    for size in [0x800, 0x1000, 0x1234, 0x2000, 0x4_0000, 0x8_0000] {
        assert_same_answers(&Rig::of_test_rom("banking").with_cartridge(&numbered_cartridge(size)));
    }
}
