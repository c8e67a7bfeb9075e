//! Places on a tape, which are counted in Z80 clocks from its start.

use astrocade::CLOCK_HZ;

pub(crate) fn place(seconds: f64) -> u64 {
    (seconds * CLOCK_HZ) as u64
}

pub(crate) fn seconds(place: u64) -> f64 {
    place as f64 / CLOCK_HZ
}

/// A place on a tape as a deck's counter shows it: minutes and whole seconds, such as `2:05`.
pub fn counter(seconds: f64) -> String {
    let seconds = seconds as u64;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
