//! The script's own machine, which runs beside the user's and is worked only by the script's steps.

use std::rc::Rc;

use astrocade::Controls;
use machine::{ErrorWatch, KEY_FRAMES, Machine};

use super::Scripted;
use super::steps::{End, Step, Steps, is_idle, keys};

/// A step of a game waits by itself for what comes within so many frames.
const FRAMES_AWAITED: u64 = 3000;
/// The most frames that the user's machine may have run unseen.
const FRAMES_UNSEEN: u64 = 120;
/// How many of the screen's last rows are expected at the end.
const ROWS_EXPECTED: usize = 3;

/// Where a script has brought its machine.
#[derive(Clone)]
pub struct Point<C: Scripted> {
    pub machine: Machine,
    pub watcher: C::Watcher,
    pub end: End,
}

/// All of a shadow but its machine.
#[derive(Clone)]
pub struct Trace<C: Scripted> {
    pub watcher: C::Watcher,
    end: End,
    /// What has been held since `end`, and for how many frames.
    hold: (Controls, u32),
    /// Since which nothing has been done but to wait.
    rest: Option<Rc<Point<C>>>,
    errors: ErrorWatch,
}

pub struct Shadow<C: Scripted> {
    pub machine: Machine,
    pub trace: Trace<C>,
}

impl<C: Scripted> Shadow<C> {
    pub fn at(point: Rc<Point<C>>) -> Self {
        Self {
            machine: point.machine.clone(),
            trace: Trace {
                watcher: point.watcher.clone(),
                end: point.end,
                hold: (Controls::default(), 0),
                rest: Some(point),
                errors: ErrorWatch::default(),
            },
        }
    }

    /// Runs a frame with the controls so.
    pub fn frame(&mut self, mut controls: Controls, steps: &mut Steps) {
        for (socket, hand) in controls.hands.iter().enumerate() {
            if hand.knob != self.machine.console().controls().hands[socket].knob {
                self.write(format!("knob {} {}\n", socket + 1, hand.knob), steps);
                self.machine.console_mut().controls_mut().hands[socket].knob = hand.knob;
                self.trace.rest = is_idle(&controls).then(|| self.point_after(self.trace.end));
            }
        }
        // These keys are the loader's, and this machine has one too.
        if self.machine.is_typing() {
            controls.keypad.clear();
        }
        let held = self.trace.hold.0;
        let switches = |controls: Controls| controls.hands.map(|hand| hand.switches);
        if (held.keypad, switches(held)) != (controls.keypad, switches(controls)) {
            self.flush(steps);
            self.trace.rest = None;
        }
        let own = self.machine.console_mut().controls_mut();
        own.hands = controls.hands;
        keys(&controls).for_each(|key| own.keypad.press(key));
        let was_echoing = self.machine.is_echoing_tape();
        self.machine.step();
        C::watch(&mut self.trace.watcher, &self.machine);
        // As it is between two steps.
        let own = self.machine.console_mut().controls_mut();
        keys(&controls).for_each(|key| own.keypad.release(key));
        for hand in &mut own.hands {
            hand.switches = astrocade::Switches::empty();
        }
        self.trace.hold = (controls, self.trace.hold.1 + 1);

        if let Some(rest) = &self.trace.rest {
            if was_echoing && !self.machine.is_echoing_tape() {
                self.trace.rest = Some(self.point_after(rest.end));
            }
        } else if is_idle(&controls) && self.trace.hold.1 >= KEY_FRAMES {
            let (end, pause) = (self.trace.end, Step::Hold(controls, self.trace.hold.1));
            self.trace.rest = Some(self.point_after(steps.add(end, pause)));
        }
        if let Some(error) = self.trace.errors.observe(&self.machine) {
            let words = basic::ERROR_WORDS.into_iter();
            for word in words.filter(|word| error.is_meant_by(word)) {
                self.write(format!("expect-text \"{word}\"\n"), steps);
            }
        }
    }

    /// Adds steps that take no time. What they do is for the caller to do to the machine.
    pub fn write(&mut self, lines: String, steps: &mut Steps) {
        self.flush(steps);
        self.trace.end = steps.add(self.trace.end, Step::Lines(lines));
        self.trace.rest = None;
    }

    /// The script as far as now.
    pub fn flush(&mut self, steps: &mut Steps) -> End {
        let (controls, frames) = self.trace.hold;
        if frames > 0 {
            self.trace.end = steps.add(self.trace.end, Step::Hold(controls, frames));
            self.trace.hold.1 = 0;
        }
        self.trace.end
    }

    pub fn now(&mut self, steps: &mut Steps) -> Rc<Point<C>> {
        let end = self.flush(steps);
        self.point_after(end)
    }

    /// Where a step that waits by itself can begin, so that the script needs no `wait` before it.
    pub fn before_waiting(&mut self, steps: &mut Steps) -> Rc<Point<C>> {
        let frames = |machine: &Machine| machine.console().frames();
        let now = frames(&self.machine);
        let rest = self.trace.rest.clone();
        rest.filter(|rest| now - frames(&rest.machine) <= FRAMES_AWAITED)
            .unwrap_or_else(|| self.now(steps))
    }

    fn point_after(&self, end: End) -> Rc<Point<C>> {
        Rc::new(Point {
            machine: self.machine.clone(),
            watcher: self.trace.watcher.clone(),
            end,
        })
    }

    /// Waits, if the user's machine has run a little further, and says whether the two are alike.
    pub fn reaches(&mut self, users: &Machine, steps: &mut Steps) -> bool {
        let (own, other) = (self.machine.console(), users.console());
        let behind = other.frames().wrapping_sub(own.frames());
        for _ in 0..if behind <= FRAMES_UNSEEN { behind } else { 0 } {
            let mut idle = *self.machine.console().controls();
            idle.keypad.clear();
            self.frame(idle, steps);
        }
        is_alike(&self.machine, users)
    }

    /// The script, which ends by expecting the last rows of the screen.
    pub fn text(&self, steps: &Steps) -> String {
        let (controls, frames) = self.trace.hold;
        let screen = self.machine.text();
        let rows = screen.lines().map(str::trim);
        let rows: Vec<_> = rows.filter(|row| row.len() > 2).collect();
        let rows = rows[rows.len().saturating_sub(ROWS_EXPECTED)..].iter();
        let expect = |row: &&str| {
            let row = row.replace('\\', r"\\").replace('"', "\\\"");
            format!("expect-text \"{row}\"\n")
        };
        let expectations = rows.filter(|row| self.machine.shows(row)).map(expect);
        steps.text(self.trace.end, &Step::Hold(controls, frames))
            + &expectations.collect::<String>()
    }
}

/// Whether two consoles are at the same moment. What else differs soon shows in the registers.
pub fn is_alike(one: &Machine, other: &Machine) -> bool {
    let (one, other) = (one.console(), other.console());
    (one.cycles(), one.cpu(), one.ram()) == (other.cycles(), other.cpu(), other.ram())
}
