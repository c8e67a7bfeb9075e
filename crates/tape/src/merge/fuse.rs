//! Makes one reading out of two that are on the same clock.

use std::array::from_fn;
use std::ops::Range;

use super::align::Anchor;
use crate::segment::{Break, DELIBERATE_IDLE, Segment, overlap};
use crate::{Byte, Damage, FRAME_BITS};

/// No one reading of a bit is trusted beyond these odds, so two clear ones that differ make a doubt.
const MOST_TRUST: f32 = 14.0;

/// Bytes that begin within this many bits of each other are readings of the same byte.
const SAME_BYTE: f64 = 2.5;

/// Two readings, and what comes of them.
pub(super) struct Fusion {
    pub segment: Segment,
    /// The share of the bytes that agree, where both readings could hear.
    pub agreement: f64,
    /// The number of places in which both are clear, and differ.
    pub conflicts: usize,
}

/// One of the two readings.
struct Witness<'a> {
    segment: &'a Segment,
    /// When it cannot say whether there is a byte, in order.
    blind: Vec<Range<f64>>,
}

/// What a reading of a byte is worth.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Trust {
    Damaged,
    /// Its bits are clear, but may be framed wrongly.
    BesideDropout,
    Sound,
}

impl<'a> Witness<'a> {
    fn of(segment: &'a Segment) -> Self {
        let bit = segment.bit();
        let mut blind: Vec<Range<f64>> = Vec::new();
        let dropouts = (segment.dropouts.iter()).map(|time| time.start - bit..time.end + bit);
        let (before, after) = (f64::MIN..segment.start + bit, segment.end - bit..f64::MAX);
        for time in [before].into_iter().chain(dropouts).chain([after]) {
            match blind.last_mut() {
                Some(last) if time.start <= last.end => last.end = last.end.max(time.end),
                _ => blind.push(time),
            }
        }
        Self { segment, blind }
    }

    fn blind_in(&self, time: Range<f64>) -> impl Iterator<Item = Range<f64>> {
        let first = self.blind.partition_point(|blind| blind.end <= time.start);
        (self.blind[first..].iter())
            .take_while(move |blind| blind.start < time.end)
            .map(move |blind| blind.start.max(time.start)..blind.end.min(time.end))
    }

    fn hears(&self, time: Range<f64>) -> bool {
        self.blind_in(time).next().is_none()
    }

    fn frame_of(&self, byte: &Byte) -> Range<f64> {
        byte.time..byte.time + FRAME_BITS as f64 * self.segment.bit()
    }

    fn trust(&self, byte: &Byte) -> Trust {
        let Range { start, end } = self.frame_of(byte);
        match byte.damage {
            Some(_) => Trust::Damaged,
            None if self.hears(start - (end - start)..end) => Trust::Sound,
            None => Trust::BesideDropout,
        }
    }
}

pub(super) fn fuse(a: &Segment, b: &Segment, anchors: &[Anchor]) -> Fusion {
    let sides = [Witness::of(a), Witness::of(b)];
    let news = independence(a, b, anchors);
    let bit = a.bit();
    let mut bytes: Vec<Byte> = Vec::new();
    let mut conflicts = 0;
    let mut breaks = [a.breaks.clone(), b.breaks.clone()];
    let mut from = (0, 0);
    for &(i, j) in anchors.iter().chain(&[(a.bytes.len(), b.bytes.len())]) {
        let gaps = [&a.bytes[from.0..i], &b.bytes[from.1..j]];
        let times = || gaps.into_iter().flatten().map(|byte| byte.time);
        if let Some((first, last)) = times().reduce(f64::min).zip(times().reduce(f64::max)) {
            let time = first..last + FRAME_BITS as f64 * bit;
            let is_near = |it: &Break| {
                let reach = DELIBERATE_IDLE / a.speed;
                it.damage != Damage::Direction
                    && (time.start - reach..time.end + reach).contains(&it.time)
            };
            let is_spotless = [0, 1].map(|side| {
                gaps[side].iter().all(|byte| byte.damage.is_none())
                    && sides[side].hears(time.clone())
                    && !(gaps[side].len() < gaps[1 - side].len()
                        && breaks[side].iter().any(is_near))
            });
            // A break is mended only by a reading that has the bytes that it took.
            for side in [0, 1] {
                if is_spotless[1 - side] && gaps[side].len() < gaps[1 - side].len() {
                    breaks[side].retain(|it| !is_near(it));
                }
            }
            match is_spotless {
                [true, false] => bytes.extend(gaps[0]),
                [false, true] => bytes.extend(gaps[1]),
                [both, _] => {
                    conflicts += usize::from(both);
                    bytes.extend(settle(gaps, &sides, news));
                }
            }
        }
        bytes.extend((a.bytes.get(i).zip(b.bytes.get(j))).map(|(x, y)| weigh(x, y, news)));
        from = (i + 1, j + 1);
    }

    let (start, end) = (a.start.min(b.start), a.end.max(b.end));
    let dropouts = (sides[0].blind.iter())
        .flat_map(|blind| sides[1].blind_in(blind.clone()))
        .filter(|time| start < time.start && time.end < end);
    let better = if b.sound_bytes() > a.sound_bytes() {
        b
    } else {
        a
    };
    let heard_by_both = |side: usize| {
        let bytes = sides[side].segment.bytes.iter();
        bytes
            .filter(|byte| sides[1 - side].hears(sides[side].frame_of(byte)))
            .count()
    };
    Fusion {
        segment: Segment {
            start,
            end,
            backwards: a.backwards,
            is_lifted: better.is_lifted,
            speed: a.speed,
            quality: a.quality.max(b.quality),
            level: better.level,
            channel: better.channel,
            parity: better.parity,
            bytes,
            dropouts: dropouts.collect(),
            breaks: breaks.concat(),
            dips: Vec::new(),
        },
        agreement: anchors.len() as f64 / heard_by_both(0).max(heard_by_both(1)).max(1) as f64,
        conflicts,
    }
}

/// The bytes between two anchors, where neither reading can simply be taken.
fn settle(gaps: [&[Byte]; 2], sides: &[Witness; 2], news: f32) -> Vec<Byte> {
    let bit = sides[0].segment.bit();
    let mut bytes = Vec::new();
    for (side, other) in [(0, 1), (1, 0)] {
        for byte in gaps[side] {
            let (time, trust) = (sides[side].frame_of(byte), sides[side].trust(byte));
            let next = gaps[other].partition_point(|reading| reading.time < time.start);
            let near = &gaps[other][next.saturating_sub(1)..gaps[other].len().min(next + 1)];
            let shared_bits =
                |reading: &Byte| overlap(&time, &sides[other].frame_of(reading)) / bit;
            let reading = (near
                .iter()
                .filter(|reading| shared_bits(reading) > SAME_BYTE))
            .max_by(|x, y| shared_bits(x).total_cmp(&shared_bits(y)));
            let questioned = byte.questioned();
            let is_beyond_doubt = |side: usize, byte: &Byte| {
                sides[side].trust(byte) == Trust::Sound && byte.weakest() >= MOST_TRUST
            };
            bytes.extend(match reading {
                Some(twin)
                    if shared_bits(twin) > FRAME_BITS as f64 - SAME_BYTE
                        && (trust == sides[other].trust(twin)
                            || !is_beyond_doubt(side, byte) && !is_beyond_doubt(other, twin)) =>
                {
                    (side == 0).then(|| weigh(byte, twin, news))
                }
                Some(reading) if trust != sides[other].trust(reading) => {
                    (trust > sides[other].trust(reading)).then_some(*byte)
                }
                // They frame the bits differently, and nothing says which is right.
                Some(_) => (side == 0).then_some(questioned),
                None if sides[other].hears(time) => (trust == Trust::Sound).then_some(questioned),
                None => Some(*byte),
            });
        }
    }
    bytes.sort_by(|x, y| x.time.total_cmp(&y.time));
    bytes
}

/// One byte from two readings of it. `news` is the share of the weaker one that is fresh evidence.
fn weigh(x: &Byte, y: &Byte, news: f32) -> Byte {
    // A guess at the edge of a hole must not cast doubt on a clear reading of the same value.
    if x.value == y.value && x.damage.is_none() != y.damage.is_none() {
        let sound = if x.damage.is_none() { x } else { y };
        let mut byte = sound.reheard(x.value, sound.certainty());
        byte.time = x.time;
        return byte;
    }
    let odds = [x, y].map(|byte| byte.certainty_of(x.value));
    let mut certainty: [f32; FRAME_BITS] = from_fn(|bit| {
        let [one, other] = [odds[0][bit], odds[1][bit]];
        if one * other < 0.0 {
            one.clamp(-MOST_TRUST, MOST_TRUST) + other.clamp(-MOST_TRUST, MOST_TRUST)
        } else if one.abs() < other.abs() {
            other + news * one
        } else {
            one + news * other
        }
    });
    let mut value = x.value;
    for (bit, odds) in certainty[1..=8].iter_mut().enumerate() {
        value ^= u8::from(*odds < 0.0) << bit;
        *odds = odds.abs();
    }
    let mut byte = x.reheard(value, certainty);
    byte.is_exemplary |= y.is_exemplary;
    byte
}

/// How far the noise of two readings is their own, from 0 to 1. Noise that is on the tape itself
/// comes again in each take and on each channel, and must not be counted twice.
fn independence(a: &Segment, b: &Segment, anchors: &[Anchor]) -> f32 {
    let pairs = || {
        anchors.iter().flat_map(|&(i, j)| {
            let [x, y] = [a.bytes[i], b.bytes[j]].map(|byte| byte.certainty());
            x.into_iter()
                .zip(y)
                .map(|(x, y)| (f64::from(x), f64::from(y)))
        })
    };
    let count = (anchors.len() * FRAME_BITS) as f64;
    let mean = |of: fn((f64, f64)) -> f64| pairs().map(of).sum::<f64>() / count;
    let (x, y) = (mean(|(x, _)| x), mean(|(_, y)| y));
    let spread = ((mean(|(x, _)| x * x) - x * x) * (mean(|(_, y)| y * y) - y * y)).sqrt();
    if spread > 0.0 {
        (1.0 - (mean(|(x, y)| x * y) - x * y) / spread).clamp(0.0, 1.0) as f32
    } else {
        0.0
    }
}
