//! Carries out commands and the menus' choices.

use std::path::PathBuf;

use anyhow::Result;
use astrocade::FRAME_HZ;
use harness::referee::Phase;
use harness::{Machine, Media, SaveState, Tape};

use super::command::Command;
use super::files::{self, Opening};
use super::history::TICKS_PER_MOMENT;
use super::keypad::{self, Keypad};
use super::menu::{Action, Page};
use super::{App, typing};
use crate::commands::MachineArgs;

const VOLUME_STEP: u32 = 10;
const STATES: &str = "states";

impl App {
    pub(super) fn command(&mut self, command: Command) {
        let machine = &mut self.session.machine;
        match command {
            Command::Menu | Command::Help if !self.menus.is_empty() => self.menus.clear(),
            Command::Menu => self.open_menu(Page::Main),
            Command::Help => self.open_menu(Page::Help),
            Command::Keypad => {
                self.keypad = self
                    .keypad
                    .is_none()
                    .then(|| Keypad::new(self.legends, false));
                self.controllers.withhold(&self.settings);
            }
            Command::Pause => self.is_paused = !self.is_paused,
            Command::FastForward | Command::Rewind => {}
            Command::Referee => {
                self.settings.play.referee ^= true;
                self.store_settings(if self.settings.play.referee {
                    "Referee on"
                } else {
                    "Referee off"
                });
            }
            Command::Hint => self.give_hint(),
            Command::TakeBack => {
                let outcome = if self.session.take_back() {
                    "Move taken back"
                } else {
                    "There is no move to take back"
                };
                self.messages.note_instead(outcome);
            }
            Command::SaveState => self.save(STATES, "state", SaveState::write),
            Command::LoadState => match self.folders.newest(STATES).into_iter().next() {
                Some(path) => self.open_file(path),
                None => self.messages.note_instead("No state has been saved yet"),
            },
            Command::PlayTape | Command::RewindTape if machine.deck().tape().is_none() => {
                self.messages.note_instead("There is no tape in the deck");
            }
            Command::PlayTape if machine.deck().is_playing() => {
                machine.stop_tape();
                self.messages.note_instead("Tape stopped");
            }
            Command::PlayTape => machine.play_tape(),
            Command::RewindTape => {
                machine.rewind_tape();
                self.messages.note_instead("Tape rewound");
            }
            Command::ChangeTape => {
                self.open_menu(Page::folder(&std::env::current_dir().unwrap_or_default()));
            }
            Command::BasicHalt => {
                machine.cancel_typing();
                machine.queue_key(keypad::key_of(basic::HALT));
                self.input.forget_line();
            }
            Command::BasicPause => machine.queue_key(keypad::key_of(basic::PAUSE)),
            Command::Louder => self.set_volume(self.settings.play.volume + VOLUME_STEP),
            Command::Quieter => {
                self.set_volume(self.settings.play.volume.saturating_sub(VOLUME_STEP));
            }
            Command::FullScreen => {
                self.settings.window.full_screen ^= true;
                self.store_settings("");
            }
            Command::Screenshot => {
                self.save("screenshots", "png", |machine, path| {
                    harness::write_screenshot(machine.picture(), path)
                });
            }
            Command::Reset => self.reset(),
            Command::Quit => self.wants_to_quit = true,
        }
    }

    pub(super) fn act(&mut self, action: Action) {
        match action {
            Action::Toggle(_) | Action::Volume | Action::Show(_) | Action::ShowStates => {}
            Action::Browse(_) => drop(self.menus.pop()),
            _ => self.menus.clear(),
        }
        match action {
            Action::Resume => self.is_paused = false,
            Action::Do(command) | Action::Toggle(command) => self.command(command),
            // For a mouse, which has no left and right: louder, and then round again.
            Action::Volume if self.settings.play.volume == 100 => self.set_volume(0),
            Action::Volume => self.command(Command::Louder),
            Action::Show(page) => self.open_menu(page),
            Action::ShowStates => self.open_menu(Page::States(self.folders.newest(STATES))),
            Action::Browse(folder) => self.open_menu(Page::folder(&folder)),
            Action::Open(path) => self.open_file(path),
            Action::Use(media) => self.use_media(media),
            Action::Start(media) => self.start(media),
            Action::ReloadTape => match self.session.machine.deck().tape().cloned() {
                Some(tape) => {
                    self.reset();
                    self.session.machine.load(tape);
                }
                None => self.messages.note_instead("There is no tape in the deck"),
            },
            Action::RewindTenSeconds => {
                self.rewind((10.0 * FRAME_HZ) as usize / TICKS_PER_MOMENT as usize);
            }
        }
    }

    fn reset(&mut self) {
        self.session.end_take();
        self.session.machine.reset();
        self.input.forget_line();
    }

    pub(super) fn rewind(&mut self, moments: usize) {
        self.session.rewind(moments);
        self.input.forget_line();
    }

    fn give_hint(&mut self) {
        let watcher = &self.session.watcher;
        self.hint = watcher
            .hint()
            .map(|square| (square, watcher.turns_played()));
        self.messages
            .note_instead(match (self.hint, watcher.phase()) {
                (Some((square, _)), _) => format!("Hint: {square}"),
                (None, Phase::HumanTurn(_)) => {
                    "You have no move. To pass, pull the trigger off the board".to_owned()
                }
                (None, _) => "A hint is for your turn in O-Jello".to_owned(),
            });
    }

    fn set_volume(&mut self, volume: u32) {
        self.settings.play.volume = volume.min(100);
        self.store_settings(&format!("Volume {}", self.settings.play.volume));
    }

    /// `change` is shown unless a menu shows it already.
    fn store_settings(&mut self, change: &str) {
        if self.menus.is_empty() && !change.is_empty() {
            self.messages.note_instead(change);
        }
        if let Err(error) = self.settings.store() {
            self.messages.warn(format!("{error:#}"));
        }
    }

    fn save(
        &mut self,
        folder: &str,
        extension: &str,
        write: fn(&Machine, &std::path::Path) -> Result<(), harness::Error>,
    ) {
        let machine = &self.session.machine;
        let stem = files::stem_for(machine.deck().tape().map_or("", Tape::name));
        let saved = self
            .folders
            .create(folder, &stem, extension, |path| write(machine, path));
        self.messages
            .report(saved.map(|path| format!("Saved {}", path.display())));
    }

    pub(super) fn open_file(&mut self, path: PathBuf) {
        self.menus.clear();
        self.opening = Some(Opening::begin(
            path,
            self.session.machine.firmware().has_tape_jack(),
        ));
    }

    pub(super) fn finish_opening(&mut self) {
        let Some(opening) = self.opening.take_if(|opening| opening.is_finished()) else {
            return;
        };
        match opening.finish() {
            Ok(mut choices) if choices.len() == 1 => self.use_media(choices.remove(0).media),
            Ok(choices) => self.open_menu(Page::Programs {
                choices,
                is_at_start: false,
            }),
            Err(error) => self.messages.warn(format!("{error:#}")),
        }
    }

    /// A tape goes into the deck, and a state into the console, if they suit it. Anything else
    /// needs another console.
    fn use_media(&mut self, media: Media) {
        let machine = &mut self.session.machine;
        let firmware = machine.firmware();
        match media {
            Media::Tape(tape)
                if firmware.has_basic() && tape.is_for_jack() == firmware.has_tape_jack() =>
            {
                if machine.console().listens_to_tape() {
                    machine.insert_tape(tape);
                    machine.play_tape();
                } else if typing::is_at_prompt(machine) {
                    machine.load(tape);
                } else {
                    machine.insert_tape(tape);
                    self.open_menu(Page::NewTape);
                }
            }
            Media::State(state) if let Ok(machine) = state.resume(firmware) => {
                self.switch_to(machine);
            }
            _ => {
                self.options = MachineArgs {
                    cart: None,
                    ..self.options.clone()
                };
                self.start(media);
            }
        }
    }

    fn start(&mut self, media: Media) {
        match self.options.start(Some(media)) {
            Ok(machine) => self.switch_to(machine),
            Err(error) => self.messages.warn(format!("{error:#}")),
        }
    }
}
