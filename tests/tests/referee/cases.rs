//! The cases of `tests/cases/moves` hold for any program that plays rightly, and for no other.

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use harness::suite::{self, Suite};
use machine::Setup;
use othello::Board;
use testkit::habits::{Habits, perkins_listing};
use testkit::seat::Seat;

use crate::listings::machine;

/// How the cases in these folders of `tests/cases` fail on a listing. They run as they are asked for.
pub fn failures(listing: &str, folders: &[&str]) -> impl Iterator<Item = String> + use<> {
    // A failure leaves files beside its script.
    let scratch = tempfile::tempdir().unwrap();
    let file = scratch.path().join("listing.txt");
    fs::write(&file, listing).unwrap();
    let mut suite = Suite::new(Setup::default(), debugger::Symbols::default(), false);
    suite.start_with(&file, NonZeroUsize::MIN).unwrap();
    let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join("cases");
    let folders: Vec<PathBuf> = folders.iter().map(|it| cases.join(it)).collect();
    let cases = suite::find(&folders).unwrap();
    assert!(!cases.is_empty());
    cases.into_iter().filter_map(move |case| {
        let copy = scratch.path().join(case.file_name().unwrap());
        fs::copy(&case, &copy).unwrap();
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
        let failure = failures(&listing, &["moves"]).next();
        assert_eq!(failure.is_none(), is_usual, "seed {seed}: {failure:?}");
    }
}

#[test]
fn they_pass_with_perkins_habits_and_with_others() {
    assert_eq!(failures(&perkins_listing(), &["moves"]).next(), None);
    pass_with(0..2);
}

#[test]
#[ignore = "long"]
fn they_pass_on_thirty_more_listings() {
    pass_with(2..32);
}
