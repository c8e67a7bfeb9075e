//! `--trace`: a line for each instruction.

use std::io::{self, Write};

use astrocade::{Console, Step};
use debugger::Symbols;

use crate::commands::tell;

/// About 45 seconds of a busy program.
const LARGEST_GIB: u64 = 1;

pub struct Trace<'a> {
    file: &'a mut dyn Write,
    symbols: &'a Symbols,
    room: u64,
    pub outcome: io::Result<()>,
}

impl<'a> Trace<'a> {
    pub fn new(file: &'a mut dyn Write, symbols: &'a Symbols) -> Self {
        Self {
            file,
            symbols,
            room: LARGEST_GIB << 30,
            outcome: Ok(()),
        }
    }

    pub fn is_open(&self) -> bool {
        self.room > 0 && self.outcome.is_ok()
    }

    pub fn add(&mut self, console: &Console, step: &Step) {
        if self.is_open()
            && let Some(line) = debugger::trace_line(console, self.symbols, step)
        {
            self.outcome = writeln!(self.file, "{line}");
            self.room = self.room.saturating_sub(line.len() as u64 + 1);
            if self.room == 0 {
                let frame = console.frames();
                tell(format_args!(
                    "the trace ends in frame {frame}, at {LARGEST_GIB} GiB; to trace what comes later, start from a save state"
                ));
            }
        }
    }
}
