//! Decides which stretches of tone make up which programs.
//!
//! The tone breaks off both between programs and in a dropout. A program ends in idle tone and
//! begins with a leader, while a dropout has bytes close by on either side.

use crate::demodulate::Stretch;
use crate::{BAUD, Damage, FRAME_BITS, Program};

/// Idle tone of this many seconds at a break is a leader or a trailer, not a pause between bytes.
const DELIBERATE_IDLE: f64 = 0.3;

/// A break shorter than this is a dropout, whatever is around it, in seconds.
const SHORTEST_GAP: f64 = 0.25;

/// A break longer than this is never a dropout, in seconds.
const LONGEST_DROPOUT: f64 = 30.0;

/// Speeds that differ by more than this share belong to different programs.
const SPEED_TOLERANCE: f64 = 0.07;

const LINE_END: u8 = 0x0D;

pub(crate) fn assemble(stretches: Vec<Stretch>) -> Vec<Program> {
    let mut joined: Vec<Stretch> = Vec::new();
    for stretch in stretches {
        // A scrap of something else, inside a dropout, must not keep the two sides apart.
        let scraps = joined
            .iter()
            .rev()
            .take_while(|last| !is_program(last))
            .count();
        let candidates = joined.len().saturating_sub(scraps.min(8) + 1)..joined.len();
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
    joined.into_iter().filter(is_program).map(finish).collect()
}

fn leader(stretch: &Stretch) -> f64 {
    stretch.bytes.first().map_or(stretch.end, |byte| byte.time) - stretch.start
}

fn trailer(stretch: &Stretch) -> f64 {
    stretch.end - stretch.bytes.last().map_or(stretch.start, |byte| byte.time)
}

fn continues(before: &Stretch, after: &Stretch) -> bool {
    let gap = after.start - before.end;
    if (after.speed / before.speed - 1.0).abs() > SPEED_TOLERANCE || gap > LONGEST_DROPOUT {
        return false;
    }
    if gap < SHORTEST_GAP {
        return true;
    }
    if !is_program(before) || after.bytes.is_empty() {
        return false;
    }
    // Some modems send no leader or trailer at all, so only their bytes can tell.
    let ends_a_line =
        (before.bytes.last()).is_some_and(|byte| byte.value == LINE_END && byte.damage.is_none());
    let is_whole_without_leader = leader(before) < DELIBERATE_IDLE && ends_a_line;
    trailer(before) < DELIBERATE_IDLE && leader(after) < DELIBERATE_IDLE && !is_whole_without_leader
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
    match count {
        0 => false,
        1..=3 => sound == count && stretch.quality >= 13.0 && stretch.end - stretch.start > 0.1,
        4..=19 => sound * 2 > count && stretch.quality >= 11.0,
        _ => sound * 4 > count || (leader(stretch) > 1.0 && stretch.quality >= 6.0),
    }
}

fn finish(mut stretch: Stretch) -> Program {
    for dropout in std::mem::take(&mut stretch.dropouts) {
        let bytes = &mut stretch.bytes;
        let next = bytes.partition_point(|byte| byte.time < dropout.start);
        // Deep in the leader or the trailer there was nothing to lose.
        let neighbour = match (next.checked_sub(1), bytes.get(next)) {
            (Some(previous), Some(_)) => Some(previous),
            (None, Some(first)) => (first.time - dropout.end < DELIBERATE_IDLE).then_some(0),
            (Some(last), None) => {
                (dropout.start - bytes[last].time < DELIBERATE_IDLE).then_some(last)
            }
            (None, None) => None,
        };
        if let Some(neighbour) = neighbour {
            bytes[neighbour].damage = Some(Damage::Dropout);
        }
    }
    let is_cut_off = is_cut_off(&stretch);
    if let Some(last) = stretch.bytes.last_mut() {
        if is_cut_off {
            last.damage.get_or_insert(Damage::CutOff);
        }
        stretch.end = (stretch.end).max(last.time + FRAME_BITS as f64 / (BAUD * stretch.speed));
    }
    Program {
        start: stretch.start.min(stretch.bytes[0].time),
        end: stretch.end,
        speed: stretch.speed,
        quality: stretch.quality,
        channel: stretch.channel,
        bytes: stretch.bytes,
    }
}

/// Whether a listing, from a recorder that leaves idle tone, stops dead in the middle of a line.
fn is_cut_off(stretch: &Stretch) -> bool {
    const SHORTEST_TRAILER: f64 = 0.12;
    let values = || stretch.bytes.iter().map(|byte| byte.value);
    leader(stretch) >= DELIBERATE_IDLE
        && trailer(stretch) < SHORTEST_TRAILER
        && values().all(|value| value.is_ascii())
        && values().any(|value| value == LINE_END)
        && values()
            .next_back()
            .is_some_and(|last| !last.is_ascii_control())
}
