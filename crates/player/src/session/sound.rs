//! Makes one tick's sound of whatever the console did in that tick.

use astrocade::FRAME_HZ;
use machine::{Machine, Mixer};
use serde::{Deserialize, Serialize};

/// How quickly the step at a splice dies away, and the volume follows its setting, per sample.
const EASING: f32 = 0.99;
/// The console's four sources at their loudest fill half the range.
const FULL_GAIN: f32 = 2.0;

/// Only one at the default rate can be stored.
#[derive(Serialize, Deserialize)]
#[serde(default)]
pub struct TickSound {
    #[serde(skip)]
    mixer: Mixer,
    #[serde(skip)]
    rate: u32,
    #[serde(skip)]
    samples: Vec<i16>,
    /// Frames heard in this tick. Only the last is played, so that the pitch holds at any speed.
    frames: u32,
    was_seamless: bool,
    last: f32,
    splice: f32,
    gain: f32,
    /// The fraction of a sample that silence owes.
    remainder: f64,
}

impl Default for TickSound {
    fn default() -> Self {
        Self::new(Self::DEFAULT_RATE)
    }
}

impl TickSound {
    /// The rate until a sound device says otherwise.
    pub const DEFAULT_RATE: u32 = 48_000;

    pub fn new(rate: u32) -> Self {
        Self {
            mixer: Mixer::new(rate),
            rate,
            samples: Vec::new(),
            frames: 0,
            was_seamless: false,
            last: 0.0,
            splice: 0.0,
            gain: 0.0,
            remainder: 0.0,
        }
    }

    pub fn connect(&self, machine: &mut Machine) {
        self.mixer.connect(machine.console_mut());
    }

    /// Call after each frame.
    pub fn hear(&mut self, machine: &mut Machine, hear_deck: bool) {
        self.samples.clear();
        machine.mix_sound(&mut self.mixer, hear_deck, &mut self.samples);
        self.frames += 1;
    }

    /// Makes this tick silent.
    pub fn hush(&mut self) {
        self.frames = 0;
    }

    /// The tick's sound, at a volume from 0 to 100.
    pub fn finish(&mut self, volume: u32) -> &[i16] {
        let frames = std::mem::take(&mut self.frames);
        if frames == 0 {
            let length = f64::from(self.rate) / FRAME_HZ + self.remainder;
            self.remainder = length.fract();
            self.samples.clear();
            self.samples.resize(length as usize, 0);
        }
        let is_seamless = frames == 1;
        if !(is_seamless && self.was_seamless) {
            self.splice = self.last - self.samples.first().map_or(0.0, |&first| f32::from(first));
        }
        self.was_seamless = is_seamless;
        let wanted_gain = FULL_GAIN * (volume as f32 / 100.0).powi(2);
        for sample in &mut self.samples {
            self.splice = if self.splice.abs() < 1.0 {
                0.0
            } else {
                self.splice * EASING
            };
            self.gain = wanted_gain + (self.gain - wanted_gain) * EASING;
            self.last = f32::from(*sample) + self.splice;
            *sample = (self.last * self.gain) as i16;
        }
        &self.samples
    }
}
