//! One run of a case.

use astrocade::FRAME_HZ;
use debugger::Symbols;
use machine::{Machine, Notice};

use super::Outcome;
use crate::monitor::Monitor;
use crate::script::{Advance, Context, Driver, Miss, Problem, Script};

/// A case is taken to hang after this much of the console's time.
const MOST_HOURS: u64 = 4;
const MOST_FRAMES: u64 = (MOST_HOURS as f64 * 3600.0 * FRAME_HZ) as u64;

pub(super) struct Trial {
    monitor: Monitor,
    notices: Vec<Notice>,
    /// The frames of the run, and the console's own count when they were last added up.
    frames: u64,
    counted: u64,
    line: Option<usize>,
    /// How much the monitor has found, and during which line it found the latest.
    findings: (usize, Option<usize>),
}

impl Trial {
    pub fn new(machine: &Machine, symbols: &Symbols) -> Self {
        Self {
            monitor: Monitor::new(machine, symbols.clone()),
            notices: Vec::new(),
            frames: 0,
            counted: machine.console().frames(),
            line: None,
            findings: (0, None),
        }
    }

    pub fn run(mut self, script: &Script, machine: &mut Machine, context: &mut Context) -> Outcome {
        let mut failure = script.run(machine, &mut self, context).err();
        // A case that only opens a tape is a test that it loads.
        let left_alone = context.untouched.as_ref().filter(|_| failure.is_none());
        if let Some(start) = left_alone.filter(|_| machine.is_echoing_tape()) {
            machine.clone_from(start.loaded());
        }
        self.catch_up(machine);
        if self.frames >= MOST_FRAMES {
            let cause =
                format!("the case is not over after {MOST_HOURS} hours of the console's time");
            let miss = Miss::on_screen(cause, machine).into_fault();
            failure = Some(script.failure(self.line, Problem::Missed(miss)));
        }

        let fault = self.monitor.conclude(machine, Some(script));
        let stuck_load = || machine.load_failure().filter(|_| left_alone.is_some());
        let fault = (fault.map(|it| it.to_string())).or_else(|| Some(stuck_load()?.to_string()));
        let (failure, fault) = match (failure, fault) {
            (None, Some(fault)) => {
                let miss = match fault.split_once('\n') {
                    Some((cause, rest)) => {
                        Miss::shown_by(cause.trim_end_matches('.'), format!("{rest}\n"))
                    }
                    None => Miss::on_screen(fault, machine),
                };
                let line = self.findings.1.or(self.line);
                let problem = Problem::Missed(miss.into_fault());
                (Some(script.failure(line, problem)), None)
            }
            both => both,
        };
        Outcome {
            failure,
            fault,
            notices: self.notices,
            frames: self.frames,
            ..Outcome::default()
        }
    }

    /// Takes in what has happened since the last call, in frames that were run here or skipped.
    fn catch_up(&mut self, machine: &mut Machine) {
        let now = machine.console().frames();
        self.frames += now.saturating_sub(std::mem::replace(&mut self.counted, now));
        for notice in machine.drain_notices() {
            self.monitor.note(&notice);
            if !self.notices.contains(&notice) {
                self.notices.push(notice);
            }
        }
    }

    fn place_findings(&mut self) {
        let count = self.monitor.findings();
        if count > std::mem::replace(&mut self.findings.0, count) {
            self.findings.1 = self.line;
        }
    }
}

impl Driver for Trial {
    fn advance(&mut self, machine: &mut Machine, goal: Option<u16>) -> Advance {
        if self.frames >= MOST_FRAMES {
            return Advance::Ended;
        }
        let frame = machine.console().frames();
        match goal {
            None => machine.step(),
            Some(goal) => machine.step_with(|console| {
                console.run_frame_while(&mut |console, _| !console.is_about_to_run(goal));
            }),
        }
        if machine.console().frames() > frame {
            self.monitor.observe(machine);
        }
        self.catch_up(machine);
        self.place_findings();
        if goal.is_some_and(|goal| machine.console().is_about_to_run(goal)) {
            Advance::Goal
        } else {
            Advance::Frame
        }
    }

    fn excuse_crash(&mut self, machine: &Machine) -> bool {
        self.monitor.excuse_crash(machine)
    }

    fn replace(&mut self, machine: &mut Machine, other: Machine) {
        self.catch_up(machine);
        self.monitor.change_over(machine, &other);
        *machine = other;
        self.counted = machine.console().frames();
        self.place_findings();
    }

    fn note_line(&mut self, line: usize) {
        self.line = Some(line);
    }

    fn may_skip_frames(&self) -> bool {
        true
    }
}
