//! Decides which segments of tone make up which programs.
//!
//! The tone breaks off both between programs and in a dropout. A program ends in idle tone and
//! begins with a leader, while a dropout has bytes close by on either side.

use super::numbering::{Numbering, begins_afresh};
use crate::segment::{BYTE_SECONDS, DELIBERATE_IDLE, Segment};
use crate::{BAUD, Byte};

/// Idle tone of this many seconds is more than the stop bits of a byte.
const BRIEF_IDLE: f64 = 3.0 / BAUD;

/// A break between the tones that is shorter than this is a dropout, in seconds.
const SHORTEST_GAP: f64 = 0.25;

/// A pause of this many seconds in an unbroken tone may be a trailer and a leader.
const SHORTEST_LEADER_IN_TONE: f64 = 1.5;

/// A break longer than this is never a dropout, in seconds.
const LONGEST_DROPOUT: f64 = 30.0;

/// The same, where there are bytes on only one side of it.
const LONGEST_DROPOUT_AT_AN_END: f64 = 3.0;

/// Speeds that differ by more than this share belong to different programs.
const SPEED_TOLERANCE: f64 = 0.07;

/// Idle tone that differs from a program by more than this, in dB, may be a vowel or a note.
const QUALITY_TOLERANCE: f32 = 10.0;

/// A dropout holds no more than this many segments that are something else.
const MOST_SCRAPS: usize = 8;

/// Joins the segments that belong together. Not all that comes of it [is a program](is_program).
pub(super) fn join(segments: Vec<Segment>) -> Vec<Segment> {
    let mut joined: Vec<Segment> = Vec::new();
    for segment in segments {
        // A scrap of something else, inside a dropout, must not keep the two sides apart.
        let scraps = joined
            .iter()
            .rev()
            .take(MOST_SCRAPS)
            .take_while(|last| !is_program(last))
            .count();
        let candidates = joined.len().saturating_sub(scraps + 1)..joined.len();
        match candidates
            .into_iter()
            .find(|&at| continues(&joined[at], &segment))
        {
            Some(at) => {
                joined.truncate(at + 1);
                joined[at].absorb(segment);
            }
            None => joined.push(segment),
        }
    }
    joined
}

/// Parts the programs that one unbroken tone holds, as when files are joined: a listing begins
/// afresh after a pause as long as a leader.
pub(super) fn part(mut segment: Segment) -> Vec<Segment> {
    let mut programs = Vec::new();
    let values = segment.values();
    for next in (1..values.len()).rev() {
        let [last, first] = [next - 1, next].map(|index| segment.bytes[index].time);
        if first - last > SHORTEST_LEADER_IN_TONE && begins_afresh(&values[..next], &values[next..])
        {
            programs.push(segment.split_off(last + SHORTEST_LEADER_IN_TONE / 3.0));
        }
    }
    programs.push(segment);
    programs.reverse();
    programs
}

/// Whether the tone begins in idle, and not in the middle of the data.
pub(super) fn begins_cleanly(segment: &Segment) -> bool {
    let is_exemplary = segment
        .bytes
        .first()
        .is_some_and(|first| first.is_exemplary);
    is_exemplary && segment.leader() > BRIEF_IDLE
}

/// Whether it ends in idle, or at the end of a line.
fn ends_cleanly(segment: &Segment) -> bool {
    let is_exemplary = segment.bytes.last().is_some_and(|last| last.is_exemplary);
    segment.ends_a_line() || is_exemplary && segment.trailer() > BYTE_SECONDS + BRIEF_IDLE
}

/// Whether nothing shows it to be a piece of a program, and not a vowel or a note.
fn is_foreign(segment: &Segment) -> bool {
    !is_program(segment)
        && segment.leader().max(segment.trailer()) < DELIBERATE_IDLE
        && segment.exemplary_bytes() <= segment.bytes.len().div_ceil(2)
}

fn continues(before: &Segment, after: &Segment) -> bool {
    let gap = after.start - before.end;
    // One that is cut in two only by the windows, or by a change of level, has no gap at all.
    if gap.abs() < f64::EPSILON {
        return true;
    }
    if (after.speed / before.speed - 1.0).abs() > SPEED_TOLERANCE || gap > LONGEST_DROPOUT {
        return false;
    }
    if is_foreign(after) && ends_cleanly(before) || is_foreign(before) && begins_cleanly(after) {
        return false;
    }
    if gap < SHORTEST_GAP {
        let is_scrap = |segment: &Segment| !segment.bytes.is_empty() && !is_program(segment);
        return !(is_scrap(before) && after.leader() >= DELIBERATE_IDLE
            || is_scrap(after) && before.trailer() >= DELIBERATE_IDLE);
    }
    is_dropout(before, after, gap)
}

/// Whether a long break lies within a program.
fn is_dropout(before: &Segment, after: &Segment, gap: f64) -> bool {
    let stops_short = before.trailer() < DELIBERATE_IDLE;
    let starts_short = after.leader() < DELIBERATE_IDLE;
    // A leader or trailer on its own has lost the bytes next to it, unless they have another.
    let is_near_and_alike = gap < LONGEST_DROPOUT_AT_AN_END
        && (before.quality - after.quality).abs() < QUALITY_TOLERANCE;
    if !is_program(before) {
        let is_leader = before.leader() >= DELIBERATE_IDLE;
        return is_leader && is_near_and_alike && is_program(after) && starts_short;
    }
    if after.bytes.is_empty() {
        return stops_short && is_near_and_alike && !starts_short;
    }
    // Some modems send no leader or trailer at all, so only their bytes can tell.
    if before.leader() < DELIBERATE_IDLE && before.ends_a_line() {
        return false;
    }
    match Numbering::across(&before.values(), &after.values()) {
        Numbering::GoesOn => stops_short && !before.ends_a_line() || starts_short,
        Numbering::StartsAgain if before.ends_a_line() && begins_cleanly(after) => false,
        _ => stops_short && starts_short,
    }
}

/// Whether there is enough evidence that this is data, and not speech or music that resembles it.
pub(super) fn is_program(segment: &Segment) -> bool {
    let count = segment.bytes.len();
    let sound = segment.sound_bytes();
    let exemplary = segment.exemplary_bytes();
    let idle = segment.leader().max(segment.trailer());
    match count {
        0 => false,
        1..=2 => {
            // A tune that drops an octave for one short note makes a byte of this shape.
            let is_one_note =
                |byte: &Byte| byte.value.leading_ones() + byte.value.trailing_zeros() == 8;
            let least_idle = if segment.bytes.iter().all(is_one_note) {
                0.5
            } else {
                0.1
            };
            exemplary == count && sound == count && idle > least_idle && segment.quality >= 13.0
        }
        3..=19 => {
            exemplary * 2 > count
                && (sound == count || exemplary >= 4 || (idle > 0.1 && sound >= 3))
        }
        // Even a hopeless program is shown, if a clear leader vouches for it.
        _ => sound * 3 > count || exemplary * 8 > count || (idle > 0.8 && count >= 50),
    }
}
