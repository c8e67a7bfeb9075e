//! The script language: one step a line, run from power-on while any tape loads.

mod parse;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use astrocade::{Key, Switches};
use machine::{Cause, Error, KEY_FRAMES, Machine, Opening, SaveState};

use crate::files;

/// A script is a text file of modest size.
const LARGEST_SCRIPT: usize = 16 << 20;

/// A parsed script.
#[derive(Debug)]
pub struct Script {
    name: String,
    /// Each with its line number.
    steps: Vec<(usize, Step)>,
}

#[derive(Debug, PartialEq)]
enum Step {
    Wait(u32),
    WaitText(String, u32),
    ExpectText(String),
    Type(Vec<u8>),
    Key(Key, u32),
    Joy(usize, Switches, u32),
    Knob(usize, u8),
    Play,
    Stop,
    Rewind,
    /// A file, and which of its programs.
    Insert(PathBuf, NonZeroUsize),
    Reset,
    Screenshot(PathBuf),
    SaveState(PathBuf),
}

/// Why a script did not reach its end.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Failure {
    /// The screen did not show what a step asked for.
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

/// Why a step did not reach its end.
enum Stop {
    OutOfFrames,
    Missed(String),
    File(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::File(error)
    }
}

impl Script {
    /// Reads a script from a file, in any of the usual encodings.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let text = files::read_text(path, LARGEST_SCRIPT).map_err(Error::in_words)?;
        Self::parse(&path.to_string_lossy(), &text)
    }

    /// Parses a whole script, so that a mistake is found before anything runs.
    pub fn parse(name: &str, text: &str) -> Result<Self, Error> {
        let mut steps = Vec::new();
        for (number, line) in (1..).zip(text.replace("\r\n", "\n").split(['\n', '\r'])) {
            let step =
                parse::step(line).map_err(|cause| Error::file(place(name, number), cause))?;
            steps.extend(step.map(|step| (number, step)));
        }
        Ok(Self {
            name: name.to_owned(),
            steps,
        })
    }

    /// The files that it reads.
    pub fn inputs(&self) -> impl Iterator<Item = &Path> {
        self.steps.iter().filter_map(|(_, step)| match step {
            Step::Insert(path, _) => Some(path.as_path()),
            _ => None,
        })
    }

    /// The files that it writes.
    pub fn outputs(&self) -> impl Iterator<Item = &Path> {
        self.steps.iter().filter_map(|(_, step)| match step {
            Step::Screenshot(path) | Step::SaveState(path) => Some(path.as_path()),
            _ => None,
        })
    }

    /// Runs it. `frame` is called to run each frame, and may return false instead to end the run;
    /// that is a failure only if the script had something left to check.
    pub fn run(
        &self,
        machine: &mut Machine,
        frame: &mut dyn FnMut(&mut Machine) -> bool,
    ) -> Result<(), Failure> {
        let mut runner = Runner { machine, frame };
        let mut is_cut_short = false;
        for (line, step) in &self.steps {
            let outcome = match step {
                Step::WaitText(phrase, _) | Step::ExpectText(phrase) if is_cut_short => Err(
                    Stop::Missed(format!("the run ended before \"{phrase}\" was looked for")),
                ),
                _ if is_cut_short => continue,
                _ => runner.perform(step),
            };
            let place = || place(&self.name, *line);
            match outcome {
                Ok(()) => {}
                Err(Stop::OutOfFrames) => is_cut_short = true,
                Err(Stop::File(cause)) => {
                    return Err(Failure::File {
                        place: place(),
                        cause,
                    });
                }
                Err(Stop::Missed(cause)) => {
                    return Err(Failure::Check {
                        place: place(),
                        cause,
                        screen: runner.machine.text(),
                    });
                }
            }
        }
        Ok(())
    }
}

fn place(name: &str, line: usize) -> String {
    format!("{name}, line {line}")
}

struct Runner<'a> {
    machine: &'a mut Machine,
    frame: &'a mut dyn FnMut(&mut Machine) -> bool,
}

impl Runner<'_> {
    fn perform(&mut self, step: &Step) -> Result<(), Stop> {
        match *step {
            Step::Wait(frames) => self.wait(frames)?,
            Step::WaitText(ref phrase, frames) => {
                let start = self.machine.console().frames();
                if !self.machine.wait_text_by(phrase, frames, &mut self.frame) {
                    let waited = self.machine.console().frames() - start;
                    return Err(Stop::Missed(format!(
                        "\"{phrase}\" did not appear in {waited} frames"
                    )));
                }
            }
            Step::ExpectText(ref phrase) if self.machine.shows(phrase) => {}
            Step::ExpectText(ref phrase) => {
                return Err(Stop::Missed(format!("expected \"{phrase}\"")));
            }
            Step::Type(ref codes) => {
                // Keys would land in the middle of the tape's lines.
                self.wait_while(Machine::is_echoing_tape)?;
                self.machine.queue_codes(codes);
                self.wait_while(Machine::is_typing)?;
            }
            Step::Key(key, frames) => {
                self.machine.console_mut().controls_mut().keypad.press(key);
                self.wait(frames)?;
                self.machine
                    .console_mut()
                    .controls_mut()
                    .keypad
                    .release(key);
                self.wait(KEY_FRAMES)?;
            }
            Step::Joy(socket, switches, frames) => {
                self.hand(socket).switches = switches;
                self.wait(frames)?;
                self.hand(socket).switches = Switches::empty();
            }
            Step::Knob(socket, value) => self.hand(socket).knob = value,
            Step::Play => self.machine.play_tape(),
            Step::Stop => self.machine.stop_tape(),
            Step::Rewind => self.machine.rewind_tape(),
            Step::Insert(ref path, program) => self.insert(path, program)?,
            Step::Reset => self.machine.reset(),
            Step::Screenshot(ref path) => machine::write_screenshot(self.machine.picture(), path)?,
            Step::SaveState(ref path) => SaveState::write(self.machine, path)?,
        }
        Ok(())
    }

    fn insert(&mut self, path: &Path, program: NonZeroUsize) -> Result<(), Error> {
        let has_jack = self.machine.firmware().has_tape_jack();
        let tapes = Opening::of_file(path, has_jack)?.finish_as_tapes()?;
        let Some(tape) = tapes.get(program.get() - 1) else {
            let cause = Cause::NoSuchProgram(program.get(), tapes.len());
            return Err(Error::unusable(path.display(), cause));
        };
        tape.check_basic(has_jack)?;
        self.machine.insert_tape(tape.clone());
        Ok(())
    }

    fn hand(&mut self, socket: usize) -> &mut astrocade::Hand {
        &mut self.machine.console_mut().controls_mut().hands[socket]
    }

    fn frame(&mut self) -> Result<(), Stop> {
        if (self.frame)(self.machine) {
            Ok(())
        } else {
            Err(Stop::OutOfFrames)
        }
    }

    fn wait(&mut self, frames: u32) -> Result<(), Stop> {
        (0..frames).try_for_each(|_| self.frame())
    }

    fn wait_while(&mut self, is_busy: fn(&Machine) -> bool) -> Result<(), Stop> {
        while is_busy(self.machine) {
            self.frame()?;
        }
        Ok(())
    }
}
