//! The recordings in a file, and the choice among their programs.

use std::fmt::Display;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use tape::{Cause, Decoder, Item, Program, Recording, Span, SpanKind};

use super::words::clock;
use crate::commands::{input, numbered, progress_bar, tell};

/// Which programs to read.
#[derive(clap::Args)]
pub struct Selection {
    /// A recording (WAV, FLAC, MP3, M4A, MP4, CAF, Ogg Vorbis or AIFF), or a zip of them
    pub file: PathBuf,
    /// Only this program, or these, as `tape info` numbers them [default: all of the recording's]
    #[arg(long, value_name = "N", value_delimiter = ',')]
    pub program: Vec<NonZeroUsize>,
}

/// Every recording in a file that could be heard to its end. There is at least one.
pub struct Contents {
    name: String,
    pub transfers: Vec<Transfer>,
}

/// One audio file, decoded.
pub struct Transfer {
    pub item: Item,
    pub recording: Recording,
    /// Why it has no program, if it has none.
    pub lack: Option<tape::Error>,
    /// The number of its first program. They are counted from 1, through the whole file.
    first_number: usize,
}

impl Transfer {
    fn decode(
        item: Item,
        first_number: usize,
        progress: &mut dyn FnMut(f32),
    ) -> Result<Self, tape::Error> {
        let mut decoder = Decoder::new(&item)?;
        let (recording, lack) = match (decoder.finish(progress), decoder.sounds()) {
            (Ok(recording), _) => (recording, None),
            (Err(error), Some(sounds)) => (sounds.clone(), Some(error)),
            (Err(error), None) => return Err(error),
        };
        Ok(Self {
            item,
            recording,
            lack,
            first_number,
        })
    }

    /// Its programs with their numbers.
    pub fn programs(&self) -> impl Iterator<Item = (usize, &Program)> {
        (self.first_number..).zip(&self.recording.programs)
    }

    /// Each span, with its program and that program's number if it is one. A program's span is
    /// given whole, even where another track's overlaps it.
    pub fn spans(&self) -> impl Iterator<Item = (Span, Option<(usize, &Program)>)> {
        let mut programs = self.programs();
        self.recording.spans.iter().map(move |&(mut span)| {
            let program = (span.kind == SpanKind::Program)
                .then(|| programs.next())
                .flatten();
            if let Some((_, program)) = program {
                span.start = span.start.min(program.start);
                span.end = span.end.max(program.end.min(self.recording.duration));
            }
            (span, program)
        })
    }

    pub fn is_damaged(&self) -> bool {
        self.lack.is_none() && !self.reports().is_empty()
    }

    /// What is wrong with its programs and with the file.
    pub fn reports(&self) -> Vec<String> {
        self.reports_on(&self.recording.programs)
    }

    /// What is wrong with some of its programs and with the file.
    fn reports_on(&self, programs: &[Program]) -> Vec<String> {
        let damage = programs.iter().flat_map(Program::damage_in_brief);
        let all = damage.chain(self.recording.read_error.clone());
        all.map(|report| format!("{}: {report}", self.item.name()))
            .collect()
    }
}

impl Contents {
    pub fn open(file: &Path) -> Result<Self> {
        Self::decode(file, input::items(file)?)
    }

    /// A zip's recordings that cannot be read are told of and left out, unless all are such.
    pub fn decode(file: &Path, items: Vec<Item>) -> Result<Self> {
        let name = input::name(file);
        let (mut transfers, mut errors) = (Vec::new(), Vec::new());
        let mut progress = progress_bar("Reading");
        let total = items.iter().map(Item::size).sum::<u64>() as f32;
        let (mut done, mut first_number) = (0.0, 1);
        for item in items {
            let (size, is_wanted) = (item.size() as f32, !item.is_in_zip() || item.is_audio());
            let mut progress = |share: f32| progress((done + share * size) / total);
            match Transfer::decode(item, first_number, &mut progress) {
                Ok(transfer) => {
                    first_number += transfer.recording.programs.len();
                    transfers.push(transfer);
                }
                Err(error) if is_wanted || matches!(error.cause, Cause::Archive(_)) => {
                    errors.push(error);
                }
                Err(_) => {}
            }
            done += size;
        }
        drop(progress);

        tell_or_fail(errors, transfers.is_empty())?;
        ensure!(!transfers.is_empty(), "{name}: the zip holds no audio");
        Ok(Self { name, transfers })
    }

    /// Leaves out the recordings that have no program, with a word on each, or fails if all are such.
    pub fn with_programs(mut self) -> Result<Self> {
        let lacking = self
            .transfers
            .extract_if(.., |transfer| transfer.lack.is_some());
        let lacks = lacking.filter_map(|transfer| transfer.lack).collect();
        tell_or_fail(lacks, self.transfers.is_empty())?;
        Ok(self)
    }

    /// The programs with these numbers, or with none given all of the only recording's. Reports
    /// their damage, and gives the exit status that it calls for.
    pub fn choose(self, numbers: &[NonZeroUsize]) -> Result<(Vec<Program>, ExitCode)> {
        let Self { name, transfers } = self.with_programs()?;
        let all = transfers.iter().flat_map(|transfer| {
            let programs = transfer.recording.programs.iter();
            programs.map(move |program| (transfer, program))
        });
        let all: Vec<(&Transfer, &Program)> = all.collect();
        let choices = menu(all.iter().map(|(transfer, program)| {
            let (start, size) = (clock(program.start), program.bytes.len());
            format!("{} at {start} ({size} bytes)", transfer.item.name())
        }));
        let chosen = match numbers {
            [] => (transfers.len() == 1).then(|| all.clone()),
            _ => pick(&all, numbers),
        };
        let chosen = chosen.with_context(|| format!("{name}: {choices}"))?;
        if numbers.is_empty() && all.len() > 1 {
            tell(format_args!(
                "taking all {} programs in order; {choices}",
                all.len()
            ));
        }

        let mut reports = Vec::new();
        for (transfer, program) in &chosen {
            reports.extend(transfer.reports_on(std::slice::from_ref(program)));
        }
        reports.dedup();
        reports.iter().for_each(tell);
        let programs = chosen.into_iter().map(|(_, program)| program.clone());
        Ok((programs.collect(), status(!reports.is_empty())))
    }
}

/// Tells of the errors. If they have left nothing to go on with, the last one is a failure.
fn tell_or_fail(mut errors: Vec<tape::Error>, is_fatal: bool) -> Result<(), tape::Error> {
    let fatal = errors.pop_if(|_| is_fatal);
    errors.iter().for_each(tell);
    fatal.map_or(Ok(()), Err)
}

/// The things with these numbers, if all of them exist.
pub fn pick<T: Clone>(all: &[T], numbers: &[NonZeroUsize]) -> Option<Vec<T>> {
    numbers
        .iter()
        .map(|number| all.get(number.get() - 1).cloned())
        .collect()
}

/// The exit status of a command that has read a tape.
pub fn status(is_damaged: bool) -> ExitCode {
    ExitCode::from(u8::from(is_damaged))
}

/// An invitation to choose among these.
pub fn menu(titles: impl Iterator<Item = impl Display>) -> String {
    format!("choose with --program N from:{}", numbered(titles))
}
