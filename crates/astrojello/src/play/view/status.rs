//! Draws the progress bar, the messages and the badge in the corner.

use super::canvas::{Align, Canvas, Rect, text_width, wrapped};
use super::colour;
use crate::play::scene::Scene;

pub fn draw(canvas: &mut Canvas, room: Rect, em: f32, scene: &Scene) {
    let size = (0.8 * em).max(9.0);
    let (padding, line_height) = (0.4 * size, 1.2 * size);
    let mut room = room.inset(padding, padding);

    if let Some(badge) = &scene.badge {
        let width = text_width(badge, size) + 2.0 * padding;
        let area = Rect {
            x: room.x + room.width - width,
            y: room.y,
            width,
            height: line_height + padding,
        };
        canvas.fill_rounded(area, padding, colour::VEIL);
        canvas.text(badge, area, size, Align::Centre, colour::ACCENT);
    }

    // The rest stacks up from the bottom.
    let width = room.width - 2.0 * padding;
    let mut take = |canvas: &mut Canvas, width: f32, lines: usize, colour: u32| {
        let (above, strip) = room.split_at_y(room.height - lines as f32 * line_height - padding);
        room = Rect {
            height: above.height - padding / 2.0,
            ..above
        };
        let area = Rect::around(strip.centre(), width + 2.0 * padding, strip.height);
        canvas.fill_rounded(area, padding, colour);
        area.inset(padding, padding / 2.0)
    };
    if let Some((label, percent)) = &scene.progress {
        let (line, bar) = take(canvas, width, 2, colour::VEIL).split_at_y(line_height);
        let (name, figure) = line.split_at_x(width - 3.0 * size);
        canvas.text(label, name, size, Align::Left, colour::TEXT);
        canvas.text(
            &format!("{percent}%"),
            figure,
            size,
            Align::Right,
            colour::TEXT,
        );
        let bar = bar.inset(0.0, 0.3 * bar.height);
        canvas.fill_rounded(bar, bar.height / 2.0, colour::KEY);
        canvas.fill_rounded(
            bar.split_at_x(width * *percent as f32 / 100.0).0,
            bar.height / 2.0,
            colour::ACCENT,
        );
    }
    for message in scene.messages.iter().rev() {
        let lines = wrapped(&message.text, size, width);
        let widest = lines
            .iter()
            .map(|line| text_width(line, size))
            .fold(0.0, f32::max)
            .min(width);
        let area = take(
            canvas,
            widest,
            lines.len(),
            if message.is_warning {
                colour::WARNING
            } else {
                colour::VEIL
            },
        );
        for (index, line) in lines.iter().enumerate() {
            canvas.text(
                line,
                area.cell((0, 1), (index, lines.len())),
                size,
                Align::Centre,
                colour::TEXT,
            );
        }
    }
}
