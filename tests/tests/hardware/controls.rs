//! The keypad and the hand controls.

use astrocade::{Controls, Key, Switches};
use testkit::hardware::Rig;

/// Ports $10 to $17, and the four knobs.
fn ports(controls: Controls) -> Vec<u8> {
    let mut console = Rig::of_test_rom("controls").console();
    console.plug_tape_box(false);
    *console.controls_mut() = controls;
    console.run_frame();
    console.ram()[..12].to_vec()
}

#[test]
fn empty_sockets_read_no_switches_and_a_knob_of_ff() {
    assert_eq!(
        ports(Controls::default()),
        [0, 0, 0, 0, 0, 0, 0, 0, 255, 255, 255, 255]
    );
}

#[test]
fn keypad_columns_are_numbered_from_the_right() {
    let mut controls = Controls::default();
    for legend in ["%", "÷", "3", "8", "ce", "1"] {
        controls.keypad.press(Key::from_legend(legend).unwrap());
    }
    controls.keypad.release(Key::at(4, 0));
    assert_eq!(ports(controls)[4..8], [0x03, 0x10, 0x04, 0x20]);
}

#[test]
fn each_hand_has_its_own_ports() {
    let mut controls = Controls::default();
    controls.hands[0].switches = Switches::UP | Switches::TRIGGER;
    controls.hands[2].switches = Switches::DOWN | Switches::LEFT;
    controls.hands[3].switches = Switches::RIGHT;
    controls.hands[1].knob = 77;
    assert_eq!(
        ports(controls),
        [0x11, 0, 0x06, 0x08, 0, 0, 0, 0, 255, 77, 255, 255]
    );
}

#[test]
fn every_key_is_found_and_saved_by_its_legend() {
    assert_eq!(Key::all().count(), 24);
    for key in Key::all() {
        assert_eq!(Key::from_legend(key.legend()), Some(key));
        assert_eq!(
            serde_json::from_value::<Key>(serde_json::to_value(key).unwrap()).unwrap(),
            key
        );
    }
    assert!(serde_json::from_str::<Key>("\"Q\"").is_err());
}

#[test]
fn reads_of_the_controls_are_counted() {
    let mut program = testkit::hardware::Program::default();
    let console = program
        .code(&[0xDB, 0x11, 0xDB, 0x11, 0xDB, 0x1D, 0xDB, 0x16])
        .halt()
        .finished();
    assert_eq!(
        (
            console.hand_reads(0),
            console.hand_reads(1),
            console.keypad_reads()
        ),
        (0, 2, 1)
    );
}
