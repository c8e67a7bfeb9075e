//! Draws the on-screen keypad.

use astrocade::Key;

use super::canvas::{Align, Canvas};
use super::colour;
use super::painter::{BODY, Painter, Style};
use crate::input::{KeypadButton, KeypadLayout, ScreenKeypad, legends_of};
use crate::scene::{Rect, Target};

/// The colours of BASIC's layers: plain, green, red, blue and WORDS.
const LAYERS: [u32; 5] = [
    colour::TEXT,
    0xFF6E_E07A,
    0xFFFF_8478,
    0xFF82_B8FF,
    0xFFF2_D27A,
];

pub fn draw(painter: &mut Painter, area: Rect, keypad: &ScreenKeypad, shows_selection: bool) {
    let rows = Key::ROWS + 1;
    let height = area.height.min(0.25 * area.width * rows as f32);
    let grid = painter
        .panel(Rect::around(area.centre(), area.width, height))
        .inset(-0.2 * painter.em, -0.2 * painter.em);
    let unit = (grid.width / 4.0).min(grid.height / rows as f32);
    let draw = |painter: &mut Painter, cell: Rect, button: KeypadButton| {
        let face = cell.inset(0.05 * unit, 0.05 * unit);
        if (shows_selection && keypad.selected() == button)
            || painter.hover == Some(Target::Keypad(button))
        {
            painter
                .canvas
                .fill_rounded(cell, 0.17 * unit, colour::ACCENT);
        }
        painter.canvas.fill_rounded(face, 0.12 * unit, colour::KEY);
        painter.target(cell, Target::Keypad(button), keypad.label(button));
        face.inset(0.04 * unit, 0.03 * unit)
    };

    for key in Key::all() {
        let cell = grid.cell(
            (key.column().into(), Key::COLUMNS),
            (key.row().into(), rows),
        );
        let face = draw(painter, cell, KeypadButton::Key(key));
        if keypad.layout == KeypadLayout::Basic {
            draw_basic_key(&mut painter.canvas, face, key, keypad.layer);
        } else {
            let style = Style(0.5 * unit / painter.em, Align::Centre, colour::TEXT);
            painter.text(keypad.label(KeypadButton::Key(key)), face, style);
        }
    }
    for (half, button) in [KeypadButton::SwitchLayout, KeypadButton::Close]
        .into_iter()
        .enumerate()
    {
        let face = draw(painter, grid.cell((half, 2), (Key::ROWS, rows)), button);
        painter.text(keypad.label(button), face, BODY.ink(colour::DIM));
    }
}

/// All five legends, or after a shift just the one that applies.
fn draw_basic_key(canvas: &mut Canvas, face: Rect, key: Key, layer: usize) {
    let legends = legends_of(key);
    let mut write = |legend: &str, area: Rect, share: f32, layer: usize| {
        let size = share * face.height;
        canvas.text(legend, area, size, Align::Centre, LAYERS[layer]);
    };
    let is_shift = usize::from(key.row()) == Key::ROWS - 1;
    let (main, ink) = if is_shift {
        (legends[0], usize::from(key.column()) + 1)
    } else {
        (legends[layer], layer)
    };
    let share = if main.chars().count() > 2 { 0.32 } else { 0.5 };
    write(main, face, share, ink);
    if ink == 0 {
        for (column, legend) in legends[1..4].iter().enumerate() {
            write(legend, face.cell((column, 3), (0, 4)), 0.27, column + 1);
        }
        write(legends[4], face.cell((0, 1), (3, 4)), 0.27, 4);
    }
}
