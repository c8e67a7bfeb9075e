//! Gives a listing to the user's own editor, and follows what they save.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};

use anyhow::{Context, Result};
use player::Event;

use super::watch::FileWatch;
use crate::folders;

/// The file that is being edited.
pub struct Editor {
    path: PathBuf,
    watch: FileWatch,
    program: Option<Child>,
}

impl Editor {
    /// Writes the listing to a new file, unless the one of `before` holds it already, and opens that.
    pub fn open(stem: &str, listing: &str, before: Option<&Self>) -> Result<(Self, Event)> {
        let holds_it = |path: &PathBuf| {
            fs::read(path)
                .is_ok_and(|file| basic::listing_text(&file).is_ok_and(|it| it == listing))
        };
        let known = before.map(|editor| editor.path.clone()).filter(holds_it);
        let path = known.map_or_else(|| write_new(stem, listing), Ok)?;
        let (watch, program) = (FileWatch::new(&path), command_for(&path).spawn());
        let news = match &program {
            Ok(_) => Event::Note(format!(
                "Editing {}. It runs each time that you save it",
                path.display()
            )),
            Err(error) => failure(&path, error),
        };
        let program = program.ok();
        Ok((
            Self {
                path,
                watch,
                program,
            },
            news,
        ))
    }

    /// What the player is to hear of it now.
    pub fn poll(&mut self) -> Option<Event> {
        if let Some(Ok(Some(status))) = self.program.as_mut().map(Child::try_wait) {
            self.program = None;
            if !status.success() {
                return Some(failure(&self.path, &status));
            }
        }
        self.watch.poll().then(|| Event::Changed(self.path.clone()))
    }
}

fn failure(path: &Path, cause: &dyn std::fmt::Display) -> Event {
    Event::Warning(format!(
        "Your editor did not open ({cause}); VISUAL names it. Open {} yourself, and it runs when you save it",
        path.display()
    ))
}

fn write_new(stem: &str, listing: &str) -> Result<PathBuf> {
    let data = folders::data().context("you have no data folder; set ASTROJELLO_HOME")?;
    let folder = std::path::absolute(data.join("listings"))?;
    fs::create_dir_all(&folder).with_context(|| folder.display().to_string())?;
    for number in 1.. {
        let path = folder.join(format!("{stem}-{number:03}.txt"));
        match File::create_new(&path).and_then(|mut file| file.write_all(listing.as_bytes())) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            other => {
                return other
                    .with_context(|| path.display().to_string())
                    .map(|()| path);
            }
        }
    }
    unreachable!("the numbers have no end")
}

/// `VISUAL` or `EDITOR`, which may have options in it; else what the system opens a text with.
fn command_for(path: &Path) -> Command {
    let mut named = ["VISUAL", "EDITOR"]
        .into_iter()
        .filter_map(std::env::var_os);
    let named = named.find(|editor| !editor.is_empty());
    if cfg!(windows) {
        let mut command = Command::new(named.unwrap_or("notepad".into()));
        command.arg(path);
        return command;
    }
    let usual = if cfg!(target_os = "macos") {
        "open -t"
    } else {
        "xdg-open"
    };
    let mut script: OsString = named.unwrap_or(usual.into());
    script.push(" \"$1\"");
    let mut command = Command::new("sh");
    command.arg("-c").arg(script).arg("sh").arg(path);
    command
}
