//! One pass through the audio, with one tuning or several.

use std::ops::Range;

use crate::audio::Audio;
use crate::demodulate::{Demodulator, Heard};
use crate::{Cause, Item, limits};

/// A slice of work reads about this many samples, which takes a few milliseconds in any format.
const SLICE_SAMPLES: usize = 1 << 16;

/// The high tone needs this many samples a second, at nominal speed.
const LOWEST_RATE: f64 = 5000.0;

/// What a demodulator listens for.
#[derive(Clone, Copy)]
pub(crate) enum Tuning {
    /// It takes this speed for nominal. It covers less than an octave of speeds, and hears
    /// another octave if it is told a false sample rate.
    Speed(f64),
    /// It lifts the treble, to find a leader that is duller than the tape's rumble.
    Lifted,
}

pub(crate) struct Pass {
    pub audio: Audio,
    demodulators: Vec<(f64, Demodulator)>,
    /// The part of the recording to listen to.
    part: Range<f64>,
    /// When the first block in that part began.
    origin: Option<f64>,
    is_at_end: bool,
}

impl Pass {
    pub fn new(item: &Item, tunings: &[Tuning], part: Range<f64>) -> Result<Self, Cause> {
        let audio = Audio::open(item, 0.0)?;
        let rate = f64::from(audio.rate());
        let demodulator = |tuning: &Tuning| {
            let (speed, is_lifted) = match *tuning {
                Tuning::Speed(speed) => (speed, false),
                Tuning::Lifted => (1.0, true),
            };
            let tuned = || Demodulator::new(rate / speed, audio.channels(), is_lifted);
            (rate / speed >= LOWEST_RATE).then(|| (speed, tuned()))
        };
        Ok(Self {
            demodulators: tunings.iter().filter_map(demodulator).collect(),
            audio,
            part,
            origin: None,
            is_at_end: false,
        })
    }

    /// Does a slice of the work, and says whether there is more.
    pub fn advance(&mut self) -> Result<bool, Cause> {
        let mut samples = 0;
        while samples < SLICE_SAMPLES {
            let mut demodulators = self.demodulators.iter_mut().map(|(_, each)| each);
            if let Some(busy) = demodulators.find(|each| each.has_work()) {
                busy.work();
                return Ok(true);
            }
            if self.is_at_end {
                return Ok(false);
            }
            samples += self.take_block();
        }
        if self.audio.seconds() > f64::from(limits::HOURS * 3600) {
            let message = format!("the recording is longer than {} hours", limits::HOURS);
            return Err(Cause::BeyondLimit(message));
        }
        Ok(true)
    }

    /// When the clocks of the demodulators began.
    pub fn origin(&self) -> f64 {
        self.origin.unwrap_or(0.0)
    }

    /// What each demodulator heard, with the speed that it took for nominal.
    pub fn finish(self) -> impl Iterator<Item = (f64, Heard)> {
        (self.demodulators.into_iter()).map(|(speed, demodulator)| (speed, demodulator.finish()))
    }

    /// Hands the next block to the demodulators, and says how many samples it had.
    fn take_block(&mut self) -> usize {
        let now = self.audio.seconds();
        let demodulators = self.demodulators.iter_mut().map(|(_, each)| each);
        let Some(block) = self.audio.next_block().filter(|_| now < self.part.end) else {
            demodulators.for_each(Demodulator::flush);
            self.is_at_end = true;
            return 0;
        };
        if now >= self.part.start {
            self.origin.get_or_insert(now);
            demodulators.for_each(|each| each.push(block));
        }
        block.len() * block[0].len().max(1)
    }
}
