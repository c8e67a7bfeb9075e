//! A tape as the deck holds it: the signal for the console, and where to start and stop.

use std::sync::{Arc, OnceLock};

use basic::Dialect;
use serde::{Deserialize, Serialize};
use tape::{Item, Program, Recording};

use super::cue::{self, Cue};
use super::place::{place, seconds};
use super::reel::{Origin, Reel, Signal};
use super::section::{Section, SectionKind};
use crate::error::{Cause, Error};
use crate::notice::Notice;

/// A cassette, wound to one of its programs. Cheap to clone.
#[derive(Clone, Serialize, Deserialize)]
pub struct Tape {
    #[serde(deserialize_with = "Reel::from_state")]
    pub(super) reel: Arc<Reel>,
    pub(super) program: usize,
}

/// A recording that tapes are made from.
#[derive(Clone)]
pub(crate) struct Source {
    pub item: Item,
    pub origin: Option<Origin>,
}

impl Source {
    fn share(&self, mut reel: Reel) -> Arc<Reel> {
        reel.origin.clone_from(&self.origin);
        reel.attach(self.item.clone());
        // For a long recording this takes longer than a frame, which a first save has not got.
        reel.packed();
        Arc::new(reel)
    }

    /// A tape for each of its programs. The deck has one head, so a program that lies beside
    /// another, on the other channel, gets a reel of its own.
    pub fn tapes(&self, recording: &Recording) -> Vec<Tape> {
        let mut tracks: Vec<Vec<&Program>> = Vec::new();
        let mut places = Vec::new();
        for program in &recording.programs {
            let has_room = |track: &Vec<&Program>| track.iter().all(|it| it.end <= program.start);
            let track = tracks.iter().position(has_room).unwrap_or(tracks.len());
            tracks.resize(tracks.len().max(track + 1), Vec::new());
            places.push((track, tracks[track].len()));
            tracks[track].push(program);
        }
        let reels: Vec<_> = (tracks.iter())
            .map(|track| self.share(Reel::of_programs(self.item.name(), recording, track)))
            .collect();
        let tape = |(track, program): (usize, usize)| Tape {
            reel: reels[track].clone(),
            program,
        };
        places.into_iter().map(tape).collect()
    }

    /// Its raw sound, for AstroBASIC's jack.
    pub fn tape_for_jack(&self) -> Result<Tape, Error> {
        let reel = Reel::of_crossings(self.item.name(), &tape::crossings(&self.item)?);
        Ok(Tape {
            reel: self.share(reel),
            program: 0,
        })
    }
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
            Self::of(Reel::of_recording(Self::TRIBUTE_NAME, &recording))
        });
        tape.clone()
    }

    /// The name of [`Tape::tribute`].
    pub const TRIBUTE_NAME: &str = "O-Jello tribute (our game, not Clyde Perkins' program)";

    /// The name, and the origin, of [`tapes::SIDE_A`]: our game between a spoken introduction and
    /// the spoken rules.
    pub const SIDE_A_NAME: &str = "O-Jello tribute, side A (our game, with a synthetic voice)";

    /// A fresh recording of exactly these bytes.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Self {
        Self::of(Reel::of_bytes(name, bytes))
    }

    /// A fresh recording of a listing, or of a file of tape bytes, that ends by starting the
    /// program.
    pub fn from_listing(name: &str, listing: impl AsRef<[u8]>) -> Result<Self, Error> {
        let listing = listing.as_ref();
        let bytes = basic::load_listing(listing).map_err(|cause| Error::unusable(name, cause))?;
        let mut reel = Reel::of_bytes(name, &bytes);
        if let Ok(lint) = basic::lint(listing) {
            reel.cues[0].remarks = lint.findings.iter().map(ToString::to_string).collect();
            reel.cues[0].listing = Some(lint.text);
        }
        Ok(Self::of(reel))
    }

    fn of(reel: Reel) -> Self {
        let reel = Arc::new(reel);
        Self { reel, program: 0 }
    }

    /// Fails if it is for another BASIC than this.
    pub fn check_dialect(&self, dialect: Dialect) -> Result<(), Error> {
        match self.dialect() {
            own if own == dialect => Ok(()),
            Dialect::Astro => Err(Error::unusable(self.name(), Cause::NeedsAstroBasic)),
            Dialect::Bally => Err(Error::unusable(self.name(), Cause::NeedsBallyBasic)),
        }
    }

    pub(super) fn cue(&self) -> &Cue {
        &self.reel.cues[self.program]
    }

    /// Whether a tape that was read from a save state can be played.
    pub(crate) fn is_valid(&self) -> bool {
        let moves = |cue: &Cue| (0.1..10.0).contains(&cue.pace);
        self.program < self.reel.cues.len() && self.reel.cues.iter().all(moves)
    }

    /// The file that it came from.
    pub fn name(&self) -> &str {
        &self.reel.name
    }

    /// The BASIC that reads it.
    pub fn dialect(&self) -> Dialect {
        match self.reel.signal {
            Signal::Bits => Dialect::Bally,
            Signal::Levels => Dialect::Astro,
        }
    }

    /// The strings that its program may print.
    pub(crate) fn literals(&self) -> &[String] {
        &self.cue().literals
    }

    pub(crate) fn signal_size(&self) -> usize {
        self.reel.events.len()
    }

    pub(crate) fn origin(&self) -> Option<&Origin> {
        self.reel.origin.as_ref()
    }

    /// Gives it its sound, unless it has it already.
    pub(crate) fn attach(&self, item: Item) {
        self.reel.attach(item);
    }

    /// A line for each broken or doubtful byte of the program.
    pub fn damage(&self) -> &[String] {
        &self.cue().damage
    }

    /// What to tell whoever puts it in the deck.
    pub fn notices(&self) -> impl Iterator<Item = Notice> {
        let Cue {
            damage, remarks, ..
        } = self.cue();
        let remarks = remarks.iter().map(|remark| Notice::Remark {
            tape: self.name().to_owned(),
            remark: remark.clone(),
        });
        remarks.chain(damage.iter().map(|report| Notice::Damage {
            tape: self.name().to_owned(),
            report: report.clone(),
        }))
    }

    /// Whether its recording or its packed speech is at hand, so that any speech would be heard.
    pub fn has_sound(&self) -> bool {
        self.reel.sound().is_some() || self.reel.speech.get().is_some()
    }

    /// Its length.
    pub fn seconds(&self) -> f64 {
        seconds(self.reel.length)
    }

    /// Its speech, programs and damage, in order of their starts. The rest is silence.
    pub fn sections(&self) -> &[Section] {
        &self.reel.sections
    }

    /// The bytes of the program that it is wound to. A tape for the jack is only sound.
    pub fn bytes(&self) -> Option<Vec<u8>> {
        if self.dialect() == Dialect::Astro {
            return None;
        }
        let end = (self.reel.cues.get(self.program + 1)).map_or(u64::MAX, |next| next.start);
        let events = &self.reel.events[self.reel.events_before(self.cue().start)..];
        let within = events.iter().take_while(|event| event.0 < end);
        let bits: Vec<bool> = within.map(|event| event.1).collect();
        let programs = Recording::of_bits(&bits).programs;
        Some(programs.iter().flat_map(Program::values).collect())
    }

    /// That program as text: as it was written, if the tape was made from a listing.
    pub fn listing(&self) -> Option<String> {
        let listed = || Some(basic::write_magazine_listing(&self.bytes()?));
        self.cue().listing.clone().or_else(listed)
    }

    /// The same for every tape of this program; for the jack, for every tape of this sound.
    pub fn identity(&self) -> u32 {
        let of_sound = || {
            let places = self.reel.events.iter().map(|event| event.0.to_le_bytes());
            crc32fast::hash(&places.flatten().collect::<Vec<_>>())
        };
        self.bytes()
            .map_or_else(of_sound, |bytes| cue::checksum(&bytes))
    }

    /// Where the speech before the program begins, or else where the program does.
    pub(crate) fn introduction(&self) -> u64 {
        /// A voice begins more softly than it is first told from silence.
        const BREATH_SECONDS: f64 = 0.5;
        let start = self.cue().start;
        let before = self.sections().iter().filter(|it| place(it.end) <= start);
        let speech = before.rev().take_while(|it| it.kind == SectionKind::Speech);
        let earlier = self.reel.cues[..self.program].last();
        speech.last().map_or(start, |first| {
            place(first.start - BREATH_SECONDS).max(earlier.map_or(0, |cue| cue.stop))
        })
    }
}
