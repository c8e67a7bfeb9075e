//! The pages for Bally's ROMs, and for the cartridge in the slot.

use std::sync::Arc;

use basic::Dialect;
use machine::roms::{self, Image, Known, Role};
use tape::Item;

use super::close;
use crate::input::Command;
use crate::library::gain_of;
use crate::ui::Ui;
use crate::ui::menu::{Page, Row, Takes};
use crate::ui::opening::Purpose;

fn what_it_brings(rom: &Known) -> String {
    format!("{} brings {}.", rom.title, gain_of(rom.role))
}

/// Bally's ROMs have been opened, in these items.
pub fn install(images: Vec<Image>, items: Vec<Item>) -> Page {
    let known: Vec<_> = images
        .iter()
        .filter_map(|it| roms::identify(&it.bytes))
        .collect();
    let images: Arc<[Image]> = images.into();
    let mut rows = vec![Row::new("Install", move |ui| ui.install(images.clone()))];
    if known.len() < items.len() || known.iter().any(|it| it.role != Role::System) {
        rows.push(Row::new("Only open it", move |ui| {
            ui.read(items.clone(), None, Purpose::Use);
        }));
    }
    rows.push(close("Cancel"));
    // Only the preferred one of a role is used.
    let is_first = |&(at, rom): &(usize, &Known)| known[..at].iter().all(|it| it.role != rom.role);
    let line = |rom: (usize, &Known)| {
        if is_first(&rom) {
            what_it_brings(rom.1)
        } else {
            format!("{} does the same.", rom.1.title)
        }
    };
    Page {
        text: known.iter().enumerate().map(line).collect(),
        ..Page::new("Use Bally's ROMs from now on?", rows)
    }
}

pub fn installed(ui: &Ui) -> Page {
    let row = |rom: Known| Row::more(rom.title, move |_| removal(rom));
    let rows = ui.setup.installed().into_iter().map(row);
    Page::new(
        "Bally's ROMs",
        rows.chain([Row::in_place("Back", Ui::back)]),
    )
    .saying("Open a ROM, or a zip of them, to install it. Ours stand in for those that you lack.")
}

fn removal(rom: Known) -> Page {
    let remove = Row::in_place("Remove", move |ui| {
        ui.back();
        ui.uninstall(rom);
    });
    Page::new(rom.title, [Row::in_place("Keep", Ui::back), remove])
        .saying(what_it_brings(&rom))
        .saying("If you remove it, entries that were made with it still open: the Library keeps a copy until the last of them goes. A state that you have exported needs it again.")
}

pub fn change_cartridge(ui: &Ui) -> Page {
    let mut rows = vec![Row::in_place("From a file…", |ui| {
        ui.command(Command::Open);
    })];
    for (label, dialect) in [("BASIC", Dialect::Bally), ("AstroBASIC", Dialect::Astro)] {
        let firmware = ui.setup.without_cartridge().firmware(dialect);
        if firmware.dialect() == Some(dialect)
            && let Some(cartridge) = firmware.cartridge
        {
            rows.push(Row::new(label, move |ui| {
                ui.change_cartridge(cartridge.clone(), label);
            }));
        }
    }
    rows.push(Row::in_place("Cancel", Ui::back));
    Page {
        takes: Takes::Cartridge,
        ..Page::new("Change the cartridge", rows)
    }
    .saying("There is no reset: the memory stays, and the console runs on in the other cartridge. What you have now stays in the Library.")
}
