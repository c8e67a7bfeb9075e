//! The account of a crash.

use std::fmt;

use astrocade::Console;

use crate::trail::{Crash, Trail};
use crate::{Symbols, show};

const TRANSFERS_SHOWN: usize = 12;

/// Says that a cartridge has crashed. Displayed whole, it gives the registers, the top of the
/// stack, and the last jumps, calls and returns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CrashReport {
    headline: String,
    details: String,
    has_cause: bool,
}

impl CrashReport {
    pub(crate) fn new(crash: Crash, console: &Console, trail: &Trail, symbols: &Symbols) -> Self {
        let how = match crash {
            Crash::Unmapped(address) => format!("it ran into unmapped memory at ${address:04X}"),
            Crash::Strayed => "it ran into unmapped memory a moment ago".to_owned(),
            Crash::Halted(address) => format!(
                "it halted with interrupts off at {}",
                symbols.place(address)
            ),
            Crash::LostStack(slot) => {
                format!("it lost its stack, which is at ${slot:04X}, where nothing can be stored")
            }
            Crash::Astray(address) => {
                format!("it lost its stack, and returned to ${address:04X} in the system ROM")
            }
        };
        let mut details = vec![
            format!("At {}\n", show::moment(console)),
            show::registers(console),
            show::stack(console, symbols),
        ];
        if !trail.transfers.is_empty() {
            details.push("Last jumps, calls and returns, oldest first:\n".to_owned());
            details.push(show::transfers(
                console,
                symbols,
                &trail.transfers,
                TRANSFERS_SHOWN,
            ));
        }
        details.extend(trail.slip.map(|slip| {
            let quote = |address| show::quoted(console, symbols, address);
            format!(
                "Likely cause: {} went to ${:04X}, which {} had left on the stack.\n",
                quote(slip.at),
                slip.to,
                quote(slip.pushed_at)
            )
        }));
        Self {
            headline: format!("the cartridge crashed: {how}"),
            details: details.concat(),
            has_cause: trail.slip.is_some(),
        }
    }

    pub(crate) fn has_cause(&self) -> bool {
        self.has_cause
    }

    /// One line, such as "the cartridge crashed: it ran into unmapped memory at $5000".
    pub fn headline(&self) -> &str {
        &self.headline
    }
}

impl fmt::Display for CrashReport {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}\n{}", self.headline, self.details.trim_end())
    }
}
