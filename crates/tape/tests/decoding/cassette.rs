//! What a real cassette adds to a sound, and programs that BASIC could run.

use std::f64::consts::TAU;

use fastrand::Rng;

use crate::synth::{Machine, Pacing, Sound, decibels};

impl Sound {
    /// Syllables: a buzz whose pitch glides, through two resonances that move.
    pub fn voice(rate: u32, seconds: f64, rng: &mut Rng) -> Self {
        let (pitch, tempo) = (90.0 + 150.0 * rng.f64(), 6.0 + 8.0 * rng.f64());
        let (mut phase, mut states) = (0.0, [[0.0; 2]; 2]);
        let per_second = f64::from(rate);
        Self::silence(rate, seconds).map(|time, _| {
            let sway = (tempo * time).sin();
            phase = (phase + pitch * (1.0 + 0.1 * sway) / per_second).fract();
            let resonances = [600.0 + 250.0 * sway, 1700.0 - 700.0 * sway]
                .into_iter()
                .zip(&mut states);
            let resonate = |(hz, [level, slope]): (f64, &mut [f64; 2])| {
                let step = TAU * hz / per_second;
                *slope += step * (phase - 0.5 - *level - 0.1 * *slope);
                *level += step.min(0.9) * *slope;
                *slope
            };
            0.15 * sway * sway * resonances.map(resonate).sum::<f64>()
        })
    }

    pub fn gain(self, level: f64) -> Self {
        let gain = decibels(level);
        self.map(|_, sample| gain * sample)
    }

    pub fn backwards(mut self) -> Self {
        self.samples.reverse();
        self
    }

    pub fn after_silence(&self, seconds: f64) -> Self {
        Self::silence(self.rate, seconds).then(self)
    }

    /// With another sound added, as far as this one lasts.
    pub fn with(self, other: &Self) -> Self {
        let mut added = other.samples.iter();
        self.map(|_, sample| sample + added.next().unwrap_or(&0.0))
    }

    /// With some of it cut out.
    pub fn without(mut self, start: f64, seconds: f64) -> Self {
        let [first, end] =
            [start, start + seconds].map(|time| (time * f64::from(self.rate)) as usize);
        self.samples.drain(first..end);
        self
    }

    /// With its own echo, a turn of the reel early and late.
    pub fn print_through(self, turn: f64, level: f64) -> Self {
        let echo = self.clone().gain(level);
        self.with(&echo.after_silence(turn))
            .with(&echo.without(0.0, turn))
    }

    /// Through a low-pass filter that leaves 2400 Hz about this many dB below 1200 Hz.
    pub fn dull(self, decibels: f64) -> Self {
        // Each pair of poles at 1200 Hz takes about 9.3 dB more at 2400 Hz than there.
        let angle = TAU * 1200.0 / f64::from(self.rate);
        let damping = angle.sin() / 2_f64.sqrt();
        let (cosine, scale) = (angle.cos(), 1.0 / (1.0 + damping));
        (0..(decibels / 9.3).round() as usize).fold(self, |sound, _| {
            let (mut inputs, mut outputs) = ([0.0; 2], [0.0; 2]);
            sound.map(|_, input| {
                let forward = (1.0 - cosine) / 2_f64.sqrt() * (input + 2.0 * inputs[0] + inputs[1]);
                let output =
                    scale * (forward + 2.0 * cosine * outputs[0] - (1.0 - damping) * outputs[1]);
                (inputs, outputs) = ([input, inputs[0]], [output, outputs[0]]);
                output
            })
        })
    }
}

/// A Bally BASIC program of so many lines.
pub fn program(lines: usize, rng: &mut Rng) -> Vec<u8> {
    let padding = if rng.bool() { 4 } else { 0 };
    let line = |index: usize| {
        let statements: Vec<String> = (0..rng.usize(1..4)).map(|_| statement(rng)).collect();
        format!("{:padding$} {}\n", 10 * index, statements.join(";"))
    };
    let text: String = (1..=lines).map(line).collect();
    let bytes = basic::read_listing(text.as_bytes()).unwrap();
    let lines = bytes.split_inclusive(|&code| code == basic::GO);
    let padded = |line: &[u8]| {
        let line = line.trim_ascii_start();
        let digits = line.iter().take_while(|code| code.is_ascii_digit()).count();
        [&b"    "[..padding.saturating_sub(digits)], line].concat()
    };
    lines.flat_map(padded).collect()
}

fn statement(rng: &mut Rng) -> String {
    let [a, b, c] = [(); 3].map(|()| rng.uppercase());
    let (large, small) = (rng.u32(..1000), rng.u32(1..50));
    match rng.u8(..8) {
        0 => format!("{a}={b}+{large}"),
        1 => format!("@({a})=({b}>{c})-{small}"),
        2 => format!("if {a}#{small}gosub {large}0"),
        3 => format!("for {a}=1to {small}"),
        4 => format!("box {a},{b},{small},{c}div 2,1"),
        5 => format!("print \"SCORE {large}\",#2,{a}"),
        6 => format!("next {a}"),
        _ => format!("{a}=rnd ({small})mul ABS({b}-{c})"),
    }
}

/// A pace that some machine keeps, with a leader and a trailer.
pub fn any_pace(rng: &mut Rng) -> Pacing {
    Pacing {
        leader: 200.0 + 500.0 * rng.f64(),
        stop_bits: rng.choice([1.0, 1.0, 2.0, 17.0]).unwrap(),
        line_pause: rng.choice([0.0, 20.0, 60.0]).unwrap(),
        ..Pacing::default()
    }
}

/// A deck in fair order.
pub fn fair_deck(rng: &mut Rng) -> Machine {
    Machine {
        speed: 0.93 + 0.14 * rng.f64(),
        wobbles: vec![(0.01 * rng.f64(), 0.5 + rng.f64())],
        treble: -6.0 * rng.f64(),
        ..Machine::default()
    }
}

/// These bytes at any pace, from a deck in fair order.
pub fn record(bytes: &[u8], rng: &mut Rng) -> Sound {
    fair_deck(rng).play(&any_pace(rng).symbols(bytes, rng), rng)
}

/// At least so many seconds of another program, backwards.
pub fn other_side(seconds: f64, rng: &mut Rng) -> Sound {
    let bytes = program(2 + (1.5 * seconds) as usize, rng);
    fair_deck(rng)
        .play(&Pacing::default().symbols(&bytes, rng), rng)
        .backwards()
}
