//! Decides which stretches of tone make up which programs.
//!
//! The tone breaks off both between programs and in a dropout. A program ends in idle tone and
//! begins with a leader, while a dropout has bytes close by on either side.

use crate::demodulate::{Found, Stretch};
use crate::numbering::Numbering;
use crate::{BAUD, Damage, FRAME_BITS, LINE_END, Program};

/// Idle tone of this many seconds at a break is a leader or a trailer, not a pause between bytes.
const DELIBERATE_IDLE: f64 = 0.3;

/// Idle tone of this many seconds is more than the stop bits of a byte.
const BRIEF_IDLE: f64 = 3.0 / BAUD;

const BYTE_SECONDS: f64 = FRAME_BITS as f64 / BAUD;

/// A break between the tones that is shorter than this is a dropout, in seconds.
const SHORTEST_GAP: f64 = 0.25;

/// A break longer than this is never a dropout, in seconds.
const LONGEST_DROPOUT: f64 = 30.0;

/// The same, where there are bytes on only one side of it.
const LONGEST_DROPOUT_AT_AN_END: f64 = 3.0;

/// Speeds that differ by more than this share belong to different programs.
const SPEED_TOLERANCE: f64 = 0.07;

/// Idle tone that differs from a program by more than this, in dB, may be a vowel or a note.
const QUALITY_TOLERANCE: f32 = 10.0;

/// A dropout holds no more than this many stretches that are something else.
const MOST_SCRAPS: usize = 8;

pub(crate) fn assemble(stretches: Vec<Stretch>) -> Vec<Program> {
    let mut joined: Vec<Stretch> = Vec::new();
    for stretch in stretches {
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
            .find(|&at| continues(&joined[at], &stretch))
        {
            Some(at) => {
                joined.truncate(at + 1);
                join(&mut joined[at], stretch);
            }
            None => joined.push(stretch),
        }
    }
    joined.iter_mut().for_each(report_dropouts);
    joined.into_iter().filter(is_program).map(finish).collect()
}

fn leader(stretch: &Stretch) -> f64 {
    stretch
        .bytes
        .first()
        .map_or(stretch.end, |first| first.byte.time)
        - stretch.start
}

fn trailer(stretch: &Stretch) -> f64 {
    stretch.end
        - stretch
            .bytes
            .last()
            .map_or(stretch.start, |last| last.byte.time)
}

fn ends_a_line(stretch: &Stretch) -> bool {
    (stretch.bytes.last())
        .is_some_and(|Found { byte, .. }| byte.value == LINE_END && byte.damage.is_none())
}

/// Whether the tone begins in idle, and not in the middle of the data.
fn begins_cleanly(stretch: &Stretch) -> bool {
    let is_exemplary = stretch
        .bytes
        .first()
        .is_some_and(|first| first.is_exemplary);
    is_exemplary && leader(stretch) > BRIEF_IDLE
}

/// Whether it ends in idle, or at the end of a line.
fn ends_cleanly(stretch: &Stretch) -> bool {
    let is_exemplary = stretch.bytes.last().is_some_and(|last| last.is_exemplary);
    ends_a_line(stretch) || is_exemplary && trailer(stretch) > BYTE_SECONDS + BRIEF_IDLE
}

/// Whether nothing shows it to be a piece of a program, and not a vowel or a note.
fn is_foreign(stretch: &Stretch) -> bool {
    !is_program(stretch)
        && leader(stretch).max(trailer(stretch)) < DELIBERATE_IDLE
        && stretch.exemplary_bytes() <= stretch.bytes.len().div_ceil(2)
}

fn continues(before: &Stretch, after: &Stretch) -> bool {
    let gap = after.start - before.end;
    if (after.speed / before.speed - 1.0).abs() > SPEED_TOLERANCE || gap > LONGEST_DROPOUT {
        return false;
    }
    if is_foreign(after) && ends_cleanly(before) || is_foreign(before) && begins_cleanly(after) {
        return false;
    }
    if gap < SHORTEST_GAP {
        let is_scrap = |stretch: &Stretch| !stretch.bytes.is_empty() && !is_program(stretch);
        return !(is_scrap(before) && leader(after) >= DELIBERATE_IDLE
            || is_scrap(after) && trailer(before) >= DELIBERATE_IDLE);
    }
    is_dropout(before, after, gap)
}

/// Whether a long break lies within a program.
fn is_dropout(before: &Stretch, after: &Stretch, gap: f64) -> bool {
    let stops_short = trailer(before) < DELIBERATE_IDLE;
    let starts_short = leader(after) < DELIBERATE_IDLE;
    // A leader or trailer on its own has lost the bytes next to it, unless they have another.
    let is_near_and_alike = gap < LONGEST_DROPOUT_AT_AN_END
        && (before.quality - after.quality).abs() < QUALITY_TOLERANCE;
    if !is_program(before) {
        let is_leader = leader(before) >= DELIBERATE_IDLE;
        return is_leader && is_near_and_alike && is_program(after) && starts_short;
    }
    if after.bytes.is_empty() {
        return stops_short && is_near_and_alike && !starts_short;
    }
    // Some modems send no leader or trailer at all, so only their bytes can tell.
    if leader(before) < DELIBERATE_IDLE && ends_a_line(before) {
        return false;
    }
    match Numbering::across(&before.values(), &after.values()) {
        Numbering::GoesOn => stops_short && !ends_a_line(before) || starts_short,
        Numbering::StartsAgain if ends_a_line(before) && begins_cleanly(after) => false,
        _ => stops_short && starts_short,
    }
}

fn join(before: &mut Stretch, after: Stretch) {
    if after.start > before.end {
        before.dropouts.push(before.end..after.start);
    }
    before.absorb(after);
}

/// Whether there is enough evidence that this is data, and not speech or music that resembles it.
fn is_program(stretch: &Stretch) -> bool {
    let count = stretch.bytes.len();
    let sound = stretch.sound_bytes();
    let exemplary = stretch.exemplary_bytes();
    let idle = leader(stretch).max(trailer(stretch));
    match count {
        0 => false,
        1..=2 => {
            // A tune that drops an octave for one short note makes a byte of this shape.
            let is_one_note = |found: &Found| {
                found.byte.value.leading_ones() + found.byte.value.trailing_zeros() == 8
            };
            let least_idle = if stretch.bytes.iter().all(is_one_note) {
                0.5
            } else {
                0.1
            };
            exemplary == count && sound == count && idle > least_idle && stretch.quality >= 13.0
        }
        3..=19 => exemplary * 2 > count && (sound == count || (idle > 0.1 && sound >= 3)),
        // Even a hopeless program is shown, if a clear leader vouches for it.
        _ => sound * 3 > count || exemplary * 8 > count || (idle > 0.8 && count >= 50),
    }
}

/// Marks a byte next to each dropout.
fn report_dropouts(stretch: &mut Stretch) {
    let bytes = &mut stretch.bytes;
    for dropout in &stretch.dropouts {
        let next = bytes.partition_point(|found| found.byte.time < dropout.start);
        // Deep in the leader or the trailer there was nothing to lose.
        let neighbour = match (next.checked_sub(1), bytes.get(next)) {
            // A byte that comes hard after it may have lost its real start bit there.
            (Some(_), Some(following)) if following.byte.time - dropout.end < BYTE_SECONDS => {
                Some(next)
            }
            (Some(previous), Some(_)) => Some(previous),
            (None, Some(first)) => (first.byte.time - dropout.end < DELIBERATE_IDLE).then_some(0),
            (Some(last), None) => {
                (dropout.start - bytes[last].byte.time < DELIBERATE_IDLE).then_some(last)
            }
            (None, None) => None,
        };
        if let Some(neighbour) = neighbour {
            bytes[neighbour].byte.damage = Some(Damage::Dropout);
        }
    }
}

fn finish(stretch: Stretch) -> Program {
    let is_cut_off = is_cut_off(&stretch);
    let mut bytes: Vec<_> = stretch.bytes.into_iter().map(|found| found.byte).collect();
    let last = bytes.len() - 1;
    if is_cut_off {
        bytes[last].damage.get_or_insert(Damage::CutOff);
    }
    Program {
        start: stretch.start.min(bytes[0].time),
        end: stretch
            .end
            .max(bytes[last].time + BYTE_SECONDS / stretch.speed),
        speed: stretch.speed,
        quality: stretch.quality,
        channel: stretch.channel,
        bytes,
    }
}

/// Whether a listing, from a recorder that leaves idle tone, stops dead in the middle of a line.
fn is_cut_off(stretch: &Stretch) -> bool {
    const SHORTEST_TRAILER: f64 = 0.12;
    let values = stretch.values();
    leader(stretch) >= DELIBERATE_IDLE
        && trailer(stretch) < SHORTEST_TRAILER
        && values.is_ascii()
        && values.contains(&LINE_END)
        && values.last().is_some_and(|last| !last.is_ascii_control())
}
