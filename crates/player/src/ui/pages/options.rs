//! The pages that change the settings.

use astrocade::FRAME_HZ;

use super::{commands, roms};
use crate::input::{Action, Button, Command, Control, Part};
use crate::library::{Change, VOLUME_STEP};
use crate::scene::{Look, Shot};
use crate::session::{Companion, TICKS_PER_MOMENT};
use crate::ui::Ui;
use crate::ui::menu::{Page, Row, Takes};

fn changing(label: &str, detail: &str, change: Change) -> Row {
    Row::in_place(label, move |ui| ui.change(change)).detail(detail)
}

fn toggle(label: &str, is_on: bool, change: fn(bool) -> Change) -> Row {
    changing(label, "", change(!is_on)).switched(is_on)
}

pub fn page(ui: &Ui) -> Page {
    let (window, play, volume) = (
        &ui.settings.window,
        &ui.settings.play,
        ui.settings.play.volume,
    );
    let (look, next_look) = match window.picture {
        Look::Soft => ("television", Look::Sharp),
        Look::Sharp => ("sharp", Look::Whole),
        Look::Whole => ("whole pixels", Look::Soft),
    };
    // Choosing the row makes it louder, and then round again.
    let next_volume = Change::Volume((volume + VOLUME_STEP) * u32::from(volume < 100));
    let mut rows = vec![
        changing("Volume", &volume.to_string(), next_volume).sideways(move |ui, step| {
            ui.change(Change::Volume(
                volume.saturating_add_signed(step * VOLUME_STEP as i32),
            ));
        }),
        changing("Picture", look, Change::Picture(next_look)),
        toggle("Full screen", window.full_screen, Change::FullScreen),
    ];
    if ui.session.companion.is_present() {
        rows.push(toggle(
            "Mark the legal squares",
            play.referee,
            Change::Referee,
        ));
        let close_up = Row::in_place("Board close up, if small", |ui| {
            ui.framing.toggle_close_up();
        });
        rows.push(close_up.switched(ui.framing.shot == Shot::CloseUp));
        rows.extend(commands(ui, &[Command::Keypad]));
    } else {
        rows.push(Row::new("Hide or show the on-screen stick", |ui| {
            ui.overlays.toggle_stick(ui.device);
        }));
    }
    rows.extend(commands(
        ui,
        &[Command::Panels, Command::Screenshot, Command::Reset],
    ));
    rows.push(Row::new("Rewind ten seconds", |ui| {
        ui.rewind((10.0 * FRAME_HZ) as usize / TICKS_PER_MOMENT as usize);
    }));
    rows.push(Row::more("Change the cartridge", roms::change_cartridge));
    if !ui.setup.installed().is_empty() {
        rows.push(Row::more("Bally's ROMs", roms::installed));
    }
    rows.push(Row::more("Controls", controls));
    Page::new("Options", rows)
}

pub fn controls(ui: &Ui) -> Page {
    let (keys, pad) = (&ui.settings.keys, &ui.settings.pad);
    let hand =
        |socket: usize| (keys.hands()[socket].keys()).map(move |&part| Action::Hand(socket, part));
    let actions = hand(0)
        .chain(keys.commands.keys().map(|&it| it.into()))
        .chain(hand(1))
        .filter(|&it| ui.is_desktop() || it != Command::Quit.into());
    let row = |action: Action| {
        let on_pad = match &pad.legends(action)[..] {
            [_, _, _, _, ..] => "Any face button".to_owned(),
            few => few.join(", "),
        };
        let mut devices = vec![ui.keys_for(action).join(", "), on_pad];
        devices.retain(|legends| !legends.is_empty());
        Row::more(action.label(), move |_| binding(action)).detail(devices.join("  ·  "))
    };
    let shoulders = Row::in_place("Turn the knob with L1 and R1", |ui| {
        for (part, button) in [
            (Part::KnobLeft, Button::LeftTrigger),
            (Part::KnobRight, Button::RightTrigger),
        ] {
            ui.change(Change::Bind(Action::Hand(0, part), Control::Button(button)));
        }
        ui.messages
            .note("L1 and R1 now turn the knob, and do nothing else");
    });
    let restore = changing("Restore the defaults", "", Change::DefaultBindings);
    Page::new("Controls", actions.map(row).chain([shoulders, restore])).saying(
        "Choose a line to give it another key or button. A pad's left stick always steers, and its right one turns the knob.",
    )
    .saying("With no sticks, hold the keypad's button: left and right turn the knob, L1 rewinds and R1 is fast forward.")
}

fn binding(action: Action) -> Page {
    let page = Page::new(action.label(), [Row::in_place("Cancel", Ui::back)]);
    Page {
        takes: Takes::Control(action),
        ..page
    }
    .saying("Press the key or the pad's button that is to do this. To leave it as it is, press Enter, Backspace or what opens the menu.")
}
