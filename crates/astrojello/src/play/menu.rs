//! The menus: what each offers.

use std::path::{Path, PathBuf};

use harness::{Choice, Media};

use super::App;
use super::command::Command;
use super::files::{self, name_of};
use crate::commands::tape_counter;

/// A menu that is open.
pub struct Menu {
    pub page: Page,
    pub selected: usize,
}

#[derive(Clone)]
pub enum Page {
    Main,
    Help,
    Othello,
    Tape,
    States(Vec<PathBuf>),
    /// A folder, and the entries in it with whether each is a folder.
    Folder(PathBuf, Vec<(PathBuf, bool)>),
    Programs {
        choices: Vec<Choice>,
        is_at_start: bool,
    },
    /// A tape has been put in while a program runs.
    NewTape,
}

/// What choosing a row does.
#[derive(Clone)]
pub enum Action {
    Resume,
    Do(Command),
    /// Does it with the menu left open, to show the result.
    Toggle(Command),
    /// Left and right change it.
    Volume,
    Show(Page),
    ShowStates,
    Browse(PathBuf),
    Open(PathBuf),
    /// Puts it in the machine.
    Use(Media),
    /// Starts a new machine on it.
    Start(Media),
    ReloadTape,
    RewindTenSeconds,
}

pub struct Row {
    pub label: String,
    /// Shown at the right.
    pub detail: String,
    pub action: Action,
}

fn row(label: impl Into<String>, detail: impl Into<String>, action: Action) -> Row {
    Row {
        label: label.into(),
        detail: detail.into(),
        action,
    }
}

/// A row that leads to another page.
fn more(label: &str, action: Action) -> Row {
    row(label, "›", action)
}

impl Page {
    pub fn folder(path: &Path) -> Self {
        let with_kind = |path: PathBuf| (path.clone(), path.is_dir());
        Self::Folder(
            path.to_owned(),
            files::entries(path).into_iter().map(with_kind).collect(),
        )
    }

    pub fn title(&self) -> String {
        match self {
            Self::Main => "Paused",
            Self::Help => "Controls",
            Self::Othello => "Referee",
            Self::Tape => "Tape",
            Self::States(_) => "Save states",
            Self::Folder(path, _) => return name_of(path),
            Self::Programs { .. } => "Which program?",
            Self::NewTape => "The tape is in the deck",
        }
        .to_owned()
    }
}

impl App {
    pub(super) fn open_menu(&mut self, page: Page) {
        self.menus.push(Menu { page, selected: 0 });
        self.controllers.withhold(&self.settings);
    }

    pub(super) fn rows(&self, page: &Page) -> Vec<Row> {
        let command =
            |command: Command| row(command.label(), self.key_name(command), Action::Do(command));
        let toggle = |label: &str, command: Command, is_on: bool| {
            row(
                label,
                if is_on { "on" } else { "off" },
                Action::Toggle(command),
            )
        };
        let deck = self.session.machine.deck();
        match page {
            Page::Main => vec![
                row("Resume", self.key_name(Command::Menu), Action::Resume),
                command(Command::Keypad),
                more("Referee, hint, take back", Action::Show(Page::Othello)),
                more("Tape", Action::Show(Page::Tape)),
                more("Save states, rewind", Action::ShowStates),
                row(
                    "Volume",
                    format!("‹ {} ›", self.settings.play.volume),
                    Action::Volume,
                ),
                toggle(
                    "Full screen",
                    Command::FullScreen,
                    self.settings.window.full_screen,
                ),
                command(Command::Screenshot),
                command(Command::Reset),
                row(
                    "Help",
                    self.key_name(Command::Help),
                    Action::Show(Page::Help),
                ),
                command(Command::Quit),
            ],
            Page::Help => vec![row("Close", "", Action::Resume)],
            Page::Othello => vec![
                toggle(
                    "Mark the legal squares",
                    Command::Referee,
                    self.settings.play.referee,
                ),
                command(Command::Hint),
                command(Command::TakeBack),
            ],
            Page::Tape => {
                let counter = format!("at {}", tape_counter(deck.seconds() as u64));
                vec![
                    row(
                        if deck.is_playing() { "Stop" } else { "Play" },
                        counter,
                        Action::Do(Command::PlayTape),
                    ),
                    command(Command::RewindTape),
                    row("Reset and load it again", "", Action::ReloadTape),
                    command(Command::ChangeTape),
                ]
            }
            Page::States(files) => {
                let load = |path: &PathBuf| row(name_of(path), "load", Action::Open(path.clone()));
                let fixed = [
                    command(Command::SaveState),
                    row("Rewind ten seconds", "", Action::RewindTenSeconds),
                ];
                fixed.into_iter().chain(files.iter().map(load)).collect()
            }
            Page::Folder(folder, entries) => self.folder_rows(folder, entries),
            Page::Programs {
                choices,
                is_at_start,
            } => {
                let action = if *is_at_start {
                    Action::Start
                } else {
                    Action::Use
                };
                let choice = |choice: &Choice| {
                    row(
                        files::short_name(&choice.title),
                        "",
                        action(choice.media.clone()),
                    )
                };
                choices.iter().map(choice).collect()
            }
            Page::NewTape => vec![
                row("Reset and load it", "", Action::ReloadTape),
                row("Leave it there, stopped", "", Action::Resume),
            ],
        }
    }

    fn folder_rows(&self, folder: &Path, entries: &[(PathBuf, bool)]) -> Vec<Row> {
        let up = folder
            .parent()
            .map(|parent| more("..", Action::Browse(parent.to_owned())));
        let saved = Some(self.folders.path("tapes")).filter(|saved| saved != folder);
        let saved = saved.map(|saved| more("Tapes that you saved", Action::Browse(saved)));
        let entry = |(path, is_folder): &(PathBuf, bool)| {
            if *is_folder {
                more(&name_of(path), Action::Browse(path.clone()))
            } else {
                row(name_of(path), "", Action::Open(path.clone()))
            }
        };
        up.into_iter()
            .chain(entries.iter().map(entry))
            .chain(saved)
            .collect()
    }
}
