//! What is on each page of the menu. A page holds only what applies, and a row is its label and
//! the handler that it calls.

mod files;
mod games;
mod library;
mod options;
mod roms;
mod tape;

use machine::roms::Role;

use super::Ui;
use super::menu::{Page, Row};
use crate::input::Command::{
    self, CopyMoves, Hint, Keypad, NewGame, Open, Pass, Quit, Redo, Review, SaveProgram, TakeBack,
};
use crate::library::brief;
use crate::session::Companion;
pub use files::{Browsing, folder, new_tape, programs};
pub use games::{new_game, recorded_games, review};
pub use library::quitting;
pub use roms::install;

/// A row for each of these commands that applies.
fn commands(ui: &Ui, commands: &[Command]) -> Vec<Row> {
    let row = |&command: &Command| {
        let legend = ui.legend(command).unwrap_or_default();
        Row::new(command.label(), move |ui| ui.command(command)).detail(legend)
    };
    let apply = commands.iter().filter(|&&it| ui.obstacle(it).is_none());
    apply.map(row).collect()
}

fn close(label: &str) -> Row {
    Row::new(label, |_| ())
}

pub fn main(ui: &Ui) -> Page {
    let mut rows =
        vec![Row::new("Resume", Ui::resume).detail(ui.legend(Command::Menu).unwrap_or_default())];
    if ui.overlays.is_bare {
        rows.push(Row::new("Show the panels", |ui| {
            ui.command(Command::Panels);
        }));
    }
    if ui.trouble().is_some() {
        rows.push(
            Row::in_place("Save elsewhere", |ui| ui.save_elsewhere(Ui::note_rescue))
                .detail("your work is not saved"),
        );
    }
    rows.extend(commands(ui, &[Hint, Pass, TakeBack, Redo, Review]));
    if ui.obstacle(CopyMoves).is_none() {
        rows.push(Row::more("Copy or export the game", games::moves));
    }
    let (new_game_label, others): (_, &[Command]) = match &ui.session.companion {
        companion if companion.is_asking() => (NewGame.label(), &[Keypad]),
        companion if companion.is_present() => (NewGame.label(), &[]),
        _ => ("Our game of Othello", &[Keypad, SaveProgram]),
    };
    rows.extend(commands(ui, others));
    rows.push(Row::more(new_game_label, |_| new_game()));
    rows.extend(commands(ui, &[Open]));
    if ui.setup.has_original(Role::System) {
        rows.push(Row::new("Bally's built-in games", |ui| {
            ui.start(ui.setup.with_cartridge(None).start(None));
        }));
    }
    if ui.machine().dialect().is_some() {
        rows.extend(commands(ui, &[Command::Workbench]));
    }
    if !ui.is_desktop() || !ui.session.companion.is_present() {
        rows.extend(commands(ui, &[Command::Share]));
    }
    rows.extend([
        Row::more("Tape", tape::page),
        Row::in_place("Library", |ui| {
            ui.save();
            ui.show_live(library::page);
            ui.with_catalogue(|_| ());
        })
        .detail("›"),
        Row::more("Options", options::page),
        Row::more("Help", help),
    ]);
    rows.extend(commands(ui, &[Quit]));
    Page::new(brief(&ui.autosave.label.name), rows)
}

pub fn help(ui: &Ui) -> Page {
    let rows = [Row::more("Controls", options::controls), close("Close")];
    Page {
        text: ui.how_to_play(),
        ..Page::new("How to play", rows)
    }
}
