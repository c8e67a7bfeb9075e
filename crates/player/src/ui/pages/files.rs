//! The pages for finding a file, and the questions that opening one raises.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use machine::{Choice, Tape};

use super::close;
use crate::host::Disk;
use crate::library::{name_of, short_name};
use crate::othello::holds_games;
use crate::ui::Ui;
use crate::ui::exporting::Export;
use crate::ui::menu::{Page, Row, Takes};
use crate::ui::opening::Purpose;

fn is_usable(file: &Path, disk: &dyn Disk) -> bool {
    disk.open(file).is_ok_and(|items| {
        items
            .iter()
            .any(|item| machine::is_usable(item) || holds_games(item))
    })
}

/// What a folder is looked for.
#[derive(Clone)]
pub enum Browsing {
    Open,
    Save(Rc<Export>),
}

fn into_folder(label: impl Into<String>, path: PathBuf, browsing: &Browsing) -> Row {
    let browsing = browsing.clone();
    Row::in_place(label, move |ui| {
        ui.show_instead(folder(ui, Some(&path), &browsing));
    })
    .detail("›")
}

/// The folders in a folder and then the files that we can use, less hidden ones. With no `path` it
/// is the folder that a file was last opened from.
pub fn folder(ui: &Ui, path: Option<&Path>, browsing: &Browsing) -> Page {
    let is_opening = matches!(browsing, Browsing::Open);
    let title = if is_opening {
        "Open"
    } else {
        "Save in which folder?"
    };
    let mut page = Page {
        takes: Takes::Filter,
        ..Page::new(title, [])
    };
    let Some(disk) = ui.host.disk() else {
        return page;
    };
    let last = || ui.folder.clone().filter(|it| disk.contents(it).is_ok());
    let folder = path
        .map(Path::to_owned)
        .or_else(last)
        .or_else(|| disk.places().into_iter().next());
    let folder = folder.unwrap_or_default();
    page.text.push(basic::printable(&folder.to_string_lossy()));
    if let Browsing::Save(export) = browsing.clone() {
        let folder = folder.clone();
        page.rows.push(Row::in_place("Save here", move |ui| {
            ui.export_to(&folder, &export);
        }));
    }
    page.rows.extend(
        folder
            .parent()
            .map(|parent| into_folder("..", parent.to_owned(), browsing)),
    );
    let mut found = disk.contents(&folder).unwrap_or_else(|error| {
        page.text
            .push(format!("This folder cannot be read: {error}"));
        Vec::new()
    });
    found.retain(|(path, is_folder)| {
        !name_of(path).starts_with('.') && (*is_folder || (is_opening && is_usable(path, disk)))
    });
    found.sort_by_cached_key(|(path, is_folder)| (!is_folder, name_of(path).to_lowercase()));
    page.rows.extend(found.into_iter().map(|(path, is_folder)| {
        if is_folder {
            into_folder(name_of(&path), path, browsing)
        } else {
            Row::in_place(name_of(&path), move |ui| ui.open_file(&path, Purpose::Use))
        }
    }));
    let browsing = browsing.clone();
    page.rows.push(
        Row::in_place("Other places", move |ui| {
            ui.show_instead(places(ui, &browsing));
        })
        .detail("›"),
    );
    page
}

fn places(ui: &Ui, browsing: &Browsing) -> Page {
    let places = ui.host.disk().into_iter().flat_map(Disk::places);
    Page::new(
        "Other places",
        places.map(|it| into_folder(it.display().to_string(), it, browsing)),
    )
}

pub fn programs(choices: Vec<Choice>, purpose: Purpose) -> Page {
    let row = |it: Choice| Row::new(short_name(&it.title), move |ui| ui.choose(&it, purpose));
    Page::new("Which program?", choices.into_iter().map(row))
}

/// A tape has been opened while a game is on.
pub fn new_tape(ui: &Ui, tape: &Tape) -> Page {
    let row = |label: &str, handler: fn(&mut Ui, Tape)| {
        let tape = tape.clone();
        Row::new(label, move |ui| handler(ui, tape.clone()))
    };
    let mut rows = vec![row("Reset and load it", Ui::start_tape)];
    if ui.session.is_at_prompt() {
        rows.push(row("Add it to the program in memory", |ui, tape| {
            ui.add_tape(|machine| machine.load(tape));
        }));
    }
    rows.push(row("Leave it in the deck, stopped", |ui, tape| {
        ui.work_deck(|machine| machine.insert_tape(tape));
    }));
    rows.push(close("Cancel"));
    Page::new(short_name(tape.name()), rows).saying("What you have now stays in the Library.")
}
