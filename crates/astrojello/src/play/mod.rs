//! Playing, without any device: events go in; a picture and sound come out.

mod actions;
mod command;
mod controllers;
mod files;
mod history;
mod input;
mod keypad;
mod menu;
mod messages;
mod mixer;
mod scene;
mod session;
mod settings;
#[cfg(test)]
mod tests;
mod typing;
mod view;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use harness::referee::Phase;
use harness::{Choice, Machine};
use othello::Square;

pub use controllers::PadEvent;
pub use input::Event;
pub use settings::{Renderer, Settings};
pub use view::{ASPECT, Canvas};

use crate::commands::{MachineArgs, tell};
use command::Command;
use controllers::Controllers;
use files::{Folders, Opening};
use keypad::{Keypad, Legends};
use menu::{Menu, Page};
use messages::Messages;
use mixer::Mixer;
use scene::Scene;
use session::Session;
use view::Layout;

/// Rewinding runs this many times as fast as playing.
const REWIND_SPEED: u32 = 3;

/// Everything in the window.
pub struct App {
    options: MachineArgs,
    settings: Settings,
    folders: Folders,
    session: Session,
    mixer: Mixer,
    controllers: Controllers,
    input: input::State,
    legends: Legends,
    /// The open menus, the visible one last. The game waits while there is one.
    menus: Vec<Menu>,
    keypad: Option<Keypad>,
    messages: Messages,
    opening: Option<Opening>,
    /// The hinted square, and the turn that it is for.
    hint: Option<(Square, u32)>,
    /// The game's phase, and the tick since which it has been in it.
    phase: (Phase, u64),
    is_asking_players: bool,
    is_paused: bool,
    wants_to_quit: bool,
    ticks: u64,
    /// What was drawn last, and where.
    drawn: Option<(Scene, Vec<u8>)>,
    layout: Layout,
}

impl App {
    /// Starts on one of `choices`, or asks which, or with none on what the options say.
    pub fn new(
        options: MachineArgs,
        choices: Vec<Choice>,
        settings: Settings,
        data: Option<PathBuf>,
    ) -> Result<Self> {
        let mixer = Mixer::default();
        let machine = options.start(options.choose(&choices)?)?;
        let must_ask = choices.len() > 1 && options.program.is_none();
        let mut app = Self {
            session: Session::new(machine, options.authentic, &mixer),
            options,
            settings,
            folders: Folders::new(data),
            mixer,
            controllers: Controllers::default(),
            input: input::State::default(),
            legends: Legends::Basic,
            menus: Vec::new(),
            keypad: None,
            messages: Messages::default(),
            opening: None,
            hint: None,
            phase: (Phase::NoGame, 0),
            is_asking_players: false,
            is_paused: false,
            wants_to_quit: false,
            ticks: 0,
            drawn: None,
            layout: Layout::default(),
        };
        app.introduce();
        app.messages.note(scene::first_hint(&app.settings));
        if must_ask {
            app.open_menu(Page::Programs {
                choices,
                is_at_start: true,
            });
        }
        Ok(app)
    }

    /// Replaces the machine.
    fn switch_to(&mut self, machine: Machine) {
        self.session.end_take();
        self.save_takes();
        self.session = Session::new(machine, self.options.authentic, &self.mixer);
        self.introduce();
    }

    fn introduce(&mut self) {
        let machine = &self.session.machine;
        let firmware = machine.firmware();
        let has_basic = firmware.has_basic() || machine.deck().tape().is_some();
        self.legends = if has_basic {
            Legends::Basic
        } else {
            Legends::Calculator
        };
        (self.keypad, self.hint, self.is_paused) = (None, None, false);
        self.input.forget_line();
        if let Some(tape) = machine.deck().tape() {
            self.messages.note(files::short_name(tape.name()));
        }
        tell(format_args!("using {}", firmware.describe()));
        self.messages.note(format!("Using {}", firmware.describe()));
    }

    /// Runs a sixtieth of a second, and returns its sound. Running ahead stops at `deadline`.
    pub fn tick(&mut self, deadline: Instant) -> &[i16] {
        self.ticks += 1;
        self.messages.tick();
        self.finish_opening();
        self.tick_input();
        let grips = self.controllers.take_grips(&self.settings);
        if self.is_holding(Command::Rewind) {
            if self
                .ticks
                .is_multiple_of((history::TICKS_PER_MOMENT / REWIND_SPEED).into())
            {
                self.rewind(1);
            }
        } else if self.menus.is_empty() && !self.is_paused {
            let fast_forward = self.is_holding(Command::FastForward);
            self.session
                .tick(grips, fast_forward, deadline, &mut self.mixer);
        }
        self.follow_game();
        self.save_takes();
        self.mixer.finish(self.settings.play.volume)
    }

    fn is_holding(&self, command: Command) -> bool {
        self.menus.is_empty() && self.controllers.is_holding(command, &self.settings)
    }

    /// Responds to what the machine has done.
    fn follow_game(&mut self) {
        self.messages
            .warn_of_all(self.session.machine.take_notices());
        let watcher = &mut self.session.watcher;
        if let Some(complaint) = watcher
            .take_complaint()
            .filter(|_| self.settings.play.referee)
        {
            self.messages.warn(format!("Referee: {complaint}"));
        }
        self.hint.take_if(|hint| hint.1 != watcher.turns_played());
        if watcher.phase() != self.phase.0 {
            self.phase = (watcher.phase(), self.ticks);
            if self.phase.0 == Phase::GameOver {
                self.messages.note("Pull the trigger to play again");
            }
        }

        // A cartridge asks through the system ROM, and the watcher knows only O-Jello's question.
        let is_asking = match self.legends {
            _ if !self.controllers.has_pad() => false,
            Legends::Basic => self.phase.0 == Phase::AskingPlayers,
            Legends::Calculator if self.ticks.is_multiple_of(15) => {
                self.session.machine.shows("OF PLAYERS")
            }
            Legends::Calculator => self.is_asking_players,
        };
        if is_asking != std::mem::replace(&mut self.is_asking_players, is_asking) {
            if is_asking {
                self.keypad = Some(Keypad::new(self.legends, true));
            } else {
                self.keypad.take_if(|keypad| keypad.is_prompted);
            }
        }
    }

    fn save_takes(&mut self) {
        for take in self.session.finished_takes() {
            let saved = self
                .folders
                .create("tapes", "saved", "wav", |path| take.write(path));
            self.messages
                .report(saved.map(|path| format!("Recorded to {}", path.display())));
        }
    }

    /// Whether [`App::draw`] would draw anything new.
    pub fn looks_different(&self) -> bool {
        let picture = self.session.machine.picture().full();
        self.drawn
            .as_ref()
            .is_none_or(|drawn| drawn.1 != picture || drawn.0 != self.scene())
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        let (scene, picture) = (self.scene(), self.session.machine.picture());
        self.layout = view::draw(canvas, picture, &scene);
        self.drawn = Some((scene, picture.full().to_vec()));
    }

    pub fn title(&self) -> String {
        match self.session.machine.deck().tape() {
            Some(tape) => format!("astrojello: {}", files::short_name(tape.name())),
            None => "astrojello".to_owned(),
        }
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Makes sound for a new device.
    pub fn set_sample_rate(&mut self, rate: u32) {
        self.mixer = Mixer::new(rate);
        self.mixer.connect(&mut self.session.machine);
    }

    pub fn wants_to_quit(&self) -> bool {
        self.wants_to_quit
    }

    /// Writes out what is still being recorded.
    pub fn close(&mut self) {
        self.session.end_take();
        self.save_takes();
    }
}
