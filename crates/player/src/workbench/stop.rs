//! Which line is running, and at which the program stopped.

use astrocade::Console;
use machine::{Interpreter, Machine, Turn};

/// A program has stopped when no line has been seen to run for so many ticks.
const QUIET_TICKS: u32 = 3;
/// No more frames than this are run again, to find the last line.
const LONGEST_REPLAY: u64 = 16;

#[derive(Clone, Copy)]
pub struct Stop {
    pub line: u16,
    /// BASIC's word for what went wrong.
    pub error: Option<&'static str>,
}

impl Stop {
    /// The error that is the last thing before the prompt.
    pub fn on_screen(machine: &Machine) -> Option<Self> {
        let (word, line) = machine::faulty_line(machine)?;
        Some(Self {
            line,
            error: Some(word),
        })
    }
}

#[derive(Default)]
pub struct Run {
    /// The line that is running.
    pub line: Option<u16>,
    pub stop: Option<Stop>,
    /// The machine a tick ago, if a line was running then.
    before: Option<Machine>,
    /// The line at which that machine comes to a stop.
    last_line: Option<u16>,
    quiet_ticks: u32,
    /// The console's frames at the last look.
    frames: u64,
}

impl Run {
    /// Call at each tick.
    pub fn follow(&mut self, interpreter: Interpreter, machine: &Machine) {
        let console = machine.console();
        let frames = std::mem::replace(&mut self.frames, console.frames());
        if self.quiet_ticks >= QUIET_TICKS && console.frames().abs_diff(frames) > 1 {
            // Time has run ahead, and a whole run may have gone by unseen.
            (self.quiet_ticks, self.last_line) = (0, None);
        }
        let lines = interpreter.lines(console).filter(|_| !machine.is_loading());
        if let Some(line) = lines.and_then(|lines| interpreter.running_line(console, &lines)) {
            *self = Self {
                line: Some(line),
                before: Some(machine.clone()),
                frames: self.frames,
                ..Self::default()
            };
            return;
        }
        if let Some(before) = self.before.take() {
            self.last_line = last_line(interpreter, before, self.line, console);
        }
        self.quiet_ticks = self.quiet_ticks.saturating_add(1);
        if self.quiet_ticks == QUIET_TICKS {
            self.line = None;
            let plain = self.last_line.map(|line| Stop { line, error: None });
            self.stop = Stop::on_screen(machine).or(plain);
        } else if self.stop.is_some_and(|stop| stop.error.is_none()) {
            // BASIC may still be printing its message.
            self.stop = Stop::on_screen(machine).or(self.stop);
        }
    }
}

/// Several lines run in a tick, so the one that was last is found by running the tick again, from
/// `line`. There is none unless the program stops this time too.
fn last_line(
    interpreter: Interpreter,
    mut before: Machine,
    mut line: Option<u16>,
    now: &Console,
) -> Option<u16> {
    let frames = now.frames().checked_sub(before.console().frames())?;
    let mut last = None;
    *before.console_mut().controls_mut() = *now.controls();
    for _ in 0..frames.min(LONGEST_REPLAY) {
        before.step_with(|console| {
            console.run_frame_while(&mut |console, _| {
                match interpreter.turn(console) {
                    Some(Turn::Line(next) | Turn::Within(next)) => line = Some(next),
                    Some(Turn::Outside) => last = last.or(line),
                    None => {}
                }
                true
            });
        });
    }
    last
}
