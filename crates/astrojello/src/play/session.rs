//! The running machine in the user's time: at its own speed, running ahead, or going back.

use std::time::Instant;

use astrocade::Switches;
use harness::referee::{Phase, Watcher};
use harness::{Machine, Recorder, Take, Taps};

use super::controllers::{Grip, SOCKETS};
use super::history::{History, Moment};
use super::mixer::Mixer;

/// Frames in a tick while fast-forward is held, and at the start of the computer's turn.
const BRISK: u32 = 8;
/// The most frames in a tick when running ahead.
const FLAT_OUT: u32 = 600;
/// Ticks for which the computer is seen to think, before the rest is skipped.
const TICKS_OF_THOUGHT: u32 = 24;
/// A program that has read a hand control within so many frames is using it.
const HAND_IN_USE_FRAMES: u64 = 90;
/// A recording ends after so many frames without a byte.
const END_OF_TAKE_FRAMES: u32 = 600;

pub struct Session {
    pub machine: Machine,
    pub watcher: Watcher,
    is_authentic: bool,
    has_basic: bool,
    taps: [Taps; SOCKETS],
    /// For each hand control, how often it has been read and in which frame last.
    reads: [(u64, Option<u64>); SOCKETS],
    history: History,
    recorder: Recorder,
    takes: Vec<Take>,
    ticks_of_thought: u32,
}

impl Session {
    pub fn new(mut machine: Machine, is_authentic: bool, mixer: &Mixer) -> Self {
        mixer.connect(&mut machine);
        Self {
            has_basic: machine.firmware().has_basic(),
            machine,
            watcher: Watcher::default(),
            is_authentic,
            taps: Default::default(),
            reads: Default::default(),
            history: History::default(),
            recorder: Recorder::default(),
            takes: Vec::new(),
            ticks_of_thought: 0,
        }
    }

    /// Runs a sixtieth of a second of the user's time: one frame, or more until `deadline`.
    pub fn tick(
        &mut self,
        mut grips: [Grip; SOCKETS],
        fast_forward: bool,
        deadline: Instant,
        mixer: &mut Mixer,
    ) {
        self.history.tick(&self.machine, &self.watcher);
        self.ticks_of_thought = if self.watcher.phase() == Phase::Thinking {
            self.ticks_of_thought + 1
        } else {
            0
        };
        let mut frames = 0;
        loop {
            self.frame(&mut grips);
            frames += 1;
            let wanted = self
                .frames_wanted()
                .max(if fast_forward { BRISK } else { 1 });
            mixer.hear(&mut self.machine, wanted == 1);
            if frames >= wanted || Instant::now() >= deadline {
                // Scraps of sound a sixtieth of a second long are only a rattle.
                if wanted == FLAT_OUT {
                    mixer.hush();
                }
                return;
            }
        }
    }

    /// How many frames a tick should hold, for what is going on.
    fn frames_wanted(&self) -> u32 {
        let is_thinking = self.watcher.phase() == Phase::Thinking;
        if self.is_authentic {
            1
        } else if self.machine.is_loading() || (self.has_basic && self.machine.is_typing()) {
            FLAT_OUT
        } else if is_thinking && !self.machine.deck().is_playing() {
            if self.ticks_of_thought < TICKS_OF_THOUGHT {
                BRISK
            } else {
                FLAT_OUT
            }
        } else {
            1
        }
    }

    fn frame(&mut self, grips: &mut [Grip; SOCKETS]) {
        for (socket, (grip, taps)) in grips.iter_mut().zip(&mut self.taps).enumerate() {
            let pressed = std::mem::replace(&mut grip.pressed, Switches::empty());
            let switches = taps.update(pressed, grip.held, socket, &self.machine, &self.watcher);
            let hand = &mut self.machine.console_mut().controls_mut().hands[socket];
            (hand.switches, hand.knob) = (switches, grip.knob.unwrap_or(hand.knob));
        }
        self.machine.step();

        // The echo of a listing has the game's own words in it.
        if self.machine.is_loading() {
            self.watcher = Watcher::default();
        } else {
            self.watcher.observe(&self.machine);
        }
        match self.watcher.phase() {
            Phase::HumanTurn(_) => self.history.note_turn(&self.machine, &self.watcher),
            Phase::AskingPlayers => self.history.end_game(),
            _ => {}
        }
        let console = self.machine.console();
        for (socket, reads) in self.reads.iter_mut().enumerate() {
            if reads.0 != console.hand_reads(socket) {
                *reads = (console.hand_reads(socket), Some(console.frames()));
            }
        }
        self.recorder.listen(&mut self.machine);
        if self.recorder.quiet_frames() == END_OF_TAKE_FRAMES {
            self.end_take();
        }
    }

    /// Whether keys should work this hand control, rather than type.
    pub fn uses_hand(&self, socket: usize) -> bool {
        let now = self.machine.console().frames();
        match self.watcher.phase() {
            Phase::NoGame => self.reads[socket]
                .1
                .is_some_and(|frame| now.abs_diff(frame) < HAND_IN_USE_FRAMES),
            Phase::AskingPlayers | Phase::GameOver => false,
            _ => true,
        }
    }

    /// Goes back so many moments of the history. False if there are none.
    pub fn rewind(&mut self, moments: usize) -> bool {
        let moment = self.history.rewind(moments);
        self.go_back(moment)
    }

    /// Goes back to before the last human move. False if there is none.
    pub fn take_back(&mut self) -> bool {
        let moment = self.history.take_back(&self.watcher);
        self.go_back(moment)
    }

    fn go_back(&mut self, moment: Option<Moment>) -> bool {
        let Some(moment) = moment else { return false };
        self.end_take();
        moment.restore(&mut self.machine, &mut self.watcher);
        self.release_hands();
        true
    }

    /// Forgets taps that the program has yet to read.
    pub fn release_hands(&mut self) {
        self.taps = Default::default();
    }

    /// Ends whatever is being recorded.
    pub fn end_take(&mut self) {
        self.takes
            .extend(self.recorder.take().filter(Take::is_deliberate));
    }

    /// The recordings that have ended since the last call.
    pub fn finished_takes(&mut self) -> Vec<Take> {
        std::mem::take(&mut self.takes)
    }
}
