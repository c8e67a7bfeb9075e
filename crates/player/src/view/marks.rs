//! The thin marks over the program's own board, and a board of ours.

use astrocade::Picture;

use super::canvas::Align;
use super::colour;
use super::painter::Painter;
use crate::scene::{Cell, Corners, Disc, Marks, Rect, Target};

/// The band around a board, in squares. It holds the letters and numbers and the edge of a cursor
/// that has left the board, and stops short of what a program writes beside it.
pub const MARGIN: f32 = 0.42;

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
    let unit = board.height / 8.0;
    let size = (0.3 * unit).max(0.62 * painter.em);
    let band = (MARGIN * unit).max(1.3 * size);
    for (index, (letter, digit)) in (0..).zip(('a'..='h').zip('1'..='8')) {
        let above = cell(board, index, -1).cut_bottom(band + 0.1 * unit);
        let beside = cell(board, -1, index).cut_right(band);
        for (sign, area) in [(letter, above), (digit, beside)] {
            (painter.canvas).text(&sign.to_string(), area, size, Align::Centre, ink);
        }
    }
}

pub fn draw_board(painter: &mut Painter, area: Rect, discs: &[(Cell, Disc)]) {
    let unit = area.width / 8.0;
    (painter.canvas).fill_rounded(area, 0.12 * unit, colour::BAIZE);
    let thickness = (0.025 * unit).round().max(1.0);
    for line in 1..8 {
        let (x, y) = area.at((line as f32 / 8.0, line as f32 / 8.0));
        let across = Rect::new((area.x, y), area.width, thickness);
        for rule in [across, Rect::new((x, area.y), thickness, area.height)] {
            painter.canvas.fill(rule, colour::BAIZE_LINE);
        }
    }
    for &(place, disc) in discs {
        painter.piece(square(area, place).centre(), 0.4 * unit, disc);
    }
}

/// The colours are the program's, so the lettering goes by the ground above the board.
fn ink_for(picture: &Picture, Corners([a1, h8]): Corners) -> u32 {
    let y = a1.1.saturating_sub((h8.1 - a1.1) / 9);
    let is_light = |&x: &usize| {
        let [red, green, blue] = astrocade::rgb(picture.pixel(x, y));
        3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue) > 1400
    };
    if 2 * (a1.0..h8.0).filter(is_light).count() > h8.0 - a1.0 {
        0xB000_0000
    } else {
        0xC0FF_FFFF
    }
}

/// Whether a disc's right edge has the colour of the ground beside it, as under the cursor.
fn looks_empty(picture: &Picture, Corners([a1, h8]): Corners, place: Cell) -> bool {
    let width = (h8.0 - a1.0) / 7;
    let ground = a1.0 + width * place.column as usize + width / 2 - 1;
    let y = a1.1 + (h8.1 - a1.1) / 7 * place.row as usize;
    picture.pixel(ground - 1, y) == picture.pixel(ground, y)
}

pub fn draw(
    painter: &mut Painter,
    picture: &Picture,
    corners: Corners,
    marks: &Marks,
    is_bare: bool,
) {
    let board = corners.board_in(painter.layout.raster);
    let (unit, ink) = (board.height / 8.0, ink_for(picture, corners));
    let centre = |place: Cell| square(board, place).centre();
    if !is_bare {
        coordinates(painter, board, ink);
    }
    for place in Cell::all().filter(|_| marks.is_open) {
        let cell = square(board, place);
        if painter.target(cell, Target::Cell(place), place.to_string()) {
            let (face, glow) = (cell.inset(0.1 * unit, 0.1 * unit), ink & 0x40FF_FFFF);
            painter.canvas.fill_rounded(face, 0.12 * unit, glow);
        }
    }
    if let Some((place, disc)) = marks
        .covered
        .filter(|it| !is_bare && looks_empty(picture, corners, it.0))
    {
        (painter.canvas).disc(centre(place), 0.26 * unit, colour::PANEL);
        painter.piece(centre(place), 0.22 * unit, disc);
    }
    let mut dot = |place: Cell, ink: u32| {
        (painter.canvas).disc(centre(place), 0.13 * unit, colour::PANEL);
        painter.canvas.disc(centre(place), 0.1 * unit, ink);
    };
    if let Some(last) = marks.last.filter(|_| !is_bare) {
        dot(last, colour::DAMAGE);
    }
    if let Some((place, disc)) = marks.chosen {
        painter.piece(centre(place), 0.3 * unit, disc);
        (painter.canvas).ring(centre(place), 0.38 * unit, 0.06 * unit, colour::ACCENT);
        return;
    }
    for &legal in marks.legal.iter().filter(|_| marks.scores.is_empty()) {
        dot(legal, colour::ACCENT);
    }
    for &(place, score) in &marks.scores {
        let (face, ink) = if score == marks.scores[0].1 {
            (colour::ACCENT, colour::PANEL)
        } else {
            (colour::PANEL, colour::TEXT)
        };
        let tag = square(board, place).inset(0.06 * unit, 0.16 * unit);
        painter.canvas.fill_rounded(tag, 0.16 * unit, face);
        let room = tag.inset(0.03 * unit, 0.0);
        (painter.canvas).text(&signed(score), room, 0.52 * unit, Align::Centre, ink);
    }
}

pub fn signed(score: i32) -> String {
    match score {
        0 => "0".to_owned(),
        1.. => format!("+{score}"),
        _ => format!("−{}", -score),
    }
}
