//! Carries out the user's commands, and words the answers.

use astrocade::{Console, Step};
use machine::{Interpreter, Machine};

use crate::breakpoints::{Breakpoints, Trigger, WRITES};
use crate::command::{self, Command};
use crate::help::HELP;
use crate::history::History;
use crate::trail::Trail;
use crate::{CrashReport, Error, Symbols, basic, show};

/// Is told how many frames a command has run, and says whether to go on.
type GoesOn<'a> = &'a mut dyn FnMut(u64) -> bool;
/// Says whether a run has got to where it was going.
type Goal<'a> = &'a dyn Fn(&Console, &Trail) -> bool;

/// Breakpoints and history for one machine, which is passed to each method.
pub struct Debugger {
    symbols: Symbols,
    breakpoints: Breakpoints,
    history: History,
    /// The T-state of the last stop.
    stopped_at: u64,
    /// The T-state of the latest crash, and how often RESET had been pressed by then.
    crash: Option<(u64, u64)>,
}

/// How far [`Debugger::advance`] got.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Progress {
    /// To the end of the frame.
    Frame,
    /// To the goal.
    Goal,
    /// To a breakpoint or a crash, of which this tells.
    Stopped(String),
}

impl Debugger {
    /// History begins with the machine as it is now.
    pub fn new(machine: &Machine, symbols: Symbols) -> Self {
        Self {
            symbols,
            breakpoints: Breakpoints::default(),
            history: History::new(machine),
            stopped_at: machine.console().cycles(),
            crash: None,
        }
    }

    /// The symbols.
    pub fn symbols(&self) -> &Symbols {
        &self.symbols
    }

    /// Carries out a line of those that `help` lists, and gives the lines to show. `goes_on` is told
    /// how many frames the command has run, and may end it.
    pub fn perform(
        &mut self,
        machine: &mut Machine,
        line: &str,
        goes_on: &mut dyn FnMut(u64) -> bool,
    ) -> Result<String, Error> {
        let (console, symbols) = (machine.console(), &self.symbols);
        let remark = match command::parse(line, console, symbols, self.history.trail.interpreter)? {
            Command::Help => return Ok(HELP.to_owned()),
            Command::List => return Ok(self.breakpoints.list()),
            Command::Break(breakpoint) => return Ok(self.breakpoints.add(breakpoint)),
            Command::Delete(number) => {
                return self
                    .breakpoints
                    .delete(number)
                    .map(|()| self.breakpoints.list());
            }
            Command::Registers => {
                return Ok(format!(
                    "{}{}At {}\n",
                    show::registers(console),
                    show::stack(console, symbols),
                    show::moment(console)
                ));
            }
            Command::Memory(address, length) => return Ok(show::memory(console, address, length)),
            Command::Disassemble(address, count) => {
                return Ok(show::code(console, symbols, address, count));
            }
            Command::History(count) => return Ok(self.show_history(console, count)),
            Command::Variables(interpreter, named) => {
                return Ok(basic::variables(interpreter, console, &named));
            }
            Command::Profile(interpreter, count) => {
                return Ok((self.history.trail.line_times).table(interpreter, console, count));
            }
            Command::SetMemory(address, bytes) => return self.set_memory(machine, address, &bytes),
            Command::SetRegister(register, value) => {
                (register.set)(machine.console_mut().cpu_mut(), value);
                self.note_change(machine);
                return Ok(show::registers(machine.console()));
            }
            Command::Continue => self.run(machine, &|_, _| false, goes_on),
            Command::Step(count) => self.step(machine, count, Trail::service, goes_on),
            Command::Next(count) => self.step(
                machine,
                count,
                |trail, _| Some(trail.nesting.innermost()?.began),
                goes_on,
            ),
            Command::Finish => {
                let innermost = |trail: &Trail| Some(trail.nesting.innermost()?.began);
                let began = innermost(&self.history.trail).ok_or(Error::NoCall)?;
                let is_out = |trail: &Trail| innermost(trail).is_none_or(|other| other < began);
                self.run(
                    machine,
                    &|console, trail| is_out(trail) && console.is_at_instruction(),
                    goes_on,
                )
            }
            Command::Back(count) => self.back(machine, count, goes_on),
            Command::BackToWrite(address) => {
                self.back_to(machine, &Trigger::Use(WRITES, address..=address), goes_on)
            }
            Command::BackTo(trigger) => self.back_to(machine, &trigger, goes_on),
            Command::StepLines(interpreter, count) => {
                self.step_lines(machine, interpreter, count, goes_on)
            }
            Command::BackLines(interpreter, count) => {
                let mark = |console: &Console, _: &Step, trail: &Trail| {
                    basic::beginning(interpreter, console).map(|_| trail.steps)
                };
                self.back_to_mark(machine, count - 1, &mark, goes_on)
            }
        };
        Ok(remark.unwrap_or_default() + &self.stop(machine))
    }

    /// Runs to the end of the frame, or until the instruction at `goal` is next.
    pub fn advance(&mut self, machine: &mut Machine, goal: Option<u16>) -> Progress {
        self.run_frame(machine, &|console, _| {
            goal.is_some_and(|goal| console.is_about_to_run(goal))
        })
    }

    /// Whether the machine has crashed, and has been neither reset nor taken back since.
    pub fn has_crashed(&self, machine: &Machine) -> bool {
        let console = machine.console();
        (self.crash)
            .is_some_and(|(at, resets)| at <= console.cycles() && resets == console.resets())
    }

    /// Must follow any change to the machine from outside, such as pressing a key.
    pub fn note_change(&mut self, machine: &Machine) {
        self.history.note_change(machine);
    }

    /// Goes on with another machine, whose history begins now. Breakpoints stay.
    pub fn change_over(&mut self, machine: &Machine) {
        self.history = History::new(machine);
        (self.stopped_at, self.crash) = (machine.console().cycles(), None);
    }

    /// The time, the T-states since this was last asked, and the next instruction.
    pub fn stop(&mut self, machine: &Machine) -> String {
        let console = machine.console();
        let elapsed = console.cycles() as i64
            - std::mem::replace(&mut self.stopped_at, console.cycles()) as i64;
        let halted = if console.cpu().is_halted() {
            "; halted"
        } else {
            ""
        };
        let code = show::code(console, &self.symbols, console.cpu().pc, 1);
        let interpreter = self.history.trail.interpreter;
        let line = interpreter.and_then(|it| basic::next_line(it, console));
        format!(
            "At {} ({elapsed:+}){halted}\n{code}{}",
            show::moment(console),
            line.unwrap_or_default()
        )
    }
}

/// Going forward. Each gives a remark if it did not get where it was going.
impl Debugger {
    fn run_frame(&mut self, machine: &mut Machine, goal: Goal) -> Progress {
        let frame = machine.console().frames();
        let mut progress = Progress::Frame;
        while progress == Progress::Frame && machine.console().frames() == frame {
            self.history
                .run(machine, &mut |console, step, trail, crash| {
                    let report = crash.map(|crash| {
                        self.crash = Some((console.cycles(), console.resets()));
                        format!(
                            "Stopped: {}\n",
                            CrashReport::new(crash, console, trail, &self.symbols)
                        )
                    });
                    if let Some(remark) =
                        report.or_else(|| self.breakpoints.check(console, step, &self.symbols))
                    {
                        progress = Progress::Stopped(remark);
                    } else if goal(console, trail) {
                        progress = Progress::Goal;
                    }
                    matches!(progress, Progress::Frame)
                });
        }
        progress
    }

    fn run(&mut self, machine: &mut Machine, goal: Goal, goes_on: GoesOn) -> Option<String> {
        let mut frames = 0;
        loop {
            let cpu = machine.console().cpu();
            if cpu.is_halted() && !cpu.iff1 {
                return Some(
                    "The CPU is halted with interrupts off: go back, set pc or reset.\n".to_owned(),
                );
            } else if !goes_on(frames) {
                return Some(format!("Stopped after {frames} frames.\n"));
            }
            match self.run_frame(machine, goal) {
                Progress::Frame => frames += 1,
                Progress::Goal => return None,
                Progress::Stopped(remark) => return Some(remark),
            }
        }
    }

    /// `inside` tells when the call began that is not to be stopped in, if it is a new one.
    fn step(
        &mut self,
        machine: &mut Machine,
        count: usize,
        inside: fn(&Trail, u16) -> Option<u64>,
        goes_on: GoesOn,
    ) -> Option<String> {
        let first_frame = machine.console().frames();
        (0..count).find_map(|_| {
            let (start, frames) = (
                self.history.trail.steps,
                machine.console().frames() - first_frame,
            );
            let goal = |console: &Console, trail: &Trail| {
                console.is_at_instruction()
                    && inside(trail, console.cpu().pc).is_none_or(|began| began <= start)
            };
            self.run(machine, &goal, &mut |more| goes_on(frames + more))
        })
    }

    fn step_lines(
        &mut self,
        machine: &mut Machine,
        interpreter: Interpreter,
        count: usize,
        goes_on: GoesOn,
    ) -> Option<String> {
        let first_frame = machine.console().frames();
        let goal = |console: &Console, trail: &Trail| {
            basic::beginning(interpreter, console).is_some()
                || trail.line_times.has_just_stopped(console)
        };
        (0..count).find_map(|_| {
            let frames = machine.console().frames() - first_frame;
            let remark = self.run(machine, &goal, &mut |more| goes_on(frames + more));
            let has_stopped = (self.history.trail.line_times).has_just_stopped(machine.console());
            remark.or_else(|| has_stopped.then(|| "The program has stopped.\n".to_owned()))
        })
    }
}

/// Going back.
impl Debugger {
    fn back(&mut self, machine: &mut Machine, count: usize, goes_on: GoesOn) -> Option<String> {
        let open = &self.history.trail.nesting;
        let mark = |console: &Console, _: &Step, trail: &Trail| {
            let is_hidden = trail
                .service(console.cpu().pc)
                .is_some_and(|began| !open.holds(began));
            (console.is_at_instruction() && !is_hidden).then_some(trail.steps)
        };
        let found = self.history.search(count - 1, &mark, &mut || goes_on(0));
        if found.is_none() && !goes_on(0) {
            return Some("Stopped looking.\n".to_owned());
        }
        self.history
            .go_back(machine, found.unwrap_or(self.history.beginning()));
        found.is_none().then(|| "History begins here.\n".to_owned())
    }

    fn back_to(
        &mut self,
        machine: &mut Machine,
        trigger: &Trigger,
        goes_on: GoesOn,
    ) -> Option<String> {
        // A write is seen after its instruction, which is the one to show.
        let earlier = u64::from(matches!(trigger, Trigger::Use(..)));
        let mark = |console: &Console, step: &Step, trail: &Trail| {
            trigger
                .is_met(console, step, |_| true)
                .map(|_| trail.steps - earlier)
        };
        self.back_to_mark(machine, 0, &mark, goes_on)
    }

    /// Goes to the latest of the times that `mark` gives, but `skipped`.
    fn back_to_mark(
        &mut self,
        machine: &mut Machine,
        skipped: usize,
        mark: &dyn Fn(&Console, &Step, &Trail) -> Option<u64>,
        goes_on: GoesOn,
    ) -> Option<String> {
        match self.history.search(skipped, mark, &mut || goes_on(0)) {
            Some(steps) => {
                self.history.go_back(machine, steps);
                None
            }
            None if goes_on(0) => Some("That has not happened since history began.\n".to_owned()),
            None => Some("Stopped looking.\n".to_owned()),
        }
    }
}

/// Looking and changing.
impl Debugger {
    fn show_history(&self, console: &Console, count: usize) -> String {
        let trail = &self.history.trail;
        let callers: Vec<_> = trail
            .nesting
            .calls()
            .take(count)
            .map(|call| self.symbols.place(call.from))
            .collect();
        let transfers = show::transfers(console, &self.symbols, &trail.transfers, count);
        if callers.is_empty() {
            transfers + "No call is under way.\n"
        } else {
            format!("{transfers}Called from {}\n", callers.join(", from "))
        }
    }

    /// All of the bytes, or none.
    fn set_memory(
        &mut self,
        machine: &mut Machine,
        start: u16,
        bytes: &[u8],
    ) -> Result<String, Error> {
        let mut console = machine.console().clone();
        for (offset, &byte) in bytes.iter().enumerate() {
            let address = start.wrapping_add(offset as u16);
            console.poke(address, byte);
            if !console.is_ram(address) || console.peek(address) != byte {
                return Err(Error::NotRam(address));
            }
        }
        *machine.console_mut() = console;
        self.note_change(machine);
        Ok(show::memory(machine.console(), start, bytes.len()))
    }
}
