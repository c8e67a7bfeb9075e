//! Why a script did not reach its end.

use std::fmt;
use std::sync::Arc;

use machine::{Error, Machine};

/// Why a script did not reach its end, and where.
#[derive(Debug, thiserror::Error)]
#[error("{place}{problem}")]
pub struct Failure {
    /// Where.
    pub place: Place,
    /// Why.
    pub problem: Problem,
}

/// A script, and a line of it.
#[derive(Debug, Default)]
pub struct Place {
    /// The script's name. It is empty if the script itself could not be read.
    pub script: String,
    /// The line's number and its text, unless no one line is meant.
    pub line: Option<(usize, String)>,
}

/// What was wrong.
#[derive(Debug, thiserror::Error)]
pub enum Problem {
    /// The screen or the machine was not as expected.
    #[error("{}. {}", .0.cause, .0.detail)]
    Missed(Miss),
    /// A file could not be read or written.
    #[error("{0}")]
    File(Arc<Error>),
    /// The script asks for what cannot be done, such as a step that there is not.
    #[error("{0}")]
    Script(String),
}

/// A check that has failed.
#[derive(Debug)]
pub struct Miss {
    /// What was expected and what was there, in a line.
    pub cause: String,
    /// Lines that show it, of which the first says what they are.
    pub detail: String,
    /// Whether the program is wrong whatever was expected of it, as when it breaks the rules.
    pub is_fault: bool,
}

impl Miss {
    /// One that is shown by the screen's text.
    pub(crate) fn on_screen(cause: impl Into<String>, machine: &Machine) -> Self {
        let text = machine.text();
        if text.trim().is_empty() {
            return Self::shown_by(cause, "The screen shows no text.\n".to_owned());
        }
        Self::shown_by(cause, format!("The screen shows:\n{text}"))
    }

    pub(crate) fn shown_by(cause: impl Into<String>, detail: String) -> Self {
        Self {
            cause: cause.into(),
            detail,
            is_fault: false,
        }
    }

    pub(crate) fn into_fault(self) -> Self {
        Self {
            is_fault: true,
            ..self
        }
    }
}

impl Failure {
    /// Whether a check failed, rather than that something could not be used.
    pub fn is_miss(&self) -> bool {
        matches!(self.problem, Problem::Missed(_))
    }
}

/// With a colon, for what follows.
impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.line {
            Some((number, _)) => write!(formatter, "{}, line {number}: ", self.script),
            None if self.script.is_empty() => Ok(()),
            None => write!(formatter, "{}: ", self.script),
        }
    }
}

/// Why a step did not reach its end.
pub(crate) enum Stop {
    /// The driver has ended the run.
    Ended,
    Failed(Problem),
}

impl From<Miss> for Stop {
    fn from(miss: Miss) -> Self {
        Self::Failed(Problem::Missed(miss))
    }
}

impl From<Arc<Error>> for Stop {
    fn from(error: Arc<Error>) -> Self {
        Self::Failed(Problem::File(error))
    }
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Arc::new(error).into()
    }
}
