//! The kinds of damage.

use fastrand::Rng;

use super::original::{Original, Take};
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

impl Take {
    /// Does a harm to the sound, if it is one of those that are done before there is a file.
    pub fn suffer(&mut self, harm: Harm, original: &Original, rng: &mut Rng) {
        let rate = f64::from(original.rate);
        let at = self.sample_near_bytes(rng);
        let (time, seconds) = (at as f64 / rate, 0.002 * 200_f64.powf(rng.f64()));
        let sound = || self.sound.clone();
        match harm {
            Harm::Splice => self.splice(at, (seconds * 3.0 * rate) as usize),
            Harm::SpliceOfWholeBits => {
                let seconds = f64::from(rng.u8(1..120)) / 300.0 / original.speed;
                self.splice(at, (seconds * rate).round() as usize);
            }
            Harm::Dropout => {
                let share = rng.choice([0.0, 0.0, 0.1]).unwrap();
                self.sound = sound().dip(time, seconds, share);
                let end = self.places.get(at + (seconds * rate) as usize);
                if share == 0.0 {
                    self.hole = self.places[at]..*end.unwrap_or(&f64::MAX);
                }
            }
            Harm::Burst => {
                let burst = if rng.bool() {
                    Sound::silence(original.rate, seconds).hiss(between(-15.0, 8.0, rng), rng)
                } else {
                    Sound::music(original.rate, seconds, rng).gain(between(0.0, 9.0, rng))
                };
                self.sound = sound().with(&burst.after_silence(time));
            }
            Harm::HeavyHiss => {
                self.quality = between(11.0, 18.0, rng);
                self.sound = sound().hiss(self.quality, rng);
            }
            Harm::LateStart => self.remove(0..at),
            Harm::EarlyStop => self.stop_at(at + 1),
            Harm::Backwards => {
                self.sound.samples.reverse();
                self.places.reverse();
            }
            Harm::CutFile | Harm::Joined | Harm::Cleaned => {}
        }
    }

    /// A sample among the bytes, or just before or after them.
    pub fn sample_near_bytes(&self, rng: &mut Rng) -> usize {
        let bytes = self.starts[0] - 20.0..self.starts[self.starts.len() - 1] + 30.0;
        let mut tries = std::iter::repeat_with(|| rng.usize(..self.places.len())).take(100);
        tries
            .find(|&at| bytes.contains(&self.places[at]))
            .unwrap_or(0)
    }

    pub fn stop_at(&mut self, count: usize) {
        self.remove(count..self.places.len());
    }

    pub fn is_backwards(&self) -> bool {
        self.places.first() > self.places.last()
    }

    fn remove(&mut self, samples: std::ops::Range<usize>) {
        self.sound.samples.drain(samples.clone());
        self.places.drain(samples);
    }

    fn splice(&mut self, at: usize, length: usize) {
        self.remove(at..(at + length).min(self.places.len() - 1));
    }
}
