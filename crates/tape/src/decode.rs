//! Decodes a whole recording, a slice at a time and in bounded memory.

use std::mem;
use std::ops::{ControlFlow, Range};

use crate::astrobasic::Search;
use crate::audio::Part;
use crate::pass::{Pass, Tuning};
use crate::programs::{Candidates, lost_programs};
use crate::{Cause, Error, Item, Program, Recording, spans};

/// Progress is reported in steps of this much.
const PROGRESS_STEP: f32 = 0.002;

/// The first pass, which is often the only one, counts for this share of the work.
const FIRST_PASS_SHARE: f32 = 0.9;

const USUAL: Tuning = Tuning::Speed(1.0);

/// For a dubbing deck or a wrong sample rate, and for a very dull head.
const UNUSUAL: [Tuning; 3] = [Tuning::Speed(0.5), Tuning::Speed(2.0), Tuning::Lifted];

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
    Listening(Box<Pass>),
    /// Some tones made no sense, and may with another tuning.
    ListeningAgain(Box<Pass>, Findings),
    /// Nothing good was heard, perhaps because the tape has another format.
    Searching(Box<Search>, Recording),
    Over,
}

/// What the first pass found.
#[derive(Default)]
struct Findings {
    candidates: Candidates,
    sounds: Vec<Range<f64>>,
    tones: Vec<Range<f64>>,
    parts: Vec<Part>,
    duration: f64,
    read_error: Option<String>,
}

impl Findings {
    fn recording_of(&self, programs: Vec<Program>) -> Recording {
        Recording {
            duration: self.duration,
            spans: spans::lay_out(&self.sounds, &programs, self.duration),
            programs,
            read_error: self.read_error.clone(),
        }
    }
}

impl Decoder {
    /// Reads the file's header.
    pub fn new(item: &Item) -> Result<Self, Error> {
        let pass =
            Pass::new(item, &[USUAL], 0.0..f64::MAX).map_err(|cause| cause.in_file(item.name()))?;
        Ok(Self {
            item: item.clone(),
            stage: Stage::Listening(Box::new(pass)),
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
        self.stage = match mem::replace(&mut self.stage, Stage::Over) {
            Stage::Listening(mut pass) => {
                if pass.advance()? {
                    self.reach(FIRST_PASS_SHARE * pass.audio.progress());
                    Stage::Listening(pass)
                } else {
                    let findings = self.take_findings(*pass);
                    let Some(part) = findings.candidates.unexplained(&findings.tones) else {
                        return self.conclude(findings);
                    };
                    let pass = Pass::new(&self.item, &UNUSUAL, part)?;
                    Stage::ListeningAgain(Box::new(pass), findings)
                }
            }
            Stage::ListeningAgain(mut pass, mut findings) => {
                if !pass.advance()? {
                    let origin = pass.origin();
                    for (speed, heard) in pass.finish() {
                        findings.candidates.add(&heard.tracks, speed, origin);
                    }
                    return self.conclude(findings);
                }
                self.reach(FIRST_PASS_SHARE + (0.99 - FIRST_PASS_SHARE) * pass.audio.progress());
                Stage::ListeningAgain(pass, findings)
            }
            Stage::Searching(mut search, recording) => match search.advance() {
                ControlFlow::Break(Some(format)) => return Err(format),
                ControlFlow::Break(None) => return with_programs(recording).map(Some),
                ControlFlow::Continue(()) => Stage::Searching(search, recording),
            },
            Stage::Over => panic!("the decoder has given its result already"),
        };
        Ok(None)
    }

    fn reach(&mut self, progress: f32) {
        self.progress = self.progress.max(progress);
    }

    fn take_findings(&mut self, pass: Pass) -> Findings {
        let (duration, is_aac) = (pass.audio.seconds(), pass.audio.is_aac());
        let mut findings = Findings {
            duration,
            parts: pass.audio.parts.clone(),
            read_error: pass.audio.read_error(),
            ..Findings::default()
        };
        for (speed, heard) in pass.finish() {
            findings.candidates = Candidates::new(&findings.parts, &heard.tracks, is_aac);
            findings.candidates.add(&heard.tracks, speed, 0.0);
            (findings.sounds, findings.tones) = (heard.sounds, heard.tones);
        }
        self.sounds = (duration > 0.0).then(|| findings.recording_of(Vec::new()));
        findings
    }

    fn conclude(&mut self, mut findings: Findings) -> Result<Option<Recording>, Cause> {
        let programs = mem::take(&mut findings.candidates).conclude(&findings.parts);
        if !programs.is_empty() {
            let lost = lost_programs(&findings.parts, &findings.tones, &programs);
            findings.read_error = findings.read_error.or(lost);
        }
        let recording = findings.recording_of(programs);
        // Parts of a faster signal can pass for badly damaged 300-baud bytes.
        if recording.programs.iter().all(is_badly_damaged)
            && let Ok(playback) = self.item.play(0.0)
        {
            self.stage = Stage::Searching(Box::new(Search::new(playback)), recording);
            return Ok(None);
        }
        with_programs(recording).map(Some)
    }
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
