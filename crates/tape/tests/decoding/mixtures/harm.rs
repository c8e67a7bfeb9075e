//! The kinds of damage, and which of them leave a clean, whole recording of other bytes.

use fastrand::Rng;

use super::original::{Original, Oscillator, Pauses, Take};
use crate::between;
use crate::synth::Sound;

/// In the order in which they befall a tape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Harm {
    /// Any length is cut out.
    Splice,
    /// The length of some whole bits is cut out.
    SpliceOfWholeBits,
    Dropout,
    /// Of noise or music.
    Burst,
    HeavyHiss,
    /// The transfer begins within the program.
    LateStart,
    /// It ends there.
    EarlyStop,
    Backwards,
    /// The file ends before its sound does.
    CutFile,
    /// Another file follows it.
    Joined,
    /// What was read is written as a fresh recording, and that is read.
    Cleaned,
}

impl Harm {
    pub const ALL: [Self; 11] = [
        Self::Splice,
        Self::SpliceOfWholeBits,
        Self::Dropout,
        Self::Burst,
        Self::HeavyHiss,
        Self::LateStart,
        Self::EarlyStop,
        Self::Backwards,
        Self::CutFile,
        Self::Joined,
        Self::Cleaned,
    ];
}

/// Why nothing in a file can show that its bytes are not those that were recorded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exemption {
    /// A splice that keeps the phase of the tone, and any rhythm that the tape has.
    SeamlessSplice,
    /// The sound begins in idle, or in 1 bits that are as good as idle.
    StartBetweenBytes,
    /// It ends between two bytes, or in a start bit, and no header says that there was more.
    StopBetweenBytes,
    /// Machine code backwards, which has lost the leader that told its ends apart.
    BackwardsWithNoLeader,
    /// Fewer than three bytes are left, which a vowel or a note could make.
    HardlyAnyBytes,
}

impl Take {
    /// Does a harm to the sound, if it is one of those that are done before there is a file.
    pub fn suffer(&mut self, harm: Harm, original: &Original, rng: &mut Rng) -> Option<Exemption> {
        let rate = f64::from(original.rate);
        let at = self.sample_near_bytes(rng);
        let (time, seconds) = (at as f64 / rate, 0.002 * 200_f64.powf(rng.f64()));
        let sound = || self.sound.clone();
        match harm {
            Harm::Splice => return self.splice(at, (seconds * 3.0 * rate) as usize, original),
            Harm::SpliceOfWholeBits => {
                let seconds = f64::from(rng.u8(1..120)) / 300.0 / original.speed;
                return self.splice(at, (seconds * rate).round() as usize, original);
            }
            Harm::Dropout => {
                self.sound = sound().dip(time, seconds, rng.choice([0.0, 0.0, 0.1]).unwrap());
            }
            Harm::Burst => {
                let burst = if rng.bool() {
                    Sound::silence(original.rate, seconds).hiss(between(-15.0, 8.0, rng), rng)
                } else {
                    Sound::music(original.rate, seconds, rng).gain(between(0.0, 9.0, rng))
                };
                self.sound = sound().with(&burst.after_silence(time));
            }
            Harm::HeavyHiss => self.sound = sound().hiss(between(11.0, 18.0, rng), rng),
            Harm::LateStart => {
                self.remove(0..at);
                return self.start_at(self.places[0]);
            }
            Harm::EarlyStop => return self.stop_at(at + 1),
            Harm::Backwards => {
                self.sound.samples.reverse();
                self.places.reverse();
            }
            Harm::CutFile | Harm::Joined | Harm::Cleaned => {}
        }
        None
    }

    /// A sample among the bytes, or just before or after them.
    pub fn sample_near_bytes(&self, rng: &mut Rng) -> usize {
        let bytes = self.starts[0] - 20.0..self.starts[self.starts.len() - 1] + 30.0;
        let mut tries = std::iter::repeat_with(|| rng.usize(..self.places.len())).take(100);
        tries
            .find(|&at| bytes.contains(&self.places[at]))
            .unwrap_or(0)
    }

    pub fn stop_at(&mut self, count: usize) -> Option<Exemption> {
        let is_backwards = self.places[0] > self.places[self.places.len() - 1];
        self.remove(count..self.places.len());
        let place = self.places[count - 1];
        if is_backwards {
            return self.start_at(place);
        }
        let is_idle = self
            .within_byte(place)
            .is_none_or(|(_, bits)| !(1.5..8.5).contains(&bits));
        is_idle.then_some(Exemption::StopBetweenBytes)
    }

    /// What is left of a byte is as good as a leader, if its first two whole bits are 1s, or
    /// if it is only the last bit or two.
    fn start_at(&self, place: f64) -> Option<Exemption> {
        let is_idle = self.within_byte(place).is_none_or(|(index, bits)| {
            bits > 7.0
                || (bits.ceil() as u32..9)
                    .take(2)
                    .all(|bit| u16::from(self.bytes[index]) << 1 >> bit & 1 == 1)
        });
        is_idle.then_some(Exemption::StartBetweenBytes)
    }

    /// Whether what is left of the leader is no longer than half as much again as the trailer.
    pub fn lacks_leader(&self) -> bool {
        let bytes = [self.starts[0], self.starts[self.starts.len() - 1] + 10.0];
        let leader = self
            .places
            .iter()
            .filter(|&&place| place < bytes[0])
            .count();
        let trailer = self
            .places
            .iter()
            .filter(|&&place| place > bytes[1])
            .count();
        2 * leader < 3 * trailer || leader < self.sound.rate as usize * 2 / 5
    }

    /// Whether fewer than three bytes begin in it, up to any `cut`.
    pub fn has_hardly_any_bytes(&self, cut: Option<usize>) -> bool {
        let places = &self.places[..cut.unwrap_or(usize::MAX).min(self.places.len())];
        let bytes: Vec<_> = places
            .iter()
            .filter_map(|&it| self.within_byte(it))
            .collect();
        let begun = bytes.chunk_by(|a, b| a.0 == b.0);
        begun
            .filter(|byte| byte.iter().any(|it| it.1 < 1.0))
            .count()
            < 3
    }

    fn remove(&mut self, samples: std::ops::Range<usize>) {
        self.sound.samples.drain(samples.clone());
        self.places.drain(samples);
    }

    /// The byte that began last before a place, and how many bits before.
    fn within_byte(&self, place: f64) -> Option<(usize, f64)> {
        let index = self
            .starts
            .partition_point(|&start| start <= place)
            .checked_sub(1)?;
        Some((index, place - self.starts[index]))
    }

    fn splice(&mut self, at: usize, length: usize, original: &Original) -> Option<Exemption> {
        let end = (at + length).min(self.places.len() - 1);
        let [from, to] = [at, end].map(|sample| self.places[sample]);
        self.remove(at..end);

        // A tape whose own phase wanders hides a greater jump. These are in cycles of the high tone.
        let hidden = match original.oscillator {
            Oscillator::Sampled => 0.5,
            _ if self.is_hissy => 0.5,
            _ if original.quality < 80.0 => 0.2 + 3500.0 / f64::from(original.rate),
            _ => 0.08,
        };
        let off_whole = |number: f64| (number - number.round()).abs();
        let keeps_phase = off_whole(8.0 * (to - from)) <= hidden;
        let [before, after] = [from, to].map(|place| self.within_byte(place));
        let is_at_line_end = |byte: Option<(usize, f64)>| {
            byte.is_none_or(|(index, _)| {
                self.bytes[index] == basic::GO || index + 1 == self.bytes.len()
            })
        };
        let keeps_rhythm = matches!(original.pauses, Pauses::Console | Pauses::Ragged(_))
            || is_at_line_end(before)
            || is_at_line_end(after)
            || before.zip(after).is_some_and(|(a, b)| {
                let beat = 9.0 + original.stop_bits;
                off_whole((a.1 - b.1) / beat) * beat < 0.6 + 0.03 * beat
            });
        (keeps_phase && keeps_rhythm).then_some(Exemption::SeamlessSplice)
    }
}
