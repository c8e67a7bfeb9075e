//! Looks into BASIC: at its memory where that is known, and otherwise by asking a copy.

use std::collections::BTreeSet;
use std::rc::Rc;

use machine::{Contents, Interpreter, Machine, StoredLine, Tape};

use super::stop::{Run, Stop};
use crate::host::{Host, Task};
use crate::scene::{BasicSight, ListedLine};

#[derive(Default)]
pub struct Lookout {
    /// The program as tape bytes, once it has been seen.
    program: Option<Vec<u8>>,
    lines: Rc<[ListedLine]>,
    listing: String,
    was_loading: bool,
    free: Option<usize>,
    run: Run,
    /// The variables that have been anything but 0, by their places. They stay, so that the others
    /// keep still.
    used: BTreeSet<usize>,
    inquiry: Option<Task<Result<Contents, machine::Error>>>,
    /// What the screen said when a copy was last asked.
    asked_at: Option<String>,
}

impl Lookout {
    pub fn listing(&self) -> &str {
        &self.listing
    }

    pub fn program(&self) -> &[u8] {
        self.program.as_deref().unwrap_or_default()
    }

    /// Call at each tick.
    pub fn follow(&mut self, machine: &Machine) {
        if let Some(interpreter) = Interpreter::of(machine) {
            self.run.follow(interpreter, machine);
        }
    }

    pub fn glance(&mut self, machine: &Machine, host: &mut dyn Host) -> BasicSight {
        let (console, interpreter) = (machine.console(), Interpreter::of(machine));
        let before = self.lines.clone();
        match interpreter.map(|it| (it, it.lines(console))) {
            Some((interpreter, Some(lines))) => {
                self.free = interpreter.free(console).map(usize::from);
                self.take_program(lines.iter().flat_map(StoredLine::tape_bytes).collect());
            }
            // It is in the middle of storing a line.
            Some((interpreter, None)) if interpreter.is_own() && self.program.is_some() => {}
            _ if machine.dialect().is_some() => self.ask_a_copy(machine, host),
            _ => {}
        }
        let is_loading = machine.is_echoing_tape();
        let was_loading = std::mem::replace(&mut self.was_loading, is_loading);
        if is_loading && !was_loading {
            self.listing = machine
                .deck()
                .tape()
                .and_then(Tape::listing)
                .unwrap_or_default();
        } else if !is_loading && (was_loading || !Rc::ptr_eq(&before, &self.lines)) {
            self.listing = listing_of(self.program(), machine);
        }
        BasicSight {
            lines: self.lines.clone(),
            running: self.run.line,
            stopped: self.run.stop.map(|stop| stop.line),
            status: if machine.dialect().is_some() {
                self.status()
            } else {
                "BASIC is not in the slot".to_owned()
            },
            variables: interpreter.map_or(Vec::new(), |it| self.variables(it, machine)),
            array: interpreter
                .filter(|it| it.lines(console).is_some())
                .map_or(Vec::new(), |it| it.array(console)),
        }
    }

    fn take_program(&mut self, program: Vec<u8>) {
        if self.program.as_ref() == Some(&program) {
            return;
        }
        let lines = program.split_inclusive(|&code| code == basic::GO);
        self.lines = lines.map(listed).collect();
        if self.program.replace(program).is_some() {
            self.run.stop = None;
        }
    }

    /// Asks at first, and again whenever a new prompt may have a new program behind it.
    fn ask_a_copy(&mut self, machine: &Machine, host: &mut dyn Host) {
        if let Some(inquiry) = self.inquiry.take_if(|task| task.result().is_some()) {
            if let Some(Ok(contents)) = inquiry.result() {
                self.free = Some(contents.free_bytes);
                self.take_program(contents.lines.clone());
            }
            self.run.stop = Stop::on_screen(machine);
        }
        if self.inquiry.is_some() || machine.is_echoing_tape() || machine.is_typing() {
            return;
        }
        let screen = machine.text();
        let (above, last_row) = screen.trim_end().rsplit_once('\n').unwrap_or(("", &screen));
        let is_new_prompt = last_row.starts_with('>') && self.asked_at.as_deref() != Some(above);
        if is_new_prompt || self.asked_at.is_none() {
            self.asked_at = Some(above.to_owned());
            let mut inquiry = machine.list_program();
            self.inquiry = Some(Task::start(host, move || inquiry.advance().ok_or(0.0)));
        }
    }

    fn variables(&mut self, interpreter: Interpreter, machine: &Machine) -> Vec<(String, i16)> {
        let shown = |(place, variable): (usize, machine::Variable)| {
            let value = variable.value(machine.console())?;
            self.used.extend((value != 0).then_some(place));
            self.used
                .contains(&place)
                .then(|| (variable.to_string(), value))
        };
        interpreter
            .variables()
            .enumerate()
            .filter_map(shown)
            .collect()
    }

    fn status(&self) -> String {
        let Some(free) = self.free else {
            let is_asking = self.inquiry.is_some() || self.asked_at.is_none();
            return if is_asking {
                "Asking BASIC…"
            } else {
                "BASIC does not list its program"
            }
            .to_owned();
        };
        match (self.run.line, self.run.stop) {
            (Some(_), _) => format!("Running · {free} bytes free"),
            (None, Some(Stop { line, error })) => {
                format!(
                    "{} in line {line} · {free} bytes free",
                    error.unwrap_or("Stopped")
                )
            }
            (None, None) => format!("{free} bytes free"),
        }
    }
}

/// A program in memory as text. While it is the one on the tape, it is as that was written, with
/// its unnumbered lines.
pub fn listing_of(program: &[u8], machine: &Machine) -> String {
    let is_same = |tape: &&Tape| {
        (tape.bytes())
            .is_some_and(|bytes| basic::stored_lines(&bytes) == basic::stored_lines(program))
    };
    let on_tape = machine
        .deck()
        .tape()
        .filter(is_same)
        .and_then(Tape::listing);
    on_tape.unwrap_or_else(|| basic::write_magazine_listing(program))
}

fn listed(line: &[u8]) -> ListedLine {
    let number = basic::line_at(line, 0);
    ListedLine {
        number,
        label: number.map(|number| number.to_string()).unwrap_or_default(),
        text: basic::inked(line),
    }
}
