//! The BASIC program in memory, its running line and its variables.
//!
//! All of it comes from looking, and nothing is looked at while the workbench is closed.

mod launch;
mod lookout;
mod stop;

use std::ops::Range;
use std::rc::Rc;

use basic::Ink;
use machine::Machine;

use crate::host::Host;
use crate::scene::{BasicSight, ListedLine, WorkbenchPanel};
pub use launch::launch;
use lookout::Lookout;
pub use lookout::listing_of;

/// Ticks between two changes of what is shown. Any faster, and numbers could not be read.
const GLANCE_TICKS: u32 = 6;
/// The list goes to the running line once no line in sight has run for so many ticks.
const PATIENCE_TICKS: u32 = 90;
const ELEMENTS_TO_A_ROW: usize = 5;

/// An open workbench.
#[derive(Default)]
pub struct Workbench {
    lookout: Lookout,
    sight: Rc<BasicSight>,
    shows_values: bool,
    /// The rows of the list that are in sight.
    visible: Range<usize>,
    /// When the running line was last among them. It is none once the user has scrolled.
    lit_at: Option<u32>,
    ticks: u32,
}

impl Workbench {
    /// Call at each tick.
    pub fn follow(&mut self, machine: &Machine, host: &mut dyn Host) {
        self.lookout.follow(machine);
        if self.ticks.is_multiple_of(GLANCE_TICKS) {
            let sight = Rc::new(self.lookout.glance(machine, host));
            let before = std::mem::replace(&mut self.sight, sight);
            if !self.shows_values {
                self.keep_up(&before);
            }
        }
        self.ticks = self.ticks.wrapping_add(1);
    }

    /// Scrolls to what is new: a line that has stopped, one that was typed, or one that runs on.
    fn keep_up(&mut self, before: &BasicSight) {
        let (sight, now) = (&self.sight, self.ticks);
        let index_of = |number| {
            sight
                .lines
                .iter()
                .position(|line| line.number == Some(number))
        };
        let running = sight.running.and_then(index_of);
        let is_in_sight = running.is_some_and(|index| self.visible.contains(&index));
        if before.running.is_none() || (is_in_sight && self.lit_at.is_some()) {
            self.lit_at = Some(now);
        }
        let is_long_gone = self
            .lit_at
            .is_some_and(|at| now.wrapping_sub(at) > PATIENCE_TICKS);
        let is_new = |line: &ListedLine| !before.lines.contains(line);
        let changed = (!Rc::ptr_eq(&sight.lines, &before.lines) && !before.lines.is_empty())
            .then(|| sight.lines.iter().position(is_new));
        let stopped = sight.stopped.filter(|_| before.stopped.is_none());
        let wanted = (stopped.and_then(index_of))
            .or(changed.flatten())
            .or(running.filter(|_| is_long_gone));
        if let Some(index) = wanted.filter(|index| !self.visible.contains(index)) {
            self.visible = index.saturating_sub(1)..index + 1;
        }
    }

    pub fn sight(&self) -> &BasicSight {
        &self.sight
    }

    /// The program in memory, as a listing.
    pub fn listing(&self) -> &str {
        self.lookout.listing()
    }

    /// The same as tape bytes.
    pub fn program(&self) -> &[u8] {
        self.lookout.program()
    }

    /// Moves the list, which then stays where it is until the program is started again.
    pub fn scroll(&mut self, rows: i32) {
        let first = self.visible.start.saturating_add_signed(rows as isize);
        (self.visible, self.lit_at) = (first..first + self.visible.len(), None);
    }

    pub fn show_values(&mut self, shows_values: bool) {
        (self.shows_values, self.visible) = (shows_values, 0..0);
    }

    /// Notes which rows of the list are in sight.
    pub fn note_drawn(&mut self, rows: Range<usize>) {
        self.visible = rows;
    }

    pub fn panel(&self) -> WorkbenchPanel {
        WorkbenchPanel {
            sight: self.sight.clone(),
            list: if self.shows_values {
                self.values()
            } else {
                self.sight.lines.clone()
            },
            shows_values: self.shows_values,
            first: self.visible.start,
        }
    }

    fn values(&self) -> Rc<[ListedLine]> {
        let row = |label: String, values: &[i16]| {
            let values: Vec<String> = values.iter().map(i16::to_string).collect();
            ListedLine {
                number: None,
                label,
                text: values
                    .join(",  ")
                    .chars()
                    .map(|it| (it, Ink::Plain))
                    .collect(),
            }
        };
        let variables =
            (self.sight.variables.iter()).map(|(name, value)| row(name.clone(), &[*value]));
        let elements = self.sight.array.chunks(ELEMENTS_TO_A_ROW).enumerate();
        let elements = elements
            .map(|(index, values)| row(format!("@({})", index * ELEMENTS_TO_A_ROW), values));
        variables.chain(elements).collect()
    }
}
