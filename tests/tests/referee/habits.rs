//! Right programs, whatever their habits, draw no complaint and take each tap exactly once.

use std::panic::catch_unwind;

use astrocade::Switches;
use othello::{Game, Move, Side, Square, Squares, Strategy};
use referee::{Phase, Watcher};
use testkit::habits::{Habits, perkins_listing};
use testkit::seat::{Seat, place};

use crate::listings::{Edits, against, agreed, machine, transcripts, with_edits};
use crate::watcher::fidget;

/// The program counts the pulls that it takes, and tells the count at the end.
const COUNTING_PULLS: Edits = &[
    ("P=1;S=0", "P=1;S=0;W=0"),
    ("250 if", "250 W=W+1;if"),
    ("A=KP", "CY=40;CX=-24;print #2,W,\" PULLS\",;A=KP"),
];
const SIDES_OF_THE_BOARD: [(Switches, u64); 4] = [
    (Switches::RIGHT, 4),
    (Switches::LEFT, 5),
    (Switches::UP, 4),
    (Switches::DOWN, 5),
];
/// Each loop of these programs reads two axes and the trigger.
const READS_IN_LOOP: u64 = 3;

/// A person who knows what they meant, and holds the program and the watcher to it.
#[derive(Clone)]
struct Person {
    seat: Seat,
    random: fastrand::Rng,
    pulls: u32,
}

impl Person {
    fn game(&self) -> Game {
        self.seat.watcher.game().unwrap()
    }

    fn side(&self) -> Side {
        self.game().to_move()
    }

    fn one_of(&mut self, squares: Squares) -> Square {
        let squares: Vec<_> = squares.iter().collect();
        self.random.choice(squares).unwrap()
    }

    /// A tap of any length, after a pause of any length.
    fn tap(&mut self, switches: Switches) {
        self.seat.wait(self.random.u32(1..20));
        self.seat
            .hold(self.side(), switches, self.random.u32(1..12));
    }

    /// Taps the way to a square, by diagonals too, and the trigger.
    fn tap_to(&mut self, square: Square) {
        let from = self.seat.watcher.cursor().unwrap();
        let (right, down) = (square.column() - from.column(), square.row() - from.row());
        for step in 0..right.abs().max(down.abs()) {
            let mut switches = Switches::empty();
            switches.set(Switches::RIGHT, step < right);
            switches.set(Switches::LEFT, step < -right);
            switches.set(Switches::DOWN, step < down);
            switches.set(Switches::UP, step < -down);
            self.tap(switches);
        }
        self.tap(Switches::TRIGGER);
    }

    /// Sees the program refuse a square.
    fn is_refused(&mut self) {
        let game = self.game();
        let square = self.one_of(!game.legal_squares());
        self.seat.click(self.side(), Move::Place(square));
        self.seat.until(|seat| !seat.is_busy());
        assert_eq!(self.seat.watcher.cursor().unwrap_or(square), square);
        self.pulls += 1;
        // A click that comes while OOPS shows must wait for the cursor.
        self.seat.until(|seat| seat.watcher.socket().is_some());
        assert_eq!(self.game(), game);
    }

    /// Does something, and sees that it came to just this move.
    #[track_caller]
    fn makes(&mut self, choice: Move, act: impl FnOnce(&mut Self)) {
        let (mut game, turns) = (self.game(), self.seat.watcher.turns().len());
        act(self);
        self.pulls += 1;
        self.seat.until(|seat| seat.watcher.turns().len() > turns);
        assert_eq!(self.seat.watcher.take_complaint(), None);
        let seen = &self.seat.watcher.turns()[turns..];
        assert_eq!(seen[0].choice, choice);
        for turn in seen {
            assert_eq!((turn.side, turn.board), (game.to_move(), game.board()));
            game.play(turn.choice).unwrap();
        }
        assert_eq!(self.game(), game);
        assert_eq!(self.seat.watcher.phase() == Phase::GameOver, game.is_over());
        if game.is_over() {
            assert!(self.seat.machine.wait_text("PULLS", 600));
            let text = self.seat.machine.text();
            let told = text.split_whitespace().next().unwrap();
            assert_eq!(told, self.pulls.to_string(), "{text}");
        }
    }

    fn clicks(&mut self, choice: Move) {
        self.makes(choice, |person| {
            person.seat.wait(person.random.u32(..40));
            person.seat.click(person.side(), choice);
        });
    }

    fn clicks_a_square(&mut self) {
        let square = self.one_of(self.game().legal_squares());
        self.clicks(Move::Place(square));
    }

    fn taps_a_square(&mut self) {
        let square = self.one_of(self.game().legal_squares());
        self.makes(Move::Place(square), |person| person.tap_to(square));
    }

    /// Taps off the board and maybe on, as people do to be sure.
    fn taps_a_pass(&mut self, (switches, steps): (Switches, u64)) {
        self.makes(Move::Pass, |person| {
            for _ in 0..steps + person.random.u64(..3) {
                person.tap(switches);
            }
            person.tap(Switches::TRIGGER);
        });
    }

    /// Takes the cursor up to four squares out on the bare stick, over the messages or the score.
    fn goes_out(&mut self, (switches, steps): (Switches, u64)) {
        let side = self.side();
        if switches.intersects(Switches::LEFT | Switches::RIGHT) && self.random.u32(..3) == 0 {
            self.seat.hold_bare(side, Switches::UP, 2 * READS_IN_LOOP);
        }
        let reads = (steps + self.random.u64(..4)) * READS_IN_LOOP;
        self.seat.hold_bare(side, switches, reads);
        self.seat.hold_bare(side, Switches::empty(), READS_IN_LOOP);
        self.seat.wait(self.random.u32(..100));
    }

    fn passes_far_out(&mut self, way: (Switches, u64)) {
        self.makes(Move::Pass, |person| {
            let side = person.side();
            person.goes_out(way);
            person
                .seat
                .hold_bare(side, Switches::TRIGGER, READS_IN_LOOP);
        });
    }

    /// Pulls for one read at a time, which need not be the trigger's, and at last for a whole loop.
    fn touches_the_trigger_far_out(&mut self, way: (Switches, u64)) {
        self.makes(Move::Pass, |person| {
            let (game, side) = (person.game(), person.side());
            person.goes_out(way);
            for reads in [1, 1, 1, READS_IN_LOOP] {
                assert_eq!(person.game(), game);
                let seat = &mut person.seat;
                seat.hold_bare(side, Switches::TRIGGER, reads);
                seat.hold_bare(side, Switches::empty(), 4 * READS_IN_LOOP);
                if seat.watcher.phase() == Phase::GameOver {
                    break;
                }
            }
        });
    }

    fn any_way(&mut self) -> (Switches, u64) {
        self.random.choice(SIDES_OF_THE_BOARD).unwrap()
    }

    /// Goes on with a new watcher, as after a state is loaded.
    fn changes_watcher(&mut self, habits: &Habits) {
        let game = self.game();
        let [white, black] = [Side::White, Side::Black].map(|side| game.board().discs(side).len());
        if !habits.has_samples() && white.abs_diff(black) < 2 {
            // Nothing on the screen tells whose piece is which.
            return;
        }
        self.seat.watcher = Watcher::default();
        self.seat.until(|seat| seat.watcher.socket().is_some());
        assert_eq!(
            (self.game().board(), self.side()),
            (game.board(), game.to_move())
        );
        if habits.leaves_pass_standing() {
            assert_eq!(self.game(), game);
        }
    }
}

/// `OOPS`, a move, the search, and then passes until the computer has no move either.
fn against_the_computer(mut person: Person) {
    person.is_refused();
    person.clicks_a_square();
    while !person.game().is_over() {
        let way = person.any_way();
        match person.random.u32(..3) {
            0 => person.clicks(Move::Pass),
            1 => person.taps_a_pass(way),
            _ => person.passes_far_out(way),
        }
    }
}

/// A pass that is answered by a move, and one that is answered on each side of the board.
fn between_two_people(mut person: Person, habits: &Habits) {
    person.taps_a_square();
    person.changes_watcher(habits);
    if person.random.bool() {
        person.clicks_a_square();
    }
    let way = person.any_way();
    person.passes_far_out(way);
    person.is_refused();
    person.clicks_a_square();
    person.clicks(Move::Pass);
    for way in SIDES_OF_THE_BOARD {
        person.random = person.random.fork();
        person.clone().taps_a_pass(way);
        person.clone().passes_far_out(way);
    }
    for way in &SIDES_OF_THE_BOARD[..2] {
        person.clone().touches_the_trigger_far_out(*way);
    }
    person.changes_watcher(habits);
    let (side, turns) = (person.side(), person.seat.watcher.turns().len());
    person.seat.click(side, Move::Pass);
    person.seat.until(|seat| seat.watcher.turns().len() > turns);
    assert_eq!(person.seat.watcher.take_complaint(), None);
    assert!(person.game().is_over());
}

fn all_goes_well(habits: &Habits, seed: u64) {
    let mut machine = machine(&with_edits(&habits.listing(), COUNTING_PULLS));
    machine.finish_loading().unwrap();
    let person = |players| Person {
        seat: Seat::new(machine.clone(), players),
        random: fastrand::Rng::with_seed(seed),
        pulls: 0,
    };
    against_the_computer(person(1));
    between_two_people(person(2), habits);
    let mut restless = person(1 + seed as u8 % 2);
    fidget(&restless.seat, &mut restless.random, 200);
    agreed(&machine, &transcripts("f5\nf5 d6"), false);
    // The long trials are shared out.
    match seed % 20 {
        10 => agreed(&machine, &transcripts("f5"), true),
        5 | 15 => agreed(&machine, &against(Strategy::Random, 1), false),
        _ => Vec::new(),
    };
}

fn all_go_well(seeds: impl Iterator<Item = u64>) {
    let fails =
        |&seed: &u64| catch_unwind(|| all_goes_well(&Habits::from_seed(seed), seed)).is_err();
    let failed: Vec<_> = seeds
        .filter(fails)
        .map(|seed| (seed, Habits::from_seed(seed)))
        .collect();
    assert!(failed.is_empty(), "{failed:?}");
}

#[test]
fn perkins_own_habits() {
    all_goes_well(&Habits::perkins(), 0);
}

#[test]
fn a_few_listings() {
    all_go_well(0..4);
}

#[test]
#[ignore = "takes minutes"]
fn two_hundred_listings_draw_no_false_alarm_and_lose_no_tap() {
    std::thread::scope(|scope| {
        scope.spawn(|| all_go_well(0..100));
        all_go_well(100..200);
    });
}

#[test]
fn a_standing_pass_that_the_cursor_uncovers_is_no_answer_to_a_click() {
    let mut seat = Seat::new(machine(&perkins_listing()), 2);
    seat.play(place("f4"));
    seat.play(Move::Pass);
    // The nearest way out is over the first letter of Black's PASS.
    for _ in 0..30 {
        seat.wait(1);
        let mut seat = seat.clone();
        seat.click(Side::White, Move::Pass);
        seat.until(|seat| seat.watcher.phase() == Phase::GameOver);
        assert_eq!(seat.watcher.take_complaint(), None);
    }
}

#[test]
fn a_standing_pass_that_the_cursor_uncovers_is_no_answer_to_the_check() {
    // The pause leaves time to let go of the trigger too soon.
    let edit = ("T=TR(P)", "for A=1to 9;next A;T=TR(P)");
    let machine = machine(&with_edits(&perkins_listing(), &[edit]));
    agreed(&machine, &transcripts(&"f5\n".repeat(16)), false);
}

#[test]
fn the_check_plays_a_whole_game_with_perkins_habits() {
    agreed(
        &machine(&perkins_listing()),
        &against(Strategy::Mobility, 1),
        false,
    );
}
