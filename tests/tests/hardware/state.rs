//! Saving, restoring and cloning, and that looking at a console changes nothing in it.

use astrocade::{Console, ConsoleState, Expansion};
use fastrand::Rng;
use testkit::hardware::{Rig, numbered_cartridge, run_frames};

/// Random code that is rich in port accesses and interrupts, and keeps coming back to the ROM.
fn restless_rig(rng: &mut Rng) -> Rig {
    let mut code = Vec::new();
    while code.len() < 0x1FF0 {
        match rng.u8(..16) {
            0..=3 => code.extend([0x3E, rng.u8(..), 0xD3, rng.u8(..0x1A)]),
            4 => code.extend([0xDB, rng.u8(0x08..0x14)]),
            5 => code.extend([0x3A, rng.u8(..), 0x3F]),
            6 => code.push(0xFB),
            7..=9 => code.extend([0x32, rng.u8(..), rng.u8(..0x70)]),
            _ => code.push(rng.u8(..0xC0)),
        }
    }
    for byte in code
        .iter_mut()
        .filter(|byte| [0x10, 0x18, 0x20, 0x28, 0x30, 0x38].contains(byte))
    {
        *byte = if rng.u8(..4) == 0 { *byte } else { 0x14 };
    }
    let expansion = rng.choice(Expansion::ALL).unwrap();
    Rig::of_code(&code)
        .with_cartridge(&numbered_cartridge(0x4_0000))
        .with_expansion(*expansion)
}

/// A frame, with whatever comes from outside decided by its number.
fn live_a_frame(console: &mut Console) {
    let mut rng = Rng::with_seed(console.frames());
    console.set_light_pen(rng.bool().then(|| (rng.u8(..160), rng.u8(..102))));
    console.feed_tape_bit(console.cycles() + rng.u64(20_000..40_000), rng.bool());
    console.controls_mut().hands[0].knob = rng.u8(..);
    if rng.u8(..4) == 0 {
        console.reset();
    }
    console.run_frame();
}

#[test]
fn a_restored_console_goes_on_exactly_as_the_original() {
    for seed in 0..60 {
        let mut rng = Rng::with_seed(seed);
        let rig = restless_rig(&mut rng);
        let (mut original, mut restored) = (rig.console(), rig.console());
        for _ in 0..rng.u8(..12) {
            live_a_frame(&mut original);
        }
        for _ in 0..rng.u16(..3000) * (seed % 2) as u16 {
            original.step_instruction();
        }
        restored.set_sample_rate(Some(48_000));
        restored.record_tape(true);
        run_frames(&mut restored, rng.u64(..20));
        let saved = serde_json::to_string(&original.state()).unwrap();
        restored.restore(&serde_json::from_str(&saved).unwrap());
        let mut clone = original.clone();

        for frame in 0..8 {
            for console in [&mut original, &mut restored, &mut clone] {
                live_a_frame(console);
            }
            assert!(
                restored.state() == original.state(),
                "seed {seed}, frame {frame}"
            );
            assert!(
                clone.state() == original.state(),
                "seed {seed}, frame {frame}"
            );
            // The top of a frame that was under way is not part of the state.
            if frame > 0 || seed % 2 == 0 {
                assert_eq!(
                    restored.picture(),
                    original.picture(),
                    "seed {seed}, frame {frame}"
                );
            }
        }
    }
}

#[test]
fn drawing_listening_recording_and_watching_change_nothing() {
    for seed in 0..60 {
        let rig = restless_rig(&mut Rng::with_seed(seed));
        let (mut observed, mut alone) = (rig.console(), rig.console());
        observed.set_sample_rate(Some(44_100));
        observed.record_tape(true);
        observed.watch_system_rom(&[0..=0x38], &[0x100..=0x1FF]);
        alone.set_drawing(false);
        for _ in 0..12 {
            live_a_frame(&mut observed);
            live_a_frame(&mut alone);
        }
        assert!(observed.state() == alone.state(), "seed {seed}");
    }
}

#[test]
fn running_a_frame_is_the_same_as_stepping_through_it() {
    for seed in 0..40 {
        let rig = restless_rig(&mut Rng::with_seed(seed));
        let (mut running, mut stepping) = (rig.console(), rig.console());
        for console in [&mut running, &mut stepping] {
            console.set_light_pen(Some((30, 30)));
            (1..25).for_each(|bit| console.feed_tape_bit(bit * 5927, bit % 3 == 0));
        }
        run_frames(&mut running, 5);
        while stepping.frames() < 5 {
            stepping.step_instruction();
        }
        assert!(running.state() == stepping.state(), "seed {seed}");
        assert_eq!(running.picture(), stepping.picture(), "seed {seed}");
    }
}

#[test]
fn the_restored_screen_is_shown_at_once() {
    let rig = Rig::of_test_rom("block-ports");
    let (original, mut restored) = (rig.finished(), rig.console());
    restored.restore(&original.state());
    assert_eq!(restored.picture(), original.picture());
}

/// Replaces each number with one chosen by `damage`.
fn damage_numbers(value: &mut serde_json::Value, damage: &mut impl FnMut(u64) -> u64) {
    match value {
        serde_json::Value::Number(number) => *value = damage(number.as_u64().unwrap()).into(),
        serde_json::Value::Array(items) if items.len() < 100 => {
            for item in items {
                damage_numbers(item, damage);
            }
        }
        serde_json::Value::Object(fields) => fields
            .values_mut()
            .for_each(|field| damage_numbers(field, damage)),
        _ => {}
    }
}

#[test]
fn a_damaged_state_is_refused_or_runs() {
    let mut rng = Rng::with_seed(7);
    let mut console = restless_rig(&mut rng)
        .with_expansion(Expansion::None)
        .console();
    console.set_sample_rate(Some(48_000));
    console.record_tape(true);
    console.set_light_pen(Some((1, 1)));
    console.feed_tape_bit(100, true);
    let good = serde_json::to_value(console.state()).unwrap();
    let mut accepted = 0;
    for _ in 0..400 {
        let mut bad = good.clone();
        damage_numbers(&mut bad, &mut |number| match rng.u8(..100) {
            0 => u64::MAX >> [0, 10, 32, 48][rng.usize(..4)],
            1..30 => rng.u64(..256),
            _ => number,
        });
        if let Ok(state) = serde_json::from_value::<ConsoleState>(bad) {
            console.restore(&state);
            let frames = console.frames();
            run_frames(&mut console, 2);
            assert_eq!(console.frames(), frames + 2);
            accepted += 1;
        }
    }
    assert!((50..400).contains(&accepted), "{accepted} accepted");
}

#[test]
fn a_console_can_be_shared_between_threads() {
    let console = Rig::of_test_rom("magic").finished();
    let seen = std::thread::scope(|scope| scope.spawn(|| console.clone()).join().unwrap());
    assert!(seen.state() == console.state());
}
