//! What lies beside the console: files to open, ROMs, and the states that keep a game safe.

use std::io;
use std::path::Path;

use machine::roms::Image;
use machine::{Choice, Machine, Media, Opening, SaveState, Setup, Tape};
use othello::Game;
use referee::Phase;
use tape::Item;

use crate::action::{Action, Errand, Page, Purpose};
use crate::advice;
use crate::browser::Recent;
use crate::companion::Companion;
use crate::host::{Host, Request, Shelf, Stored};
use crate::messages::Messages;
use crate::names::{brief, short_name, title_of, write_numbered};
use crate::scoresheet::Scoresheet;
use crate::session::Session;
use crate::states::{self, Keeper, Note};
use crate::task::Task;

/// Anything but Othello is kept at most this long after the user has worked it.
const KEEP_TICKS: u32 = 180;

pub struct Desk {
    pub host: Box<dyn Host>,
    pub setup: Setup,
    pub messages: Messages,
    pub recent: Recent,
    keeper: Keeper,
    reading: Option<Reading>,
    /// Storage that fails is complained of once.
    has_failed_to_keep: bool,
    /// The position when the game was last kept, and the ticks since the user did something else.
    kept: Option<Game>,
    ticks_unkept: u32,
}

/// A file that is being read while the game goes on.
struct Reading {
    name: String,
    purpose: Purpose,
    task: Task<Result<Vec<Choice>, machine::Error>>,
}

impl Desk {
    pub fn new(host: Box<dyn Host>, setup: Setup) -> Self {
        Self {
            recent: Recent::read(&*host),
            host,
            setup,
            messages: Messages::default(),
            keeper: Keeper::default(),
            reading: None,
            has_failed_to_keep: false,
            kept: None,
            ticks_unkept: 0,
        }
    }

    /// The first session: on something, or on what the setup starts by itself.
    pub fn begin(
        &self,
        media: Option<Media>,
        is_authentic: bool,
    ) -> Result<Session, machine::Error> {
        let machine = match &media {
            Some(Media::State(state)) => self.machine_of(state)?,
            _ => self.setup.start(media.clone())?,
        };
        let mut session = Session::new(machine, is_authentic);
        if let Some(Media::State(state)) = media {
            Note::pass_on(&state, &mut session);
        }
        Ok(session)
    }

    /// The game that was left unfinished, if there is one and it can be had.
    pub fn resume(&mut self, is_authentic: bool) -> Option<Session> {
        let latest = self.keeper.latest(&*self.host).transpose()?;
        let resumed = latest.and_then(|it| self.begin(Some(Media::State(it.into())), is_authentic));
        let give_up = |error: &machine::Error| {
            self.keeper.disown();
            self.messages
                .warn(format_args!("Your last game cannot go on: {error}"));
        };
        resumed.inspect_err(give_up).ok()
    }

    fn machine_of(&self, state: &SaveState) -> Result<Machine, machine::Error> {
        let recording = state.origin().zip(self.host.disk());
        if let Some(items) = recording.and_then(|(path, disk)| disk.open(Path::new(path)).ok()) {
            state.attach(items);
        }
        states::resume(state, &self.setup, &*self.host)
    }

    /// Call at each tick: passes on what the machine has to say or has recorded, and keeps the game
    /// after each move.
    pub fn look_after(&mut self, session: &mut Session) {
        let notices = session.machine.drain_notices();
        self.messages
            .warn_of_all(&notices.iter().map(advice::of_notice).collect::<Vec<_>>());
        if let Some(report) = session.crash.take() {
            self.messages.warn_briefly(report.headline(), &report);
        }
        for take in session.saving.take_finished() {
            self.save(Shelf::Tapes, ("saved", "wav"), &take.to_wav());
        }
        let is_at_rest = matches!(session.phase(), Phase::HumanTurn(_) | Phase::GameOver);
        let record = session.othello().and_then(Companion::record);
        let position = record.filter(|_| is_at_rest).map(Scoresheet::now);
        self.ticks_unkept += u32::from(session.has_news);
        if (position.is_some() && position != self.kept) || self.ticks_unkept >= KEEP_TICKS {
            self.keep(session);
            (self.kept, self.ticks_unkept, session.has_news) = (position, 0, false);
        }
        self.flush_log();
    }

    pub fn flush_log(&mut self) {
        for line in self.messages.take_log() {
            self.host.tell(&line);
        }
    }

    /// Saves the running game, for the next start to go on from.
    pub fn keep(&mut self, session: &Session) {
        let outcome = self.keeper.keep(session, &mut *self.host);
        let has_failed_before = std::mem::replace(&mut self.has_failed_to_keep, outcome.is_err());
        if let Some(error) = outcome.err().filter(|_| !has_failed_before) {
            self.messages
                .warn(format_args!("Your game cannot be kept: {error}"));
        }
    }

    /// Keeps a game that is about to end, and gives the words that say so.
    fn set_aside(&mut self, session: &Session) -> &'static str {
        match Keeper::set_aside(session, &mut *self.host) {
            Ok(true) => ". What you had is kept under Save states",
            Ok(false) => "",
            Err(_) => ". What you had could not be kept; rewind to get it back",
        }
    }

    /// The file that is being read, and how many percent of it have been.
    pub fn progress(&self) -> Option<(&str, u32)> {
        let reading = self.reading.as_ref()?;
        Some((&reading.name, reading.task.percent()))
    }

    /// What to do with a file that has just been read.
    pub fn finish_reading(&mut self) -> Option<Action> {
        let reading = self.reading.take_if(|it| it.task.result().is_some())?;
        match reading.task.result()? {
            Ok(choices) if let [only] = &choices[..] => {
                Some(Errand::Choose(only.clone(), reading.purpose).into())
            }
            Ok(choices) => Some(Page::Programs(choices.clone(), reading.purpose).into()),
            Err(error) => {
                self.messages.warn(advice::of_error(error));
                None
            }
        }
    }

    /// Does an errand, and gives what follows from it.
    pub fn run(&mut self, errand: Errand, session: &mut Session) -> Option<Action> {
        match errand {
            Errand::OpenFile(path, purpose) => match self.host.disk()?.open(&path) {
                Ok(items) => {
                    self.recent.note(&path, &mut *self.host);
                    return self.open(items, Some(&path), purpose, session);
                }
                Err(error) => self.messages.warn(error),
            },
            Errand::Open(items, purpose) => return self.open(items, None, purpose, session),
            Errand::Read(items) => self.read(items, None, Purpose::Use, session),
            Errand::Cancel => {
                let reading = self.reading.take()?;
                self.messages
                    .note(format_args!("{} was not opened", reading.name));
            }
            Errand::Choose(choice, purpose) => match choice.media() {
                Ok(media) => return self.run(Errand::Take(media, purpose), session),
                Err(error) => self.messages.warn(advice::of_error(&error)),
            },
            Errand::Take(Media::Tape(tape), Purpose::Use) => return self.use_tape(tape, session),
            Errand::Take(media, purpose) => self.start(media, purpose, session),
            Errand::Insert(tape) => session.machine.insert_tape(tape),
            Errand::Merge(tape) => {
                self.set_aside(session);
                session.machine.load(tape);
            }
            Errand::Install(images) => self.install(&images),
            Errand::BuiltInGames => {
                let machine = self.setup.with_cartridge(None).start(None);
                self.switch(machine, None, session);
            }
            Errand::Reset => {
                let kept = self.set_aside(session);
                self.messages.note(format_args!("Reset{kept}"));
                session.reset();
            }
            Errand::LoadLastState => self.load_last_state(session),
            Errand::LoadState(file) => self.load_state(&file, session),
            Errand::DeleteState(file) => match self.host.delete(Shelf::States, &file.name) {
                Ok(()) => self.messages.note(format_args!("Deleted {}", file.name)),
                Err(error) => self.messages.warn(error),
            },
            Errand::DownloadState(file) => match self.host.read(Shelf::States, &file.name) {
                Ok(bytes) => return Some(Action::Ask(Request::Download(file.name, bytes))),
                Err(error) => self.messages.warn(error),
            },
        }
        None
    }

    fn open(
        &mut self,
        items: Vec<Item>,
        path: Option<&Path>,
        purpose: Purpose,
        session: &Session,
    ) -> Option<Action> {
        let mut roms: Vec<_> = items.iter().flat_map(Image::read).collect();
        roms.retain(Image::is_original);
        if roms.is_empty() {
            self.read(items, path, purpose, session);
            return None;
        }
        Some(Page::Install(roms.into(), items).into())
    }

    fn read(&mut self, items: Vec<Item>, path: Option<&Path>, purpose: Purpose, session: &Session) {
        let name = short_name(items.first().map_or("", Item::name));
        let origin = path.map_or(name.clone(), |path| path.to_string_lossy().into_owned());
        let dialect = session.machine.dialect().unwrap_or_default();
        let mut opening = Opening::new(items, dialect).with_origin(origin);
        let slice = move || opening.advance().ok_or_else(|| opening.progress());
        let task = Task::start(&mut *self.host, slice);
        self.reading = Some(Reading {
            name,
            purpose,
            task,
        });
    }

    /// A tape is played to a BASIC that is listening, and otherwise gets a console to itself.
    fn use_tape(&mut self, tape: Tape, session: &mut Session) -> Option<Action> {
        let machine = &session.machine;
        let suits = machine.dialect() == Some(tape.dialect());
        if suits && machine.console().listens_to_tape() && !machine.is_loading() {
            // Its lines may replace some that were typed.
            self.set_aside(session);
            session.machine.insert_tape(tape);
            session.machine.play_tape();
        } else if suits && session.has_something_to_lose() {
            return Some(Page::NewTape(tape).into());
        } else {
            self.start(Media::Tape(tape), Purpose::Start, session);
        }
        None
    }

    fn start(&mut self, media: Media, purpose: Purpose, session: &mut Session) {
        if purpose == Purpose::Reload {
            session.is_touched = false;
        }
        if let Media::State(state) = media {
            return self.resume_state(&state, None, session);
        }
        // A BASIC that was chosen stays for the next tape; anything else leaves the slot.
        let is_tape = matches!(media, Media::Tape(_));
        let chosen = is_tape.then(|| self.setup.start(Some(media.clone())).ok());
        let machine = chosen.flatten().filter(|it| it.dialect().is_some());
        let machine = machine.map_or_else(|| self.setup.without_cartridge().start(Some(media)), Ok);
        self.switch(machine, None, session);
    }

    fn resume_state(&mut self, state: &SaveState, news: Option<String>, session: &mut Session) {
        if self.switch(self.machine_of(state), news, session) {
            Note::pass_on(state, session);
        }
    }

    /// Goes over to another machine if there is one, and says what it has, or else `news`.
    fn switch(
        &mut self,
        machine: Result<Machine, machine::Error>,
        news: Option<String>,
        session: &mut Session,
    ) -> bool {
        let Ok(machine) = machine.inspect_err(|error| self.messages.warn(advice::of_error(error)))
        else {
            return false;
        };
        let kept = self.set_aside(session);
        let news = news.unwrap_or_else(|| brief(&title_of(&machine)).to_owned());
        self.messages.note(format_args!("{news}{kept}"));
        self.messages
            .log(format_args!("using {}", machine.describe_roms()));
        session.switch_to(machine);
        true
    }

    fn load_state(&mut self, file: &Stored, session: &mut Session) {
        let bytes = self.host.read(Shelf::States, &file.name);
        match bytes.map(|bytes| SaveState::from_bytes(&file.name, &bytes)) {
            Ok(Ok(state)) => {
                let news = format!(
                    "Loaded {}, saved {}; rewind undoes it",
                    file.name, file.date
                );
                self.messages.log(&news);
                self.resume_state(&state, Some(news), session);
            }
            Ok(Err(error)) => self.messages.warn(error),
            Err(error) => self.messages.warn(error),
        }
    }

    fn load_last_state(&mut self, session: &mut Session) {
        match states::last_saved(&session.machine, &self.setup, &*self.host) {
            Some(file) => self.load_state(&file, session),
            None => self
                .messages
                .note("No state of this game has been saved yet"),
        }
    }

    pub fn save_state(&mut self, session: &Session) {
        let saved = states::save(session, &mut *self.host);
        self.report_saving(saved);
    }

    /// Writes a screenshot or a recording under a new name, and says where.
    pub fn save(&mut self, kind: Shelf, name: (&str, &str), bytes: &[u8]) {
        let saved = write_numbered(&mut *self.host, kind, name, bytes);
        self.report_saving(saved);
    }

    fn report_saving(&mut self, saved: io::Result<String>) {
        match saved {
            Ok(place) => self.messages.report(format_args!("Saved {place}")),
            Err(error) => self.messages.warn(format_args!("Not saved: {error}")),
        }
    }

    fn install(&mut self, images: &[Image]) {
        self.messages
            .note("Installed. They are used from the next game or file on");
        for image in images {
            self.setup.install(&image.bytes);
            let stored = |name: &str| self.host.read(Shelf::Roms, name).ok();
            let name = image.name_to_install(stored).unwrap_or_default();
            match self.host.write(Shelf::Roms, &name, &image.bytes) {
                Ok(place) => self.messages.log(format_args!("installed {place}")),
                Err(error) => self
                    .messages
                    .warn(format_args!("Used now, but not kept: {error}")),
            }
        }
    }
}
