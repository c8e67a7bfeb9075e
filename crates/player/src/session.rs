//! The running machine in the user's time: at its own speed, running ahead, or going back.

use std::rc::Rc;

use astrocade::Switches;
use debugger::{CrashWatch, Report, Symbols};
use machine::{Keyboard, Latch, Machine};
use referee::Phase;

use crate::companion::Companion;
use crate::controllers::{Grip, SOCKETS};
use crate::history::{History, Moment, TICKS_PER_MOMENT};
use crate::keypad::Legends;
use crate::saving::Saving;
use crate::scoresheet::Scoresheet;
use crate::sound::TickSound;

/// Frames in a tick while fast-forward is held, and at the start of the computer's turn.
const BRISK: u32 = 8;
/// Frames in a tick while the cursor is steered to a square that was clicked.
const STEERING: u32 = 4;
/// The most frames in a tick when running ahead.
const FLAT_OUT: u32 = 600;
/// Frames for which the computer is seen to think, before the rest is skipped.
const FRAMES_OF_THOUGHT: u32 = 24 * BRISK;
/// A program that has read a hand control within so many frames is using it.
const HAND_IN_USE_FRAMES: u64 = 90;

/// Ticks between two looks at a game that is reading no stick, in case it has stopped.
const GLANCE_TICKS: u32 = 30;
/// GAME OVER is safe from a trigger for so many frames, as the last move's may still be coming.
const GAME_OVER_FRAMES: u32 = 45;
/// What the trigger presses at the end of a game, which waits for any key.
const ANY_KEY: &[u8] = b" ";

pub struct Session {
    pub machine: Machine,
    /// Only a BASIC has one.
    pub companion: Option<Companion>,
    pub keyboard: Keyboard,
    pub legends: Legends,
    pub sound: TickSound,
    pub saving: Saving,
    /// Whether the user has done something outside Othello, such as typing a program.
    pub is_touched: bool,
    /// Whether that has happened since the game was last kept.
    pub has_news: bool,
    pub is_authentic: bool,
    /// A crash that has yet to be told of.
    pub crash: Option<Report>,
    crash_watch: CrashWatch,
    symbols: Symbols,
    origin: Rc<Machine>,
    latches: [Latch; SOCKETS],
    /// For each hand control, how often it has been read and in which frame last.
    reads: [(u64, Option<u64>); SOCKETS],
    history: History,
    ticks: u32,
}

impl Session {
    pub fn new(machine: Machine, is_authentic: bool) -> Self {
        let mut session = Self {
            origin: Rc::new(machine.clone()),
            machine,
            companion: None,
            keyboard: Keyboard::default(),
            legends: Legends::Basic,
            sound: TickSound::default(),
            saving: Saving::default(),
            is_touched: false,
            has_news: false,
            crash: None,
            crash_watch: CrashWatch::default(),
            symbols: Symbols::default(),
            is_authentic,
            latches: Default::default(),
            reads: Default::default(),
            history: History::default(),
            ticks: 0,
        };
        session.take_up_machine();
        session
    }

    /// Replaces the machine. Rewinding brings the old one back.
    pub fn switch_to(&mut self, machine: Machine) {
        self.history.push(self.moment());
        self.origin = Rc::new(machine.clone());
        self.machine = machine;
        self.take_up_machine();
    }

    /// Presses RESET. Rewinding undoes it.
    pub fn reset(&mut self) {
        self.history.push(self.moment());
        self.machine.reset();
        self.take_up_machine();
    }

    fn take_up_machine(&mut self) {
        let has_basic = self.machine.dialect().is_some() || self.machine.deck().tape().is_some();
        self.companion = has_basic.then(Companion::default);
        self.legends = if has_basic {
            Legends::Basic
        } else {
            Legends::Calculator
        };
        self.sound.connect(&mut self.machine);
        self.crash_watch = CrashWatch::with_symbols(self.symbols.clone());
        (self.is_touched, self.reads) = Default::default();
        self.history.turn = None;
        self.history.undone.clear();
        self.interrupt();
    }

    /// Ends what was under way for a machine that is no longer where it was.
    fn interrupt(&mut self) {
        self.saving.end();
        self.keyboard.forget_line();
        self.latches = Default::default();
        self.companion.iter_mut().for_each(Companion::let_go);
    }

    pub fn set_symbols(&mut self, symbols: Symbols) {
        self.crash_watch = CrashWatch::with_symbols(symbols.clone());
        self.symbols = symbols;
    }

    pub fn set_sample_rate(&mut self, rate: u32) {
        self.sound = TickSound::new(rate);
        self.sound.connect(&mut self.machine);
    }

    /// Runs a tick: one frame, or more while there `is_time`.
    pub fn tick(
        &mut self,
        mut grips: [Grip; SOCKETS],
        fast_forward: bool,
        is_time: impl Fn() -> bool,
    ) {
        if self.ticks.is_multiple_of(TICKS_PER_MOMENT) {
            self.history.push(self.moment());
        }
        self.ticks = self.ticks.wrapping_add(1);
        if grips.iter().any(|grip| !grip.pressed.is_empty()) {
            self.touch();
        }
        let is_glance_due =
            self.ticks.is_multiple_of(GLANCE_TICKS) && !self.was_read(0) && !self.was_read(1);
        if let Some(companion) = self.companion.as_mut().filter(|_| is_glance_due) {
            companion.look_for_halt(&self.machine);
        }
        self.keyboard.tick(&mut self.machine);
        for frames in 1.. {
            self.frame(&mut grips);
            let wanted = self
                .frames_wanted()
                .max(if fast_forward { BRISK } else { 1 });
            self.sound.hear(&mut self.machine, wanted == 1);
            if frames >= wanted || !is_time() {
                // Scraps of sound a sixtieth of a second long are only a rattle.
                if wanted == FLAT_OUT {
                    self.sound.hush();
                }
                return;
            }
        }
    }

    /// How many frames a tick should hold, for what is going on.
    fn frames_wanted(&self) -> u32 {
        let Some(companion) = self.companion.as_ref().filter(|_| !self.is_authentic) else {
            return 1;
        };
        let machine = &self.machine;
        if machine.may_run_ahead() || self.saving.is_hurried() {
            FLAT_OUT
        } else if machine.deck().is_playing() {
            1
        } else if companion.is_steering() {
            STEERING
        } else if !companion.is_thinking() {
            1
        } else if companion.age() < FRAMES_OF_THOUGHT {
            BRISK
        } else {
            FLAT_OUT
        }
    }

    fn frame(&mut self, grips: &mut [Grip; SOCKETS]) {
        for (socket, grip) in grips.iter_mut().enumerate() {
            let (machine, latch) = (&mut self.machine, &mut self.latches[socket]);
            let companion = self.companion.as_mut();
            let switches = match companion.and_then(|it| it.steer(socket, *grip, machine)) {
                Some(switches) => {
                    *latch = Latch::default();
                    switches
                }
                None => {
                    latch.update(grip.pressed, machine.console().hand_reads(socket)) | grip.held
                }
            };
            grip.pressed = Switches::empty();
            let hand = &mut machine.console_mut().controls_mut().hands[socket];
            (hand.switches, hand.knob) = (switches, grip.knob.unwrap_or(hand.knob));
        }
        self.machine.step();
        if let Some(report) = self.crash_watch.observe(&self.machine) {
            self.crash = Some(report);
        }

        if let Some(companion) = &mut self.companion {
            companion.observe(&self.machine);
            self.note_turn();
        }
        let console = self.machine.console();
        for (socket, reads) in self.reads.iter_mut().enumerate() {
            if reads.0 != console.hand_reads(socket) {
                *reads = (console.hand_reads(socket), Some(console.frames()));
            }
        }
        self.saving.listen(&mut self.machine);
    }

    /// Keeps the start of each human turn, for taking back.
    fn note_turn(&mut self) {
        match self.phase() {
            Phase::HumanTurn(_) if !self.is_at_kept_turn() => {
                self.history.turn = Some(Rc::new(self.moment()));
                self.history.undone.clear();
            }
            Phase::AskingPlayers => {
                self.history.turn = None;
                self.history.undone.clear();
            }
            _ => {}
        }
    }

    fn is_at_kept_turn(&self) -> bool {
        let moves = |companion: &Option<Companion>| {
            let record = companion.as_ref()?.record()?;
            Some((record.moves().len(), record.now()))
        };
        let turn = self.history.turn.as_ref();
        turn.is_some_and(|turn| moves(&turn.companion) == moves(&self.companion))
    }

    pub fn phase(&self) -> Phase {
        self.companion
            .as_ref()
            .map_or(Phase::NoGame, Companion::phase)
    }

    /// The companion, while Othello is on the screen.
    pub fn othello(&self) -> Option<&Companion> {
        self.companion.as_ref().filter(|it| !it.is_absent())
    }

    /// The game on the screen, or else the last one, if its moves are known from the start.
    pub fn transcript(&self) -> Option<&Scoresheet> {
        let record = self.companion.as_ref()?.record()?;
        (record.is_whole() && !record.moves().is_empty()).then_some(record)
    }

    fn was_read(&self, socket: usize) -> bool {
        let (now, (_, last)) = (self.machine.console().frames(), self.reads[socket]);
        last.is_some_and(|frame| now.abs_diff(frame) < HAND_IN_USE_FRAMES)
    }

    /// Whether a key would be taken for an answer that the user did not mean: during a game of
    /// Othello, which reads none until its end, and just after it.
    pub fn is_deaf_to_keys(&self) -> bool {
        let age = self.companion.as_ref().map_or(0, Companion::age);
        match self.phase() {
            Phase::GameOver => age < GAME_OVER_FRAMES,
            Phase::NoGame | Phase::AskingPlayers => false,
            _ => !self.is_at_prompt(),
        }
    }

    /// Whether keys should work this hand control, rather than type.
    pub fn uses_hand(&self, socket: usize) -> bool {
        match self.phase() {
            _ if self.legends == Legends::Calculator => true,
            Phase::NoGame if self.keyboard.is_in_line() => false,
            Phase::NoGame => self.was_read(socket),
            Phase::AskingPlayers | Phase::GameOver => false,
            _ => true,
        }
    }

    /// Whether BASIC is waiting for a command.
    pub fn is_at_prompt(&self) -> bool {
        let machine = &self.machine;
        self.companion.is_some() && !machine.is_loading() && machine.is_at_prompt()
    }

    /// Notes that the user has worked the console.
    pub fn touch(&mut self) {
        if self.othello().is_none() && !self.machine.is_loading() {
            (self.is_touched, self.has_news) = (true, true);
        }
    }

    /// Whether ending the session would lose a game or a program.
    pub fn has_something_to_lose(&self) -> bool {
        let game = self.companion.as_ref().and_then(Companion::unfinished);
        self.is_touched
            || game.is_some_and(|record| !record.moves().is_empty() || !record.is_whole())
            || self.companion.as_ref().is_some_and(Companion::is_thinking)
            || self.phase() == Phase::Moving
    }

    /// Leaves the end of a game for the start of the next.
    pub fn play_again(&mut self) {
        if !self.machine.is_typing() {
            self.machine.queue_codes(ANY_KEY);
        }
    }
}

/// Going back.
impl Session {
    fn moment(&self) -> Moment {
        Moment {
            origin: self.origin.clone(),
            snapshot: self.machine.snapshot(),
            companion: self.companion.clone(),
            is_touched: self.is_touched,
            turn: self.history.turn.clone(),
        }
    }

    fn restore(&mut self, moment: &Moment) {
        if !Rc::ptr_eq(&self.origin, &moment.origin) {
            self.origin = moment.origin.clone();
            self.machine = Machine::clone(&self.origin);
            self.machine.drain_notices();
            self.take_up_machine();
        }
        self.machine.restore(&moment.snapshot);
        self.companion.clone_from(&moment.companion);
        self.is_touched = moment.is_touched;
        self.history.turn.clone_from(&moment.turn);
        self.interrupt();
    }

    /// Goes back so many moments of the history, or as far as it reaches.
    pub fn rewind(&mut self, moments: usize) {
        if let Some(moment) = self.history.rewind(moments) {
            self.restore(&moment);
            self.history.undone.clear();
        }
    }

    /// The start of the last human turn that has been played.
    fn turn_before(&self) -> Option<&Rc<Moment>> {
        let turn = self.history.turn.as_ref()?;
        match self.phase() {
            Phase::HumanTurn(_) => turn.turn.as_ref(),
            Phase::NoGame => None,
            _ => Some(turn),
        }
    }

    pub fn can_take_back(&self) -> bool {
        self.turn_before().is_some()
    }

    pub fn take_back(&mut self) {
        if let Some(turn) = self.turn_before().cloned() {
            self.history.undone.push(self.moment());
            self.restore(&turn);
            self.history.turn = Some(turn);
        }
    }

    pub fn can_redo(&self) -> bool {
        !self.history.undone.is_empty() && matches!(self.phase(), Phase::HumanTurn(_))
    }

    pub fn redo(&mut self) {
        if let Some(moment) = self.history.undone.pop() {
            self.restore(&moment);
        }
    }
}
