//! The content that was loaded, running.

use std::path::Path;

use machine::{Machine, SaveState, Tape};
use player::Lockstep;

use crate::content::Content;
use crate::{Error, Input, Options, state, video};

/// Where the screen's memory is on the console's bus.
const RAM_START: u16 = 0x4000;

/// What a run gives.
#[derive(Clone, Default, PartialEq)]
pub struct Output {
    /// XRGB8888, in rows from the top.
    pub pixels: Vec<u32>,
    /// How many of them are in a row.
    pub width: usize,
    /// Left and right, at [`Lockstep::SAMPLE_RATE`].
    pub samples: Vec<[i16; 2]>,
    /// What the user should be told.
    pub messages: Vec<String>,
}

/// A content, running.
pub struct Game {
    /// All but the one for loading take effect at the next [`Game::restart`].
    pub options: Options,
    content: Content,
    lockstep: Lockstep,
    /// The first part of every state.
    origin: Vec<u8>,
    state_size: usize,
    last_input: Input,
}

impl Game {
    /// Starts a recording, a listing, a cartridge or a zip of them; with no file, our game.
    pub fn load(
        path: Option<&Path>,
        system_folder: Option<&Path>,
        options: Options,
    ) -> Result<Self, Error> {
        let content = Content::open(path, system_folder)?;
        let machine = content.start(options)?;
        let origin = origin_of(&machine);
        let program = machine.deck().tape().and_then(Tape::bytes);
        Ok(Self {
            options,
            content,
            state_size: state::size(&origin, program.map_or(0, |bytes| bytes.len())),
            lockstep: Lockstep::new(machine),
            origin,
            last_input: Input::default(),
        })
    }

    /// Switches off and on again, since RESET alone would lose a tape's program.
    pub fn restart(&mut self) -> Result<(), Error> {
        let machine = self.content.start(self.options)?;
        self.switch_to(origin_of(&machine), machine)
    }

    fn switch_to(&mut self, origin: Vec<u8>, machine: Machine) -> Result<(), Error> {
        if !state::has_room(self.state_size, &origin) {
            return Err(Error::NoRoom);
        }
        (self.origin, self.lockstep) = (origin, Lockstep::new(machine));
        Ok(())
    }

    /// Runs for one of the frontend's frames.
    pub fn run(&mut self, input: Input, output: &mut Output) {
        let events = input.events_since(&self.last_input);
        self.last_input = input;
        let sound = self.lockstep.tick(events, self.options.is_authentic);
        output.samples.clear();
        output.samples.extend(sound.iter().map(|&it| [it; 2]));
        output.width = video::draw(&mut self.lockstep, &mut output.pixels);
        let notices = self.lockstep.machine_mut().drain_notices();
        output.messages = notices.iter().map(ToString::to_string).collect();
    }

    /// The machine.
    pub fn machine(&self) -> &Machine {
        self.lockstep.machine()
    }

    /// Changes a byte of the screen's memory, as a cheat does.
    pub fn poke(&mut self, offset: u16, value: u8) {
        (self.lockstep.machine_mut().console_mut()).poke(RAM_START + offset, value);
    }

    /// The bytes in a state. It never changes.
    pub fn state_size(&self) -> usize {
        self.state_size
    }

    /// Writes a state into a buffer of at least that size.
    pub fn save(&self, buffer: &mut [u8]) -> Result<(), Error> {
        if buffer.len() < self.state_size {
            return Err(Error::NoRoom);
        }
        let controls = (&self.last_input, self.lockstep.state());
        state::write(buffer, &self.origin, self.machine().snapshot(), controls)
    }

    /// Goes on from a state. One that is refused changes nothing.
    pub fn restore(&mut self, state: &[u8]) -> Result<(), Error> {
        let mut state = state::read(state)?;
        if state.origin != self.origin {
            let origin = SaveState::from_bytes("this state", state.origin)?;
            self.switch_to(state.origin.to_vec(), self.content.resume(&origin)?)?;
        }
        (state.snapshot).swap_tape(self.machine().deck().tape().cloned());
        let (input, controls) = state.controls;
        self.lockstep.restore(&state.snapshot, controls);
        self.last_input = input;
        Ok(())
    }
}

/// It names no folder, as a state is sent to the other players.
fn origin_of(machine: &Machine) -> Vec<u8> {
    let mut state = SaveState::of(machine);
    state.forget_origin();
    state.to_bytes()
}
