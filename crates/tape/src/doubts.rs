//! Carries a program's damage through a fresh recording of it.
//!
//! The new tones are clean, so that a real console loads them. What was a guess is listed in the
//! file's comment, which players pass over and converters mostly keep:
//!
//! ```text
//! astrojello: these bytes are in doubt
//! 6.213 dropout
//! 7.480 doubtful 49
//! ```
//!
//! Each line has the time of a byte, the kind of its damage, and its other reading if it has one.

use std::fmt::Write;

use crate::segment::Break;
use crate::{Byte, Damage, FRAME_BITS, Program, report};

/// The first line of such a comment.
pub(crate) const HEADING: &str = "astrojello: these bytes are in doubt";

/// The comment for a recording that has these bytes at these times, if any is damaged.
pub(crate) fn comment<'a>(bytes: impl Iterator<Item = (f64, &'a Byte)>) -> Option<String> {
    let mut text = String::new();
    for (time, byte) in bytes {
        if let Some(damage) = byte.damage {
            let other = byte
                .other_reading
                .map(|it| format!(" {it}"))
                .unwrap_or_default();
            let _ = write!(text, "\n{time:.3} {}{other}", damage.name());
        }
    }
    (!text.is_empty()).then(|| HEADING.to_owned() + &text)
}

/// The time, the damage and the other reading of each byte that a comment lists.
fn listed(comment: &str) -> impl Iterator<Item = (f64, Damage, Option<u8>)> {
    comment.lines().skip(1).filter_map(|line| {
        let mut words = line.split_whitespace();
        let (time, kind) = (words.next()?.parse().ok()?, words.next());
        // A kind that only a later release knows is a doubt all the same.
        let damage = Damage::ALL.into_iter().find(|it| Some(it.name()) == kind);
        let other_reading = words.next().and_then(|it| it.parse().ok());
        Some((time, damage.unwrap_or(Damage::Doubtful), other_reading))
    })
}

/// Drops the breaks that a comment explains: lost bytes leave a hole in the new recording's rhythm.
pub(crate) fn explain(breaks: &mut Vec<Break>, comment: &str, origin: f64) {
    const NEAR_SECONDS: f64 = 0.5;
    for (time, ..) in listed(comment) {
        let is_near = |it: &Break| (origin + time - it.time).abs() < NEAR_SECONDS;
        breaks.retain(|it| !is_near(it));
    }
}

/// Gives the programs the damage that a comment lists. Its file began at `origin`.
pub(crate) fn restore(programs: &mut [Program], comment: &str, origin: f64) {
    for (time, damage, other_reading) in listed(comment) {
        let time = origin + time;
        let next = programs.partition_point(|program| program.end < time);
        if let Some(program) = programs.get_mut(next.min(programs.len().saturating_sub(1))) {
            doubt(program, time, damage, other_reading);
        }
    }
    for program in programs {
        program.quality = program
            .quality
            .min(report::quality_of_damage(&program.bytes));
    }
}

/// Marks the byte at a time, in such a way that a merge with a better take can settle it.
fn doubt(program: &mut Program, time: f64, damage: Damage, other_reading: Option<u8>) {
    const HALF_A_BYTE: f64 = 0.017;
    const SLIGHT_ODDS: f32 = 1.0;
    let bytes = &mut program.bytes;
    let last = bytes.len() - 1;
    let index = bytes
        .partition_point(|byte| byte.time < time - HALF_A_BYTE)
        .min(last);
    let [before, own, after] =
        [index.saturating_sub(1), index, last.min(index + 1)].map(|it| bytes[it].time);
    match damage {
        Damage::Doubtful | Damage::Inferred | Damage::Broken => {}
        Damage::Dropout => program
            .dropouts
            .push(before + HALF_A_BYTE..after.max(own + HALF_A_BYTE)),
        _ => program.breaks.push(Break::sure(own, damage)),
    }
    let byte = &mut bytes[index];
    *byte = byte.reheard(byte.value, [SLIGHT_ODDS; FRAME_BITS]);
    (byte.damage, byte.other_reading) = (Some(damage), other_reading);
}
