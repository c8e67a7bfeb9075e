//! A console, the deck beside it, and someone at the keypad.

mod error_watch;
mod reading;
mod slot;

use std::sync::Arc;

use astrocade::{Console, ConsoleState, Key, Picture, TrespassKind};
use basic::Dialect;
use serde::{Deserialize, Serialize};

use crate::deck::{Deck, Mixer, Tape, TapeRecorder};
use crate::error::Error;
use crate::notice::Notice;
use crate::operator::{Contents, Inquiry, KEY_FRAMES, Operator, keys_for};
use crate::roms::{Firmware, OwnRoms};
use crate::screen::Font;
pub use error_watch::{BasicError, ErrorWatch};

/// A console with its tape deck. Deterministic, and cheap to clone.
#[derive(Clone)]
pub struct Machine {
    console: Console,
    operator: Operator,
    firmware: Firmware,
    own_roms: OwnRoms,
    dialect: Option<Dialect>,
    font: Arc<Font>,
    notices: Vec<Notice>,
    /// What the user has been told of a cartridge that uses what our system ROM lacks.
    told_trespass: Option<TrespassKind>,
}

/// One moment of a [`Machine`], without its ROMs or picture.
#[derive(Clone, Serialize, Deserialize)]
pub struct Snapshot {
    pub(crate) console: ConsoleState,
    pub(crate) operator: Operator,
}

impl Snapshot {
    /// The tape that was in the deck.
    pub fn tape(&self) -> Option<&Tape> {
        self.operator.deck.tape()
    }

    /// Changes that tape and nothing else, so that many moments can be stored apart from it.
    pub fn swap_tape(&mut self, tape: Option<Tape>) -> Option<Tape> {
        self.operator.deck.swap_tape(tape)
    }
}

impl Machine {
    /// A machine at power-on, with an empty deck.
    pub fn new(firmware: &Firmware) -> Self {
        Self::with_own_roms(firmware, OwnRoms::among(firmware))
    }

    pub(crate) fn with_own_roms(firmware: &Firmware, own_roms: OwnRoms) -> Self {
        let (system, cartridge) = (firmware.system.clone(), firmware.cartridge.clone());
        let font = Arc::new(Font::of(system.bytes()));
        let mut console = Console::new(system, cartridge, firmware.expansion);
        let dialect = firmware.dialect();
        console.plug_tape_box(dialect.is_some());
        if let Some(map) = &own_roms.system {
            map.watch(&mut console);
        }
        Self {
            console,
            operator: Operator::default(),
            firmware: firmware.clone(),
            own_roms,
            dialect,
            font,
            notices: Vec::new(),
            told_trespass: None,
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

    /// Which BASIC the cartridge is, if it is one.
    pub fn dialect(&self) -> Option<Dialect> {
        self.dialect
    }

    /// Whether BASIC is being loaded or typed into, so that nobody would miss it if time ran ahead.
    pub fn may_run_ahead(&self) -> bool {
        (self.dialect.is_some() || self.deck().tape().is_some())
            && (self.is_loading() || self.is_typing())
    }

    /// A number that two machines share if they are on the same game: the same program from tape,
    /// under any BASIC and from any recording, or else the same cartridge.
    pub fn identity(&self) -> u32 {
        match &self.firmware.cartridge {
            None => 0,
            Some(_) if self.dialect.is_some() => self.operator.program(),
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

    /// The glyphs of the system ROM.
    pub fn font(&self) -> &Font {
        &self.font
    }

    /// Runs one frame.
    pub fn step(&mut self) {
        self.step_with(Console::run_frame);
    }

    /// As [`Machine::step`], where `run` runs the console and may stop short of the frame's end.
    /// The next step then finishes that frame.
    pub fn step_with(&mut self, run: impl FnOnce(&mut Console)) {
        let (console, operator) = (&mut self.console, &mut self.operator);
        let notice = operator.begin_frame(console, &self.font, self.dialect.is_some());
        self.notices.extend(notice);
        let frame = console.frames();
        run(console);
        if console.frames() != frame {
            self.notices.extend(operator.end_frame(console, &self.font));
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
        self.operator.give_up();
        self.console.reset();
    }

    /// What the user should be told, each thing once.
    pub fn drain_notices(&mut self) -> Vec<Notice> {
        let news = self.news_of_trespass();
        self.notices.extend(news);
        std::mem::take(&mut self.notices)
    }

    fn news_of_trespass(&mut self) -> Option<Notice> {
        let trespass = self.console.deliberate_trespass()?;
        match trespass.kind {
            kind if self.told_trespass.replace(kind) == Some(kind) => None,
            TrespassKind::Jump => Some(Notice::NeedsBallyRom(trespass.address)),
            // To look at any address is an ordinary thing in BASIC.
            TrespassKind::Read if self.dialect.is_some() => None,
            TrespassKind::Read => Some(Notice::ReadsSystemRom(trespass.address)),
        }
    }

    /// Appends the sound of the frame that has just run; with `hear_deck`, the tape's too.
    pub fn mix_sound(&mut self, mixer: &mut Mixer, hear_deck: bool, samples: &mut Vec<i16>) {
        mixer.listen(&mut self.console, &self.operator.deck, hear_deck, samples);
    }

    /// Gives a recorder what the frame that has just run has saved.
    pub fn record(&mut self, recorder: &mut TapeRecorder) {
        recorder.listen(&mut self.console);
    }

    /// Begins to find the program in memory, on a copy of the console. Whatever is typed, running
    /// or waiting there, nothing changes here.
    pub fn list_program(&self) -> Inquiry<Contents> {
        Inquiry::of_contents(&self.console, &self.font, self.dialect)
    }

    /// The same, for a WAV file that this BASIC loads; none if there is no program.
    pub fn save_program(&self) -> Inquiry<Option<Vec<u8>>> {
        Inquiry::of_recording(&self.console, &self.font, self.dialect)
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

    /// As [`Machine::restore`], but the deck and its tape go on as they are. The exception is a
    /// moment of a load, which is nothing without its tape.
    pub fn restore_console(&mut self, snapshot: &Snapshot) {
        let deck = self.operator.deck.clone();
        self.restore(snapshot);
        if !self.is_loading() {
            self.operator.change_deck(deck);
        }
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
        self.insert_tape(tape);
        self.operator.load();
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
        self.operator.insert(tape);
    }

    /// Presses play. While `:INPUT` is being typed, the deck waits for that.
    pub fn play_tape(&mut self) {
        self.operator.play();
    }

    /// Presses stop.
    pub fn stop_tape(&mut self) {
        self.operator.stop();
    }

    /// Winds the tape to its very start, and stops.
    pub fn rewind_tape(&mut self) {
        self.operator.stop();
        self.operator.deck.wind_to(0);
    }

    /// Winds the tape to so many seconds from its start. A deck that was playing plays on.
    ///
    /// A load is not disturbed: the tape then moves only within what leads up to the program.
    /// False if that kept it from getting there.
    pub fn seek_tape(&mut self, seconds: f64) -> bool {
        let is_loading = self.is_loading();
        let deck = &mut self.operator.deck;
        if is_loading {
            return deck.seek_before_program(seconds);
        }
        deck.seek(seconds);
        true
    }

    /// Whether BASIC is being made ready for a tape, or is reading a program from one.
    pub fn is_loading(&self) -> bool {
        self.operator.is_loading()
    }

    /// Whether BASIC listens for a tape because it was asked to. One that has read a tape with no
    /// `:RETURN` on it listens on, but the next tape is hardly meant to merge with that.
    pub fn awaits_tape(&self) -> bool {
        self.operator.awaits_tape(&self.console, &self.font)
    }

    /// Why the tape could not be loaded, or not whole, if it could not.
    pub fn load_failure(&self) -> Option<Error> {
        let cause = self.operator.load_failure()?;
        Some(Error::Load(cause.to_owned()))
    }

    /// Runs until the deck has stopped after the program.
    pub fn finish_loading(&mut self) -> Result<(), Error> {
        while self.is_loading() {
            self.step();
        }
        self.load_failure().map_or(Ok(()), Err)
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
        let keys = codes.iter().flat_map(|&code| keys_for(code));
        self.operator.typist.queue(keys, KEY_FRAMES);
    }

    /// Takes back `code`, the last one queued: with ERASE, unless it has yet to be typed.
    pub(crate) fn queue_erase(&mut self, code: u8) {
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
}
