//! Everything on one track of a cassette.

use std::panic::AssertUnwindSafe;
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Deserializer, Serialize};
use tape::{Item, Program, Recording};

use super::cue::Cue;
use super::place::{place, seconds};
use super::section::{self, Section, SectionKind};

/// Only a state of version 1 has the name, the events and the origin among its other fields.
#[derive(Serialize, Deserialize)]
pub(crate) struct Reel {
    #[serde(default, skip_serializing)]
    pub name: String,
    pub signal: Signal,
    /// In order of place.
    #[serde(default, skip_serializing)]
    pub events: Vec<(u64, bool)>,
    pub cues: Vec<Cue>,
    pub length: u64,
    #[serde(default, rename = "stretches")]
    pub sections: Vec<Section>,
    #[serde(default, skip_serializing)]
    pub origin: Option<Origin>,
    /// The recording itself, which is only ever read. Without it, what is heard is the signal.
    #[serde(skip)]
    sound: OnceLock<AssertUnwindSafe<Item>>,
    /// The recording's speech, packed, which is heard in its stead.
    #[serde(skip)]
    pub speech: OnceLock<Arc<[u8]>>,
    /// The reel as a state holds it.
    #[serde(skip)]
    pub packed: OnceLock<Vec<u8>>,
}

/// What a reel's events are.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Signal {
    /// The middle of each demodulated bit, for the 300-baud box.
    Bits,
    /// Each change of the sound's sign, for AstroBASIC's jack.
    Levels,
}

/// Where a save state can have the sound again.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Origin {
    pub path: String,
    /// Which of the file's members, if it is a zip.
    pub member: usize,
}

impl Reel {
    /// These programs of a recording, which follow each other.
    pub fn of_programs(name: &str, recording: &Recording, programs: &[&Program]) -> Self {
        let (mut events, mut cues) = (Vec::new(), Vec::new());
        for program in programs {
            let bits: Vec<_> = program
                .bits()
                .iter()
                .map(|bit| (place(bit.time), bit.level))
                .collect();
            cues.push(Cue::new(program, &bits));
            events.extend(bits);
        }
        if cues.is_empty() {
            cues.push(Cue::until(0));
        }
        if let Some((cue, error)) = cues.last_mut().zip(recording.read_error.as_ref()) {
            cue.damage.push(format!("in the file itself: {error}"));
        }
        let last_stop = cues.last().map_or(0, |cue| cue.stop);
        Self {
            name: name.to_owned(),
            signal: Signal::Bits,
            events,
            cues,
            length: place(recording.duration).max(last_stop),
            sections: section::lay_out(recording, programs),
            origin: None,
            sound: OnceLock::new(),
            speech: OnceLock::new(),
            packed: OnceLock::new(),
        }
    }

    /// Every program of a recording that has no two beside each other.
    pub fn of_recording(name: &str, recording: &Recording) -> Self {
        let programs: Vec<_> = recording.programs.iter().collect();
        Self::of_programs(name, recording, &programs)
    }

    pub fn of_bytes(name: &str, bytes: &[u8]) -> Self {
        Self::of_recording(name, &Recording::of_bits(&tape::encode(bytes)))
    }

    pub fn of_crossings(name: &str, crossings: &[(f64, bool)]) -> Self {
        let events: Vec<_> = crossings
            .iter()
            .map(|&(time, level)| (place(time), level))
            .collect();
        let length = events.last().map_or(0, |event| event.0 + 1);
        let cues = vec![Cue::until(length)];
        Self {
            name: name.to_owned(),
            signal: Signal::Levels,
            events,
            sections: sections_of(&cues),
            cues,
            length,
            origin: None,
            sound: OnceLock::new(),
            speech: OnceLock::new(),
            packed: OnceLock::new(),
        }
    }

    /// Reads a reel from a state. One of the first release knows only where its programs are.
    pub fn from_state<'de, D: Deserializer<'de>>(state: D) -> Result<Arc<Self>, D::Error> {
        let mut reel = Self::deserialize(state)?;
        if reel.sections.is_empty() {
            reel.sections = sections_of(&reel.cues);
        }
        Ok(Arc::new(reel))
    }

    pub fn sound(&self) -> Option<&Item> {
        self.sound.get().map(|item| &item.0)
    }

    /// Gives the reel its sound, unless it has it already.
    pub fn attach(&self, item: Item) {
        self.sound.get_or_init(|| AssertUnwindSafe(item));
    }

    /// How many events lie before a place.
    pub fn events_before(&self, place: u64) -> usize {
        self.events.partition_point(|event| event.0 < place)
    }
}

fn sections_of(cues: &[Cue]) -> Vec<Section> {
    let section =
        |cue: &Cue| Section::new(SectionKind::Program, seconds(cue.start), seconds(cue.stop));
    cues.iter().map(section).collect()
}
