//! What lies under the picture: the one message, the cassette, and the buttons for a pointer.

use std::f32::consts::TAU;

use machine::SectionKind;

use super::canvas::Align;
use super::colour;
use super::lettering::{text_width, wrapped};
use super::painter::{CAPTION, Painter, Style};
use crate::input::Command;
use crate::scene::{Cassette, Message, PushButton, Rect, Scene, Target};

const MESSAGE: Style = Style(0.85, Align::Centre, colour::TEXT);

pub fn draw(painter: &mut Painter, mut area: Rect, timeline: Option<Rect>, scene: &Scene) {
    let (em, side) = (painter.em, area.height);
    let mut icon = |painter: &mut Painter, command: Command| {
        let cell = area.cut_right(1.1 * side);
        let button = PushButton::new(command.label(), Target::Do(command));
        (
            Rect::around(cell.centre(), 0.9 * em, 0.9 * em),
            painter.face(cell, &button),
        )
    };
    let (sign, ink) = icon(painter, Command::Menu);
    for down in [0.15, 0.5, 0.85] {
        painter
            .canvas
            .line(&[sign.at((0.0, down)), sign.at((1.0, down))], 0.1 * em, ink);
    }
    let (sign, ink) = icon(painter, Command::Keypad);
    for key in 0..9 {
        let key = sign.cell((key % 3, 3), (key / 3, 3));
        painter.canvas.disc(key.centre(), 0.1 * em, ink);
    }
    let saved = area.cut_right(3.2 * em);
    if scene.is_saved {
        painter.text("Saved", saved, CAPTION.ink(colour::FAINT));
    }
    let Some(deck) = &scene.deck else { return };
    area.width = area.width.min(60.0 * em);
    let shell = area.cut_left(1.45 * side).inset(0.0, 0.08 * side);
    draw_cassette(painter, shell, deck);
    painter.button(area.cut_right(3.8 * em), &deck.button);
    painter.text(&deck.counter, area.cut_right(3.0 * em), CAPTION);
    area.cut_left(0.6 * em);
    draw_timeline(painter, timeline.unwrap_or(area), deck);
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

/// A message that does not fit its line, or has none, is a card that grows upward from `floor`.
pub fn draw_message(painter: &mut Painter, line: Rect, floor: Rect, message: &Message) {
    let (em, size) = (painter.em, MESSAGE.0);
    let lines = wrapped(&message.text, size * em, floor.width - 2.4 * em);
    let widest = lines
        .iter()
        .map(|line| text_width(line, size * em))
        .fold(0.0, f32::max);
    let (width, height) = (
        widest.min(floor.width - 2.4 * em) + 1.0,
        1.15 * em * lines.len() as f32,
    );
    let fits = height + 0.3 * em <= line.height;
    let middle = if fits {
        line.centre()
    } else {
        (floor.centre().0, floor.bottom() - 0.7 * em - height / 2.0)
    };
    let area = Rect::around(middle, width, height);
    if message.is_warning || !fits {
        let card = area.inset(-0.6 * em, -0.15 * em);
        let face = if message.is_warning {
            colour::WARNING
        } else {
            colour::KEY
        };
        painter.canvas.fill_rounded(card, 0.35 * em, face);
        painter.target(card, Target::Message, "message");
    }
    for (index, text) in lines.iter().enumerate() {
        painter.text(text, area.cell((0, 1), (index, lines.len())), MESSAGE);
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
