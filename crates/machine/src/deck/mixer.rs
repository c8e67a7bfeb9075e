//! What is heard: the console's sound, with the deck's mixed in.

use std::sync::Arc;

use astrocade::{CLOCK_HZ, Console, FRAME_HZ};

use super::reel::{Reel, Signal};
use super::{Deck, Tape};

/// A full-scale recording is played at this amplitude, which leaves room for the console.
const TAPE_AMPLITUDE: f32 = 12_000.0;
/// If the deck is further than this from what is being played, it has been wound.
const SLIP_SECONDS: f64 = 3.0 / FRAME_HZ;

/// Collects a machine's sound, frame by frame.
pub struct Mixer {
    rate: u32,
    head: Option<Head>,
}

impl Mixer {
    /// A mixer for so many samples a second.
    pub fn new(rate: u32) -> Self {
        Self { rate, head: None }
    }

    /// Has a console make sound for this mixer.
    pub fn connect(&self, console: &mut Console) {
        console.set_sample_rate(Some(self.rate));
    }

    pub(crate) fn listen(
        &mut self,
        console: &mut Console,
        deck: &Deck,
        hear_deck: bool,
        samples: &mut Vec<i16>,
    ) {
        let start = samples.len();
        console.take_samples(samples);
        let Some(tape) = deck.tape().filter(|_| hear_deck && deck.is_playing()) else {
            return;
        };
        let samples = &mut samples[start..];
        let step = deck.pace() / f64::from(self.rate);
        let from = (deck.seconds() - samples.len() as f64 * step).max(0.0);
        self.head.take_if(|head| !head.is_at(tape, from));
        let head = self.head.get_or_insert_with(|| Head::new(tape, from));
        for sample in samples {
            *sample = sample.saturating_add((head.advance(step) * TAPE_AMPLITUDE) as i16);
        }
    }
}

type Source = Box<dyn Iterator<Item = f32> + Send>;

/// Reads a tape's sound at any rate.
struct Head {
    reel: Arc<Reel>,
    had_sound: bool,
    seconds: f64,
    source: Source,
    source_rate: f64,
    /// The source's samples either side of the head, and how far it is between them.
    around: [f32; 2],
    fraction: f64,
}

impl Head {
    fn new(tape: &Tape, seconds: f64) -> Self {
        let reel = tape.reel.clone();
        let player = reel.sound().and_then(|item| item.play(seconds).ok());
        let (source_rate, source): (f64, Source) = if let Some(player) = player {
            (f64::from(player.rate()), Box::new(player))
        } else {
            let signal = sound_of_signal(reel.clone(), seconds);
            let both = spread(tape.speech_from(seconds)).zip(signal);
            let either = both.map(|(speech, signal)| speech.unwrap_or(signal));
            (SIGNAL_RATE, Box::new(either))
        };
        Self {
            reel,
            had_sound: tape.has_sound(),
            seconds,
            source,
            source_rate,
            around: [0.0; 2],
            fraction: 0.0,
        }
    }

    fn is_at(&self, tape: &Tape, seconds: f64) -> bool {
        Arc::ptr_eq(&self.reel, &tape.reel)
            && self.had_sound == tape.has_sound()
            && (self.seconds - seconds).abs() < SLIP_SECONDS
    }

    fn advance(&mut self, seconds: f64) -> f32 {
        self.seconds += seconds;
        self.fraction += seconds * self.source_rate;
        while self.fraction >= 1.0 {
            self.around = [self.around[1], self.source.next().unwrap_or(0.0)];
            self.fraction -= 1.0;
        }
        self.around[0] + (self.around[1] - self.around[0]) * self.fraction as f32
    }
}

const SPREAD: u8 = 4;
const SIGNAL_RATE: f64 = SPREAD as f64 * Tape::SPEECH_RATE;

/// Packed speech at the signal's rate.
fn spread(speech: impl Iterator<Item = Option<f32>>) -> impl Iterator<Item = Option<f32>> {
    let mut last = 0.0;
    speech.flat_map(move |sample| {
        let before = std::mem::replace(&mut last, sample.unwrap_or(0.0));
        let between = move |step| before + (last - before) * f32::from(step) / f32::from(SPREAD);
        (1..=SPREAD).map(move |step| sample.and(Some(between(step))))
    })
}

/// The sound of a tape that has no recording: the tone of each bit, or the jack's square wave.
fn sound_of_signal(reel: Arc<Reel>, from: f64) -> impl Iterator<Item = f32> + Send {
    const HALF_BIT: u64 = (CLOCK_HZ / 600.0) as u64;
    let mut phase = 0.0;
    (0_u64..).map(move |sample| {
        let place = ((from + sample as f64 / SIGNAL_RATE) * CLOCK_HZ) as u64;
        let lead = if reel.signal == Signal::Bits {
            HALF_BIT
        } else {
            0
        };
        let passed = &reel.events[..reel.events.partition_point(|event| event.0 <= place + lead)];
        match (reel.signal, passed.last()) {
            (Signal::Bits, Some(&(middle, level))) if place <= middle + 2 * HALF_BIT => {
                phase = (phase + if level { 2400.0 } else { 1200.0 } / SIGNAL_RATE) % 1.0;
                0.5 * (phase * std::f64::consts::TAU).sin() as f32
            }
            (Signal::Levels, Some((_, true))) => 0.4,
            (Signal::Levels, Some((_, false))) => -0.4,
            _ => 0.0,
        }
    })
}
