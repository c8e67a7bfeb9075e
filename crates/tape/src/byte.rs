//! A byte on a tape, and how well each of its bits was heard.

use std::array::from_fn;
use std::fmt;

use crate::{FRAME_BITS, frame};

/// A bit with lower odds than this is doubtful: about one chance in 3,000 of being wrong.
pub(crate) const SURE_ODDS: f32 = 8.0;

/// Odds are kept in this many steps to the unit.
const STEPS: f32 = 2.0;

/// For each bit of a frame, the natural logarithm of the odds that it is as the value has it.
pub(crate) type Certainty = [f32; FRAME_BITS];

/// A byte on a tape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Byte {
    /// Its likeliest value.
    pub value: u8,
    /// When its start bit begins. See [`Program::time_on_tape`](crate::Program::time_on_tape) for
    /// a program that lies backwards.
    pub time: f64,
    /// Why it, or the tape next to it, cannot be trusted.
    pub damage: Option<Damage>,
    /// Its next likeliest value, if a data bit is in doubt. For an inferred byte, what was heard.
    pub other_reading: Option<u8>,
    certainty: [i8; FRAME_BITS],
    /// Whether it is just as a machine would send it: after a mark, and at the carrier's usual
    /// level throughout. Speech and music can pass for an undamaged byte, but hardly for this.
    pub(crate) is_exemplary: bool,
}

/// Why a byte cannot be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Damage {
    /// One of its bits could be read either way.
    Doubtful,
    /// Its start, stop or parity bit is wrong.
    Broken,
    /// The signal was lost next to it, for long enough to hide a byte.
    Dropout,
    /// The signal ends after it, and the program does not.
    CutOff,
    /// The signal begins just before it, in the middle of a line or of the data.
    CutIn,
    /// It was doubtful, and has the value that BASIC allows, not the one that was heard.
    Inferred,
    /// It was heard clearly, but no BASIC line holds it there. A splice does this.
    NotBasic,
    /// The tones break their phase or their rhythm next to it, as where a piece is cut out.
    Splice,
    /// It is the first of a program that reads as well from its other end.
    Direction,
}

impl Damage {
    pub(crate) const ALL: [Self; 9] = [
        Self::Doubtful,
        Self::Broken,
        Self::Dropout,
        Self::CutOff,
        Self::CutIn,
        Self::Inferred,
        Self::NotBasic,
        Self::Splice,
        Self::Direction,
    ];

    /// The word for it in JSON, and in a recording's comment.
    pub fn name(self) -> &'static str {
        match self {
            Self::Doubtful => "doubtful",
            Self::Broken => "broken",
            Self::Dropout => "dropout",
            Self::CutOff => "cut_off",
            Self::CutIn => "cut_in",
            Self::Inferred => "inferred",
            Self::NotBasic => "not_basic",
            Self::Splice => "splice",
            Self::Direction => "direction",
        }
    }
}

impl fmt::Display for Damage {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Doubtful => "doubtful byte",
            Self::Broken => "broken byte",
            Self::Dropout => "dropout, bytes may be missing",
            Self::CutOff => "the signal stops short of the end",
            Self::CutIn => "the signal starts in mid-line",
            Self::Inferred => "doubtful byte, inferred from what BASIC allows",
            Self::NotBasic => "no BASIC line holds this; the tape may be spliced",
            Self::Splice => "splice, bytes may be missing",
            Self::Direction => "the program reads both ways, and only its leader says backwards",
        })
    }
}

impl Byte {
    /// In Bally's listings, or in another machine's.
    pub(crate) fn ends_line(&self) -> bool {
        matches!(self.value, basic::GO | b'\n')
    }

    /// A byte whose damage and other reading follow from the certainty of its bits.
    pub(crate) fn heard(value: u8, time: f64, certainty: Certainty) -> Self {
        let damage = match certainty.into_iter().fold(f32::MAX, f32::min) {
            least if least < -SURE_ODDS => Some(Damage::Broken),
            least if least < SURE_ODDS => Some(Damage::Doubtful),
            _ => None,
        };
        let mut byte = Self {
            value,
            time,
            damage,
            other_reading: None,
            certainty: certainty.map(|odds| (odds * STEPS).floor() as i8),
            is_exemplary: false,
        };
        if damage.is_some() {
            let weakest = byte.doubtful_bits().min_by(|a, b| a.1.total_cmp(&b.1));
            byte.other_reading = weakest.map(|(mask, _)| value ^ mask);
        }
        byte
    }

    /// The same place on the tape, with another value or certainty.
    pub(crate) fn reheard(&self, value: u8, certainty: Certainty) -> Self {
        Self {
            is_exemplary: self.is_exemplary,
            ..Self::heard(value, self.time, certainty)
        }
    }

    pub(crate) fn certainty(&self) -> Certainty {
        self.certainty.map(|steps| f32::from(steps) / STEPS)
    }

    /// The certainty of its weakest bit.
    pub(crate) fn weakest(&self) -> f32 {
        self.certainty().into_iter().fold(f32::MAX, f32::min)
    }

    /// The mask and the certainty of each data bit that could be read either way.
    pub(crate) fn doubtful_bits(&self) -> impl Iterator<Item = (u8, f32)> + use<> {
        let certainty = self.certainty();
        let bits = (0..8).map(move |bit| (1 << bit, certainty[bit + 1]));
        bits.filter(|&(_, odds)| odds < SURE_ODDS)
    }

    /// The odds that each bit is as `value` would have it.
    pub(crate) fn certainty_of(&self, value: u8) -> Certainty {
        let (own, other, certainty) = (frame(self.value), frame(value), self.certainty());
        from_fn(|bit| certainty[bit] * if own[bit] == other[bit] { 1.0 } else { -1.0 })
    }

    /// The same byte, with a doubt whether it is on the tape at all.
    pub(crate) fn questioned(&self) -> Self {
        let mut certainty = self.certainty();
        certainty[0] = certainty[0].min(0.0);
        self.reheard(self.value, certainty)
    }

    /// Takes a value other than the one that was heard.
    pub(crate) fn infer(&mut self, value: u8) {
        *self = Self {
            damage: Some(Damage::Inferred),
            other_reading: Some(self.value),
            ..self.reheard(value, self.certainty_of(value))
        };
    }

    /// The byte as it was heard, before its neighbours or BASIC had their say.
    pub(crate) fn as_heard(&self) -> Self {
        let was_inferred = self.damage == Some(Damage::Inferred);
        let value = (self.other_reading.filter(|_| was_inferred)).unwrap_or(self.value);
        self.reheard(value, self.certainty_of(value))
    }
}
