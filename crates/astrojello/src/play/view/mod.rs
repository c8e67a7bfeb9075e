//! Draws the window's content into a plain buffer, which either way of presenting can show.

mod canvas;
mod keypad;
mod panels;
mod status;
mod television;

use astrocade::Picture;

pub use canvas::Canvas;
use canvas::Rect;
pub use television::ASPECT;

use super::keypad::Spot;
use super::scene::{Panel, Scene};

/// Colours, as `0xAARRGGBB`.
mod colour {
    pub const BLACK: u32 = 0xFF00_0000;
    pub const SHADE: u32 = 0x9000_0000;
    pub const PANEL: u32 = 0xFF1E_2028;
    pub const VEIL: u32 = 0xE81E_2028;
    pub const KEY: u32 = 0xFF34_3846;
    pub const TEXT: u32 = 0xFFF2_F2F2;
    pub const DIM: u32 = 0xFFA0_A6B8;
    pub const ACCENT: u32 = 0xFFF2_B632;
    pub const WARNING: u32 = 0xF098_2418;
    pub const LEGAL: u32 = 0xFFF2_B632;
    pub const HINT: u32 = 0xFFE8_3C8C;
}

/// Something that the mouse can press.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Row(usize),
    /// The next page of a menu, by its first row.
    Page(usize),
    Keypad(Spot),
}

/// Where things were drawn.
#[derive(Default)]
pub struct Layout {
    television: Rect,
    pub targets: Vec<(Rect, Target)>,
}

impl Layout {
    pub fn target_at(&self, point: (f32, f32)) -> Option<Target> {
        self.targets
            .iter()
            .rev()
            .find(|(area, _)| area.contains(point))
            .map(|&(_, target)| target)
    }

    /// The console's pixel at a point, if there is one.
    pub fn pixel_at(&self, point: (f32, f32)) -> Option<(u8, u8)> {
        television::pixel_at(self.television, point)
    }
}

pub fn draw(canvas: &mut Canvas, picture: &Picture, scene: &Scene) -> Layout {
    let window = canvas.area();
    // The size of ordinary text, by which everything else is measured.
    let em = (window.height / 27.0).min(window.width / 32.0).max(9.0);
    let mut targets = Vec::new();

    let keypad_width = if scene.keypad.is_some() {
        (0.42 * window.width).min(0.62 * window.height)
    } else {
        0.0
    };
    let (room, beside) = window.split_at_x(window.width - keypad_width);
    let television = television::fit(room);
    canvas.fill_around(television, colour::BLACK);
    television::draw(canvas, television, picture);
    television::draw_marks(canvas, television, &scene.marks);
    if let Some(keypad) = &scene.keypad {
        keypad::draw(canvas, beside, keypad, &mut targets);
    }
    if scene.panel.is_some() {
        canvas.fill(window, colour::SHADE);
    }
    status::draw(canvas, room, em, scene);
    match &scene.panel {
        Some(Panel::Menu {
            title,
            rows,
            selected,
        }) => panels::draw_menu(canvas, em, title, rows, *selected, &mut targets),
        Some(Panel::Help(rows)) => panels::draw_help(canvas, rows),
        None => {}
    }
    Layout {
        television,
        targets,
    }
}
