//! The running machine in the user's time: at its own speed, running ahead, or going back.

mod crashes;
mod hands;
mod history;
mod pace;
mod recording;
mod scribe;
mod sound;
mod typing;

use std::rc::Rc;

use astrocade::{Controls, Switches};
use machine::Machine;

use crate::input::{HandInput, SOCKETS};
use crashes::Crashes;
pub use hands::Hands;
pub use history::TICKS_PER_MOMENT;
use history::{History, Moment};
pub use pace::Pace;
use recording::Recording;
pub use scribe::{Passage, Scribe, ScriptFile, Scripted, Stage};
pub use sound::TickSound;
pub use typing::Typing;

/// Ticks between two looks at a program that is reading no stick, in case it has stopped.
const GLANCE_TICKS: u32 = 30;

/// How fast the console runs, in frames to a tick.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Speed {
    Normal = 1,
    Quick = 4,
    FastForward = 8,
    /// As fast as the host can.
    FlatOut = 600,
}

/// Someone who knows one game, watches for it in the picture, and helps to play it. It goes back in
/// time with the machine.
pub trait Companion: Scripted + Default {
    /// What a socket should show in the coming frame, if its game is reading that.
    fn steer(&mut self, socket: usize, input: HandInput, machine: &Machine) -> Option<Switches>;

    /// Takes in the frame that has just run.
    fn observe(&mut self, machine: &Machine);

    /// Looks whether its game has been halted, which is too slow for every frame.
    fn look_for_halt(&mut self, machine: &Machine);

    /// Forgets stick movements that the program has yet to read.
    fn let_go(&mut self);

    /// Whether its game is on the screen.
    fn is_present(&self) -> bool;

    /// How fast to run for what its game is doing.
    fn speed(&self) -> Speed;
}

pub struct Session<C: Companion> {
    pub machine: Machine,
    pub companion: C,
    pub hands: Hands,
    pub typing: Typing,
    pub sound: TickSound,
    pub recording: Recording,
    pub crashes: Crashes,
    /// While a script is being recorded.
    pub scribe: Option<Scribe<C>>,
    /// What is running.
    pub name: String,
    /// How often the user has typed at the console, and worked it otherwise, outside the
    /// companion's game.
    pub keys: u64,
    pub inputs: u64,
    /// Whether nothing is sped up unasked.
    pub is_authentic: bool,
    /// The machine as it first was, for its ROMs.
    origin: Rc<Machine>,
    history: History<C>,
    ticks: u32,
}

impl<C: Companion> Session<C> {
    pub fn new(machine: Machine, is_authentic: bool) -> Self {
        let mut session = Self {
            origin: Rc::new(machine.clone()),
            machine,
            companion: C::default(),
            hands: Hands::default(),
            typing: Typing::default(),
            sound: TickSound::default(),
            recording: Recording::default(),
            crashes: Crashes::default(),
            scribe: None,
            name: String::new(),
            keys: 0,
            inputs: 0,
            is_authentic,
            history: History::default(),
            ticks: 0,
        };
        session.take_up(session.origin.clone());
        session
    }

    /// Replaces the machine. Rewinding brings the old one back.
    pub fn switch_to(&mut self, machine: Machine) {
        self.remember();
        self.take_up(Rc::new(machine));
    }

    /// Counts what runs from now on as something else than what ran before.
    pub fn split(&mut self) {
        self.origin = Rc::new(self.machine.clone());
    }

    fn take_up(&mut self, origin: Rc<Machine>) {
        self.machine = Machine::clone(&origin);
        (self.origin, self.companion) = (origin, C::default());
        self.hands = Hands::default();
        self.typing.suit(&self.machine);
        self.sound.connect(&mut self.machine);
        self.crashes.restart();
        self.interrupt();
    }

    /// Ends what was under way for a machine that is no longer where it was.
    pub fn interrupt(&mut self) {
        self.recording.end();
        self.typing.keyboard.forget_line();
        self.hands.let_go();
        self.companion.let_go();
    }

    pub fn set_sample_rate(&mut self, rate: u32) {
        self.sound = TickSound::new(rate);
        self.sound.connect(&mut self.machine);
    }

    /// Runs a tick: one frame, or more while there `is_time`.
    pub fn tick(
        &mut self,
        mut hands: [HandInput; SOCKETS],
        least: Speed,
        is_time: impl Fn() -> bool,
    ) {
        self.update_script();
        if self.ticks.is_multiple_of(TICKS_PER_MOMENT) {
            self.remember();
        }
        self.ticks = self.ticks.wrapping_add(1);
        if self.typing.tick(&mut self.machine) || hands.iter().any(|it| !it.pressed.is_empty()) {
            self.inputs += u64::from(self.is_users_own());
        }
        let is_stick_read = (0..2).any(|socket| self.hands.is_read(socket, &self.machine));
        if self.ticks.is_multiple_of(GLANCE_TICKS) && !is_stick_read {
            self.companion.look_for_halt(&self.machine);
        }
        for frames in 1.. {
            self.frame(&mut hands);
            let speed = self.speed().max(least);
            self.sound.hear(&mut self.machine, speed == Speed::Normal);
            if frames >= speed as u32 || !is_time() {
                // Scraps of sound a sixtieth of a second long are only a rattle.
                if speed == Speed::FlatOut {
                    self.sound.hush();
                }
                return;
            }
        }
    }

    fn speed(&self) -> Speed {
        if self.is_authentic {
            Speed::Normal
        } else if self.machine.may_run_ahead() || self.typing.is_hurried() {
            Speed::FlatOut
        } else if self.machine.deck().is_playing() {
            Speed::Normal
        } else {
            self.companion.speed()
        }
    }

    fn frame(&mut self, hands: &mut [HandInput; SOCKETS]) {
        for (socket, input) in hands.iter_mut().enumerate() {
            let steered = self.companion.steer(socket, *input, &self.machine);
            self.hands.set(socket, *input, steered, &mut self.machine);
            input.pressed = Switches::empty();
        }
        let mut controls = Controls::default();
        self.machine.step_with(|console| {
            controls = *console.controls();
            console.run_frame();
        });
        let has_crashed = self.crashes.observe(&self.machine);
        self.companion.observe(&self.machine);
        if let Some(scribe) = &mut self.scribe {
            scribe.observe(
                controls,
                has_crashed,
                &mut self.machine,
                &mut self.companion,
            );
        }
        self.typing.follow_paste(&mut self.machine);
        self.hands.observe(&self.machine);
        self.recording.listen(&mut self.machine);
    }

    /// Has a script that is being recorded take in what was done since the last frame.
    pub fn update_script(&mut self) {
        if let Some(scribe) = &mut self.scribe {
            scribe.catch_up(&mut self.machine, &mut self.companion);
        }
    }

    /// Whether what is done at the console now is the user's own work, and no move in a game.
    fn is_users_own(&self) -> bool {
        !self.companion.is_present() && !self.machine.is_loading()
    }

    /// Notes that the user is typing.
    pub fn note_key(&mut self) {
        self.companion.look_for_halt(&self.machine);
        self.keys += u64::from(self.is_users_own());
    }

    /// Whether BASIC is waiting for a command.
    pub fn is_at_prompt(&self) -> bool {
        self.machine.dialect().is_some()
            && !self.machine.is_loading()
            && self.machine.is_at_prompt()
    }

    fn remember(&mut self) {
        self.update_script();
        self.history.push(Moment {
            origin: self.origin.clone(),
            snapshot: self.machine.snapshot(),
            companion: self.companion.clone(),
            name: self.name.clone(),
            keys: self.keys,
            inputs: self.inputs,
            script: self.scribe.as_ref().map(Scribe::place),
        });
    }

    /// Goes back so many moments of the history, or as far as it reaches. Says whether that is into
    /// something that ran before.
    pub fn rewind(&mut self, moments: usize) -> bool {
        let Some(moment) = self.history.rewind(moments) else {
            return false;
        };
        let is_another = !Rc::ptr_eq(&self.origin, &moment.origin);
        if is_another {
            self.take_up(moment.origin);
            self.name = moment.name;
            self.machine.drain_notices();
        }
        self.machine.restore(&moment.snapshot);
        (self.companion, self.keys, self.inputs) = (moment.companion, moment.keys, moment.inputs);
        if let Some((scribe, place)) = self.scribe.as_mut().zip(moment.script) {
            scribe.rewind(place, &self.machine);
        }
        self.interrupt();
        is_another
    }
}
