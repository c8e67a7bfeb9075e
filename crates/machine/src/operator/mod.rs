//! The person beside the console, who works the deck and the keypad from frame to frame.

mod inquiry;
mod latch;
mod listener;
mod load_check;
mod loader;
mod trial;
mod typist;

use std::sync::Arc;

use astrocade::{Console, Key};
use serde::{Deserialize, Serialize};

use crate::deck::{Deck, Tape};
use crate::notice::Notice;
use crate::screen::{self, Font};
pub use inquiry::{Contents, Inquiry};
pub use latch::Latch;
pub(crate) use listener::Listener;
use load_check::{LoadCheck, is_input_typed};
use loader::{Loader, Outcome};
use typist::Typist;
pub use typist::{KEY_FRAMES, keys_for};

const GO_KEY: Key = Key::at(0, 0);

/// All that is outside the console and changes with time.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Operator {
    pub deck: Deck,
    pub typist: Typist,
    loader: Option<Loader>,
    /// Whether the loader is to press play. The deck's stop key cancels that.
    play_when_ready: bool,
    load_failure: Option<String>,
    /// The identity of the program in memory, while the deck holds another that has yet to load.
    #[serde(default)]
    earlier_program: Option<u32>,
    /// When the frame began, while it is under way. A debugger may stop inside it.
    #[serde(default)]
    frame_start: Option<u64>,
    #[serde(default)]
    load_check: Option<LoadCheck>,
    /// What the program in memory lacks of the tape, in words.
    #[serde(default)]
    loss: Option<String>,
    /// Whether BASIC has read a program since it began to listen to the tape.
    #[serde(default)]
    has_read: bool,
}

impl Operator {
    /// The identity of the program that was loaded last, or is loading.
    pub fn program(&self) -> u32 {
        const NONE: u32 = 1;
        let in_deck = || self.deck.tape().map(Tape::identity);
        self.earlier_program.or_else(in_deck).unwrap_or(NONE)
    }

    pub fn insert(&mut self, tape: Tape) {
        self.earlier_program = Some(self.program());
        (self.loader, self.load_failure) = (None, None);
        (self.load_check, self.loss) = (None, None);
        self.deck.insert(tape);
    }

    /// Takes over another deck as it is. The program in memory stays the one that it was.
    pub fn change_deck(&mut self, deck: Deck) {
        self.earlier_program = Some(self.program());
        self.deck = deck;
        self.deck.forget_listener();
    }

    /// Begins to load the tape that is in the deck.
    pub fn load(&mut self) {
        self.loader = self.deck.tape().map(|tape| Loader::new(tape.dialect()));
        (self.play_when_ready, self.earlier_program) = (true, None);
    }

    pub fn play(&mut self) {
        self.play_when_ready = true;
        if !self.loader.as_ref().is_some_and(Loader::has_begun_typing) {
            self.deck.play();
        }
    }

    pub fn stop(&mut self) {
        self.play_when_ready = false;
        self.deck.stop();
    }

    /// Ends any loading and typing.
    pub fn give_up(&mut self) {
        if self.is_loading() {
            self.deck.stop();
        }
        (self.loader, self.load_check) = (None, None);
        self.typist.clear();
    }

    pub fn is_loading(&self) -> bool {
        self.loader.is_some() || self.deck.progress().is_some()
    }

    pub fn load_failure(&self) -> Option<&str> {
        self.load_failure.as_deref().or(self.loss.as_deref())
    }

    pub fn awaits_tape(&self, console: &Console, font: &Font) -> bool {
        let is_asked = || !self.has_read || is_input_typed(&screen::read(console.picture(), font));
        console.listens_to_tape() && !self.is_loading() && is_asked()
    }

    /// Sets the controls for the coming frame, unless one is under way.
    pub fn begin_frame(
        &mut self,
        console: &mut Console,
        font: &Font,
        has_basic: bool,
    ) -> Option<Notice> {
        if self.frame_start.is_some() {
            return None;
        }
        self.frame_start = Some(console.cycles());
        let notice = self.advance_loader(console, font, has_basic);
        self.typist.before_frame(console);
        self.share_socket_3(console, has_basic);
        let was_reading = self.deck.progress().is_some();
        self.deck.before_frame(console);
        if !was_reading
            && self.deck.progress().is_some()
            && is_input_typed(&screen::read(console.picture(), font))
        {
            self.load_check = LoadCheck::begin(&self.deck);
        }
        notice
    }

    pub fn end_frame(&mut self, console: &mut Console, font: &Arc<Font>) -> Option<Notice> {
        let start = self.frame_start.take().unwrap_or(console.cycles());
        self.deck
            .after_frame(console.cycles().saturating_sub(start));
        self.typist.after_frame(console);
        if self.deck.progress().is_some() {
            (self.earlier_program, self.has_read) = (None, true);
        }
        self.has_read &= console.listens_to_tape();
        let check = (self.load_check).take_if(|check| check.watch(console, &self.deck, font))?;
        let notice = check.conclude(console, font)?;
        if let Notice::LoadIncomplete(loss) = &notice {
            self.loss = Some(loss.clone());
        }
        Some(notice)
    }

    /// The tape box and hand control 3 need the same socket, so they are swapped as a person would:
    /// the box goes in for the deck or for a BASIC command, and comes out when the control is moved.
    fn share_socket_3(&self, console: &mut Console, has_basic: bool) {
        let controls = *console.controls();
        let is_command = has_basic && controls.keypad.is_pressed(GO_KEY);
        if self.deck.is_playing() || is_command {
            console.plug_tape_box(true);
        } else if !controls.hands[2].switches.is_empty() {
            console.plug_tape_box(false);
        }
    }

    fn advance_loader(
        &mut self,
        console: &Console,
        font: &Font,
        has_basic: bool,
    ) -> Option<Notice> {
        let mut loader = self.loader.take_if(|_| !self.typist.is_busy())?;
        let read_screen = || screen::read(console.picture(), font);
        match loader.advance(console, has_basic, read_screen) {
            Outcome::Wait => self.loader = Some(loader),
            Outcome::Press(keys, frames) => {
                self.typist.queue(keys, frames);
                self.loader = Some(loader);
            }
            Outcome::Ready if self.play_when_ready => self.deck.play(),
            Outcome::Ready => {}
            // Someone else has taken over.
            Outcome::Failed(_) if self.deck.has_moved() => {}
            Outcome::Failed(cause) => {
                self.load_failure = Some(cause.to_owned());
                return Some(Notice::LoadFailed(cause.to_owned()));
            }
        }
        None
    }
}
