//! Chooses among readings of the same part of a tape.

use super::direction;
use crate::plausibility;
use crate::segment::{Segment, overlap};

/// Readings that overlap by no more than this merely touch.
const EDGE_SECONDS: f64 = 0.1;

/// Where readings of one channel overlap, keeps those that were made in the best way.
pub(super) fn best_ways(mut readings: Vec<Segment>) -> Vec<Segment> {
    // Most tapes run forwards at their own speed. Another way must win by more than chance could.
    let is_usual = |reading: &Segment| !reading.backwards && (0.68..1.45).contains(&reading.speed);
    let score = |reading: &Segment| match plausibility::of(reading) {
        plausibility if is_usual(reading) => plausibility,
        plausibility => 0.9 * plausibility - 3.0,
    };
    let may_win = |reading: &Segment| is_usual(reading) || score(reading) > 3.0;
    // A few bytes backwards cannot win, but may show that a forward reading is not the only one.
    readings.retain(|reading| may_win(reading) || reading.backwards && reading.way().1 == 0);
    readings.sort_by_key(|reading| reading.channel);
    let way_of = |reading: &Segment| (reading.way(), reading.is_lifted);

    let mut best = Vec::new();
    for channel in readings.chunk_by(|a, b| a.channel == b.channel) {
        // A ghost that is read the other way round may be joined right across a program.
        let is_drowned = |faint: &Segment| {
            channel.iter().any(|loud| {
                let [ours, theirs] = [faint.on_tape(), loud.on_tape()];
                let apart = (ours.start - theirs.start).abs() + (ours.end - theirs.end).abs();
                // Two readings of the very same sound may have measured its level at other ends.
                faint.is_faint_beside(loud.level)
                    && apart > EDGE_SECONDS
                    && overlap(&ours, &theirs) > EDGE_SECONDS
                    && loud.reads_well()
            })
        };
        let audible = channel.iter().filter(|reading| !is_drowned(reading));
        for mut group in overlapping(audible.cloned().collect()) {
            let scores: Vec<_> = group
                .iter()
                .filter(|each| may_win(each))
                .map(|each| (way_of(each), score(each)))
                .collect();
            let total = |way| -> f64 {
                let own = scores.iter().filter(|(other, _)| *other == way);
                own.map(|(_, score)| score).sum()
            };
            let ways = scores.iter().map(|&(way, _)| way);
            let winner = ways.max_by(|&a, &b| total(a).total_cmp(&total(b)));
            let Some(((backwards, octave), is_lifted)) = winner else {
                continue;
            };
            let [own, turned] = [backwards, !backwards].map(|backwards| {
                let way = ((backwards, octave), is_lifted);
                group
                    .extract_if(.., |it| way_of(it) == way)
                    .collect::<Vec<_>>()
            });
            best.extend(match (backwards, turned.is_empty()) {
                (_, true) => own,
                (true, _) => direction::choose(turned, own),
                (false, _) => direction::choose(own, turned),
            });
        }
    }
    best
}

/// Puts programs in order: by time, and from left to right where they overlap. One that is
/// hopeless beside a good one on another channel is taken for a poor copy, and left out.
pub(super) fn best_channels(programs: Vec<Segment>) -> Vec<Segment> {
    let mut best = Vec::new();
    for mut group in overlapping(programs) {
        let good = group.iter().filter(|reading| reading.reads_well());
        let good: Vec<_> = good.map(Segment::on_tape).collect();
        group.retain(|reading| {
            let is_covered =
                |time| overlap(&reading.on_tape(), time) > 0.8 * (reading.end - reading.start);
            3 * reading.sound_bytes() > reading.bytes.len() || !good.iter().any(is_covered)
        });
        group.sort_by_key(|reading| reading.channel);
        best.append(&mut group);
    }
    best
}

/// The readings in groups, in order of time, such that no two groups overlap by more than an edge.
fn overlapping(mut readings: Vec<Segment>) -> Vec<Vec<Segment>> {
    readings.sort_by(|a, b| a.on_tape().start.total_cmp(&b.on_tape().start));
    let mut groups: Vec<Vec<Segment>> = Vec::new();
    let mut end = f64::MIN;
    for reading in readings {
        let time = reading.on_tape();
        match groups.last_mut() {
            Some(group) if time.start.midpoint(time.end).min(time.start + EDGE_SECONDS) < end => {
                group.push(reading);
            }
            _ => groups.push(vec![reading]),
        }
        end = end.max(time.end);
    }
    groups
}
