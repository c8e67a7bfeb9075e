//! What lies under the picture: the one message, the cassette, and the buttons for a pointer.

use std::f32::consts::TAU;

use machine::SectionKind;

use super::canvas::Align;
use super::colour;
use super::lettering::{text_width, wrapped};
use super::painter::{CAPTION, Painter, Style};
use super::plan::Plan;
use crate::input::Command;
use crate::scene::{Cassette, Message, Point, PushButton, Rect, Scene, Shot, Target};

const MESSAGE: Style = Style(0.85, Align::Centre, colour::TEXT);
/// The size of a message that would be too tall otherwise.
const LONG_MESSAGE_EMS: f32 = 0.72;

/// The strokes of two icons, within a square from 0 to 1.
const TELEVISION: [&[Point]; 3] = [
    &[
        (-0.1, 0.2),
        (1.1, 0.2),
        (1.1, 1.05),
        (-0.1, 1.05),
        (-0.1, 0.2),
    ],
    &[(0.25, -0.1), (0.5, 0.2)],
    &[(0.75, -0.1), (0.5, 0.2)],
];
const BOARD: [&[Point]; 3] = [
    &[(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0), (0.0, 0.0)],
    &[(0.5, 0.0), (0.5, 1.0)],
    &[(0.0, 0.5), (1.0, 0.5)],
];

pub fn draw(painter: &mut Painter, plan: &Plan, scene: &Scene) {
    let (em, mut area) = (painter.em, plan.strip);
    let mut icon = |painter: &mut Painter, label: &'static str, target: Target| {
        let cell = area.cut_right(1.05 * area.height);
        let ink = painter.face(cell, &PushButton::new(label, target));
        (Rect::around(cell.centre(), em, em), ink)
    };
    let (sign, ink) = icon(painter, Command::Menu.label(), Target::Do(Command::Menu));
    for down in [0.15, 0.5, 0.85] {
        painter
            .canvas
            .line(&[sign.at((0.0, down)), sign.at((1.0, down))], 0.1 * em, ink);
    }
    let (sign, ink) = icon(
        painter,
        Command::Keypad.label(),
        Target::Do(Command::Keypad),
    );
    for key in 0..9 {
        let key = sign.cell((key % 3, 3), (key / 3, 3));
        painter.canvas.disc(key.centre(), 0.1 * em, ink);
    }
    if plan.suits_close_up {
        let (label, strokes) = if scene.shot == Shot::CloseUp {
            ("Television", TELEVISION)
        } else {
            ("Close up", BOARD)
        };
        let (sign, ink) = icon(painter, label, Target::CloseUp);
        for stroke in strokes {
            let points: Vec<_> = stroke.iter().map(|&share| sign.at(share)).collect();
            painter.canvas.line(&points, 0.09 * em, ink);
        }
    }
    let saved = area.cut_right(3.0 * em);
    if scene.is_saved {
        painter.text("Saved", saved, CAPTION.ink(colour::FAINT));
    }
    let Some(deck) = &scene.deck else { return };
    area.width = area.width.min(60.0 * em);
    painter.button(area.cut_left((5.4 * em).min(area.width)), &deck.button);
    draw_deck(
        painter,
        if plan.deck.height > 0.0 {
            plan.deck
        } else {
            area
        },
        deck,
    );
}

/// As much of the counter, the cassette and the timeline as there is room for.
fn draw_deck(painter: &mut Painter, mut area: Rect, deck: &Cassette) {
    let (em, side) = (painter.em, area.height);
    if area.width > 1.45 * side + 3.3 * em {
        area.cut_left(0.3 * em);
        let shell = area.cut_left(1.3 * side).inset(0.0, 0.11 * side);
        draw_cassette(painter, shell, deck);
    }
    if area.width > 3.0 * em {
        painter.text(&deck.counter, area.cut_left(3.0 * em), CAPTION);
    }
    if area.width > 6.0 * em {
        area.cut_right(0.4 * em);
        draw_timeline(painter, area, deck);
    }
}

fn draw_cassette(painter: &mut Painter, shell: Rect, deck: &Cassette) {
    let unit = shell.height;
    let canvas = &mut painter.canvas;
    canvas.fill_rounded(shell, 0.12 * unit, colour::LIT);
    let mut label = shell.inset(0.09 * unit, 0.09 * unit);
    label.cut_bottom(0.14 * unit);
    canvas.fill_rounded(label, 0.06 * unit, 0xFFE6_DCC0);
    let stripe = Rect::new((label.x, label.y + 0.07 * unit), label.width, 0.07 * unit);
    canvas.fill(stripe, colour::DAMAGE);
    let window = Rect::around(label.at((0.5, 0.62)), 0.82 * label.width, 0.4 * unit);
    canvas.fill_rounded(window, 0.2 * unit, colour::ROOM);
    for (across, wound) in [(0.2, 1.0 - deck.position), (0.8, deck.position)] {
        let (x, y) = window.at((across, 0.5));
        canvas.disc((x, y), (0.13 + 0.07 * wound) * unit, 0xFF7A_5230);
        canvas.disc((x, y), 0.115 * unit, colour::TEXT);
        for spoke in 0..3_u8 {
            let (down, right) = (TAU * f32::from(6 * spoke + deck.turn) / 18.0).sin_cos();
            canvas.line(
                &[(x, y), (x + 0.09 * unit * right, y - 0.09 * unit * down)],
                0.04 * unit,
                colour::ROOM,
            );
        }
    }
    let foot = [(0.22, 1.0), (0.28, 0.82), (0.72, 0.82), (0.78, 1.0)];
    canvas.polygon(&foot.map(|corner| shell.at(corner)), colour::KEY);
}

fn draw_timeline(painter: &mut Painter, area: Rect, deck: &Cassette) {
    let em = painter.em;
    if !deck.is_reading {
        painter.target(area, Target::Timeline, "timeline");
    }
    let track = Rect::around(area.centre(), area.width, 1.1 * em);
    painter.canvas.fill_rounded(track, 0.25 * em, colour::PANEL);
    // Damage lies over the rest, however short it is.
    for (kind, word, face, ink) in [
        (
            SectionKind::Speech,
            "speech",
            0xFF2A_4058,
            colour::SPEECH | 0x0080_6020,
        ),
        (
            SectionKind::Program,
            "program",
            0xFF4E_4022,
            colour::PROGRAM,
        ),
        (SectionKind::Damage, "", colour::DAMAGE, 0),
    ] {
        for &(from, to, _) in deck.sections.iter().filter(|section| section.2 == kind) {
            let width = ((to - from) * track.width).max(0.15 * em);
            let section = Rect::new(track.at((from, 0.0)), width, track.height);
            painter.canvas.fill_rounded(section, 0.25 * em, face);
            if !deck.is_reading && width > text_width(word, 0.7 * em) + 0.4 * em {
                painter.text(word, section, Style(0.7, Align::Centre, ink));
            }
        }
    }
    let head = Rect::around(track.at((deck.position, 0.5)), 0.16 * em, 1.5 * em);
    painter.canvas.fill_rounded(head, 0.08 * em, colour::TEXT);
}

/// A message that does not fit its line is a card that grows upward.
pub fn draw_message(painter: &mut Painter, line: Rect, message: &Message) {
    let (em, room) = (painter.em, line.width - painter.em);
    let set = |ems: f32| {
        let lines = wrapped(&message.text, ems * em, room);
        (1.2 * ems * em * lines.len() as f32, ems, lines)
    };
    let fitting = [MESSAGE.0, LONG_MESSAGE_EMS]
        .into_iter()
        .map(set)
        .find(|it| it.0 <= line.height);
    let is_card = message.is_warning || fitting.is_none();
    let (height, ems, lines) = fitting.unwrap_or_else(|| set(MESSAGE.0));
    let widths = lines.iter().map(|text| text_width(text, ems * em));
    let width = widths.fold(0.0, f32::max).min(room) + 1.0;
    let tall = (height + 0.4 * em).max(painter.least_row);
    let middle = line.centre().1.min(line.bottom() - tall / 2.0);
    let middle = if is_card {
        (line.centre().0, middle)
    } else {
        line.centre()
    };
    if is_card {
        let card = Rect::around(middle, (width + em).max(painter.least_row), tall);
        let face = if message.is_warning {
            colour::WARNING
        } else {
            colour::KEY
        };
        painter.canvas.fill_rounded(card, 0.35 * em, face);
        painter.target(card, Target::Message, "message");
    }
    let area = Rect::around(middle, width, height);
    for (index, text) in lines.iter().enumerate() {
        let style = Style(ems, MESSAGE.1, MESSAGE.2);
        painter.text(text, area.cell((0, 1), (index, lines.len())), style);
    }
}

/// A word in the picture's top right corner.
pub fn draw_badge(painter: &mut Painter, television: Rect, badge: &str) {
    let em = painter.em;
    let width = text_width(badge, 0.85 * em) + 1.2 * em;
    let area = television
        .inset(0.6 * em, 0.6 * em)
        .cut_top(1.6 * em)
        .cut_right(width);
    painter.canvas.fill_rounded(area, 0.35 * em, colour::PANEL);
    let ink = if badge.starts_with('●') {
        colour::DAMAGE
    } else {
        colour::ACCENT
    };
    painter.text(badge, area, MESSAGE.ink(ink));
}
