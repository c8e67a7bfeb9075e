//! Opens the files that scripts name, and decodes and loads each tape only once.

mod memo;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::{env, fs};

use basic::Dialect;
use machine::{Cause, Choice, Contents, Error, Machine, Media, Setup, Tape};

use crate::files;
use memo::Memo;

/// Every script that names a file gets the same answer, good or bad.
type Shared<T> = Result<T, Arc<Error>>;

/// Starts machines on files. Threads can share it.
pub struct Opener {
    setup: Setup,
    without_file: OnceLock<Shared<Arc<Start>>>,
    choices: Memo<PathBuf, Shared<Arc<[Choice]>>>,
    starts: Memo<(PathBuf, NonZeroUsize), Shared<Arc<Start>>>,
    tapes: Memo<(PathBuf, NonZeroUsize, Dialect), Shared<Tape>>,
}

/// A machine as it is started on a file, and what becomes of it if it is left alone.
pub(crate) struct Start {
    pub machine: Machine,
    loaded: OnceLock<Machine>,
    contents: OnceLock<Shared<Contents>>,
}

impl Start {
    /// At the first frame after the load and its echo.
    pub fn loaded(&self) -> &Machine {
        self.loaded.get_or_init(|| {
            let mut machine = self.machine.clone();
            while machine.is_echoing_tape() {
                machine.step();
            }
            machine
        })
    }

    /// What BASIC holds then.
    pub fn contents(&self) -> Shared<Contents> {
        let ask = || Ok(self.loaded().list_program().finish()?);
        self.contents.get_or_init(ask).clone()
    }
}

impl Opener {
    /// Its machines are built from this setup.
    pub fn new(setup: Setup) -> Self {
        Self {
            setup,
            without_file: OnceLock::new(),
            choices: Memo::default(),
            starts: Memo::default(),
            tapes: Memo::default(),
        }
    }

    /// Makes it read a file afresh, as that may have changed.
    pub fn forget(&self, path: &Path) {
        let path = one_name(path);
        self.choices.forget(|key| *key == path);
        self.starts.forget(|key| key.0 == path);
        self.tapes.forget(|key| key.0 == path);
    }

    /// As the command line starts with no file.
    pub(crate) fn start_without_file(&self) -> Shared<Arc<Start>> {
        let start = || self.start_on(None);
        self.without_file.get_or_init(start).clone()
    }

    /// As the command line starts with this program of a file.
    pub(crate) fn start(&self, path: &Path, program: NonZeroUsize) -> Shared<Arc<Start>> {
        if path == Path::new(Setup::NO_FILE) {
            return self.start_without_file();
        }
        let path = one_name(path);
        self.starts.get((path.clone(), program), || {
            let choices = self.choices.get(path.clone(), || {
                let opening = files::opening(&path, self.setup.dialect())?;
                Ok(opening.finish(&mut |_| ())?.into())
            })?;
            let missing = Cause::NoSuchProgram(program.get(), choices.len());
            let choice = choices.get(program.get() - 1);
            let choice = choice.ok_or_else(|| Error::unusable(path.display(), missing))?;
            self.start_on(Some(choice.media()?))
        })
    }

    /// This program of a file, for the deck of a console with this BASIC.
    pub(crate) fn tape(&self, path: &Path, program: NonZeroUsize, basic: Dialect) -> Shared<Tape> {
        let path = one_name(path);
        self.tapes.get((path.clone(), program, basic), || {
            let tape = files::opening(&path, basic)?.finish_as_tape(program.get())?;
            tape.check_dialect(basic)?;
            Ok(tape)
        })
    }

    fn start_on(&self, media: Option<Media>) -> Shared<Arc<Start>> {
        if let Some(Media::State(state)) = &media {
            files::find_sound(state);
        }
        Ok(Arc::new(Start {
            machine: self.setup.start(media)?,
            loaded: OnceLock::new(),
            contents: OnceLock::new(),
        }))
    }
}

/// The same name for a file, however scripts reach it: from the current folder, if it is below that.
pub(crate) fn one_name(path: &Path) -> PathBuf {
    let Ok(whole) = fs::canonicalize(path).or_else(|_| files::destination(path)) else {
        return path.to_owned();
    };
    let current = env::current_dir().and_then(fs::canonicalize);
    let below = current.ok().and_then(|it| whole.strip_prefix(it).ok());
    let below = below.filter(|below| !below.as_os_str().is_empty());
    below.unwrap_or(&whole).to_owned()
}
