//! The I/O chip's sound: three square waves from one master oscillator, with vibrato and noise.
//!
//! | Port    | Holds                                                                       |
//! |---------|-----------------------------------------------------------------------------|
//! | $10     | the master oscillator's divisor                                             |
//! | $11-$13 | the divisors of tones A, B and C                                            |
//! | $14     | bits 7-6: vibrato speed; bits 5-0: its depth                                |
//! | $15     | bits 3-0: volume C; bit 4: noise modulates, not vibrato; bit 5: noise heard |
//! | $16     | bits 3-0: volume A; bits 7-4: volume B                                      |
//! | $17     | the mask of the noise that modulates; bits 7-4 are also its volume          |
//!
//! Everything counts the Z80's clock. Rather than step it, the chip works out when each output next
//! flips. The mix is a plain sum, so every voice reports its own steps to the [`Sampler`].

mod counters;
mod speaker;

use serde::{Deserialize, Serialize};

use counters::{Master, Noise, Tone};
pub use speaker::{Sampler, SoundTail};

const MASTER: usize = 0;
const TONE_A: usize = 1;
const VIBRATO: usize = 4;
const VOLUME_C: usize = 5;
const VOLUME_AB: usize = 6;
const NOISE_MASK: usize = 7;

const NOISE_MODULATES: u8 = 0x10;
const NOISE_IS_HEARD: u8 = 0x20;

/// T-states in a period of the slow clock, which steps the noise and the vibrato's counter.
const SLOW_PERIOD: u32 = 64;
/// T-states in each half of the fastest vibrato.
const VIBRATO_HALF: u32 = SLOW_PERIOD << 9;
/// T-states in which the vibrato's 13-bit counter goes round.
const DIVIDER_PERIOD: u32 = SLOW_PERIOD << 13;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SoundChip {
    registers: [u8; 8],
    master: Master,
    tones: [Tone; 3],
    noise: Noise,
    /// The slow clock's prescaler and the vibrato's counter, as one count of T-states.
    divider: u32,
}

impl SoundChip {
    /// Writes one of the eight registers. The chip must have run up to `now`.
    pub fn write(&mut self, now: u64, register: usize, value: u8, speaker: Option<&mut Sampler>) {
        let before = self.level();
        self.registers[register] = value;
        if let Some(speaker) = speaker {
            speaker.step(now, self.level() - before);
        }
    }

    pub fn register(&self, register: usize) -> u8 {
        self.registers[register]
    }

    /// Runs from one time to another, which must be less than a few frames apart.
    pub fn run(&mut self, mut now: u64, end: u64, mut speaker: Option<&mut Sampler>) {
        self.divider %= DIVIDER_PERIOD;
        while now < end {
            let (modulation, steady_for) = self.modulation();
            let length = steady_for.min((end - now) as u32);
            self.run_tones(now, length, modulation, speaker.as_deref_mut());
            self.run_slow_clock(now, length, speaker.as_deref_mut());
            now += u64::from(length);
        }
    }

    /// The output, from 0 to 60.
    pub fn level(&self) -> i32 {
        let tones = self.tones.iter().zip(self.tone_volumes());
        let noise = if self.noise.output() {
            self.noise_volume()
        } else {
            0
        };
        tones
            .filter(|(tone, _)| tone.is_high)
            .map(|(_, volume)| volume)
            .sum::<i32>()
            + noise
    }

    fn tone_volumes(&self) -> [i32; 3] {
        let both = self.registers[VOLUME_AB];
        [both & 0x0F, both >> 4, self.registers[VOLUME_C] & 0x0F].map(i32::from)
    }

    fn noise_volume(&self) -> i32 {
        let is_heard = self.registers[VOLUME_C] & NOISE_IS_HEARD != 0;
        if is_heard {
            (self.registers[NOISE_MASK] >> 4).into()
        } else {
            0
        }
    }

    /// The count that the master oscillator restarts from, and for how long that will not change.
    fn modulation(&self) -> (u8, u32) {
        let (value, period) = if self.registers[VOLUME_C] & NOISE_MODULATES == 0 {
            let half = VIBRATO_HALF << (self.registers[VIBRATO] >> 6);
            let depth = self.registers[VIBRATO] & 0x3F;
            (if self.divider & half == 0 { depth } else { 0 }, half)
        } else if self.registers[NOISE_MASK] == 0 {
            (0, DIVIDER_PERIOD)
        } else {
            (
                self.noise.modulation() & self.registers[NOISE_MASK],
                SLOW_PERIOD,
            )
        };
        (value, period - (self.divider & (period - 1)))
    }

    fn run_tones(
        &mut self,
        now: u64,
        length: u32,
        modulation: u8,
        mut speaker: Option<&mut Sampler>,
    ) {
        let Some(ticks) = self.master.run(length, self.registers[MASTER], modulation) else {
            return;
        };
        let volumes = self.tone_volumes();
        for (voice, tone) in self.tones.iter_mut().enumerate() {
            let divisor = self.registers[TONE_A + voice];
            let volume = volumes[voice];
            match &mut speaker {
                Some(speaker) if volume != 0 => {
                    let mut wave = speaker.wave(now, if tone.is_high { -volume } else { volume });
                    tone.run(ticks.count, divisor, |tick| {
                        wave.flip(ticks.first + tick * ticks.period);
                    });
                }
                _ => tone.skip(ticks.count, divisor),
            }
        }
    }

    fn run_slow_clock(&mut self, now: u64, length: u32, speaker: Option<&mut Sampler>) {
        let phase = self.divider % SLOW_PERIOD;
        let steps = (phase + length) / SLOW_PERIOD;
        self.divider = (self.divider + length) % DIVIDER_PERIOD;
        let volume = self.noise_volume();
        match speaker {
            Some(speaker) if volume != 0 => {
                let mut wave =
                    speaker.wave(now, if self.noise.output() { -volume } else { volume });
                self.noise
                    .run(steps, |step| wave.flip((step + 1) * SLOW_PERIOD - phase));
            }
            _ => self.noise.skip(steps),
        }
    }
}
