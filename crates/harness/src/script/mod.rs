//! The script language: one step a line, run from power-on while any tape loads.

mod driver;
mod parse;
mod picture;
mod runner;
mod step;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use debugger::Symbols;
use machine::{Cause, Error, Machine};

pub use driver::{Advance, Driver};
use runner::{Runner, Stop};
use step::Step;

/// A parsed script.
#[derive(Debug)]
pub struct Script {
    name: String,
    /// Each with its line number, unless it was typed alone.
    steps: Vec<(Option<usize>, Step)>,
}

/// Why a script did not reach its end.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// The screen or the machine was not as a step expected.
    #[error("{place}: {cause}. The screen shows:\n{screen}")]
    Check {
        /// The script and its line.
        place: String,
        /// What was missed.
        cause: String,
        /// The screen's text.
        screen: String,
    },
    /// A step's file could not be read or written.
    #[error("{place}: {cause}")]
    File {
        /// The script and its line.
        place: String,
        /// What was wrong.
        cause: Error,
    },
}

impl Script {
    /// Parses a whole script, so that a mistake is found before anything runs.
    pub fn parse(name: &str, text: &str, symbols: &Symbols) -> Result<Self, Error> {
        let text = text.replace("\r\n", "\n");
        Self::of_lines(name, (1..).map(Some).zip(text.split(['\n', '\r'])), symbols)
    }

    /// A script of one step, as at a prompt. Messages call it by its first word.
    pub fn of_line(line: &str, symbols: &Symbols) -> Result<Self, Error> {
        let name = line.split_whitespace().next().unwrap_or_default();
        Self::of_lines(name, [(None, line)].into_iter(), symbols)
    }

    /// Whether a step begins with this word, in lower case.
    pub fn has_step(word: &str) -> bool {
        parse::STEPS.split(", ").any(|step| step == word)
    }

    fn of_lines<'a>(
        name: &str,
        lines: impl Iterator<Item = (Option<usize>, &'a str)>,
        symbols: &Symbols,
    ) -> Result<Self, Error> {
        let mut steps = Vec::new();
        for (number, line) in lines {
            let step = parse::step(line, symbols).map_err(|cause| {
                Error::unusable(place(name, number), Cause::Malformed(cause.into()))
            })?;
            steps.extend(step.map(|step| (number, step)));
        }
        Ok(Self {
            name: name.to_owned(),
            steps,
        })
    }

    /// The texts that it waits for or expects.
    pub(crate) fn phrases(&self) -> impl Iterator<Item = &str> {
        self.steps.iter().filter_map(|(_, step)| match step {
            Step::WaitText(phrase, _) | Step::ExpectText(phrase) => Some(phrase.as_str()),
            _ => None,
        })
    }

    /// The files that it reads, but for screenshots that it has taken itself.
    pub fn inputs(&self) -> impl Iterator<Item = &Path> {
        let mut taken = HashSet::new();
        self.steps.iter().filter_map(move |(_, step)| match step {
            Step::Insert(path, _) => Some(path.as_path()),
            Step::ExpectPicture(expected) if !taken.contains(&expected.path) => {
                Some(&expected.path)
            }
            Step::Screenshot(path) => {
                taken.insert(path);
                None
            }
            _ => None,
        })
    }

    /// The files that it writes, or may.
    pub fn outputs(&self) -> impl Iterator<Item = &Path> {
        let paths = self.steps.iter().flat_map(|(_, step)| match step {
            Step::Screenshot(path) | Step::SaveState(path) => vec![path],
            Step::ExpectPicture(expected) => vec![&expected.actual, &expected.difference],
            _ => Vec::new(),
        });
        paths.map(PathBuf::as_path)
    }

    /// Runs it. If the driver ends the run, that is a failure only if something was left to check.
    pub fn run(&self, machine: &mut Machine, driver: &mut dyn Driver) -> Result<(), Failure> {
        let mut runner = Runner { machine, driver };
        let mut is_cut_short = false;
        for (line, step) in &self.steps {
            let outcome = if !is_cut_short {
                runner.perform(step)
            } else if let Some(sought) = step.sought() {
                Err(Stop::Missed(format!(
                    "the run ended before {sought} was looked for"
                )))
            } else {
                continue;
            };
            let place = place(&self.name, *line);
            match outcome {
                Ok(()) => {}
                Err(Stop::Ended) => is_cut_short = true,
                Err(Stop::File(cause)) => return Err(Failure::File { place, cause }),
                Err(Stop::Missed(cause)) => {
                    let screen = runner.machine.text();
                    return Err(Failure::Check {
                        place,
                        cause,
                        screen,
                    });
                }
            }
        }
        Ok(())
    }
}

fn place(name: &str, line: Option<usize>) -> String {
    line.map_or_else(|| name.to_owned(), |line| format!("{name}, line {line}"))
}
