//! The debugger, on small cartridges and on our own ROMs.

mod basic;
mod commands;
mod crashes;
mod sameness;
mod source;
mod symbol_files;

use astrocade::Cartridge;
use debugger::{Debugger, Symbols};
use machine::{Firmware, Machine};

/// A machine with these bytes in the slot.
fn with_image(image: &[u8]) -> Machine {
    let mut firmware = Firmware::own();
    firmware.cartridge = Some(Cartridge::new(image).unwrap());
    Machine::new(&firmware)
}

/// A cartridge that starts by itself, with this code at $2003.
fn with_code(code: &[u8]) -> Machine {
    with_image(&[&[0xC3, 0x03, 0x20], code].concat())
}

fn symbols(text: &str) -> Symbols {
    let mut symbols = Symbols::default();
    symbols.add(text).unwrap();
    symbols
}

struct Desk {
    machine: Machine,
    debugger: Debugger,
}

impl Desk {
    fn new(machine: Machine, symbols: Symbols) -> Self {
        let debugger = Debugger::new(&machine, symbols);
        Self { machine, debugger }
    }

    fn attempt(&mut self, line: &str) -> Result<String, String> {
        let answer = self
            .debugger
            .perform(&mut self.machine, line, &mut |frames| frames < 20);
        answer.map_err(|error| error.to_string())
    }

    /// Carries out commands with semicolons between them, and gives the last one's answer.
    #[track_caller]
    fn say(&mut self, lines: &str) -> String {
        let answers = lines.split(';').map(|line| self.attempt(line).unwrap());
        answers.fold(String::new(), |_, answer| answer)
    }

    #[track_caller]
    fn expect(&mut self, lines: &str, phrases: &[&str]) {
        let answer = self.say(lines);
        assert!(
            phrases.iter().all(|phrase| answer.contains(phrase)),
            "{lines}:\n{answer}"
        );
    }

    fn pc(&self) -> u16 {
        self.machine.console().cpu().pc
    }
}
