//! A run under the debugger is the same as one without, forwards and backwards.

use astrocade::Key;
use debugger::{Progress, Symbols};
use machine::{Firmware, Machine, Tape};

use crate::{Desk, with_image};

/// Holds each frame's state, picture and sound against a plain run, while breakpoints cut it up.
fn compare(mut plain: Machine, frames: u32, work: impl Fn(u32, &mut Machine)) -> Desk {
    plain.console_mut().set_sample_rate(Some(48_000));
    let mut desk = Desk::new(plain.clone(), Symbols::default());
    desk.say(
        "break line 77; watch $4000..$4FFF if value == 7 && r < 9; watch port 0..255 if r == 9",
    );
    let mut stops = 0;
    for frame in 0..frames {
        work(frame, &mut plain);
        work(frame, &mut desk.machine);
        desk.debugger.note_change(&desk.machine);
        plain.step();
        while desk.machine.console().frames() < plain.console().frames() {
            stops += u32::from(desk.debugger.advance(&mut desk.machine, None) != Progress::Frame);
        }
        let [expected, found] = [&mut plain, &mut desk.machine].map(|machine| {
            let mut sound = Vec::new();
            machine.console_mut().take_samples(&mut sound);
            (machine.console().state(), machine.picture().clone(), sound)
        });
        assert!(expected.0 == found.0, "the state of frame {frame}");
        assert!(expected.1 == found.1, "the picture of frame {frame}");
        // A stop changes the order in which floating-point numbers are added.
        let is_close = expected
            .2
            .iter()
            .zip(&found.2)
            .all(|(one, other)| one.abs_diff(*other) <= 1);
        assert!(
            is_close && expected.2.len() == found.2.len(),
            "the sound of frame {frame}"
        );
    }
    assert!(stops >= frames);
    desk
}

fn press_1(frame: u32, machine: &mut Machine) {
    if frame == 30 {
        machine.queue_key(Key::from_legend("1").unwrap());
    }
}

#[test]
fn a_cartridge_runs_the_same_cycle_for_cycle() {
    compare(with_image(roms::DEMO), 300, press_1);
}

#[test]
fn a_tape_loads_the_same_cycle_for_cycle() {
    let mut machine = Machine::new(&Firmware::own());
    machine.load(Tape::from_listing("answer", "10 PRINT 6*7").unwrap());
    let mut ahead = machine.clone();
    assert!(ahead.wait_text("42", 2000));
    let desk = compare(machine, ahead.console().frames() as u32, |_, _| {});
    assert!(desk.machine.shows("42"));
}

#[test]
fn going_back_undoes_each_step_exactly() {
    let mut desk = compare(with_image(roms::DEMO), 100, press_1);
    desk.say("delete");
    // From outside, a system call is one step, even if it was stepped out of.
    desk.say("finish; finish; step 100");
    let mut states = Vec::new();
    for _ in 0..40 {
        states.push(desk.machine.console().state());
        desk.say("step 7");
    }
    while let Some(state) = states.pop() {
        desk.say("back 7");
        assert!(
            desk.machine.console().state() == state,
            "{} left",
            states.len()
        );
    }
}

#[test]
fn after_going_back_the_same_keys_are_pressed_again() {
    let mut desk = Desk::new(with_image(roms::DEMO), Symbols::default());
    desk.say("continue; continue");
    press_1(30, &mut desk.machine);
    desk.debugger.note_change(&desk.machine);
    desk.say("continue; continue; continue; continue; continue; continue");
    let (end, text) = (desk.machine.console().state(), desk.machine.text());
    assert!(!text.contains("SELECT"), "{text}");
    desk.expect("back to $38; back 9999999", &["History begins here"]);
    desk.say(&["continue"; 8].join(";"));
    assert!(desk.machine.console().state() == end);
}

#[test]
fn a_snapshot_taken_inside_a_frame_goes_on_the_same() {
    let mut plain = Machine::new(&Firmware::own());
    plain.load(Tape::from_listing("answer", "10 PRINT 6*7").unwrap());
    while plain.deck().progress().is_none() {
        plain.step();
    }
    let mut desk = Desk::new(plain.clone(), Symbols::default());
    desk.say("break line 50; continue");
    let mut restored = Machine::new(&Firmware::own());
    restored.restore(&desk.machine.snapshot());
    restored.run_frames(100);
    plain.run_frames(100);
    assert!(restored.console().state() == plain.console().state());
}
