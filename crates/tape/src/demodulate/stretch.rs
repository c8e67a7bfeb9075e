//! Reads one carrier from end to end.

use std::ops::Range;

use super::baseband::Baseband;
use super::carrier::Carrier;
use super::framing::{Framing, mute_low_leaders};
use super::levels::{Levels, Survey};
use super::spectrum::HOP;
use super::tones::{CELLS_PER_BIT, Tones};
use super::verdict::{Evidence, Verdict};
use crate::{BAUD, Byte};

/// Below this quality, in dB, a carrier is something else that happens to fall near the tones.
const POOREST_QUALITY: f32 = 5.0;

/// Idle of this many cells sets a program apart from stray sounds at its ends.
const GUARD_CELLS: usize = 45 * CELLS_PER_BIT;

/// An unbroken run of the tones, and the bytes in it, if any.
pub(crate) struct Stretch {
    pub start: f64,
    pub end: f64,
    /// The mean bit rate, as a multiple of nominal.
    pub speed: f64,
    /// Energy per bit over noise density, in dB.
    pub quality: f32,
    pub channel: usize,
    pub bytes: Vec<Byte>,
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
        let tones = Tones::filter(baseband, carrier);
        let anchor = known_byte.and_then(|time| tones.cell_at(time));

        // A rough reading shows which bits are which, and so how to weigh them for the real one.
        let mut odds = Vec::new();
        Levels::blind(&tones).weigh(&tones, &mut odds);
        mute_low_leaders(&mut odds);
        let period = Framing::best_period(&odds);
        let survey = Survey::of(&tones, &odds, &Framing::find(&odds, period, anchor));
        let quality = survey.quality();
        if quality < POOREST_QUALITY {
            return None;
        }
        let levels = Levels::learned(&tones, &survey);
        levels.weigh(&tones, &mut odds);
        mute_low_leaders(&mut odds);
        let framing = Framing::find(&odds, period, anchor);

        let evidence = Evidence {
            tones: &tones,
            levels: &levels,
            odds: &odds,
            framing: &framing,
        };
        let verdicts = Vec::from_iter(framing.starts.iter().map(|&start| evidence.judge(start)));
        let (kept, extent) = without_strays(&verdicts, tones.len());
        let bytes = kept.iter().map(|verdict| Byte {
            value: verdict.value,
            time: tones.time_of(verdict.start),
            damage: verdict.damage,
        });

        let time_of_frame = |frame: usize| {
            let time = baseband.time();
            (time.start + (frame * HOP) as f64 / baseband.rate()).min(time.end)
        };
        let start = time_of_frame(carrier.first_frame).max(tones.time_of(extent.start));
        let end = time_of_frame(carrier.first_frame + carrier.speeds.len())
            .min(tones.time_of(extent.end));
        // Where the carrier merely begins or ends, nothing is lost.
        let edge = 1.5 * HOP as f64 / baseband.rate();
        let dropouts = (evidence.dropouts().into_iter())
            .map(|cells| tones.time_of(cells.start)..tones.time_of(cells.end))
            .filter(|time| time.start > start + edge && time.end < end - edge);
        let tone_speed = carrier
            .speeds
            .iter()
            .map(|&speed| f64::from(speed))
            .sum::<f64>()
            / carrier.speeds.len() as f64;
        (start < end).then(|| Self {
            start,
            end,
            speed: tone_speed * CELLS_PER_BIT as f64 / f64::from(period),
            quality,
            channel,
            bytes: bytes.collect(),
            dropouts: dropouts.collect(),
        })
    }

    /// The number of bytes that are not in doubt.
    pub fn sound_bytes(&self) -> usize {
        self.bytes
            .iter()
            .filter(|byte| byte.damage.is_none())
            .count()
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
            .retain(|byte| (first..part.end).contains(&byte.time));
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
            .map_or(f64::MIN, |last| last.time + 5.0 / BAUD);
        self.bytes
            .extend(next.bytes.into_iter().filter(|byte| byte.time > free));
        self.dropouts.extend(next.dropouts);
    }
}

/// Drops what speech or noise just outside the carrier has added at either end. Returns the bytes
/// that remain, and the cells that are left to them.
fn without_strays(all: &[Verdict], cells: usize) -> (&[Verdict], Range<usize>) {
    let is_stray = |group: &[Verdict]| {
        let genuine = group
            .iter()
            .filter(|byte| byte.damage.is_none() && byte.opens_well);
        genuine.count() * 2 <= group.len()
    };
    let groups = || all.chunk_by(|a, b| b.start - a.start < GUARD_CELLS);
    let mut kept = 0..all.len();
    // A group that no idle separates from the outside, but idle does from the rest.
    if let Some(first) = groups().next()
        && first[0].start < GUARD_CELLS
        && first[first.len() - 1].start + GUARD_CELLS
            < all.get(first.len()).map_or(cells, |next| next.start)
        && is_stray(first)
    {
        kept.start = first.len();
    }
    if let Some(last) = groups().next_back()
        && last[last.len() - 1].start + GUARD_CELLS > cells
        && last[0].start > GUARD_CELLS
        && last.len() < all.len()
        && is_stray(last)
    {
        kept.end = (all.len() - last.len()).max(kept.start);
    }
    let is_noise = |byte: &Verdict| byte.damage.is_some() && !byte.opens_well;
    while !kept.is_empty() && all[kept.start].start < GUARD_CELLS && is_noise(&all[kept.start]) {
        kept.start += 1;
    }
    while !kept.is_empty()
        && all[kept.end - 1].start + GUARD_CELLS > cells
        && is_noise(&all[kept.end - 1])
    {
        kept.end -= 1;
    }
    let from = kept
        .start
        .checked_sub(1)
        .map_or(0, |stray| all[stray].start + 10 * CELLS_PER_BIT);
    let to = all.get(kept.end).map_or(cells, |stray| stray.start);
    (&all[kept], from..to)
}
