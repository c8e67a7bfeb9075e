//! Finds what is in a file, a slice at a time.

use std::collections::VecDeque;

use basic::Dialect;
use tape::Cause::{AstroBasic, NoProgram, OtherFormat};
use tape::{Decoder, Item, Program, Recording};

use super::{Choice, Media};
use crate::deck::{Origin, Source, Tape, counter};
use crate::error::{Cause, Error};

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
            let found = choices_in(source, decoded, self.dialect);
            self.decoding = None;
            found
        } else if let Some((member, item)) = self.unseen.pop_front() {
            self.look_at(member, item)
        } else {
            return Some(self.outcome());
        };
        match found {
            Ok(choices) => self.choices.extend(choices),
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

    /// The tapes among what it finds, for a deck that is already beside a console. For AstroBASIC
    /// a recording is its raw sound, which lets AstroBASIC's conversion program read 300-baud tapes.
    pub fn finish_as_tapes(self) -> Result<Vec<Tape>, Error> {
        let items = self.unseen.iter().cloned();
        let sounds = items.filter(|(_, item)| self.dialect == Dialect::Astro && item.is_audio());
        let mut sounds = sounds.map(|(member, item)| self.source(member, item).tape_for_jack());
        if let Some(first) = sounds.next() {
            return Ok([first?].into_iter().chain(sounds.flatten()).collect());
        }
        let choices = self.finish(&mut |_| ())?;
        let tapes: Vec<Tape> = (choices.iter())
            .filter_map(|choice| match &choice.media {
                Media::Tape(tape) => Some(tape.clone()),
                _ => None,
            })
            .collect();
        let first = tapes.first();
        first.ok_or_else(|| Error::unusable(&choices[0].title, Cause::NotATape))?;
        Ok(tapes)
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
            return Ok(vec![Choice::of_data(&item, self.count > 1)?]);
        }
        Ok(Vec::new())
    }

    fn outcome(&mut self) -> Result<Vec<Choice>, Error> {
        if self.choices.is_empty() {
            let name = self.origin.as_deref().unwrap_or("the zip");
            let no_files = || Error::unusable(name, Cause::Lacks("files"));
            return Err(self.first_error.take().unwrap_or_else(no_files));
        }
        Ok(std::mem::take(&mut self.choices))
    }
}

fn choices_in(
    source: &Source,
    decoded: Result<Recording, tape::Error>,
    dialect: Dialect,
) -> Result<Vec<Choice>, Error> {
    let name = source.item.name();
    let recording = match decoded {
        Ok(recording) => recording,
        Err(error)
            if matches!(error.cause, AstroBasic)
                || (dialect == Dialect::Astro
                    && matches!(error.cause, NoProgram | OtherFormat(_))) =>
        {
            let tape = source.tape_for_jack()?;
            return Ok(vec![Choice::new(name, Media::Tape(tape))]);
        }
        Err(error) => return Err(error.into()),
    };
    let choice =
        |(tape, program)| Choice::new(&title(name, program, &recording), Media::Tape(tape));
    let tapes = source.tapes(&recording).into_iter();
    Ok(tapes.zip(&recording.programs).map(choice).collect())
}

/// The recording's name, and as much more as tells this program from its others.
fn title(name: &str, program: &Program, recording: &Recording) -> String {
    let (start, size) = (counter(program.start), program.bytes.len());
    match &recording.programs[..] {
        [_] => name.to_owned(),
        all if all.iter().all(|other| other.channel == program.channel) => {
            format!("{name} at {start} ({size} bytes)")
        }
        _ => format!(
            "{name} at {start} ({size} bytes, channel {})",
            program.channel + 1
        ),
    }
}
