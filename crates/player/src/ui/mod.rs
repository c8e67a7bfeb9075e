//! What events mean, given what is on the screen: commands, menus, messages and prompts. It works
//! the rooms below it, and says what the scene is to hold.

mod binding;
mod cartridges;
mod catalogue;
mod commands;
mod compose;
mod editor;
mod entries;
mod exporting;
mod framing;
mod games;
mod keys;
mod menu;
mod messages;
mod narration;
mod opening;
mod overlays;
mod pages;
mod pausing;
mod pointers;
mod prompts;
mod roms;
mod saving;
mod scripting;
mod start;
mod waiting;
mod workbench;

use std::path::PathBuf;
use std::time::Duration;

use astrocade::{Picture, Switches};
use machine::{Dialogue, Machine, Setup};

use crate::host::{Host, Request, Storage};
use crate::input::{Command, Controllers, Device, Event, KeypadLayout};
use crate::library::{Autosave, Change, Claim, Settings, name_of, title_of, title_of_cartridge};
use crate::othello::{Othello, Thinker};
use crate::scene::{Layout, PictureStyle};
use crate::session::{Session, Speed, TICKS_PER_MOMENT};
use catalogue::Catalogue;
use editor::Editor;
pub use editor::{Editing, EditorView};
use exporting::Unsaved;
use framing::Framing;
use messages::Messages;
pub use narration::Narration;
use opening::{Purpose, Reading};
use overlays::Overlays;
use pointers::Pointers;
use saving::Changes;
pub use start::{Begin, Start};
use waiting::Waiter;

/// Rewinding runs this many times as fast as playing.
const REWIND_SPEED: u32 = 3;
/// Ticks between two looks for a cartridge's question.
const GLANCE_TICKS: u32 = 15;

/// Makes a PNG file of a picture.
type Camera = fn(&Picture, PictureStyle) -> Vec<u8>;

pub struct Ui {
    pub settings: Settings,
    pub session: Session<Othello>,
    pub requests: Vec<Request>,
    host: Box<dyn Host>,
    setup: Setup,
    autosave: Autosave,
    changes: Changes,
    unsaved: Unsaved,
    catalogue: Catalogue,
    /// The folder on the disk that a file was last opened from.
    folder: Option<PathBuf>,
    waiters: Vec<Waiter>,
    reading: Option<Reading>,
    controllers: Controllers,
    pointers: Pointers,
    /// What the user touched last.
    device: Device,
    overlays: Overlays,
    framing: Framing,
    editor: Editor,
    messages: Messages,
    thinker: Thinker,
    camera: Camera,
    ticks: u32,
}

impl Ui {
    pub async fn new(
        host: Box<dyn Host>,
        storage: &dyn Storage,
        start: Start,
        camera: Camera,
    ) -> Result<Self, machine::Error> {
        let (mut catalogue, mut messages) = (Catalogue::default(), Messages::default());
        let first = start::first(&start, storage, &mut catalogue, &mut messages);
        let (machine, resumed) = Box::pin(first).await?;
        messages.log(format_args!("using {}", machine.describe_roms()));
        let folder = match &start.begin {
            Begin::File(_, Some(path)) => path.parent().map(Into::into),
            _ => catalogue
                .stored()
                .iter()
                .find_map(|it| it.label.folder.clone()),
        };
        let mut ui = Self {
            controllers: Controllers::new(start.settings.mapping()),
            settings: start.settings,
            session: Session::new(machine, start.is_authentic),
            requests: Vec::new(),
            host,
            setup: start.setup,
            autosave: Autosave::default(),
            changes: Changes::default(),
            unsaved: Unsaved::default(),
            catalogue,
            folder,
            waiters: Vec::new(),
            reading: None,
            pointers: Pointers::default(),
            device: Device::default(),
            overlays: Overlays::default(),
            framing: Framing::default(),
            editor: Editor::default(),
            messages,
            thinker: Thinker::default(),
            camera,
            ticks: 0,
        };
        let is_resumed = resumed.is_some();
        if let Some(entry) = resumed {
            ui.take_up(entry);
        } else {
            let file = match &start.begin {
                Begin::File(choices, _) => choices.first().map(|it| it.title.clone()),
                _ => start.cartridge_file.as_deref().map(name_of),
            };
            let title = match file.filter(|_| ui.machine().deck().tape().is_none()) {
                Some(file) => title_of_cartridge(ui.machine(), &file),
                None => title_of(ui.machine()),
            };
            ui.begin_entry(ui.new_label(&title), Claim::New);
        }
        match start.begin {
            Begin::File(choices, _) => {
                ui.save_as_newest();
                if choices.len() > 1 {
                    ui.show(pages::programs(choices, Purpose::Start));
                }
            }
            Begin::Last(_) if is_resumed && ui.messages.shown().is_none() => {
                let (name, menu) = (
                    crate::library::brief(&ui.autosave.label.name),
                    ui.controls().menu,
                );
                ui.messages.report(format_args!(
                    "Going on with {name}. For a new game or the Library, press {menu}"
                ));
            }
            Begin::Afresh => ui.save_as_newest(),
            _ => {}
        }
        ui.adopt_next();
        ui.adopt_recent_files();
        ui.flush_log();
        Ok(ui)
    }

    pub fn machine(&self) -> &Machine {
        &self.session.machine
    }

    pub fn title(&self) -> String {
        let standing = self.session.companion.standing();
        let standing = standing.map_or(String::new(), |it| format!(" · {it}"));
        format!("astrojello: {}{standing}", self.autosave.label.name)
    }

    pub fn handle(&mut self, event: Event, layout: &Layout) {
        if let Some(device) = event.device() {
            if std::mem::replace(&mut self.device, device) != device {
                self.refresh_menu();
            }
            self.pointers.leave();
        }
        self.messages.follow(&event);
        self.controllers.lone.take_if(|_| event.is_deliberate());
        let took_pad = self.overlays.takes_pad();
        match event {
            Event::KeyDown {
                key,
                character,
                is_repeat,
            } => self.key_down(key, character, is_repeat),
            Event::Shortcut(key) => self.shortcut(key),
            Event::KeyUp(key) => self.key_up(key),
            Event::Pad(id, event) => self.pad(id, &event),
            Event::Pointer(pointer, motion, at) => self.point(pointer, motion, at, layout),
            Event::Wheel(rows) => self.turn_wheel(rows, layout),
            Event::RightClick => self.command(Command::Menu),
            Event::FocusLost => {
                self.pointers.release_all();
                self.controllers.release_all();
                self.session.typing.release_all();
            }
            Event::Paste(text) => self.paste(&text),
            Event::Text(text) => drop(self.overlays.edit_text(|field| *field = text)),
            Event::Command(command) => self.command(command),
            Event::FullScreen(is_on) => self.change(Change::FullScreen(is_on)),
            Event::Dropped(path) => self.open_file(&path, Purpose::Use),
            Event::Changed(path) => self.open_file(&path, Purpose::Reload),
            Event::Open(items) => self.open(items, None, Purpose::Use),
            Event::Run(items) => self.open(items, None, Purpose::Start),
            Event::StorageLost => self.save_afresh(),
            Event::Note(text) => self.messages.note(text),
            Event::Warning(text) => self.messages.warn(text),
        }
        self.unsaved.is_quitting &= self.overlays.menu().is_some() || !self.waiters.is_empty();
        if took_pad != self.overlays.takes_pad() {
            self.controllers.withhold();
        }
    }

    pub fn tick(&mut self, deadline: Duration, layout: &Layout) -> &[i16] {
        self.ticks = self.ticks.wrapping_add(1);
        self.messages.tick();
        self.take_results();
        self.finish_reading();
        if let Some(direction) = self.controllers.repeat() {
            self.steer(direction);
        }
        // The pen's socket is the tape box's clock, so a click would spoil a load.
        let pen = self
            .pointers
            .pen(layout)
            .filter(|_| !self.machine().is_loading());
        self.session.machine.console_mut().set_light_pen(pen);

        let mut hands = self.controllers.take_hands();
        self.session
            .companion
            .route(&mut hands, self.controllers.has_pad_in(1));
        if self.held_command().is_some() && self.session.companion.uses_hands() == Some(true) {
            // At this speed a tap would last long enough to repeat.
            for hand in &mut hands {
                hand.held = Switches::empty();
            }
        }
        match self.held_command() {
            Some(Command::Rewind) if self.ticks.is_multiple_of(TICKS_PER_MOMENT / REWIND_SPEED) => {
                self.rewind(1);
            }
            Some(Command::Rewind) => {}
            _ if self.overlays.is_modal() || self.overlays.is_paused => {}
            held => {
                let least = held.map_or(Speed::Normal, |_| Speed::FastForward);
                self.session
                    .tick(hands, least, || self.host.now() < deadline);
                self.framing.follow(&self.session);
            }
        }
        self.follow_program();
        self.pass_on_script_warnings();
        self.follow_workbench();
        self.follow_game();
        if self.held_command() != Some(Command::Rewind) {
            self.save_when_due();
        }
        self.autosave.tick(&mut *self.host);
        self.notice_trouble();
        self.flush_log();
        self.session.sound.finish(self.settings.play.volume)
    }

    /// The command that is at work because its key is down.
    fn held_command(&self) -> Option<Command> {
        let is_held = |&command: &Command| self.controllers.is_holding(command);
        let held = [Command::Rewind, Command::FastForward]
            .into_iter()
            .find(is_held);
        held.filter(|_| !self.overlays.is_modal())
    }

    /// Responds to what the program has done.
    fn follow_program(&mut self) {
        let dialogue = self.dialogue();
        let Session {
            machine,
            companion,
            crashes,
            typing,
            ..
        } = &mut self.session;
        self.messages.warn_of_notices(&machine.drain_notices());
        if let Some(report) = crashes.report.take() {
            self.messages.warn_briefly(report.headline(), &report);
        }
        if let Some(complaint) = companion
            .take_complaint()
            .filter(|_| self.settings.play.referee)
        {
            self.messages.warn(format_args!("Referee: {complaint}"));
        }
        self.overlays.hint.take_if(|hint| hint.is_stale(companion));

        let has_pad = self.controllers.has_pad();
        // BASIC's overlay has the digits in other places than the console's menu wants them.
        let layout = match dialogue {
            Some(Dialogue::Menu(_)) => KeypadLayout::Calculator,
            _ => typing.layout,
        };
        let is_asking = match layout {
            KeypadLayout::Basic => has_pad && companion.awaits_answer(),
            _ if !has_pad && self.device != Device::Touch => false,
            _ if dialogue.is_some() => true,
            _ if self.ticks.is_multiple_of(GLANCE_TICKS) => Othello::asks_for_players(machine),
            KeypadLayout::Calculator => return,
        };
        self.overlays.follow_question(is_asking, layout);
    }

    /// Makes a change to the settings, and stores it.
    fn change(&mut self, change: Change) {
        self.settings.change(change);
        self.with_storage(
            async move |storage| Settings::store(storage, change).await,
            |ui, stored| {
                if let Err(error) = stored {
                    ui.messages
                        .warn(format_args!("The settings were not saved: {error}"));
                }
            },
        );
        self.controllers.mapping = self.settings.mapping();
        self.refresh_menu();
    }

    /// Logs what has come of the last jobs.
    pub fn finish(&mut self) {
        self.take_results();
        if let Some(trouble) = self.trouble().filter(|_| self.would_lose_work()) {
            self.messages.log(trouble);
        }
        self.flush_log();
    }

    fn is_desktop(&self) -> bool {
        self.host.disk().is_some()
    }

    fn flush_log(&mut self) {
        for line in self.messages.take_log() {
            self.host.tell(&line);
        }
    }
}
