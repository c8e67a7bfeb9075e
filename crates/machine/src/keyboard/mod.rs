//! Typing into BASIC from a PC keyboard.
//!
//! The prompt wants keywords, and a program wants letters. So what is typed waits until one of them
//! listens, and then goes to it in the form that it wants.

mod history;
mod line;
mod verbatim;

use crate::machine::Machine;
use crate::operator::{KEY_FRAMES, Listener, keys_for};
use history::History;
use line::Line;
use serde::{Deserialize, Serialize};

const GO: char = '\r';
const ERASE: char = '\u{8}';
/// Ticks after which keys that nobody took are no longer the start of a line.
const PAUSE_TICKS: u32 = 120;
/// Bytes of text that may wait: many times what BASIC can store.
const MOST_WAITING: usize = 1 << 16;

/// A PC keyboard, as BASIC's keypad.
///
/// ```
/// use machine::{Firmware, Keyboard, Machine};
///
/// let (mut machine, mut keyboard) = (Machine::new(&Firmware::own()), Keyboard::default());
/// for character in "print 6*7\r".chars() {
///     keyboard.type_character(character, &mut machine);
/// }
/// while keyboard.is_waiting() {
///     machine.step();
///     keyboard.tick(&mut machine);
/// }
/// assert!(machine.wait_text("42", 300));
/// ```
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Keyboard {
    /// The line at the prompt, once one has been begun there.
    line: Option<Line>,
    history: History,
    /// Characters for which no listener has been found yet.
    waiting: String,
    /// Plain keys that were pressed while nobody listened. They may be a line's number.
    unheard: String,
    /// The frame in which BASIC was last found, or made, busy.
    busy_at: Option<u64>,
    /// BASIC was about to listen then.
    is_nearly_ready: bool,
    idle_ticks: u32,
    pending: String,
}

impl Keyboard {
    /// Types a character: `'\r'` is GO and `'\u{8}'` erases. One that BASIC lacks is ignored.
    pub fn type_character(&mut self, character: char, machine: &mut Machine) {
        self.idle_ticks = 0;
        match character.to_ascii_uppercase() {
            ERASE if self.waiting.ends_with(|last| !matches!(last, GO | ERASE)) => {
                self.waiting.pop();
            }
            _ if self.waiting.len() >= MOST_WAITING => {}
            '\n' => self.waiting.push(GO),
            known if !codes_for(known).is_empty() => self.waiting.push(known),
            _ => {}
        }
        self.pass_on(machine);
    }

    /// Takes text as if it had been typed. A line of a listing, in either notation, means what it
    /// does in a file. Nothing is taken of a text that has a fault, or is too long to wait.
    pub fn paste(&mut self, text: &str, machine: &mut Machine) -> Result<(), basic::Error> {
        if text.len() > MOST_WAITING {
            return Err(basic::Error::TooLarge);
        }
        let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n");
        let codes = basic::typed(&text)?;
        let is_go = |code: &u8| *code == basic::GO;
        let mut meant = codes.split(is_go);
        let mut is_mid_line = match self.waiting.chars().next_back() {
            Some(last) => last != GO,
            None => self.line.is_some() || !self.unheard.is_empty(),
        };
        let lines = text.split(['\n', GO, '\u{85}', '\u{2028}', '\u{2029}']);
        let lines = lines.map(|line| {
            let keys = line.chars().filter(|&it| !codes_for(it).is_empty());
            let keys: String = keys.map(|key| key.to_ascii_uppercase()).collect();
            // The code of GO, in braces, makes two lines of one.
            let count = basic::typed(line).map_or(1, |it| it.split(is_go).count());
            let meant = meant
                .by_ref()
                .take(count)
                .collect::<Vec<_>>()
                .join(&basic::GO);
            if std::mem::take(&mut is_mid_line) || line::codes(&keys) == meant {
                keys
            } else {
                meant.into_iter().map(verbatim::character).collect()
            }
        });
        let keys = lines.collect::<Vec<_>>().join("\r");
        if self.waiting.len() + keys.len() > MOST_WAITING {
            return Err(basic::Error::TooLarge);
        }
        self.idle_ticks = 0;
        self.waiting.push_str(&keys);
        self.pass_on(machine);
        Ok(())
    }

    /// Passes on what is waiting, if it can be. Call this sixty times a second.
    pub fn tick(&mut self, machine: &mut Machine) {
        self.idle_ticks = self.idle_ticks.saturating_add(1);
        if self.is_waiting() {
            self.pass_on(machine);
        } else if self.idle_ticks == PAUSE_TICKS {
            self.unheard.clear();
        }
    }

    /// What has been typed of a line and not yet given to BASIC.
    pub fn pending(&self) -> &str {
        &self.pending
    }

    /// Whether characters wait for BASIC to listen.
    pub fn is_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// Whether a line has been begun, at the prompt or ahead of it.
    pub fn is_in_line(&self) -> bool {
        self.line.is_some() || self.is_waiting()
    }

    /// At the prompt, changes the line for an older or a newer one. It is
    /// [pending](Self::pending) until it is added to or entered.
    pub fn recall(&mut self, older: bool, machine: &mut Machine) {
        if (self.line.is_some() || !self.is_waiting() && machine.is_at_prompt())
            && let Some(text) = self.history.step(older)
        {
            self.line.get_or_insert_default().replace(text, machine);
            self.note_pending();
        }
    }

    /// Forgets all but the earlier lines. For when BASIC is halted, reset or put back in time.
    pub fn forget_line(&mut self) {
        self.history.leave();
        *self = Self {
            history: std::mem::take(&mut self.history),
            ..Self::default()
        };
    }

    fn pass_on(&mut self, machine: &mut Machine) {
        while let Some(character) = self.waiting.chars().next()
            && self.deliver(character, machine)
        {
            self.waiting.remove(0);
        }
        self.note_pending();
    }

    fn note_pending(&mut self) {
        let text = self.line.as_ref().map_or(self.waiting.as_str(), Line::held);
        self.pending = verbatim::shown(text.split([GO, ERASE]).next().unwrap_or(text));
    }

    /// Returns false if the character has to wait.
    fn deliver(&mut self, character: char, machine: &mut Machine) -> bool {
        if self.line.is_none() {
            let was_busy = self.busy_at.is_some();
            let Some(listener) = self.find_listener(machine) else {
                return false;
            };
            match listener {
                Listener::Prompt { is_bare } => self.begin_line(is_bare, was_busy, machine),
                Listener::Program => self.unheard.clear(),
                // A program may read the keypad's ports itself, but then knows nothing of shifts.
                Listener::Nobody if self.waiting.chars().all(is_plain_key) => {
                    self.busy_at = None;
                    match character {
                        GO | ERASE => self.unheard.clear(),
                        _ => self.unheard.push(character),
                    }
                }
                Listener::Nobody => return false,
            }
        }
        match (&mut self.line, character) {
            (None, _) => machine.queue_codes(&codes_for(character)),
            (Some(line), ERASE) => line.erase(machine),
            (Some(line), GO) => {
                self.history.add(std::mem::take(line).enter(machine));
                (self.line, self.busy_at) = (None, Some(machine.console().frames()));
            }
            (Some(line), _) => line.push(character, machine),
        }
        true
    }

    /// Nothing, if it is too soon to tell.
    fn find_listener(&mut self, machine: &Machine) -> Option<Listener> {
        let now = machine.console().frames();
        let is_recent = |then: u64| now.abs_diff(then) < KEY_FRAMES.into();
        if machine.is_typing() || machine.is_loading() || self.busy_at.is_some_and(is_recent) {
            return None;
        }
        let listener = Listener::of(machine.console(), machine.font());
        // A trial also succeeds when BASIC starts to listen during it, too late for a first key.
        let is_too_soon =
            listener != Listener::Nobody && self.busy_at.is_some() && !self.is_nearly_ready;
        self.is_nearly_ready = is_too_soon;
        self.busy_at = (is_too_soon || listener == Listener::Nobody).then_some(now);
        (!is_too_soon).then_some(listener)
    }

    fn begin_line(&mut self, is_bare: bool, was_busy: bool, machine: &mut Machine) {
        let mut start = std::mem::take(&mut self.unheard);
        if is_bare && was_busy {
            // This BASIC keeps no keys while it is busy.
            machine.queue_codes(&start.chars().flat_map(codes_for).collect::<Vec<_>>());
        } else if is_bare {
            start.clear();
        }
        self.line = Some(Line::begun_with(start));
    }
}

/// A character's code, if the keypad can give it.
fn codes_for(character: char) -> Vec<u8> {
    match character {
        GO => vec![basic::GO],
        ERASE => vec![basic::ERASE],
        _ => line::codes(&character.to_string()),
    }
}

fn is_plain_key(character: char) -> bool {
    matches!(codes_for(character)[..], [code] if keys_for(code).len() == 1)
}
