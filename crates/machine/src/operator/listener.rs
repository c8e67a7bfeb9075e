//! Finds out who would take a key, by pressing some on a copy of the console.
//!
//! The screen alone cannot tell a program that waits for a key from one that thinks, nor a live
//! prompt from an old one or a program's. A trial can, in any BASIC.

use astrocade::{Console, Key};

use super::trial::{REACTION_FRAMES, Trial};
use super::typist::KEY_FRAMES;
use crate::screen::{Font, commands};

/// A key that gives a character, and a shift, which is scanned like it but gives none.
const PLAIN_KEY: Key = Key::at(4, 3);
const SHIFT: Key = Key::at(5, 0);
/// So many instructions that only the plain key sets off are more than telling it from a shift takes.
const TELLING_INSTRUCTIONS: usize = 10;
/// Keys whose echo no screen shows by chance.
const MARK: &str = "=÷";
/// A command, its answer, and how many reactions that may take to print with long notes.
const QUESTION: (&str, &str, u32) = ("PRINT 89×97\n", "8633", 20);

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
        let mut trial = Trial::new(console, font);
        if !takes_keys(&trial.copy) {
            return Self::Nobody;
        }
        trial.prompt().unwrap_or(Self::Program)
    }
}

fn takes_keys(console: &Console) -> bool {
    let with_key = code_run(console.clone(), PLAIN_KEY, REACTION_FRAMES);
    // This one runs longer, so that a busy program gets no less far in it.
    let with_shift = code_run(console.clone(), SHIFT, REACTION_FRAMES + 2);
    let set_off = with_key
        .iter()
        .zip(with_shift)
        .filter(|&(&key, shift)| key && !shift);
    set_off.count() >= TELLING_INSTRUCTIONS
}

/// For each address, whether the CPU comes to it in so many frames from the press of a key.
fn code_run(mut console: Console, key: Key, frames: u32) -> Vec<bool> {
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
    has_run
}

impl Trial<'_> {
    /// The prompt is what echoes keys after a `>`, and obeys a command.
    fn prompt(&mut self) -> Option<Listener> {
        self.type_codes(&basic::typed(MARK).ok()?);
        let screen = self.screen_after_reaction();
        let (typed, _cursor) = commands(&screen)
            .rev()
            .find_map(|row| row.rsplit_once(MARK))?;
        let (question, answer, reactions) = QUESTION;
        self.type_codes(&vec![
            basic::ERASE;
            typed.chars().chain(MARK.chars()).count()
        ]);
        self.type_codes(&basic::typed(question).ok()?);
        let is_bare = typed.is_empty();
        (0..reactions)
            .any(|_| self.screen_after_reaction().contains(answer))
            .then_some(Listener::Prompt { is_bare })
    }
}
