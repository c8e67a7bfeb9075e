//! Draws the menus and the help.

use super::canvas::{Align, Canvas, Rect};
use super::{Target, colour};

pub fn draw_menu(
    canvas: &mut Canvas,
    em: f32,
    title: &str,
    rows: &[(String, String)],
    selected: usize,
    targets: &mut Vec<(Rect, Target)>,
) {
    let window = canvas.area();
    let (row_height, head_height) = (1.6 * em, 2.4 * em);
    // A long list is shown a page at a time, so that rows do not move under the mouse.
    let page_length = (((window.height - head_height - 2.0 * em) / row_height) as usize).max(1);
    let (page, pages) = (selected / page_length, rows.len().div_ceil(page_length));
    let height = head_height + rows.len().min(page_length) as f32 * row_height + 0.6 * em;
    let panel = Rect::around(window.centre(), (20.0 * em).min(window.width), height);
    canvas.fill_rounded(panel, 0.5 * em, colour::PANEL);

    let (head, mut rest) = panel.inset(0.5 * em, 0.0).split_at_y(head_height);
    let (name, count) = head.inset(0.5 * em, 0.0).split_at_x(head.width - 4.0 * em);
    canvas.text(title, name, 1.2 * em, Align::Left, colour::ACCENT);
    if pages > 1 {
        canvas.text(
            &format!("{}/{pages} ›", page + 1),
            count,
            em,
            Align::Right,
            colour::DIM,
        );
        targets.push((count, Target::Page((page + 1) % pages * page_length)));
    }
    for (index, (label, detail)) in rows
        .iter()
        .enumerate()
        .skip(page * page_length)
        .take(page_length)
    {
        let row;
        (row, rest) = rest.split_at_y(row_height);
        let (ink, dim) = if index == selected {
            (colour::PANEL, colour::PANEL)
        } else {
            (colour::TEXT, colour::DIM)
        };
        if index == selected {
            canvas.fill_rounded(row, 0.3 * em, colour::ACCENT);
        }
        let line = row.inset(0.5 * em, 0.0);
        let (left, right) =
            line.split_at_x(line.width - if detail.is_empty() { 0.0 } else { 4.5 * em });
        canvas.text(label, left, em, Align::Left, ink);
        canvas.text(detail, right, em, Align::Right, dim);
        targets.push((row, Target::Row(index)));
    }
}

/// A table of what, pad and keyboard, as large as the window allows.
pub fn draw_help(canvas: &mut Canvas, rows: &[[String; 3]]) {
    const COLUMN_EMS: [f32; 3] = [10.5, 12.0, 12.5];
    const HEAD: [&str; 3] = ["Controls", "Gamepad", "Keyboard"];
    const FOOT: &str = "In BASIC, just type; Ctrl+V pastes. The mouse is the light pen.";
    let window = canvas.area();
    let (width_ems, lines) = (COLUMN_EMS.iter().sum::<f32>(), rows.len() + 2);
    let em = (window.width / (width_ems + 2.0)).min(window.height / (1.15 * lines as f32 + 2.0));
    let table = Rect::around(window.centre(), width_ems * em, 1.15 * lines as f32 * em);
    canvas.fill_rounded(table.inset(-0.7 * em, -0.6 * em), 0.5 * em, colour::PANEL);

    let body = rows.iter().map(|row| {
        (
            row.each_ref().map(String::as_str),
            [colour::TEXT, colour::DIM, colour::DIM],
        )
    });
    for (line, (texts, colours)) in std::iter::once((HEAD, [colour::ACCENT; 3]))
        .chain(body)
        .enumerate()
    {
        let mut rest = table.cell((0, 1), (line, lines));
        if line % 2 == 1 {
            canvas.fill(rest.inset(-0.3 * em, 0.0), 0x10FF_FFFF);
        }
        for ((text, colour), ems) in texts.into_iter().zip(colours).zip(COLUMN_EMS) {
            let cell;
            (cell, rest) = rest.split_at_x(ems * em);
            canvas.text(text, cell, em, Align::Left, colour);
        }
    }
    canvas.text(
        FOOT,
        table.cell((0, 1), (lines - 1, lines)),
        em,
        Align::Left,
        colour::ACCENT,
    );
}
