//! A hand control for thumbs: stick, trigger and knob.

use astrocade::Switches;

use super::colour;
use super::painter::{BODY, CAPTION, Painter};
use crate::scene::{Rect, Target};

/// With no `left`, all of it goes in `right`.
pub fn draw(painter: &mut Painter, left: Option<Rect>, mut right: Rect, held: Switches, knob: f32) {
    let em = painter.em;
    right = Rect::around(right.centre(), right.width, right.height.min(20.0 * em));
    let slider = right.cut_top(painter.row + 1.2 * em);
    let left = match left {
        Some(left) => Rect { x: left.x, ..right },
        None => right.cut_left(0.56 * right.width),
    };
    draw_knob(painter, slider.inset(em, 0.0), knob);

    let stick = left.fit(1.0);
    painter.target(stick, Target::Stick, "stick");
    let (radius, (x, y)) = (0.47 * stick.width, stick.centre());
    painter.canvas.disc((x, y), radius, colour::PANEL);
    let mut ball = (x, y);
    for (switch, (right, down)) in [
        (Switches::UP, (0.0, -1.0)),
        (Switches::DOWN, (0.0, 1.0)),
        (Switches::LEFT, (-1.0, 0.0)),
        (Switches::RIGHT, (1.0, 0.0)),
    ] {
        let at = |out: f32, aside: f32| {
            (
                x + radius * (out * right + aside * down),
                y + radius * (out * down + aside * right),
            )
        };
        let (mut ink, arrow) = (
            colour::FAINT,
            [at(0.9, 0.0), at(0.74, 0.13), at(0.74, -0.13)],
        );
        if held.contains(switch) {
            ink = colour::ACCENT;
            ball.0 += 0.25 * radius * right;
            ball.1 += 0.25 * radius * down;
        }
        painter.canvas.polygon(&arrow, ink);
    }
    painter.canvas.disc(ball, 0.42 * radius, colour::LIT);

    let trigger = right.fit(1.0);
    painter.target(trigger, Target::Trigger, "trigger");
    let face = if held.contains(Switches::TRIGGER) {
        colour::DAMAGE
    } else {
        colour::WARNING
    };
    painter
        .canvas
        .disc(trigger.centre(), 0.38 * trigger.width, face);
    painter.text("Trigger", trigger, BODY);
}

fn draw_knob(painter: &mut Painter, mut area: Rect, turn: f32) {
    let em = painter.em;
    painter.target(area, Target::Knob, "knob");
    painter.text("Knob", area.cut_top(1.2 * em), CAPTION);
    let (canvas, at) = (&mut painter.canvas, |turn: f32| area.at((turn, 0.5)));
    canvas.line(&[at(0.0), at(1.0)], 0.4 * em, colour::KEY);
    canvas.disc(at(turn), 0.8 * em, colour::ACCENT);
}
