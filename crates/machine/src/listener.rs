//! Finds out who would take a key, by pressing one on a copy of the console.
//!
//! The screen alone cannot tell a program that waits for a key from one that thinks, nor a live
//! prompt from an old one. A trial can, in any BASIC.

use std::collections::HashSet;

use astrocade::{Console, Key};

use crate::text::{Font, TextPixels, commands};
use crate::typist::KEY_FRAMES;

/// The key that is tried, and its echo.
const PROBE: (Key, char) = (Key::at(4, 3), '=');
/// A shift is scanned like any key, but gives nobody a character.
const SHIFT: Key = Key::at(5, 0);
/// So many instructions that only the probe sets off are more than telling it from a shift takes.
const TELLING_INSTRUCTIONS: usize = 10;
/// Frames that a slow BASIC may take over a key, and again over its echo.
const REACTION_FRAMES: u32 = 3 * KEY_FRAMES;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Listener {
    /// BASIC's prompt, and whether nothing has been typed at it.
    Prompt { is_bare: bool },
    /// A program, in `KP` or `INPUT`.
    Program,
    /// A program is running, and asks BASIC for no key.
    Nobody,
}

impl Listener {
    pub(crate) fn of(console: &Console, font: &Font) -> Self {
        let (mut probed, with_probe) = press(console, PROBE.0, REACTION_FRAMES);
        // This one runs longer, so that a busy program gets no less far in it.
        let (_, with_shift) = press(console, SHIFT, REACTION_FRAMES + 2);
        if with_probe.difference(&with_shift).count() < TELLING_INSTRUCTIONS {
            return Self::Nobody;
        }
        for frame in 1..=REACTION_FRAMES {
            probed.set_drawing(frame + 1 >= REACTION_FRAMES);
            probed.run_frame();
        }
        let read = |console: &Console| TextPixels::of(console.picture()).text(font);
        let (before, after) = (read(console), read(&probed));
        let echo = commands(&after)
            .rev()
            .find(|&command| !commands(&before).any(|old| old == command))
            .and_then(|command| command.rsplit_once(PROBE.1))
            // A cursor may follow the echo, and read as any character.
            .filter(|(_, cursor)| cursor.chars().count() <= 1);
        echo.map_or(Self::Program, |(typed, _)| Self::Prompt {
            is_bare: typed.is_empty(),
        })
    }
}

/// A copy of the console so many frames after a key went down, and the code that it has run.
fn press(console: &Console, key: Key, frames: u32) -> (Console, HashSet<u16>) {
    let mut console = console.clone();
    console.set_drawing(false);
    console.set_sample_rate(None);
    console.controls_mut().keypad = astrocade::Keypad::default();
    console.controls_mut().keypad.press(key);
    let mut has_run = vec![false; 1 << 16];
    for frame in 0..frames {
        if frame == KEY_FRAMES {
            console.controls_mut().keypad.release(key);
        }
        let this_frame = console.frames();
        while console.frames() == this_frame {
            has_run[usize::from(console.cpu().pc)] = true;
            console.step_instruction();
        }
    }
    let addresses = (0..=u16::MAX).filter(|&address| has_run[usize::from(address)]);
    (console, addresses.collect())
}
