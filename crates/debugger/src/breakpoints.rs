//! Where a run is to stop.

use std::ops::RangeInclusive;

use astrocade::{Access, AccessKind, Console, Step, StepKind};
use machine::Interpreter;

use crate::{Error, Expression, Symbols, basic, show};

pub(crate) const WRITES: &[AccessKind] = &[AccessKind::Write, AccessKind::MagicWrite];

#[derive(Clone, Debug)]
pub(crate) enum Trigger {
    /// Before the instruction at an address.
    Address(u16),
    /// Before every instruction.
    Anywhere,
    /// Before a line of BASIC begins.
    BasicLine(Interpreter, u16),
    /// After the step in which the beam comes to a line.
    Line(u16),
    /// After a step that uses one of these addresses or ports in one of these ways.
    Use(&'static [AccessKind], RangeInclusive<u16>),
}

impl Trigger {
    /// Whether the step sets it off, and by which access if it is a watchpoint.
    pub fn is_met(
        &self,
        console: &Console,
        step: &Step,
        holds: impl Fn(u8) -> bool,
    ) -> Option<Hit> {
        let is_met = match *self {
            Self::Address(address) => console.is_about_to_run(address),
            Self::Anywhere => console.is_at_instruction(),
            Self::BasicLine(interpreter, line) => {
                basic::beginning(interpreter, console) == Some(line)
            }
            Self::Line(wanted) => {
                let (line, cycle) = console.beam();
                line == wanted && u64::from(cycle) < console.cycles() - step.cycles
            }
            Self::Use(kinds, ref range) => {
                let is_watched = |access: &&Access| {
                    kinds.contains(&access.kind)
                        && range.contains(&place(**access))
                        && holds(access.value)
                };
                return step.accesses.iter().find(is_watched).copied().map(Hit::By);
            }
        };
        (is_met && holds(0)).then_some(Hit::Here)
    }
}

pub(crate) enum Hit {
    Here,
    By(Access),
}

/// The address, or the port without its high byte.
fn place(access: Access) -> u16 {
    match access.kind {
        AccessKind::Input | AccessKind::Output => access.address & 0xFF,
        _ => access.address,
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Breakpoint {
    pub trigger: Trigger,
    pub condition: Option<Expression>,
    /// The command that set it.
    pub text: String,
}

/// A breakpoint's number is its place, from 1, and is not used again.
#[derive(Default)]
pub(crate) struct Breakpoints(Vec<Option<Breakpoint>>);

impl Breakpoints {
    /// Gives its line of the list.
    pub fn add(&mut self, breakpoint: Breakpoint) -> String {
        let line = describe(self.0.len() + 1, &breakpoint);
        self.0.push(Some(breakpoint));
        line
    }

    /// Deletes one, or all.
    pub fn delete(&mut self, number: Option<usize>) -> Result<(), Error> {
        let Some(number) = number else {
            self.0.fill(None);
            return Ok(());
        };
        let deleted = self
            .0
            .get_mut(number.wrapping_sub(1))
            .and_then(Option::take);
        deleted.map(drop).ok_or(Error::NoSuchBreakpoint(number))
    }

    fn numbered(&self) -> impl Iterator<Item = (usize, &Breakpoint)> {
        (1..)
            .zip(&self.0)
            .filter_map(|(number, breakpoint)| Some((number, breakpoint.as_ref()?)))
    }

    pub fn list(&self) -> String {
        let lines = self
            .numbered()
            .map(|(number, breakpoint)| describe(number, breakpoint));
        lines
            .reduce(|list, line| list + &line)
            .unwrap_or_else(|| "No breakpoints.\n".to_owned())
    }

    /// What to say of the first breakpoint that a step meets.
    pub fn check(&self, console: &Console, step: &Step, symbols: &Symbols) -> Option<String> {
        self.numbered().find_map(|(number, breakpoint)| {
            let holds = |value| {
                breakpoint
                    .condition
                    .as_ref()
                    .is_none_or(|it| it.holds(console, value))
            };
            let hit = breakpoint.trigger.is_met(console, step, holds)?;
            let Hit::By(access) = hit else {
                return Some(describe(number, breakpoint));
            };
            let (value, place) = (access.value, place(access));
            let deed = match access.kind {
                AccessKind::Input => format!("read ${value:02X} from port ${place:02X}"),
                AccessKind::Output => format!("wrote ${value:02X} to port ${place:02X}"),
                AccessKind::Write => format!("wrote ${value:02X} to {}", symbols.place(place)),
                AccessKind::MagicWrite => {
                    format!("left ${value:02X} at {} by magic", symbols.place(place))
                }
                _ => format!("read ${value:02X} from {}", symbols.place(place)),
            };
            let doer = match step.kind {
                StepKind::Interrupt => "an interrupt".to_owned(),
                _ => show::quoted(console, symbols, step.pc),
            };
            Some(format!("Watchpoint {number}: {doer} {deed}\n"))
        })
    }
}

fn describe(number: usize, breakpoint: &Breakpoint) -> String {
    let kind = match breakpoint.trigger {
        Trigger::Use(..) => "Watchpoint",
        _ => "Breakpoint",
    };
    format!("{kind} {number}: {}\n", breakpoint.text)
}
