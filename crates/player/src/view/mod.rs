//! Draws a scene around the console's picture, into plain bytes.
//!
//! When only the picture has changed, only the band of rows that shows the change is drawn again.

mod canvas;
mod colour;
mod easel;
mod game;
mod geometry;
mod images;
mod keypad;
mod layout;
mod lettering;
mod marks;
mod menu;
mod stick;
mod strip;
mod television;

use std::ops::Range;

use astrocade::Picture;

use canvas::Canvas;
use easel::Easel;
pub use geometry::{Point, Rect};
pub use images::{icon, screenshot};
pub use layout::Layout;
use layout::Plan;
use lettering::Glyphs;

use crate::command::Command;
use crate::scene::{Aside, Scene, Target};
use crate::settings::Look;

/// How much of its light the picture keeps behind a menu, in 256ths.
const DIMMED: u16 = 70;

/// What the window or the page is to show.
#[non_exhaustive]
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
    glyphs: Glyphs,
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
        let rows = match &self.drawn {
            Some((old_size, old, old_scene)) if *old_size == size && *old_scene == scene => {
                let rows = television::changed_rows(self.layout.raster, old, picture)?;
                rows.start.min(height)..rows.end.min(height)
            }
            _ => 0..height,
        };
        self.rgba.resize(4 * width as usize * height as usize, 0);
        let plan = Plan::new(size, &scene);
        let mut easel = Easel {
            canvas: Canvas::new(&mut self.rgba, width, rows.clone(), &mut self.glyphs)?,
            em: plan.em,
            row: plan.row,
            hover: scene.hover,
            layout: Layout {
                raster: television::raster(plan.television, scene.tuning),
                ..Layout::default()
            },
        };
        paint(&mut easel, &plan, picture, &scene);
        self.layout = easel.layout;
        self.drawn = Some((size, picture.clone(), scene));
        Some(rows)
    }
}

fn paint(easel: &mut Easel, plan: &Plan, picture: &Picture, scene: &Scene) {
    let mut floor = plan.frame;
    if let (Some(Aside::Review(review)), None) = (&scene.aside, &scene.menu) {
        easel.canvas.fill(plan.frame, colour::ROOM);
        game::draw_review(easel, plan.television, plan.aside, review);
    } else {
        paint_television(easel, plan, picture, scene);
    }
    if let Some(menu) = &scene.menu {
        easel.target(plan.frame, Target::Back, "");
        let mut room = plan.frame.inset(0.5 * plan.em, 0.5 * plan.em);
        room.cut_bottom(1.4 * plan.em);
        menu::draw(easel, room, menu);
    } else {
        paint_surround(easel, plan, picture, scene);
        floor.height = if scene.is_bare {
            floor.height
        } else {
            plan.timeline.unwrap_or(plan.strip).y
        };
    }
    if let Some(message) = &scene.line {
        let line = if scene.menu.is_some() {
            Rect::default()
        } else {
            plan.line
        };
        strip::draw_message(easel, line, floor, message);
    }
}

fn paint_television(easel: &mut Easel, plan: &Plan, picture: &Picture, scene: &Scene) {
    let (area, mut room) = (plan.television, plan.frame);
    let above = room.cut_top(area.y);
    let below = room.cut_bottom(room.height - area.height);
    let left = room.cut_left(area.x);
    let right = room.cut_right(room.width - area.width);
    for side in [above, below, left, right] {
        easel.canvas.fill(side, colour::ROOM);
        if scene.is_bare {
            // A finger has no other way to the menu.
            easel.target(side, Target::Do(Command::Menu), "");
        }
    }
    let brightness = if scene.menu.is_some() { DIMMED } else { 256 };
    television::draw(&mut easel.canvas, area, picture, scene.tuning, brightness);
    if scene.tuning.look == Look::Soft {
        easel
            .canvas
            .round_off(area, 0.045 * area.height, colour::ROOM);
    }
}

fn paint_surround(easel: &mut Easel, plan: &Plan, picture: &Picture, scene: &Scene) {
    match &scene.aside {
        Some(Aside::Game(game)) => game::draw_panel(easel, plan.aside, game),
        Some(Aside::Keypad(keys)) => keypad::draw(easel, plan.aside, keys, !scene.is_touched),
        Some(Aside::Stick(held, knob)) => {
            stick::draw(easel, plan.other_side, plan.aside, *held, *knob);
        }
        Some(Aside::Review(_)) | None => {}
    }
    if let Some(marks) = scene
        .marks
        .as_ref()
        .filter(|_| !matches!(scene.aside, Some(Aside::Review(_))))
    {
        marks::draw(easel, picture, marks, scene.is_bare);
    }
    if let Some(badge) = &scene.badge {
        strip::draw_badge(easel, plan.television, badge);
    }
    if !scene.is_bare {
        strip::draw(easel, plan.strip, plan.timeline, scene.deck.as_ref());
    }
}
