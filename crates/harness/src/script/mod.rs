//! The script language: one step a line, run from power-on while any tape loads.

mod driver;
mod failure;
mod game;
mod listing;
mod parse;
mod picture;
mod runner;
mod step;
mod words;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use debugger::Symbols;
use machine::Machine;

pub use driver::{Advance, Driver};
use failure::Stop;
pub use failure::{Failure, Miss, Place, Problem};
pub use parse::Terms;
pub use runner::Context;
pub(crate) use runner::Found;
use runner::Runner;
use step::Step;

/// A parsed script.
#[derive(Debug)]
pub struct Script {
    name: String,
    /// Empty if a step was typed alone.
    text: String,
    /// Each with its line's number.
    steps: Vec<(usize, Step)>,
}

impl Script {
    /// The most bytes that a script's file may have.
    pub const LARGEST: usize = 16 << 20;

    /// Parses a whole script, so that a mistake is found before anything runs.
    pub fn parse(name: &str, text: &str, terms: &Terms) -> Result<Self, Failure> {
        let mut script = Self {
            name: name.to_owned(),
            text: text.to_owned(),
            steps: Vec::new(),
        };
        for (number, line) in (1..).zip(lines(text)) {
            script.add(number, line, terms)?;
        }
        Ok(script)
    }

    /// A script of one step, as at a prompt. Messages call it by its first word.
    pub fn of_line(line: &str, symbols: &Symbols) -> Result<Self, Failure> {
        let mut script = Self {
            name: line.split_whitespace().next().unwrap_or_default().into(),
            text: String::new(),
            steps: Vec::new(),
        };
        script.add(1, line, &Terms::new(symbols))?;
        Ok(script)
    }

    /// Whether a step begins with this word, in lower case.
    pub fn has_step(word: &str) -> bool {
        parse::STEPS.contains(&word)
    }

    fn add(&mut self, number: usize, line: &str, terms: &Terms) -> Result<(), Failure> {
        let step = parse::step(line, terms);
        let step = step.map_err(|cause| self.failure(Some(number), Problem::Script(cause)))?;
        self.steps.extend(step.map(|step| (number, step)));
        Ok(())
    }

    pub(crate) fn failure(&self, line: Option<usize>, problem: Problem) -> Failure {
        let line = line.filter(|_| !self.text.is_empty());
        let text = |number: usize| lines(&self.text).nth(number - 1).unwrap_or_default();
        let place = Place {
            script: self.name.clone(),
            line: line.map(|number| (number, text(number).trim().to_owned())),
        };
        Failure { place, problem }
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// The file that its first step opens, if it is such a step, and which program of it.
    pub(crate) fn opening(&self) -> Option<(usize, &Path, std::num::NonZeroUsize)> {
        match self.steps.first()? {
            (line, Step::Open(path, program)) => Some((*line, path, *program)),
            _ => None,
        }
    }

    /// The texts that it waits for or expects.
    pub(crate) fn phrases(&self) -> impl Iterator<Item = &str> {
        self.steps.iter().filter_map(|(_, step)| match step {
            Step::WaitText(phrase, _) | Step::ExpectText(phrase) => Some(phrase.as_str()),
            _ => None,
        })
    }

    /// The files that it reads, but for screenshots and states that it has written itself.
    pub fn inputs(&self) -> impl Iterator<Item = &Path> {
        let mut written = HashSet::new();
        self.steps.iter().filter_map(move |(_, step)| {
            let read = match step {
                Step::Open(path, _)
                | Step::InsertTape(path, _)
                | Step::InsertCartridge(path)
                | Step::ExpectListing(path) => path,
                Step::ExpectPicture(expected) | Step::WaitPicture(expected, _) => &expected.path,
                Step::Screenshot(path) | Step::SaveState(path) => {
                    written.insert(path);
                    return None;
                }
                _ => return None,
            };
            (!written.contains(read)).then_some(read.as_path())
        })
    }

    /// The files that it writes, or may.
    pub fn outputs(&self) -> impl Iterator<Item = &Path> {
        let paths = self.steps.iter().flat_map(|(_, step)| match step {
            Step::Screenshot(path) | Step::SaveState(path) => vec![path],
            Step::ExpectPicture(expected) | Step::WaitPicture(expected, _) => {
                vec![&expected.actual, &expected.difference]
            }
            _ => Vec::new(),
        });
        paths.map(PathBuf::as_path)
    }

    /// Runs it. If the driver ends the run, that is a failure only if something was left to check.
    pub fn run(
        &self,
        machine: &mut Machine,
        driver: &mut dyn Driver,
        context: &mut Context,
    ) -> Result<(), Failure> {
        if self.steps.iter().any(|it| matches!(it.1, Step::Game(_))) {
            context.watch_game();
        }
        let mut runner = Runner::new(machine, driver, context);
        let mut is_cut_short = false;
        for (line, step) in &self.steps {
            let outcome = if is_cut_short {
                Err(Stop::Ended)
            } else {
                runner.perform(*line, step)
            };
            let problem = match (outcome, step.sought()) {
                (Ok(()), _) => continue,
                (Err(Stop::Failed(problem)), _) => problem,
                (Err(Stop::Ended), Some(sought)) => {
                    let cause = format!("the run ended before {sought} was looked for");
                    Problem::Missed(Miss::on_screen(cause, runner.machine))
                }
                (Err(Stop::Ended), None) => {
                    is_cut_short = true;
                    continue;
                }
            };
            return Err(self.failure(Some(*line), problem));
        }
        Ok(())
    }
}

/// Each line of a text, whichever system's ends it has.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split("\r\n").flat_map(|part| part.split(['\n', '\r']))
}
