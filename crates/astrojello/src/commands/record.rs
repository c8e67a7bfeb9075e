//! `--record`: the file that a script is recorded into.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use debugger::Symbols;
use harness::files;
use harness::suite::Suite;
use machine::{Setup, Tape};
use player::ScriptFile;

use super::{Output, check_outputs, tell};

const HEADING: &str =
    "# Recorded in the window. Run it with the same ROMs, and the same options for them.\n";

/// A script's file, which is made when there is first something to put in it.
pub struct NewScript {
    /// Absolute, with no link in it.
    path: PathBuf,
    is_made: bool,
}

impl NewScript {
    pub fn at(path: &Path) -> Result<Self> {
        let output = Output::from(path);
        ensure!(!output.is_dash(), "--record needs a file");
        check_outputs([&output], &[], false)?;
        ensure!(
            fs::symlink_metadata(path).is_err(),
            "{}: there is such a file already; record into another, or delete it first",
            path.display()
        );
        Ok(Self {
            path: files::destination(path)?,
            is_made: false,
        })
    }
}

impl ScriptFile for NewScript {
    /// From the script's folder, so that the two can be moved together.
    fn name_of(&self, file: &Path) -> Option<String> {
        if file == Path::new(Tape::SIDE_A_NAME) {
            return Some(format!("\"{}\"", Tape::SIDE_A_NAME));
        }
        let file = files::destination(file).ok().filter(|it| it.is_file())?;
        let mut folders = self.path.ancestors().skip(1).enumerate();
        let relative = folders.find_map(|(ups, folder)| {
            let ups = std::iter::repeat_n(Component::ParentDir, ups);
            let rest = file.strip_prefix(folder).ok()?;
            Some(ups.chain(rest.components()).collect::<PathBuf>())
        });
        let name = relative.unwrap_or(file);
        let name = name.to_str()?.replace(std::path::MAIN_SEPARATOR, "/");
        let is_plain = |it: char| it.is_alphanumeric() || "/._-".contains(it);
        if name.chars().all(is_plain) && has_extension(&name) {
            return Some(name);
        }
        let is_unwritable = |it: char| it.is_control() || "\"“”".contains(it);
        (!name.contains(is_unwritable)).then(|| format!("\"{name}\""))
    }

    fn write(&mut self, steps: &str) -> io::Result<()> {
        if !self.is_made {
            // Someone else may have made it meanwhile.
            File::create_new(&self.path)?;
            self.is_made = true;
        }
        files::write_atomically(&self.path, |file| write!(file, "{HEADING}{steps}"))
    }
}

/// Only after such a name can a program's number follow with no quotes.
fn has_extension(name: &str) -> bool {
    let extension = name.rsplit_once('.');
    extension.is_some_and(|(_, it)| (2..=4).contains(&it.len()))
}

/// Runs what was recorded as `test` would, and says whether it passes.
pub fn try_out(path: &Path, setup: Setup) -> Result<ExitCode> {
    let suite = Suite::new(setup, Symbols::default(), false);
    let Some(failure) = suite.run(suite.read(path)?).failure else {
        tell(format_args!("{} is recorded, and passes", path.display()));
        return Ok(ExitCode::SUCCESS);
    };
    let failure = failure.to_string();
    tell(format_args!(
        "the script is recorded, but does not pass: {}",
        failure.trim_end()
    ));
    Ok(ExitCode::FAILURE)
}
