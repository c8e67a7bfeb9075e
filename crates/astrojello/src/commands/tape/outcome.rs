//! The exit status of a command that reads every recording that it is given.

use std::process::ExitCode;

use super::contents::{Transfer, status};
use crate::commands::{UNUSABLE, tell};

/// What has been met so far.
#[derive(Default)]
pub struct Outcome {
    has_failed: bool,
    has_program: bool,
    is_damaged: bool,
    /// Why recordings had no program. That is a failure only if none had one.
    lacks: Vec<tape::Error>,
}

impl Outcome {
    /// Tells of a file that cannot be used. The others are still read.
    pub fn fail(&mut self, error: &anyhow::Error) {
        tell(format_args!("{error:#}"));
        self.has_failed = true;
    }

    /// Takes in a recording, and takes from it why it has no program.
    pub fn add(&mut self, transfer: &mut Transfer) {
        self.is_damaged |= transfer.is_damaged();
        self.has_program |= transfer.lack.is_none();
        self.lacks.extend(transfer.lack.take());
    }

    pub fn has_heard_any(&self) -> bool {
        self.has_program || !self.lacks.is_empty()
    }

    pub fn conclude(self) -> ExitCode {
        if !self.has_program {
            self.lacks.iter().for_each(tell);
        }
        if self.has_failed || !self.has_program {
            ExitCode::from(UNUSABLE)
        } else {
            status(self.is_damaged)
        }
    }
}
