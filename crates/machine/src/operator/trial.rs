//! A copy of the console, on which keys are tried without disturbing anything.

use astrocade::{Console, Keypad};

use super::typist::{KEY_FRAMES, Typist, keys_for};
use crate::screen::{self, Font};

/// Frames that a slow BASIC may take over a key.
pub(super) const REACTION_FRAMES: u32 = 3 * KEY_FRAMES;

pub(super) struct Trial<'a> {
    pub copy: Console,
    font: &'a Font,
}

impl<'a> Trial<'a> {
    pub fn new(console: &Console, font: &'a Font) -> Self {
        let mut copy = console.clone();
        copy.set_drawing(false);
        copy.set_sample_rate(None);
        copy.controls_mut().keypad = Keypad::default();
        Self { copy, font }
    }

    pub fn type_codes(&mut self, codes: &[u8]) {
        let mut typist = Typist::default();
        typist.queue(codes.iter().flat_map(|&code| keys_for(code)), KEY_FRAMES);
        while typist.is_busy() {
            typist.before_frame(&mut self.copy);
            self.copy.run_frame();
            typist.after_frame(&mut self.copy);
        }
    }

    /// Gives BASIC time to react, and draws the last picture.
    pub fn react(&mut self) {
        for frames_left in (0..REACTION_FRAMES).rev() {
            self.copy.set_drawing(frames_left < 2);
            self.copy.run_frame();
        }
        self.copy.set_drawing(false);
    }

    pub fn screen_after_reaction(&mut self) -> String {
        self.react();
        screen::read(self.copy.picture(), self.font)
    }
}
