//! Installs Bally's ROMs, and removes them.

use std::sync::Arc;

use machine::roms::{Image, Known, Role, identify};

use super::Ui;
use crate::library::{install_roms, remove_rom};

impl Ui {
    /// Has them used from now on, and stores them.
    pub(super) fn install(&mut self, images: Arc<[Image]>) {
        for image in images.iter() {
            self.setup.install(&image.bytes);
        }
        let mut roms: Vec<_> = images.iter().filter_map(|it| identify(&it.bytes)).collect();
        roms.sort_by_key(|rom| (rom.role != Role::System, rom.title));
        let mut gains: Vec<_> = roms.iter().map(|rom| news_of(rom.role)).collect();
        gains.dedup();
        self.with_storage(
            async move |storage| install_roms(storage, &images).await,
            move |ui, places| match places {
                Ok(places) => {
                    let (places, gains) = (places.join(", "), gains.join(". "));
                    ui.messages.log(format_args!("installed {places}"));
                    ui.messages.note(format_args!("Installed. {gains}"));
                }
                Err(error) => ui.messages.warn(format_args!(
                    "Not installed, and used only until you leave: {error}"
                )),
            },
        );
    }

    /// Entries are not touched: each has the ROMs that it needs among its attachments.
    pub(super) fn uninstall(&mut self, rom: Known) {
        self.with_storage(
            async move |storage| remove_rom(storage, rom).await,
            move |ui, was_stored| {
                let title = rom.title;
                let news = match was_stored {
                    Ok(true) => format!("Removed {title}. Entries that use it still open"),
                    Ok(false) => format!(
                        "{title} is out of use until you leave. It is no file of its own in the folder of ROMs"
                    ),
                    Err(error) => return ui.messages.warn(format_args!("Not removed: {error}")),
                };
                ui.setup.uninstall(rom);
                ui.messages.note(news);
            },
        );
    }
}

/// What is different, now that a ROM is installed.
fn news_of(role: Role) -> &'static str {
    match role {
        Role::System => "The menu now has Bally's built-in games",
        Role::Basic(basic::Dialect::Bally) => "The next tape or listing loads into Bally BASIC",
        Role::Basic(basic::Dialect::Astro) => "2000-baud tapes now load",
    }
}
