//! The thin marks over the program's own board.

use astrocade::Picture;

use super::canvas::Align;
use super::colour;
use super::painter::{Painter, Style};
use crate::scene::{Cell, Marks, Rect, Target};

/// The square of a board, counted from a1; it may lie outside the board.
fn cell(board: Rect, column: i32, row: i32) -> Rect {
    let corner = board.at((column as f32 / 8.0, row as f32 / 8.0));
    Rect::new(corner, board.width / 8.0, board.height / 8.0)
}

pub fn square(board: Rect, place: Cell) -> Rect {
    cell(board, place.column, place.row)
}

/// The letters above a board, and the numbers to its left.
pub fn coordinates(painter: &mut Painter, board: Rect, ink: u32) {
    let size = (0.4 * board.height / 8.0).max(0.62 * painter.em);
    let style = Style(size / painter.em, Align::Centre, ink);
    for (index, (letter, digit)) in (0..).zip(('a'..='h').zip('1'..='8')) {
        let above = cell(board, index, -1).cut_bottom(1.75 * size);
        let beside = cell(board, -1, index).cut_right(1.45 * size);
        painter.text(&letter.to_string(), above, style);
        painter.text(&digit.to_string(), beside, style);
    }
}

pub fn draw(painter: &mut Painter, picture: &Picture, marks: &Marks, is_bare: bool) {
    let [a1, h8] = marks
        .corners
        .map(|pixel| painter.layout.pixel(pixel).centre());
    let middle = (f32::midpoint(a1.0, h8.0), f32::midpoint(a1.1, h8.1));
    let board = Rect::around(middle, (h8.0 - a1.0) * 8.0 / 7.0, (h8.1 - a1.1) * 8.0 / 7.0);
    let unit = board.height / 8.0;

    // The colours are the program's, so the lettering goes by the ground beside the board.
    let [red, green, blue] = astrocade::rgb(picture.pixel(
        marks.corners[0].0.saturating_sub(12),
        marks.corners[0].1.saturating_sub(5),
    ));
    let is_light = 3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue) > 1400;
    let ink = if is_light { 0xB000_0000 } else { 0xC0FF_FFFF };
    if !is_bare {
        coordinates(painter, board, ink);
    }
    for place in Cell::all().filter(|_| marks.is_open) {
        let cell = square(board, place);
        if painter.target(cell, Target::Cell(place), place.to_string()) {
            let face = cell.inset(0.1 * unit, 0.1 * unit);
            let glow = ink & 0x40FF_FFFF;
            painter.canvas.fill_rounded(face, 0.12 * unit, glow);
        }
    }
    if let Some((place, disc)) = marks.chosen {
        let centre = square(board, place).centre();
        painter.piece(centre, 0.3 * unit, disc);
        painter
            .canvas
            .ring(centre, 0.4 * unit, 0.06 * unit, colour::ACCENT);
    }
    let mut dot = |place: Cell, ink: u32| {
        let centre = square(board, place).centre();
        painter.canvas.disc(centre, 0.13 * unit, colour::PANEL);
        painter.canvas.disc(centre, 0.1 * unit, ink);
    };
    if let Some(last) = marks.last.filter(|_| !is_bare) {
        dot(last, colour::DAMAGE);
    }
    for &legal in marks
        .legal
        .iter()
        .filter(|_| marks.scores.is_empty() && marks.chosen.is_none())
    {
        dot(legal, colour::ACCENT);
    }
    for &(place, score) in &marks.scores {
        let is_best = score == marks.scores[0].1;
        let (face, ink) = if is_best {
            (colour::ACCENT, colour::PANEL)
        } else {
            (colour::PANEL, colour::TEXT)
        };
        let tag = square(board, place).inset(0.1 * unit, 0.22 * unit);
        painter.canvas.fill_rounded(tag, 0.16 * unit, face);
        painter
            .canvas
            .text(&signed(score), tag, 0.4 * unit, Align::Centre, ink);
    }
}

pub fn signed(score: i32) -> String {
    match score {
        0 => "0".to_owned(),
        1.. => format!("+{score}"),
        _ => format!("−{}", -score),
    }
}
