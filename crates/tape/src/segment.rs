//! What has been read from some part of a tape, on its way to becoming a program.

use std::ops::Range;

use basic::GO;

use crate::{BAUD, Byte, Damage, FRAME_BITS, Parity};

/// Idle tone of this many seconds at a break is a leader or a trailer, not a pause between bytes.
pub(crate) const DELIBERATE_IDLE: f64 = 0.3;

pub(crate) const BYTE_SECONDS: f64 = FRAME_BITS as f64 / BAUD;

/// A place where the signal is clear, and yet the program may not be whole.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Break {
    pub time: f64,
    /// What the nearest byte is to be marked with.
    pub damage: Damage,
    /// How far it stands out from what is usual on the tape. From 1 up it is no chance.
    pub strength: f32,
}

impl Break {
    pub fn sure(time: f64, damage: Damage) -> Self {
        Self {
            time,
            damage,
            strength: f32::MAX,
        }
    }
}

/// A run of the tones, and the bytes in it, if any.
///
/// Times are on the clock of the program: where it lies backwards, they are the recording's times
/// negated, so that they still rise from its first byte to its last.
#[derive(Clone, Default)]
pub(crate) struct Segment {
    pub start: f64,
    pub end: f64,
    pub backwards: bool,
    /// Whether it was heard through a filter that lifts the treble.
    pub is_lifted: bool,
    /// The mean bit rate, as a multiple of nominal.
    pub speed: f64,
    /// Energy per bit over noise density, in dB.
    pub quality: f32,
    /// The usual amplitudes of the low tone and of the high one.
    pub level: [f32; 2],
    pub channel: usize,
    pub parity: Option<Parity>,
    pub bytes: Vec<Byte>,
    /// When the signal between bytes was too poor to rule out another byte.
    pub dropouts: Vec<Range<f64>>,
    pub breaks: Vec<Break>,
    /// When the signal fell far below its usual level, and to what share of it.
    pub dips: Vec<(Range<f64>, f32)>,
}

impl Segment {
    pub fn values(&self) -> Vec<u8> {
        self.bytes.iter().map(|byte| byte.value).collect()
    }

    /// The number of bytes that are not in doubt.
    pub fn sound_bytes(&self) -> usize {
        let bytes = self.bytes.iter();
        bytes.filter(|byte| byte.damage.is_none()).count()
    }

    /// The number of bytes that are just as a machine would send them.
    pub fn exemplary_bytes(&self) -> usize {
        self.bytes.iter().filter(|byte| byte.is_exemplary).count()
    }

    /// Whether it has bytes, and three in four of them are sound.
    pub fn reads_well(&self) -> bool {
        4 * self.sound_bytes() > 3 * self.bytes.len()
    }

    /// Whether it is so far below a `level` that it may be a ghost of something at that level.
    pub fn is_faint_beside(&self, level: [f32; 2]) -> bool {
        const FAINT: f32 = 0.25;
        let [space, mark] = [0, 1].map(|tone| self.level[tone] < FAINT * level[tone]);
        mark && (space || self.bytes.is_empty())
    }

    /// Whether the high tone is more than 12 dB below the low one.
    pub fn is_dull(&self) -> bool {
        4.0 * self.level[1] < self.level[0]
    }

    /// Whether it lies backwards, and how many octaves it is from nominal speed.
    pub fn way(&self) -> (bool, i32) {
        (self.backwards, self.speed.log2().round() as i32)
    }

    /// The length of a bit, in seconds.
    pub fn bit(&self) -> f64 {
        1.0 / (BAUD * self.speed)
    }

    /// The seconds of tone before its first byte.
    pub fn leader(&self) -> f64 {
        self.bytes.first().map_or(self.end, |first| first.time) - self.start
    }

    /// The seconds of tone from the start of its last byte.
    pub fn trailer(&self) -> f64 {
        self.end - self.bytes.last().map_or(self.start, |last| last.time)
    }

    /// The seconds between a time and one of its bytes; 0 within the byte.
    pub fn distance(&self, byte: &Byte, time: f64) -> f64 {
        let end = byte.time + FRAME_BITS as f64 * self.bit();
        (byte.time - time).max(time - end).max(0.0)
    }

    /// The index of the byte that is nearest to a time. It must have bytes.
    pub fn nearest_byte(&self, time: f64) -> usize {
        let last = self
            .bytes
            .partition_point(|byte| byte.time <= time)
            .saturating_sub(1);
        let distance = |index: usize| Some(self.distance(self.bytes.get(index)?, time));
        last + usize::from(distance(last + 1).is_some() && distance(last + 1) < distance(last))
    }

    pub fn ends_a_line(&self) -> bool {
        (self.bytes.last()).is_some_and(|byte| byte.value == GO && byte.damage.is_none())
    }

    /// Where it lies on the recording's own clock.
    pub fn on_tape(&self) -> Range<f64> {
        if self.backwards {
            -self.end..-self.start
        } else {
            self.start..self.end
        }
    }

    /// The median number of seconds from one byte to the next.
    pub fn usual_spacing(&self) -> Option<f64> {
        let mut spacings: Vec<f64> = self.spacings().collect();
        let middle = spacings.len().checked_sub(1)? / 2;
        Some(*spacings.select_nth_unstable_by(middle, f64::total_cmp).1)
    }

    /// The seconds from each byte to the next.
    pub fn spacings(&self) -> impl Iterator<Item = f64> {
        let pairs = self.bytes.windows(2);
        pairs.map(|pair| pair[1].time - pair[0].time)
    }

    /// Moves it to another clock.
    pub fn retime(&mut self, time_of: impl Fn(f64) -> f64) {
        (self.start, self.end) = (time_of(self.start), time_of(self.end));
        for byte in &mut self.bytes {
            byte.time = time_of(byte.time);
        }
        for each in &mut self.breaks {
            each.time = time_of(each.time);
        }
        let dips = self.dips.iter_mut().map(|(time, _)| time);
        for time in self.dropouts.iter_mut().chain(dips) {
            *time = time_of(time.start)..time_of(time.end);
        }
    }

    /// The share of this that falls to one `part` of the tape. `known` is the time of the nearest
    /// byte that the part before or after has already.
    pub fn within(mut self, part: &Range<f64>, known: Option<f64>) -> Option<Self> {
        // Two readings time the same byte a little differently, so it is told by its neighbour.
        let bit = self.bit();
        let mut own = part.start - bit / 2.0..part.end + bit / 2.0;
        match known {
            Some(time) if time < part.start + bit => own.start = own.start.max(time + 5.0 * bit),
            Some(time) if time > part.end - bit => own.end = own.end.min(time - 5.0 * bit),
            _ => {}
        }
        self.bytes.retain(|byte| own.contains(&byte.time));
        let is_inside = |time: &Range<f64>| time.start < part.end && part.start < time.end;
        self.dropouts.retain(is_inside);
        self.breaks.retain(|each| part.contains(&each.time));
        (self.dips).retain(|(time, _)| part.contains(&time.start) && part.contains(&time.end));
        self.start = self.start.max(part.start);
        self.end = self.end.min(part.end);
        (self.start < self.end).then_some(self)
    }

    /// Ends it at a time between two bytes, and returns the rest.
    pub fn split_off(&mut self, time: f64) -> Self {
        let bytes = self.bytes.partition_point(|byte| byte.time < time);
        let dropouts = self
            .dropouts
            .partition_point(|dropout| dropout.start < time);
        let (bytes, dropouts) = (
            self.bytes.split_off(bytes),
            self.dropouts.split_off(dropouts),
        );
        let rest = Self {
            start: time,
            bytes,
            dropouts,
            breaks: self.breaks.extract_if(.., |it| it.time >= time).collect(),
            dips: Vec::new(),
            ..*self
        };
        self.end = time;
        rest
    }

    /// Appends the segment that follows. A gap between them is a dropout.
    pub fn absorb(&mut self, next: Self) {
        // Bytes say more about the speed and quality of a program than its leader does.
        let weight = |segment: &Self| segment.bytes.len() as f64 + 0.01;
        let share = weight(&next) / (weight(self) + weight(&next));
        self.speed += (next.speed - self.speed) * share;
        self.quality += (next.quality - self.quality) * share as f32;
        if share > 0.5 {
            self.level = next.level;
        }
        self.parity = self.parity.or(next.parity);
        if next.start > self.end {
            self.dropouts.push(self.end..next.start);
        }
        self.end = next.end;
        // Segments are read a little beyond their ends, so both may have the same byte.
        let free = (self.bytes.last()).map_or(f64::MIN, |last| last.time + 5.0 * self.bit());
        let is_new = |byte: &Byte| byte.time > free;
        self.bytes.extend(next.bytes.into_iter().filter(is_new));
        self.dropouts.extend(next.dropouts);
        self.breaks.extend(next.breaks);
        self.dips.extend(next.dips);
    }
}

/// The seconds that two times have in common; negative for a gap between them.
pub(crate) fn overlap(a: &Range<f64>, b: &Range<f64>) -> f64 {
    a.end.min(b.end) - a.start.max(b.start)
}
