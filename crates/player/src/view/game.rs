//! The panel beside a game of Othello, and a review with its own board.

use othello::{Board, Side, Squares};

use super::canvas::Align;
use super::colour;
use super::easel::Easel;
use super::geometry::{Point, Rect};
use super::marks::{cell, coordinates, signed, square};
use crate::scene::{GamePanel, ReviewPanel, Target};

pub fn draw_panel(easel: &mut Easel, mut area: Rect, game: &GamePanel) {
    let em = easel.em;
    if game.scores.is_none() {
        let rows = game
            .buttons
            .len()
            .div_ceil(easel.columns_for(area.width - em, &game.buttons));
        let height = area.height.min(4.6 * em + rows as f32 * easel.row);
        let is_beside = area.height > 1.2 * area.width;
        area = if is_beside {
            Rect::around(area.centre(), area.width, height)
        } else {
            area.cut_top(height)
        };
    }
    let mut room = easel.panel(area);
    easel.buttons(&mut room, &game.buttons);
    easel.text(
        &game.title,
        room.cut_top(1.4 * em),
        0.8,
        Align::Centre,
        colour::DIM,
    );
    if let Some(scores) = game.scores {
        let row = room.cut_top(3.7 * em);
        for (column, (side, (name, discs))) in [Side::White, Side::Black]
            .into_iter()
            .zip(scores)
            .enumerate()
        {
            let mut half = row.cell((column, 2), (0, 1)).inset(0.1 * em, 0.15 * em);
            let is_to_move = game.to_move == Some(side);
            if is_to_move {
                easel.canvas.fill_rounded(half, 0.4 * em, colour::KEY);
            }
            let ink = if is_to_move {
                colour::ACCENT
            } else {
                colour::DIM
            };
            easel.text(name, half.cut_bottom(1.4 * em), 0.8, Align::Centre, ink);
            let mut count = Rect::around(half.at((0.5, 0.58)), 3.7 * em, half.height);
            easel.piece(count.cut_left(1.4 * em).centre(), 0.6 * em, side);
            easel.text(&discs.to_string(), count, 1.7, Align::Centre, colour::TEXT);
        }
    }
    easel.text(
        &game.status,
        room.cut_top(1.9 * em),
        1.0,
        Align::Centre,
        colour::ACCENT,
    );
    room.cut_bottom(0.3 * em);
    if let Some(board) = game.last_board {
        let place = if room.width > 1.3 * room.height {
            room.cut_left(room.height.min(room.width / 2.0))
        } else {
            room.cut_top(room.width.min(room.height))
        };
        draw_board(easel, place.fit(1.0).inset(0.15 * em, 0.15 * em), board);
    }
    draw_moves(easel, room, game);
}

/// The latest moves that fit, in as many columns as do.
fn draw_moves(easel: &mut Easel, area: Rect, game: &GamePanel) {
    let (height, width) = (1.3 * easel.em, 8.2 * easel.em);
    let (rows, columns) = (
        (area.height / height) as usize,
        ((area.width / width) as usize).max(1),
    );
    let pairs = game.moves.chunks(2).enumerate();
    let skipped = pairs.len().saturating_sub(rows * columns);
    for (place, (number, pair)) in pairs.skip(skipped).enumerate() {
        let column = area.cell((place / rows, columns), (0, 1));
        let middle = (
            column.centre().0,
            area.y + ((place % rows) as f32 + 0.5) * height,
        );
        let mut line = Rect::around(middle, width.min(area.width), height);
        easel.text(
            &format!("{}.", number + 1),
            line.cut_left(1.9 * easel.em),
            0.8,
            Align::Right,
            colour::FAINT,
        );
        for (side, choice) in pair.iter().enumerate() {
            let is_last = 2 * number + side + 1 == game.moves.len();
            let text = choice.map_or("…".to_owned(), |choice| choice.to_string());
            let ink = if is_last {
                colour::ACCENT
            } else {
                colour::TEXT
            };
            easel.text(&text, line.cell((side, 2), (0, 1)), 0.9, Align::Centre, ink);
        }
    }
}

fn draw_board(easel: &mut Easel, area: Rect, board: Board) {
    let unit = area.width / 8.0;
    easel.canvas.fill_rounded(area, 0.12 * unit, colour::BAIZE);
    let thickness = (0.025 * unit).round().max(1.0);
    for line in 1..8 {
        let (across, down) = (cell(area, 0, line), cell(area, line, 0));
        easel.canvas.fill(
            Rect::new((area.x, across.y), area.width, thickness),
            colour::BAIZE_LINE,
        );
        easel.canvas.fill(
            Rect::new((down.x, area.y), thickness, area.height),
            colour::BAIZE_LINE,
        );
    }
    for place in Squares::ALL.iter() {
        if let Some(side) = board.get(place) {
            let ink = if side == Side::White {
                colour::WHITE_DISC
            } else {
                colour::BLACK_DISC
            };
            easel
                .canvas
                .disc(square(area, place).centre(), 0.4 * unit, ink);
        }
    }
}

/// The board goes where the television was.
pub fn draw_review(easel: &mut Easel, television: Rect, area: Rect, review: &ReviewPanel) {
    let em = easel.em;
    let mut board = television.fit(1.0);
    let margin = (0.06 * board.width).max(em);
    board.cut_top(margin);
    board.cut_left(margin);
    draw_board(easel, board, review.board);
    coordinates(easel, board, colour::DIM);
    let unit = board.width / 8.0;
    if let Some((side, place)) = review.played {
        easel.piece(square(board, place).centre(), 0.2 * unit, side);
        easel.canvas.ring(
            square(board, place).centre(),
            0.36 * unit,
            0.06 * unit,
            colour::ACCENT,
        );
    }
    if let Some(best) = review.best {
        easel.canvas.ring(
            square(board, best).centre(),
            0.36 * unit,
            0.06 * unit,
            colour::GOOD,
        );
        easel.canvas.text(
            "best",
            square(board, best),
            0.28 * unit,
            Align::Centre,
            colour::GOOD,
        );
    }

    let mut room = easel.panel(area);
    easel.buttons(&mut room, &review.buttons);
    easel.text(
        &review.heading,
        room.cut_top(1.7 * em),
        1.05,
        Align::Centre,
        colour::ACCENT,
    );
    easel.text(
        &review.verdict,
        room.cut_top(1.5 * em),
        0.9,
        Align::Centre,
        colour::TEXT,
    );
    let graph = room.cut_top((0.42 * room.height).min(0.7 * room.width));
    draw_graph(easel, graph.inset(0.15 * em, 0.3 * em), review);
    if !review.costliest.is_empty() {
        easel.text(
            "Costliest moves",
            room.cut_top(1.4 * em),
            0.8,
            Align::Centre,
            colour::DIM,
        );
    }
    let height = (room.height / 4.3).clamp(1.25 * em, easel.row);
    for (turn, name, loss) in review
        .costliest
        .iter()
        .take((room.height / height) as usize)
    {
        let row = room.cut_top(height);
        if easel.target(row, Target::Turn(*turn), name) || *turn == review.at {
            easel.canvas.fill_rounded(row, 0.3 * em, colour::KEY);
        }
        let mut line = row.inset(0.5 * em, 0.0);
        easel.text(
            &signed(-loss),
            line.cut_right(2.4 * em),
            0.9,
            Align::Right,
            colour::DAMAGE,
        );
        easel.text(name, line, 0.9, Align::Left, colour::TEXT);
    }
}

/// White's lead rises from the middle, and Black's falls.
fn draw_graph(easel: &mut Easel, area: Rect, review: &ReviewPanel) {
    let em = easel.em;
    easel.canvas.fill_rounded(area, 0.3 * em, colour::KEY);
    let Some(moves @ 1..) = review.leads.len().checked_sub(1) else {
        return;
    };
    let plot = area.inset(0.4 * em, 0.4 * em);
    easel.target(plot, Target::Graph(moves), "graph");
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
    easel.canvas.polygon(
        &[&points(|lead| lead.max(0))[..], &ends].concat(),
        colour::WHITE_DISC,
    );
    easel.canvas.polygon(
        &[&points(|lead| lead.min(0))[..], &ends].concat(),
        colour::BLACK_DISC,
    );
    easel
        .canvas
        .line(&points(|lead| lead), 0.08 * em, colour::DIM);
    let (x, y) = point(review.at, review.leads[review.at]);
    easel.canvas.line(
        &[(x, plot.y), (x, plot.bottom())],
        0.08 * em,
        colour::ACCENT,
    );
    easel.canvas.disc((x, y), 0.22 * em, colour::ACCENT);
    let mut corner = plot;
    let lead = format!("White {}", signed(review.leads[review.at]));
    easel.text(
        &lead,
        corner.cut_top(0.9 * em),
        0.75,
        Align::Left,
        colour::DIM,
    );
}
