//! Reads one carrier from end to end.

use std::ops::Range;

use super::baseband::Baseband;
use super::carrier::Carrier;
use super::framing::{Framing, Timing, mute_low_leaders};
use super::levels::Levels;
use super::survey::{Conditions, Survey};
use super::tones::{CELLS_PER_BIT, Tones};
use super::verdict::{Evidence, Verdict};
use crate::{BAUD, Byte, FRAME_BITS, LINE_END};

/// Below this quality, in dB, a carrier is something else that happens to fall near the tones.
const POOREST_QUALITY: f32 = 5.0;

/// Idle of this many cells sets a program apart from stray sounds at its ends.
const GUARD_CELLS: usize = 40 * CELLS_PER_BIT;

/// Stray bytes lie within this many cells of the ends of a carrier.
const STRAY_REACH: usize = 150 * CELLS_PER_BIT;

/// Other sounds never pass for this many undamaged bytes in a row.
const MOST_STRAY_BYTES: usize = 6;

/// A byte in a stretch.
pub(crate) struct Found {
    pub byte: Byte,
    /// See [`Verdict::is_exemplary`].
    pub is_exemplary: bool,
}

/// An unbroken run of the tones, and the bytes in it, if any.
pub(crate) struct Stretch {
    pub start: f64,
    pub end: f64,
    /// The mean bit rate, as a multiple of nominal.
    pub speed: f64,
    /// Energy per bit over noise density, in dB.
    pub quality: f32,
    pub channel: usize,
    pub bytes: Vec<Found>,
    /// When the signal between bytes was too poor to rule out another byte.
    pub dropouts: Vec<Range<f64>>,
}

impl Stretch {
    /// `known_byte` is the time of a byte that the previous window found, to keep in step with.
    pub(super) fn read(
        baseband: &Baseband,
        channel: usize,
        carrier: &Carrier,
        known_byte: Option<f64>,
    ) -> Option<Self> {
        let mut tones = Tones::filter(baseband, carrier);
        let anchor = known_byte.and_then(|time| tones.cell_at(time));

        // A rough reading shows which bits are which, and so how to weigh them for the real one.
        let guess = Conditions::guess(&tones);
        let levels = Levels::track(&tones, &[guess]);
        let extent = tones.extent();
        let mut odds = Vec::with_capacity(tones.len());
        levels.weigh(&tones, &mut odds);
        odds[..extent.start].fill(0.0);
        mute_low_leaders(&mut odds);
        let period = Framing::best_period(&odds);
        let rough = Framing::find(&odds, Timing::back_to_back(period), &extent, anchor);
        let survey = Survey::of(&tones, &odds, &rough, guess);
        let quality = survey.quality();
        if quality < POOREST_QUALITY {
            return None;
        }

        let levels = Levels::track(&tones, &survey.conditions());
        for cell in levels.cliffs().flatten() {
            tones.refilter(cell, levels.at(cell).level);
        }
        levels.weigh(&tones, &mut odds);
        odds[..extent.start].fill(0.0);
        let low_leaders = mute_low_leaders(&mut odds);

        let mut framing = Framing::find(&odds, rough.timing(), &extent, anchor);

        let evidence = Evidence::new(&tones, &levels, &odds, &framing);
        let verdicts: Vec<Verdict> = framing
            .starts
            .iter()
            .filter_map(|&start| evidence.judge(&framing, start))
            .collect();
        let (verdicts, extent) = without_strays(&verdicts, extent, &evidence);
        framing.starts = verdicts.iter().map(|verdict| verdict.start).collect();
        let dropouts = real_dropouts(
            evidence.dropouts(&framing),
            &low_leaders,
            &framing.starts,
            &extent,
        );

        let found = |verdict: &Verdict| Found {
            byte: Byte {
                value: verdict.value,
                time: tones.time_of(verdict.start),
                damage: verdict.damage,
            },
            is_exemplary: verdict.is_exemplary,
        };
        let time_of = |cells: Range<usize>| tones.time_of(cells.start)..tones.time_of(cells.end);
        let Range { start, end } = time_of(extent.start..extent.end + CELLS_PER_BIT);
        let tone_speed = carrier
            .speeds
            .iter()
            .map(|&speed| f64::from(speed))
            .sum::<f64>()
            / carrier.speeds.len() as f64;
        Some(Self {
            start,
            end: end.min(baseband.time().end),
            speed: tone_speed * CELLS_PER_BIT as f64 / f64::from(period),
            quality,
            channel,
            bytes: verdicts.iter().map(found).collect(),
            dropouts: dropouts.into_iter().map(time_of).collect(),
        })
    }

    pub fn values(&self) -> Vec<u8> {
        self.bytes.iter().map(|found| found.byte.value).collect()
    }

    /// The number of bytes that are not in doubt.
    pub fn sound_bytes(&self) -> usize {
        self.bytes
            .iter()
            .filter(|found| found.byte.damage.is_none())
            .count()
    }

    /// The number of bytes that are just as a machine would send them.
    pub fn exemplary_bytes(&self) -> usize {
        self.bytes.iter().filter(|found| found.is_exemplary).count()
    }

    /// How good a reading this is, beside another channel's reading of the same part of the tape.
    pub(super) fn merit(&self) -> f64 {
        let tie_break = f64::from(self.quality) * (self.end - self.start) / 1000.0;
        self.sound_bytes() as f64 + tie_break
    }

    /// The share of this that falls to one `part` of the tape, less the bytes already known.
    pub(super) fn within(mut self, part: &Range<f64>, known_byte: Option<f64>) -> Option<Self> {
        // Two windows time the same byte a little differently, so it is told by its neighbour.
        let bit = 1.0 / BAUD;
        let first = known_byte
            .map_or(f64::MIN, |time| time + 5.0 * bit)
            .max(part.start - 2.0 * bit);
        self.bytes
            .retain(|found| (first..part.end).contains(&found.byte.time));
        self.dropouts
            .retain(|dropout| part.contains(&dropout.start));
        self.start = self.start.max(part.start);
        self.end = self.end.min(part.end);
        (self.start < self.end).then_some(self)
    }

    /// Appends the stretch that follows.
    pub fn absorb(&mut self, next: Self) {
        // Bytes say more about the speed and quality of a program than its leader does.
        let weight = |stretch: &Self| stretch.bytes.len() as f64 + 0.01;
        let share = weight(&next) / (weight(self) + weight(&next));
        self.speed += (next.speed - self.speed) * share;
        self.quality += (next.quality - self.quality) * share as f32;
        if share > 0.5 {
            self.channel = next.channel;
        }
        self.end = next.end;
        // Stretches are read a little beyond their ends, so both may have the same byte.
        let free = self
            .bytes
            .last()
            .map_or(f64::MIN, |last| last.byte.time + 5.0 / BAUD);
        self.bytes.extend(
            next.bytes
                .into_iter()
                .filter(|found| found.byte.time > free),
        );
        self.dropouts.extend(next.dropouts);
    }
}

/// Drops what speech or music has added at either end of a carrier. Returns the bytes that
/// remain, and the part of the carrier's `extent` that is left to them.
fn without_strays<'a>(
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
        let exemplary = group.iter().filter(|byte| byte.is_exemplary).count();
        let sound = group.iter().filter(|byte| byte.damage.is_none()).count();
        let is_substantial =
            exemplary >= 3 || sound >= MOST_STRAY_BYTES || group.len() >= 4 * MOST_STRAY_BYTES;
        let is_line = sound * 2 > group.len()
            && matches!(group, [.., last] if last.value == LINE_END && last.damage.is_none());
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

/// Of the doubtful parts of the pauses, those that are not just the carrier's edges or a leader of
/// the low tone. Low tone in the midst of the bytes is no leader, and counts.
fn real_dropouts(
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
    doubts
}
