//! The page for the deck.

use machine::counter;

use super::commands;
use crate::host::Request;
use crate::input::Command;
use crate::ui::Ui;
use crate::ui::menu::{Page, Row};

pub fn page(ui: &Ui) -> Page {
    let (deck, mut rows) = (ui.machine().deck(), Vec::new());
    if let Some(tape) = deck.tape().cloned() {
        let (at, length) = (deck.seconds(), tape.seconds());
        let label = if deck.is_playing() { "Stop" } else { "Play" };
        rows.push(
            Row::new(label, |ui| ui.command(Command::PlayTape)).detail(format!(
                "at {} of {}",
                counter(at),
                counter(length)
            )),
        );
        rows.extend(commands(ui, &[Command::RewindTape]));
        let wind = move |ui: &mut Ui, step: i32| ui.seek((at + f64::from(10 * step)) / length);
        let winding = Row::in_place("Wind", move |ui| wind(ui, 1));
        rows.push(winding.sideways(wind).detail("10 s"));
        rows.push(Row::new("Reset and load it again", move |ui| {
            ui.start_tape(tape.clone());
        }));
    }
    let side_a = Row::new("Our tape's side A", |ui| ui.requests.push(Request::SideA));
    rows.push(side_a.detail("with a synthetic voice"));
    Page::new("Tape", rows)
}
