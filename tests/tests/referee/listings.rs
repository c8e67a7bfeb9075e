//! Our listing with changes, and checking one.

use std::convert::Infallible;
use std::num::NonZeroUsize;

use harness::{Firmware, Machine, Tape};
use referee::{Check, Contest, Report};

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

pub fn transcripts(text: &str) -> Contest {
    Contest::Transcripts(othello::read_transcripts(text).unwrap())
}

pub fn reports(machine: &Machine, contest: &Contest, probes: bool, threads: usize) -> Vec<Report> {
    let mut reports = Vec::new();
    let check = Check::new(machine, 1, probes).unwrap();
    let Ok(()) = check.run(contest, NonZeroUsize::new(threads).unwrap(), |report| {
        reports.push(report);
        Ok::<_, Infallible>(())
    });
    reports
}

#[track_caller]
pub fn agreed(machine: &Machine, contest: &Contest, probes: bool) -> Vec<Report> {
    let reports = reports(machine, contest, probes, 2);
    if let Some(failure) = reports.iter().find_map(|report| report.failure.as_ref()) {
        panic!(
            "{:?}\n{}\n{}",
            failure.fault,
            failure.machine.text(),
            failure.script
        );
    }
    assert_eq!(reports.len(), contest.games());
    reports
}
