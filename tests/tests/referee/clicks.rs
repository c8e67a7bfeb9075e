//! A whole move, asked for at once, is steered and made.

use astrocade::Switches;
use othello::Side::{Black, White};
use othello::{Move, Squares};
use referee::Phase;
use testkit::habits::perkins_listing;
use testkit::seat::{Seat, place};

use crate::listings::machine;

fn perkins(players: u8) -> Seat {
    Seat::new(machine(&perkins_listing()), players)
}

fn choices(seat: &Seat) -> Vec<Move> {
    seat.watcher
        .turns()
        .iter()
        .map(|turn| turn.choice)
        .collect()
}

#[test]
fn every_square_is_reached_by_the_shortest_way() {
    for mut start in [perkins(2), Seat::new(machine(tapes::TRIBUTE_LISTING), 2)] {
        for square in Squares::ALL.iter() {
            start.wait(1);
            let mut seat = start.clone();
            let reads = seat.machine.console().hand_reads(0);
            seat.click(White, Move::Place(square));
            seat.until(|seat| seat.watcher.phase() == Phase::Moving);
            let loops = (seat.machine.console().hand_reads(0) - reads) / 3;
            let steps = (square.column() - 4).abs().max((square.row() - 3).abs());
            // The cursor must be seen at rest, and then the trigger read.
            assert!(loops <= steps as u64 + 4, "{square} took {loops} loops");
            seat.until(|seat| seat.watcher.socket().is_some());
            if start.legal_squares().contains(&square) {
                assert_eq!(choices(&seat), [Move::Place(square)]);
            } else {
                assert!(seat.machine.shows("OOPS"));
                assert_eq!(seat.watcher.cursor(), Some(square));
            }
        }
    }
}

#[test]
fn a_click_out_of_turn_is_dropped() {
    let mut seat = perkins(2);
    seat.click(Black, place("f4"));
    seat.wait(1);
    assert!(!seat.is_busy());
    seat.click(White, place("f4"));
    seat.until(|seat| seat.watcher.phase() == Phase::Moving);
    seat.click(White, Move::Pass);
    seat.click(Black, Move::Pass);
    seat.wait(900);
    assert_eq!(choices(&seat), [place("f4")]);
}

#[test]
fn a_tap_cancels_a_click_and_a_later_click_replaces_it() {
    let mut seat = perkins(2);
    seat.click(White, place("c5"));
    seat.until(|seat| seat.watcher.cursor() == "d5".parse().ok());
    let mut other = seat.clone();
    seat.tap(White, Switches::UP);
    seat.wait(600);
    assert!(!seat.is_busy() && choices(&seat).is_empty());
    assert_eq!(seat.watcher.cursor().unwrap().row(), 3);

    other.click(White, place("e3"));
    other.wait(900);
    assert_eq!(choices(&other), [place("e3")]);
}

#[test]
fn a_click_fetches_a_cursor_that_is_out_of_sight() {
    let start = perkins(2);
    for way in [
        Switches::LEFT,
        Switches::DOWN,
        Switches::UP | Switches::RIGHT,
    ] {
        for choice in [place("f4"), Move::Pass] {
            let mut seat = start.clone();
            seat.hold_bare(White, way, 3 * 6);
            seat.wait(60);
            seat.click(White, choice);
            seat.until(|seat| !seat.watcher.turns().is_empty());
            assert_eq!(choices(&seat), [choice], "{way:?}");
        }
    }
}
