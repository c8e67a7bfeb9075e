//! Tells a program from what lies at the edges of its carrier: stray sounds, and leaders of the
//! low tone.

use std::ops::Range;

use super::filters::CELLS_PER_BIT;
use super::verdict::{Evidence, Verdict};
use crate::FRAME_BITS;
use crate::byte::SURE_ODDS;

/// Idle of this many cells sets a program apart from stray sounds at its ends.
const GUARD_CELLS: usize = 40 * CELLS_PER_BIT;

/// Stray bytes lie within this many cells of the ends of a carrier.
const STRAY_REACH: usize = 150 * CELLS_PER_BIT;

/// Other sounds never pass for this many undamaged bytes in a row.
const MOST_STRAY_BYTES: usize = 6;

/// Drops what speech or music has added at either end of a carrier. Returns the bytes that
/// remain, and the part of the carrier's `extent` that is left to them.
pub(super) fn without_strays<'a>(
    all: &'a [Verdict],
    mut extent: Range<usize>,
    evidence: &Evidence,
) -> (&'a [Verdict], Range<usize>) {
    // A byte may be a little longer than nominal, and a window is a bit long.
    const BYTE_CELLS: usize = (FRAME_BITS + 1) * CELLS_PER_BIT;
    const WINDOW_CELLS: usize = 2 * CELLS_PER_BIT;
    let is_idle_before = |start: usize| {
        start >= GUARD_CELLS
            && evidence.is_plain_idle(start + BYTE_CELLS - GUARD_CELLS..start - WINDOW_CELLS)
    };
    let is_idle_after = |start: usize| {
        evidence.is_plain_idle(start + BYTE_CELLS..start + GUARD_CELLS - WINDOW_CELLS)
    };
    // The outermost group of bytes is genuine if it has a leader or trailer of its own, if it is
    // too much for chance, if it reads as a line, or if it looks right and the idle tone leads
    // straight on from it.
    let is_stray = |group: &[Verdict], idle_outside: bool, idle_inside: bool| {
        let exemplary = group.iter().filter(|it| it.byte.is_exemplary).count();
        let sound = group.iter().filter(|it| it.byte.damage.is_none()).count();
        let pure = group.iter().filter(|it| it.is_pure).count();
        let is_substantial = exemplary.max(pure) >= 3
            || sound >= MOST_STRAY_BYTES
            || group.len() >= 4 * MOST_STRAY_BYTES;
        let is_line = sound * 2 > group.len()
            && matches!(group, [.., last] if last.byte.value == basic::GO && last.byte.damage.is_none());
        !(idle_outside || is_substantial || is_line || (idle_inside && exemplary * 2 > group.len()))
    };
    let are_together = |a: &Verdict, b: &Verdict| b.start - a.start < GUARD_CELLS;
    let mut kept = all;
    while let Some(group @ ([first, .., last] | [first @ last])) =
        kept.chunk_by(are_together).next()
        && first.start < extent.start + STRAY_REACH
        && last.start + GUARD_CELLS < extent.end
        && is_stray(
            group,
            is_idle_before(first.start),
            is_idle_after(last.start),
        )
    {
        extent.start = last.start + BYTE_CELLS;
        kept = &kept[group.len()..];
    }
    while let Some(group @ ([first, .., last] | [first @ last])) =
        kept.chunk_by(are_together).next_back()
        && last.start + STRAY_REACH > extent.end
        && first.start > extent.start + GUARD_CELLS
        && is_stray(
            group,
            last.start + GUARD_CELLS < extent.end && is_idle_after(last.start),
            is_idle_before(first.start),
        )
    {
        extent.end = first.start;
        kept = &kept[..kept.len() - group.len()];
    }
    (kept, extent)
}

/// The cells before the first byte, if they hold the end of another byte.
pub(super) fn lost_beginning(
    odds: &[f32],
    starts: &[usize],
    extent: &Range<usize>,
) -> Option<Range<usize>> {
    let before = extent.start..starts.first()?.checked_sub(2 * CELLS_PER_BIT)? + CELLS_PER_BIT / 4;
    let has_space = before
        .clone()
        .take(FRAME_BITS * CELLS_PER_BIT)
        .any(|cell| odds[cell] < -SURE_ODDS);
    (has_space && before.len() < GUARD_CELLS).then_some(before)
}

/// The pieces of bytes that a recording begins or ends with, where too little of them is left to be
/// framed or to be told from a stray sound. `extent` is the whole carrier's.
pub(super) fn remnants(
    starts: &[usize],
    extent: &Range<usize>,
    evidence: &Evidence,
) -> Vec<Range<usize>> {
    const LONGEST: usize = 2 * FRAME_BITS * CELLS_PER_BIT;
    let (Some(&first), Some(&last)) = (starts.first(), starts.last()) else {
        return Vec::new();
    };
    let before = extent.start..first.saturating_sub(2 * CELLS_PER_BIT);
    let after = last + FRAME_BITS * CELLS_PER_BIT..extent.end + 1;
    let span = |cells: Range<usize>, is_low: &dyn Fn(usize) -> bool| {
        let mut spaces = cells.filter(|&cell| is_low(cell));
        spaces
            .next()
            .map(|cell| cell..spaces.next_back().unwrap_or(cell) + 1)
    };
    // A trailer of the low tone lasts longer than a byte does.
    let end = after.start.max(after.end.saturating_sub(LONGEST))..after.end;
    let short_trailer = span(end, &|cell| evidence.is_muted_space(cell))
        .filter(|cells| cells.len() < (FRAME_BITS - 1) * CELLS_PER_BIT);
    // Less than a bit lies just outside the carrier.
    let head = extent.start.saturating_sub(CELLS_PER_BIT)..before.end.min(extent.start + 1);
    let tail = after.start.max(extent.end)..extent.end + 3 * CELLS_PER_BIT / 2;
    let [head, tail] = [(head, first), (tail, last)]
        .map(|(cells, byte)| span(cells, &|cell| evidence.has_lone_space(cell, byte)));
    let [before, after] =
        [before, after].map(|cells| span(cells, &|cell| evidence.is_plain_space(cell)));
    let ends = [before.or(head), after.or(short_trailer).or(tail)];
    ends.into_iter().flatten().collect()
}

/// Of the doubtful parts of the pauses, those that are not just the carrier's edges or a leader of
/// the low tone. Low tone in the midst of the bytes is no leader, and counts.
pub(super) fn real_dropouts(
    mut doubts: Vec<Range<usize>>,
    low_tones: &[Range<usize>],
    starts: &[usize],
    extent: &Range<usize>,
) -> Vec<Range<usize>> {
    const EDGE_CELLS: usize = 2 * CELLS_PER_BIT;
    let follows_a_byte = |low: &&Range<usize>| {
        let earlier = &starts[..starts.partition_point(|&start| start < low.start)];
        earlier
            .last()
            .is_some_and(|last| low.start - last < 2 * GUARD_CELLS)
    };
    doubts.retain(|doubt| {
        let touches = |low: &Range<usize>| {
            doubt.start < low.end + EDGE_CELLS && low.start < doubt.end + EDGE_CELLS
        };
        doubt.start > extent.start + EDGE_CELLS
            && doubt.end + EDGE_CELLS < extent.end
            && !low_tones.iter().any(touches)
    });
    doubts.extend(
        low_tones
            .iter()
            .filter(follows_a_byte)
            .filter(|low| starts.last() > Some(&low.start))
            .cloned(),
    );
    doubts.sort_by_key(|doubt| doubt.start);
    doubts
}
