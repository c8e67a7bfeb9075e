//! Draws the on-screen keypad.

use astrocade::Key;

use super::canvas::{Align, Canvas, Rect};
use super::{Target, colour};
use crate::play::keypad::{Keypad, Legends, Spot, legends_of};

/// The colours of BASIC's layers: plain, green, red, blue and WORDS.
const LAYERS: [u32; 5] = [
    colour::TEXT,
    0xFF6E_E07A,
    0xFFFF_8478,
    0xFF82_B8FF,
    0xFFF2_D27A,
];

pub fn draw(canvas: &mut Canvas, area: Rect, keypad: &Keypad, targets: &mut Vec<(Rect, Target)>) {
    canvas.fill(area, colour::PANEL);
    let unit = area.width / 4.2;
    let grid = Rect::around(
        area.centre(),
        4.0 * unit,
        (7.0 * unit).min(area.height - 0.2 * unit),
    );
    let rows = Key::ROWS + 1;
    let mut button = |canvas: &mut Canvas, cell: Rect, spot: Spot| {
        let face = cell.inset(0.05 * unit, 0.05 * unit);
        if keypad.selected() == spot {
            canvas.fill_rounded(cell, 0.15 * unit, colour::ACCENT);
        }
        canvas.fill_rounded(face, 0.1 * unit, colour::KEY);
        targets.push((cell, Target::Keypad(spot)));
        face.inset(0.04 * unit, 0.03 * unit)
    };

    for key in Key::all() {
        let cell = grid.cell(
            (key.column().into(), Key::COLUMNS),
            (key.row().into(), rows),
        );
        let face = button(canvas, cell, Spot::Key(key));
        match keypad.legends {
            Legends::Basic => draw_basic_key(canvas, face, key, keypad.layer),
            Legends::Calculator => canvas.text(
                calculator_sign(key),
                face,
                0.5 * unit,
                Align::Centre,
                colour::TEXT,
            ),
        }
    }
    let other = if keypad.legends == Legends::Basic {
        "Calculator"
    } else {
        "BASIC"
    };
    for (half, (label, spot)) in [(other, Spot::SwitchLegends), ("Close", Spot::Close)]
        .into_iter()
        .enumerate()
    {
        let cell = grid.cell((half, 2), (Key::ROWS, rows));
        let face = button(canvas, cell.inset(0.0, 0.15 * cell.height), spot);
        canvas.text(label, face, 0.32 * unit, Align::Centre, colour::DIM);
    }
}

fn calculator_sign(key: Key) -> &'static str {
    match key.legend() {
        "up" => "↑",
        "down" => "↓",
        "x" => "×",
        "/" => "÷",
        other => other,
    }
}

/// All five legends, or after a shift just the one that applies.
fn draw_basic_key(canvas: &mut Canvas, face: Rect, key: Key, layer: usize) {
    let legends = legends_of(key);
    let size = |legend: &str| {
        face.height
            * if legend.chars().count() > 2 {
                0.32
            } else {
                0.5
            }
    };
    let is_shift = usize::from(key.row()) == Key::ROWS - 1;
    if is_shift || layer > 0 {
        let (legend, layer) = if is_shift {
            (legends[0], usize::from(key.column()) + 1)
        } else {
            (legends[layer], layer)
        };
        return canvas.text(legend, face, size(legend), Align::Centre, LAYERS[layer]);
    }
    let small = 0.27 * face.height;
    canvas.text(legends[0], face, size(legends[0]), Align::Centre, LAYERS[0]);
    for layer in 1..4 {
        canvas.text(
            legends[layer],
            face.cell((layer - 1, 3), (0, 4)),
            small,
            Align::Centre,
            LAYERS[layer],
        );
    }
    canvas.text(
        legends[4],
        face.cell((0, 1), (3, 4)),
        small,
        Align::Centre,
        LAYERS[4],
    );
}
