//! Makes worn recordings from a seed. It shares no code with the encoder or the decoder.

use std::f64::consts::{PI, TAU};
use std::io::Cursor;

use fastrand::Rng;

/// The amplitude of the tones before any wear.
pub const LEVEL: f64 = 0.1;

/// A part of a transmission: a tone (true for the high one) and its length in bits.
pub type Symbol = (bool, f64);

/// How bytes are laid on the tape. Lengths are in bits.
#[derive(Clone, Debug)]
pub struct Pacing {
    pub low_leader: f64,
    pub leader: f64,
    pub stop_bits: f64,
    /// The longest random pause after a byte, and after a line. They are not whole bits.
    pub byte_pause: f64,
    pub line_pause: f64,
    pub trailer: f64,
}

impl Default for Pacing {
    fn default() -> Self {
        Self {
            low_leader: 0.0,
            leader: 300.0,
            stop_bits: 1.0,
            byte_pause: 0.0,
            line_pause: 20.0,
            trailer: 150.0,
        }
    }
}

impl Pacing {
    pub fn symbols(&self, bytes: &[u8], rng: &mut Rng) -> Vec<Symbol> {
        let mut symbols = vec![(false, self.low_leader), (true, self.leader)];
        for &byte in bytes {
            symbols.push((false, 1.0));
            symbols.extend((0..8).map(|bit| (byte >> bit & 1 == 1, 1.0)));
            let pause = if byte == b'\r' {
                self.line_pause
            } else {
                self.byte_pause
            };
            symbols.push((true, self.stop_bits + pause * rng.f64()));
        }
        symbols.push((true, self.trailer));
        symbols
    }
}

/// The machine that made the tones, and the decks that they went through.
#[derive(Clone, Debug)]
pub struct Machine {
    pub rate: u32,
    pub speed: f64,
    /// The depth and frequency of each wobble in the speed.
    pub wobbles: Vec<(f64, f64)>,
    /// The bit rate over what the tones imply.
    pub bit_clock: f64,
    /// Whether the tones are separate oscillators, so that the phase jumps between bits.
    pub free_running: bool,
    /// The amplitudes of the harmonics, from the second on.
    pub harmonics: Vec<f64>,
    /// The level of the high tone beside the low one, in dB.
    pub treble: f64,
}

impl Default for Machine {
    fn default() -> Self {
        Self {
            rate: 11_025,
            speed: 1.0,
            wobbles: Vec::new(),
            bit_clock: 1.0,
            free_running: false,
            harmonics: Vec::new(),
            treble: 0.0,
        }
    }
}

impl Machine {
    pub fn play(&self, symbols: &[Symbol], rng: &mut Rng) -> Sound {
        let rate = f64::from(self.rate);
        let wobble_phases: Vec<f64> = self.wobbles.iter().map(|_| rng.f64() * TAU).collect();
        let mut phases = [rng.f64() * TAU, rng.f64() * TAU];
        let levels = [LEVEL, LEVEL * decibels(self.treble)];
        let mut samples = Vec::new();
        let mut bits_left = 0.0;
        for &(high, length) in symbols {
            let time = samples.len() as f64 / rate;
            bits_left += length;
            let mut speed = self.speed_at(time, &wobble_phases);
            while bits_left > 0.0 {
                if samples.len() % 32 == 0 {
                    speed = self.speed_at(samples.len() as f64 / rate, &wobble_phases);
                }
                let tone = usize::from(high);
                let steps = [1200.0, 2400.0].map(|hz| TAU * hz * speed / rate);
                let phase = phases[if self.free_running { tone } else { 0 }];
                let overtones = (self.harmonics.iter().zip(2..))
                    .filter(|&(_, order)| f64::from(order) * steps[tone] < PI)
                    .map(|(amplitude, order)| amplitude * (f64::from(order) * phase).sin());
                samples.push(levels[tone] * (phase.sin() + overtones.sum::<f64>()));
                phases[0] = (phases[0] + steps[if self.free_running { 0 } else { tone }]) % TAU;
                phases[1] = (phases[1] + steps[1] * 1.003) % TAU;
                bits_left -= 300.0 * speed * self.bit_clock / rate;
            }
        }
        Sound {
            rate: self.rate,
            samples,
        }
    }

    fn speed_at(&self, time: f64, phases: &[f64]) -> f64 {
        let wobbles = self.wobbles.iter().zip(phases);
        let wobble: f64 = wobbles
            .map(|((depth, hz), phase)| depth * (TAU * hz * time + phase).sin())
            .sum();
        self.speed * (1.0 + wobble)
    }
}

/// One channel of audio.
#[derive(Clone)]
pub struct Sound {
    pub rate: u32,
    pub samples: Vec<f64>,
}

impl Sound {
    /// These bytes from a perfect machine, at the default pacing.
    pub fn of(bytes: &[u8], rng: &mut Rng) -> Self {
        Machine::default().play(&Pacing::default().symbols(bytes, rng), rng)
    }

    pub fn silence(rate: u32, seconds: f64) -> Self {
        Self {
            rate,
            samples: vec![0.0; (seconds * f64::from(rate)) as usize],
        }
    }

    /// Chords and tunes with many overtones, in and around the band of the tones.
    pub fn music(rate: u32, seconds: f64, rng: &mut Rng) -> Self {
        let mut music = Self::silence(rate, seconds);
        let rate = f64::from(rate);
        for _voice in 0..rng.usize(1..=3) {
            let (beat, decay, rolloff) =
                (0.04 + 0.3 * rng.f64(), 12.0 * rng.f64(), 3.0 * rng.f64());
            let lowest = 150.0 * 8_f64.powf(rng.f64());
            for note in music.samples.chunks_mut((beat * rate) as usize) {
                let hz = lowest * 2_f64.powf(f64::from(rng.u8(0..=19)) / 12.0);
                for order in (1..=5)
                    .map(f64::from)
                    .filter(|order| order * hz < rate / 2.0)
                {
                    let loudness = LEVEL / order.powf(rolloff);
                    for (index, sample) in note.iter_mut().enumerate() {
                        let time = index as f64 / rate;
                        *sample +=
                            loudness * (-decay * time).exp() * (TAU * order * hz * time).sin();
                    }
                }
            }
        }
        music
    }

    pub fn seconds(&self) -> f64 {
        self.samples.len() as f64 / f64::from(self.rate)
    }

    pub fn then(mut self, next: &Self) -> Self {
        assert_eq!(self.rate, next.rate);
        self.samples.extend(&next.samples);
        self
    }

    pub fn then_silence(self, seconds: f64) -> Self {
        let silence = Self::silence(self.rate, seconds);
        self.then(&silence)
    }

    /// Replaces each sample by a function of its time and value.
    pub fn map(mut self, mut change: impl FnMut(f64, f64) -> f64) -> Self {
        let rate = f64::from(self.rate);
        for (index, sample) in self.samples.iter_mut().enumerate() {
            *sample = change(index as f64 / rate, *sample);
        }
        self
    }

    /// Adds white noise, given as energy per bit over noise density for tones at [`LEVEL`].
    pub fn hiss(self, quality: f64, rng: &mut Rng) -> Self {
        let deviation = LEVEL * (f64::from(self.rate) / 1200.0).sqrt() / decibels(quality);
        self.map(|_, sample| {
            let gaussian = (-2.0 * (1.0 - rng.f64()).ln()).sqrt() * (TAU * rng.f64()).cos();
            sample + deviation * gaussian
        })
    }

    /// Adds mains hum of this many times the tones, with harmonics, and DC.
    pub fn hum(self, times: f64, hz: f64) -> Self {
        self.map(|time, sample| {
            let phase = TAU * hz * time;
            sample + LEVEL * (1.0 + times * (phase.sin() + 0.2 * (3.0 * phase).sin()))
        })
    }

    /// Multiplies by `gain` for a while, with no ramp.
    pub fn dip(self, start: f64, seconds: f64, gain: f64) -> Self {
        self.map(|time, sample| {
            if (start..start + seconds).contains(&time) {
                sample * gain
            } else {
                sample
            }
        })
    }

    /// A first-order low-pass filter, as of a worn head.
    pub fn low_pass(self, hz: f64) -> Self {
        let share = 1.0 - (-TAU * hz / f64::from(self.rate)).exp();
        let mut state = 0.0;
        self.map(|_, sample| {
            state += (sample - state) * share;
            state
        })
    }

    /// A first-order high-pass filter, as of a coupling capacitor.
    pub fn high_pass(self, hz: f64) -> Self {
        let mut lows = self.clone().low_pass(hz).samples.into_iter();
        self.map(|_, sample| sample - lows.next().unwrap())
    }

    /// An all-pass filter, which shifts one tone against the other, as recording does.
    pub fn phase_shift(self, hz: f64) -> Self {
        let tangent = (PI * hz / f64::from(self.rate)).tan();
        let coefficient = (tangent - 1.0) / (tangent + 1.0);
        let mut state = 0.0;
        self.map(|_, sample| {
            let output = coefficient * sample + state;
            state = sample - coefficient * output;
            output
        })
    }

    pub fn wav(&self) -> Vec<u8> {
        wav(&[self])
    }
}

/// A 16-bit WAV file with these channels.
pub fn wav(channels: &[&Sound]) -> Vec<u8> {
    let spec = hound::WavSpec {
        channels: channels.len() as u16,
        sample_rate: channels[0].rate,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut file = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut file, spec).unwrap();
    for index in 0..channels[0].samples.len() {
        for channel in channels {
            writer
                .write_sample((channel.samples[index] * 32_767.0).round() as i16)
                .unwrap();
        }
    }
    writer.finalize().unwrap();
    file.into_inner()
}

pub fn decibels(decibels: f64) -> f64 {
    10_f64.powf(decibels / 20.0)
}

/// Text like a BASIC listing, of exactly this length, that ends a line.
pub fn listing(length: usize, rng: &mut Rng) -> Vec<u8> {
    let mut text: Vec<u8> = (1..length)
        .map(|_| {
            if rng.u8(..25) == 0 {
                b'\r'
            } else {
                rng.u8(32..120)
            }
        })
        .collect();
    text.push(b'\r');
    text
}

/// Any bytes, with plenty of the awkward ones.
pub fn binary(length: usize, rng: &mut Rng) -> Vec<u8> {
    let mut bytes = Vec::new();
    while bytes.len() < length {
        match rng.u8(..20) {
            0 => bytes.extend(
                [rng.choice([0x00, 0xFF, 0x55, 0xAA, 0x80]).unwrap()].repeat(rng.usize(1..12)),
            ),
            _ => bytes.push(rng.u8(..)),
        }
    }
    bytes.truncate(length);
    bytes
}
