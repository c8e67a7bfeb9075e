//! Gets BASIC ready for a tape: picks it from a menu if need be, and types `:INPUT`.
//!
//! Each key is chosen from what the screen shows, so a key that was missed is pressed again, at
//! another pace, and a line that came out wrong is erased. Of BASIC's looks it relies only on the
//! prompt's `>` and on an echo. The cursor may read as any character, or as none.

use astrocade::{Console, Key};
use basic::Dialect;
use serde::{Deserialize, Serialize};

use super::typist::{KEY_FRAMES, keys_for};
use crate::screen::commands;

/// Frames between two looks at the screen.
const GLANCE_FRAMES: u32 = 6;
/// Frames that a key is given to show its effect.
const ECHO_FRAMES: u32 = 90;
/// Frames after which a screen that shows neither prompt nor menu is taken as all there is.
const START_FRAMES: u32 = 900;
/// How many times as long a key is held after each miss, until the loader gives up. Some are short
/// again, as a BASIC may repeat a key that is held.
const PACES: [u32; 10] = [1, 1, 2, 3, 2, 4, 1, 2, 6, 2];

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Loader {
    #[serde(rename = "for_jack", with = "has_jack")]
    dialect: Dialect,
    /// The latest key's step, to tell whether the key had any effect.
    last_step: Option<Step>,
    /// Frames since the start, or since the latest key.
    waited: u32,
    misses: u32,
}

/// A save state has a dialect as whether it has the jack.
mod has_jack {
    use basic::Dialect;
    use serde::{Deserialize, Deserializer, Serializer};

    #[expect(clippy::trivially_copy_pass_by_ref, reason = "serde calls it so")]
    pub fn serialize<S: Serializer>(dialect: &Dialect, state: S) -> Result<S::Ok, S::Error> {
        state.serialize_bool(*dialect == Dialect::Astro)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(state: D) -> Result<Dialect, D::Error> {
        Ok([Dialect::Bally, Dialect::Astro][usize::from(bool::deserialize(state)?)])
    }
}

/// What the screen calls for.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
enum Step {
    /// Press this digit in the menu.
    Choose(char),
    /// Type this code, after `shown`. An ERASE is for all of that.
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
    pub(crate) fn new(dialect: Dialect) -> Self {
        Self {
            dialect,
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
        has_basic: bool,
        read_screen: impl FnOnce() -> String,
    ) -> Outcome {
        self.waited += 1;
        if !self.waited.is_multiple_of(GLANCE_FRAMES) {
            return Outcome::Wait;
        }
        let sent_go = self.last_code() == Some(basic::GO);
        // AstroBASIC gives no sign that it is reading.
        if sent_go && (self.dialect == Dialect::Astro || console.listens_to_tape()) {
            return Outcome::Ready;
        }
        let is_overdue = self.waited >= ECHO_FRAMES;
        // A menu that is still being drawn may yet name BASIC.
        match self.step_for(&read_screen(), has_basic && is_overdue) {
            Some(step) => {
                // Half of an echo looks like a mistake too, so let it finish.
                let is_miss = !step.follows_well(self.last_step.as_ref());
                if is_miss && !is_overdue {
                    return Outcome::Wait;
                }
                self.take(step, is_miss)
            }
            // A cartridge that is no BASIC may want the tape without being asked.
            None if is_overdue && console.listens_to_tape() => Outcome::Ready,
            // The tint of a shift whose key was missed may hide the text.
            None if is_overdue && !sent_go && self.last_code().is_some() => {
                let (code, shown) = (basic::ERASE, String::new());
                self.take(Step::Type { code, shown }, true)
            }
            None if self.waited < START_FRAMES => Outcome::Wait,
            None if sent_go => {
                Outcome::Failed("BASIC took :INPUT, but does not listen to the tape")
            }
            None => Outcome::Failed("BASIC's prompt did not appear"),
        }
    }

    fn last_code(&self) -> Option<u8> {
        self.last_step.as_ref()?.code()
    }

    fn take(&mut self, step: Step, after_miss: bool) -> Outcome {
        self.misses = self.misses.saturating_add(after_miss.into());
        let Some(pace) = PACES.get(self.misses as usize) else {
            return Outcome::Failed(match step {
                Step::Choose(_) => "the menu did not start BASIC",
                Step::Type { .. } => "BASIC did not take :INPUT from the keypad",
            });
        };
        let keys = match &step {
            // The menu reads the calculator's digits, which lie a row below BASIC's.
            Step::Choose(digit) => Key::from_legend(&digit.to_string()).into_iter().collect(),
            Step::Type {
                code: basic::ERASE,
                shown,
            } => {
                let codes = basic::typed(shown).map_or(0, |codes| codes.len());
                keys_for(basic::ERASE).repeat(codes.max(1))
            }
            Step::Type { code, .. } => keys_for(*code),
        };
        (self.last_step, self.waited) = (Some(step), 0);
        Outcome::Press(keys, KEY_FRAMES * pace)
    }

    fn step_for(&self, screen: &str, takes_any_name: bool) -> Option<Step> {
        let Some(typed) = commands(screen).next_back() else {
            return menu_entry(screen, takes_any_name).map(Step::Choose);
        };
        let command: &[&str] = if self.dialect == Dialect::Astro {
            &[":", "INPUT", ";", "RUN", "\n"]
        } else {
            &[":", "INPUT", "\n"]
        };
        let code_of = |word: &str| basic::typed(word).ok()?.first().copied();
        // What was never typed is not there, however much the cursor looks like it.
        let last_typed = command
            .iter()
            .position(|word| code_of(word) == self.last_code());
        let most_done = last_typed.map_or(0, |last| last + 1).min(command.len() - 1);
        let squeezed = typed.replace(' ', "");
        let done = (0..=most_done).rfind(|&done| {
            let cursor = squeezed.strip_prefix(&command[..done].concat());
            cursor.is_some_and(|cursor| cursor.chars().count() <= 1)
        });
        let (code, shown) = match done {
            Some(done) => (code_of(command[done])?, command[..done].concat()),
            None => (basic::ERASE, typed.to_owned()),
        };
        Some(Step::Type { code, shown })
    }
}

impl Step {
    /// Whether this is further on than the last step. No run of such steps is endless.
    fn follows_well(&self, last: Option<&Self>) -> bool {
        match (last, self) {
            (Some(_), Self::Choose(_)) => false,
            _ if self.code() == Some(basic::ERASE) => false,
            (Some(Self::Type { code, shown: old }), Self::Type { shown, .. }) => {
                *code == basic::ERASE || shown.len() > old.len()
            }
            (None | Some(Self::Choose(_)), _) => true,
        }
    }

    fn code(&self) -> Option<u8> {
        match self {
            Self::Choose(_) => None,
            Self::Type { code, .. } => Some(*code),
        }
    }
}

/// The digit of a menu's entry for BASIC. A cartridge's entry comes first, whatever its name.
fn menu_entry(screen: &str, takes_any_name: bool) -> Option<char> {
    let digit = |row: &str| {
        let mut characters = row
            .chars()
            .skip_while(|character| !character.is_alphanumeric());
        let digit = characters.next().filter(char::is_ascii_digit)?;
        (!characters.next()?.is_alphanumeric()).then_some(digit)
    };
    let mut named = screen.lines().filter(|row| row.contains("BASIC"));
    let first = || {
        screen
            .lines()
            .find_map(digit)
            .filter(|&digit| takes_any_name && digit == '1')
    };
    named.find_map(digit).or_else(first)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The key that each of these screens calls for, when they come one after another.
    fn codes_for<const N: usize>(screens: [&str; N]) -> [Option<u8>; N] {
        let mut loader = Loader::new(Dialect::Bally);
        screens.map(|screen| {
            loader.last_step = loader.step_for(screen, false);
            Some(match loader.last_step.as_ref()? {
                Step::Choose(digit) => *digit as u8,
                Step::Type { code, .. } => *code,
            })
        })
    }

    #[test]
    fn a_menu_is_told_from_a_banner() {
        let screens = [
            " 1 - DEMO\n 2 - BALLY BASIC\n",
            "1978 BASIC\n",
            "4K BASIC\n",
        ];
        assert_eq!(codes_for(screens), [Some(b'2'), None, None]);
    }

    #[test]
    fn the_next_key_follows_from_the_screen_whatever_the_cursor() {
        for cursor in ["", "-", ":", ">"] {
            let screens = [">", ">:", ">:7PRINT ", ">=\nWHAT?\n>", ">:", ">:INPUT "]
                .map(|screen| format!("{screen}{cursor}\n"));
            assert_eq!(
                codes_for(screens.each_ref().map(String::as_str)),
                [b':', 115, basic::ERASE, b':', 115, basic::GO].map(Some)
            );
        }
    }
}
