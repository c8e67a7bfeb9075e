//! What a tape holds, once it is decoded. All times are seconds from the start of the recording.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{BAUD, FRAME_BITS, frame, spans};

/// The quality given to a signal with no measurable noise, in dB.
pub(crate) const BEST_QUALITY: f32 = 60.0;

/// A decoded tape.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Recording {
    /// The length of the audio.
    pub duration: f64,
    /// What is heard when: in order, and without gaps.
    pub spans: Vec<Span>,
    /// The programs, in order.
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
    /// Energy per bit over noise density, in dB. Errors begin near 14.
    pub quality: f32,
    /// The channel that most of it was read from; 0 is left.
    pub channel: usize,
    /// Its bytes, damaged ones included.
    pub bytes: Vec<Byte>,
}

/// A byte on a tape.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Byte {
    /// Its likeliest value.
    pub value: u8,
    /// When its start bit begins.
    pub time: f64,
    /// Why it, or the tape next to it, cannot be trusted.
    pub damage: Option<Damage>,
}

/// Why a byte cannot be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Damage {
    /// One of its bits could be read either way.
    Doubtful,
    /// Its start or stop bit is wrong.
    Broken,
    /// The signal was lost next to it, for long enough to hide a byte.
    Dropout,
    /// The signal ends after it, in the middle of a line.
    CutOff,
}

impl fmt::Display for Damage {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Doubtful => "doubtful byte",
            Self::Broken => "broken byte",
            Self::Dropout => "dropout, bytes may be missing",
            Self::CutOff => "the signal stops in mid-line",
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
            bytes.push(Byte {
                value: (0..8).fold(0, |value, bit| value | u8::from(frame[bit + 1]) << bit),
                time: index as f64 / BAUD,
                damage: (!frame[9]).then_some(Damage::Broken),
            });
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
            })
            .into_iter()
            .collect();
        Self {
            duration,
            spans: spans::lay_out(&[], &programs, duration),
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
