//! A canvas that knows the frame's measures, and notes what can be pressed.

use super::canvas::{Align, Canvas};
use super::colour;
use crate::scene::{Disc, Layout, Point, PushButton, Rect, Target};

pub struct Painter<'a> {
    pub canvas: Canvas<'a>,
    /// The size of ordinary text.
    pub em: f32,
    /// The height of a button or a row.
    pub row: f32,
    pub hover: Option<Target>,
    pub layout: Layout,
}

impl Painter<'_> {
    /// Makes an area pressable, and says whether the pointer is on it.
    pub fn target(&mut self, area: Rect, target: Target, label: impl Into<String>) -> bool {
        self.layout.targets.push((area, target, label.into()));
        self.hover == Some(target)
    }

    /// Text of so many ems.
    pub fn text(&mut self, text: &str, area: Rect, ems: f32, align: Align, colour: u32) {
        self.canvas.text(text, area, ems * self.em, align, colour);
    }

    /// Draws a panel, and gives the room inside it.
    pub fn panel(&mut self, area: Rect) -> Rect {
        self.canvas.fill_rounded(area, 0.6 * self.em, colour::PANEL);
        self.target(area, Target::Nothing, "");
        area.inset(0.5 * self.em, 0.5 * self.em)
    }

    /// Draws a button's face, and gives the colour for what is on it.
    pub fn face(&mut self, cell: Rect, button: &PushButton) -> u32 {
        let is_lit = button
            .target
            .is_some_and(|target| self.target(cell, target, button.label));
        let (face, ink) = match button.target {
            None => (0xFF23_252D, colour::FAINT),
            Some(_) if button.is_urged && is_lit => (0xFFFF_D477, colour::PANEL),
            Some(_) if button.is_urged => (colour::ACCENT, colour::PANEL),
            Some(_) if is_lit => (colour::LIT, colour::TEXT),
            Some(_) => (colour::KEY, colour::TEXT),
        };
        let gap = 0.12 * self.em;
        self.canvas
            .fill_rounded(cell.inset(gap, gap), 0.35 * self.em, face);
        ink
    }

    pub fn button(&mut self, cell: Rect, button: &PushButton) {
        let ink = self.face(cell, button);
        self.text(
            button.label,
            cell.inset(0.3 * self.em, 0.0),
            0.9,
            Align::Centre,
            ink,
        );
    }

    /// How many buttons go side by side.
    pub fn columns_for(&self, width: f32, buttons: &[PushButton]) -> usize {
        match buttons.len() {
            4.. if width > 19.0 * self.em => 4,
            4.. => 2,
            2.. if width > 16.0 * self.em => 2,
            _ => 1,
        }
    }

    /// Puts buttons along the bottom of an area, in as few rows as they fit, and takes their room.
    pub fn buttons(&mut self, area: &mut Rect, buttons: &[PushButton]) {
        let columns = self.columns_for(area.width, buttons);
        let rows = buttons.len().div_ceil(columns);
        let grid = area.cut_bottom(rows as f32 * self.row);
        for (index, button) in buttons.iter().enumerate() {
            self.button(
                grid.cell((index % columns, columns), (index / columns, rows)),
                button,
            );
        }
    }

    pub fn piece(&mut self, centre: Point, radius: f32, side: Disc) {
        if side == Disc::White {
            self.canvas.disc(centre, radius, colour::WHITE_DISC);
        } else {
            self.canvas.disc(centre, radius, colour::FAINT);
            self.canvas.disc(
                centre,
                radius - (0.05 * radius).max(1.0),
                colour::BLACK_DISC,
            );
        }
    }
}
