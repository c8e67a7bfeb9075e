//! The workbench: a listing with its running line, over the variables.

use basic::Ink;

use super::canvas::Align;
use super::colour;
use super::lettering::{text_width, wrapped};
use super::painter::{Painter, Style};
use crate::input::Command;
use crate::scene::{BasicSight, ListedLine, PushButton, Rect, Target, WorkbenchPanel};

const RUNNING: u32 = 0xFF22_4434;
const STOPPED: u32 = 0xFF5C_2420;
/// The listing's size and its spacing, in ems.
const SIZE: f32 = 0.78;
const LEADING: f32 = 1.02;
const TEXT: Style = Style(SIZE, Align::Left, colour::TEXT);

type Row<'a> = &'a [(char, Ink)];

pub fn draw(painter: &mut Painter, area: Rect, panel: &WorkbenchPanel) {
    let (em, sight) = (painter.em, &*panel.sight);
    let mut room = painter.panel(area);
    let buttons = [
        PushButton::new("Edit", Target::Do(Command::Edit)),
        PushButton::new("Save as WAV", Target::Do(Command::SaveProgram)),
        PushButton::new("Share", Target::Do(Command::Share)),
        PushButton::new("Close", Target::Do(Command::Workbench)),
    ];
    let mut row = room.cut_bottom(painter.row);
    let widths = buttons.each_ref().map(|it| text_width(it.label, em) + em);
    let stretch = row.width / widths.iter().sum::<f32>();
    for (button, width) in buttons.iter().zip(widths) {
        painter.button(row.cut_left(width * stretch), button);
    }
    draw_heading(painter, room.cut_top(painter.least_row), panel);
    if !panel.shows_values {
        draw_values(painter, &mut room, sight);
    }
    draw_list(painter, room.inset(0.0, 0.2 * em), panel);
}

fn draw_heading(painter: &mut Painter, mut area: Rect, panel: &WorkbenchPanel) {
    let label = if panel.shows_values {
        "Program ›"
    } else {
        "Variables ›"
    };
    let tab = area.cut_right(text_width(label, SIZE * painter.em) + painter.em);
    let is_lit = painter.target(
        tab,
        Target::Values(!panel.shows_values),
        label.trim_end_matches([' ', '›']),
    );
    let ink = if is_lit { colour::ACCENT } else { colour::DIM };
    painter.text(label, tab, TEXT.at(Align::Right).ink(ink));
    let ink = panel.sight.stopped.map_or(colour::DIM, |_| colour::DAMAGE);
    painter.text(&panel.sight.status, area, TEXT.ink(ink));
}

/// As many of the variables and the elements as fit a third of the room, which they take.
fn draw_values(painter: &mut Painter, room: &mut Rect, sight: &BasicSight) {
    let (size, height) = (SIZE * painter.em, LEADING * painter.em);
    let most_rows = (room.height / 3.0 / height) as usize;
    let elements: Vec<String> = sight.array.iter().take(200).map(i16::to_string).collect();
    let mut array = wrapped(
        &format!("@(0)… {}", elements.join(", ")),
        size,
        room.width - size,
    );
    let kept = if elements.is_empty() {
        0
    } else {
        (most_rows / 3).clamp(1, 2).min(most_rows)
    };
    if array.drain(kept.min(array.len())..).len() > 0
        && let Some(last) = array.last_mut()
    {
        last.push('…');
    }
    let columns = ((room.width / (4.4 * painter.em)) as usize).max(1);
    let rows = sight
        .variables
        .len()
        .div_ceil(columns)
        .min(most_rows - array.len());
    if rows + array.len() == 0 {
        return;
    }
    let mut area = room.cut_bottom((rows + array.len()) as f32 * height + 0.6 * painter.em);
    painter.canvas.fill(area.cut_top(1.0), colour::KEY);
    area.cut_top(0.3 * painter.em);
    let grid = area.cut_top(rows as f32 * height);
    for (index, (name, value)) in sight.variables.iter().take(rows * columns).enumerate() {
        let mut cell = grid.cell((index % columns, columns), (index / columns, rows));
        painter.text(
            name,
            cell.cut_left(1.3 * painter.em),
            TEXT.ink(colour::SPEECH),
        );
        painter.text(&value.to_string(), cell, TEXT);
    }
    for text in array {
        painter.text(&text, area.cut_top(height), TEXT.ink(colour::DIM));
    }
}

fn draw_list(painter: &mut Painter, area: Rect, panel: &WorkbenchPanel) {
    let size = (2.0 * SIZE * painter.em).floor() / 2.0;
    let height = LEADING * painter.em;
    let widest = panel.list.iter().map(|line| text_width(&line.label, size));
    let margin = widest.fold(0.0, f32::max) + 0.8 * painter.em;
    let width = area.width - margin - 0.5 * painter.em;
    let lines: Vec<Vec<Row>> = (panel.list.iter())
        .map(|line| rows_of(&line.text, size, width))
        .collect();
    let capacity = (area.height / height) as usize;
    let fitting = |lines: &mut dyn Iterator<Item = &Vec<Row>>| {
        let mut used = 0;
        lines
            .take_while(|rows| {
                used += rows.len();
                used <= capacity
            })
            .count()
            .max(1)
    };
    let first = panel
        .first
        .min(lines.len().saturating_sub(fitting(&mut lines.iter().rev())));
    let end = (first + fitting(&mut lines[first..].iter())).min(lines.len());
    painter.layout.rows = first..end;

    let mut room = Rect {
        height: capacity as f32 * height,
        ..area
    };
    for (line, rows) in panel.list.iter().zip(&lines).skip(first) {
        let shown = rows.len().min((room.height / height).round() as usize);
        if shown == 0 {
            break;
        }
        let mut block = room.cut_top(shown as f32 * height);
        painter.target(block, Target::Listing, "");
        if let Some(light) = light_of(line, &panel.sight) {
            painter.canvas.fill_rounded(block, 0.2 * painter.em, light);
        }
        let label = block
            .cut_left(margin)
            .cut_top(height)
            .inset(0.3 * painter.em, 0.0);
        painter
            .canvas
            .text(&line.label, label, size, Align::Right, colour::DIM);
        for row in &rows[..shown] {
            draw_row(painter, block.cut_top(height), row, size);
        }
    }
    if end - first < lines.len() {
        let share = |count: usize| area.height * count as f32 / lines.len() as f32;
        let thumb = Rect::new(
            (area.x + area.width, area.y + share(first)),
            0.2 * painter.em,
            share(end - first),
        );
        painter
            .canvas
            .fill_rounded(thumb, painter.em, colour::FAINT);
    }
}

fn light_of(line: &ListedLine, sight: &BasicSight) -> Option<u32> {
    let lights = [(sight.running, RUNNING), (sight.stopped, STOPPED)];
    let found = lights
        .into_iter()
        .find(|&(number, _)| number.is_some() && number == line.number);
    found.map(|(_, light)| light)
}

fn draw_row(painter: &mut Painter, mut area: Rect, row: Row, size: f32) {
    for run in row.chunk_by(|one, other| one.1 == other.1) {
        let text: String = run.iter().map(|&(character, _)| character).collect();
        let ink = match run[0].1 {
            Ink::Plain => colour::TEXT,
            Ink::Keyword => colour::ACCENT,
            Ink::String => colour::GOOD,
            Ink::Remark => colour::SPEECH,
        };
        let place = area.cut_left(text_width(&text, size));
        painter.canvas.text(
            &text,
            Rect {
                width: place.width + size,
                ..place
            },
            size,
            Align::Left,
            ink,
        );
    }
}

/// Breaks a line after a statement if it can, else after a word or a value, else anywhere.
fn rows_of(mut text: Row<'_>, size: f32, width: f32) -> Vec<Row<'_>> {
    let mut rows = Vec::new();
    loop {
        let mut used = 0.0;
        let fitting = text.iter().take_while(|&&(character, _)| {
            used += text_width(character.encode_utf8(&mut [0; 4]), size);
            used <= width
        });
        let fitting = fitting.count().max(1);
        if fitting >= text.len() {
            rows.push(text);
            return rows;
        }
        let after = |marks: &str| {
            let last = text[..fitting].iter().rposition(|it| marks.contains(it.0));
            last.filter(|&last| 2 * last >= fitting)
                .map(|last| last + 1)
        };
        let (row, rest) = text.split_at(after(";").or_else(|| after(" ,")).unwrap_or(fitting));
        rows.push(row);
        text = rest;
    }
}
