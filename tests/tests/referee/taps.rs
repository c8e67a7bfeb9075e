//! One tap is one square or one pull, however the program polls.

use astrocade::Switches;
use othello::Side::White;
use referee::{Phase, Taps, Watcher};
use testkit::habits::perkins_listing;
use testkit::seat::{Seat, place};

use crate::listings::{ANOTHER, FAST, NO_STOP, SLOW, edited, machine};

/// Long enough for the slowest cursor to make any of these moves.
const SETTLE: u32 = 240;

fn seats() -> impl Iterator<Item = Seat> {
    let listings = [
        edited(&[]),
        edited(SLOW),
        edited(FAST),
        ANOTHER.to_owned(),
        perkins_listing(),
    ];
    listings
        .into_iter()
        .map(|listing| Seat::new(machine(&listing), 1))
}

fn cursor(seat: &mut Seat) -> String {
    seat.wait(SETTLE);
    seat.watcher
        .cursor()
        .map_or("off".to_owned(), |square| square.to_string())
}

#[test]
fn a_tap_of_any_length_at_any_moment_moves_one_square() {
    for start in seats() {
        for (delay, frames) in (0..55).step_by(2).zip((1..=15).cycle()) {
            let mut seat = start.clone();
            seat.wait(delay);
            let (switches, square) = if frames % 2 == 0 {
                (Switches::LEFT, "d4")
            } else {
                (Switches::UP | Switches::RIGHT, "f3")
            };
            seat.hold(White, switches, frames);
            assert_eq!(cursor(&mut seat), square, "{frames} frames, after {delay}");
        }
    }
}

#[test]
fn quick_taps_queue_up_and_the_trigger_comes_last_and_once() {
    for start in seats() {
        for delay in [0, 5, 11, 23] {
            let mut seat = start.clone();
            seat.wait(delay);
            seat.play(place("c5"));
            assert_eq!(cursor(&mut seat), "e4");
            assert_eq!(
                (seat.watcher.turns().len(), seat.watcher.phase()),
                (2, Phase::HumanTurn(White))
            );
            assert!(
                seat.watcher
                    .game()
                    .map(othello::Game::board)
                    .unwrap()
                    .get("c5".parse().unwrap())
                    .is_some()
            );
            assert!(!seat.machine.shows("OOPS"));
        }
    }
}

#[test]
fn taps_during_oops_are_kept() {
    let mut seat = Seat::new(machine(&edited(&[])), 1);
    seat.tap(White, Switches::TRIGGER);
    seat.until(|seat| seat.machine.shows("OOPS"));
    seat.play(place("e3"));
    assert_eq!(seat.watcher.take_complaint(), None);
}

#[test]
fn holding_repeats_and_the_cursor_is_never_lost_beyond_the_edge() {
    for mut seat in seats().chain([Seat::new(machine(&edited(NO_STOP)), 1)]) {
        seat.hold(White, Switches::UP, 600);
        assert_eq!(cursor(&mut seat), "off");
        seat.tap(White, Switches::DOWN);
        assert_eq!(cursor(&mut seat), "e1");
    }
}

#[test]
fn a_tap_fetches_a_cursor_that_was_out_of_sight_when_the_watcher_came() {
    let mut seat = Seat::new(machine(&perkins_listing()), 1);
    seat.hold_bare(White, Switches::UP, 3 * 7);
    seat.watcher = Watcher::default();
    seat.wait(30);
    seat.tap(White, Switches::DOWN);
    assert!(seat.until(|seat| seat.watcher.phase() == Phase::HumanTurn(White)) < 600);
    seat.tap(White, Switches::DOWN);
    assert_eq!(cursor(&mut seat), "e1");
}

#[test]
fn another_slow_program_sees_each_tap_once() {
    let mut machine = machine(
        "10 CLEAR;NT=0;A=0;B=0\n20 A=A+JX(1);B=B+TR(1);CY=0;PRINT #3,A,B;FOR T=1TO 150;NEXT T;GOTO 20",
    );
    machine.finish_loading().unwrap();
    machine.run_frames(120);
    let (mut taps, mut watcher) = (Taps::default(), Watcher::default());
    for frame in 0..12 * 83 {
        let pressed = if frame % 83 == 0 {
            Switches::RIGHT | Switches::TRIGGER
        } else {
            Switches::empty()
        };
        let shown = taps.update(pressed, Switches::empty(), 0, &machine, &watcher);
        machine.console_mut().controls_mut().hands[0].switches = shown;
        machine.step();
        watcher.observe(&machine);
    }
    assert!(machine.shows("12 12"), "{}", machine.text());
}

#[test]
fn a_program_that_polls_every_frame_gets_no_lag() {
    let mut machine = machine("10 A=JX(1);GOTO 10");
    machine.finish_loading().unwrap();
    machine.run_frames(120);
    let (mut taps, mut before) = (Taps::default(), Switches::empty());
    for bits in [0; 10]
        .into_iter()
        .chain([1, 0, 0, 16, 20, 4, 8, 0, 2, 2, 0])
    {
        let held = Switches::from_bits_retain(bits);
        assert_eq!(
            taps.update(held - before, held, 0, &machine, &Watcher::default()),
            held
        );
        before = held;
        machine.step();
    }
}
