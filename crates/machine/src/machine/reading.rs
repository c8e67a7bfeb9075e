//! What a machine's screen says, and waiting for it to say something.

use super::Machine;
use crate::deck::Tape;
use crate::operator::Listener;
use crate::screen::{self, TextPixels};

/// The screen.
impl Machine {
    /// The text on the screen, a line per row, recognised from pixels.
    pub fn text(&self) -> String {
        screen::read(self.picture(), self.font())
    }

    /// Whether a key would go to BASIC's prompt. This may try one on a copy of the console, which
    /// takes milliseconds, so ask when a key comes and not in every frame.
    pub fn is_at_prompt(&self) -> bool {
        let text = self.text();
        if self.is_typing() {
            // A key that is half pressed would spoil the trial.
            return text.lines().last().is_some_and(|row| row.starts_with('>'));
        }
        text.contains('>')
            && matches!(
                Listener::of(self.console(), self.font()),
                Listener::Prompt { .. }
            )
    }

    /// Whether the screen shows a phrase, however it is spaced or wrapped.
    pub fn shows(&self, phrase: &str) -> bool {
        screen::holds(&self.text(), phrase)
    }

    /// Whether a row begins with one of BASIC's error words. This is far quicker than the text is.
    pub fn may_show_error(&self) -> bool {
        screen::may_complain(self.picture(), self.font())
    }

    /// Runs until the screen shows a phrase, for at most so many frames.
    ///
    /// BASIC echoes a listing as it loads. A phrase that the program is going to print is not
    /// looked for in that echo.
    pub fn wait_text(&mut self, phrase: &str, most_frames: u32) -> bool {
        self.wait_text_by(phrase, most_frames, |machine| {
            machine.step();
            true
        })
    }

    /// As [`Machine::wait_text`], where `step` runs a frame or says that there are no more.
    pub fn wait_text_by(
        &mut self,
        phrase: &str,
        most_frames: u32,
        mut step: impl FnMut(&mut Self) -> bool,
    ) -> bool {
        let is_in_listing = self.is_in_listing(phrase);
        let mut last_screen = None;
        for frame in 0..=most_frames {
            if frame > 0 && !step(self) {
                break;
            }
            if is_in_listing && self.is_echoing_tape() {
                continue;
            }
            let screen = Some(TextPixels::of(self.picture()));
            if screen != last_screen {
                last_screen = screen;
                if self.shows(phrase) {
                    return true;
                }
            }
        }
        false
    }

    /// Whether a phrase stands in one of the strings of the tape's program.
    pub fn is_in_listing(&self, phrase: &str) -> bool {
        let literals = self.deck().tape().map_or(&[][..], Tape::literals);
        literals.iter().any(|it| screen::holds(it, phrase))
    }

    /// BASIC lags behind the tape, so the echo goes on for a while after the deck has stopped.
    pub fn is_echoing_tape(&self) -> bool {
        self.is_loading() || (self.deck().has_just_loaded() && self.console().listens_to_tape())
    }
}
