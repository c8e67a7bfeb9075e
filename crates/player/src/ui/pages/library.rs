//! The library's pages.

use std::rc::Rc;

use super::close;
use crate::host::Request;
use crate::input::Command;
use crate::library::{DAYS_TO_RESTORE, Entry, Label, short_name};
use crate::ui::Ui;
use crate::ui::menu::{Page, Row, Takes};

/// What left and right go through, for the last letter of a name.
const LETTERS: &str = "abcdefghijklmnopqrstuvwxyz ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-";

/// Ours say at length that they are ours, which a list has no room for.
fn name_of(label: &Label) -> &str {
    label.name.split(" (our game").next().unwrap_or_default()
}

/// Gives a row an entry's picture, date and score.
fn showing(entry: &Entry, mut row: Row, ui: &Ui) -> Row {
    let label = &entry.label;
    let facts = [
        ui.host.format_date(label.date),
        label.standing.clone(),
        match entry.file() {
            None => "not saved yet",
            _ if ui.is_running(entry) => "running",
            _ if label.is_frozen => "saved state",
            _ => "",
        }
        .to_owned(),
    ];
    let facts: Vec<_> = facts.into_iter().filter(|it| !it.is_empty()).collect();
    row.text.thumbnail = Some(label.picture.clone());
    row.detail(facts.join("  ·  "))
}

fn listing(entry: &Rc<Entry>, ui: &Ui) -> Row {
    let chosen = entry.clone();
    let row = Row::in_place(name_of(&entry.label), move |ui| {
        ui.show(choices(&chosen, ui));
    });
    showing(entry, row, ui)
}

pub fn page(ui: &Ui) -> Page {
    let (deleted, kept): (Vec<_>, Vec<_>) = ui
        .entries()
        .into_iter()
        .partition(|it| it.label.deleted.is_some());
    let mut rows: Vec<Row> = kept.iter().map(|entry| listing(entry, ui)).collect();
    let saving = Row::in_place(Command::SaveState.label(), Ui::save_state);
    rows.insert(
        0,
        saving.detail(ui.legend(Command::SaveState).unwrap_or_default()),
    );
    if !deleted.is_empty() {
        rows.insert(1, Row::more("Recently deleted", recently_deleted));
    }
    if kept.iter().any(|entry| entry.label.outcome.is_some()) {
        rows.insert(1, Row::more("Your record", super::games::record));
    }
    for (name, trouble) in ui.catalogue.unreadable.clone() {
        let explain = move |ui: &mut Ui| ui.messages.warn(format_args!("Left as it is: {trouble}"));
        rows.push(Row::in_place(short_name(&name), explain).detail("cannot be read"));
    }
    Page {
        takes: Takes::Filter,
        ..Page::new("Library", rows)
    }
}

fn recently_deleted(ui: &Ui) -> Page {
    let mut deleted = ui.entries();
    deleted.retain(|entry| entry.label.deleted.is_some());
    deleted.sort_by_key(|entry| std::cmp::Reverse(entry.label.deleted));
    let mut rows: Vec<Row> = deleted.iter().map(|entry| listing(entry, ui)).collect();
    rows.push(erasing("Delete all of these for good", deleted));
    Page::new("Recently deleted", rows).saying(format!(
        "What you have deleted, and moves and lines that you went back on and replaced. Each stays here for {DAYS_TO_RESTORE} days."
    ))
}

/// A row that asks, and then deletes entries with no way back.
fn erasing(label: &str, entries: Vec<Rc<Entry>>) -> Row {
    Row::more(label, move |_| {
        let entries = entries.clone();
        let erase = Row::in_place("Delete for good", move |ui| {
            ui.erase(&entries);
            ui.back();
            ui.back();
        });
        Page::new(
            "Delete with no way back?",
            [Row::in_place("Keep", Ui::back), erase],
        )
    })
}

fn choices(entry: &Rc<Entry>, ui: &Ui) -> Page {
    let label = &entry.label;
    let row = |text: &str, handler: fn(&mut Ui, &Entry)| {
        let entry = entry.clone();
        Row::in_place(text, move |ui| {
            ui.back();
            handler(ui, &entry);
        })
    };
    let go_on = row("Go on", |ui, entry| {
        ui.overlays.close_menu();
        ui.open_entry(entry, None, |_| ());
    });
    let mut rows = vec![showing(entry, go_on, ui)];
    if label.is_finished {
        rows.push(row("Review", |ui, entry| {
            ui.overlays.close_menu();
            ui.open_entry(entry, None, |ui| ui.command(Command::Review));
        }));
    }
    rows.push(row("Export as a file", Ui::export_entry));
    match (entry.file(), label.deleted) {
        (None, _) => {}
        (_, Some(_)) => rows.extend([
            row("Restore", restore),
            erasing("Delete for good", vec![entry.clone()]),
        ]),
        (_, None) => {
            rows.extend([row("Rename", rename), row("Copy", Ui::copy_entry)]);
            // Storage that is full has no room even to mark an entry.
            rows.push(match ui.trouble() {
                Some(_) => erasing("Delete for good", vec![entry.clone()]),
                None => row("Delete", delete),
            });
        }
    }
    Page::new(name_of(label), rows)
}

fn delete(ui: &mut Ui, entry: &Entry) {
    let date = ui.host.date();
    let news = format!("{} is under Recently deleted", name_of(&entry.label));
    ui.relabel(
        entry,
        Box::new(move |label| label.deleted = Some(date)),
        news,
    );
}

fn restore(ui: &mut Ui, entry: &Entry) {
    let change = |label: &mut Label| (label.deleted, label.is_untouched) = (None, false);
    ui.relabel(
        entry,
        Box::new(change),
        format!("{} is back in the Library", name_of(&entry.label)),
    );
}

fn rename(ui: &mut Ui, entry: &Entry) {
    let renamed = entry.clone();
    let done = Row::in_place("Done", move |ui| {
        let name = ui.overlays.edit_text(|_| ());
        ui.back();
        if !name.trim().is_empty() {
            let news = format!("Renamed to {name}");
            let change = move |label: &mut Label| {
                label.rename(&name);
                label.is_untouched = false;
            };
            ui.relabel(&renamed, Box::new(change), news);
        }
    });
    let editing = |label: &str, edit: fn(&mut String)| {
        Row::in_place(label, move |ui| drop(ui.overlays.edit_text(edit)))
    };
    let last_letter = editing("Last letter", |name| turn_last_letter(name, 1));
    let mut rows = vec![
        done,
        editing("Add a letter", |name| name.push('a')),
        last_letter
            .sideways(|ui, step| drop(ui.overlays.edit_text(|name| turn_last_letter(name, step)))),
        editing("Erase a letter", |name| _ = name.pop()),
        editing("Erase all", String::clear),
    ];
    if !ui.is_desktop() {
        rows.insert(
            1,
            Row::in_place("Use the device's keyboard", |ui| {
                let name = ui.overlays.edit_text(|_| ());
                ui.requests.push(Request::EditText(name));
            }),
        );
    }
    ui.show(Page {
        takes: Takes::Text,
        ..Page::new("Rename", rows)
    });
    ui.overlays
        .edit_text(|name| name.push_str(name_of(&entry.label)));
}

fn turn_last_letter(name: &mut String, step: i32) {
    let at = name
        .pop()
        .and_then(|last| LETTERS.find(last))
        .map_or(0, |at| at as i32 + step);
    name.extend(
        LETTERS
            .chars()
            .nth(at.rem_euclid(LETTERS.len() as i32) as usize),
    );
}

/// The user has asked to quit, and their work cannot be saved.
pub fn quitting(ui: &Ui) -> Page {
    let mut rows = vec![Row::in_place("Save elsewhere and quit", |ui| {
        ui.save_elsewhere(|ui| ui.requests.push(Request::Quit));
    })];
    rows.push(Row::new("Try again", |ui| {
        ui.unsaved.is_quitting = false;
        ui.quit();
    }));
    rows.extend([
        Row::new("Quit and lose it", |ui| ui.requests.push(Request::Quit)),
        close("Go back"),
    ]);
    Page::new("Your work is not saved", rows).saying(ui.trouble().unwrap_or_default())
}
