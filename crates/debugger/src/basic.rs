//! A BASIC program as the debugger sees it: its lines, the time spent in each, and its variables.

use std::collections::BTreeMap;
use std::fmt::Write;

use astrocade::{CLOCK_HZ, Console};
use machine::{Interpreter, Turn, Variable};

/// How many elements of the array are shown on a line.
const ELEMENTS_TO_A_ROW: usize = 10;

/// The time that each line has taken, its waits and interrupts included.
#[derive(Clone, Debug, Default)]
pub(crate) struct LineTimes {
    /// The line that is running, and the T-state from which that is not yet counted.
    current: Option<(u16, u64)>,
    spent: BTreeMap<u16, Spent>,
    /// The T-state at which a program last stopped.
    stopped_at: Option<u64>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Spent {
    t_states: u64,
    beginnings: u64,
}

impl LineTimes {
    /// Takes in the console after a step.
    pub fn follow(&mut self, interpreter: Interpreter, console: &Console) {
        let Some(turn) = interpreter.turn(console) else {
            return;
        };
        if turn == Turn::Outside && self.current.is_some() {
            self.stopped_at = Some(console.cycles());
        }
        self.settle(console);
        if let Turn::Line(line) | Turn::Within(line) = turn {
            self.spent.entry(line).or_default().beginnings += u64::from(turn == Turn::Line(line));
            self.current = Some((line, console.cycles()));
        }
    }

    pub fn has_just_stopped(&self, console: &Console) -> bool {
        self.stopped_at == Some(console.cycles())
    }

    fn settle(&mut self, console: &Console) {
        if let Some((line, since)) = self.current.take() {
            self.spent.entry(line).or_default().t_states += console.cycles().saturating_sub(since);
        }
    }

    /// A table of so many lines, the costliest first.
    pub fn table(&self, interpreter: Interpreter, console: &Console, count: usize) -> String {
        let mut times = self.clone();
        times.settle(console);
        let mut rows: Vec<_> = times.spent.into_iter().collect();
        if rows.is_empty() {
            return "No line of BASIC has run.\n".to_owned();
        }
        rows.sort_by_key(|(_, spent)| std::cmp::Reverse(spent.t_states));
        let total: u64 = rows.iter().map(|(_, spent)| spent.t_states).sum();
        let mut table = " Share   Seconds     Begun  Line\n".to_owned();
        for (line, spent) in rows.into_iter().take(count) {
            let t_states = spent.t_states as f64;
            let (share, seconds) = (100.0 * t_states / total.max(1) as f64, t_states / CLOCK_HZ);
            let (begun, text) = (spent.beginnings, listed(interpreter, console, line));
            writeln!(table, "{share:5.1}% {seconds:9.3} {begun:9}  {text}")
                .expect("writing to a string cannot fail");
        }
        table
    }
}

/// A line as `LIST` shows it, or only its number if it has gone.
fn listed(interpreter: Interpreter, console: &Console, number: u16) -> String {
    let lines = interpreter.lines(console).unwrap_or_default();
    let line = lines.iter().find(|line| line.number == number);
    line.map_or(number.to_string(), ToString::to_string)
}

/// The number of the line that is about to begin, if one is.
pub(crate) fn beginning(interpreter: Interpreter, console: &Console) -> Option<u16> {
    match interpreter.turn(console)? {
        Turn::Line(number) => Some(number),
        Turn::Within(_) | Turn::Outside => None,
    }
}

/// That line, to show.
pub(crate) fn next_line(interpreter: Interpreter, console: &Console) -> Option<String> {
    let number = beginning(interpreter, console)?;
    Some(format!("BASIC: {}\n", listed(interpreter, console, number)))
}

/// These variables; with none named, those that are not 0, the array and the bytes free.
pub(crate) fn variables(interpreter: Interpreter, console: &Console, named: &[Variable]) -> String {
    let describe = |variable: &Variable| match variable.value(console) {
        Some(value) => format!("{variable}={value}"),
        None => format!("{variable} is beyond the array"),
    };
    let row = |variables: &[Variable]| {
        variables
            .iter()
            .map(describe)
            .collect::<Vec<_>>()
            .join("  ")
            + "\n"
    };
    if !named.is_empty() {
        return row(named);
    }
    let used = interpreter
        .variables()
        .filter(|it| it.value(console) != Some(0));
    let mut rows: Vec<String> = used
        .collect::<Vec<_>>()
        .chunks(ELEMENTS_TO_A_ROW)
        .map(row)
        .collect();
    for (index, values) in interpreter
        .array(console)
        .chunks(ELEMENTS_TO_A_ROW)
        .enumerate()
    {
        let values: Vec<String> = values.iter().map(i16::to_string).collect();
        rows.push(format!(
            "@({})…  {}\n",
            index * ELEMENTS_TO_A_ROW,
            values.join(" ")
        ));
    }
    rows.extend(interpreter.free(console).map(|free| format!("SZ={free}\n")));
    rows.concat()
}
