//! Finds what is in a file, a slice at a time.

use std::collections::VecDeque;

use basic::Dialect;
use tape::{Decoder, Item};

use super::{Choice, Media};
use crate::deck::{Origin, Source, Tape};
use crate::error::{Cause, Error};

/// Changes of signal, of 16 bytes each, that are kept of a zip's recordings: a dozen full programs.
const ROOM_FOR_TAPES: usize = 600_000;

/// The work of opening a file, which for a long recording takes seconds. It can be advanced between
/// frames or sent to a thread, and dropping it cancels it.
pub struct Opening {
    dialect: Dialect,
    origin: Option<String>,
    count: usize,
    /// Recordings first, each with its place among the members.
    unseen: VecDeque<(usize, Item)>,
    decoding: Option<(Source, Decoder)>,
    has_recording: bool,
    /// What is left of [`ROOM_FOR_TAPES`].
    room: usize,
    choices: Vec<Choice>,
    first_error: Option<Error>,
}

impl Opening {
    /// Begins on the items of one file. It is for a console with this BASIC: for AstroBASIC,
    /// any sound at all counts as a tape.
    pub fn new(items: Vec<Item>, dialect: Dialect) -> Self {
        let mut unseen: Vec<_> = items.into_iter().enumerate().collect();
        unseen.sort_by_cached_key(|(_, item)| !item.is_audio());
        Self {
            dialect,
            origin: None,
            count: unseen.len(),
            unseen: unseen.into(),
            decoding: None,
            has_recording: false,
            room: ROOM_FOR_TAPES,
            choices: Vec::new(),
            first_error: None,
        }
    }

    /// Says where the file can be had again, such as at an absolute path. That becomes the
    /// [origin](crate::SaveState::origin) of states made with its tapes.
    #[must_use]
    pub fn with_origin(mut self, origin: impl Into<String>) -> Self {
        self.origin = Some(origin.into());
        self
    }

    /// Does a few milliseconds of the work. The last call gives everything usable, and at least one
    /// thing: each program of a recording, and each member of a zip, recordings first.
    pub fn advance(&mut self) -> Option<Result<Vec<Choice>, Error>> {
        let found = if let Some((source, decoder)) = &mut self.decoding {
            let decoded = decoder.advance()?;
            let found = Choice::all_in(source.clone(), decoded, self.dialect);
            self.decoding = None;
            found
        } else if let Some((member, item)) = self.unseen.pop_front() {
            self.look_at(member, item)
        } else {
            return Some(self.outcome());
        };
        match found {
            Ok(choices) => self.add(choices),
            Err(error) => self.first_error = self.first_error.take().or(Some(error)),
        }
        None
    }

    /// The share that is done, from 0 to 1.
    pub fn progress(&self) -> f32 {
        let decoder = self.decoding.as_ref().map(|(_, decoder)| decoder);
        let left =
            self.unseen.len() as f32 + decoder.map_or(0.0, |decoder| 1.0 - decoder.progress());
        1.0 - left / self.count.max(1) as f32
    }

    /// Does all the work that is left, and tells `progress` how far it has come.
    pub fn finish(mut self, progress: &mut dyn FnMut(f32)) -> Result<Vec<Choice>, Error> {
        loop {
            if let Some(outcome) = self.advance() {
                return outcome;
            }
            progress(self.progress());
        }
    }

    /// The tape with this number, from 1, for a deck that is already beside a console. For
    /// AstroBASIC a recording is its raw sound, which lets its conversion program read 300 baud.
    pub fn finish_as_tape(self, number: usize) -> Result<Tape, Error> {
        let is_sound =
            |(_, item): &&(usize, Item)| self.dialect == Dialect::Astro && item.is_audio();
        let sounds = self.unseen.iter().filter(is_sound).cloned();
        let sound = |(member, item)| Choice::of_sound(self.source(member, item));
        let mut choices: Vec<_> = sounds.map(sound).collect();
        let name = self.name().to_owned();
        if choices.is_empty() {
            choices = self.finish(&mut |_| ())?;
        }
        choices.retain(|choice| choice.is_tape);
        let chosen = choices.get(number.wrapping_sub(1)).map(Choice::media);
        let cause = match (chosen.transpose()?, choices.len()) {
            (Some(Media::Tape(tape)), _) => return Ok(tape),
            (_, 0) => Cause::NotATape,
            (_, count) => Cause::NoSuchProgram(number, count),
        };
        Err(Error::unusable(name, cause))
    }

    fn name(&self) -> &str {
        self.origin.as_deref().unwrap_or("the file")
    }

    /// Keeps what a member holds, unless earlier ones have used up the room.
    fn add(&mut self, choices: Vec<Choice>) {
        let has_room = self.room > 0;
        for mut choice in choices {
            choice.kept.take_if(|_| !has_room);
            if let Some(Media::Tape(tape)) = &choice.kept {
                self.room = self.room.saturating_sub(tape.signal_size());
            }
            self.choices.push(choice);
        }
    }

    fn source(&self, member: usize, item: Item) -> Source {
        let origin = self.origin.clone().map(|path| Origin { path, member });
        Source { item, origin }
    }

    fn look_at(&mut self, member: usize, item: Item) -> Result<Vec<Choice>, Error> {
        if item.is_audio() {
            self.has_recording = true;
            let decoder = Decoder::new(&item)?;
            self.decoding = Some((self.source(member, item), decoder));
        } else if !(self.has_recording && self.choices.is_empty()) {
            // Whatever lies beside a broken recording is no answer to it.
            return Ok(vec![Choice::of_data(item, self.count > 1)?]);
        }
        Ok(Vec::new())
    }

    fn outcome(&mut self) -> Result<Vec<Choice>, Error> {
        if self.choices.is_empty() {
            let no_files = Error::unusable(self.name(), Cause::Lacks("files"));
            return Err(self.first_error.take().unwrap_or(no_files));
        }
        Ok(std::mem::take(&mut self.choices))
    }
}
