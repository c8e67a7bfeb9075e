//! The pages for finding a file, and the questions that opening one raises.

use std::path::{Path, PathBuf};

use machine::roms::{self, Image, Role};
use machine::{Choice, Media, Tape};
use tape::Item;

use super::close;
use crate::host::Disk;
use crate::library::{install_roms, name_of, short_name};
use crate::ui::Ui;
use crate::ui::menu::{Page, Row, Takes};
use crate::ui::opening::Purpose;

fn is_usable(file: &Path, disk: &dyn Disk) -> bool {
    disk.open(file)
        .is_ok_and(|items| items.iter().any(machine::is_usable))
}

fn into_folder(label: impl Into<String>, path: PathBuf) -> Row {
    Row::in_place(label, move |ui| ui.show_instead(folder(ui, Some(&path)))).detail("›")
}

fn opening(file: PathBuf) -> Row {
    Row::new(name_of(&file), move |ui| ui.open_file(&file, Purpose::Use))
}

/// The folders in a folder and then the files that we can use, less hidden ones. With no `path`,
/// the recent files come first, and then the folder of the last.
pub fn folder(ui: &Ui, path: Option<&Path>) -> Page {
    let mut page = Page {
        takes: Takes::Filter,
        ..Page::new("Open", [])
    };
    let Some(disk) = ui.host.disk() else {
        return page;
    };
    let recent = ui
        .recent
        .files
        .iter()
        .filter(|it| path.is_none() && is_usable(it, disk));
    page.rows
        .extend(recent.map(|file| opening(file.clone()).detail("recent")));
    let folder = path.map_or_else(|| ui.recent.folder(disk), Path::to_owned);
    page.text.push(folder.to_string_lossy().into_owned());
    page.rows.extend(
        folder
            .parent()
            .map(|parent| into_folder("..", parent.to_owned())),
    );
    let mut found = disk.entries(&folder).unwrap_or_else(|error| {
        page.text
            .push(format!("This folder cannot be read: {error}"));
        Vec::new()
    });
    found.retain(|(path, is_folder)| {
        !name_of(path).starts_with('.') && (*is_folder || is_usable(path, disk))
    });
    found.sort_by_cached_key(|(path, is_folder)| (!is_folder, name_of(path).to_lowercase()));
    page.rows.extend(found.into_iter().map(|(path, is_folder)| {
        if is_folder {
            into_folder(name_of(&path), path)
        } else {
            opening(path)
        }
    }));
    page.rows
        .push(Row::in_place("Other places", |ui| ui.show_instead(places(ui))).detail("›"));
    page
}

fn places(ui: &Ui) -> Page {
    let places = ui.host.disk().into_iter().flat_map(Disk::places);
    Page::new(
        "Other places",
        places.map(|it| into_folder(it.display().to_string(), it)),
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
    let mut rows = vec![row("Reset and load it", |ui, tape| {
        ui.take(Media::Tape(tape), Purpose::Start);
    })];
    if ui.session.is_at_prompt() {
        rows.push(row("Add it to the program in memory", |ui, tape| {
            ui.set_aside();
            ui.session.machine.load(tape);
        }));
    }
    rows.push(row("Leave it in the deck, stopped", |ui, tape| {
        ui.session.machine.insert_tape(tape);
    }));
    rows.push(close("Cancel"));
    Page::new(short_name(tape.name()), rows)
        .saying("What you have now will be kept under Save states.")
}

/// Bally's ROMs have been opened, in these items.
pub fn install(images: Vec<Image>, items: Vec<Item>) -> Page {
    let known: Vec<_> = images
        .iter()
        .filter_map(|it| roms::identify(&it.bytes))
        .collect();
    let mut rows = vec![Row::new("Install", move |ui| {
        match install_roms(&images, &mut ui.setup, &mut *ui.host) {
            Ok(()) => ui
                .messages
                .note("Installed. They are used from the next game or file on"),
            Err(error) => ui
                .messages
                .warn(format_args!("Used now, but not kept: {error}")),
        }
    })];
    if known.len() < items.len() || known.iter().any(|it| it.role != Role::System) {
        rows.push(Row::new("Only open it", move |ui| {
            ui.read(items.clone(), None, Purpose::Use);
        }));
    }
    rows.push(close("Cancel"));
    let text = known.iter().map(|it| it.title.to_owned()).collect();
    Page {
        text,
        ..Page::new("Use Bally's ROMs from now on?", rows)
    }
}
