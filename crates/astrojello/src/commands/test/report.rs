//! All that is said of one case, as text or as JSON.

use std::fmt::{self, Write};
use std::path::Path;
use std::time::Duration;

use harness::script::{Failure, Problem};
use harness::suite::{self, Change, Outcome};
use serde::Serialize;

use crate::commands::advice;

/// Under a case's name.
const INDENT: &str = "      ";

#[derive(Serialize)]
pub struct CaseReport {
    pub name: String,
    ok: bool,
    pub status: Status,
    pub seconds: f64,
    frames: u64,
    pub failure: Option<FailureReport>,
    pub updates: Vec<Update>,
    notices: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Passed,
    /// A check failed.
    Failed,
    /// The script, or a file that it names, could not be used.
    Error,
}

#[derive(Serialize)]
pub struct FailureReport {
    pub line: Option<usize>,
    step: Option<String>,
    pub message: String,
    detail: String,
    pub screenshot: Option<String>,
    state: Option<String>,
}

#[derive(Serialize)]
pub struct Update {
    line: usize,
    change: String,
}

impl CaseReport {
    pub fn new(path: &Path, outcome: Outcome, changes: Vec<Change>, time: Duration) -> Self {
        let status = match &outcome.failure {
            None => Status::Passed,
            Some(failure) if failure.is_miss() => Status::Failed,
            Some(_) => Status::Error,
        };
        let mut failure = outcome.failure.map(FailureReport::new);
        if let Some(failure) = &mut failure {
            if let Some(fault) = outcome.fault {
                let _ = writeln!(failure.detail, "Besides, {fault}");
            }
            match outcome.evidence {
                Some(Ok(evidence)) => {
                    failure.screenshot = Some(suite::name(&evidence.screenshot));
                    failure.state = Some(suite::name(&evidence.state));
                }
                Some(Err(error)) => {
                    let _ = writeln!(failure.detail, "The moment was not saved: {error}");
                }
                None => {}
            }
        }
        let update = |Change { line, account }| Update {
            line,
            change: account,
        };
        Self {
            name: suite::name(path),
            ok: status == Status::Passed,
            status,
            seconds: time.as_millis() as f64 / 1000.0,
            frames: outcome.frames,
            failure,
            updates: changes.into_iter().map(update).collect(),
            notices: outcome.notices.iter().map(advice::of_notice).collect(),
        }
    }

    /// The lines under its name. Notices are among them only if it did not pass.
    pub fn account(&self) -> String {
        let mut text = String::new();
        for Update { line, change } in &self.updates {
            let _ = writeln!(text, "updated line {line}: {change}");
        }
        let Some(failure) = &self.failure else {
            return text;
        };
        if let Some((line, step)) = failure.line.zip(failure.step.as_ref()) {
            let _ = writeln!(text, "line {line}: {step}");
        }
        let _ = write!(text, "{}\n{}", failure.message, failure.detail);
        for notice in &self.notices {
            if !text.contains(notice) {
                let _ = writeln!(text, "Notice: {notice}");
            }
        }
        if let Some((screenshot, state)) = failure.screenshot.as_ref().zip(failure.state.as_ref()) {
            let _ = writeln!(text, "Screenshot:  {screenshot}");
            let _ = writeln!(text, "State:       {state}");
        }
        text
    }
}

impl FailureReport {
    fn new(failure: Failure) -> Self {
        let (message, detail) = match failure.problem {
            Problem::Missed(miss) => (miss.cause, miss.detail),
            Problem::File(error) => (advice::explain(&error.into()), String::new()),
            Problem::Script(cause) => (cause, String::new()),
        };
        let (line, step) = failure.place.line.unzip();
        Self {
            line,
            step: step.map(|step| shortened(&step)),
            message,
            detail,
            screenshot: None,
            state: None,
        }
    }
}

/// A file that is no script may be one long line.
fn shortened(step: &str) -> String {
    const MOST_CHARACTERS: usize = 240;
    let step = step.replace('\t', " ");
    match step.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => format!("{}...", &step[..end]),
        None => step,
    }
}

impl Status {
    pub fn word(self) -> &'static str {
        match self {
            Self::Passed => "PASS",
            Self::Failed => "FAIL",
            Self::Error => "ERROR",
        }
    }
}

impl fmt::Display for CaseReport {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (word, width) = (self.status.word(), INDENT.len());
        writeln!(formatter, "{word:width$}{}", basic::printable(&self.name))?;
        for line in self.account().lines() {
            writeln!(formatter, "{}", format!("{INDENT}{line}").trim_end())?;
        }
        if self.failure.is_some() {
            writeln!(formatter)?;
        }
        Ok(())
    }
}
