//! What a tape holds, once it is decoded. All times are seconds from the start of the recording.

use std::fmt;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::{BAUD, Byte, FRAME_BITS, frame};

/// The quality given to a signal with no measurable noise, in dB.
pub(crate) const BEST_QUALITY: f32 = 60.0;

/// A decoded tape.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Recording {
    /// The length of the audio.
    pub duration: f64,
    /// What is heard when: in order, and without gaps. Each program has one span, which is cut
    /// short, even to nothing, where it overlaps the program before.
    pub spans: Vec<Span>,
    /// The programs, in order. Those on different channels may overlap, and then the left is first.
    pub programs: Vec<Program>,
    /// Set if the file proved corrupt on the way. What could be read is kept.
    pub read_error: Option<String>,
}

/// A part of a recording with one kind of sound.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Span {
    /// What is heard.
    pub kind: SpanKind,
    /// When it begins.
    pub start: f64,
    /// When it ends.
    pub end: f64,
}

/// A kind of sound on a tape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SpanKind {
    /// A voice, music, or any other sound that is not a program.
    Speech,
    /// Nothing but hiss and hum.
    Silence,
    /// A program, with its leader and trailer.
    Program,
}

/// One run of the tones with bytes in it. Pauses in the idle tone, however long, belong to it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Program {
    /// When the leader begins.
    pub start: f64,
    /// When the tone ends.
    pub end: f64,
    /// The mean bit rate, as a multiple of 300 baud.
    pub speed: f64,
    /// Energy per bit over noise density, in dB. Errors begin near 14. If its damage is more than
    /// its noise explains, this is the figure at which noise would do as much.
    pub quality: f32,
    /// The channel that most of it was read from; 0 is left.
    pub channel: usize,
    /// Its bytes, damaged ones included.
    pub bytes: Vec<Byte>,
    /// Whether it lies on the recording from its last byte to its first, as the other side's
    /// track does.
    #[serde(default)]
    pub backwards: bool,
    /// The ninth bit that its bytes have on the tape, if any. Bally's machines send none.
    #[serde(default)]
    pub parity: Option<Parity>,
    /// When the signal was too poor to rule out a byte, on the clock of the bytes.
    #[serde(default)]
    pub(crate) dropouts: Vec<Range<f64>>,
}

/// What a parity bit makes of the number of 1s in a byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Parity {
    /// With it, they are an even number.
    Even,
    /// With it, they are an odd number.
    Odd,
}

impl Parity {
    pub(crate) fn bit_for(self, value: u8) -> bool {
        value.count_ones().is_multiple_of(2) == (self == Self::Odd)
    }
}

impl fmt::Display for Parity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Even => "even parity",
            Self::Odd => "odd parity",
        })
    }
}

/// A bit as the console's interface box recovers it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bit {
    /// The middle of the bit, where the box's clock edge falls.
    pub time: f64,
    /// True for the high tone.
    pub level: bool,
}

impl Recording {
    /// The recording that these bits would make at exactly 300 baud, without going through audio.
    /// It has no program if the bits hold no byte.
    pub fn of_bits(bits: &[bool]) -> Self {
        let mut bytes = Vec::new();
        let mut index = 0;
        while let Some(frame) = bits.get(index..index + FRAME_BITS) {
            // A start bit follows a 1, so that a leader of the low tone yields no bytes.
            if frame[0] || (index > 0 && !bits[index - 1]) {
                index += 1;
                continue;
            }
            let value = (0..8).fold(0, |value, bit| value | u8::from(frame[bit + 1]) << bit);
            let mut certainty = [f32::MAX; FRAME_BITS];
            certainty[9] = if frame[9] { f32::MAX } else { f32::MIN };
            bytes.push(Byte::heard(value, index as f64 / BAUD, 0, certainty));
            index += FRAME_BITS;
        }
        let duration = bits.len() as f64 / BAUD;
        let programs: Vec<_> = (!bytes.is_empty())
            .then_some(Program {
                start: 0.0,
                end: duration,
                speed: 1.0,
                quality: BEST_QUALITY,
                channel: 0,
                bytes,
                backwards: false,
                parity: None,
                dropouts: Vec::new(),
            })
            .into_iter()
            .collect();
        let kind = if programs.is_empty() {
            SpanKind::Silence
        } else {
            SpanKind::Program
        };
        let whole = Span {
            kind,
            start: 0.0,
            end: duration,
        };
        Self {
            duration,
            spans: (duration > 0.0).then_some(whole).into_iter().collect(),
            programs,
            read_error: None,
        }
    }
}

impl Program {
    /// The bytes as they are on the tape.
    pub fn values(&self) -> Vec<u8> {
        self.bytes.iter().map(|byte| byte.value).collect()
    }

    /// Whether any byte is in doubt.
    pub fn is_damaged(&self) -> bool {
        self.bytes.iter().any(|byte| byte.damage.is_some())
    }

    /// Where one of its bytes is on the recording. That is the byte's own time, unless the program
    /// lies backwards: then its bytes are timed as if it had been turned round where it lies.
    pub fn time_on_tape(&self, byte: &Byte) -> f64 {
        if self.backwards {
            self.start + self.end - byte.time
        } else {
            byte.time
        }
    }

    /// What the console hears: every byte at its own time on the tape, with idle bits for the
    /// leader, the pauses and the trailer.
    pub fn bits(&self) -> Vec<Bit> {
        let usual_period = 1.0 / (BAUD * self.speed);
        let mut bits = Vec::new();
        let mut send = |start: f64, end: f64, frame: &[bool]| {
            // Spreading the bits evenly keeps the clock steady whatever the length of the pause.
            let count = (((end - start) / usual_period).round() as usize).max(frame.len());
            let period = (end - start) / count as f64;
            bits.extend((0..count).map(|index| Bit {
                time: start + (index as f64 + 0.5) * period,
                level: frame.get(index).copied().unwrap_or(true),
            }));
        };
        let time_of = |index: usize| self.bytes.get(index).map_or(self.end, |byte| byte.time);
        send(self.start, time_of(0), &[]);
        for (index, byte) in self.bytes.iter().enumerate() {
            send(byte.time, time_of(index + 1), &frame(byte.value));
        }
        bits
    }
}
