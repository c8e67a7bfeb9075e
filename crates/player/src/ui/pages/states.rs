//! The pages for save states.

use astrocade::FRAME_HZ;

use crate::host::{Folder, Request, Stored};
use crate::input::Command;
use crate::library::{self, short_name};
use crate::othello::Othello;
use crate::session::TICKS_PER_MOMENT;
use crate::ui::Ui;
use crate::ui::menu::{Page, Row};

/// Gives a row a state's name, date, score and picture.
fn showing(file: &Stored, mut row: Row, ui: &Ui) -> Row {
    let note = library::note_of::<Othello>(&file.name, &ui.setup, &*ui.host).unwrap_or_default();
    let score = note
        .game
        .score()
        .map(|[white, black]| format!("  ·  {white}–{black}"));
    if row.text.label == library::LATEST {
        row.text.label = format!("{}, as last played", note.title);
    }
    row.text.thumbnail = Some(note.thumbnail.into());
    row.detail(format!("{}{}", file.date, score.unwrap_or_default()))
}

pub fn page(ui: &Ui) -> Page {
    let mut rows = vec![
        Row::in_place("Save state", Ui::save_state)
            .detail(ui.legend(Command::SaveState).unwrap_or_default()),
        Row::new("Rewind ten seconds", |ui| {
            ui.session
                .rewind((10.0 * FRAME_HZ) as usize / TICKS_PER_MOMENT as usize);
        }),
    ];
    for file in library::states(&*ui.host) {
        let chosen = file.clone();
        let row = Row::more(short_name(&file.name), move |ui| state(&chosen, ui));
        rows.push(showing(&file, row, ui));
    }
    Page::new("Save states", rows)
}

fn state(file: &Stored, ui: &Ui) -> Page {
    let (loaded, downloaded, deleted) = (file.clone(), file.name.clone(), file.name.clone());
    let mut rows = vec![showing(
        file,
        Row::new("Load", move |ui| ui.load_state(&loaded)),
        ui,
    )];
    if !ui.is_desktop() {
        rows.push(Row::new("Download", move |ui| {
            match ui.host.read(Folder::States, &downloaded) {
                Ok(bytes) => ui
                    .requests
                    .push(Request::Download(downloaded.clone(), bytes)),
                Err(error) => ui.messages.warn(error),
            }
        }));
    }
    rows.push(Row::more("Delete", move |_| deleting(deleted.clone())));
    Page::new(short_name(&file.name), rows)
}

fn deleting(name: String) -> Page {
    let shown = short_name(&name);
    let delete = Row::in_place("Delete it", move |ui| {
        match ui.host.delete(Folder::States, &name) {
            Ok(()) => ui.messages.note(format_args!("Deleted {name}")),
            Err(error) => ui.messages.warn(error),
        }
        ui.back();
        ui.back();
    });
    Page::new(
        "Delete this state?",
        [Row::in_place("Keep it", Ui::back), delete],
    )
    .saying(shown)
}
