//! What a tape holds, once it is decoded. All times are seconds from the start of the recording.

use std::fmt;
use std::ops::Range;

use crate::segment::Break;
use crate::{BAUD, Byte, frame};

/// The quality given to a signal with no measurable noise, in dB.
pub(crate) const BEST_QUALITY: f32 = 60.0;

/// A decoded tape.
#[derive(Clone, Debug, PartialEq)]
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
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    /// What is heard.
    pub kind: SpanKind,
    /// When it begins.
    pub start: f64,
    /// When it ends.
    pub end: f64,
}

/// A kind of sound on a tape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpanKind {
    /// A voice, music, or any other sound that is not a program.
    Speech,
    /// Nothing but hiss and hum.
    Silence,
    /// A program, with its leader and trailer.
    Program,
}

/// One run of the tones with bytes in it. Pauses in the idle tone, however long, belong to it.
#[derive(Clone, Debug, PartialEq)]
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
    pub backwards: bool,
    /// The ninth bit that its bytes have on the tape, if any. Bally's machines send none.
    pub parity: Option<Parity>,
    /// When the signal was too poor to rule out a byte, on the clock of the bytes.
    pub(crate) dropouts: Vec<Range<f64>>,
    pub(crate) breaks: Vec<Break>,
}

/// What a parity bit makes of the number of 1s in a byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parity {
    /// With it, they are an even number.
    Even,
    /// With it, they are an odd number.
    Odd,
}

impl Parity {
    /// `even` or `odd`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Even => "even",
            Self::Odd => "odd",
        }
    }

    pub(crate) fn bit_for(self, value: u8) -> bool {
        value.count_ones().is_multiple_of(2) == (self == Self::Odd)
    }
}

impl fmt::Display for Parity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} parity", self.name())
    }
}

/// A bit as the console's interface box recovers it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bit {
    /// The middle of the bit, where the box's clock edge falls.
    pub time: f64,
    /// True for the high tone.
    pub level: bool,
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
