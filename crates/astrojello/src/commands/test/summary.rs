//! What is said after the last case.

use std::fmt::Write;
use std::process::ExitCode;
use std::time::Duration;

use super::report::{CaseReport, Status};
use crate::commands::UNUSABLE;

#[derive(Default)]
pub struct Summary {
    pub cases: usize,
    pub failed: usize,
    pub errors: usize,
    updated: usize,
    /// A line for each case that did not pass.
    list: String,
    has_states: bool,
}

impl Summary {
    pub fn add(&mut self, report: &CaseReport) {
        self.cases += 1;
        self.failed += usize::from(report.status == Status::Failed);
        self.errors += usize::from(report.status == Status::Error);
        self.updated += usize::from(!report.updates.is_empty());
        if let Some(failure) = &report.failure {
            let line = failure.line.map(|line| format!(":{line}"));
            let (word, name) = (report.status.word(), basic::printable(&report.name));
            let _ = writeln!(self.list, "{word:6}{name}{}", line.unwrap_or_default());
            self.has_states |= failure.screenshot.is_some();
        }
    }

    pub fn counts(&self, time: Duration) -> String {
        let passed = self.cases - self.failed - self.errors;
        let plural = if self.cases == 1 { "" } else { "s" };
        let mut text = format!("{} case{plural}: {passed} passed", self.cases);
        let others = [
            (self.failed, "failed"),
            (self.errors, "could not be run"),
            (self.updated, "updated"),
        ];
        for (count, what) in others.into_iter().filter(|other| other.0 > 0) {
            let _ = write!(text, ", {count} {what}");
        }
        format!("{text}, in {:.1} s", time.as_secs_f64())
    }

    pub fn text(&self, time: Duration) -> String {
        let hint = if self.has_states {
            "`astrojello STATE` opens a state in the window, and `astrojello debug STATE` in the debugger.\n"
        } else {
            ""
        };
        format!("-----\n{hint}{}{}\n", self.list, self.counts(time))
    }

    pub fn status(&self) -> ExitCode {
        match (self.errors, self.failed) {
            (0, 0) => ExitCode::SUCCESS,
            (0, _) => ExitCode::FAILURE,
            _ => ExitCode::from(UNUSABLE),
        }
    }
}
