//! What a state's file holds after its label.
//!
//! The first part is [`Content`], as MessagePack with field names, compressed with zlib. Each of
//! its reels then has a part, in which it is packed as the deck packs it. The last part is the
//! tape's speech, and may be empty. Version 1 has only [`FirstContent`], with the tape in the deck.
//!
//! Every type that these reach is part of the format. A new field needs `#[serde(default)]`; any
//! other change needs a new version, a migration and a new fixture.

use astrocade::{ConsoleState, Expansion};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::SaveState;
use super::build::{Build, RomMark};
use super::file::{self, Allowance, Body, Parts};
use crate::deck::{Origin, Tape};
use crate::error::Damage;
use crate::machine::Snapshot;
use crate::operator::Operator;
use crate::roms::SystemMap;

/// The events of all of a state's tapes: three of the longest.
const MOST_EVENTS: usize = 24_000_000;

/// A reel's name and origin. They are kept apart from it, as they do not go with an export.
pub(super) type Naming = (String, Option<Origin>);

#[derive(Serialize, Deserialize)]
struct Content {
    note: ByteBuf,
    #[serde(default)]
    listing: Option<String>,
    build: Build,
    reels: Vec<Naming>,
    earlier: Vec<Moment>,
    now: Moment,
}

/// A snapshot whose deck is empty.
#[derive(Serialize, Deserialize)]
struct Moment {
    console: ConsoleState,
    operator: Operator,
    /// Which of the reels was in it, and which of that one's programs was meant.
    tape: Option<(usize, usize)>,
}

#[derive(Deserialize)]
struct FirstContent {
    #[serde(default)]
    note: ByteBuf,
    system: RomMark,
    #[serde(default)]
    system_map: Option<SystemMap>,
    cartridge: Option<RomMark>,
    #[serde(default)]
    has_tape_jack: Option<bool>,
    expansion: Expansion,
    snapshot: Snapshot,
}

pub(super) fn write(state: &SaveState, speech: &[u8]) -> Vec<u8> {
    let mut reels: Vec<(Naming, &[u8])> = Vec::new();
    let mut moments = Vec::new();
    for snapshot in state.snapshots() {
        let tape = snapshot.tape().map(|tape| {
            let reel = (state.naming(tape), tape.packed_reel());
            let is_same = |other: &(Naming, &[u8])| {
                other.0 == reel.0 && (std::ptr::eq(other.1, reel.1) || other.1 == reel.1)
            };
            let index = reels.iter().position(is_same).unwrap_or_else(|| {
                reels.push(reel);
                reels.len() - 1
            });
            (index, tape.program())
        });
        let Snapshot {
            console,
            mut operator,
        } = snapshot.clone();
        operator.deck.swap_tape(None);
        moments.push(Moment {
            console,
            operator,
            tape,
        });
    }
    let (namings, packed): (_, Vec<_>) = reels.into_iter().unzip();
    let content = Content {
        note: ByteBuf::from(state.note.clone()),
        listing: state.listing.clone(),
        build: state.build.clone(),
        reels: namings,
        now: moments.pop().expect("the last is the state's own"),
        earlier: moments,
    };
    let content = file::deflate(&rmp_serde::to_vec_named(&content).expect("a state is plain data"));
    let parts = [&content[..]].into_iter().chain(packed).chain([speech]);
    file::write(&state.label, parts)
}

pub(super) fn read(body: Body, mut allowance: Allowance) -> Result<SaveState, Damage> {
    let state = match body {
        Body::First(packed) => read_first(rmp_serde::from_read(allowance.inflate(packed))?),
        Body::Second { label, parts } => SaveState {
            label: label.to_vec(),
            ..read_second(parts, allowance)?
        },
    };
    if !(state.snapshots().filter_map(Snapshot::tape)).all(Tape::is_valid) {
        return Err("its tape cannot be played".into());
    }
    Ok(state)
}

fn read_first(content: FirstContent) -> SaveState {
    let build = Build {
        system: content.system,
        system_map: content.system_map,
        cartridge: content.cartridge,
        has_tape_jack: content.has_tape_jack,
        expansion: content.expansion,
    };
    SaveState {
        note: content.note.into_vec(),
        ..SaveState::new(build, content.snapshot)
    }
}

fn read_second(mut parts: Parts, mut allowance: Allowance) -> Result<SaveState, Damage> {
    let content: Content = rmp_serde::from_read(allowance.inflate(parts.next()?))?;
    let (mut tapes, mut room) = (Vec::new(), MOST_EVENTS);
    for naming in content.reels {
        let packed = parts.next()?;
        let reel = allowance.inflate(packed);
        tapes.push(Tape::unpack(naming, packed, reel, &mut room)?);
    }
    let snapshot = |moment: Moment| -> Result<Snapshot, Damage> {
        let (console, mut operator) = (moment.console, moment.operator);
        if let Some((reel, program)) = moment.tape {
            let tape = tapes.get(reel).ok_or("a tape is missing")?;
            operator.deck.swap_tape(Some(tape.at_program(program)));
        }
        Ok(Snapshot { console, operator })
    };
    let earlier = content.earlier.into_iter().map(snapshot);
    let state = SaveState {
        note: content.note.into_vec(),
        listing: content.listing,
        earlier: earlier.collect::<Result<_, _>>()?,
        ..SaveState::new(content.build, snapshot(content.now)?)
    };
    let speech = parts.next()?;
    if !speech.is_empty() && !state.attach_speech(speech) {
        return Err("its speech cannot be played".into());
    }
    Ok(state)
}
