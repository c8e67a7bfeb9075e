//! Finds the bytes that two readings of a program have in common.

use std::collections::HashMap;

use crate::segment::Segment;

/// The index of a byte in one reading, and of the same byte in the other.
pub(super) type Anchor = (usize, usize);

/// A run of this many bytes that occurs once in each reading is the same place in both.
const TELLING_RUN: usize = 6;

/// The anchors between two channels, which have one clock.
pub(super) fn by_time(a: &Segment, b: &Segment) -> Vec<Anchor> {
    let tolerance = 2.0 * a.bit();
    let anchors = a.bytes.iter().enumerate().filter_map(|(index, byte)| {
        let earliest = byte.time - tolerance;
        let other = b.bytes.partition_point(|other| other.time < earliest);
        let twin = b.bytes.get(other)?;
        (twin.value == byte.value && twin.time < byte.time + tolerance).then_some((index, other))
    });
    anchors.collect()
}

/// The anchors between two takes, whose clocks differ.
pub(super) fn by_content(a: &Segment, b: &Segment) -> Vec<Anchor> {
    let values = [a.values(), b.values()];
    let run = (values[0].len().min(values[1].len()) / 4).clamp(1, TELLING_RUN);
    let [in_a, in_b] = [(a, &values[0]), (b, &values[1])]
        .map(|(segment, values)| unique_runs(segment, values, run));
    let mut seeds: Vec<Anchor> = (in_a.iter())
        .filter_map(|(run, &index)| index.zip(*in_b.get(run)?))
        .collect();
    seeds.sort_unstable();
    // Data that only repeats itself can still be lined up from its start.
    if seeds.is_empty() && !values[0].is_empty() && values[0].first() == values[1].first() {
        seeds.push((0, 0));
    }

    // From each seed the readings agree for some way on either side.
    let follows = |(i, j): Anchor| !is_after_dropout(a, i) && !is_after_dropout(b, j);
    let agree = |(i, j): Anchor| {
        values[0]
            .get(i)
            .is_some_and(|x| values[1].get(j) == Some(x))
    };
    let seeds = longest_rising(&in_step(a, b, &seeds));
    let mut anchors: Vec<Anchor> = Vec::new();
    for (index, &seed) in seeds.iter().enumerate() {
        let floor = anchors.last().map_or((0, 0), |&(i, j)| (i + 1, j + 1));
        let ceiling = *seeds.get(index + 1).unwrap_or(&(usize::MAX, usize::MAX));
        let (mut i, mut j) = seed;
        while i > floor.0 && j > floor.1 && follows((i, j)) && agree((i - 1, j - 1)) {
            (i, j) = (i - 1, j - 1);
        }
        while i < ceiling.0 && j < ceiling.1 && (i <= seed.0 || agree((i, j)) && follows((i, j))) {
            anchors.push((i, j));
            (i, j) = (i + 1, j + 1);
        }
    }
    anchors
}

/// From the clock of `b` to that of `a`: evenly between the anchors, and by their speeds beyond.
pub(super) fn clock(a: &Segment, b: &Segment, anchors: &[Anchor]) -> impl Fn(f64) -> f64 + use<> {
    let times: Vec<(f64, f64)> = (anchors.iter())
        .map(|&(i, j)| (b.bytes[j].time, a.bytes[i].time))
        .collect();
    let usual_slope = b.speed / a.speed;
    move |time| {
        let next = times.partition_point(|&(from, _)| from <= time);
        let (from, to) = times[next.saturating_sub(1)];
        let slope = match times.get(next) {
            Some(end) if next > 0 => (end.1 - to) / (end.0 - from),
            _ => usual_slope,
        };
        to + (time - from) * slope
    }
}

/// The seeds that keep time with the nearest long match. A run can seem unique only because each
/// take has lost another copy of it.
fn in_step(a: &Segment, b: &Segment, seeds: &[Anchor]) -> Vec<Anchor> {
    const LONG_MATCH: usize = 8;
    let matches = seeds.chunk_by(|x, y| (x.0 + 1, x.1 + 1) == *y);
    let firm: Vec<Anchor> = matches
        .filter(|seeds| seeds.len() >= LONG_MATCH)
        .flatten()
        .copied()
        .collect();
    let keeps_time = |&(i, j): &Anchor| {
        let next = firm.partition_point(|firm| firm.0 < i);
        let near = &firm[next.saturating_sub(1)..firm.len().min(next + 1)];
        near.is_empty()
            || near.iter().any(|&(k, l)| {
                let in_a = (a.bytes[i].time - a.bytes[k].time) / a.bit();
                let in_b = (b.bytes[j].time - b.bytes[l].time) / b.bit();
                (in_a - in_b).abs() < 4.0 + 0.02 * in_a.abs()
            })
    };
    seeds.iter().copied().filter(keeps_time).collect()
}

/// Where each unbroken run of this length begins, or `None` if it occurs more than once.
fn unique_runs<'a>(
    segment: &Segment,
    values: &'a [u8],
    length: usize,
) -> HashMap<&'a [u8], Option<usize>> {
    let mut runs = HashMap::new();
    let is_unbroken = |&(first, _): &(usize, _)| {
        !(first + 1..first + length).any(|index| is_after_dropout(segment, index))
    };
    for (index, run) in values.windows(length).enumerate().filter(is_unbroken) {
        (runs.entry(run).and_modify(|place| *place = None)).or_insert(Some(index));
    }
    runs
}

/// Whether bytes may be missing just before this one.
fn is_after_dropout(segment: &Segment, index: usize) -> bool {
    let [before, at] = [index - 1, index].map(|index| segment.bytes[index].time);
    let next = (segment.dropouts).partition_point(|dropout| dropout.end <= before);
    (segment.dropouts.get(next)).is_some_and(|dropout| dropout.start < at)
}

/// The most of these anchors, which rise in one reading, that rise in the other too.
fn longest_rising(anchors: &[Anchor]) -> Vec<Anchor> {
    // Of the chains of each length, the one that ends lowest.
    let mut ends: Vec<usize> = Vec::new();
    let mut predecessors = Vec::with_capacity(anchors.len());
    for (index, anchor) in anchors.iter().enumerate() {
        let length = ends.partition_point(|&end| anchors[end].1 < anchor.1);
        predecessors.push(length.checked_sub(1).map(|shorter| ends[shorter]));
        match ends.get_mut(length) {
            Some(end) => *end = index,
            None => ends.push(index),
        }
    }
    let chain = std::iter::successors(ends.last().copied(), |&index| predecessors[index]);
    let mut chain: Vec<_> = chain.map(|index| anchors[index]).collect();
    chain.reverse();
    chain
}
