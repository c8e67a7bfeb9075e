//! Draws a page of the menu.

use std::ops::Range;

use astrocade::Switches;

use super::canvas::Align;
use super::colour;
use super::lettering::{text_width, wrapped};
use super::painter::{Painter, Style};
use crate::scene::{MenuView, PIXELS, PushButton, Rect, RowKind, RowText, Target};

const TITLE: Style = Style(1.15, Align::Left, colour::ACCENT);
const TEXT_EMS: f32 = 0.88;

pub fn draw(painter: &mut Painter, room: Rect, menu: &MenuView) {
    let (em, page) = (painter.em, &*menu.page);
    let needed =
        |row: &RowText| text_width(&row.label, em) + text_width(&row.detail, 0.85 * em) + 4.5 * em;
    let least = if page.text.is_empty() { 23.0 } else { 28.0 } * em;
    let width = page
        .rows
        .iter()
        .take(64)
        .map(needed)
        .fold(least, f32::max)
        .min(32.0 * em)
        .min(room.width);
    let paragraphs: Vec<_> = page
        .text
        .iter()
        .map(|it| wrapped(it, TEXT_EMS * em, width - 2.2 * em))
        .collect();
    let text_height: f32 = paragraphs
        .iter()
        .map(|lines| (1.15 * lines.len() as f32 + 0.5) * em)
        .sum();
    let field = (page.field.as_ref()).map(|it| wrapped(it, em, width - 2.2 * em));
    let field_height = (field.as_ref()).map_or(0.0, |lines| (1.3 * lines.len() as f32 + 1.1) * em);
    let text_height = text_height + field_height;

    // Rows close up a little before they scroll, and then share the room evenly.
    let head = painter.row + 0.2 * em;
    let spare = room.height - head - text_height - em;
    let fitting = (spare / painter.least_row)
        .floor()
        .min(page.rows.len() as f32);
    let plain = (spare / fitting.max(1.0)).clamp(painter.least_row, 1.15 * painter.row);
    let plain = if fitting < page.rows.len() as f32 {
        plain
    } else {
        plain.min(painter.row)
    };
    let height_of = |row: &RowText| {
        if row.thumbnail.is_some() {
            3.6 * em
        } else {
            plain
        }
    };
    let visible = in_sight(menu, spare + 0.5, &height_of);
    let is_scrolled = visible.len() < page.rows.len();
    let list_height = if is_scrolled {
        spare
    } else {
        page.rows.iter().map(height_of).sum()
    };
    let mut room = painter.panel(Rect::around(
        room.centre(),
        width,
        head + text_height + list_height + em,
    ));

    let mut title = room.cut_top(head);
    title.cut_bottom(0.2 * em);
    let mut button = |painter: &mut Painter, label: &'static str, target: Option<Target>| {
        painter.button(
            title.cut_right(title.height),
            &PushButton::new(label, target),
        );
    };
    button(painter, "×", Some(Target::Back));
    if is_scrolled {
        let leap = visible.len() as i32;
        let (has_more, has_earlier) = (visible.end < page.rows.len(), visible.start > 0);
        button(painter, "▼", has_more.then_some(Target::Scroll(leap)));
        button(painter, "▲", has_earlier.then_some(Target::Scroll(-leap)));
    }
    painter.text(&page.title, title.inset(0.6 * em, 0.0), TITLE);
    for lines in paragraphs {
        for line in lines {
            let area = room.cut_top(1.15 * em).inset(0.6 * em, 0.0);
            painter.text(&line, area, Style(TEXT_EMS, Align::Left, 0xFFC8_CAD2));
        }
        room.cut_top(0.5 * em);
    }
    if let Some(lines) = field {
        draw_field(painter, room.cut_top(field_height), &lines);
    }
    let track = room.inset(-0.35 * em, 0.0).cut_right(0.2 * em);
    for index in visible.clone() {
        let row = &page.rows[index];
        let area = room.cut_top(height_of(row));
        painter.target(area, Target::Row(index), &row.label);
        draw_row(painter, area, (index, row), index == menu.selected);
    }
    painter.scroll_bar(track, visible.clone(), page.rows.len());
    painter.layout.rows = visible;
}

/// The rows that fit a height, from the first that is asked for if the selected one is among them.
fn in_sight(menu: &MenuView, height: f32, height_of: &dyn Fn(&RowText) -> f32) -> Range<usize> {
    let rows = &menu.page.rows;
    let fitting = |rows: &mut dyn Iterator<Item = &RowText>| {
        let mut used = 0.0;
        let fits = |row: &&RowText| {
            used += height_of(row);
            used <= height
        };
        rows.take_while(fits).count().max(1)
    };
    let earliest_for = |last: usize| last + 1 - fitting(&mut rows[..=last].iter().rev());
    let Some(last) = rows.len().checked_sub(1) else {
        return 0..0;
    };
    let first = menu
        .first
        .min(earliest_for(last))
        .clamp(earliest_for(menu.selected), menu.selected);
    first..first + fitting(&mut rows[first..].iter())
}

fn draw_field(painter: &mut Painter, mut area: Rect, lines: &[String]) {
    let em = painter.em;
    area.cut_bottom(0.4 * em);
    painter.canvas.fill_rounded(area, 0.35 * em, colour::FAINT);
    let inside = area.inset(0.07 * em, 0.07 * em);
    painter.canvas.fill_rounded(inside, 0.3 * em, colour::ROOM);
    for (index, line) in lines.iter().enumerate() {
        let place = (area.inset(0.6 * em, 0.35 * em)).cell((0, 1), (index, lines.len()));
        painter.text(line, place, Style(1.0, Align::Left, colour::TEXT));
    }
}

fn draw_row(painter: &mut Painter, area: Rect, (index, row): (usize, &RowText), is_selected: bool) {
    let em = painter.em;
    let (ink, dim) = if is_selected {
        (colour::PANEL, colour::KEY)
    } else {
        (colour::TEXT, colour::DIM)
    };
    if is_selected {
        painter.canvas.fill_rounded(area, 0.35 * em, colour::ACCENT);
    }
    let (label, detail) = (Style(1.0, Align::Left, ink), Style(0.85, Align::Left, dim));
    let mut line = area.inset(0.6 * em, 0.0);
    let detail_width = text_width(&row.detail, detail.0 * em) + 1.0;
    let beside_label = line.width - text_width(&row.label, em) - 0.6 * em;
    match (row.kind, &row.thumbnail) {
        (_, Some(thumbnail)) => {
            line = line.inset(0.0, 0.25 * em);
            let place = line.cut_left(1.35 * line.height).rounded();
            draw_thumbnail(painter, place, &thumbnail.colours());
            line.cut_left(0.6 * em);
            painter.text(&row.detail, line.cut_bottom(1.4 * em), detail);
        }
        (RowKind::Switch(is_on), _) => {
            let track = Rect::around(line.cut_right(2.1 * em).centre(), 2.1 * em, 1.15 * em);
            let (face, across) = if is_on {
                (colour::BAIZE, 0.73)
            } else {
                (colour::FAINT, 0.27)
            };
            painter.canvas.fill_rounded(track, em, face);
            painter
                .canvas
                .disc(track.at((across, 0.5)), 0.43 * em, colour::TEXT);
        }
        (RowKind::Quantity, _) => {
            let (side, mut rest) = (area.height.max(2.2 * em), area);
            let [more, amount, less] = [side, 2.2 * em, side].map(|width| rest.cut_right(width));
            line = rest.inset(0.6 * em, 0.0);
            painter.text(&row.detail, amount, label.at(Align::Centre));
            painter.button(
                less,
                &PushButton::new("‹", Target::Step(index, Switches::LEFT)),
            );
            painter.button(
                more,
                &PushButton::new("›", Target::Step(index, Switches::RIGHT)),
            );
        }
        // In a row for fingers, a detail with no room beside the label goes below it.
        _ if detail_width > beside_label.max(em) && area.height > 2.45 * em => {
            line = Rect::around(line.centre(), line.width, 2.2 * em);
            painter.text(
                &row.detail,
                line.cut_bottom(em),
                Style(0.78, Align::Left, dim),
            );
        }
        _ => {
            let place = line.cut_right(detail_width.min(beside_label.max(0.45 * line.width)));
            painter.text(&row.detail, place, detail.at(Align::Right));
        }
    }
    line.cut_right(0.4 * em);
    painter.text(&row.label, line, label);
}

/// Each pixel is the mean of those of the console that it covers.
fn draw_thumbnail(painter: &mut Painter, area: Rect, colours: &[u8]) {
    let span = |pixel: usize, length: f32, source: usize| {
        let start = pixel * source / length as usize;
        start..((pixel + 1) * source).div_ceil(length as usize)
    };
    let palette: [[u8; 3]; 256] = std::array::from_fn(|colour| astrocade::rgb(colour as u8));
    for (y, bytes) in painter.canvas.rows_of(area) {
        for (x, pixel) in bytes.chunks_exact_mut(4).enumerate() {
            let (mut sums, mut count) = ([0; 3], 0);
            for row in span(y, area.height, PIXELS.1) {
                for column in span(x, area.width, PIXELS.0) {
                    let colour = colours.get(row * PIXELS.0 + column).copied().unwrap_or(0);
                    for (sum, channel) in sums.iter_mut().zip(palette[usize::from(colour)]) {
                        *sum += u32::from(channel);
                    }
                    count += 1;
                }
            }
            pixel[..3].copy_from_slice(&sums.map(|sum| (sum / count) as u8));
        }
    }
}
