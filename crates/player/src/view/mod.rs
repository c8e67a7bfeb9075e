//! Draws a scene around the console's picture, into plain bytes.
//!
//! When only the picture has changed, only the band of rows that shows the change is drawn again.

mod canvas;
mod colour;
mod game;
mod images;
mod keypad;
mod lettering;
mod marks;
mod menu;
mod painter;
mod plan;
mod review;
mod stick;
mod strip;
mod television;
mod workbench;

use std::ops::Range;

use astrocade::Picture;

use canvas::Canvas;
pub use colour::{DAMAGE, DIM, FAINT, PANEL, PROGRAM, ROOM, SPEECH, TEXT};
pub use images::{KeypadImage, icon, screenshot};
pub use lettering::Lettering;
use painter::Painter;
use plan::Plan;
pub use television::ASPECT;

use crate::input::Command;
use crate::scene::{Layout, Look, Panel, Scene, Target};

/// How much of its light the picture keeps behind a menu, in 256ths.
const DIMMED: u16 = 70;

/// What the window or the page is to show.
pub struct Frame<'a> {
    /// Red, green, blue and 255 for each pixel, in rows from the top.
    pub rgba: &'a [u8],
    /// The rows that differ from the frame before, if any do.
    pub changed: Option<Range<u32>>,
}

/// Width and height in pixels, and how many of them make one of a desktop's.
type Size = (u32, u32, f32);

#[derive(Default)]
pub struct View {
    rgba: Vec<u8>,
    lettering: Lettering,
    drawn: Option<(Size, Picture, Scene)>,
    layout: Layout,
}

impl View {
    pub fn rgba(&self) -> &[u8] {
        &self.rgba
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    pub fn shows(&self, picture: &Picture, scene: &Scene) -> bool {
        self.drawn
            .as_ref()
            .is_some_and(|drawn| drawn.1 == *picture && drawn.2 == *scene)
    }

    /// Brings the frame up to date, and says which rows that has changed.
    pub fn draw(&mut self, size: Size, picture: &Picture, scene: Scene) -> Option<Range<u32>> {
        let (width, height, _) = size;
        let rows = match &mut self.drawn {
            Some((old_size, old, old_scene)) if *old_size == size && *old_scene == scene => {
                let rows = television::changed_rows(self.layout.raster, old, picture)?;
                // The change may lie outside a close-up.
                old.clone_from(picture);
                rows.start.min(height)..rows.end.min(height)
            }
            _ => 0..height,
        };
        self.rgba.resize(4 * width as usize * height as usize, 0);
        let plan = Plan::new(size, &scene);
        let mut painter = Painter {
            canvas: Canvas::new(&mut self.rgba, width, rows.clone(), &mut self.lettering)?,
            em: plan.em,
            row: plan.row,
            least_row: plan.least_row,
            hover: scene.hover,
            layout: Layout {
                raster: television::raster(plan.television, scene.style),
                slip: 0.7 * plan.em,
                ..Layout::default()
            },
        };
        paint(&mut painter, &plan, picture, &scene);
        self.layout = painter.layout;
        self.drawn = Some((size, picture.clone(), scene));
        Some(rows)
    }
}

fn paint(painter: &mut Painter, plan: &Plan, picture: &Picture, scene: &Scene) {
    let mut line = plan.line;
    if let Some(Panel::Review(panel)) = &scene.panel {
        painter.canvas.fill(plan.frame, colour::ROOM);
        review::draw_position(painter, plan.window, panel);
        if scene.menu.is_some() {
            painter.canvas.fill(plan.window, colour::ROOM & 0xB8FF_FFFF);
        }
    } else {
        paint_television(painter, plan, picture, scene);
    }
    if let Some(menu) = &scene.menu {
        painter.target(plan.frame, Target::Back, "");
        let mut room = plan.frame.inset(0.5 * plan.em, 0.3 * plan.em);
        line = room.cut_bottom(1.4 * plan.em);
        menu::draw(painter, room, menu);
    } else {
        paint_surround(painter, plan, picture, scene);
    }
    if let Some(message) = &scene.line {
        strip::draw_message(painter, line, message);
    }
}

fn paint_television(painter: &mut Painter, plan: &Plan, picture: &Picture, scene: &Scene) {
    let (area, mut room) = (plan.window, plan.frame);
    let above = room.cut_top(area.y);
    let below = room.cut_bottom(room.height - area.height);
    let left = room.cut_left(area.x);
    let right = room.cut_right(room.width - area.width);
    for side in [above, below, left, right] {
        painter.canvas.fill(side, colour::ROOM);
        if scene.is_bare {
            // A finger has no other way to the menu.
            painter.target(side, Target::Do(Command::Menu), "");
        }
    }
    let brightness = if scene.menu.is_some() { DIMMED } else { 256 };
    television::draw(
        &mut painter.canvas,
        plan.television,
        area,
        picture,
        scene.style,
        brightness,
    );
    if scene.style.look == Look::Soft {
        painter
            .canvas
            .round_off(area, 0.03 * area.height, colour::ROOM);
    }
}

fn paint_surround(painter: &mut Painter, plan: &Plan, picture: &Picture, scene: &Scene) {
    match &scene.panel {
        Some(Panel::Game(game)) => game::draw(painter, plan, game),
        Some(Panel::Review(panel)) => review::draw(painter, plan, panel),
        Some(Panel::Workbench(panel)) => workbench::draw(painter, plan.panel, panel),
        Some(Panel::Keypad(keys)) => keypad::draw(painter, plan.panel, keys, !scene.is_touched),
        Some(Panel::Stick(held, knob)) => {
            stick::draw(painter, plan.other_side, plan.panel, *held, *knob);
        }
        None => {}
    }
    painter.buttons(plan.buttons, scene.buttons());
    if let Some(board) = scene.board {
        marks::draw(painter, picture, board, &scene.marks, scene.is_bare);
    }
    if let Some(badge) = scene.badge {
        strip::draw_badge(painter, plan.window, badge);
    }
    if !scene.is_bare {
        strip::draw(painter, plan, scene);
    }
}
