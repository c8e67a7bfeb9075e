//! The past of a run, as copies of the machine from which any moment can be had again.

use std::collections::VecDeque;

use astrocade::{Console, Step};
use machine::{Interpreter, Machine};

use crate::trail::{Crash, Trail};

const FRAMES_BETWEEN_COPIES: u64 = 120;
/// At 160 KiB each. That is 17 minutes, less two seconds for each change from outside.
const COPIES_KEPT: usize = 512;

/// Sees each step and any crash that it led to, and says whether to go on.
pub(crate) type Visitor<'a> = &'a mut dyn FnMut(&Console, &Step, &Trail, Option<Crash>) -> bool;

#[derive(Clone)]
struct Moment {
    machine: Machine,
    trail: Trail,
}

/// Time is counted in steps. Every change from outside, such as a key, is followed by a copy, so
/// the run from one copy to the next needs nothing else.
pub(crate) struct History {
    pub trail: Trail,
    /// Oldest first. After going back there are later ones too, which a run takes up as it reaches
    /// them: so the same keys are pressed again.
    moments: Vec<Moment>,
    resets: u64,
}

impl History {
    pub fn new(machine: &Machine) -> Self {
        let mut history = Self {
            trail: Trail::default(),
            moments: Vec::new(),
            resets: u64::MAX,
        };
        history.note_change(machine);
        history
    }

    /// Must follow any change to the machine that running did not make. It begins a new future.
    pub fn note_change(&mut self, machine: &Machine) {
        if self.resets != machine.console().resets() {
            self.trail.forget();
        }
        self.trail.interpreter = Interpreter::of(machine);
        self.moments
            .retain(|moment| moment.trail.steps < self.trail.steps);
        self.keep(machine);
    }

    fn keep(&mut self, machine: &Machine) {
        if self.moments.len() == COPIES_KEPT {
            self.moments.remove(0);
        }
        self.resets = machine.console().resets();
        self.moments.push(Moment {
            machine: machine.clone(),
            trail: self.trail.clone(),
        });
    }

    fn take_up(&mut self, index: usize, machine: &mut Machine) {
        Moment {
            machine: *machine,
            trail: self.trail,
        } = self.moments[index].clone();
        self.resets = machine.console().resets();
    }

    /// How many copies are of this step or before.
    fn moments_until(&self, steps: u64) -> usize {
        self.moments
            .partition_point(|moment| moment.trail.steps <= steps)
    }

    /// Runs at least a step, and at most to the end of the frame.
    pub fn run(&mut self, machine: &mut Machine, visit: Visitor) {
        let next = self.moments_until(self.trail.steps);
        let until = self
            .moments
            .get(next)
            .map_or(u64::MAX, |moment| moment.trail.steps);
        run_frame(machine, &mut self.trail, until, visit);
        let due = self.moments[self.moments.len() - 1]
            .machine
            .console()
            .frames()
            + FRAMES_BETWEEN_COPIES;
        if self.trail.steps == until {
            self.take_up(next, machine);
        } else if machine.console().frames() >= due {
            self.keep(machine);
        }
    }

    /// The earliest step that can be gone back to.
    pub fn beginning(&self) -> u64 {
        self.moments[0].trail.steps
    }

    /// Goes back to a step, no earlier than the beginning.
    pub fn go_back(&mut self, machine: &mut Machine, steps: u64) {
        self.take_up(self.moments_until(steps) - 1, machine);
        while self.trail.steps < steps {
            run_frame(machine, &mut self.trail, steps, &mut |_, _, _, _| true);
        }
    }

    /// Of the times before now that `mark` gives, the latest but `skipped`. `goes_on` may end the
    /// search.
    pub fn search(
        &self,
        mut skipped: usize,
        mark: &dyn Fn(&Console, &Step, &Trail) -> Option<u64>,
        goes_on: &mut dyn FnMut() -> bool,
    ) -> Option<u64> {
        let now = self.trail.steps;
        let mut until = now;
        for moment in self.moments[..self.moments_until(now)]
            .iter()
            .rev()
            .take_while(|_| goes_on())
        {
            let Moment {
                mut machine,
                mut trail,
            } = moment.clone();
            machine.console_mut().set_drawing(false);
            let mut found = VecDeque::new();
            while trail.steps < until {
                run_frame(
                    &mut machine,
                    &mut trail,
                    until,
                    &mut |console, step, trail, _| {
                        found.extend(mark(console, step, trail).filter(|&time| time < now));
                        if found.len() > skipped + 1 {
                            found.pop_front();
                        }
                        true
                    },
                );
            }
            if found.len() > skipped {
                return found.pop_front();
            }
            skipped -= found.len();
            until = moment.trail.steps;
        }
        None
    }
}

fn run_frame(machine: &mut Machine, trail: &mut Trail, until: u64, visit: Visitor) {
    machine.step_with(|console| {
        console.run_frame_while(&mut |console, step| {
            let crash = trail.follow(console, step);
            visit(console, step, trail, crash) && trail.steps < until
        });
    });
}
