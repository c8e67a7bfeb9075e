//! A review: its own board, the verdict on a move, and a graph of the game.

use super::canvas::Align;
use super::colour;
use super::lettering::text_width;
use super::marks::{MARGIN, coordinates, draw_board, signed, square};
use super::painter::{BODY, CAPTION, HEADING, Painter, Style};
use super::plan::Plan;
use crate::scene::{Cell, Disc, Point, Rect, ReviewPanel, Target};

const LOSS: Style = Style(0.9, Align::Right, colour::DAMAGE);
const SCALE: Style = Style(0.7, Align::Right, colour::DIM);
const LEAD: Style = Style(0.7, Align::Centre, colour::PANEL);
/// The graph reaches a multiple of so many discs.
const SCALE_STEP: i32 = 8;

/// All but the board.
pub fn draw(painter: &mut Painter, plan: &Plan, review: &ReviewPanel) {
    let em = painter.em;
    let (mut header, mut room) = (plan.header, plan.panel);
    if header.height <= 0.0 {
        room = painter.panel(room);
        header = room.cut_top(3.4 * em);
    }
    painter.text(&review.heading, header.cell((0, 1), (0, 2)), HEADING);
    painter.text(&review.verdict, header.cell((0, 1), (1, 2)), BODY);

    // The costliest moves have what the graph can spare.
    let (height, columns) = (
        painter.least_row,
        if room.width > 19.0 * em { 2 } else { 1 },
    );
    let rows = (((room.height - 5.5 * em) / height) as usize).min(4 / columns);
    let mut list = Rect::default();
    if rows > 0 {
        list = room.cut_bottom(rows as f32 * height);
        let caption = room.cut_bottom(1.3 * em);
        if !review.costliest.is_empty() {
            painter.text("Costliest moves", caption, CAPTION);
        }
    }
    draw_graph(painter, room, review);
    let costliest = review.costliest.iter().take(rows * columns);
    for (index, (turn, name, loss)) in costliest.enumerate() {
        let row = list.cell((index % columns, columns), (index / columns, rows));
        if painter.target(row, Target::Turn(*turn), name) || *turn == review.at {
            let face = row.inset(0.1 * em, 0.1 * em);
            painter.canvas.fill_rounded(face, 0.3 * em, colour::KEY);
        }
        let mut line = row.inset(0.5 * em, 0.0);
        painter.text(&signed(-loss), line.cut_right(2.1 * em), LOSS);
        painter.text(name, line, BODY.at(Align::Left));
    }
}

pub fn draw_position(painter: &mut Painter, area: Rect, review: &ReviewPanel) {
    let unit = area.width / (8.0 + 2.0 * MARGIN);
    let board = area.inset(MARGIN * unit, MARGIN * unit);
    (painter.canvas).fill_rounded(area, 0.2 * unit, colour::BAIZE_LINE);
    draw_board(painter, board, &review.board);
    coordinates(painter, board, 0xC0FF_FFFF);
    for &place in &review.open {
        let area = square(board, place);
        let is_pointed = painter.target(area, Target::Cell(place), place.to_string());
        let radius = if is_pointed { 0.16 } else { 0.1 } * unit;
        painter.canvas.disc(area.centre(), radius, colour::ACCENT);
    }
    let ring = |painter: &mut Painter, place: Cell, ink: u32| {
        let area = square(board, place);
        (painter.canvas).ring(area.centre(), 0.39 * unit, 0.06 * unit, ink);
        area
    };
    if let Some((place, disc)) = review.played {
        let area = ring(painter, place, colour::ACCENT);
        painter.piece(area.centre(), 0.22 * unit, disc);
    }
    if let Some(place) = review.best {
        let area = ring(painter, place, colour::GOOD);
        (painter.canvas).text("best", area, 0.32 * unit, Align::Centre, colour::GOOD);
    }
}

/// White's lead rises from the middle, and Black's falls.
fn draw_graph(painter: &mut Painter, area: Rect, review: &ReviewPanel) {
    let em = painter.em;
    painter.canvas.fill_rounded(area, 0.4 * em, colour::KEY);
    let Some(moves @ 1..) = review.leads.len().checked_sub(1) else {
        return;
    };
    let mut plot = area.inset(0.5 * em, 0.0);
    let mut scale = plot.cut_left(2.2 * em);
    painter.target(plot, Target::Graph(moves), "graph");
    let plot = plot.inset(0.0, 0.6 * em);
    let most = review.leads.iter().map(|lead| lead.abs()).fold(1, i32::max);
    let reach = (most + SCALE_STEP - 1) / SCALE_STEP * SCALE_STEP;
    let point = |turn: usize, lead: i32| {
        let down = 0.5 - 0.5 * lead as f32 / reach as f32;
        plot.at((turn as f32 / moves as f32, down))
    };
    scale.cut_right(0.3 * em);
    let step = if plot.height > 5.0 * em {
        reach / 2
    } else {
        reach
    };
    for lead in (-reach..=reach).step_by(step as usize) {
        let rule = Rect::new(point(0, lead), plot.width, (0.05 * em).round().max(1.0));
        painter.canvas.fill(rule, colour::LIT);
        let label = Rect::new((scale.x, rule.y), scale.width, 0.0);
        painter.text(&lead.abs().to_string(), label, SCALE);
        if lead.abs() == reach {
            let side = if lead > 0 { Disc::White } else { Disc::Black };
            painter.piece((label.x + 0.3 * em, label.y), 0.3 * em, side);
        }
    }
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
    let lead = review.leads[review.at];
    let (x, y) = point(review.at, lead);
    canvas.line(
        &[(x, plot.y), (x, plot.bottom())],
        0.08 * em,
        colour::ACCENT,
    );
    canvas.disc((x, y), 0.22 * em, colour::ACCENT);

    // The lead is written on the half that it leaves empty.
    let (words, y) = match lead {
        0 => ("Level".to_owned(), plot.y),
        1.. => (format!("White +{lead}"), plot.bottom()),
        _ => (format!("Black +{}", -lead), plot.y),
    };
    let width = text_width(&words, LEAD.0 * em) + 0.7 * em;
    let left = (x - width / 2.0)
        .min(plot.x + plot.width - width)
        .max(plot.x);
    let tag = Rect::new((left, y - 0.5 * em), width, em);
    canvas.fill_rounded(tag, 0.3 * em, colour::ACCENT);
    painter.text(&words, tag, LEAD);
}
