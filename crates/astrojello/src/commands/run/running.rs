//! Runs the machine to the end, and gathers what is wanted on the way.

use std::time::{Duration, Instant};

use anyhow::Result;
use debugger::Symbols;
use harness::Opener;
use harness::monitor::Monitor;
use harness::script::{Advance, Context, Driver, Failure, Script};
use machine::{Machine, Mixer, TapeRecorder};

use super::args::Args;
use super::trace::Trace;
use super::wav::{self, Ear, SAMPLE_RATE};
use crate::commands::{advice, tell};

/// With neither a script nor `--frames`, the run goes on this long after the tape has loaded.
const FRAMES_AFTER_LOADING: u32 = 300;

/// A run, and what it has gathered.
pub struct Run<'a> {
    args: &'a Args,
    script: Option<&'a Script>,
    symbols: &'a Symbols,
    opener: &'a Opener,
    pub monitor: Monitor,
    mixer: Option<Mixer>,
    samples: Vec<i16>,
    pub recorder: Option<TapeRecorder>,
    pub notices: Vec<String>,
    pub failure: Option<Failure>,
    pub frames: u64,
    pub time_taken: Duration,
}

impl<'a> Run<'a> {
    pub fn new(
        args: &'a Args,
        script: Option<&'a Script>,
        symbols: &'a Symbols,
        opener: &'a Opener,
        machine: &mut Machine,
    ) -> Self {
        let wants_sound = args.bench || args.audio.is_some();
        let run = Self {
            args,
            script,
            symbols,
            opener,
            monitor: Monitor::new(machine, symbols.clone()),
            mixer: wants_sound.then(|| Mixer::new(SAMPLE_RATE)),
            samples: Vec::new(),
            recorder: args.record_tape.is_some().then(TapeRecorder::default),
            notices: Vec::new(),
            failure: None,
            frames: 0,
            time_taken: Duration::ZERO,
        };
        run.connect(machine);
        run
    }

    fn connect(&self, machine: &mut Machine) {
        if self.recorder.is_some() {
            machine.console_mut().plug_tape_box(true);
        }
        if let Some(mixer) = &self.mixer {
            mixer.connect(machine.console_mut());
        }
    }

    /// Runs to the end, writing the trace and the sound if they are wanted.
    pub fn go(&mut self, machine: &mut Machine) -> Result<()> {
        let Some(output) = &self.args.trace else {
            return self.go_with_trace(machine, None);
        };
        let mut outcome = Ok(());
        output.write(|file| {
            let mut trace = Trace::new(file, self.symbols);
            outcome = self.go_with_trace(machine, Some(&mut trace));
            trace.outcome
        })?;
        outcome
    }

    fn go_with_trace(&mut self, machine: &mut Machine, trace: Option<&mut Trace>) -> Result<()> {
        let audio = &self.args.audio;
        let play = |ear: Ear| {
            Running {
                run: self,
                trace,
                ear,
            }
            .go(machine);
        };
        if let Some(output) = audio {
            return output.write(|file| wav::record(file, play));
        }
        play(&mut |_| true);
        Ok(())
    }

    fn observe(&mut self, machine: &Machine) {
        if let Some(report) = self.monitor.observe(machine) {
            self.notify(format!(
                "{report}\n`astrojello debug` stops at the crash, and can go back from it."
            ));
        }
    }

    fn pass_on_notices(&mut self, machine: &mut Machine) {
        for notice in machine.drain_notices() {
            self.monitor.note(&notice);
            self.notify(advice::of_notice(&notice));
        }
    }

    pub fn notify(&mut self, notice: String) {
        tell(&notice);
        self.notices.push(notice);
    }
}

/// A run while its files are open.
struct Running<'a, 'run, 'trace> {
    run: &'a mut Run<'run>,
    trace: Option<&'a mut Trace<'trace>>,
    ear: Ear<'a>,
}

impl Running<'_, '_, '_> {
    fn go(mut self, machine: &mut Machine) {
        let start = Instant::now();
        if let Some(script) = self.run.script {
            let context = &mut Context::new(self.run.opener);
            self.run.failure = script.run(machine, &mut self, context).err();
        } else {
            let mut frames_left = FRAMES_AFTER_LOADING;
            while frames_left > 0 {
                frames_left -= u32::from(self.run.args.frames.is_none() && !machine.is_loading());
                if self.advance(machine, None) == Advance::Ended {
                    break;
                }
            }
        }
        self.run.time_taken = start.elapsed();
        self.run.pass_on_notices(machine);
    }

    /// Goes instruction by instruction only if it must.
    fn step(&mut self, machine: &mut Machine, goal: Option<u16>) {
        let mut trace = self.trace.as_mut().filter(|trace| trace.is_open());
        if goal.is_none() && trace.is_none() {
            return machine.step();
        }
        machine.step_with(|console| {
            console.run_frame_while(&mut |console, step| {
                if let Some(trace) = &mut trace {
                    trace.add(console, step);
                }
                !goal.is_some_and(|goal| console.is_about_to_run(goal))
            });
        });
    }
}

impl Driver for Running<'_, '_, '_> {
    fn excuse_crash(&mut self, machine: &Machine) -> bool {
        self.run.monitor.excuse_crash(machine)
    }

    fn replace(&mut self, machine: &mut Machine, other: Machine) {
        self.run.pass_on_notices(machine);
        self.run.monitor.change_over(machine, &other);
        *machine = other;
        self.run.connect(machine);
    }

    fn advance(&mut self, machine: &mut Machine, goal: Option<u16>) -> Advance {
        self.run.pass_on_notices(machine);
        let (args, frame) = (self.run.args, machine.console().frames());
        if args.frames.is_some_and(|last| frame >= last) {
            return Advance::Ended;
        }
        let hear_deck = args.machine.authentic || !machine.is_loading();
        self.step(machine, goal);

        let run = &mut *self.run;
        if machine.console().frames() > frame {
            run.frames += 1;
            run.observe(machine);
            if let Some(mixer) = &mut run.mixer {
                run.samples.clear();
                machine.mix_sound(mixer, hear_deck, &mut run.samples);
            }
            if let Some(recorder) = &mut run.recorder {
                machine.record(recorder);
            }
            if !(self.ear)(&run.samples)
                || self
                    .trace
                    .as_ref()
                    .is_some_and(|trace| trace.outcome.is_err())
            {
                return Advance::Ended;
            }
        }
        if goal.is_some_and(|goal| machine.console().is_about_to_run(goal)) {
            Advance::Goal
        } else {
            Advance::Frame
        }
    }
}
