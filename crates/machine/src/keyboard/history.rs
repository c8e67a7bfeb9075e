//! The lines that have been entered, for the arrow keys to bring back.

use serde::{Deserialize, Serialize};

const MOST_LINES: usize = 200;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct History {
    lines: Vec<String>,
    /// How many lines back the one on show is; 0 for a new line.
    age: usize,
}

impl History {
    pub(super) fn add(&mut self, line: String) {
        if !line.trim().is_empty() && self.lines.last() != Some(&line) {
            self.lines.push(line);
        }
        self.lines
            .drain(..self.lines.len().saturating_sub(MOST_LINES));
        self.leave();
    }

    /// Moves by one line, if there is one that way. An empty one follows the newest.
    pub(super) fn step(&mut self, older: bool) -> Option<&str> {
        let age = self.age.checked_add_signed(if older { 1 } else { -1 })?;
        let index = self.lines.len().checked_sub(age)?;
        self.age = age;
        Some(self.lines.get(index).map_or("", String::as_str))
    }

    pub(super) fn leave(&mut self) {
        self.age = 0;
    }
}
