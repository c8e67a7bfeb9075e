//! Noticing a crash without slowing the run.
//!
//! After each frame, a few counters say whether something may be wrong. Only then are the last
//! frames run again from a snapshot, step by step, to see whether it is and how it came about.

use astrocade::{Console, Controls, TrespassKind};
use machine::{Machine, Snapshot};

use crate::trail::{Crash, Trail};
use crate::{CrashReport, Symbols};

/// Frames from one snapshot to the next. Two are kept.
const SPAN: usize = 64;
/// How many steps ahead a stack pointer outside RAM is followed, to see what it is used for.
const PROBE_STEPS: u64 = 400;
/// A program with system calls of its own returns oddly all the time, and must not pay for it.
const RETURNS_EXAMINED: u64 = 2;

/// Watches a running machine for a crash.
#[derive(Clone, Default)]
pub struct CrashWatch {
    symbols: Symbols,
    /// The older first.
    segments: Vec<Segment>,
    last: Option<Signs>,
    /// The frame and the game of the crash that has been reported, until it is undone.
    told: Option<(u64, u32)>,
    /// In how many frames the stack pointer has been seen outside RAM.
    odd_stacks: u64,
    /// In how many frames a return into the system ROM has been seen that nothing called for.
    odd_returns: u64,
}

/// A moment, and what was done to the machine in each frame since.
#[derive(Clone)]
struct Segment {
    start: Snapshot,
    frames: Vec<Input>,
}

#[derive(Clone, Copy)]
struct Input {
    controls: Controls,
    was_reset: bool,
}

#[derive(Clone, Copy, Default)]
struct Signs {
    frames: u64,
    resets: u64,
    stray_fetches: u64,
    stray_returns: u64,
}

impl Signs {
    fn of(console: &Console) -> Self {
        Self {
            frames: console.frames(),
            resets: console.resets(),
            stray_fetches: console.stray_fetches(),
            stray_returns: console.stray_returns(),
        }
    }
}

impl CrashWatch {
    /// A watch whose reports use these labels.
    pub fn with_symbols(symbols: Symbols) -> Self {
        Self {
            symbols,
            ..Self::default()
        }
    }

    /// To be called after every frame. It reports a crash once, until the machine is reset, taken
    /// back to before it, or changed for another.
    pub fn observe(&mut self, machine: &Machine) -> Option<CrashReport> {
        let console = machine.console();
        let now = Signs::of(console);
        let before = match self.last.replace(now) {
            // Paused.
            Some(before) if before.frames == now.frames && now.frames > 1 => {
                self.last = Some(before);
                return None;
            }
            Some(before) if before.frames + 1 == now.frames && now.frames > 1 => before,
            _ if now.frames == 1 => {
                self.begin(&Machine::new(machine.firmware()));
                Signs::default()
            }
            _ => {
                self.begin(machine);
                return None;
            }
        };
        let was_reset = now.resets != before.resets;
        self.record(machine, was_reset);
        if was_reset {
            (self.told, self.odd_returns) = (None, 0);
        } else if self.told.is_some() {
            return None;
        }

        let report = self.examine(machine, before)?;
        self.told = Some((now.frames, machine.identity()));
        // It would not have crashed on Bally's ROM, and the machine says so.
        let needs_original = console
            .deliberate_trespass()
            .is_some_and(|it| it.kind == TrespassKind::Jump);
        Some(report).filter(|report| report.has_cause() || !needs_original)
    }

    fn examine(&mut self, machine: &Machine, before: Signs) -> Option<CrashReport> {
        let console = machine.console();
        let cpu = console.cpu();
        // A CPU that has halted on a cartridge's last byte fetches beyond it, and executes nothing.
        let is_idle_beyond = cpu.is_halted() && !console.is_mapped(cpu.pc);
        let symptom = if cpu.is_halted() && !cpu.iff1 {
            Some(Crash::Halted(cpu.pc.wrapping_sub(1)))
        } else {
            (console.stray_fetches() > before.stray_fetches && !is_idle_beyond)
                .then_some(Crash::Strayed)
        };
        let has_returned = console.stray_returns() > before.stray_returns;
        self.odd_returns += u64::from(has_returned);
        let has_returned = has_returned && self.odd_returns <= RETURNS_EXAMINED;
        let seen_ahead = self.probe_stack(console);
        if symptom.is_none() && !has_returned && seen_ahead.is_none() {
            return None;
        }
        // Typing or the deck's keys can make the second run differ from the first.
        let (report, is_faithful) = self.replay(machine);
        let symptom = symptom.filter(|&crash| crash != Crash::Strayed || !is_faithful);
        let bare = |crash| CrashReport::new(crash, console, &Trail::default(), &self.symbols);
        report.or(seen_ahead).or(symptom.map(bare))
    }

    /// Starts from a moment that does not follow on from the last.
    fn begin(&mut self, machine: &Machine) {
        self.told.take_if(|&mut (frame, game)| {
            machine.console().frames() < frame || machine.identity() != game
        });
        self.odd_returns = 0;
        self.segments = vec![Segment::from(machine)];
    }

    fn record(&mut self, machine: &Machine, was_reset: bool) {
        let segment = self.segments.last_mut().expect("one has been begun");
        let controls = *machine.console().controls();
        segment.frames.push(Input {
            controls,
            was_reset,
        });
        if segment.frames.len() == SPAN {
            self.segments.drain(..self.segments.len() - 1);
            self.segments.push(Segment::from(machine));
        }
    }

    /// A stack pointer outside RAM may be moving data, so a copy runs on a little to see whether
    /// calls are made on it.
    fn probe_stack(&mut self, console: &Console) -> Option<CrashReport> {
        let sp = console.cpu().sp;
        if console.is_ram(sp) || console.is_ram(sp.wrapping_sub(1)) {
            return None;
        }
        // A program that keeps it there is soon looked at only once a second.
        self.odd_stacks += 1;
        if !self.odd_stacks.is_power_of_two() && !self.odd_stacks.is_multiple_of(SPAN as u64) {
            return None;
        }
        let (mut trail, mut report) = (Trail::default(), None);
        console.clone().run_frame_while(&mut |console, step| {
            if let Some(crash @ Crash::LostStack(_)) = trail.follow(console, step) {
                report = Some(CrashReport::new(crash, console, &trail, &self.symbols));
            }
            report.is_none() && trail.steps < PROBE_STEPS
        });
        report
    }

    /// The first crash since the last reset, in a second run of the recorded frames, and whether
    /// that run ended as the first did.
    fn replay(&self, machine: &Machine) -> (Option<CrashReport>, bool) {
        let mut copy = Machine::new(machine.firmware());
        copy.console_mut().set_drawing(false);
        let (mut trail, mut report) = (Trail::default(), None);
        for segment in &self.segments {
            if segment.frames.is_empty() {
                break;
            }
            copy.restore(&segment.start);
            for input in &segment.frames {
                if input.was_reset {
                    copy.reset();
                    trail.forget();
                    report = None;
                }
                *copy.console_mut().controls_mut() = input.controls;
                copy.step_with(|console| {
                    console.run_frame_while(&mut |console, step| {
                        if let Some(crash) = trail.follow(console, step) {
                            report.get_or_insert_with(|| {
                                CrashReport::new(crash, console, &trail, &self.symbols)
                            });
                        }
                        true
                    });
                });
            }
        }
        (report, copy.console().cpu() == machine.console().cpu())
    }
}

impl From<&Machine> for Segment {
    fn from(machine: &Machine) -> Self {
        Self {
            start: machine.snapshot(),
            frames: Vec::with_capacity(SPAN),
        }
    }
}
