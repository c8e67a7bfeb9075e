//! Notices when a cartridge crashes.

use debugger::{CrashReport, CrashWatch, Symbols};
use machine::Machine;

#[derive(Default)]
pub struct Crashes {
    watch: CrashWatch,
    symbols: Symbols,
    /// One that has yet to be told of.
    pub report: Option<CrashReport>,
}

impl Crashes {
    pub fn set_symbols(&mut self, symbols: Symbols) {
        self.symbols = symbols;
        self.restart();
    }

    /// For another machine.
    pub fn restart(&mut self) {
        self.watch = CrashWatch::with_symbols(self.symbols.clone());
    }

    /// Call after each frame. Says whether that has brought a crash.
    pub fn observe(&mut self, machine: &Machine) -> bool {
        let report = self.watch.observe(machine);
        let has_crashed = report.is_some();
        self.report = report.or(self.report.take());
        has_crashed
    }
}
