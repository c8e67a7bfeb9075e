//! Typing into BASIC from a PC keyboard.
//!
//! A keyword is one key on the console, and BASIC does not know it spelled out. So the line is read
//! again after each letter, and where the letters have become a keyword they are erased and its key
//! is pressed.

use harness::Machine;

/// BASIC's line buffer holds half this many bytes; more is no line, but a program reading keys.
const LONGEST_LINE: usize = 208;

/// The line that is being typed.
#[derive(Default)]
pub struct Line {
    text: String,
    /// What BASIC has been given for it.
    codes: Vec<u8>,
    /// The line before was typed at the prompt and started no program, so this one is for the
    /// prompt too, even if that has yet to appear.
    follows_command: bool,
}

impl Line {
    pub fn type_character(&mut self, character: char, machine: &mut Machine) {
        let character = character.to_ascii_uppercase();
        if matches!(character, '\r' | '\n') {
            let follows_command = !self.codes.is_empty() && !basic::starts_program(&self.codes);
            *self = Self {
                follows_command,
                ..Self::default()
            };
            return machine.queue_codes(&[basic::GO]);
        }
        if character == '\u{8}' {
            return self.erase(machine);
        }
        let Ok(codes) = basic::typed(&character.to_string()) else {
            return;
        };
        let is_command = !self.text.is_empty() || self.follows_command || is_at_prompt(machine);
        if !is_command || self.codes.len() >= LONGEST_LINE {
            // A program that reads single keys wants them as they are.
            return machine.queue_codes(&codes);
        }
        self.text.push(character);
        self.send_changes(machine);
    }

    /// Takes back one byte, which may be a whole keyword.
    fn erase(&mut self, machine: &mut Machine) {
        let Some(code) = self.codes.pop() else {
            return machine.queue_codes(&[basic::ERASE]);
        };
        machine.queue_erase(code);
        while self.text.pop().is_some()
            && basic::typed(&self.text).is_ok_and(|codes| !self.codes.starts_with(&codes))
        {}
        self.send_changes(machine);
    }

    fn send_changes(&mut self, machine: &mut Machine) {
        let Ok(codes) = basic::typed(&self.text) else {
            return;
        };
        let kept = codes
            .iter()
            .zip(&self.codes)
            .take_while(|(new, old)| new == old)
            .count();
        for &code in self.codes[kept..].iter().rev() {
            machine.queue_erase(code);
        }
        machine.queue_codes(&codes[kept..]);
        self.codes = codes;
    }
}

/// Whether the screen shows BASIC waiting for a command.
pub fn is_at_prompt(machine: &Machine) -> bool {
    let text = machine.text();
    let is_command =
        |row: &str| row.starts_with('>') && !row.contains("RUN") && !row.contains("GOTO");
    text.lines().last().is_some_and(is_command) || text.lines().any(|row| row.ends_with('>'))
}
