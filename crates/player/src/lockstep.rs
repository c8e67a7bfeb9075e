//! A player for a host that has menus, storage and a way back in time of its own.

use astrocade::{SoundTail, Switches};
use machine::{Machine, Snapshot};
use serde::{Deserialize, Serialize};

use crate::input::{
    Command, Controllers, Event, KeypadButton, KeypadLayout, PadEvent, SOCKETS, ScreenKeypad,
    bound_to, calculator_key,
};
use crate::library::Settings;
use crate::othello::Othello;
use crate::session::{Companion, Hands, Speed, TickSound, Typing};
use crate::view::KeypadImage;

/// The frames in a tick that runs flat out, since there is no clock to ask.
const MOST_FRAMES: u32 = 32;
/// Ticks between two looks for a cartridge's question, or for a game that has been halted.
const GLANCE_TICKS: u32 = 15;

/// A machine, four pads, a keyboard and the on-screen keypad, with the default settings. What a
/// tick gives depends only on the machine's [`Snapshot`], the [`LockstepState`] and the events.
pub struct Lockstep {
    machine: Machine,
    state: LockstepState,
    keypad_image: KeypadImage,
}

/// All that lies between the user and a [`Lockstep`]'s machine. With the default, nothing is held
/// or under way, and a game of Othello is taken up from the picture.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct LockstepState {
    controllers: Controllers,
    hands: Hands,
    typing: Typing,
    companion: Othello,
    keypad: Option<ScreenKeypad>,
    is_asking: bool,
    sound: TickSound,
    sound_tail: SoundTail,
    ticks: u32,
}

impl Lockstep {
    /// Samples in a second.
    pub const SAMPLE_RATE: u32 = TickSound::DEFAULT_RATE;

    /// Takes over a machine.
    pub fn new(machine: Machine) -> Self {
        let mut state = LockstepState::default();
        state.controllers.mapping = Settings::default().mapping();
        let mut lockstep = Self {
            machine,
            state,
            keypad_image: KeypadImage::default(),
        };
        lockstep.connect();
        lockstep
    }

    /// Goes on from another moment of its machine.
    pub fn restore(&mut self, snapshot: &Snapshot, mut state: LockstepState) {
        self.machine.restore(snapshot);
        state.controllers.mapping = std::mem::take(&mut self.state.controllers.mapping);
        self.state = state;
        self.connect();
    }

    fn connect(&mut self) {
        let state = &mut self.state;
        state.sound.connect(&mut self.machine);
        if !state.controllers.has_pad() {
            state.typing.suit(&self.machine);
            for socket in 0..SOCKETS {
                state.controllers.socket_of(socket);
            }
        }
    }

    /// The machine.
    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    /// The machine, for its notices and its memory.
    pub fn machine_mut(&mut self) -> &mut Machine {
        &mut self.machine
    }

    /// What goes with the machine's snapshot.
    pub fn state(&self) -> &LockstepState {
        &self.state
    }

    /// Whether the on-screen keypad is open.
    pub fn shows_keypad(&self) -> bool {
        self.state.keypad.is_some()
    }

    /// That keypad at a size, or else nothing: red, green, blue and alpha, premultiplied.
    pub fn keypad(&mut self, width: u32, height: u32) -> &[u8] {
        match &self.state.keypad {
            Some(keypad) => self.keypad_image.draw(keypad, width, height),
            None => &[],
        }
    }

    /// Runs a tick, and gives its sound. Pads are numbered by their sockets, and a key that stays
    /// down repeats in every tick. If it `is_authentic`, a tick is always one frame.
    pub fn tick(&mut self, events: Vec<Event>, is_authentic: bool) -> &[i16] {
        // The picture is read below, and must be the one that a restored machine would have.
        self.machine.restore(&self.machine.snapshot());
        (self.machine.console_mut()).set_sound_tail(&self.state.sound_tail);
        let took_pad = self.state.keypad.is_some();
        for event in events {
            self.handle(event);
        }
        self.follow_program();
        if took_pad != self.state.keypad.is_some() {
            self.state.controllers.withhold();
        }
        if let Some((direction, keypad)) =
            (self.state.controllers.repeat()).zip(self.state.keypad.as_mut())
        {
            keypad.steer(direction);
        }
        self.run_frames(if is_authentic { 1 } else { MOST_FRAMES });
        self.state.sound_tail = self.machine.console().sound_tail();
        self.state.sound.finish(100)
    }

    fn run_frames(&mut self, most: u32) {
        let Self { machine, state, .. } = self;
        let mut inputs = state.controllers.take_hands();
        state.typing.tick(machine);
        for frames in 1..=most {
            for (socket, input) in inputs.iter_mut().enumerate() {
                let steered = state.companion.steer(socket, *input, machine);
                state.hands.set(socket, *input, steered, machine);
                input.pressed = Switches::empty();
            }
            machine.step();
            state.companion.follow(machine);
            state.hands.observe(machine);
            // The cassette is not heard, as the place in its recording is in no state.
            state.sound.hear(machine, false);
            let speed = if machine.may_run_ahead() {
                Speed::FlatOut
            } else {
                state.companion.speed()
            };
            if frames == MOST_FRAMES {
                state.sound.hush();
            } else if frames >= speed as u32 {
                break;
            }
        }
    }

    /// Opens the keypad for the console's menu or a question, and closes it when that has gone.
    fn follow_program(&mut self) {
        let Self { machine, state, .. } = self;
        state.ticks = state.ticks.wrapping_add(1);
        let is_glance = state.ticks.is_multiple_of(GLANCE_TICKS);
        if is_glance && !(0..2).any(|socket| state.hands.is_read(socket, machine)) {
            state.companion.look_for_halt(machine);
        }
        let is_asking = match state.typing.layout {
            KeypadLayout::Basic => state.companion.is_asking(),
            KeypadLayout::Calculator if is_glance => {
                machine.dialogue().is_some() && !machine.is_typing()
                    || Othello::asks_for_players(machine)
            }
            KeypadLayout::Calculator => state.is_asking,
        };
        match (
            std::mem::replace(&mut state.is_asking, is_asking),
            is_asking,
        ) {
            (false, true) => state.keypad = Some(ScreenKeypad::new(state.typing.layout, true)),
            (true, false) => drop(state.keypad.take_if(|keypad| keypad.is_prompted)),
            _ => {}
        }
    }

    fn handle(&mut self, event: Event) {
        match event {
            Event::Pad(socket, event) => self.pad(socket, &event),
            Event::KeyDown {
                character: Some(character),
                is_repeat,
                ..
            } => self.type_character(character, is_repeat),
            _ => {}
        }
    }

    fn pad(&mut self, socket: usize, event: &PadEvent) {
        let Self { machine, state, .. } = self;
        let closed = state.controllers.move_pad(socket, event);
        let is_trigger = closed.contains(Switches::TRIGGER);
        let commands = &state.controllers.mapping.pad.commands;
        if let PadEvent::Button(button, true) = *event
            && bound_to(commands, button) == Some(Command::Keypad)
        {
            let keypad = ScreenKeypad::new(state.typing.layout, false);
            state.keypad = state.keypad.is_none().then_some(keypad);
            return;
        }
        match &mut state.keypad {
            Some(_) if is_trigger => self.press_selected(),
            Some(keypad) if !closed.is_empty() => keypad.steer(closed),
            None if is_trigger && state.companion.take_trigger(machine) => {}
            _ => return,
        }
        self.state.controllers.withhold();
    }

    fn press_selected(&mut self) {
        let Self { machine, state, .. } = self;
        let Some(keypad) = &mut state.keypad else {
            return;
        };
        match keypad.selected() {
            // It would land in the middle of a tape's lines.
            KeypadButton::Key(_) if machine.is_loading() => {}
            KeypadButton::Key(key) => state.typing.press(&keypad.press(key), machine),
            KeypadButton::SwitchLayout => {
                state.typing.follow_layout(keypad.switch_layout(), machine);
            }
            KeypadButton::Close => state.keypad = None,
        }
    }

    fn type_character(&mut self, character: char, is_repeat: bool) {
        let Self { machine, state, .. } = self;
        if state.typing.layout == KeypadLayout::Calculator {
            if let Some(key) = calculator_key(character) {
                state.typing.hold(key, None);
            }
        } else if !(is_repeat || machine.is_loading() || state.companion.is_deaf_to_keys(machine)) {
            state.typing.keyboard.type_character(character, machine);
        }
    }
}
