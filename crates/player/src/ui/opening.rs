//! Opens what the user brings: reads it while the game goes on, and then starts it or asks.

use std::path::{Path, PathBuf};

use machine::roms::Image;
use machine::{Choice, Machine, Media, Opening, Tape};
use tape::Item;

use super::{Ui, pages};
use crate::host::Task;
use crate::library::{short_name, title_of};

/// What is to become of the running game when a file has been read.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// A tape joins it if it can. Otherwise it is left in the library.
    Use,
    /// It is left in the library.
    Start,
    /// It is an older version of the same program, and stays only if the user has typed at it.
    Reload,
    /// It goes on with the cartridge that is in the file.
    ChangeCartridge,
}

/// A file that is being read.
pub struct Reading {
    pub name: String,
    pub task: Task<Result<Vec<Choice>, machine::Error>>,
    purpose: Purpose,
    path: Option<PathBuf>,
}

impl Ui {
    pub(super) fn open_file(&mut self, path: &Path, purpose: Purpose) {
        match self.host.disk().map(|disk| disk.open(path)) {
            Some(Ok(items)) => {
                self.folder = path.parent().map(Into::into);
                self.open(items, Some(path), purpose);
            }
            Some(Err(error)) => self.messages.warn(error),
            None => {}
        }
    }

    /// Offers to install the ROMs among the items, if there are any, and otherwise reads them.
    pub(super) fn open(&mut self, items: Vec<Item>, path: Option<&Path>, purpose: Purpose) {
        let is_for_slot = purpose == Purpose::Use && self.overlays.awaits_cartridge();
        if self.overlays.menu().is_some() {
            self.pause_action_game();
        }
        self.overlays.close_menu();
        if is_for_slot {
            return self.read(items, path, Purpose::ChangeCartridge);
        }
        if self.open_games(&items) {
            return;
        }
        let images = items.iter().flat_map(Image::read);
        let roms: Vec<_> = images.filter(Image::is_original).collect();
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
        self.messages.make_way();
        self.reading = Some(Reading {
            name,
            task,
            purpose,
            path: path.map(Into::into),
        });
    }

    pub(super) fn cancel_reading(&mut self) {
        if let Some(Reading { name, .. }) = self.reading.take() {
            self.messages.note(format_args!("{name} was not opened"));
        }
    }

    /// Call at each tick.
    pub(super) fn finish_reading(&mut self) {
        let Some(Reading {
            task,
            purpose,
            path,
            ..
        }) = self.reading.take_if(|it| it.task.result().is_some())
        else {
            return;
        };
        if let (Some(scribe), Some(Ok(choices))) = (&mut self.session.scribe, task.result()) {
            scribe.note_file(path.as_deref(), choices);
        }
        match task.result() {
            Some(Ok(choices)) if let [only] = &choices[..] => self.choose(only, purpose),
            Some(Ok(choices)) => self.show(pages::programs(choices.clone(), purpose)),
            Some(Err(error)) => self.messages.warn_of_error(error),
            None => {}
        }
    }

    pub(super) fn choose(&mut self, choice: &Choice, purpose: Purpose) {
        match choice.media() {
            Ok(Media::Cartridge(it)) if purpose == Purpose::ChangeCartridge => {
                self.change_cartridge(it, &choice.title);
            }
            Ok(_) if purpose == Purpose::ChangeCartridge => {
                let name = short_name(&choice.title);
                self.messages.warn(format_args!("{name} is no cartridge"));
            }
            Ok(media) => {
                if let Some(scribe) = &mut self.session.scribe {
                    scribe.note_choice(choice, &media);
                }
                self.take(media, &choice.title, purpose);
            }
            Err(error) => self.messages.warn_of_error(&error),
        }
    }

    fn take(&mut self, media: Media, file: &str, purpose: Purpose) {
        if purpose == Purpose::Reload {
            self.outdate_entry();
        }
        match media {
            Media::Tape(tape) if purpose == Purpose::Use => self.use_tape(tape),
            Media::State(state) => self.import(*state),
            Media::Tape(tape) => self.start_tape(tape),
            Media::Cartridge(cartridge) => self.start_cartridge(cartridge, file),
        }
    }

    /// Loads a tape into a console of its own.
    pub(super) fn start_tape(&mut self, tape: Tape) {
        self.start(self.machine_for(Media::Tape(tape)));
    }

    /// A BASIC that was chosen stays for the next tape; anything else leaves the slot.
    pub(super) fn machine_for(&self, media: Media) -> Result<Machine, machine::Error> {
        let chosen = matches!(media, Media::Tape(_)).then(|| self.setup.start(Some(media.clone())));
        match chosen {
            Some(Ok(machine)) if machine.dialect().is_some() => Ok(machine),
            _ => self.setup.without_cartridge().start(Some(media)),
        }
    }

    /// A tape is played to a BASIC that is listening, and otherwise gets a console to itself.
    fn use_tape(&mut self, tape: Tape) {
        let machine = self.machine();
        let suits = machine.dialect() == Some(tape.dialect());
        if suits && machine.awaits_tape() {
            self.add_tape(|machine| {
                machine.insert_tape(tape);
                machine.play_tape();
            });
        } else if suits && self.has_work_under_way() {
            self.show(pages::new_tape(self, &tape));
        } else {
            self.start_tape(tape);
        }
    }

    /// Has a tape read into the program in memory. Its lines may replace some that were typed, so
    /// what comes of it is another entry.
    pub(super) fn add_tape(&mut self, load: impl FnOnce(&mut Machine)) {
        let mut machine = self.machine().clone();
        load(&mut machine);
        let label = self.new_label(&title_of(&machine));
        self.start_entry(machine, label, None);
    }

    /// Whether there is a game to finish, or something else that the user has worked at.
    fn has_work_under_way(&self) -> bool {
        !self.autosave.label.is_untouched && !self.session.companion.is_over()
    }

    /// Goes over to another machine, if there is one.
    pub(super) fn start(&mut self, machine: Result<Machine, machine::Error>) {
        match machine {
            Ok(machine) => {
                let label = self.new_label(&title_of(&machine));
                self.start_entry(machine, label, None);
            }
            Err(error) => self.messages.warn_of_error(&error),
        }
    }
}
