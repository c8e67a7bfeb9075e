//! Decodes a whole recording, a slice at a time and in bounded memory.

use std::{fmt, mem};

use crate::astrobasic::Search;
use crate::audio::Audio;
use crate::demodulate::Demodulator;
use crate::{Cause, Error, Item, Program, Recording, limits, programs, spans};

/// Progress is reported in steps of this much.
const PROGRESS_STEP: f32 = 0.002;

/// A slice of work reads about this many samples, which takes a few milliseconds in any format.
const SLICE_SAMPLES: usize = 1 << 16;

/// Finds and reads every program in a recording. `progress` is told the share that is done, from
/// 0 to 1. Damage is no error: it is noted in the bytes that it touches.
pub fn decode(item: &Item, progress: &mut dyn FnMut(f32)) -> Result<Recording, Error> {
    Decoder::new(item)?.finish(progress)
}

/// [`decode`] in slices, for a caller that must not wait. Dropping it cancels the work.
pub struct Decoder {
    item: Item,
    stage: Stage,
    progress: f32,
    /// The length and the sounds of the recording, once it has been heard to its end.
    sounds: Option<Recording>,
}

enum Stage {
    Listening(Box<(Audio, Demodulator)>),
    /// Nothing good was heard, perhaps because the tape is AstroBASIC's.
    Searching(Box<(Search, Recording)>),
    Over,
}

impl Decoder {
    /// Reads the file's header.
    pub fn new(item: &Item) -> Result<Self, Error> {
        let audio = Audio::open(item, 0.0).map_err(|cause| cause.in_file(item.name()))?;
        let demodulator = Demodulator::new(audio.rate(), audio.channels());
        Ok(Self {
            item: item.clone(),
            stage: Stage::Listening(Box::new((audio, demodulator))),
            progress: 0.0,
            sounds: None,
        })
    }

    /// Works for a few milliseconds, and gives the result if that was the last of the work.
    ///
    /// # Panics
    /// If the result has been given already.
    pub fn advance(&mut self) -> Option<Result<Recording, Error>> {
        let result = self.work().transpose()?;
        self.progress = 1.0;
        Some(result.map_err(|cause| cause.in_file(self.item.name())))
    }

    /// The share that is done, from 0 to 1. It never falls.
    pub fn progress(&self) -> f32 {
        self.progress
    }

    /// Does all the work that is left, and tells `progress` as [`decode`] does.
    pub fn finish(&mut self, progress: &mut dyn FnMut(f32)) -> Result<Recording, Error> {
        let mut reported = 0.0;
        loop {
            if let Some(result) = self.advance() {
                progress(1.0);
                return result;
            }
            if self.progress >= reported + PROGRESS_STEP {
                reported = self.progress;
                progress(reported);
            }
        }
    }

    /// The duration and the spans, as if there were no program: what there is to say of a
    /// recording that was heard to its end and then refused, as with [`Cause::NoProgram`].
    pub fn sounds(&self) -> Option<&Recording> {
        self.sounds.as_ref()
    }

    fn work(&mut self) -> Result<Option<Recording>, Cause> {
        match mem::replace(&mut self.stage, Stage::Over) {
            Stage::Listening(mut listening) => {
                let (audio, demodulator) = &mut *listening;
                if listen(audio, demodulator)? {
                    self.progress = audio.progress().clamp(self.progress, 0.99);
                    self.stage = Stage::Listening(listening);
                    return Ok(None);
                }
                let (audio, demodulator) = *listening;
                self.conclude(&audio, demodulator)
            }
            Stage::Searching(mut searching) => match searching.0.advance(SLICE_SAMPLES) {
                Some(true) => Err(Cause::AstroBasic),
                Some(false) => with_programs(searching.1).map(Some),
                None => {
                    self.stage = Stage::Searching(searching);
                    Ok(None)
                }
            },
            Stage::Over => panic!("the decoder has given its result already"),
        }
    }

    fn conclude(
        &mut self,
        audio: &Audio,
        demodulator: Demodulator,
    ) -> Result<Option<Recording>, Cause> {
        let heard = demodulator.finish();
        let duration = audio.seconds();
        let recording_of = |programs: Vec<Program>| Recording {
            duration,
            spans: spans::lay_out(&heard.sounds, &programs, duration),
            programs,
            read_error: audio.read_error(),
        };
        self.sounds = (duration > 0.0).then(|| recording_of(Vec::new()));
        let recording = recording_of(programs::assemble(heard.stretches));

        // Parts of a 2000-baud signal can pass for badly damaged 300-baud bytes.
        if recording.programs.iter().all(is_badly_damaged)
            && let Ok(player) = self.item.play(0.0)
        {
            self.stage = Stage::Searching(Box::new((Search::new(player), recording)));
            return Ok(None);
        }
        with_programs(recording).map(Some)
    }
}

impl fmt::Debug for Decoder {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Decoder")
            .field("item", &self.item)
            .field("progress", &self.progress)
            .finish_non_exhaustive()
    }
}

/// Demodulates a slice of the audio, and says whether there may be more.
fn listen(audio: &mut Audio, demodulator: &mut Demodulator) -> Result<bool, Cause> {
    let mut samples = 0;
    while samples < SLICE_SAMPLES {
        let Some(block) = audio.next_block() else {
            return Ok(false);
        };
        samples += block.len() * block[0].len().max(1);
        demodulator.push(block);
    }
    if audio.seconds() > f64::from(limits::HOURS * 3600) {
        let message = format!("the recording is longer than {} hours", limits::HOURS);
        return Err(Cause::BeyondLimit(message));
    }
    Ok(true)
}

/// The recording, or why it has no program.
fn with_programs(recording: Recording) -> Result<Recording, Cause> {
    if !recording.programs.is_empty() {
        return Ok(recording);
    }
    Err(match recording.read_error {
        Some(error) => Cause::BadAudio(error),
        None if recording.duration == 0.0 => Cause::BadAudio("it holds no samples".into()),
        None => Cause::NoProgram,
    })
}

fn is_badly_damaged(program: &Program) -> bool {
    let damaged = program.bytes.iter().filter(|byte| byte.damage.is_some());
    damaged.count() * 10 > program.bytes.len()
}

const _: fn(Decoder) -> Box<dyn Send> = |decoder| Box::new(decoder);
