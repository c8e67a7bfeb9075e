//! The player: passes events to its parts, and carries out the actions that come of them.

use std::path::PathBuf;
use std::time::Duration;

use astrocade::FRAME_HZ;
use machine::{Choice, Setup};
use referee::Phase;

use crate::action::{Action, Errand, Keying, Navigation, Page, Purpose};
use crate::command::Command;
use crate::companion::Companion;
use crate::desk::Desk;
use crate::event::{Device, Event, Motion, PadEvent, Pointer};
use crate::history::TICKS_PER_MOMENT;
use crate::host::{Host, Request};
use crate::input::{Focus, Input};
use crate::keypad::Legends;
use crate::names::title_of;
use crate::narration::Narration;
use crate::obey::obey;
use crate::overlays::Overlays;
use crate::pointers::Pointers;
use crate::scene::Scene;
use crate::session::Session;
use crate::settings::{Change, Settings};
use crate::situation::Situation;
use crate::view::{Frame, View};
use crate::{keying, pages, prompts, staging};

/// Rewinding runs this many times as fast as playing.
const REWIND_SPEED: u32 = 3;
/// Ticks between two looks for a cartridge's question.
const GLANCE_TICKS: u64 = 15;

/// What a player starts with.
#[non_exhaustive]
pub struct Start {
    /// The ROMs.
    pub setup: Setup,
    /// The user's settings.
    pub settings: Settings,
    /// What is in the file that the user gave. Of several, the player asks which.
    pub choices: Vec<Choice>,
    /// Where that file is on the [`Disk`](crate::Disk), for the list of recent ones.
    pub file: Option<PathBuf>,
    /// Turns off every automatic speed-up.
    pub is_authentic: bool,
    /// Whether, with no `choices`, to go on with the game that was left unfinished.
    pub may_resume: bool,
}

impl Start {
    /// For the game that was left unfinished, or else for ours.
    pub fn new(setup: Setup, settings: Settings) -> Self {
        Self {
            setup,
            settings,
            choices: Vec::new(),
            file: None,
            is_authentic: false,
            may_resume: true,
        }
    }
}

/// Everything in the window or on the page.
pub struct Player {
    settings: Settings,
    session: Session,
    desk: Desk,
    input: Input,
    pointers: Pointers,
    overlays: Overlays,
    view: View,
    /// What the user touched last.
    device: Device,
    requests: Vec<Request>,
}

impl Player {
    /// Fails if the ROMs do not suit what is to be started.
    pub fn new(host: Box<dyn Host>, start: Start) -> Result<Self, machine::Error> {
        let mut desk = Desk::new(host, start.setup);
        let first = start.choices.first().map(Choice::media).transpose()?;
        let resumed =
            (first.is_none() && start.may_resume).then(|| desk.resume(start.is_authentic));
        let (is_resumed, session) = match resumed.flatten() {
            Some(session) => (true, session),
            None => (false, desk.begin(first, start.is_authentic)?),
        };
        if let Some(file) = &start.file {
            desk.recent.note(file, &mut *desk.host);
        }
        let roms = session.machine.describe_roms();
        desk.messages.log(format_args!("using {roms}"));
        let mut player = Self {
            settings: start.settings,
            session,
            desk,
            input: Input::default(),
            pointers: Pointers::default(),
            overlays: Overlays::default(),
            view: View::default(),
            device: Device::default(),
            requests: Vec::new(),
        };
        if is_resumed {
            let news = prompts::on_resuming(player.situation());
            player.desk.messages.report(news);
        }
        if start.choices.len() > 1 {
            player.act(Some(Page::Programs(start.choices, Purpose::Start).into()));
        }
        player.desk.flush_log();
        Ok(player)
    }

    /// Takes in what the user did.
    pub fn handle(&mut self, event: Event) {
        if let Some(device) = event.device() {
            self.device = device;
            self.pointers.leave();
        }
        let focus = Focus {
            settings: &self.settings,
            session: &self.session,
            overlays: &self.overlays,
        };
        let action = match event {
            Event::KeyDown {
                key,
                character,
                is_repeat,
            } => self.input.key_down(key, character, is_repeat, focus),
            Event::KeyUp(key) => return self.input.key_up(key, &self.settings),
            Event::Pad(id, event) => {
                let Some(socket) = self.input.controllers.socket_of(id) else {
                    return;
                };
                let (messages, number) = (&mut self.desk.messages, socket + 1);
                match &event {
                    PadEvent::Connected(name) => {
                        messages.note(format_args!("{name} is joystick {number}"));
                    }
                    PadEvent::Disconnected => {
                        messages.note(format_args!("Joystick {number} was unplugged"));
                    }
                    _ => {}
                }
                self.input.pad(socket, &event, focus)
            }
            Event::Pointer(pointer, motion, at) => self.point(pointer, motion, at),
            Event::Wheel(rows) => Some(self.pointers.turn_wheel(rows)),
            Event::RightClick => Some(Action::Do(Command::Menu)),
            Event::FocusLost => {
                self.pointers.release_all();
                return self.input.release_all();
            }
            Event::Paste(text) => Some(Keying::Paste(text).into()),
            Event::Command(command) => Some(Action::Do(command)),
            Event::FullScreen(is_on) => Some(Action::Change(Change::FullScreen(is_on))),
            Event::Dropped(path) => Some(Errand::OpenFile(path, Purpose::Use).into()),
            Event::Changed(path) => Some(Errand::OpenFile(path, Purpose::Reload).into()),
            Event::Open(items) => Some(Errand::Open(items, Purpose::Use).into()),
            Event::Run(items) => Some(Errand::Open(items, Purpose::Start).into()),
            Event::Note(text) => return self.desk.messages.note(text),
            Event::Warning(text) => return self.desk.messages.warn(text),
        };
        self.act(action);
    }

    fn point(&mut self, pointer: Pointer, motion: Motion, at: (f32, f32)) -> Option<Action> {
        let action = self
            .pointers
            .handle(pointer, motion, at, self.view.layout());
        let controllers = &mut self.input.controllers;
        controllers.touch(self.pointers.switches(), &self.settings);
        if let Some(turn) = self.pointers.knob() {
            controllers.set_knob(turn);
        }
        action
    }

    /// Runs a sixtieth of a second, and returns its sound. Running ahead stops at `deadline`, on
    /// the host's clock.
    pub fn tick(&mut self, deadline: Duration) -> &[i16] {
        self.desk.messages.tick();
        let read = self.desk.finish_reading();
        self.act(read);
        let repeat = self.input.tick(&mut self.session);
        self.act(repeat);
        // The pen's socket is the tape box's clock, so a click would spoil a load.
        let machine = &mut self.session.machine;
        let pen = self
            .pointers
            .pen(self.view.layout())
            .filter(|_| !machine.is_loading());
        machine.console_mut().set_light_pen(pen);

        let grips = self.input.controllers.take_grips(&self.settings);
        if self.is_holding(Command::Rewind) {
            if self.input.is_due((TICKS_PER_MOMENT / REWIND_SPEED).into()) {
                self.session.rewind(1);
            }
        } else if !self.overlays.is_modal() && !self.overlays.is_paused {
            let (fast_forward, host) = (self.is_holding(Command::FastForward), &self.desk.host);
            self.session
                .tick(grips, fast_forward, || host.now() < deadline);
        }
        self.follow_game();
        self.desk.look_after(&mut self.session);
        self.session.sound.finish(self.settings.play.volume)
    }

    fn is_holding(&self, command: Command) -> bool {
        !self.overlays.is_modal() && self.input.controllers.is_holding(command, &self.settings)
    }

    /// Responds to what the program has done.
    fn follow_game(&mut self) {
        let session = &mut self.session;
        let complaint = session
            .companion
            .as_mut()
            .and_then(Companion::take_complaint);
        if let Some(complaint) = complaint.filter(|_| self.settings.play.referee) {
            self.desk
                .messages
                .warn(format_args!("Referee: {complaint}"));
        }
        let turn = session.othello().and_then(Companion::turn);
        self.overlays.hint.take_if(|hint| Some(hint.game) != turn);

        // A cartridge asks through the system ROM, and the companion knows only O-Jello's question.
        let has_pad = self.input.controllers.has_pad();
        let is_asking = match session.legends {
            Legends::Basic => has_pad && session.phase() == Phase::AskingPlayers,
            _ if !has_pad && self.device != Device::Touch => false,
            _ if self.input.is_due(GLANCE_TICKS) => session.machine.shows("OF PLAYERS"),
            Legends::Calculator => return,
        };
        self.overlays.follow_question(is_asking, session.legends);
    }

    fn situation(&self) -> Situation<'_> {
        Situation {
            session: &self.session,
            desk: &self.desk,
            settings: &self.settings,
            device: self.device,
        }
    }

    /// Carries out an action, and those that follow from it.
    fn act(&mut self, mut next: Option<Action>) {
        while let Some(action) = next.take() {
            let took_pad = self.overlays.takes_pad();
            let is_navigation = matches!(action, Action::Overlay(_));
            next = self.perform(action);
            if !is_navigation {
                next = next.or_else(|| self.navigate(Navigation::Refresh));
            }
            if took_pad != self.overlays.takes_pad() {
                self.input.controllers.withhold(&self.settings);
            }
        }
    }

    fn navigate(&mut self, navigation: Navigation) -> Option<Action> {
        let now = Situation {
            session: &self.session,
            desk: &self.desk,
            settings: &self.settings,
            device: self.device,
        };
        self.overlays
            .navigate(navigation, &|page| pages::contents(page, now))
    }

    fn perform(&mut self, action: Action) -> Option<Action> {
        let session = &mut self.session;
        match action {
            Action::Do(command) => match self.situation().obstacle(command) {
                Some(obstacle) => self.desk.messages.note(obstacle),
                None => {
                    return obey(
                        command,
                        &mut self.session,
                        &mut self.desk,
                        &mut self.overlays,
                        &self.settings,
                    );
                }
            },
            Action::Change(change) => {
                if let Err(error) = self.settings.change(change, &mut *self.desk.host) {
                    self.desk
                        .messages
                        .warn(format_args!("The settings were not saved: {error}"));
                }
                return matches!(change, Change::Bind(..)).then_some(Navigation::Back.into());
            }
            Action::Ask(request) => self.requests.push(request),
            Action::Overlay(navigation) => return self.navigate(navigation),
            Action::Desk(errand) => {
                self.overlays.make_way_for(&errand);
                return self.desk.run(errand, session);
            }
            Action::Console(keys) => keying::perform(keys, session, &mut self.desk.messages),
            Action::Play(choice) => session.companion.as_mut()?.play(choice),
            Action::PlayAgain => session.play_again(),
            Action::Seek(share) => {
                let seconds = session.machine.deck().tape()?.seconds();
                session
                    .machine
                    .seek_tape(f64::from(share.clamp(0.0, 1.0)) * seconds);
            }
            Action::RewindTenSeconds => {
                session.rewind((10.0 * FRAME_HZ) as usize / TICKS_PER_MOMENT as usize);
            }
            Action::ToggleStick => self.overlays.toggle_stick(self.device),
            Action::Dismiss => self.desk.messages.dismiss(),
        }
        None
    }

    fn scene(&self) -> Scene {
        let held = [Command::Rewind, Command::FastForward]
            .into_iter()
            .find(|&it| self.is_holding(it));
        let hover = self.pointers.hover(self.view.layout());
        staging::scene(
            self.situation(),
            &self.overlays,
            &self.input.controllers,
            held,
            hover,
        )
    }

    /// Whether [`Player::draw`] would draw anything new, at the same size.
    pub fn looks_different(&self) -> bool {
        !self
            .view
            .shows(self.session.machine.picture(), &self.scene())
    }

    /// The frame, at a size in pixels, of which `scale` make one of a desktop's.
    pub fn draw(&mut self, width: u32, height: u32, scale: f32) -> Frame<'_> {
        let scene = self.scene();
        let changed = self.view.draw(
            (width, height, scale),
            self.session.machine.picture(),
            scene,
        );
        if let Some(menu) = self.overlays.menu_mut() {
            menu.visible = self.view.layout().rows.clone();
        }
        Frame {
            rgba: self.view.rgba(),
            changed,
        }
    }

    /// Where something was drawn last: a square, a button, a row or a key by its label, or the
    /// `stick`, `trigger`, `knob`, `timeline` or `graph`.
    pub fn place_of(&self, label: &str) -> Option<(f32, f32)> {
        self.view.layout().place_of(label)
    }

    /// What the host is to do, each thing once.
    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    /// A title for the window, with the state of any game of Othello.
    pub fn title(&self) -> String {
        format!(
            "astrojello: {}{}",
            title_of(&self.session.machine),
            staging::standing(&self.session)
        )
    }

    /// The text on the console's screen, a line per row.
    pub fn screen_text(&self) -> String {
        self.session.machine.text()
    }

    /// What is around the picture, in words.
    pub fn narration(&self) -> Narration {
        Narration::of(&self.scene())
    }

    /// The settings as they are now.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Gives crash reports the labels of the program that is running, or is about to.
    pub fn set_symbols(&mut self, symbols: debugger::Symbols) {
        self.session.set_symbols(symbols);
    }

    /// Makes sound for a new device.
    pub fn set_sample_rate(&mut self, rate: u32) {
        self.session.set_sample_rate(rate);
    }

    /// Saves the game now, for the next start to go on from.
    pub fn keep(&mut self) {
        self.desk.keep(&self.session);
        self.desk.flush_log();
    }

    /// Saves the game, and whatever is still being recorded.
    pub fn close(&mut self) {
        self.session.saving.end();
        self.desk.look_after(&mut self.session);
        self.keep();
    }
}
