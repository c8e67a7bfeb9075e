//! A canvas that knows the frame's measures, and notes what can be pressed.

use std::ops::Range;

use super::canvas::{Align, Canvas};
use super::colour;
use crate::scene::{Disc, Layout, Point, PushButton, Rect, Target};

/// How a line of text is set: its size in ems, its place and its colour.
#[derive(Clone, Copy)]
pub struct Style(pub f32, pub Align, pub u32);

pub const HEADING: Style = Style(1.0, Align::Centre, colour::ACCENT);
pub const BODY: Style = Style(0.9, Align::Centre, colour::TEXT);
pub const CAPTION: Style = Style(0.8, Align::Centre, colour::DIM);

impl Style {
    pub fn at(self, align: Align) -> Self {
        Self(self.0, align, self.2)
    }

    pub fn ink(self, ink: u32) -> Self {
        Self(self.0, self.1, ink)
    }

    /// In the accent's colour, if it is what matters now.
    pub fn lit(self, is_lit: bool) -> Self {
        self.ink(if is_lit { colour::ACCENT } else { self.2 })
    }
}

pub struct Painter<'a> {
    pub canvas: Canvas<'a>,
    /// The size of ordinary text.
    pub em: f32,
    /// The height of a button or a row.
    pub row: f32,
    /// What that may be squeezed to.
    pub least_row: f32,
    pub hover: Option<Target>,
    pub layout: Layout,
}

impl Painter<'_> {
    /// Makes an area pressable, and says whether the pointer is on it.
    pub fn target(&mut self, area: Rect, target: Target, label: impl Into<String>) -> bool {
        self.layout.targets.push((area, target, label.into()));
        self.hover == Some(target)
    }

    pub fn text(&mut self, text: &str, area: Rect, Style(ems, align, colour): Style) {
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
        self.text(button.label, cell.inset(0.3 * self.em, 0.0), BODY.ink(ink));
    }

    /// Fills an area with buttons, in as many rows as it is high.
    pub fn buttons(&mut self, area: Rect, buttons: &[PushButton]) {
        let rows = ((area.height / self.row).round() as usize).max(1);
        for (row, line) in buttons
            .chunks(buttons.len().div_ceil(rows).max(1))
            .enumerate()
        {
            for (column, button) in line.iter().enumerate() {
                self.button(area.cell((column, line.len()), (row, rows)), button);
            }
        }
    }

    /// Shows which of so many lines are in sight, if not all are.
    pub fn scroll_bar(&mut self, track: Rect, shown: Range<usize>, lines: usize) {
        if shown.len() < lines {
            let [from, length] = [shown.start, shown.len()].map(|it| it as f32 / lines as f32);
            let thickness = track.width.min(track.height);
            let thumb = if track.width > track.height {
                Rect::new(track.at((from, 0.0)), length * track.width, thickness)
            } else {
                Rect::new(
                    track.at((0.0, from)),
                    thickness,
                    (length * track.height).max(thickness),
                )
            };
            self.canvas.fill_rounded(thumb, thickness, colour::FAINT);
        }
    }

    pub fn piece(&mut self, centre: Point, radius: f32, side: Disc) {
        if side == Disc::White {
            self.canvas.disc(centre, radius, colour::WHITE_DISC);
        } else {
            self.canvas.disc(centre, radius, colour::FAINT);
            let inner = radius - (0.05 * radius).max(1.0);
            self.canvas.disc(centre, inner, colour::BLACK_DISC);
        }
    }
}
