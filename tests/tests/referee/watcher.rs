//! The passive watcher, over a person's shoulder.

use astrocade::{Key, Switches};
use othello::{Game, Move, Rules, Side};
use referee::{Phase, Watcher};
use testkit::habits::perkins_listing;
use testkit::seat::{Seat, place};

use crate::listings::{ANOTHER, SHORT_FLIP, edited, machine};

fn both_programs(players: u8) -> [Seat; 2] {
    [tapes::TRIBUTE_LISTING, ANOTHER].map(|listing| Seat::new(machine(listing), players))
}

/// Each phase from a move to the next turn, with the frames that it lasted.
fn phases(seat: &mut Seat, choice: Move) -> Vec<(Phase, usize)> {
    let (mut phases, turns) = (Vec::new(), seat.watcher.turns().len());
    seat.tap_out(choice);
    seat.until(|seat| {
        phases.push(seat.watcher.phase());
        seat.watcher.turns().len() > turns
    });
    phases
        .chunk_by(Phase::eq)
        .map(|run| (run[0], run.len()))
        .collect()
}

#[test]
fn it_knows_the_legal_squares_and_where_they_are() {
    let seat = Seat::new(machine(tapes::TRIBUTE_LISTING), 1);
    let squares = seat.legal_squares();
    assert_eq!(format!("{squares:?}"), "[e3, f4, c5, d6]");
    assert_eq!(
        seat.watcher.square_centre("a1".parse().unwrap()),
        Some((45, 12))
    );
}

#[test]
fn thinking_covers_the_search_and_none_of_the_flips() {
    for mut seat in both_programs(1) {
        let mut ahead = seat.clone();
        let phases = phases(&mut seat, place("f4"));
        let frames = |wanted| {
            phases
                .iter()
                .filter(|run| run.0 == wanted)
                .map(|run| run.1)
                .sum::<usize>()
        };
        assert!(
            frames(Phase::Thinking) > 2 * frames(Phase::Moving),
            "{phases:?}"
        );

        ahead.tap_out(place("f4"));
        ahead.until(|seat| seat.watcher.phase() == Phase::Thinking);
        let d4_e4_e5_f4 = |seat: &Seat| {
            [(75, 39), (85, 39), (85, 48), (95, 39)]
                .map(|(x, y)| seat.machine.picture().pixel(x, y))
        };
        let mut last_thought = ahead.clone();
        ahead.until(|seat| {
            if seat.watcher.phase() == Phase::Thinking {
                last_thought = seat.clone();
            }
            seat.watcher.turns().len() == 2
        });
        let centres = d4_e4_e5_f4(&last_thought);
        assert_eq!(centres, [centres[0]; 4], "a flip was drawn while thinking");
    }
}

#[test]
fn two_people_never_wait_for_a_computer() {
    for mut seat in both_programs(2) {
        for (choice, next) in [(place("f4"), Side::Black), (Move::Pass, Side::White)] {
            let phases = phases(&mut seat, choice);
            assert!(
                phases.iter().all(|run| run.0 != Phase::Thinking),
                "{phases:?}"
            );
            assert_eq!(seat.watcher.phase(), Phase::HumanTurn(next));
            assert!(seat.watcher.has_two_players());
        }
    }
}

#[test]
fn it_follows_a_game_to_the_end_and_into_the_next_without_complaint() {
    for mut seat in both_programs(1) {
        while seat.watcher.phase() != Phase::GameOver {
            seat.play_any();
            assert_eq!(seat.watcher.take_complaint(), None);
        }
        let mut game = Game::new(Rules::OJello);
        for turn in seat.watcher.turns() {
            game.play(turn.choice).unwrap();
        }
        assert!(game.is_over());
        assert_eq!(seat.watcher.game().map(Game::board), Some(game.board()));
        seat.wait(60);
        seat.watcher = Watcher::default();
        assert!(seat.until(|seat| seat.watcher.phase() == Phase::GameOver) < 10);
        seat.machine.queue_key(Key::at(1, 0));
        seat.until(|seat| seat.watcher.phase() == Phase::AskingPlayers);
        assert_eq!(seat.watcher.turns().len(), 0);
    }
}

#[test]
fn it_takes_a_game_up_at_any_moment() {
    for mut seat in both_programs(1) {
        for (round, delay) in (0..8).zip([0, 70, 200, 400].into_iter().cycle()) {
            let mut late = seat.clone();
            seat.play_any();
            late.tap_out(Move::Place(late.legal_squares()[0]));
            late.until(|seat| seat.watcher.phase() == Phase::Moving);
            late.wait(20 + delay);
            late.watcher = Watcher::default();
            late.until(|seat| seat.watcher.phase() == Phase::HumanTurn(Side::White));
            assert_eq!(
                late.watcher.game().map(Game::board),
                seat.watcher.game().map(Game::board),
                "round {round}"
            );
            // With the cursor on an empty square, where it looks like a piece.
            late.hold(Side::White, Switches::UP | Switches::LEFT, 60);
            late.wait(60);
            late.watcher = Watcher::default();
            late.until(|seat| seat.watcher.game().map(Game::board).is_some());
            assert_eq!(
                late.watcher.game().map(Game::board),
                seat.watcher.game().map(Game::board),
                "round {round}"
            );
        }
    }
}

/// A new watcher, as after a state is loaded.
fn take_up(seat: &mut Seat) {
    seat.watcher = Watcher::default();
    seat.until(|seat| seat.watcher.socket().is_some());
}

#[test]
fn it_takes_up_a_game_whose_last_black_piece_is_under_the_cursor() {
    for listing in [tapes::TRIBUTE_LISTING, &perkins_listing()] {
        let mut seat = Seat::new(machine(listing), 2);
        seat.play(place("c5"));
        let game = seat.watcher.game().unwrap();
        assert_eq!(game.board().discs(Side::Black).to_string(), "e4");
        take_up(&mut seat);
        assert_eq!(
            (seat.watcher.game(), seat.watcher.socket()),
            (Some(game), Some(1))
        );
    }
}

#[test]
fn a_pass_that_it_did_not_see_may_still_end_the_game() {
    for (listing, stands) in [(tapes::TRIBUTE_LISTING, false), (&perkins_listing(), true)] {
        let mut seat = Seat::new(machine(listing), 2);
        seat.play(Move::Pass);
        take_up(&mut seat);
        assert_eq!(seat.watcher.game().unwrap().follows_pass(), stands);
        seat.play(Move::Pass);
        assert_eq!(seat.watcher.take_complaint(), None);
        assert!(seat.watcher.game().unwrap().is_over());
    }
}

#[test]
fn it_speaks_up_once_when_a_rule_is_broken() {
    let mut seat = Seat::new(machine(&edited(SHORT_FLIP)), 1);
    let complaint = (0..20).find_map(|_| {
        seat.play_any();
        seat.watcher.take_complaint()
    });
    assert!(complaint.unwrap().contains("stops short"));
    assert_eq!(seat.watcher.take_complaint(), None);
    assert_eq!(seat.watcher.phase(), Phase::HumanTurn(Side::White));
}

/// Works both joysticks by chance, with no taps between, and says how many turns came of it.
pub fn fidget(start: &Seat, random: &mut fastrand::Rng, times: u32) -> usize {
    let (mut machine, mut watcher, mut turns) = (start.machine.clone(), start.watcher.clone(), 0);
    for _ in 0..times {
        if watcher.phase() == Phase::GameOver {
            turns += watcher.turns().len();
            (machine, watcher) = (start.machine.clone(), start.watcher.clone());
        }
        // Mostly toward the middle, where the legal moves are.
        let toward_middle = watcher.cursor().map_or(0, |s| {
            [8, 4][s.column() as usize / 4] | [2, 1][s.row() as usize / 4]
        });
        let bits = [0, 16, toward_middle, random.u8(..32)][random.usize(..4)];
        for hand in &mut machine.console_mut().controls_mut().hands[..2] {
            hand.switches = Switches::from_bits_retain(bits);
        }
        for _ in 0..random.u32(1..70) {
            machine.step();
            watcher.observe(&machine);
        }
        assert_eq!(watcher.take_complaint(), None, "{}", machine.text());
    }
    turns + watcher.turns().len()
}

#[test]
fn hands_that_never_rest_draw_no_false_complaint() {
    let mut random = fastrand::Rng::with_seed(7);
    for listing in [tapes::TRIBUTE_LISTING, &perkins_listing()] {
        for players in [1, 2] {
            assert!(fidget(&Seat::new(machine(listing), players), &mut random, 800) > 10);
        }
    }
}
