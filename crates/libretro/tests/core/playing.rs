//! Pads and the keyboard.

use astrocade::{FRAME_HZ, Switches};
use astrojello_libretro::abi::{
    DEVICE_ANALOG, DEVICE_ID_JOYPAD_A as A, DEVICE_ID_JOYPAD_L as L,
    DEVICE_ID_JOYPAD_SELECT as SELECT, DEVICE_ID_JOYPAD_START as START, DEVICE_ID_JOYPAD_X as X,
    K_KP0, K_LSHIFT,
};
use machine::Dialogue;

use crate::seat::{Seat, button, key, options};

fn play_to_the_end(mut seat: Seat, players: u32) {
    seat.answer(players);
    let moves = (0..70).take_while(|_| seat.play()).count();
    assert!((10..70).contains(&moves), "{moves}");
    assert!(seat.is_over());
    seat.hold(&[], 120);
    seat.tap(&[button(0, A)]);
    seat.until(Seat::shows_keypad);
}

#[test]
fn our_game_is_played_from_the_question_to_its_end_with_two_pads_alone() {
    play_to_the_end(Seat::with_no_content(), 2);
}

#[test]
fn so_is_a_slow_program_with_perkins_habits_against_the_computer() {
    play_to_the_end(Seat::with_listing(&testkit::habits::perkins_listing()), 1);
}

#[test]
fn a_tape_runs_ahead_unless_an_option_says_otherwise_and_sound_keeps_its_rate() {
    for (loading, frames) in [("run ahead", 320), ("real time", 10)] {
        let mut seat = Seat::with_no_content();
        seat.game.options = options(&[("astrojello_loading", loading)]);
        let mut samples = 0;
        for _ in 0..10 {
            seat.hold(&[], 1);
            samples += seat.output.samples.len();
        }
        assert_eq!(seat.game.machine().console().frames(), frames);
        assert!(
            (samples as f64 - 480_000.0 / FRAME_HZ).abs() < 2.0,
            "{samples}"
        );
    }
}

#[test]
fn each_port_has_its_own_stick_trigger_and_knob() {
    let mut seat = Seat::with_listing("10 CLEAR;PRINT 6*7\n20 GOTO 20");
    seat.until_shown("42");
    let held = [
        ([0, DEVICE_ANALOG, 0, 1], i16::MIN),
        ([1, DEVICE_ANALOG, 1, 0], i16::MAX),
        button(2, L),
        button(3, X),
    ];
    seat.hold(&held, 10);
    let hands = seat.game.machine().console().controls().hands;
    let none = Switches::empty();
    assert_eq!(
        hands.map(|hand| (hand.switches, hand.knob)),
        [
            (Switches::UP, 128),
            (none, 100),
            (none, 156),
            (Switches::TRIGGER, 128)
        ]
    );
}

#[test]
fn the_keyboard_types_into_basic() {
    let mut seat = Seat::with_listing("10 CLEAR;PRINT 1234");
    seat.until_shown("1234");
    for letter in "print ".chars() {
        seat.tap(&[key(letter)]);
    }
    seat.hold(&[key(K_KP0 + 6)], 40);
    seat.tap(&[key(K_LSHIFT), key('8')]);
    seat.tap(&[key('7')]);
    seat.tap(&[key('\r')]);
    seat.until_shown("42");
}

#[test]
fn a_key_that_stands_for_a_button_does_not_type_too() {
    let mut seat = Seat::with_no_content();
    seat.until(Seat::shows_keypad);
    seat.hold(&[button(0, A), key('x')], 5);
    seat.tap(&[button(0, START), key('\r')]);
    seat.until_turn();
    assert!(seat.play());
}

#[test]
fn select_opens_and_closes_the_keypad_which_keeps_the_pad_from_the_console() {
    let mut seat = Seat::with_listing("10 CLEAR;PRINT 1234");
    seat.until_shown("1234");
    seat.tap(&[button(1, SELECT)]);
    assert!(seat.shows_keypad());
    for _ in 0..3 {
        seat.hold(&[button(1, A)], 3);
        let hand = seat.game.machine().console().controls().hands[1];
        assert!(hand.switches.is_empty());
        seat.hold(&[], 1);
    }
    seat.until_shown(">111");
    seat.tap(&[button(0, SELECT)]);
    assert!(!seat.shows_keypad());
}

#[test]
fn a_cartridges_only_game_starts_and_a_menu_of_more_brings_the_keypad() {
    let is_at_menu =
        |seat: &Seat| matches!(seat.game.machine().dialogue(), Some(Dialogue::Menu(_)));
    // Its first node then leads to the system ROM's list.
    let mut image = roms::DEMO.to_vec();
    image[1..3].copy_from_slice(&[0x18, 0x02]);
    let mut seat = Seat::with_file("one.bin", image, options(&[])).unwrap();
    seat.hold(&[], 200);
    assert!(!is_at_menu(&seat), "{}", seat.game.machine().text());

    let mut seat = Seat::with_file("two.bin", roms::DEMO, options(&[])).unwrap();
    seat.until(Seat::shows_keypad);
    assert!(is_at_menu(&seat));
    seat.tap(&[button(0, A)]);
    seat.until(|seat| !is_at_menu(seat));
}
