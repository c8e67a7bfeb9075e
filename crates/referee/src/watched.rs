//! A machine under a watcher's eye, worked by joystick. A copy is a place to rehearse.

use astrocade::Switches;
use machine::{KEY_FRAMES, Machine, keys_for};
use othello::{Move, Side};

use crate::course::{Control, Course};
use crate::fault::{Fault, FaultKind};
use crate::watcher::{Watcher, socket_of};

const SECOND: u64 = 60;
/// A program hangs if it is this long without drawing or reading a stick,
const LONGEST_STILLNESS: u64 = 120 * SECOND;
/// or this long over one move.
const LONGEST_MOVE: u64 = 600 * SECOND;
/// How often a program that reads no stick is searched for BASIC's messages.
const DIAGNOSE_EVERY: u64 = 4 * SECOND;

#[derive(Clone)]
pub(crate) struct WatchedMachine {
    pub machine: Machine,
    pub watcher: Watcher,
    pub course: Course,
}

impl WatchedMachine {
    pub fn new(machine: &Machine, watcher: &Watcher) -> Self {
        let mut machine = machine.clone();
        let console = machine.console_mut();
        console.set_sample_rate(None);
        console.set_drawing(true);
        for hand in &mut console.controls_mut().hands {
            hand.switches = Switches::empty();
        }
        Self {
            machine,
            watcher: watcher.clone(),
            course: Course::default(),
        }
    }

    pub fn frame(&self) -> u64 {
        self.machine.console().frames()
    }

    pub fn step(&mut self) {
        self.machine.step();
        self.watcher.observe(&self.machine);
    }

    /// Holds switches until `is_done`, which is asked after each frame with how many there have
    /// been. Returns that count.
    pub fn hold(
        &mut self,
        socket: usize,
        switches: Switches,
        mut is_done: impl FnMut(&Watcher, u32) -> bool,
    ) -> u32 {
        let start = self.frame();
        self.machine.console_mut().controls_mut().hands[socket].switches = switches;
        let mut frames = 0;
        while frames == 0 || !is_done(&self.watcher, frames) {
            self.step();
            frames += 1;
        }
        self.machine.console_mut().controls_mut().hands[socket].switches = Switches::empty();
        let hand = Control::Hand(socket, switches);
        self.course.add(hand, start..self.frame());
        frames
    }

    /// Types a digit and GO, with each key down, and then up, for so many frames.
    pub fn answer(&mut self, digit: u8, frames: u32) {
        for key in [b'0' + digit, basic::GO].into_iter().flat_map(keys_for) {
            let start = self.frame();
            self.machine.console_mut().controls_mut().keypad.press(key);
            self.machine.run_frames(frames);
            self.machine
                .console_mut()
                .controls_mut()
                .keypad
                .release(key);
            self.course.add(Control::Key(key), start..self.frame());
            self.machine.run_frames(frames.max(KEY_FRAMES));
        }
    }

    /// Pulls the trigger where the cursor is, which is known to mean `attempt`.
    pub fn pull_trigger(&mut self, side: Side, attempt: Move) -> Result<(), Fault> {
        let reads = self.watcher.eye.total_reads();
        // A program that waits for the trigger's release gives no answer while it is held.
        self.hold(socket_of(side), Switches::TRIGGER, |watcher, frames| {
            watcher.has_seen_answer()
                || watcher.eye.loops_since(reads) >= 2
                || frames > watcher.eye.patience()
        });
        let Some(followed) = &mut self.watcher.followed else {
            return Ok(());
        };
        match &mut followed.log {
            Some(log) => log.attempt = Some(attempt),
            None if followed.is_over => {}
            None => {
                return Err(
                    self.trouble(FaultKind::Controls, format!("{side}'s trigger is not read"))
                );
            }
        }
        Ok(())
    }

    /// Runs until the watcher has ruled on the move, and gives its complaint.
    pub fn await_ruling(&mut self) -> Result<(), Fault> {
        self.run_until(|watcher| watcher.followed.is_some() && watcher.log().is_none())?;
        self.watcher.fault.take().map_or(Ok(()), Err)
    }

    /// Runs until something has happened, or the program has plainly stopped or hung.
    pub fn run_until(&mut self, has_happened: impl Fn(&Watcher) -> bool) -> Result<(), Fault> {
        let (start, had_game) = (self.frame(), self.watcher.followed.is_some());
        while !has_happened(&self.watcher) {
            self.step();
            let eye = &self.watcher.eye;
            let since = |frame: u64| self.frame() - frame.max(start);
            if had_game && self.watcher.followed.is_none() {
                // An error's message scrolls the board away, and takes a while to print.
                self.machine.run_frames(DIAGNOSE_EVERY as u32);
                return Err(self.stoppage().unwrap_or_else(|| {
                    Fault::new(FaultKind::EarlyEnd, "the board vanished without GAME OVER")
                }));
            }
            if since(eye.last_read) > 0
                && since(eye.last_read) % DIAGNOSE_EVERY == 0
                && let Some(fault) = self.stoppage()
            {
                return Err(fault);
            }
            let detail = if since(eye.last_read.max(eye.last_change)) > LONGEST_STILLNESS {
                "nothing was drawn and no joystick was read for two minutes"
            } else if since(start) > LONGEST_MOVE {
                "nobody was given a turn for ten minutes"
            } else {
                continue;
            };
            return Err(Fault::new(FaultKind::Hang, detail));
        }
        Ok(())
    }

    /// A fault of this kind, unless it turns out that BASIC has stopped the program.
    pub fn trouble(&mut self, kind: FaultKind, detail: String) -> Fault {
        for _ in 0..DIAGNOSE_EVERY {
            self.step();
        }
        self.stoppage().unwrap_or(Fault::new(kind, detail))
    }

    fn stoppage(&self) -> Option<Fault> {
        let is_still = self.frame() - self.watcher.eye.last_change >= DIAGNOSE_EVERY / 2;
        let text = (is_still || self.machine.may_show_error()).then(|| self.machine.text())?;
        let detail = match error_in(&text) {
            Some(error) => format!("BASIC says {error}"),
            None if is_still && text.lines().any(|line| line.starts_with('>')) => {
                "BASIC shows its prompt".to_owned()
            }
            None => return None,
        };
        Some(Fault::new(FaultKind::Stopped, detail))
    }
}

/// The message with which BASIC stopped a program, if it is on the screen.
pub(crate) fn error_in(text: &str) -> Option<&'static str> {
    basic::ERROR_WORDS
        .into_iter()
        .find(|error| text.contains(error))
}
