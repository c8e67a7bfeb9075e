//! Decides which way a program runs, where its bytes make good frames in both.
//!
//! A byte below 128 does, since its top bit stands in for the start bit, and so does any byte with
//! a pause after it. If neither text nor the pace tells, only the leader is left: it is the longer
//! of the two ends. That is a custom and no proof, so a program that is turned for it is in doubt.

use crate::segment::{BYTE_SECONDS, Break, DELIBERATE_IDLE, Segment};
use crate::{Damage, plausibility};

/// To read a program with its leader last takes so many times the evidence that chance makes.
const AGAINST_A_LEADER: f64 = 3.0;

/// Above this quality, in dB, hiss spoils no bit.
const QUIET: f32 = 20.0;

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
    let (text, faults) = (lead(plausibility::text_bytes), lead(plausibility::faults));
    // A short run of text may be chance, so it can keep a program as it lies but not turn it.
    let chance_text = (32.0 + bytes / 8.0).min(if text > 0.0 { 0.7 * bytes } else { f64::MAX });
    // Each is by how much the forward reading is the better, where chance could make up to 1.
    // The first that is beyond chance decides.
    let evidence = [
        lead(|it| plausibility::has_lines(it).into()) * AGAINST_A_LEADER,
        text / chance_text,
        lead(plausibility::steady_bytes) / (4.0 + 1.5 * bytes.sqrt()),
        -faults / 3.5,
        lead(Segment::sound_bytes) / (4.0 + bytes / 4.0),
    ];
    let evidence: f64 = evidence
        .into_iter()
        .find(|it| it.abs() > 1.0)
        .unwrap_or(0.0);
    let (leader, trailer) = (first.leader(), last.trailer());
    let is_leader = |end: f64, other: f64| end > DELIBERATE_IDLE && end > 1.4 * other;
    // One fault that only the other reading has may be where a backward tape was cut or harmed.
    // Still, some modems send no leader at all.
    let is_flawless = |it: &Segment| plausibility::faults(it) == 0 && it.quality > QUIET;
    let reads_better =
        faults < 0.0 && leader < BYTE_SECONDS || faults < -2.0 && forwards.iter().all(is_flawless);
    let printable: usize = backwards.iter().map(plausibility::printable_bytes).sum();
    let is_text_backwards =
        printable as f64 > 0.85 * bytes && lead(plausibility::printable_bytes) < 0.0;
    let is_forwards = match (is_leader(trailer, leader), is_text_backwards) {
        (true, true) => evidence >= AGAINST_A_LEADER,
        (true, false) => evidence > 0.0 || evidence == 0.0 && reads_better,
        (false, _) => evidence >= 0.0,
    };
    if is_forwards {
        return forwards;
    }
    let is_in_doubt = evidence >= 0.0 || evidence > -AGAINST_A_LEADER && is_leader(leader, trailer);
    if let Some(first) = backwards.last_mut().filter(|_| is_in_doubt) {
        let time = first.bytes[0].time;
        first.breaks.push(Break::sure(time, Damage::Direction));
    }
    backwards
}
