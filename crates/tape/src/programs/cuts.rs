//! Decides whether a program goes on beyond the end of its recording, or began before its start.

use std::ops::Range;

use basic::GO;

use crate::audio::Part;
use crate::segment::{Break, DELIBERATE_IDLE, Segment, overlap};
use crate::{Damage, FRAME_BITS, Program, clock, plausibility, proofreading};

/// A tone that ends this many seconds before its file does runs to the very end.
const EDGE_SECONDS: f64 = 0.05;

/// If a file lacks less than this many seconds, it lacks no byte.
const SLIGHT_LACK: f64 = 0.02;

/// If it lacks more than this many, it may lack a whole program.
const GREAT_LACK: f64 = 2.0;

/// Marks the ends of a program that are not its own.
pub(super) fn mark(program: &mut Segment, parts: &[Part]) {
    let [first, last] = [0, program.bytes.len() - 1].map(|index| program.bytes[index].time);
    if is_cut_in(program) {
        program.breaks.push(Break::sure(first, Damage::CutIn));
    }
    let ends_with_file = |part: &Part| (part.time.end - program.end).abs() < EDGE_SECONDS;
    if stops_in_mid_line(program) || parts.iter().any(ends_with_file) && lacks_trailer(program) {
        program.breaks.push(Break::sure(last, Damage::CutOff));
    }
    let longest_pause = longest_pause(program);
    for part in parts.iter().filter(|part| part.lack > SLIGHT_LACK) {
        let (time, damage) = if program.backwards {
            (-part.time.end, Damage::CutIn)
        } else {
            (part.time.end, Damage::CutOff)
        };
        let idle = program.distance(&program.bytes[program.nearest_byte(time)], time);
        if idle < (DELIBERATE_IDLE / program.speed).max(1.5 * longest_pause + EDGE_SECONDS) {
            program.breaks.push(Break::sure(time, damage));
        }
    }
}

/// Says so if one of the files ends where a program may have been lost whole.
pub(crate) fn lost_programs(
    parts: &[Part],
    tones: &[Range<f64>],
    programs: &[Program],
) -> Option<String> {
    parts.iter().find_map(|Part { time, lack, .. }| {
        let edge = time.end - EDGE_SECONDS..time.end;
        let has_program = |time| {
            programs
                .iter()
                .any(|it| overlap(&(it.start..it.end), time) > 0.0)
        };
        let ends_in_leader =
            tones.iter().any(|tone| overlap(tone, &edge) > 0.0) && !has_program(&edge);
        let inside = time.start + EDGE_SECONDS..edge.start;
        let has_only_leader = !has_program(&inside)
            && tones
                .iter()
                .any(|tone| overlap(tone, &inside) > DELIBERATE_IDLE);
        let end = clock(time.end, 2);
        if lack.is_infinite() {
            Some(format!(
                "it is cut short at {end}, before the mark of its end"
            ))
        } else if *lack > GREAT_LACK || *lack > SLIGHT_LACK && ends_in_leader {
            Some(format!(
                "it is cut short at {end}, and its header promises {lack:.1} s more"
            ))
        } else {
            has_only_leader
                .then(|| format!("the joined file that ends at {end} has a leader, but no program"))
        }
    })
}

/// The most idle between two bytes, in seconds.
fn longest_pause(program: &Segment) -> f64 {
    program.spacings().fold(0.0, f64::max) - FRAME_BITS as f64 * program.bit()
}

/// Whether the signal begins where no program would.
fn is_cut_in(program: &Segment) -> bool {
    /// Even a modem sends two idle bits first.
    const SHORTEST_LEADER: f64 = 1.5;
    const FEW_BYTES: usize = 8;
    let bit = program.bit();
    let leader = program.leader() / bit;
    if program.leader() * program.speed >= DELIBERATE_IDLE {
        return false;
    }
    // A recorder that leaves a trailer leaves a leader too, and more than it has between bytes.
    let pause = program
        .spacings()
        .reduce(f64::min)
        .map_or(0.0, |spacing| spacing / bit - FRAME_BITS as f64);
    // Some modems send next to none, so something else must be odd too.
    let is_odd = program.backwards || program.start < 2.0 * bit || program.bytes.len() < FEW_BYTES;
    let has_lost_leader = is_odd
        && leader < pause + 2.0 * SHORTEST_LEADER
        && program.trailer() * program.speed >= DELIBERATE_IDLE;
    proofreading::begins_in_mid_line(program).unwrap_or(has_lost_leader) || leader < SHORTEST_LEADER
}

/// Whether a listing, from a recorder that leaves idle tone, stops dead in the middle of a line.
fn stops_in_mid_line(program: &Segment) -> bool {
    const SHORTEST_TRAILER: f64 = 0.12;
    let values = program.values();
    let begins_listing =
        plausibility::printable_bytes(program) == values.len() && basic::has_numbered_line(&values);
    program.leader() * program.speed >= DELIBERATE_IDLE
        && program.trailer() * program.speed < SHORTEST_TRAILER
        && values.is_ascii()
        && (values.contains(&GO) || begins_listing)
        && values.last().is_some_and(|last| !last.is_ascii_control())
}

/// Whether a recorder that leaves a leader has left no trailer, but only what may be a pause.
fn lacks_trailer(program: &Segment) -> bool {
    let (bit, trailer, values) = (program.bit(), program.trailer(), program.values());
    let is_pause = trailer < longest_pause(program) + FRAME_BITS as f64 * bit
        && trailer * program.speed < DELIBERATE_IDLE;
    let mut lines = values.split_inclusive(|&value| value == GO);
    let has_started = values.is_ascii() && lines.next_back().is_some_and(basic::starts_program);
    // A file that was made with no trailer ends just where another byte would begin.
    let after_lines = program.bytes.windows(2).filter(|two| two[0].value == GO);
    let after_line = after_lines
        .map(|two| two[1].time - two[0].time)
        .reduce(f64::max);
    let mut beats = [program.usual_spacing(), after_line].into_iter().flatten();
    let ends_on_the_beat = beats.any(|beat| (trailer - beat).abs() < 0.5 * bit);
    program.leader() * program.speed >= DELIBERATE_IDLE
        && is_pause
        && !has_started
        && !ends_on_the_beat
}
