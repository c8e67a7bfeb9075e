//! The last word on a program: where it cannot be trusted, and how good it is.

use basic::GO;

use crate::segment::{DELIBERATE_IDLE, Segment};
use crate::{Byte, Damage, FRAME_BITS, Program, proofreading};

/// The program that a segment with bytes holds.
pub(crate) fn conclude(mut segment: Segment) -> Program {
    let (is_cut_in, is_cut_off) = (is_cut_in(&segment), is_cut_off(&segment));
    mark_dropouts(&mut segment);
    let last = segment.bytes.len() - 1;
    if is_cut_in {
        segment.bytes[0].damage.get_or_insert(Damage::CutIn);
    }
    if is_cut_off {
        segment.bytes[last].damage.get_or_insert(Damage::CutOff);
    }
    proofreading::check(&mut segment);

    let last_end = segment.bytes[last].time + FRAME_BITS as f64 * segment.bit();
    segment.start = segment.start.min(segment.bytes[0].time);
    segment.end = segment.end.max(last_end);
    let turn = segment.on_tape().start.max(0.0) - segment.start;
    if segment.backwards {
        segment.retime(|time| time + turn);
    }
    Program {
        start: segment.start,
        end: segment.end,
        speed: segment.speed,
        quality: segment.quality.min(quality_of_damage(&segment.bytes)),
        channel: segment.channel,
        bytes: segment.bytes,
        backwards: segment.backwards,
        parity: segment.parity,
        dropouts: segment.dropouts,
    }
}

/// What was heard of a program, before anything was concluded.
pub(crate) fn reopen(program: &Program) -> Segment {
    let heard = |byte: &Byte| {
        let mut heard = byte.as_heard();
        heard.is_exemplary = byte.damage.is_none();
        heard
    };
    let mut segment = Segment {
        start: program.start,
        end: program.end,
        backwards: program.backwards,
        speed: program.speed,
        quality: program.quality,
        channel: program.channel,
        parity: program.parity,
        bytes: program.bytes.iter().map(heard).collect(),
        dropouts: program.dropouts.clone(),
        ..Segment::default()
    };
    if program.backwards {
        segment.retime(|time| time - program.start - program.end);
    }
    segment
}

/// Marks a byte next to each dropout.
fn mark_dropouts(segment: &mut Segment) {
    let byte_seconds = FRAME_BITS as f64 * segment.bit();
    let deliberate = DELIBERATE_IDLE / segment.speed;
    let bytes = &mut segment.bytes;
    for dropout in &segment.dropouts {
        let next = bytes.partition_point(|byte| byte.time < dropout.start);
        // Deep in the leader or the trailer there was nothing to lose.
        let neighbour = match (next.checked_sub(1), bytes.get(next)) {
            // A byte that comes hard after it may have lost its real start bit there.
            (Some(_), Some(following)) if following.time - dropout.end < byte_seconds => Some(next),
            (Some(previous), Some(_)) => Some(previous),
            (None, Some(first)) => (first.time - dropout.end < deliberate).then_some(0),
            (Some(last), None) => (dropout.start - bytes[last].time < deliberate).then_some(last),
            (None, None) => None,
        };
        if let Some(neighbour) = neighbour {
            bytes[neighbour].damage = Some(Damage::Dropout);
        }
    }
}

/// Whether the signal begins where no program would.
fn is_cut_in(segment: &Segment) -> bool {
    /// Even a modem sends two idle bits first.
    const SHORTEST_LEADER: f64 = 1.5;
    let bit = segment.bit();
    let leader = segment.leader() / bit;
    if segment.leader() * segment.speed >= DELIBERATE_IDLE {
        return false;
    }
    // A recorder that leaves a trailer leaves a leader too, and more than it has between bytes.
    let pause = segment
        .spacings()
        .reduce(f64::min)
        .map_or(0.0, |spacing| spacing / bit - FRAME_BITS as f64);
    let has_lost_leader = !segment.backwards
        && segment.start < 2.0 * bit
        && leader < pause + 2.0 * SHORTEST_LEADER
        && segment.trailer() * segment.speed >= DELIBERATE_IDLE;
    proofreading::begins_in_mid_line(segment).unwrap_or(has_lost_leader) || leader < SHORTEST_LEADER
}

/// Whether a listing, from a recorder that leaves idle tone, stops dead in the middle of a line.
fn is_cut_off(segment: &Segment) -> bool {
    const SHORTEST_TRAILER: f64 = 0.12;
    let values = segment.values();
    segment.leader() * segment.speed >= DELIBERATE_IDLE
        && segment.trailer() * segment.speed < SHORTEST_TRAILER
        && values.is_ascii()
        && values.contains(&GO)
        && values.last().is_some_and(|last| !last.is_ascii_control())
}

/// The quality, in dB, at which an ideal receiver makes as many errors as these bytes may hold.
fn quality_of_damage(bytes: &[Byte]) -> f32 {
    let errors = |byte: &Byte| match byte.damage? {
        Damage::Doubtful | Damage::Inferred => Some(1.0 / (1.0 + byte.weakest().abs().exp())),
        _ => Some(1.0),
    };
    let rate = bytes.iter().filter_map(errors).sum::<f32>() / (bytes.len() * FRAME_BITS) as f32;
    // That receiver gets a bit wrong with the chance exp(-quality / 2) / 2.
    10.0 * (-2.0 * (2.0 * rate).ln()).log10()
}
