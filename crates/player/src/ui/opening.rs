//! Opens what the user brings: reads it while the game goes on, and then starts it or asks.

use std::path::Path;

use machine::roms::Image;
use machine::{Choice, Machine, Media, Opening, Tape};
use tape::Item;

use super::{Ui, pages, saving};
use crate::host::Task;
use crate::library::{brief, short_name, title_of};

/// What is to become of the running game when a file has been read.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// A tape joins it if it can. Otherwise it is set aside.
    Use,
    /// It is set aside.
    Start,
    /// It is an older version of the same program, and is dropped.
    Reload,
}

/// A file that is being read.
pub struct Reading {
    pub name: String,
    pub task: Task<Result<Vec<Choice>, machine::Error>>,
    purpose: Purpose,
}

impl Ui {
    pub(super) fn open_file(&mut self, path: &Path, purpose: Purpose) {
        match self.host.disk().map(|disk| disk.open(path)) {
            Some(Ok(items)) => {
                self.recent.note(path, &mut *self.host);
                self.open(items, Some(path), purpose);
            }
            Some(Err(error)) => self.messages.warn(error),
            None => {}
        }
    }

    /// Offers to install the ROMs among the items, if there are any, and otherwise reads them.
    pub(super) fn open(&mut self, items: Vec<Item>, path: Option<&Path>, purpose: Purpose) {
        self.overlays.close_menu();
        let mut roms: Vec<_> = items.iter().flat_map(Image::read).collect();
        roms.retain(Image::is_original);
        if roms.is_empty() {
            self.read(items, path, purpose);
        } else {
            self.show(pages::install(roms, items));
        }
    }

    pub(super) fn read(&mut self, items: Vec<Item>, path: Option<&Path>, purpose: Purpose) {
        let name = short_name(items.first().map_or("", Item::name));
        let origin = path.map_or(name.clone(), |path| path.to_string_lossy().into_owned());
        let dialect = self.machine().dialect().unwrap_or_default();
        let mut opening = Opening::new(items, dialect).with_origin(origin);
        let slice = move || opening.advance().ok_or_else(|| opening.progress());
        let task = Task::start(&mut *self.host, slice);
        self.reading = Some(Reading {
            name,
            task,
            purpose,
        });
    }

    pub(super) fn cancel_reading(&mut self) {
        if let Some(Reading { name, .. }) = self.reading.take() {
            self.messages.note(format_args!("{name} was not opened"));
        }
    }

    /// Call at each tick.
    pub(super) fn finish_reading(&mut self) {
        let Some(Reading { task, purpose, .. }) =
            self.reading.take_if(|it| it.task.result().is_some())
        else {
            return;
        };
        match task.result() {
            Some(Ok(choices)) if let [only] = &choices[..] => self.choose(only, purpose),
            Some(Ok(choices)) => self.show(pages::programs(choices.clone(), purpose)),
            Some(Err(error)) => self.messages.warn_of_error(error),
            None => {}
        }
    }

    pub(super) fn choose(&mut self, choice: &Choice, purpose: Purpose) {
        match choice.media() {
            Ok(media) => self.take(media, purpose),
            Err(error) => self.messages.warn_of_error(&error),
        }
    }

    pub(super) fn take(&mut self, media: Media, purpose: Purpose) {
        if purpose == Purpose::Reload {
            self.session.inputs = 0;
        }
        let setup = self.setup.without_cartridge();
        let machine = match media {
            Media::Tape(tape) if purpose == Purpose::Use => return self.use_tape(tape),
            Media::State(_) => return self.resume(media, None),
            // A BASIC that was chosen stays for the next tape; anything else leaves the slot.
            Media::Tape(_) => (self.setup.start(Some(media.clone())).ok())
                .filter(|it| it.dialect().is_some())
                .map_or_else(|| setup.start(Some(media)), Ok),
            Media::Cartridge(_) => setup.start(Some(media)),
        };
        self.start(machine);
    }

    /// A tape is played to a BASIC that is listening, and otherwise gets a console to itself.
    fn use_tape(&mut self, tape: Tape) {
        let machine = self.machine();
        let suits = machine.dialect() == Some(tape.dialect());
        if suits && machine.console().listens_to_tape() && !machine.is_loading() {
            // Its lines may replace some that were typed.
            self.set_aside();
            self.session.machine.insert_tape(tape);
            self.session.machine.play_tape();
        } else if suits && self.has_something_to_lose() {
            self.show(pages::new_tape(self, &tape));
        } else {
            self.take(Media::Tape(tape), Purpose::Start);
        }
    }

    /// Goes over to another machine if there is one, and says what it has.
    pub(super) fn start(&mut self, machine: Result<Machine, machine::Error>) {
        match machine {
            Ok(machine) => {
                let title = title_of(&machine);
                self.switch_to(machine, brief(&title));
            }
            Err(error) => self.messages.warn_of_error(&error),
        }
    }

    /// Goes on from a save state, and says what it has, or else `news`.
    pub(super) fn resume(&mut self, state: Media, news: Option<&str>) {
        match saving::begin(Some(state), &self.setup, &*self.host) {
            Ok((machine, note)) => {
                let title = title_of(&machine);
                self.switch_to(machine, news.unwrap_or(brief(&title)));
                self.take_note(note);
            }
            Err(error) => self.messages.warn_of_error(&error),
        }
    }

    pub(super) fn switch_to(&mut self, machine: Machine, news: &str) {
        let kept = self.set_aside();
        self.messages.note(format_args!("{news}{kept}"));
        self.messages
            .log(format_args!("using {}", machine.describe_roms()));
        self.session.switch_to(machine);
        self.overlays.clear();
    }
}
