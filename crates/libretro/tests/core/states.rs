//! States, as rewinding, running ahead and netplay use them, and as users keep them.

use astrocade::Expansion;
use astrojello_libretro::abi::{DEVICE_ANALOG, DEVICE_ID_JOYPAD_SELECT as SELECT};
use astrojello_libretro::{Error, Options};
use fastrand::Rng;

use crate::seat::{Held, Seat, button, key, options};

/// What a restless player holds next.
fn fidget(rng: &mut Rng, held: &mut Vec<Held>) {
    held.retain(|_| rng.u8(..3) > 0);
    let port = rng.u32(..2);
    held.extend(match rng.u8(..60) {
        0..8 => Some(button(port, rng.u32(SELECT + 1..12))),
        8..11 => Some((
            [port, DEVICE_ANALOG, rng.u32(..2), rng.u32(..2)],
            rng.i16(..),
        )),
        11 | 12 => Some(key(rng
            .choice(['1', '2', 'p', 'r', '\r', '\u{8}'])
            .unwrap())),
        13 if rng.u8(..4) == 0 => Some(button(port, SELECT)),
        _ => None,
    });
}

/// One player never uses a state. The other takes each of that one's, after wandering off.
fn assert_lockstep(mut first: Seat, mut second: Seat, runs: u32) -> u32 {
    let (mut rng, mut held) = (Rng::with_seed(runs.into()), Vec::new());
    let (size, mut runs_with_sound) = (first.game.state_size(), 0);
    for run in 0..runs {
        second.hold(&[button(0, rng.u32(..12)), key('3')], rng.u32(..2));
        second.game.restore(&first.state()).unwrap();
        fidget(&mut rng, &mut held);
        first.hold(&held, 1);
        second.hold(&held, 1);
        assert!(first.output.pixels == second.output.pixels, "run {run}");
        assert!(first.output.samples == second.output.samples, "run {run}");
        assert!(first.state() == second.state(), "run {run}");
        assert_eq!(first.game.state_size(), size);
        runs_with_sound += u32::from(first.output.samples.iter().any(|it| it[0] != 0));
    }
    runs_with_sound
}

#[test]
fn the_same_inputs_after_a_restore_give_the_same_frames_sound_and_states() {
    let listing = "10 NT=3;MU=49+RND (7);BC=KN(1);PRINT JX(1),TR(2);GOTO 10";
    let seat = || Seat::with_listing(listing);
    assert!(assert_lockstep(seat(), seat(), 250) > 50);

    let seat = || Seat::with_file("demo.bin", roms::DEMO, Options::default()).unwrap();
    assert_lockstep(seat(), seat(), 150);
}

#[test]
fn so_they_do_while_taps_are_on_their_way_to_a_slow_program() {
    let seat = || Seat::with_listing(&testkit::habits::perkins_listing());
    let mut first = seat();
    first.answer(1);
    assert_lockstep(first, seat(), 300);
}

#[test]
fn a_state_brings_its_own_ram_expansion_and_a_restart_goes_by_the_options() {
    let listing = "10 %(24576)=1234;CLEAR;PRINT %(24576)";
    let ram = options(&[("astrojello_ram", "rl64_ram")]);
    let mut large = Seat::with_file("listing.txt", listing, ram).unwrap();
    large.hold(&[], 2);
    let mut seat = Seat::with_listing(listing);
    assert_eq!(seat.game.state_size(), large.game.state_size());
    seat.game.restore(&large.state()).unwrap();
    seat.until_shown("1234");
    seat.game.restart().unwrap();
    assert_eq!(seat.game.machine().firmware().expansion, Expansion::None);
}

#[test]
fn a_bad_state_is_refused_and_changes_nothing() {
    let mut seat = Seat::with_listing("10 PRINT 1");
    let early = seat.state();
    seat.hold(&[], 3);
    let (now, mut rng) = (seat.state(), Rng::with_seed(1));
    let used = early.iter().rposition(|&byte| byte != 0).unwrap();
    for _ in 0..200 {
        let mut state = early.clone();
        if rng.bool() {
            state[rng.usize(..used)] ^= rng.u8(1..);
        } else {
            state.truncate(rng.usize(..used));
        }
        assert!(seat.game.restore(&state).is_err());
    }
    let mut later = early.clone();
    later[16] = 2;
    assert!(matches!(
        seat.game.restore(&later),
        Err(Error::StateVersion(2))
    ));
    let cartridge = Seat::with_file("demo.bin", roms::DEMO, Options::default()).unwrap();
    let refusal = seat.game.restore(&cartridge.state()).unwrap_err();
    assert!(refusal.to_string().contains("made"), "{refusal}");
    assert!(seat.game.save(&mut [0; 100]).is_err());
    assert!(seat.state() == now);
}

/// It is our game after a move by each side, less the zeros at its end.
#[test]
fn a_state_of_version_1_goes_on_and_can_be_saved_again() {
    let mut seat = Seat::with_no_content();
    (seat
        .game
        .restore(include_bytes!("../fixtures/game-v1.state")))
    .unwrap();
    assert_eq!(seat.discs(), 6);
    let mut again = Seat::with_no_content();
    again.game.restore(&seat.state()).unwrap();
    again.until_turn();
    again.play();
    assert_eq!(again.discs(), 8);
}
