//! Decides which way a program runs, where its bytes make good frames in both.
//!
//! A byte below 128 does, since its top bit stands in for the start bit, and so does any byte with
//! a pause after it. If neither text nor the pace tells, only the leader is left: it is the longer
//! of the two ends. That is a custom and no proof, so a program that is turned for it is in doubt.

use crate::segment::{BYTE_SECONDS, Break, DELIBERATE_IDLE, Segment};
use crate::{Damage, plausibility};

/// Of the pieces of a program as they were read each way, in order on the tape, those to keep.
pub(super) fn choose(forwards: Vec<Segment>, mut backwards: Vec<Segment>) -> Vec<Segment> {
    let (Some(first), Some(last)) = (forwards.first(), forwards.last()) else {
        return backwards;
    };
    let lead = |count: fn(&Segment) -> usize| {
        let [ahead, back] = [&forwards, &backwards].map(|way| way.iter().map(count).sum::<usize>());
        ahead as f64 - back as f64
    };
    let bytes = forwards.iter().map(|it| it.bytes.len()).sum::<usize>() as f64;
    // Each is by how much the forward reading is the better, where chance could make up to 1.
    // The first that is beyond chance decides.
    let evidence = [
        lead(plausibility::text_bytes) / (32.0 + bytes / 8.0).min(0.7 * bytes),
        lead(plausibility::steady_bytes) / (4.0 + 1.5 * bytes.sqrt()),
        -lead(plausibility::faults) / 3.5,
        lead(Segment::sound_bytes) / (4.0 + bytes / 4.0),
    ];
    let evidence: f64 = evidence
        .into_iter()
        .find(|it| it.abs() > 1.0)
        .unwrap_or(0.0);
    let (leader, trailer) = (first.leader(), last.trailer());
    let is_leader_last = trailer > DELIBERATE_IDLE && trailer > 1.4 * leader;
    // Some modems send no leader at all.
    let is_leaderless = leader < BYTE_SECONDS && lead(plausibility::faults) < 0.0;
    if evidence > 0.0 || evidence == 0.0 && (!is_leader_last || is_leaderless) {
        return forwards;
    }
    if let Some(first) = backwards.last_mut().filter(|_| evidence == 0.0) {
        let time = first.bytes[0].time;
        first.breaks.push(Break::sure(time, Damage::Direction));
    }
    backwards
}
