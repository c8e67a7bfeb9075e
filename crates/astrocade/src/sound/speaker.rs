//! From steps in the chip's output to band-limited samples with no DC.
//!
//! Each step adds a low-pass filter's impulse response, placed to a fraction of a sample, to a
//! buffer of slopes. Summing the slopes, with a leak, gives the sound. Noise makes some 14,000
//! steps a second, so the work is laid out in aligned groups that compile to vector instructions.

use std::f64::consts::PI;
use std::sync::LazyLock;

use crate::timing::CLOCK_HZ;

/// The size of one step of volume. All four voices at once leave room for the filters' overshoot.
const GAIN: f64 = 440.0;
/// The filter is a sinc under a Blackman window of this many samples,
const WIDTH: usize = 16;
/// which cuts off at this fraction of the sample rate.
const CUTOFF: f64 = 0.45;
/// What is left of the level after a sample: a high-pass filter at 15 Hz, for 48 kHz.
const LEAK: f32 = 1.0 - 1.0 / 512.0;

const GROUP: usize = 4;
/// The samples that a step anywhere in a group can reach.
const REACH: usize = WIDTH + GROUP;
/// Places are counted in samples, with this many bits after the point.
const FRACTION_BITS: u32 = 32;
/// The table has a response for every 64th of a sample. Between them it is interpolated.
const PHASE_BITS: u32 = 6;
const PHASES: usize = GROUP << PHASE_BITS;

/// The response to a step at each phase of a group, and at the start of the next.
static RESPONSES: LazyLock<[[f32; REACH]; PHASES + 1]> = LazyLock::new(|| {
    std::array::from_fn(|phase| {
        let middle = (WIDTH / 2) as f64 + phase as f64 / f64::from(1 << PHASE_BITS);
        std::array::from_fn(|sample| (GAIN * impulse(sample as f64 - middle)) as f32)
    })
});

/// The filter's response, so many samples from its middle.
fn impulse(distance: f64) -> f64 {
    let angle = 2.0 * PI * distance / WIDTH as f64;
    if angle.abs() >= PI {
        0.0
    } else if distance == 0.0 {
        2.0 * CUTOFF
    } else {
        let window = 0.42 + 0.5 * angle.cos() + 0.08 * (2.0 * angle).cos();
        window * (2.0 * PI * CUTOFF * distance).sin() / (PI * distance)
    }
}

#[derive(Clone)]
pub struct Sampler {
    rate: u32,
    responses: &'static [[f32; REACH]; PHASES + 1],
    samples_per_clock: u64,
    /// The slopes of the samples that are still to be made.
    slopes: Vec<f32>,
    /// A time, and its place among the slopes.
    start: (u64, u64),
    level: f32,
    pub samples: Vec<i16>,
}

impl Sampler {
    const HIGHEST_RATE: u32 = 768_000;
    const LOWEST_RATE: u32 = 1_000;

    pub fn new(rate: u32, now: u64) -> Self {
        let rate = rate.clamp(Self::LOWEST_RATE, Self::HIGHEST_RATE);
        Self {
            rate,
            responses: &RESPONSES,
            samples_per_clock: (f64::from(rate) / CLOCK_HZ * (1_u64 << FRACTION_BITS) as f64)
                .round() as u64,
            // Room for a fiftieth of a second, which is more than a frame.
            slopes: vec![0.0; rate as usize / 50 + 2 * REACH],
            start: (now, 0),
            level: 0.0,
            samples: Vec::new(),
        }
    }

    pub fn rate(&self) -> u32 {
        self.rate
    }

    fn place(&self, time: u64) -> u64 {
        self.start.1 + (time - self.start.0) * self.samples_per_clock
    }

    #[inline(always)]
    pub fn step(&mut self, time: u64, change: i32) {
        const BETWEEN_BITS: u32 = FRACTION_BITS - PHASE_BITS;
        let place = self.place(time);
        let phase = (place >> BETWEEN_BITS) as usize;
        let between =
            (place as i32 & ((1 << BETWEEN_BITS) - 1)) as f32 / (1 << BETWEEN_BITS) as f32;
        let (of_earlier, of_later) = (change as f32 * (1.0 - between), change as f32 * between);
        let (earlier, later) = (
            self.responses[phase % PHASES],
            self.responses[phase % PHASES + 1],
        );
        let slopes = &mut self.slopes[phase / PHASES * GROUP..][..REACH];
        for sample in 0..REACH {
            slopes[sample] += earlier[sample] * of_earlier + later[sample] * of_later;
        }
    }

    /// Makes the samples up to `now`. Must be called at least once a frame.
    pub fn flush(&mut self, now: u64) {
        let place = self.place(now);
        let count = (place >> FRACTION_BITS) as usize;
        self.start = (now, place - ((count as u64) << FRACTION_BITS));

        let mut level = self.level;
        let (pairs, odd) = self.slopes[..count].as_chunks_mut();
        for [first, second] in pairs {
            // Two at a time, since each sum has to wait for the one before.
            (*first, *second) = (
                level * LEAK + *first,
                level * (LEAK * LEAK) + (*first * LEAK + *second),
            );
            level = *second;
        }
        for last in odd {
            level = level * LEAK + *last;
            *last = level;
        }
        // A level left to die away would become a subnormal number, which is slow.
        self.level = if level.abs() < 0.01 { 0.0 } else { level };
        self.samples.extend(
            self.slopes[..count]
                .iter()
                .map(|&level| nearest_sample(level)),
        );
        self.slopes.copy_within(count..count + REACH, 0);
        self.slopes[REACH..count + REACH].fill(0.0);
    }

    /// Goes on from another time, as after a state is restored. It must have just been flushed.
    pub fn skip_to(&mut self, now: u64) {
        self.start.0 = now;
    }
}

/// Adding 1.5 × 2²³ leaves the nearest integer in a float's low bits. Unlike a cast, that compiles
/// to vector instructions.
fn nearest_sample(level: f32) -> i16 {
    (level.clamp(i16::MIN.into(), i16::MAX.into()) + 12_582_912.0).to_bits() as i16
}
