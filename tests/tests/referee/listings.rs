//! Our listing with changes, and checking one.

use harness::{Firmware, Machine, Tape};
use othello::{Rules, Strategy};
use referee::{Check, Contest, GameReport};

/// Replacements of text in a listing.
pub type Edits<'a> = &'a [(&'a str, &'a str)];

pub const ANOTHER: &str = include_str!("another-othello.txt");

pub const CURSOR_LOOP: &str =
    "220 box X,Y,7,6,3;for T=1to 30;next T;box X,Y,7,6,3;for T=1to 18;next T;";
pub const SLOW: Edits = &[("T=1to 30;", "T=1to 120;"), ("T=1to 18;", "T=1to 90;")];
pub const FAST: Edits = &[("T=1to 30;", "T=1to 4;"), ("for T=1to 18;next T;", "")];
pub const NO_STOP: Edits = &[("if ABS(I)<50", ""), ("if ABS(J)<45", "")];
pub const SHORT_FLIP: Edits = &[(
    "32 box A,B,5,4,3;",
    "32 box A,B,5,4,3mul (A-I=X)mul (B-J=Y);",
)];

pub fn edited(edits: Edits) -> String {
    with_edits(tapes::TRIBUTE_LISTING, edits)
}

pub fn with_edits(listing: &str, edits: Edits) -> String {
    edits
        .iter()
        .fold(listing.to_owned(), |listing, (old, new)| {
            assert!(listing.contains(old), "the listing has no {old:?}");
            listing.replace(old, new)
        })
}

/// A machine at power-on that is about to load a listing.
pub fn machine(listing: &str) -> Machine {
    let mut machine = Machine::new(&Firmware::own());
    machine.load(Tape::from_listing("variant", listing).unwrap());
    machine
}

pub fn against(strategy: Strategy, games: usize) -> Vec<Contest> {
    vec![Contest::Computer(strategy); games]
}

pub fn transcripts(text: &str) -> Vec<Contest> {
    let records = othello::read_games(text.as_bytes(), basic::decode_text, Some(Rules::OJello));
    records
        .map(|record| Contest::Replay(record.unwrap()))
        .collect()
}

/// The games are played as their reports are asked for.
pub fn reports(
    machine: &Machine,
    contests: &[Contest],
    probes: bool,
) -> impl Iterator<Item = GameReport> {
    let check = Check::new(machine, 1, probes).unwrap();
    let games = contests.iter().enumerate();
    games.map(move |(index, contest)| check.play(contest, index))
}

#[track_caller]
pub fn agreed(machine: &Machine, contests: &[Contest], probes: bool) -> Vec<GameReport> {
    let reports: Vec<_> = reports(machine, contests, probes).collect();
    if let Some(failure) = reports.iter().find_map(|report| report.failure.as_ref()) {
        panic!(
            "{:?}\n{}\n{}",
            failure.fault,
            failure.machine.text(),
            failure.script
        );
    }
    reports
}
