//! A console, the deck beside it, and someone at the keypad.

use std::sync::Arc;

use astrocade::{Console, ConsoleState, Key, Picture};
use serde::{Deserialize, Serialize};

use crate::cassette::{Tape, place::place};
use crate::deck::Deck;
use crate::error::Error;
use crate::firmware::Firmware;
use crate::listener::Listener;
use crate::loader::{Loader, Outcome};
use crate::notice::Notice;
use crate::own_roms::OwnRoms;
use crate::reliance::Reliance;
use crate::text::{self, Font, TextPixels};
use crate::typist::{KEY_FRAMES, Typist, keys_for};

const GO_KEY: Key = Key::at(0, 0);
/// The identity of a BASIC that has loaded no tape.
const NO_PROGRAM: u32 = 1;

/// A console with its tape deck. Deterministic, and cheap to clone.
#[derive(Clone)]
pub struct Machine {
    console: Console,
    operator: Operator,
    firmware: Firmware,
    own_roms: OwnRoms,
    has_basic: bool,
    font: Arc<Font>,
    notices: Vec<Notice>,
    reliance: Reliance,
}

/// All that is outside the console and changes with time.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Operator {
    deck: Deck,
    typist: Typist,
    loader: Option<Loader>,
    /// Whether the loader is to press play. The deck's stop key cancels that.
    play_when_ready: bool,
    load_failure: Option<String>,
    /// The identity of the program in memory, while the deck holds another that has yet to load.
    #[serde(default)]
    earlier_program: Option<u32>,
    /// When the frame began, if a debugger has stopped inside it.
    #[serde(default)]
    frame_start: Option<u64>,
}

/// One moment of a [`Machine`], without its ROMs or picture.
#[derive(Clone, Serialize, Deserialize)]
pub struct Snapshot {
    console: ConsoleState,
    operator: Operator,
}

impl Snapshot {
    pub(crate) fn tape(&self) -> Option<&Tape> {
        self.operator.deck.tape()
    }
}

impl Machine {
    /// A machine at power-on, with an empty deck.
    pub fn new(firmware: &Firmware) -> Self {
        Self::with_own_roms(firmware, OwnRoms::among(firmware))
    }

    pub(crate) fn with_own_roms(firmware: &Firmware, own_roms: OwnRoms) -> Self {
        let Firmware {
            system,
            cartridge,
            expansion,
        } = firmware.clone();
        let font = Arc::new(Font::of(system.bytes()));
        let mut console = Console::new(system, cartridge, expansion);
        let has_basic = firmware.has_basic();
        console.plug_tape_box(has_basic);
        if let Some(map) = &own_roms.system {
            map.watch(&mut console);
        }
        Self {
            console,
            operator: Operator::default(),
            firmware: firmware.clone(),
            own_roms,
            has_basic,
            font,
            notices: Vec::new(),
            reliance: Reliance::default(),
        }
    }

    /// The ROMs and the RAM that it was built with.
    pub fn firmware(&self) -> &Firmware {
        &self.firmware
    }

    /// As [`Firmware::describe`], but it knows an older ROM of ours that came out of a save state.
    pub fn describe_roms(&self) -> String {
        self.own_roms.brought_up_to_date(&self.firmware).describe()
    }

    pub(crate) fn own_roms(&self) -> &OwnRoms {
        &self.own_roms
    }

    /// Whether the cartridge is a BASIC, as [`Firmware::has_basic`] found at the start.
    pub fn has_basic(&self) -> bool {
        self.has_basic
    }

    /// A number that two machines share if they are on the same game: the same program from tape,
    /// under any BASIC and from any recording, or else the same cartridge.
    pub fn identity(&self) -> u32 {
        let Operator {
            deck,
            earlier_program,
            ..
        } = &self.operator;
        let program = || earlier_program.or_else(|| deck.tape().map(Tape::identity));
        match &self.firmware.cartridge {
            None => 0,
            Some(_) if self.has_basic => program().unwrap_or(NO_PROGRAM),
            Some(cartridge) => crc32fast::hash(cartridge.bytes()),
        }
    }

    /// The console.
    pub fn console(&self) -> &Console {
        &self.console
    }

    /// The console, for its controls.
    pub fn console_mut(&mut self) -> &mut Console {
        &mut self.console
    }

    /// What the television shows.
    pub fn picture(&self) -> &Picture {
        self.console.picture()
    }

    /// Runs one frame.
    pub fn step(&mut self) {
        self.step_with(Console::run_frame);
    }

    /// As [`Machine::step`], where `run` runs the console and may stop short of the frame's end.
    /// The next step then finishes that frame.
    pub fn step_with(&mut self, run: impl FnOnce(&mut Console)) {
        let start = self.operator.frame_start.take();
        let start = start.unwrap_or_else(|| self.begin_frame());
        let frame = self.console.frames();
        run(&mut self.console);
        if self.console.frames() == frame {
            self.operator.frame_start = Some(start);
        } else {
            self.end_frame(self.console.cycles().saturating_sub(start));
        }
    }

    /// Says when it begins.
    fn begin_frame(&mut self) -> u64 {
        self.advance_loader();
        self.operator.typist.before_frame(&mut self.console);
        self.share_socket_3();
        self.operator.deck.before_frame(&mut self.console);
        self.console.cycles()
    }

    fn end_frame(&mut self, clocks: u64) {
        self.operator.deck.after_frame(clocks);
        self.operator.typist.after_frame(&mut self.console);
        if self.deck().progress().is_some() {
            self.operator.earlier_program = None;
        }
    }

    /// Runs so many frames.
    pub fn run_frames(&mut self, frames: u32) {
        for _ in 0..frames {
            self.step();
        }
    }

    /// Presses RESET, which also ends any loading and typing.
    pub fn reset(&mut self) {
        if self.is_loading() {
            self.operator.deck.stop();
        }
        self.operator.loader = None;
        self.operator.typist.clear();
        self.console.reset();
    }

    /// What the user should be told, each thing once.
    pub fn drain_notices(&mut self) -> Vec<Notice> {
        self.notices
            .extend(self.reliance.news(&self.console, self.has_basic));
        std::mem::take(&mut self.notices)
    }

    /// [`Machine::drain_notices`], in words.
    pub fn take_notices(&mut self) -> Vec<String> {
        self.drain_notices().iter().map(Notice::to_string).collect()
    }

    /// This moment, to come back to.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            console: self.console.state(),
            operator: self.operator.clone(),
        }
    }

    /// Goes back to a moment of a machine with the same firmware.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.console.restore(&snapshot.console);
        self.operator = snapshot.operator.clone();
    }
}

/// The deck.
impl Machine {
    /// The deck.
    pub fn deck(&self) -> &Deck {
        &self.operator.deck
    }

    /// Puts a tape in and has it loaded over the coming frames: brings BASIC up, types `:INPUT`
    /// and presses play.
    pub fn load(&mut self, tape: Tape) {
        let loader = Loader::new(tape.is_for_jack());
        self.insert_tape(tape);
        self.operator.loader = Some(loader);
        self.operator.play_when_ready = true;
        self.operator.earlier_program = None;
    }

    /// As [`Machine::load`], but the deck begins with any speech that introduces the program.
    pub fn load_from_start(&mut self, tape: Tape) {
        let start = tape.introduction();
        self.load(tape);
        self.operator.deck.wind_to(start);
    }

    /// Changes the tape and winds it past any opening speech. The deck stays stopped.
    pub fn insert_tape(&mut self, tape: Tape) {
        self.notices.extend(tape.notices());
        self.operator.earlier_program = Some(self.identity());
        (self.operator.loader, self.operator.load_failure) = (None, None);
        self.operator.deck.insert(tape);
    }

    /// Presses play. While `:INPUT` is being typed, the deck waits for that.
    pub fn play_tape(&mut self) {
        self.operator.play_when_ready = true;
        if !self
            .operator
            .loader
            .as_ref()
            .is_some_and(Loader::has_begun_typing)
        {
            self.operator.deck.play();
        }
    }

    /// Presses stop.
    pub fn stop_tape(&mut self) {
        self.operator.play_when_ready = false;
        self.operator.deck.stop();
    }

    /// Winds the tape to its very start, and stops.
    pub fn rewind_tape(&mut self) {
        self.operator.play_when_ready = false;
        self.operator.deck.wind_to(0);
    }

    /// Winds the tape to so many seconds from its start. A deck that was playing plays on.
    pub fn seek_tape(&mut self, seconds: f64) {
        let deck = &mut self.operator.deck;
        let was_playing = deck.is_playing();
        deck.wind_to(place(seconds));
        if was_playing {
            deck.play();
        }
    }

    /// Whether BASIC is being made ready for a tape, or is reading a program from one.
    pub fn is_loading(&self) -> bool {
        self.operator.loader.is_some() || self.deck().progress().is_some()
    }

    /// Why the tape could not be loaded, if it could not.
    pub fn load_failure(&self) -> Option<Error> {
        self.operator.load_failure.clone().map(Error::Load)
    }

    /// Runs until the deck has stopped after the program.
    pub fn finish_loading(&mut self) -> Result<(), Error> {
        while self.is_loading() {
            self.step();
        }
        self.load_failure().map_or(Ok(()), Err)
    }

    /// The tape box and hand control 3 need the same socket, so they are swapped as a person would:
    /// the box goes in for the deck or for a BASIC command, and comes out when the control is moved.
    fn share_socket_3(&mut self) {
        let controls = *self.console.controls();
        let is_command = self.has_basic && controls.keypad.is_pressed(GO_KEY);
        if self.deck().is_playing() || is_command {
            self.console.plug_tape_box(true);
        } else if !controls.hands[2].switches.is_empty() {
            self.console.plug_tape_box(false);
        }
    }

    fn advance_loader(&mut self) {
        if self.operator.typist.is_busy() {
            return;
        }
        let Some(mut loader) = self.operator.loader.take() else {
            return;
        };
        let outcome = loader.advance(&self.console, self.has_basic, || self.text());
        let operator = &mut self.operator;
        match outcome {
            Outcome::Wait => operator.loader = Some(loader),
            Outcome::Press(keys, frames) => {
                operator.typist.queue(keys, frames);
                operator.loader = Some(loader);
            }
            Outcome::Ready if operator.play_when_ready => operator.deck.play(),
            Outcome::Ready => {}
            // Someone else has taken over.
            Outcome::Failed(_) if operator.deck.has_moved() => {}
            Outcome::Failed(cause) => {
                self.notices.push(Notice::LoadFailed(cause.to_owned()));
                operator.load_failure = Some(cause.to_owned());
            }
        }
    }
}

/// The keypad.
impl Machine {
    /// Has a key pressed and released over the coming frames, after any that are waiting.
    pub fn queue_key(&mut self, key: Key) {
        self.operator.typist.queue([key], KEY_FRAMES);
    }

    /// Has BASIC's character codes typed over the coming frames.
    pub fn queue_codes(&mut self, codes: &[u8]) {
        self.operator
            .typist
            .queue(codes.iter().flat_map(|&code| keys_for(code)), KEY_FRAMES);
    }

    /// Takes back `code`, the last one queued: with ERASE, unless it has yet to be typed.
    pub fn queue_erase(&mut self, code: u8) {
        if !self.operator.typist.unqueue(&keys_for(code)) {
            self.queue_codes(&[basic::ERASE]);
        }
    }

    /// Forgets the keys that are waiting.
    pub fn cancel_typing(&mut self) {
        self.operator.typist.clear();
    }

    /// Whether queued keys remain to be pressed.
    pub fn is_typing(&self) -> bool {
        self.operator.typist.is_busy()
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
                Listener::of(&self.console, self.font()),
                Listener::Prompt { .. }
            )
    }

    /// Presses and releases a key.
    pub fn tap(&mut self, key: Key) {
        self.queue_key(key);
        self.finish_typing();
    }

    /// Types in BASIC's layout; a newline is GO. Panics on text that the keypad cannot give:
    /// for text from a user, see [`basic::typed`] and [`Machine::queue_codes`].
    pub fn type_text(&mut self, text: &str) {
        self.queue_codes(&basic::typed(text).expect("text that the keypad can give"));
        self.finish_typing();
    }

    fn finish_typing(&mut self) {
        while self.is_typing() {
            self.step();
        }
    }
}

/// The screen.
impl Machine {
    /// The text on the screen, a line per row, recognised from pixels.
    pub fn text(&self) -> String {
        TextPixels::of(self.picture()).text(&self.font)
    }

    /// The glyphs of the system ROM.
    pub fn font(&self) -> &Font {
        &self.font
    }

    /// Whether the screen shows a phrase, however it is spaced or wrapped.
    pub fn shows(&self, phrase: &str) -> bool {
        text::holds(&self.text(), phrase)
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
        let literals = self
            .deck()
            .tape()
            .map_or(&[][..], |tape| &tape.cue().literals);
        let is_in_listing = literals.iter().any(|literal| text::holds(literal, phrase));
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

    /// BASIC lags behind the tape, so the echo goes on for a while after the deck has stopped.
    pub fn is_echoing_tape(&self) -> bool {
        self.is_loading() || (self.deck().has_just_loaded() && self.console.listens_to_tape())
    }
}
