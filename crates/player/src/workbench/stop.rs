//! Which line is running, and at which the program stopped.

use astrocade::Console;
use machine::{Interpreter, Machine, Turn};

/// A program has stopped when no line has been seen to run for so many ticks.
const QUIET_TICKS: u32 = 3;
/// No more frames than this are run again, to find the last line.
const LONGEST_REPLAY: u64 = 8;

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
    /// The console a tick ago, if a line was running then.
    before: Option<Console>,
    quiet_ticks: u32,
}

impl Run {
    /// Call at each tick.
    pub fn follow(&mut self, interpreter: Interpreter, machine: &Machine) {
        let console = machine.console();
        let lines = interpreter.lines(console).filter(|_| !machine.is_loading());
        if let Some(line) = lines.and_then(|lines| interpreter.running_line(console, &lines)) {
            *self = Self {
                line: Some(line),
                before: Some(console.clone()),
                ..Self::default()
            };
            return;
        }
        if let Some(before) = self.before.take() {
            self.line = last_line(interpreter, before, console).or(self.line);
        }
        self.quiet_ticks = self.quiet_ticks.saturating_add(1);
        if self.quiet_ticks == QUIET_TICKS {
            let plain = self.line.take().map(|line| Stop { line, error: None });
            self.stop = Stop::on_screen(machine).or(plain);
        }
    }
}

/// Several lines run in a tick, so the one that was last is found by running the tick again.
fn last_line(interpreter: Interpreter, mut before: Console, now: &Console) -> Option<u16> {
    let frames = now.frames().checked_sub(before.frames());
    let mut last = None;
    *before.controls_mut() = *now.controls();
    for _ in 0..frames.filter(|&frames| frames <= LONGEST_REPLAY)? {
        before.run_frame_while(&mut |console, _| {
            if let Some(Turn::Line(line) | Turn::Within(line)) = interpreter.turn(console) {
                last = Some(line);
            }
            true
        });
    }
    last
}
