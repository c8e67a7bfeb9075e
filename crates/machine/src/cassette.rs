//! A tape as the deck holds it: the signal for the console, and where to start and stop.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use astrocade::CLOCK_HZ;
use serde::{Deserialize, Serialize};
use tape::{Item, Program, Recording};

use crate::Error;

/// How much of a program's leader the deck plays.
const LEADER_SECONDS: f64 = 2.0;
pub(crate) const FRAME_BITS: usize = 10;
/// Idle bits that the deck plays after a starting line, for a reader that ends a byte on one.
const RUN_OUT_BITS: usize = 4;

/// A cassette, wound to one of its programs. Cheap to clone.
#[derive(Clone, Serialize, Deserialize)]
pub struct Tape {
    pub(crate) reel: Arc<Reel>,
    program: usize,
}

/// Everything on a cassette. Places on it are counted in Z80 clocks from its start.
#[derive(Serialize, Deserialize)]
pub(crate) struct Reel {
    name: String,
    pub signal: Signal,
    /// In order of place.
    pub events: Vec<(u64, bool)>,
    pub cues: Vec<Cue>,
    pub length: u64,
    /// Where the sound can be had again. Without it the deck's speaker plays the signal.
    pub origin: Option<Origin>,
}

/// What a reel's events are.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Signal {
    /// The middle of each demodulated bit, for the 300-baud box.
    Bits,
    /// Each change of the sound's sign, for AstroBASIC's jack.
    Levels,
}

/// One program.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Cue {
    pub start: u64,
    /// Just after the line that starts the program, or else at its end.
    pub stop: u64,
    /// The strings in its numbered lines.
    pub literals: Vec<String>,
    damage: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Origin {
    path: String,
    /// Which of the file's members, if it is a zip.
    member: usize,
}

impl Origin {
    pub(crate) fn new(path: &Path, member: usize) -> Self {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        Self {
            path: path.to_string_lossy().into_owned(),
            member,
        }
    }

    pub(crate) fn open(&self) -> Option<Item> {
        tape::open(&PathBuf::from(&self.path))
            .ok()?
            .into_iter()
            .nth(self.member)
    }
}

fn place(seconds: f64) -> u64 {
    (seconds * CLOCK_HZ) as u64
}

impl Tape {
    /// Our game, demodulated from the recording that is built in.
    pub fn tribute() -> Self {
        static TAPE: OnceLock<Tape> = OnceLock::new();
        let decode = || {
            let items = tape::open_bytes("o-jello-tribute.wav", tapes::TRIBUTE_WAV)?;
            tape::decode(&items[0], &mut |_| ())
        };
        let tape = TAPE.get_or_init(|| {
            let recording = decode().expect("the built-in recording is clean");
            Self::of_recording(Self::TRIBUTE_NAME, &recording, None)
        });
        tape.clone()
    }

    /// The name of [`Tape::tribute`].
    pub const TRIBUTE_NAME: &str = "O-Jello tribute (our game, not Clyde Perkins' program)";

    /// A fresh recording of exactly these bytes.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Self {
        Self::of_recording(name, &Recording::of_bits(&tape::encode(bytes)), None)
    }

    /// A fresh recording of a listing, or of a file of tape bytes, that ends by starting the
    /// program.
    pub fn from_listing(name: &str, listing: impl AsRef<[u8]>) -> Result<Self, Error> {
        let bytes =
            basic::load_listing(listing.as_ref()).map_err(|cause| Error::file(name, cause))?;
        Ok(Self::from_bytes(name, &bytes))
    }

    pub(crate) fn of_recording(name: &str, recording: &Recording, origin: Option<Origin>) -> Self {
        let (mut events, mut cues) = (Vec::new(), Vec::new());
        for program in &recording.programs {
            let bits: Vec<_> = program
                .bits()
                .iter()
                .map(|bit| (place(bit.time), bit.level))
                .collect();
            cues.push(Cue::new(program, &bits));
            events.extend(bits);
        }
        if cues.is_empty() {
            cues.push(Cue::default());
        }
        if let Some((cue, error)) = cues.last_mut().zip(recording.read_error.as_ref()) {
            cue.damage.push(format!("in the file itself: {error}"));
        }
        let last_stop = cues.last().map_or(0, |cue| cue.stop);
        let (name, length) = (name.to_owned(), place(recording.duration).max(last_stop));
        let reel = Reel {
            name,
            signal: Signal::Bits,
            events,
            cues,
            length,
            origin,
        };
        Self {
            reel: Arc::new(reel),
            program: 0,
        }
    }

    pub(crate) fn of_crossings(
        name: &str,
        crossings: &[(f64, bool)],
        origin: Option<Origin>,
    ) -> Self {
        let events: Vec<_> = crossings
            .iter()
            .map(|&(time, level)| (place(time), level))
            .collect();
        let length = events.last().map_or(0, |event| event.0 + 1);
        let cues = vec![Cue {
            stop: length,
            ..Cue::default()
        }];
        let reel = Reel {
            name: name.to_owned(),
            signal: Signal::Levels,
            events,
            cues,
            length,
            origin,
        };
        Self {
            reel: Arc::new(reel),
            program: 0,
        }
    }

    /// The same cassette, wound to another program.
    pub(crate) fn wound_to(&self, program: usize) -> Self {
        Self {
            reel: self.reel.clone(),
            program,
        }
    }

    pub(crate) fn cue(&self) -> &Cue {
        &self.reel.cues[self.program]
    }

    /// Whether a tape that was read from a save state has the program that it is wound to.
    pub(crate) fn is_sound(&self) -> bool {
        self.program < self.reel.cues.len()
    }

    /// The file that it came from.
    pub fn name(&self) -> &str {
        &self.reel.name
    }

    /// Whether it is for AstroBASIC's jack, as against the 300-baud box.
    pub fn is_for_jack(&self) -> bool {
        self.reel.signal == Signal::Levels
    }

    /// A line for each broken or doubtful byte of the program.
    pub fn damage(&self) -> &[String] {
        &self.cue().damage
    }
}

impl Cue {
    fn new(program: &Program, bits: &[(u64, bool)]) -> Self {
        let bytes = program.values();
        let first_byte = program
            .bytes
            .first()
            .map_or(program.start, |byte| byte.time);
        let after_byte = |index: usize| {
            let start_bit = bits.partition_point(|bit| bit.0 < place(program.bytes[index].time));
            let from_stop_bit = bits.get(start_bit + FRAME_BITS - 1..)?;
            let idle = from_stop_bit
                .iter()
                .take(1 + RUN_OUT_BITS)
                .take_while(|bit| bit.1);
            idle.last().map(|bit| bit.0 + 1)
        };
        let end = bits.last().map_or(0, |bit| bit.0 + 1);
        Self {
            start: place((first_byte - LEADER_SECONDS).max(program.start)),
            stop: end_of_starting_line(&bytes)
                .and_then(after_byte)
                .unwrap_or(end),
            literals: literals(&bytes),
            damage: damage_reports(program),
        }
    }
}

fn lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split_inclusive(|&byte| byte == basic::GO)
}

/// The index of the GO that ends the first line that starts the program.
fn end_of_starting_line(bytes: &[u8]) -> Option<usize> {
    let mut end = 0;
    let line = lines(bytes).find(|line| {
        end += line.len();
        line.strip_suffix(&[basic::GO])
            .is_some_and(basic::starts_program)
    });
    line.map(|_| end - 1)
}

fn literals(bytes: &[u8]) -> Vec<String> {
    let is_numbered = |line: &&[u8]| {
        line.trim_ascii_start()
            .first()
            .is_some_and(u8::is_ascii_digit)
    };
    let shown = |&code: &u8| match basic::keyword(code) {
        Some(word) => format!("{word} "),
        None => basic::to_char(code).map(String::from).unwrap_or_default(),
    };
    lines(bytes)
        .filter(is_numbered)
        .flat_map(|line| line.split(|&byte| byte == b'"').skip(1).step_by(2))
        .map(|literal| literal.iter().map(shown).collect())
        .collect()
}

/// A line for each broken or doubtful byte, with its time on the tape and its BASIC line.
pub fn damage_reports(program: &Program) -> Vec<String> {
    let bytes = program.values();
    let report = |(offset, byte): (usize, &tape::Byte)| {
        let damage = byte.damage.as_ref()?;
        let (minutes, seconds) = ((byte.time / 60.0).floor(), byte.time % 60.0);
        let line = basic::line_at(&bytes, offset).map_or_else(
            || "an unnumbered line".to_owned(),
            |number| format!("line {number}"),
        );
        Some(format!("at {minutes}:{seconds:05.2}, in {line}: {damage}"))
    };
    program
        .bytes
        .iter()
        .enumerate()
        .filter_map(report)
        .collect()
}
