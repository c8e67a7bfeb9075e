//! The last word on a program: where it cannot be trusted, and how good it is.

use crate::segment::{Break, DELIBERATE_IDLE, Segment};
use crate::{Byte, Damage, FRAME_BITS, Program, proofreading, reframing};

/// The program that a segment with bytes holds.
pub(crate) fn conclude(mut segment: Segment) -> Program {
    mark_dropouts(&mut segment);
    proofreading::check(&mut segment);
    mark_breaks(&mut segment);
    reframing::question(&mut segment);

    let last = segment.bytes.len() - 1;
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
        breaks: segment.breaks,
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
        breaks: program.breaks.clone(),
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

/// Marks the byte that is nearest to each break.
fn mark_breaks(segment: &mut Segment) {
    for Break { time, damage, .. } in segment.breaks.clone() {
        let index = segment.nearest_byte(time);
        let known = &mut segment.bytes[index].damage;
        // That bytes may be missing says more than that one is unclear.
        if known.is_none()
            || damage == Damage::Splice && matches!(known, Some(Damage::Doubtful | Damage::Broken))
        {
            *known = Some(damage);
        }
    }
}

/// The quality, in dB, at which an ideal receiver makes as many errors as these bytes may hold.
pub(crate) fn quality_of_damage(bytes: &[Byte]) -> f32 {
    let errors = |byte: &Byte| match byte.damage? {
        Damage::Doubtful | Damage::Inferred => Some(1.0 / (1.0 + byte.weakest().abs().exp())),
        _ => Some(1.0),
    };
    let rate = bytes.iter().filter_map(errors).sum::<f32>() / (bytes.len() * FRAME_BITS) as f32;
    // That receiver gets a bit wrong with the chance exp(-quality / 2) / 2.
    10.0 * (-2.0 * (2.0 * rate).ln()).log10()
}
