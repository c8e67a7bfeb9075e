//! Where the deck starts and stops for one program, which is told by reading the program.

use std::ops::{Range, RangeInclusive};

use serde::{Deserialize, Serialize};
use tape::Program;

use super::findings::remarks;
use super::place::place;

/// How much of a program's leader the deck plays.
const LEADER_SECONDS: f64 = 2.0;
pub(crate) const FRAME_BITS: usize = 10;
/// Idle bits that the deck plays after a starting line, for a reader that ends a byte on one.
const RUN_OUT_BITS: usize = 4;

/// Speeds that BASIC follows as they are. Beyond them the tape was dubbed, or its rate misstated.
const NATURAL_SPEEDS: RangeInclusive<f64> = 0.7..=1.4;

/// One program.
#[derive(Serialize, Deserialize)]
pub(crate) struct Cue {
    pub start: u64,
    /// Just after the line that starts the program, or else at its end.
    pub stop: u64,
    /// Where the line that starts the program begins, if there is one.
    #[serde(default)]
    pub starting_line: Option<u64>,
    /// The strings in its numbered lines.
    pub literals: Vec<String>,
    pub damage: Vec<String>,
    /// What else the user should know, though it is no damage.
    #[serde(default)]
    pub remarks: Vec<String>,
    /// The text that it was recorded from, if it was.
    #[serde(default)]
    pub listing: Option<String>,
    /// How fast the deck plays it, to make up for a recording at the wrong speed.
    #[serde(default = "as_recorded")]
    pub pace: f64,
}

fn as_recorded() -> f64 {
    1.0
}

impl Cue {
    pub fn new(program: &Program, bits: &[(u64, bool)]) -> Self {
        let bytes = program.values();
        let first_byte = program
            .bytes
            .first()
            .map_or(program.start, |byte| byte.time);
        let after_byte = |index: usize| {
            let start_bit = bits.partition_point(|bit| bit.0 < place(program.bytes[index].time));
            let from_stop_bit = bits.get(start_bit + FRAME_BITS - 1..)?;
            let idle = from_stop_bit
                .iter()
                .take(1 + RUN_OUT_BITS)
                .take_while(|bit| bit.1);
            idle.last().map(|bit| bit.0 + 1)
        };
        let is_off_speed = !NATURAL_SPEEDS.contains(&program.speed);
        let pace = if is_off_speed {
            program.speed.recip()
        } else {
            as_recorded()
        };
        let starting_line = starting_line(&bytes);
        let end = bits.last().map_or(0, |bit| bit.0 + 1);
        Self {
            start: place((first_byte - LEADER_SECONDS * pace).max(program.start)),
            stop: (starting_line.clone())
                // Machine code is often a loader for more.
                .filter(|line| !basic::loads_machine_code(&bytes[line.clone()]))
                .and_then(|line| after_byte(line.end - 1))
                .unwrap_or(end),
            starting_line: starting_line.map(|line| place(program.bytes[line.start].time)),
            literals: basic::literals(&bytes),
            damage: program.damage_reports(),
            remarks: remarks(program, is_off_speed),
            listing: None,
            pace,
        }
    }

    /// For a sound that is not read here, and is played whole.
    pub fn until(stop: u64) -> Self {
        Self {
            start: 0,
            stop,
            starting_line: None,
            literals: Vec::new(),
            damage: Vec::new(),
            remarks: Vec::new(),
            listing: None,
            pace: as_recorded(),
        }
    }
}

fn lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split_inclusive(|&byte| byte == basic::GO)
}

/// Where the first line that starts the program lies, with its GO.
fn starting_line(bytes: &[u8]) -> Option<Range<usize>> {
    let mut end = 0;
    let line = lines(bytes).find(|line| {
        end += line.len();
        line.ends_with(&[basic::GO]) && basic::starts_program(line)
    })?;
    Some(end - line.len()..end)
}

/// A checksum of the lines that BASIC would store, which is the same however a tape pads them and
/// starts them. Where there are none, it is of all the bytes.
pub(super) fn checksum(bytes: &[u8]) -> u32 {
    if !basic::has_numbered_line(bytes) {
        return crc32fast::hash(bytes);
    }
    let codes = lines(bytes)
        .filter(|line| basic::has_numbered_line(line))
        .flatten()
        .copied();
    crc32fast::hash(&codes.filter(|&code| code != b' ').collect::<Vec<_>>())
}
