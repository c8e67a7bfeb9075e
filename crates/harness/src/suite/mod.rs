//! Suites of scripts. Each script is a *case*, which passes or fails by itself.

mod find;
mod trial;
mod update;

use std::fs::{self, File};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use debugger::Symbols;
use machine::{Error, Machine, Notice, SaveState, Setup};

use crate::files;
use crate::opener::{Opener, Start};
use crate::script::{Context, Failure, Found, Place, Problem, Script, Terms};
pub use find::find;
use trial::Trial;
pub use update::{Change, Updater};

/// What the cases of a suite have in common. Threads can share it.
pub struct Suite {
    opener: Opener,
    symbols: Symbols,
    /// What a case starts with if it opens nothing itself.
    start: Option<(PathBuf, NonZeroUsize)>,
    is_updating: bool,
}

/// A script that has been read, and is ready to run.
pub struct Case {
    path: PathBuf,
    /// Its steps.
    pub script: Script,
}

/// How a case went.
#[derive(Default)]
pub struct Outcome {
    /// Why it failed.
    pub failure: Option<Failure>,
    /// What else went wrong in the run, which may be why.
    pub fault: Option<String>,
    /// The files that show the moment of the failure, or why they could not be written.
    pub evidence: Option<Result<Evidence, Error>>,
    /// What the machine had to tell, each thing once.
    pub notices: Vec<Notice>,
    /// How many frames it took.
    pub frames: u64,
    /// For an [`Updater`]: the case, and what was found in the place of its expectations.
    to_update: Option<(Case, Vec<(usize, Found)>)>,
}

/// The moment at which a case failed, in files beside its script.
pub struct Evidence {
    /// The picture.
    pub screenshot: PathBuf,
    /// A save state.
    pub state: PathBuf,
}

impl Suite {
    /// For cases on machines of this setup, with these labels. If it `is_updating`, expectations
    /// that an [`Updater`] can rewrite do not fail.
    pub fn new(setup: Setup, symbols: Symbols, is_updating: bool) -> Self {
        Self {
            opener: Opener::new(setup),
            symbols,
            start: None,
            is_updating,
        }
    }

    /// Has the cases that open nothing start with this program of a file, and not with our game.
    pub fn start_with(&mut self, path: &Path, program: NonZeroUsize) -> Result<(), Arc<Error>> {
        self.opener.start(path, program)?;
        self.start = Some((path.to_owned(), program));
        Ok(())
    }

    /// Reads a case's script.
    pub fn read(&self, path: &Path) -> Result<Case, Failure> {
        let text = read_text(path).map_err(|error| Failure {
            place: Place::default(),
            problem: Problem::File(error.into()),
        })?;
        let folder = path.parent().unwrap_or(path);
        let terms = Terms {
            symbols: &self.symbols,
            folder,
            working_folder: folder,
        };
        Ok(Case {
            script: Script::parse(&name(path), &text, &terms)?,
            path: path.to_owned(),
        })
    }

    /// Runs a case. One that fails leaves its evidence, and one that passes takes it away.
    pub fn run(&self, case: Case) -> Outcome {
        let start = match self.start_of(&case.script) {
            Ok(start) => start,
            Err(failure) => return failure.into(),
        };
        let mut machine = start.machine.clone();
        let mut context = Context::new(&self.opener);
        context.untouched = Some(start);
        context.found = self.is_updating.then(Vec::new);
        let trial = Trial::new(&machine, &self.symbols);
        let mut outcome = trial.run(&case.script, &mut machine, &mut context);

        let evidence = Evidence::beside(&case.path);
        match &outcome.failure {
            Some(failure) if failure.is_miss() => outcome.evidence = Some(evidence.write(&machine)),
            _ => evidence.remove(&case.script),
        }
        let is_fault = |failure: &Failure| match &failure.problem {
            Problem::Missed(miss) => miss.is_fault,
            _ => false,
        };
        // What a faulty program shows is nothing to expect of it.
        if outcome.fault.is_none() && !outcome.failure.as_ref().is_some_and(is_fault) {
            outcome.to_update = context.found.map(|found| (case, found));
        }
        outcome
    }

    fn start_of(&self, script: &Script) -> Result<Arc<Start>, Failure> {
        let (line, start) = match (script.opening(), &self.start) {
            (Some((line, path, program)), _) => (Some(line), self.opener.start(path, program)),
            (None, Some((path, program))) => (None, self.opener.start(path, *program)),
            (None, None) => (None, self.opener.start_without_file()),
        };
        start.map_err(|error| script.failure(line, Problem::File(error)))
    }
}

impl From<Failure> for Outcome {
    fn from(failure: Failure) -> Self {
        Self {
            failure: Some(failure),
            ..Self::default()
        }
    }
}

impl Evidence {
    fn beside(script: &Path) -> Self {
        Self {
            screenshot: script.with_extension("failed.png"),
            state: script.with_extension("failed.state"),
        }
    }

    fn write(self, machine: &Machine) -> Result<Self, Error> {
        files::write(&self.screenshot, &machine::screenshot(machine.picture()))?;
        files::write(&self.state, &SaveState::of(machine).to_bytes())?;
        Ok(self)
    }

    fn remove(self, script: &Script) {
        for path in [self.screenshot, self.state] {
            if !script.inputs().chain(script.outputs()).any(|it| it == path) {
                // There is seldom one, and one that stays does no harm.
                let _ = fs::remove_file(path);
            }
        }
    }
}

/// What a case is called: its path, with the same slashes on every system.
pub fn name(path: &Path) -> String {
    let name = path.to_string_lossy();
    name.replace(std::path::MAIN_SEPARATOR, "/")
}

fn read_text(path: &Path) -> Result<String, Error> {
    let name = name(path);
    // Asked first, because opening a pipe may wait for ever.
    if path.metadata().is_ok_and(|found| !found.is_file()) {
        return Err(tape::Cause::NotAFile.in_file(&name).into());
    }
    let file = File::open(path).map_err(|cause| Error::unusable(&name, cause))?;
    files::read_text(&name, file, Script::LARGEST)
}
