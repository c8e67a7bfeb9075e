//! Carrying out one step.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use astrocade::{Controls, Key, Switches};
use machine::roms::pick_cartridge;
use machine::{KEY_FRAMES, Machine, SaveState};
use othello::{Board, Move};
use referee::Watcher;

use super::driver::{Advance, Driver};
use super::failure::{Miss, Stop};
use super::picture::Expected;
use super::step::Step;
use crate::opener::{Opener, Start};
use crate::{files, roms};

/// What steps have to go by besides the machine. It can serve one script after another.
pub struct Context<'a> {
    opener: &'a Opener,
    /// What the machine was started as, until anything but time changes it.
    pub(crate) untouched: Option<Arc<Start>>,
    pub(super) watcher: Option<Watcher>,
    /// While expectations are being updated, what was found in their place, by line.
    pub(crate) found: Option<Vec<(usize, Found)>>,
    screenshots: HashSet<PathBuf>,
}

/// What an expectation is to become.
pub(crate) enum Found {
    /// The file, what it is to hold, and whether it shows that already.
    Picture(PathBuf, Vec<u8>, bool),
    /// Each byte that differs.
    Bytes(Vec<Option<u8>>),
    Score([u32; 2]),
    Board(Board),
    Reply(Move),
}

impl<'a> Context<'a> {
    /// For scripts whose files this opens.
    pub fn new(opener: &'a Opener) -> Self {
        Self {
            opener,
            untouched: None,
            watcher: None,
            found: None,
            screenshots: HashSet::new(),
        }
    }

    /// Has any game of Othello followed from now on, as it is in a script that speaks of one.
    pub fn watch_game(&mut self) {
        self.watcher.get_or_insert_default();
    }

    fn observe(&mut self, machine: &Machine) {
        // The echo of a listing has the game's own words in it.
        if let Some(watcher) = self.watcher.as_mut().filter(|_| !machine.is_echoing_tape()) {
            watcher.observe(machine);
        }
    }

    pub(super) fn forget_game(&mut self) {
        if let Some(watcher) = &mut self.watcher {
            *watcher = Watcher::default();
        }
    }
}

pub(super) struct Runner<'a, 'opener> {
    pub machine: &'a mut Machine,
    pub driver: &'a mut dyn Driver,
    pub context: &'a mut Context<'opener>,
    line: usize,
}

impl<'a, 'opener> Runner<'a, 'opener> {
    pub fn new(
        machine: &'a mut Machine,
        driver: &'a mut dyn Driver,
        context: &'a mut Context<'opener>,
    ) -> Self {
        Self {
            machine,
            driver,
            context,
            line: 0,
        }
    }

    pub fn perform(&mut self, line: usize, step: &Step) -> Result<(), Stop> {
        self.line = line;
        self.driver.note_line(line);
        match *step {
            Step::Open(ref path, program) => {
                let start = self.context.opener.start(path, program)?;
                self.replace(start.machine.clone());
                self.context.untouched = Some(start);
            }
            Step::Wait(frames) => {
                let skipped = self.skip_load(frames);
                self.wait(frames - skipped)?;
            }
            Step::WaitText(ref phrase, frames) => self.wait_text(phrase, frames)?,
            Step::WaitPicture(ref expected, frames) => self.wait_picture(expected, frames)?,
            Step::RunTo(ref label, address, frames) => self.run_to(label, address, frames)?,
            Step::ExpectText(ref phrase) if self.machine.shows(phrase) => {}
            Step::ExpectText(ref phrase) => {
                return Err(self.lacks(phrase, format!("expected \"{phrase}\"")));
            }
            Step::ExpectNoText(ref phrase) if self.machine.shows(phrase) => {
                return Err(self.miss(format!("expected no \"{phrase}\"")));
            }
            Step::ExpectNoText(_) => {}
            Step::ExpectBytes(address, ref bytes) => self.expect_bytes(address, bytes)?,
            Step::ExpectPicture(ref expected) => self.expect_picture(expected)?,
            Step::ExpectListing(ref path) => self.expect_listing(path)?,
            Step::ExpectCrash if self.driver.excuse_crash(self.machine) => {}
            Step::ExpectCrash => return Err(self.miss("expected a crash")),
            Step::Type(ref codes) => {
                // Keys would land in the middle of the tape's lines.
                self.await_load()?;
                self.change(|machine| machine.queue_codes(codes));
                self.wait_while(Machine::is_typing)?;
            }
            Step::Key(key, frames) => {
                self.hold(&[key], &[], frames)?;
                self.wait(KEY_FRAMES)?;
            }
            Step::Hold(ref keys, ref hands, frames) => self.hold(keys, hands, frames)?,
            Step::Knob(socket, value) => {
                self.control(|controls| controls.hands[socket].knob = value);
            }
            Step::Play => self.change(Machine::play_tape),
            Step::Stop => self.change(Machine::stop_tape),
            Step::Rewind => self.change(Machine::rewind_tape),
            Step::InsertTape(ref path, program) => {
                let dialect = self.machine.dialect().unwrap_or_default();
                let tape = self.context.opener.tape(path, program, dialect)?;
                self.change(|machine| machine.insert_tape(tape));
            }
            Step::InsertCartridge(ref path) => self.insert_cartridge(path)?,
            Step::Reset => {
                self.change(Machine::reset);
                self.context.forget_game();
            }
            Step::Screenshot(ref path) => {
                files::write(path, &machine::screenshot(self.machine.picture()))?;
                self.context.screenshots.insert(path.clone());
            }
            Step::SaveState(ref path) => {
                files::write(path, &SaveState::of(self.machine).to_bytes())?;
                self.context.opener.forget(path);
            }
            Step::Game(ref step) => self.play(step)?,
        }
        self.heed_watcher()
    }

    /// A failure that the screen's text shows.
    pub fn miss(&self, cause: impl Into<String>) -> Stop {
        Miss::on_screen(cause, self.machine).into()
    }

    /// The same, with the row that is most like a phrase that is not there.
    fn lacks(&self, phrase: &str, cause: String) -> Stop {
        let mut miss = Miss::on_screen(cause, self.machine);
        let (phrase, text) = (phrase.to_uppercase(), self.machine.text());
        let rows: Vec<_> = text.lines().map(str::trim).collect();
        // No row is like a phrase that would not fit on the screen.
        let is_short = phrase.len() <= text.len() * 2;
        let nearest = is_short.then(|| similar::get_close_matches(&*phrase, &rows, 1, 0.6));
        if let Some(row) = nearest.iter().flatten().next() {
            let diff = format!("What was expected, and the nearest row:\n-{phrase}\n+{row}\n");
            miss.detail.push_str(&diff);
        }
        miss.into()
    }

    /// Fails, unless expectations are being updated.
    pub fn differs(&mut self, found: Found, miss: Miss) -> Result<(), Stop> {
        let all_found = self.context.found.as_mut().ok_or(miss)?;
        all_found.push((self.line, found));
        Ok(())
    }

    fn change(&mut self, change: impl FnOnce(&mut Machine)) {
        change(self.machine);
        self.context.untouched = None;
        self.driver.note_change(self.machine);
    }

    fn control(&mut self, change: impl FnOnce(&mut Controls)) {
        self.change(|machine| change(machine.console_mut().controls_mut()));
    }

    fn hold(&mut self, keys: &[Key], hands: &[(usize, Switches)], frames: u32) -> Result<(), Stop> {
        self.control(|controls| {
            for &key in keys {
                controls.keypad.press(key);
            }
            for &(socket, switches) in hands {
                controls.hands[socket].switches = switches;
            }
        });
        let held = self.wait(frames);
        self.control(|controls| {
            for &key in keys {
                controls.keypad.release(key);
            }
            for &(socket, _) in hands {
                controls.hands[socket].switches = Switches::empty();
            }
        });
        held
    }

    fn replace(&mut self, other: Machine) {
        self.driver.replace(self.machine, other);
        self.context.untouched = None;
        self.context.forget_game();
    }

    fn insert_cartridge(&mut self, path: &Path) -> Result<(), Stop> {
        let cartridge = pick_cartridge(&path.to_string_lossy(), roms::scan(path)?)?;
        self.replace(self.machine.with_cartridge(cartridge));
        Ok(())
    }

    /// Goes straight to the end of a load that has been run before, if that is at most so many
    /// frames off, and says how many it was.
    fn skip_load(&mut self, most_frames: u32) -> u32 {
        let may_skip = self.driver.may_skip_frames() && self.machine.is_echoing_tape();
        let Some(start) = self.context.untouched.as_ref().filter(|_| may_skip) else {
            return 0;
        };
        let (loaded, now) = (start.loaded(), self.machine.console().frames());
        let frames = loaded.console().frames().saturating_sub(now);
        if !(1..=most_frames.into()).contains(&frames) {
            return 0;
        }
        self.machine.clone_from(loaded);
        self.context.observe(self.machine);
        frames as u32
    }

    /// Waits until the load and its echo are over.
    pub fn await_load(&mut self) -> Result<(), Stop> {
        self.skip_load(u32::MAX);
        self.wait_while(Machine::is_echoing_tape)
    }

    fn wait_text(&mut self, phrase: &str, frames: u32) -> Result<(), Stop> {
        let start = self.machine.console().frames();
        let is_ignored_in_echo = self.machine.is_in_listing(phrase);
        let skipped = self.skip_load(if is_ignored_in_echo { frames } else { 0 });
        let frame = |machine: &mut Machine| {
            advance(machine, self.driver, self.context, None) != Advance::Ended
        };
        if self.machine.wait_text_by(phrase, frames - skipped, frame) {
            return Ok(());
        }
        let waited = self.machine.console().frames() - start;
        let cause = format!("\"{phrase}\" did not appear in {waited} frames");
        Err(self.lacks(phrase, cause))
    }

    fn wait_picture(&mut self, expected: &Expected, frames: u32) -> Result<(), Stop> {
        let (dots, start) = (expected.read()?, self.machine.console().frames());
        for _ in 0..frames {
            if dots.are_in(self.machine.picture()) || self.frame().is_err() {
                break;
            }
        }
        let Some(difference) = expected.compare(self.machine.picture())? else {
            return Ok(());
        };
        let waited = self.machine.console().frames() - start;
        Err(self.miss(format!("after {waited} frames, {difference}")))
    }

    fn expect_picture(&mut self, expected: &Expected) -> Result<(), Stop> {
        let picture = self.machine.picture();
        // A screenshot that the script took is no expectation that someone wrote down.
        let is_own = self.context.screenshots.contains(&expected.path);
        if let Some(found) = self.context.found.as_mut().filter(|_| !is_own) {
            let is_same = expected.path.exists() && expected.read()?.are_in(picture);
            let file = machine::screenshot(picture);
            let picture = Found::Picture(expected.path.clone(), file, is_same);
            found.push((self.line, picture));
            return Ok(());
        }
        let difference = expected.compare(picture)?;
        difference.map_or(Ok(()), |difference| Err(self.miss(difference)))
    }

    fn run_to(&mut self, label: &str, address: u16, frames: u32) -> Result<(), Stop> {
        let start = self.machine.console().frames();
        let mut advances =
            (0..frames).map(|_| advance(self.machine, self.driver, self.context, Some(address)));
        if advances.find(|&advance| advance != Advance::Frame) == Some(Advance::Goal) {
            return Ok(());
        }
        let waited = self.machine.console().frames() - start;
        Err(self.miss(format!("{label} was not reached in {waited} frames")))
    }

    fn expect_bytes(&mut self, address: u16, expected: &[u8]) -> Result<(), Stop> {
        let console = self.machine.console();
        let peek = |offset| console.peek(address.wrapping_add(offset as u16));
        let found: Vec<_> = (0..expected.len()).map(peek).collect();
        if found == expected {
            return Ok(());
        }
        let pairs = found.iter().zip(expected);
        let changes = pairs.map(|(&is, &was)| (is != was).then_some(is)).collect();
        let [expected, found] = [expected, &found].map(|bytes| {
            let words: Vec<_> = bytes.iter().map(|byte| format!("${byte:02X}")).collect();
            words.join(" ")
        });
        let cause = format!("expected {expected} at ${address:04X}, found {found}");
        self.differs(Found::Bytes(changes), Miss::on_screen(cause, self.machine))
    }

    fn frame(&mut self) -> Result<(), Stop> {
        match advance(self.machine, self.driver, self.context, None) {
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

fn advance(
    machine: &mut Machine,
    driver: &mut dyn Driver,
    context: &mut Context,
    goal: Option<u16>,
) -> Advance {
    let frame = machine.console().frames();
    let advance = driver.advance(machine, goal);
    if machine.console().frames() != frame {
        context.observe(machine);
    }
    advance
}
