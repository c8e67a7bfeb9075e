//! Tells programs from their ghosts.
//!
//! In the gaps of a tape one hears its other side, backwards, and the program's own echo from the
//! next turn of the reel. Both are faint, but so are a dip in a program and a program that was
//! recorded quietly. What is faint is kept if it shows itself to be one of those.

use super::joining::{begins_cleanly, is_program, join};
use super::numbering::Numbering;
use crate::plausibility;
use crate::segment::{BYTE_SECONDS, DELIBERATE_IDLE, Segment};

/// A turn of a cassette's reel takes less than this many seconds.
const LONGEST_TURN: f64 = 5.0;

/// Segments that are closer than this many seconds touch.
const TOUCHING: f64 = 0.25;

/// A dip that falls to less than this many times the level of a tape's ghosts lets them through.
const NEAR_GHOSTS: f32 = 2.0;

/// Fewer faint bytes than this may be a scrap of speech, and do not show that a tape has ghosts.
const FEWEST_GHOST_BYTES: usize = 10;

/// Takes the ghosts out of the segments of one track.
pub(super) fn remove(track: Vec<Segment>) -> Vec<Segment> {
    let programs = track.iter().filter(|each| match each.bytes.len() {
        0..=2 => false,
        3..=19 => is_program(each),
        // One that is read the wrong way round is garbage, but still has its leader.
        _ => is_program(each) || each.leader().max(each.trailer()) >= DELIBERATE_IDLE,
    });
    let Some(level) = loudest(programs).map(|loudest| loudest.level) else {
        return track;
    };
    let (faint, mut loud): (Vec<_>, Vec<_>) =
        (track.into_iter()).partition(|segment| segment.is_faint_beside(level));
    let place_of = |segment: &Segment| loud.partition_point(|loud| loud.start < segment.start);

    let (mut programs, mut dips, mut ghost_level) = (Vec::new(), Vec::new(), 0.0_f32);
    for gap in faint.chunk_by(|a, b| place_of(a) == place_of(b)) {
        let (before, after) = loud.split_at(place_of(&gap[0]));
        for segment in join(gap.to_vec()) {
            match judge(&segment, before, after) {
                Nature::Program => programs.push(segment),
                Nature::Dip => dips.push(segment),
                Nature::Ghost if segment.bytes.len() < FEWEST_GHOST_BYTES => {}
                Nature::Ghost => ghost_level = ghost_level.max(segment.level[1]),
            }
        }
    }

    let floor = NEAR_GHOSTS * ghost_level;
    dips.retain(|dip| dip.level[1] >= floor);
    for segment in &mut loud {
        distrust_dips(segment, floor);
    }
    let mut track = [loud, dips, programs].concat();
    track.sort_by(|a, b| a.start.total_cmp(&b.start));
    track
}

/// Takes out the faint programs that run the other way, or at another speed, than the loudest one
/// on their channel.
pub(super) fn remove_other_side(mut programs: Vec<Segment>) -> Vec<Segment> {
    let channels = programs.iter().map(|program| program.channel + 1).max();
    for channel in 0..channels.unwrap_or(0) {
        let good = (programs.iter()).filter(|each| each.channel == channel && each.reads_well());
        if let Some((way, level)) = loudest(good).map(|each| (each.way(), each.level)) {
            programs.retain(|each| {
                each.channel != channel || each.way() == way || !each.is_faint_beside(level)
            });
        }
    }
    programs
}

fn loudest<'a>(segments: impl Iterator<Item = &'a Segment>) -> Option<&'a Segment> {
    segments.max_by(|a, b| a.level[0].total_cmp(&b.level[0]))
}

enum Nature {
    Program,
    Dip,
    Ghost,
}

/// What a faint segment is, given the loud ones before and after it.
fn judge(faint: &Segment, earlier: &[Segment], later: &[Segment]) -> Nature {
    let before = earlier
        .last()
        .filter(|loud| faint.start - loud.end < TOUCHING);
    let after = later
        .first()
        .filter(|loud| loud.start - faint.end < TOUCHING);
    let stops_short = |loud: &&Segment| loud.trailer() < DELIBERATE_IDLE;
    let starts_short = |loud: &&Segment| loud.leader() < DELIBERATE_IDLE;
    let (open_before, open_after) = (before.filter(stops_short), after.filter(starts_short));
    if open_before.is_some() && open_after.is_some() {
        return Nature::Dip;
    }

    let is_near =
        |loud: &&Segment| (loud.start - faint.end).max(faint.start - loud.end) < LONGEST_TURN;
    let near_before = earlier.iter().rev().take_while(is_near);
    let near: Vec<&Segment> = near_before
        .chain(later.iter().take_while(is_near))
        .collect();
    if is_echo(faint, &near) {
        return Nature::Ghost;
    }
    let values = faint.values();
    let unprintable = values
        .iter()
        .filter(|&&value| !plausibility::is_printable(value));
    let is_printable = unprintable.count() * 20 <= values.len();
    let is_unlike = |loud: &Segment| {
        if plausibility::is_text(loud) {
            !is_printable
        } else {
            plausibility::is_plainly_forwards(faint)
        }
    };
    let is_like = |loud: &Segment| (faint.reads_well() || values.is_empty()) && !is_unlike(loud);
    // A loud segment that breaks off goes on in whatever is there, unless that is plainly foreign.
    let may_be = |loud: &Segment| !(faint.reads_well() && is_unlike(loud));
    let goes_on = |first: &Segment, second: &Segment| {
        // After the end of a line comes a whole one, not the middle of another track's.
        (!first.ends_a_line() || basic::line_at(&second.values(), 0).is_some())
            && [first, second].into_iter().all(plausibility::is_text)
            && Numbering::across(&first.values(), &second.values()) == Numbering::GoesOn
    };
    let is_dip = open_before
        .is_some_and(|loud| is_like(loud) || !loud.ends_a_line() && may_be(loud))
        || open_after.is_some_and(|loud| is_like(loud) || !begins_cleanly(loud) && may_be(loud))
        || before.is_some_and(|loud| is_like(loud) && goes_on(loud, faint))
        || after.is_some_and(|loud| is_like(loud) && goes_on(faint, loud));
    let stands_alone = before.is_none() && after.is_none();
    let has_leader = faint.leader() >= DELIBERATE_IDLE;
    let is_own = if faint.reads_well() {
        let is_apart = before.is_none_or(|loud| !is_unlike(loud))
            && after.is_none_or(|loud| !is_unlike(loud) && faint.trailer() >= DELIBERATE_IDLE);
        has_leader && is_apart || stands_alone
    } else {
        has_leader && near.is_empty()
    };
    match (is_dip, is_own && is_program(faint)) {
        (true, _) => Nature::Dip,
        (_, true) => Nature::Program,
        _ => Nature::Ghost,
    }
}

/// Whether its bytes are also in the `loud` segments, a turn of the reel away.
fn is_echo(faint: &Segment, loud: &[&Segment]) -> bool {
    const RUN: usize = 8;
    const TRIES: usize = 20;
    let run = RUN.min(faint.bytes.len());
    if run == 0 {
        return false;
    }
    let runs = faint
        .bytes
        .windows(run)
        .step_by(faint.bytes.len().div_ceil(TRIES));
    let echoes = runs.clone().filter(|echo| {
        let mut originals = loud.iter().flat_map(|loud| loud.bytes.windows(run));
        originals.any(|original| {
            (original[0].time - echo[0].time).abs() < LONGEST_TURN
                && (original.iter().zip(*echo)).all(|(a, b)| a.value == b.value)
        })
    });
    2 * echoes.count() >= runs.count()
}

/// What was read where the level fell below `floor` may be a ghost's, however clear it was.
fn distrust_dips(segment: &mut Segment, floor: f32) {
    // At its very ends the level falls in any case.
    let inside = segment.start + segment.bit()..segment.end - 2.0 * segment.bit();
    for (time, share) in &segment.dips {
        if share * segment.level[1] < floor && inside.start < time.start && time.end < inside.end {
            let time_with_bytes = time.start - BYTE_SECONDS..time.end;
            for byte in &mut segment.bytes {
                if time_with_bytes.contains(&byte.time) {
                    *byte = byte.reheard(byte.value, Default::default());
                }
            }
            segment.dropouts.push(time.clone());
        }
    }
    segment.dropouts.sort_by(|a, b| a.start.total_cmp(&b.start));
}
