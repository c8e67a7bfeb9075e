//! The panel beside a board game, and a review with its own board.

use super::canvas::Align;
use super::colour;
use super::marks::{coordinates, signed, square};
use super::painter::{BODY, CAPTION, HEADING, Painter, Style};
use crate::scene::{Cell, Disc, GamePanel, Point, Rect, ReviewPanel, Target};

const MOVE_NUMBER: Style = Style(0.8, Align::Right, colour::FAINT);
const LOSS: Style = Style(0.9, Align::Right, colour::DAMAGE);

pub fn draw_panel(painter: &mut Painter, mut area: Rect, game: &GamePanel) {
    let em = painter.em;
    if game.scores.is_none() {
        let columns = painter.columns_for(area.width - em, &game.buttons);
        let rows = game.buttons.len().div_ceil(columns);
        let height = area.height.min(4.6 * em + rows as f32 * painter.row);
        let is_beside = area.height > 1.2 * area.width;
        area = if is_beside {
            Rect::around(area.centre(), area.width, height)
        } else {
            area.cut_top(height)
        };
    }
    let mut room = painter.panel(area);
    painter.buttons(&mut room, &game.buttons);
    painter.text(&game.title, room.cut_top(1.4 * em), CAPTION);
    if let Some(scores) = game.scores {
        let row = room.cut_top(3.7 * em);
        for (column, side) in [Disc::White, Disc::Black].into_iter().enumerate() {
            let (name, discs) = scores[column];
            let mut half = row.cell((column, 2), (0, 1)).inset(0.1 * em, 0.15 * em);
            let is_to_move = game.to_move == Some(side);
            if is_to_move {
                painter.canvas.fill_rounded(half, 0.4 * em, colour::KEY);
            }
            painter.text(name, half.cut_bottom(1.4 * em), CAPTION.lit(is_to_move));
            let mut count = Rect::around(half.at((0.5, 0.58)), 3.7 * em, half.height);
            painter.piece(count.cut_left(1.4 * em).centre(), 0.6 * em, side);
            painter.text(
                &discs.to_string(),
                count,
                Style(1.7, Align::Centre, colour::TEXT),
            );
        }
    }
    painter.text(&game.status, room.cut_top(1.9 * em), HEADING);
    room.cut_bottom(0.3 * em);
    if let Some(board) = &game.last_board {
        let place = if room.width > 1.3 * room.height {
            room.cut_left(room.height.min(room.width / 2.0))
        } else {
            room.cut_top(room.width.min(room.height))
        };
        draw_board(painter, place.fit(1.0).inset(0.15 * em, 0.15 * em), board);
    }
    draw_moves(painter, room, game);
}

/// The latest moves that fit, in as many columns as do.
fn draw_moves(painter: &mut Painter, area: Rect, game: &GamePanel) {
    let (height, width) = (1.3 * painter.em, 8.2 * painter.em);
    let rows = (area.height / height) as usize;
    let columns = ((area.width / width) as usize).max(1);
    let gap = usize::from(game.moves.first() == Some(&None));
    let pairs = game.moves.chunks(2).enumerate();
    let skipped = pairs.len().saturating_sub(rows * columns);
    for (place, (number, pair)) in pairs.skip(skipped).enumerate() {
        let column = area.cell((place / rows, columns), (0, 1));
        let y = area.y + ((place % rows) as f32 + 0.5) * height;
        let mut line = Rect::around((column.centre().0, y), width.min(area.width), height);
        let margin = line.cut_left(1.9 * painter.em);
        painter.text(
            &format!("{}.", (2 * number + 1 - gap).max(1)),
            margin,
            MOVE_NUMBER,
        );
        for (side, choice) in pair.iter().enumerate() {
            let is_last = 2 * number + side + 1 == game.moves.len();
            let text = choice.as_deref().unwrap_or("…");
            let place = line.cell((side, 2), (0, 1));
            let turn = Target::Turn((2 * number + side).saturating_sub(gap));
            let is_pointed = painter.target(place, turn, format!("Review {text}"));
            painter.text(text, place, BODY.lit(is_last || is_pointed));
        }
    }
}

fn draw_board(painter: &mut Painter, area: Rect, discs: &[(Cell, Disc)]) {
    let unit = area.width / 8.0;
    painter
        .canvas
        .fill_rounded(area, 0.12 * unit, colour::BAIZE);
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

/// The board goes where the television was.
pub fn draw_review(painter: &mut Painter, television: Rect, area: Rect, review: &ReviewPanel) {
    let em = painter.em;
    let mut board = television.fit(1.0);
    let margin = (0.06 * board.width).max(em);
    board.cut_top(margin);
    board.cut_left(margin);
    draw_board(painter, board, &review.board);
    coordinates(painter, board, colour::DIM);
    let unit = board.width / 8.0;
    for &place in &review.open {
        let area = square(board, place);
        let is_pointed = painter.target(area, Target::Cell(place), place.to_string());
        painter.canvas.disc(
            area.centre(),
            if is_pointed { 0.16 } else { 0.1 } * unit,
            colour::ACCENT,
        );
    }
    let mut ring = |place: Cell, ink: u32| {
        let area = square(board, place);
        painter
            .canvas
            .ring(area.centre(), 0.36 * unit, 0.06 * unit, ink);
        area
    };
    let played = review
        .played
        .map(|(place, disc)| (ring(place, colour::ACCENT), disc));
    if let Some(area) = review.best.map(|place| ring(place, colour::GOOD)) {
        painter.text(
            "best",
            area,
            Style(0.28 * unit / em, Align::Centre, colour::GOOD),
        );
    }
    if let Some((area, disc)) = played {
        painter.piece(area.centre(), 0.2 * unit, disc);
    }

    let mut room = painter.panel(area);
    painter.buttons(&mut room, &review.buttons);
    painter.text(&review.heading, room.cut_top(1.7 * em), HEADING);
    painter.text(&review.verdict, room.cut_top(1.5 * em), BODY);
    let graph = room.cut_top((0.42 * room.height).min(0.7 * room.width));
    draw_graph(painter, graph.inset(0.15 * em, 0.3 * em), review);
    if !review.costliest.is_empty() {
        painter.text("Costliest moves", room.cut_top(1.4 * em), CAPTION);
    }
    let height = (room.height / 4.3).clamp(1.25 * em, painter.row);
    let fitting = (room.height / height) as usize;
    for (turn, name, loss) in review.costliest.iter().take(fitting) {
        let row = room.cut_top(height);
        if painter.target(row, Target::Turn(*turn), name) || *turn == review.at {
            painter.canvas.fill_rounded(row, 0.3 * em, colour::KEY);
        }
        let mut line = row.inset(0.5 * em, 0.0);
        painter.text(&signed(-loss), line.cut_right(2.4 * em), LOSS);
        painter.text(name, line, BODY.at(Align::Left));
    }
}

/// White's lead rises from the middle, and Black's falls.
fn draw_graph(painter: &mut Painter, area: Rect, review: &ReviewPanel) {
    let em = painter.em;
    painter.canvas.fill_rounded(area, 0.3 * em, colour::KEY);
    let Some(moves @ 1..) = review.leads.len().checked_sub(1) else {
        return;
    };
    let plot = area.inset(0.4 * em, 0.4 * em);
    painter.target(plot, Target::Graph(moves), "graph");
    let reach = review.leads.iter().map(|lead| lead.abs()).fold(8, i32::max);
    let point = |turn: usize, lead: i32| {
        plot.at((
            turn as f32 / moves as f32,
            0.5 - 0.5 * lead as f32 / reach as f32,
        ))
    };
    let points = |shown: fn(i32) -> i32| -> Vec<Point> {
        let leads = review.leads.iter().enumerate();
        leads
            .map(|(turn, &lead)| point(turn, shown(lead)))
            .collect()
    };
    let ends = [point(moves, 0), point(0, 0)];
    let (above, below) = (points(|lead| lead.max(0)), points(|lead| lead.min(0)));
    let canvas = &mut painter.canvas;
    canvas.polygon(&[&above[..], &ends].concat(), colour::WHITE_DISC);
    canvas.polygon(&[&below[..], &ends].concat(), colour::BLACK_DISC);
    canvas.line(&points(|lead| lead), 0.08 * em, colour::DIM);
    let (x, y) = point(review.at, review.leads[review.at]);
    let cursor = [(x, plot.y), (x, plot.bottom())];
    canvas.line(&cursor, 0.08 * em, colour::ACCENT);
    canvas.disc((x, y), 0.22 * em, colour::ACCENT);
    let mut corner = plot;
    let lead = format!("White {}", signed(review.leads[review.at]));
    painter.text(&lead, corner.cut_top(0.9 * em), CAPTION.at(Align::Left));
}
