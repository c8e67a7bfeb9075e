//! Times on a tape and a program's damage, in words.

use crate::{Damage, Program};

/// A longer list of damaged bytes is summed up by line.
const MOST_REPORTS: usize = 10;

/// A byte that cannot be trusted, and where it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DamagedByte {
    /// Its index among the program's bytes.
    pub offset: usize,
    /// When it is heard on the recording.
    pub time: f64,
    /// The number of the BASIC line that holds it.
    pub line: Option<u16>,
    /// What is wrong with it.
    pub damage: Damage,
}

/// A time on a tape in minutes and seconds, rounded to so many decimals, such as `2:05.3`.
pub fn clock(seconds: f64, decimals: usize) -> String {
    let scale = 10_f64.powi(decimals as i32);
    let seconds = (seconds.max(0.0) * scale).round() / scale;
    let width = 2 + decimals + usize::from(decimals > 0);
    let minutes = (seconds / 60.0).floor();
    format!("{minutes}:{:0width$.decimals$}", seconds % 60.0)
}

impl Program {
    /// The bytes that cannot be trusted, in order.
    pub fn damaged_bytes(&self) -> Vec<DamagedByte> {
        let (values, mut damaged) = (self.values(), Vec::new());
        let mut line = None;
        for (offset, byte) in self.bytes.iter().enumerate() {
            if offset == 0 || values[offset - 1] == basic::GO {
                line = basic::line_at(&values[offset..], 0);
            }
            damaged.extend(byte.damage.map(|damage| DamagedByte {
                offset,
                time: self.time_on_tape(byte),
                line,
                damage,
            }));
        }
        damaged
    }

    /// A sentence for each damaged byte, such as `at 0:06.21, in line 20: broken byte`.
    pub fn damage_reports(&self) -> Vec<String> {
        self.damaged_bytes().chunks(1).map(report).collect()
    }

    /// The same or, if the damaged bytes are many, a sentence for each line that has any.
    pub fn damage_in_brief(&self) -> Vec<String> {
        let damaged = self.damaged_bytes();
        let are_many = damaged.len() > MOST_REPORTS;
        let lines = damaged.chunk_by(|a, b| are_many && a.line == b.line);
        lines.map(report).collect()
    }
}

/// Words the damage in one line, or in a run of unnumbered ones.
fn report(bytes: &[DamagedByte]) -> String {
    let time = match bytes {
        [first, .., last] => format!("{} to {}", clock(first.time, 2), clock(last.time, 2)),
        _ => clock(bytes[0].time, 2),
    };
    let line = match bytes[0].line {
        Some(number) => format!("line {number}"),
        None => "an unnumbered line".to_owned(),
    };
    let mut kinds: Vec<String> = bytes.iter().map(|byte| byte.damage.to_string()).collect();
    kinds.sort();
    let tally = |same: &[String]| match same.len() {
        1 => same[0].clone(),
        times => format!("{} ({times} times)", same[0]),
    };
    let kinds: Vec<String> = kinds.chunk_by(|a, b| a == b).map(tally).collect();
    format!("at {time}, in {line}: {}", kinds.join("; "))
}
