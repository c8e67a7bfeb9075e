//! What commands write: results on standard output, remarks on standard error, and files.

use std::collections::{BTreeSet, HashMap};
use std::ffi::OsString;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use harness::files;
use harness::script::Script;
use same_file::Handle;

use super::input;

/// [`files::write_atomically`] knows this name on every system.
const STANDARD_OUTPUT: &str = "/dev/stdout";

/// Standard output. Once its reader has gone it swallows the rest, so that a command still reaches
/// its verdict and its exit status.
pub fn stdout() -> impl Write {
    Patient(io::stdout())
}

struct Patient(io::Stdout);

impl Write for Patient {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_unread(self.0.write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_unread(self.0.flush(), ())
    }
}

fn unless_unread<T>(outcome: io::Result<T>, instead: T) -> io::Result<T> {
    outcome.or_else(|error| match error.kind() {
        ErrorKind::BrokenPipe => Ok(instead),
        kind => Err(io::Error::new(kind, format!("standard output: {error}"))),
    })
}

/// Says something that is not a result, on standard error.
pub fn tell(message: impl Display) {
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(io::stderr(), "astrojello: {}", printable(message));
}

/// Lines with a user's words in them, each made [printable](basic::printable).
pub fn printable(text: impl Display) -> String {
    let lines: Vec<_> = text.to_string().split('\n').map(basic::printable).collect();
    lines.join("\n")
}

/// An argument that names what to write: a file, a pipe, or `-` for standard output.
#[derive(Clone)]
pub struct Output(PathBuf);

impl From<OsString> for Output {
    fn from(argument: OsString) -> Self {
        Self(argument.into())
    }
}

impl From<&Path> for Output {
    fn from(path: &Path) -> Self {
        Self(path.into())
    }
}

impl Output {
    /// The files that a script writes, each once, as it may well write one again and again.
    pub fn of_script(script: &Script) -> Vec<Self> {
        let paths: BTreeSet<&Path> = script.outputs().collect();
        paths.into_iter().map(Self::from).collect()
    }

    /// Whether it was given as `-`, and so has standard output to itself.
    pub fn is_dash(&self) -> bool {
        self.0 == Path::new("-")
    }

    /// Its path, for anything that writes through [`files::write_atomically`].
    pub fn path(&self) -> &Path {
        if self.is_dash() {
            Path::new(STANDARD_OUTPUT)
        } else {
            &self.0
        }
    }

    /// Writes it whole or not at all, even if the process is interrupted.
    pub fn write(&self, fill: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>) -> Result<()> {
        files::write_atomically(self.path(), fill)
            .with_context(|| format!("{}: cannot write it", self.0.display()))
    }
}

/// Refuses, before any work is done, outputs that cannot be written or that would destroy an input
/// or each other. `prints` says whether the command has results for standard output too.
pub fn check_outputs<'a>(
    outputs: impl IntoIterator<Item = &'a Output>,
    inputs: &[&Path],
    prints: bool,
) -> Result<()> {
    let standard = Path::new(STANDARD_OUTPUT);
    let mut earlier = HashMap::new();
    for output in outputs {
        let (name, path) = (output.0.display(), output.path());
        ensure!(!path.is_dir(), "{name}: this is a folder; name a file");
        let folder = output.0.parent().filter(|it| !it.as_os_str().is_empty());
        ensure!(
            folder.is_none_or(Path::is_dir),
            "{name}: its folder does not exist"
        );
        let place = |path| files::destination(path).ok();
        if place(path).is_some_and(|place| place == Path::new("/dev/null")) {
            continue;
        }
        let identity = Identity::of(path);
        ensure!(
            !earlier.contains_key(&identity),
            "{name}: named for two outputs"
        );
        // Only what is sent down standard output by its path takes turns with the results.
        let takes_turns = !output.is_dash() && place(path) == place(standard);
        ensure!(
            !prints || takes_turns || identity != Identity::of(standard),
            "{name}: named for two outputs, as the results are printed there too"
        );
        earlier.insert(identity, name);
    }
    let overwritten = |&input| earlier.get(&Identity::of_input(input));
    if let Some(name) = inputs.iter().find_map(overwritten) {
        bail!("{name}: this is an input, and would be overwritten; name another file");
    }
    Ok(())
}

/// What two names of one file have in common.
#[derive(PartialEq, Eq, Hash)]
enum Identity {
    File(Handle),
    /// Of what does not exist yet, or must not be opened: a pipe would wait for its other end.
    Place(PathBuf),
}

impl Identity {
    fn of(path: &Path) -> Self {
        match path.is_file().then(|| Handle::from_path(path)) {
            Some(Ok(handle)) => Self::File(handle),
            _ => Self::Place(files::destination(path).unwrap_or_else(|_| path.into())),
        }
    }

    fn of_input(path: &Path) -> Self {
        Self::of(if input::is_standard(path) {
            Path::new("/dev/stdin")
        } else {
            path
        })
    }
}
