//! Decides where a piece has been cut out of a program, though every bit on either side is clear.
//!
//! A splice shows as a jump in the phase of the tones, or as a byte that is off the beat. Some
//! machines have either as a habit, so each counts only where it is rare.

use std::ops::Range;

use crate::segment::{Break, DELIBERATE_IDLE, Segment};
use crate::{Byte, Damage, FRAME_BITS};

/// Fewer make no rhythm.
const FEWEST_BEATS: usize = 8;

/// A splice upsets the framing of no more bytes than this.
const LONGEST_STUMBLE: usize = 3;

/// Leaves the program with just those of its breaks that are splices, and adds those of rhythm.
pub(super) fn find(program: &mut Segment, is_aac: bool) {
    let mut jumps = std::mem::take(&mut program.breaks);
    jumps.retain(|jump| {
        is_near_bytes(program, jump.time) && !is_at_dropout(program, jump.time..jump.time)
    });
    drop_those_between_lines(program, &mut jumps);
    let mut strengths: Vec<f32> = jumps.iter().map(|jump| jump.strength).collect();
    strengths.sort_by(|a, b| b.total_cmp(a));
    let habit = strengths
        .get(4 + program.bytes.len() / 200)
        .map_or(1.0, |it| 2.0 * it);
    // A weak one must stand out from even a few.
    let roughness = strengths.get(2).map_or(1.0, |it| (1.7 * it).min(2.0));
    // That codec may put noise in place of a tone, which makes jumps of its own.
    let least = if is_aac { 4.0 } else { 1.0 };
    jumps.retain(|jump| jump.strength >= habit.max(roughness).max(least));
    program.breaks = jumps;

    let stumbles = stumbles(program);
    program.breaks.extend(
        stumbles
            .into_iter()
            .map(|time| Break::sure(time, Damage::Splice)),
    );
}

/// Deep in a leader or a trailer, or between the two, there was nothing to lose.
fn is_near_bytes(program: &Segment, time: f64) -> bool {
    let distance = program.distance(&program.bytes[program.nearest_byte(time)], time);
    distance * program.speed < DELIBERATE_IDLE
}

fn is_at_dropout(program: &Segment, time: Range<f64>) -> bool {
    let margin = FRAME_BITS as f64 * program.bit();
    let next = (program.dropouts).partition_point(|dropout| dropout.end + margin < time.start);
    (program.dropouts.get(next)).is_some_and(|dropout| dropout.start - margin < time.end)
}

/// A program that makes tapes may start its tone afresh for each line.
fn drop_those_between_lines(program: &Segment, jumps: &mut Vec<Break>) {
    let margin = 4.0 * program.bit();
    let is_between_lines = |jump: &Break| {
        let next = (program.bytes).partition_point(|byte| byte.time + margin < jump.time);
        program.bytes[..next].last().is_none_or(Byte::ends_line)
    };
    let lines = program.bytes.iter().filter(|byte| byte.ends_line()).count();
    let count = jumps
        .iter()
        .filter(|it| it.strength >= 1.0 && is_between_lines(it))
        .count();
    if count >= 2 && 2 * count >= lines {
        jumps.retain(|jump| !is_between_lines(jump));
    }
}

/// The time from one byte to the next.
struct Beat {
    /// When the second begins.
    time: f64,
    bits: f64,
}

/// When a byte is off the beat that all the others keep, within lines or between them.
fn stumbles(program: &Segment) -> Vec<f64> {
    let (bit, usual) = (program.bit(), program.usual_spacing().unwrap_or(0.0));
    let (mut within_lines, mut between_lines) = (Vec::new(), Vec::new());
    for (byte, next) in program.bytes.iter().zip(&program.bytes[1..]) {
        let (time, spacing) = (next.time, next.time - byte.time);
        let is_beside = |other: f64| (byte.time - usual..time + usual).contains(&other);
        let is_explained = byte.damage.or(next.damage).is_some()
            || program.breaks.iter().any(|it| is_beside(it.time))
            || is_at_dropout(program, byte.time..time);
        let beats = if byte.ends_line() && spacing > 0.9 * usual {
            &mut between_lines
        } else {
            &mut within_lines
        };
        beats.extend((!is_explained).then_some(Beat {
            time,
            bits: spacing / bit,
        }));
    }
    [within_lines, between_lines]
        .iter()
        .flat_map(|beats| off_beat(beats))
        .collect()
}

/// Whether so many bytes off the beat, among so many `beats`, are few enough to be splices.
pub(crate) fn may_be_stumbles(off: usize, beats: usize) -> bool {
    beats >= FEWEST_BEATS && off <= most_stumbles(beats) * LONGEST_STUMBLE
}

fn most_stumbles(beats: usize) -> usize {
    1 + beats / 400
}

fn off_beat(beats: &[Beat]) -> Vec<f64> {
    if beats.len() < FEWEST_BEATS {
        return Vec::new();
    }
    // The deck's speed wanders, so each is held against its neighbours.
    let usual_at = |index: usize| {
        let first = index.saturating_sub(3).min(beats.len() - 7);
        median(beats[first..first + 7].iter().map(|beat| beat.bits))
    };
    let errors: Vec<f64> = (0..beats.len())
        .map(|at| beats[at].bits - usual_at(at))
        .collect();
    // A median that falls on the beat itself hides the wandering, so it is measured apart.
    let wander = median(
        beats
            .windows(2)
            .map(|two| (two[1].bits - two[0].bits).abs()),
    );
    let tolerance = (0.3 + 5.0 * wander).min(0.9);
    let off: Vec<usize> = (0..beats.len())
        .filter(|&at| errors[at].abs() > tolerance)
        .collect();
    let places: Vec<&[usize]> = off.chunk_by(|a, b| b - a < LONGEST_STUMBLE).collect();
    let is_ragged = wander > 0.2 + 0.005 * usual_at(0);
    if is_ragged
        || places.len() > most_stumbles(beats.len())
        || !may_be_stumbles(off.len(), beats.len())
    {
        return Vec::new();
    }
    // A splice adds less than one beat. More is a pause.
    let is_no_pause = |place: &&[usize]| place.iter().all(|&at| errors[at] < usual_at(at));
    let places = places.into_iter().filter(is_no_pause);
    places.map(|place| beats[place[0]].time).collect()
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    let middle = values.len() / 2;
    *values.select_nth_unstable_by(middle, f64::total_cmp).1
}
