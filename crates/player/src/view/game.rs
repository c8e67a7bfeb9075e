//! What is beside a board game: the score, whose turn it is, and the moves.

use super::canvas::Align;
use super::colour;
use super::marks::draw_board;
use super::painter::{BODY, CAPTION, HEADING, Painter, Style};
use super::plan::Plan;
use crate::scene::{Disc, GamePanel, MoveList, Rect, Target};

const MOVE_NUMBER: Style = Style(0.75, Align::Right, colour::FAINT);
const COUNT: Style = Style(1.5, Align::Centre, colour::TEXT);

pub fn draw(painter: &mut Painter, plan: &Plan, game: &GamePanel) {
    let (em, has_header) = (painter.em, plan.header.height > 0.0);
    if has_header {
        draw_header(painter, plan.header, game);
        if game.scores.is_none() {
            return;
        }
    }
    painter.panel(plan.panel);
    let mut room = plan.panel.inset(0.3 * em, 0.0);
    if !has_header {
        room = room.inset(0.2 * em, 0.5 * em);
        painter.text(&game.title, room.cut_top(1.4 * em), CAPTION);
        if game.scores.is_some() {
            let row = room.cut_top(3.7 * em).inset(0.0, 0.15 * em);
            for (column, side) in [Disc::White, Disc::Black].into_iter().enumerate() {
                draw_score(painter, row.cell((column, 2), (0, 1)), game, side);
            }
        }
        painter.text(&game.status, room.cut_top(1.9 * em), HEADING);
    } else if game.moves.is_empty() {
        painter.text(&game.title, room, CAPTION.ink(colour::FAINT));
    }
    if let Some(board) = &game.last_board {
        // It leaves room for some moves, and is left out where it would be too small to read.
        let is_beside = room.width > 1.3 * room.height;
        let side = if is_beside {
            room.height.min(room.width - 9.5 * em)
        } else {
            room.width.min(room.height - 2.0 * painter.least_row)
        };
        if side > 6.0 * em {
            let place = if is_beside {
                room.cut_left(side)
            } else {
                room.cut_top(side)
            };
            draw_board(painter, place.fit(1.0).inset(0.3 * em, 0.3 * em), board);
        }
    }
    draw_moves(painter, room, game);
}

/// One line, with a side at each end.
fn draw_header(painter: &mut Painter, mut area: Rect, game: &GamePanel) {
    let width = 5.2 * painter.em;
    if game.scores.is_some() {
        draw_score(painter, area.cut_left(width), game, Disc::White);
        draw_score(painter, area.cut_right(width), game, Disc::Black);
    } else {
        painter.text(&game.title, area.cut_top(1.2 * painter.em), CAPTION);
    }
    painter.text(&game.status, area.inset(0.3 * painter.em, 0.0), HEADING);
}

fn draw_score(painter: &mut Painter, mut area: Rect, game: &GamePanel, side: Disc) {
    let Some(scores) = game.scores else { return };
    let (em, (name, discs)) = (painter.em, scores[side as usize]);
    let is_to_move = game.to_move == Some(side);
    if is_to_move {
        painter.canvas.fill_rounded(area, 0.4 * em, colour::KEY);
    }
    let label = area.cut_bottom(0.42 * area.height).inset(0.15 * em, 0.0);
    painter.text(name, label, CAPTION.lit(is_to_move));
    let mut count = Rect::around(area.at((0.5, 0.58)), 3.5 * em, area.height);
    painter.piece(count.cut_left(1.4 * em).centre(), 0.55 * em, side);
    painter.text(&discs.to_string(), count, COUNT);
}

/// White's and Black's side by side, in lines that scroll. With room for one row only, a line is
/// one such pair, and they scroll sideways.
fn draw_moves(painter: &mut Painter, area: Rect, game: &GamePanel) {
    let (em, height) = (painter.em, painter.least_row);
    let rows = ((area.height + 0.5) / height) as usize;
    let margin = 1.6 * em;
    let columns = ((area.width / (margin + 2.0 * height.max(2.6 * em))) as usize).max(1);
    let width = area.width / columns as f32;
    let (in_line, fitting, pitch) = match rows {
        0 => return,
        1 => (1, columns, (width, 0.0)),
        _ => (columns, rows, (0.0, height)),
    };
    let lines = game.moves.len().div_ceil(2 * in_line);
    let hidden = lines.saturating_sub(fitting);
    let first = hidden.saturating_sub(game.lines_back);
    painter.target(area, Target::Nothing, "moves");
    painter.layout.moves = Some(MoveList {
        area,
        pitch,
        hidden,
        length: game.moves.len(),
    });
    let grid = Rect::around(area.centre(), area.width, rows as f32 * height);
    let gap = usize::from(game.moves.first() == Some(&None));
    let pairs = game.moves.chunks(2).enumerate().skip(first * in_line);
    for (place, (number, pair)) in pairs.take(rows * columns).enumerate() {
        let mut line = grid.cell((place % columns, columns), (place / columns, rows));
        let turn = (2 * number + 1 - gap).max(1);
        painter.text(&format!("{turn}."), line.cut_left(margin), MOVE_NUMBER);
        for (side, choice) in pair.iter().enumerate() {
            let (place, index) = (line.cell((side, 2), (0, 1)), 2 * number + side);
            let Some(text) = choice else {
                painter.text("…", place, CAPTION);
                continue;
            };
            if painter.target(place, Target::Turn(index - gap), format!("Review {text}")) {
                let face = place.inset(0.1 * em, 0.1 * em);
                painter.canvas.fill_rounded(face, 0.3 * em, colour::KEY);
            }
            painter.text(text, place, BODY.lit(index + 1 == game.moves.len()));
        }
    }
    let mut edge = area.inset(0.0, 0.1 * em);
    let track = if rows == 1 {
        edge.cut_bottom(0.2 * em)
    } else {
        edge.cut_right(0.2 * em)
    };
    painter.scroll_bar(track, first..first + fitting, lines);
}
