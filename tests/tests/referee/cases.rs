//! The cases of `tests/cases/moves` hold for any program that plays rightly, and for no other.

use std::fs;
use std::num::NonZeroUsize;
use std::path::Path;

use harness::suite::{self, Suite};
use machine::Setup;
use othello::{Board, Move};
use referee::{Tester, Watcher};
use testkit::habits::{Habits, perkins_listing};
use testkit::seat::Seat;

use crate::listings::machine;

pub fn of_moves() -> impl Iterator<Item = String> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("cases/moves");
    let cases = suite::find(&[folder]).unwrap();
    assert!(!cases.is_empty());
    cases.into_iter().map(|it| fs::read_to_string(it).unwrap())
}

/// A case that plays the first legal square each time, until the game ends or goes wrong.
pub fn against_computer(listing: &str) -> String {
    let mut tester = Tester::new(&machine(listing), &Watcher::default());
    let (mut script, mut goes_on) = ("players 1\n".to_owned(), tester.begin_game(1).is_ok());
    while goes_on {
        let (machine, watcher, _) = tester.finish();
        let Some(game) = watcher.game().filter(|game| !game.is_over()) else {
            break;
        };
        let first = game.legal_squares().iter().next();
        let choice = first.map_or(Move::Pass, Move::Place);
        script.extend(["move ", &choice.to_string(), "\n"]);
        tester = Tester::new(&machine, &watcher);
        goes_on = tester.try_move(choice).is_ok();
    }
    script
}

/// How some cases fail on a listing. They run as they are asked for.
pub fn failures(
    listing: &str,
    cases: impl Iterator<Item = String>,
) -> impl Iterator<Item = String> {
    let scratch = tempfile::tempdir().unwrap();
    let file = scratch.path().join("listing.txt");
    fs::write(&file, listing).unwrap();
    let mut suite = Suite::new(Setup::default(), debugger::Symbols::default(), false);
    suite.start_with(&file, NonZeroUsize::MIN).unwrap();
    cases.filter_map(move |case| {
        let copy = scratch.path().join("case.script");
        fs::write(&copy, case).unwrap();
        let failure = suite.run(suite.read(&copy).unwrap()).failure?;
        Some(failure.to_string())
    })
}

fn pass_with(seeds: std::ops::Range<u64>) {
    for seed in seeds {
        let listing = Habits::from_seed(seed).listing();
        let opening = Seat::new(machine(&listing), 1).watcher.game().unwrap();
        // Where the opening is mirrored, so must the squares be.
        let is_usual = opening.board() == Board::OPENING;
        let failure = failures(&listing, of_moves()).next();
        assert_eq!(failure.is_none(), is_usual, "seed {seed}: {failure:?}");
    }
}

#[test]
fn they_pass_with_perkins_habits_and_with_others() {
    assert_eq!(failures(&perkins_listing(), of_moves()).next(), None);
    pass_with(0..2);
}

#[test]
#[ignore = "long"]
fn they_pass_on_thirty_more_listings() {
    pass_with(2..32);
}
