//! Where the things of a scene were drawn, for finding what a pointer is on.

use std::ops::Range;

use astrocade::Picture;

use super::{PIXELS, Point, Rect, Target};

#[derive(Default)]
pub struct Layout {
    /// All of the picture's lines.
    pub raster: Rect,
    /// What lies on top comes last. Each has its label.
    pub targets: Vec<(Rect, Target, String)>,
    /// The rows of the menu, or else of the workbench, that are in sight.
    pub rows: Range<usize>,
    pub moves: Option<MoveList>,
    /// How far a pointer may slip while it presses something.
    pub slip: f32,
}

/// The moves of a game, in lines that scroll.
#[derive(Clone, Copy)]
pub struct MoveList {
    pub area: Rect,
    /// From one line to the next, which is sideways in a low list.
    pub pitch: Point,
    /// How many lines are out of sight.
    pub hidden: usize,
    /// How many moves it has.
    pub length: usize,
}

/// Where one of the console's pixels is, given where all of the picture's lines are.
pub fn pixel_in(raster: Rect, (x, y): (usize, usize)) -> Rect {
    let dot = raster.cell(
        (Picture::AREA_LEFT + 2 * x, Picture::WIDTH),
        (Picture::AREA_TOP + 2 * y, Picture::HEIGHT),
    );
    Rect::new((dot.x, dot.y), 2.0 * dot.width, 2.0 * dot.height)
}

impl Layout {
    pub fn target_at(&self, point: Point) -> Option<(Rect, Target)> {
        let found = self.targets.iter().rfind(|(area, ..)| area.contains(point));
        found.map(|&(area, target, _)| (area, target))
    }

    pub fn place_of(&self, label: &str) -> Option<Point> {
        let found = self.targets.iter().rfind(|(.., other)| other == label);
        found.map(|(area, ..)| area.centre())
    }

    /// The console's pixel at a point, if there is one.
    pub fn pixel_at(&self, point: Point) -> Option<(u8, u8)> {
        let (x, y) = pixel_in(self.raster, (0, 0)).share(point);
        let pixels = Rect::new((0.0, 0.0), PIXELS.0 as f32, PIXELS.1 as f32);
        pixels.contains((x, y)).then_some((x as u8, y as u8))
    }
}
