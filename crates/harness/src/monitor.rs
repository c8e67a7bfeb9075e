//! Says whether a run went well, whatever its script checked.

use debugger::{CrashReport, CrashWatch, Symbols};
use machine::{BasicError, ErrorWatch, Machine, Notice, Tape};

use crate::script::Script;

/// Watches a run for what fails it: a tape that is damaged or does not load whole, a cartridge that
/// crashes, and a BASIC program that stops with an error.
pub struct Monitor {
    symbols: Symbols,
    crash_watch: CrashWatch,
    error_watch: ErrorWatch,
    /// How often RESET had been pressed when the latest crash came.
    crashed_after: Option<u64>,
    /// The crashes that no step has expected, each with that count.
    crashes: Vec<(u64, CrashReport)>,
    errors: Vec<BasicError>,
    bad_load: Option<Notice>,
    failed_load: Option<Notice>,
}

/// Why a run has failed.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    /// A tape is damaged, or did not load whole.
    #[error("{0}")]
    Load(Notice),
    /// The cartridge has crashed.
    #[error("{0}")]
    Crash(CrashReport),
    /// BASIC has stopped the program.
    #[error("{0}")]
    Basic(BasicError),
}

impl Monitor {
    /// Begins on a machine. Crash reports use these labels.
    pub fn new(machine: &Machine, symbols: Symbols) -> Self {
        let mut monitor = Self {
            crash_watch: CrashWatch::with_symbols(symbols.clone()),
            symbols,
            error_watch: ErrorWatch::default(),
            crashed_after: None,
            crashes: Vec::new(),
            errors: Vec::new(),
            bad_load: None,
            failed_load: None,
        };
        monitor.begin(machine);
        monitor
    }

    /// Goes on with another machine, and keeps what it has found of the one before.
    pub fn change_over(&mut self, old: &Machine, new: &Machine) {
        self.errors.extend(self.error_watch.conclude(old));
        self.error_watch = ErrorWatch::default();
        self.crash_watch = CrashWatch::with_symbols(self.symbols.clone());
        // No later step can have meant these.
        self.crashes.iter_mut().for_each(|it| it.0 = u64::MAX);
        self.crashed_after = None;
        self.begin(new);
    }

    fn begin(&mut self, machine: &Machine) {
        self.observe(machine);
        // A tape that came in a save state has been announced long ago.
        let notices = machine.deck().tape().into_iter().flat_map(Tape::notices);
        notices.for_each(|notice| self.note(&notice));
    }

    /// How many things it has found that may fail the run.
    pub(crate) fn findings(&self) -> usize {
        self.crashes.len() + self.errors.len() + usize::from(self.bad_load.is_some())
    }

    /// To be called after every whole frame. Gives the report of a crash in that frame.
    pub fn observe(&mut self, machine: &Machine) -> Option<CrashReport> {
        self.errors.extend(self.error_watch.observe(machine));
        let report = self.crash_watch.observe(machine)?;
        let resets = machine.console().resets();
        self.crashed_after = Some(resets);
        self.crashes.push((resets, report.clone()));
        Some(report)
    }

    /// To be called with each of the machine's [notices](Machine::drain_notices).
    pub fn note(&mut self, notice: &Notice) {
        let first = match notice {
            Notice::LoadFailed(_) => &mut self.failed_load,
            Notice::Damage { .. } | Notice::LoadIncomplete(_) | Notice::LineRefused(_) => {
                &mut self.bad_load
            }
            _ => return,
        };
        first.get_or_insert_with(|| notice.clone());
    }

    /// Whether the cartridge has crashed since the last reset. That is then no fault.
    pub fn excuse_crash(&mut self, machine: &Machine) -> bool {
        let resets = machine.console().resets();
        self.crashes.retain(|crash| crash.0 != resets);
        self.crashed_after == Some(resets)
    }

    /// At the end of the run, what fails it, unless its script looked for just that.
    pub fn conclude(&mut self, machine: &Machine, script: Option<&Script>) -> Option<Fault> {
        self.errors.extend(self.error_watch.conclude(machine));
        let is_unexpected = |error: &BasicError| {
            let mut phrases = script.into_iter().flat_map(Script::phrases);
            !phrases.any(|phrase| error.is_meant_by(phrase))
        };
        // A script may well have taken over from a loader that was stuck.
        let load = self
            .bad_load
            .take()
            .or(self.failed_load.take().filter(|_| script.is_none()));
        let crash = self.crashes.drain(..).next().map(|crash| crash.1);
        let error = self.errors.drain(..).find(is_unexpected);
        (load.map(Fault::Load))
            .or(crash.map(Fault::Crash))
            .or(error.map(Fault::Basic))
    }
}
