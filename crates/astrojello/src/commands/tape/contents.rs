//! The recordings in a file, and the choice among their programs.

use std::fmt::Display;
use std::num::NonZeroUsize;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use tape::{Item, Program, Recording};

use super::clock;
use crate::commands::{input, numbered, progress_bar, tell};

/// Every recording in a file that holds a program. There is at least one.
pub struct Contents {
    name: String,
    pub sides: Vec<Side>,
}

/// One recording.
pub struct Side {
    pub item: Item,
    pub recording: Recording,
    /// The number of its first program. They are counted from 1, through the whole file.
    first_number: usize,
}

impl Side {
    /// Its programs with their numbers.
    pub fn programs(&self) -> impl Iterator<Item = (usize, &Program)> {
        (self.first_number..).zip(&self.recording.programs)
    }

    pub fn is_damaged(&self) -> bool {
        self.recording.read_error.is_some()
            || self.recording.programs.iter().any(Program::is_damaged)
    }
}

impl Contents {
    pub fn open(file: &Path) -> Result<Self> {
        Self::decode(file, input::items(file)?)
    }

    pub fn decode(file: &Path, mut items: Vec<Item>) -> Result<Self> {
        let name = file.display().to_string();
        items.retain(|item| !item.is_in_zip() || item.is_audio());
        let (mut sides, mut errors) = (Vec::new(), Vec::new());
        let mut progress = progress_bar("Reading");
        let total = items.iter().map(Item::size).sum::<u64>() as f32;
        let (mut done, mut first_number) = (0.0, 1);
        for item in items {
            let size = item.size() as f32;
            match tape::decode(&item, &mut |share| progress((done + share * size) / total)) {
                Ok(recording) => {
                    let count = recording.programs.len();
                    sides.push(Side {
                        item,
                        recording,
                        first_number,
                    });
                    first_number += count;
                }
                Err(error) => errors.push(error),
            }
            done += size;
        }
        drop(progress);

        let fatal = if sides.is_empty() { errors.pop() } else { None };
        errors.iter().for_each(tell);
        match fatal {
            Some(error) => Err(error.into()),
            None if sides.is_empty() => bail!("{name}: the zip holds no audio"),
            None => Ok(Self { name, sides }),
        }
    }

    /// The programs with these numbers, or with none given all of the only recording's. Reports
    /// their damage, and gives the exit status that it calls for.
    pub fn choose(&self, numbers: &[NonZeroUsize]) -> Result<(Vec<Program>, ExitCode)> {
        let all = self.sides.iter().flat_map(|side| {
            side.recording
                .programs
                .iter()
                .map(move |program| (side, program))
        });
        let all: Vec<(&Side, &Program)> = all.collect();
        let titles = || {
            all.iter().map(|(side, program)| {
                format!(
                    "{} at {} ({} bytes)",
                    side.item.name(),
                    clock(program.start),
                    program.bytes.len()
                )
            })
        };
        let chosen: Option<Vec<_>> = match numbers {
            [] => (self.sides.len() == 1).then(|| all.clone()),
            _ => numbers
                .iter()
                .map(|number| all.get(number.get() - 1).copied())
                .collect(),
        };
        let chosen = chosen.with_context(|| format!("{}: {}", self.name, menu(titles())))?;
        if numbers.is_empty() && all.len() > 1 {
            tell(format_args!(
                "taking all {} programs in order; {}",
                all.len(),
                menu(titles())
            ));
        }

        let mut reports = Vec::new();
        for (side, program) in &chosen {
            let damage = harness::damage_reports(program)
                .into_iter()
                .chain(side.recording.read_error.clone());
            reports.extend(damage.map(|report| format!("{}: {report}", side.item.name())));
        }
        reports.dedup();
        reports.iter().for_each(tell);
        let programs = chosen.into_iter().map(|(_, program)| program.clone());
        Ok((programs.collect(), status(!reports.is_empty())))
    }
}

/// The exit status of a command that has read a tape.
pub fn status(is_damaged: bool) -> ExitCode {
    ExitCode::from(u8::from(is_damaged))
}

/// An invitation to choose among these.
pub fn menu(titles: impl Iterator<Item = impl Display>) -> String {
    format!("choose with --program N from:{}", numbered(titles))
}
