//! What the player has to say. One message shows at a time, and it is about the last thing that
//! happened: only those that come together wait for one another.

use std::collections::VecDeque;
use std::fmt::Display;

use machine::{Cause, Error, Notice};

use crate::input::{Event, Motion, PadEvent};
use crate::scene::Message;

/// A message stays for so many ticks, and so many more for each character.
const LEAST_TICKS: usize = 120;
const NOTE_TICKS_PER_CHARACTER: usize = 3;
const WARNING_TICKS_PER_CHARACTER: usize = 6;
/// Messages that are fewer ticks apart have come together, unless the user has acted in between.
const TOGETHER_TICKS: usize = 60;
/// Any more warnings than this are only logged.
const MOST_WAITING: usize = 3;
const MOST_CHARACTERS: usize = 400;

#[derive(Default)]
pub struct Messages {
    /// The first one shows. Each has the ticks that are left to it.
    queue: VecDeque<(Message, usize)>,
    /// The ticks that are left in which a message would have come together with these.
    fresh_ticks: usize,
    log: Vec<String>,
}

impl Messages {
    /// Shows at once.
    pub fn note(&mut self, text: impl Display) {
        self.make_way();
        self.fresh_ticks = TOGETHER_TICKS;
        self.queue.push_front(timed(&text.to_string(), false));
    }

    /// When the user does something on purpose, the next message replaces those that there are.
    pub fn follow(&mut self, event: &Event) {
        if let Event::KeyDown { .. }
        | Event::Pad(_, PadEvent::Button(_, true))
        | Event::Pointer(_, Motion::Down, _)
        | Event::Paste(_)
        | Event::Command(_)
        | Event::Dropped(_)
        | Event::Changed(_)
        | Event::Open(_)
        | Event::Run(_) = event
        {
            self.fresh_ticks = 0;
        }
    }

    /// Ends all but the warnings that have only just come.
    pub fn make_way(&mut self) {
        let is_fresh = self.fresh_ticks > 0;
        self.queue
            .retain(|(message, _)| message.is_warning && is_fresh);
    }

    /// Logs a line, and does not show it.
    pub fn log(&mut self, text: impl Display) {
        self.log.push(text.to_string());
    }

    /// A note that is logged too, since it names a file.
    pub fn report(&mut self, text: impl Display) {
        self.log(&text);
        self.note(text);
    }

    /// Stays longer, waits for the warnings that came with it, and is logged too.
    pub fn warn(&mut self, text: impl Display) {
        self.warn_briefly(&text, &text);
    }

    /// Shows a warning, and logs a fuller account in its place.
    pub fn warn_briefly(&mut self, text: impl Display, account: impl Display) {
        self.log(account);
        let warning = timed(&text.to_string(), true);
        self.make_way();
        self.fresh_ticks = TOGETHER_TICKS;
        self.queue.retain(|(message, _)| *message != warning.0);
        if self.queue.len() < MOST_WAITING {
            self.queue.push_back(warning);
        }
    }

    /// Warns of what the machine has found wrong, and says how the player mends it.
    pub fn warn_of_error(&mut self, error: &Error) {
        let advice = match error {
            Error::Unusable {
                cause: Cause::NeedsAstroBasic,
                ..
            } => ". Open its ROM to install it",
            Error::Unusable {
                cause: Cause::OtherRoms { .. },
                ..
            } => ". Open its ROMs first",
            _ => "",
        };
        self.warn(format_args!("{error}{advice}"));
    }

    /// Shows the first, and counts the others.
    pub fn warn_of_notices(&mut self, notices: &[Notice]) {
        match notices {
            [] => {}
            [only @ Notice::NeedsBallyRom(_)] => {
                self.warn(format_args!("{only}. Open Bally's to install it"));
            }
            [only] => self.warn(only),
            [first, rest @ ..] => {
                self.warn(format_args!("{first} (and {} more)", rest.len()));
                self.log.extend(rest.iter().map(Notice::to_string));
            }
        }
    }

    pub fn dismiss(&mut self) {
        self.queue.pop_front();
    }

    pub fn tick(&mut self) {
        self.fresh_ticks = self.fresh_ticks.saturating_sub(1);
        self.queue.pop_front_if(|(_, ticks)| {
            *ticks -= 1;
            *ticks == 0
        });
    }

    pub fn shown(&self) -> Option<&Message> {
        self.queue.front().map(|(message, _)| message)
    }

    pub fn take_log(&mut self) -> Vec<String> {
        std::mem::take(&mut self.log)
    }
}

fn timed(text: &str, is_warning: bool) -> (Message, usize) {
    let text: String = text.chars().take(MOST_CHARACTERS).collect();
    let pace = if is_warning {
        WARNING_TICKS_PER_CHARACTER
    } else {
        NOTE_TICKS_PER_CHARACTER
    };
    let ticks = LEAST_TICKS + pace * text.len();
    (Message { text, is_warning }, ticks)
}
