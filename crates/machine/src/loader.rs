//! Gets BASIC ready for a tape: picks it from a menu if need be, and types `:INPUT`.
//!
//! Each key is chosen from what the screen shows, so a key that was missed is pressed again, more
//! slowly, and one that came out wrong is erased.

use astrocade::{Console, Key};
use serde::{Deserialize, Serialize};

use crate::typist::{KEY_FRAMES, keys_for};

/// Frames between two looks at the screen.
const GLANCE_FRAMES: u32 = 6;
/// Frames that a key is given to show its effect.
const ECHO_FRAMES: u32 = 90;
/// Frames after which a screen that shows neither prompt nor menu is taken as all there is.
const START_FRAMES: u32 = 900;
/// Keys that may go wrong before giving up.
const MOST_MISSES: u32 = 6;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Loader {
    for_jack: bool,
    /// The latest key's step, to tell whether the key had any effect.
    last_step: Option<Step>,
    /// Frames since the start, or since the latest key.
    waited: u32,
    misses: u32,
}

/// What the screen calls for.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
enum Step {
    /// Press this digit in the menu.
    Choose(char),
    /// Type this code, after `shown`.
    Type { code: u8, shown: String },
}

pub(crate) enum Outcome {
    Wait,
    /// Press these keys, each for so many frames.
    Press(Vec<Key>, u32),
    /// The console is waiting for the tape.
    Ready,
    Failed(&'static str),
}

impl Loader {
    pub(crate) fn new(for_jack: bool) -> Self {
        Self {
            for_jack,
            last_step: None,
            waited: 0,
            misses: 0,
        }
    }

    pub(crate) fn has_begun_typing(&self) -> bool {
        self.last_step.is_some()
    }

    /// Call before each frame in which no key is being pressed.
    pub(crate) fn advance(
        &mut self,
        console: &Console,
        read_screen: impl FnOnce() -> String,
    ) -> Outcome {
        self.waited += 1;
        if !self.waited.is_multiple_of(GLANCE_FRAMES) {
            return Outcome::Wait;
        }
        let sent_go = matches!(
            self.last_step,
            Some(Step::Type {
                code: basic::GO,
                ..
            })
        );
        // AstroBASIC gives no sign that it is reading.
        if sent_go && (self.for_jack || console.listens_to_tape()) {
            return Outcome::Ready;
        }
        let is_overdue = self.waited >= ECHO_FRAMES;
        match self.step_for(&read_screen()) {
            Some(step) if self.last_step.as_ref() == Some(&step) || sent_go => {
                if is_overdue {
                    self.take(step, true)
                } else {
                    Outcome::Wait
                }
            }
            Some(
                step @ Step::Type {
                    code: basic::ERASE, ..
                },
            ) => {
                // Half of an echo looks like a mistake, so let it finish.
                if is_overdue {
                    self.take(step, true)
                } else {
                    Outcome::Wait
                }
            }
            Some(step) => self.take(step, false),
            // A cartridge that is no BASIC may want the tape without being asked.
            None if is_overdue && console.listens_to_tape() => Outcome::Ready,
            None if self.waited < START_FRAMES => Outcome::Wait,
            None if sent_go => {
                Outcome::Failed("BASIC took :INPUT, but does not listen to the tape")
            }
            None => Outcome::Failed("BASIC's prompt did not appear"),
        }
    }

    fn take(&mut self, step: Step, after_miss: bool) -> Outcome {
        self.misses += u32::from(after_miss);
        if self.misses > MOST_MISSES {
            return Outcome::Failed(match step {
                Step::Choose(_) => "the menu did not start BASIC",
                Step::Type { .. } => "BASIC did not take :INPUT from the keypad",
            });
        }
        let keys = match step {
            // The menu reads the calculator's digits, which lie a row below BASIC's.
            Step::Choose(digit) => Key::from_legend(&digit.to_string()).into_iter().collect(),
            Step::Type { code, .. } => keys_for(code),
        };
        (self.last_step, self.waited) = (Some(step), 0);
        Outcome::Press(keys, KEY_FRAMES * (1 + self.misses))
    }

    fn step_for(&self, screen: &str) -> Option<Step> {
        let typed = screen
            .lines()
            .rev()
            .find_map(|row| row.trim().strip_prefix('>'));
        let Some(typed) = typed else {
            return menu_entry(screen).map(Step::Choose);
        };
        let shown = typed.replace(' ', "");
        let command: &[&str] = if self.for_jack {
            &[":", "INPUT", ";", "RUN"]
        } else {
            &[":", "INPUT"]
        };
        let code = match (0..=command.len()).find(|&done| command[..done].concat() == shown) {
            Some(done) if done == command.len() => basic::GO,
            Some(done) => basic::typed(command[done]).ok()?[0],
            None => basic::ERASE,
        };
        Some(Step::Type { code, shown })
    }
}

/// The digit of a menu's entry for BASIC.
fn menu_entry(screen: &str) -> Option<char> {
    screen
        .lines()
        .filter(|row| row.contains("BASIC"))
        .find_map(|row| {
            let mut characters = row
                .chars()
                .skip_while(|character| !character.is_alphanumeric());
            let digit = characters.next().filter(char::is_ascii_digit)?;
            characters
                .next()
                .is_some_and(|next| !next.is_ascii_digit())
                .then_some(digit)
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn code_for(screen: &str) -> Option<u8> {
        match Loader::new(false).step_for(screen)? {
            Step::Choose(digit) => Some(digit as u8),
            Step::Type { code, .. } => Some(code),
        }
    }

    #[test]
    fn the_next_key_follows_from_the_screen() {
        assert_eq!(
            code_for("SELECT GAME\n 1 - DEMO\n 2 - BALLY BASIC\n"),
            Some(b'2')
        );
        assert_eq!(code_for("1978 BALLY BASIC\n"), None);
        assert_eq!(code_for("BALLY BASIC\n>\n"), Some(b':'));
        assert_eq!(code_for(">:\n"), Some(115));
        assert_eq!(code_for(">:INPUT\n"), Some(basic::GO));
        assert_eq!(code_for(">=\n"), Some(basic::ERASE));
        assert_eq!(code_for(">=\nWHAT?\n>\n"), Some(b':'));
    }
}
