//! From steps in the chip's output to band-limited samples with no DC.

use blip_buf::BlipBuf;

use crate::timing::{CLOCK_HZ, FRAME_HZ};

/// The size of one step of volume. All four voices at once leave room for the filters' overshoot.
const GAIN: i32 = 440;

pub struct Speaker {
    rate: u32,
    /// Holds the steps since `start`, of which there is never much more than a frame.
    steps: BlipBuf,
    start: u64,
    pub samples: Vec<i16>,
}

impl Speaker {
    /// `BlipBuf` can make no more than 4,000 samples at once.
    const HIGHEST_RATE: u32 = 192_000;
    const LOWEST_RATE: u32 = 1_000;

    pub fn new(rate: u32, now: u64) -> Self {
        let rate = rate.clamp(Self::LOWEST_RATE, Self::HIGHEST_RATE);
        let mut steps = BlipBuf::new((f64::from(rate) / FRAME_HZ * 1.1) as u32 + 4);
        steps
            .set_rates(CLOCK_HZ, rate.into())
            .expect("the rate is in range");
        Self {
            rate,
            steps,
            start: now,
            samples: Vec::new(),
        }
    }

    pub fn rate(&self) -> u32 {
        self.rate
    }

    #[inline]
    pub fn step(&mut self, time: u64, change: i32) {
        if change != 0 {
            let added = self
                .steps
                .add_delta((time - self.start) as u32, change * GAIN);
            added.expect("the buffer holds a frame");
        }
    }

    /// Makes the samples up to `now`. Must be called at least once a frame.
    pub fn flush(&mut self, now: u64) {
        self.steps
            .end_frame((now - self.start) as u32)
            .expect("the buffer holds a frame");
        self.start = now;
        let length = self.samples.len();
        self.samples
            .resize(length + self.steps.samples_avail() as usize, 0);
        self.steps.read_samples(&mut self.samples[length..], false);
    }

    /// Goes on from another time, as after a state is restored. It must have just been flushed.
    pub fn skip_to(&mut self, now: u64) {
        self.start = now;
    }
}

impl Clone for Speaker {
    /// `BlipBuf` cannot be copied, so the copy's filters start from rest.
    fn clone(&self) -> Self {
        Self {
            samples: self.samples.clone(),
            ..Self::new(self.rate, self.start)
        }
    }
}
