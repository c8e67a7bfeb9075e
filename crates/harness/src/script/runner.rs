//! Carrying out one step.

use std::num::NonZeroUsize;
use std::path::Path;

use astrocade::{Controls, Switches};
use machine::{Error, KEY_FRAMES, Machine, SaveState};

use super::driver::{Advance, Driver};
use super::step::Step;
use crate::files;

/// Why a step did not reach its end.
pub(super) enum Stop {
    Ended,
    Missed(String),
    File(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::File(error)
    }
}

pub(super) struct Runner<'a> {
    pub machine: &'a mut Machine,
    pub driver: &'a mut dyn Driver,
}

impl Runner<'_> {
    pub fn perform(&mut self, step: &Step) -> Result<(), Stop> {
        match *step {
            Step::Wait(frames) => self.wait(frames)?,
            Step::WaitText(ref phrase, frames) => self.wait_text(phrase, frames)?,
            Step::RunTo(ref label, address, frames) => self.run_to(label, address, frames)?,
            Step::ExpectText(ref phrase) if self.machine.shows(phrase) => {}
            Step::ExpectText(ref phrase) => {
                return Err(Stop::Missed(format!("expected \"{phrase}\"")));
            }
            Step::ExpectBytes(address, ref bytes) => self.expect_bytes(address, bytes)?,
            Step::ExpectPicture(ref expected) => {
                if let Some(difference) = expected.compare(self.machine.picture())? {
                    return Err(Stop::Missed(difference));
                }
            }
            Step::ExpectCrash if self.driver.excuse_crash(self.machine) => {}
            Step::ExpectCrash => return Err(Stop::Missed("expected a crash".to_owned())),
            Step::Type(ref codes) => {
                // Keys would land in the middle of the tape's lines.
                self.wait_while(Machine::is_echoing_tape)?;
                self.change(|machine| machine.queue_codes(codes));
                self.wait_while(Machine::is_typing)?;
            }
            Step::Key(key, frames) => {
                self.control(|controls| controls.keypad.press(key));
                let held = self.wait(frames);
                self.control(|controls| controls.keypad.release(key));
                held.and_then(|()| self.wait(KEY_FRAMES))?;
            }
            Step::Joy(socket, switches, frames) => {
                self.control(|controls| controls.hands[socket].switches = switches);
                let held = self.wait(frames);
                self.control(|controls| controls.hands[socket].switches = Switches::empty());
                held?;
            }
            Step::Knob(socket, value) => {
                self.control(|controls| controls.hands[socket].knob = value);
            }
            Step::Play => self.change(Machine::play_tape),
            Step::Stop => self.change(Machine::stop_tape),
            Step::Rewind => self.change(Machine::rewind_tape),
            Step::Insert(ref path, program) => self.insert(path, program)?,
            Step::Reset => self.change(Machine::reset),
            Step::Screenshot(ref path) => {
                files::write(path, &machine::screenshot(self.machine.picture()))?;
            }
            Step::SaveState(ref path) => {
                files::write(path, &SaveState::of(self.machine).to_bytes())?;
            }
        }
        Ok(())
    }

    fn change(&mut self, change: impl FnOnce(&mut Machine)) {
        change(self.machine);
        self.driver.note_change(self.machine);
    }

    fn control(&mut self, change: impl FnOnce(&mut Controls)) {
        self.change(|machine| change(machine.console_mut().controls_mut()));
    }

    fn insert(&mut self, path: &Path, program: NonZeroUsize) -> Result<(), Error> {
        let dialect = self.machine.dialect().unwrap_or_default();
        let tape = files::opening(path, dialect)?.finish_as_tape(program.get())?;
        tape.check_dialect(dialect)?;
        self.change(|machine| machine.insert_tape(tape));
        Ok(())
    }

    fn wait_text(&mut self, phrase: &str, frames: u32) -> Result<(), Stop> {
        let start = self.machine.console().frames();
        let frame = |machine: &mut Machine| self.driver.advance(machine, None) != Advance::Ended;
        if self.machine.wait_text_by(phrase, frames, frame) {
            return Ok(());
        }
        let waited = self.machine.console().frames() - start;
        Err(Stop::Missed(format!(
            "\"{phrase}\" did not appear in {waited} frames"
        )))
    }

    fn run_to(&mut self, label: &str, address: u16, frames: u32) -> Result<(), Stop> {
        let start = self.machine.console().frames();
        let mut advances = (0..frames).map(|_| self.driver.advance(self.machine, Some(address)));
        if advances.find(|&advance| advance != Advance::Frame) == Some(Advance::Goal) {
            return Ok(());
        }
        let waited = self.machine.console().frames() - start;
        Err(Stop::Missed(format!(
            "{label} was not reached in {waited} frames"
        )))
    }

    fn expect_bytes(&self, address: u16, expected: &[u8]) -> Result<(), Stop> {
        let peek = |offset| {
            self.machine
                .console()
                .peek(address.wrapping_add(offset as u16))
        };
        let found: Vec<_> = (0..expected.len()).map(peek).collect();
        if found == expected {
            return Ok(());
        }
        let [expected, found] = [expected, &found].map(|bytes| {
            let words: Vec<_> = bytes.iter().map(|byte| format!("${byte:02X}")).collect();
            words.join(" ")
        });
        Err(Stop::Missed(format!(
            "expected {expected} at ${address:04X}, found {found}"
        )))
    }

    fn frame(&mut self) -> Result<(), Stop> {
        match self.driver.advance(self.machine, None) {
            Advance::Ended => Err(Stop::Ended),
            _ => Ok(()),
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
