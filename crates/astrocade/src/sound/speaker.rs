//! From steps in the chip's output to band-limited samples with no DC.
//!
//! Each step adds a low-pass filter's impulse response, placed to a fraction of a sample, to a
//! buffer of slopes. Summing the slopes, with a leak, gives the sound. Noise makes some 14,000
//! steps a second, so the work is laid out in groups of four samples, which are one vector each.

use std::array::from_fn;
use std::f64::consts::PI;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use wide::f32x4;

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
/// The groups that a step anywhere in a group can reach.
const REACH: usize = WIDTH / GROUP + 1;
/// Places are counted in samples, with this many bits after the point.
const FRACTION_BITS: u32 = 32;
/// The table has a response for every 64th of a sample. Between them it is interpolated.
const PHASE_BITS: u32 = 6;
const PHASES: usize = 1 << PHASE_BITS;

/// The response to a step at one phase of a sample, and how much it grows by the next phase. Each
/// has zeros on both sides, so that it can be shifted to any sample of a group.
type Response = [[f32; (REACH + 1) * GROUP]; 2];

static RESPONSES: LazyLock<[Response; PHASES]> = LazyLock::new(|| {
    let at = |phase: usize, sample: usize| {
        let middle = (GROUP + WIDTH / 2) as f64 + phase as f64 / PHASES as f64;
        (GAIN * impulse(sample as f64 - middle)) as f32
    };
    from_fn(|phase| {
        [
            from_fn(|n| at(phase, n)),
            from_fn(|n| at(phase + 1, n) - at(phase, n)),
        ]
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

/// What the sound so far leaves to the samples that follow: the ringing of the filters, and the
/// fraction of a sample that has passed.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct SoundTail {
    slopes: [[f32; GROUP]; REACH],
    fraction: u32,
    level: f32,
}

#[derive(Clone)]
pub struct Sampler {
    rate: u32,
    responses: &'static [Response; PHASES],
    samples_per_clock: u64,
    /// The slopes of the samples that are still to be made.
    slopes: Vec<f32x4>,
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
            slopes: vec![f32x4::ZERO; rate as usize / 50 / GROUP + 2 * REACH],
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

    /// The output changes by so much.
    pub fn step(&mut self, time: u64, change: i32) {
        self.wave(time, change).flip(0);
    }

    /// A square wave, from `time` on, whose first flip changes the output by so much.
    #[inline(always)]
    pub fn wave(&mut self, time: u64, change: i32) -> Wave<'_> {
        Wave {
            start: self.place(time),
            samples_per_clock: self.samples_per_clock,
            change: f32x4::splat(change as f32),
            responses: self.responses,
            slopes: &mut self.slopes,
        }
    }

    /// Makes the samples up to `now`. Must be called at least once a frame.
    pub fn flush(&mut self, now: u64) {
        let place = self.place(now);
        let count = (place >> FRACTION_BITS) as usize;
        self.start = (now, place - ((count as u64) << FRACTION_BITS));

        let mut levels = f32x4::splat(self.level);
        for group in &mut self.slopes[..count / GROUP] {
            levels = sum_group(levels, *group);
            *group = levels;
        }
        let mut level = levels.to_array()[GROUP - 1];
        let slopes: &mut [f32] = bytemuck::cast_slice_mut(&mut self.slopes);
        for slope in &mut slopes[count / GROUP * GROUP..count] {
            level = level * LEAK + *slope;
            *slope = level;
        }
        // A level left to die away would become a subnormal number, which is slow.
        self.level = if level.abs() < 0.01 { 0.0 } else { level };
        self.samples
            .extend(slopes[..count].iter().map(|&level| nearest_sample(level)));
        let reach = REACH * GROUP;
        slopes.copy_within(count..count + reach, 0);
        slopes[reach..count + reach].fill(0.0);
    }

    /// Goes on from another time, as after a state is restored. It must have just been flushed.
    pub fn skip_to(&mut self, now: u64) {
        self.start.0 = now;
    }

    /// It must have just been flushed.
    pub fn tail(&self) -> SoundTail {
        SoundTail {
            slopes: from_fn(|group| self.slopes[group].to_array()),
            fraction: self.start.1 as u32,
            level: self.level,
        }
    }

    /// It must have just been flushed.
    pub fn set_tail(&mut self, tail: &SoundTail) {
        self.slopes[..REACH].copy_from_slice(&tail.slopes.map(f32x4::new));
        (self.start.1, self.level) = (tail.fraction.into(), tail.level);
    }
}

/// One voice, on its way into the slopes.
pub struct Wave<'a> {
    start: u64,
    samples_per_clock: u64,
    change: f32x4,
    responses: &'static [Response; PHASES],
    slopes: &'a mut [f32x4],
}

impl Wave<'_> {
    /// Flips so many T-states after its start.
    #[inline(always)]
    pub fn flip(&mut self, after: u32) {
        const BETWEEN: u32 = 1 << (FRACTION_BITS - PHASE_BITS);
        let place = self.start + u64::from(after) * self.samples_per_clock;
        let phase = (place / u64::from(BETWEEN)) as usize;
        let between = f32x4::splat((place as u32 % BETWEEN) as f32 / BETWEEN as f32);
        let (group, shift) = (phase / PHASES / GROUP, phase / PHASES % GROUP);
        let [response, growth] = self.responses[phase % PHASES]
            .each_ref()
            .map(|all| all[GROUP - shift..].as_chunks::<GROUP>().0);
        for (n, slopes) in self.slopes[group..group + REACH].iter_mut().enumerate() {
            *slopes += (f32x4::new(growth[n]) * between + f32x4::new(response[n])) * self.change;
        }
        self.change = -self.change;
    }
}

/// The levels of a group, from its slopes and the levels of the group before. Taken one by one,
/// each sum would have to wait for the last.
#[inline(always)]
fn sum_group(before: f32x4, slopes: f32x4) -> f32x4 {
    const KEPT: [f32; 2 * GROUP] = [
        0.0,
        0.0,
        0.0,
        1.0,
        LEAK,
        LEAK * LEAK,
        LEAK * LEAK * LEAK,
        LEAK * LEAK * LEAK * LEAK,
    ];
    // What is left at each sample of a value that came so many before the last.
    let left_of =
        |value: f32, age: usize| f32x4::splat(value) * f32x4::new(from_fn(|n| KEPT[age + n]));
    let ([.., level], [a, b, c, d]) = (before.to_array(), slopes.to_array());
    left_of(d, 0) + left_of(c, 1) + left_of(b, 2) + left_of(a, 3) + left_of(level, 4)
}

/// Adding 1.5 × 2²³ leaves the nearest integer in a float's low bits. Unlike a cast, that compiles
/// to vector instructions.
fn nearest_sample(level: f32) -> i16 {
    (level.clamp(i16::MIN.into(), i16::MAX.into()) + 12_582_912.0).to_bits() as i16
}
