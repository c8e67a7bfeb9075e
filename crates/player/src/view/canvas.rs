//! The shapes that a scene is made of, drawn into a band of the frame's rows.

use std::ops::Range;

use tiny_skia::{
    Color, FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, PixmapMut, Stroke, Transform,
};

use super::lettering::{Lettering, shortened, text_width};
use crate::scene::{Point, Rect};

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Centre,
    Right,
}

pub struct Canvas<'a> {
    pixmap: PixmapMut<'a>,
    /// The rows of the frame that the pixmap holds. Whatever lies outside them is skipped.
    rows: Range<u32>,
    lettering: &'a mut Lettering,
}

fn paint(colour: u32) -> Paint<'static> {
    let [alpha, red, green, blue] = colour.to_be_bytes();
    let mut paint = Paint::default();
    paint.set_color(Color::from_rgba8(red, green, blue, alpha));
    paint
}

fn polyline(points: &[Point]) -> Option<Path> {
    let (mut path, (first, rest)) = (PathBuilder::new(), points.split_first()?);
    path.move_to(first.0, first.1);
    for point in rest {
        path.line_to(point.0, point.1);
    }
    path.finish()
}

impl<'a> Canvas<'a> {
    /// None if the band is empty.
    pub fn new(
        rgba: &'a mut [u8],
        width: u32,
        rows: Range<u32>,
        lettering: &'a mut Lettering,
    ) -> Option<Self> {
        let at = |row: u32| 4 * width as usize * row as usize;
        let band = rgba.get_mut(at(rows.start)..at(rows.end))?;
        let pixmap = PixmapMut::from_bytes(band, width, rows.len() as u32)?;
        Some(Self {
            pixmap,
            rows,
            lettering,
        })
    }

    fn shift(&self) -> Transform {
        Transform::from_translate(0.0, -(self.rows.start as f32))
    }

    fn shows(&self, top: f32, bottom: f32) -> bool {
        bottom + 1.0 >= self.rows.start as f32 && top - 1.0 <= self.rows.end as f32
    }

    /// Each of the band's rows within an area on whole pixels: its number from the area's top,
    /// and its bytes from the area's left.
    pub fn rows_of(&mut self, area: Rect) -> impl Iterator<Item = (usize, &mut [u8])> {
        let width = self.pixmap.width() as usize;
        let (left, top) = ((area.x as usize).min(width), area.y as usize);
        let right = (left + area.width as usize).min(width);
        let rows =
            (self.rows.start as usize..).zip(self.pixmap.data_mut().chunks_exact_mut(4 * width));
        rows.filter(move |(y, _)| (top..top + area.height as usize).contains(y))
            .map(move |(y, row)| (y - top, &mut row[4 * left..4 * right]))
    }

    pub fn fill(&mut self, area: Rect, colour: u32) {
        let (top, bottom) = (area.y.round(), area.bottom().round());
        let top_in_band = top - self.rows.start as f32;
        let (left, right) = (area.x.round(), (area.x + area.width).round());
        if let Some(rect) =
            tiny_skia::Rect::from_xywh(left, top_in_band, right - left, bottom - top)
            && right > left
            && bottom > top
        {
            let paint = Paint {
                anti_alias: false,
                ..paint(colour)
            };
            self.pixmap
                .fill_rect(rect, &paint, Transform::identity(), None);
        }
    }

    fn fill_path(&mut self, path: Option<Path>, colour: u32) {
        let is_seen = |path: &Path| {
            let bounds = path.bounds();
            bounds.width() > 0.1
                && bounds.height() > 0.1
                && self.shows(bounds.top(), bounds.bottom())
        };
        if let Some(path) = path.filter(is_seen) {
            let shift = self.shift();
            self.pixmap
                .fill_path(&path, &paint(colour), FillRule::Winding, shift, None);
        }
    }

    fn stroke_path(&mut self, path: Option<Path>, width: f32, colour: u32) {
        let is_seen =
            |path: &Path| self.shows(path.bounds().top() - width, path.bounds().bottom() + width);
        if let Some(path) = path.filter(is_seen) {
            let stroke = Stroke {
                width,
                line_cap: LineCap::Round,
                line_join: LineJoin::Round,
                ..Stroke::default()
            };
            let shift = self.shift();
            self.pixmap
                .stroke_path(&path, &paint(colour), &stroke, shift, None);
        }
    }

    /// Paints the four corners of an area: the quarter discs, or else what lies outside them.
    fn corners(&mut self, area: Rect, radius: f32, is_inside: bool, colour: u32) {
        for (across, down) in [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)] {
            let (x, y) = area.at((across, down));
            let (inward, downward) = (radius * (1.0 - 2.0 * across), radius * (1.0 - 2.0 * down));
            let mut path = PathBuilder::new();
            path.move_to(x, y + downward);
            path.cubic_to(x, y + 0.45 * downward, x + 0.45 * inward, y, x + inward, y);
            if is_inside {
                path.line_to(x + inward, y + downward);
            } else {
                path.line_to(x, y);
            }
            self.fill_path(path.finish(), colour);
        }
    }

    /// Only the corners are smoothed, which is many times as fast as one path.
    pub fn fill_rounded(&mut self, area: Rect, radius: f32, colour: u32) {
        let mut area = area.rounded();
        let radius = radius.min(area.width / 2.0).min(area.height / 2.0).floor();
        if radius >= 0.0 && self.shows(area.y, area.bottom()) {
            self.corners(area, radius, true, colour);
            for end in [area.cut_top(radius), area.cut_bottom(radius)] {
                self.fill(end.inset(radius, 0.0), colour);
            }
            self.fill(area, colour);
        }
    }

    /// Rounds off what has been drawn in an area, with the colour that is around it.
    pub fn round_off(&mut self, area: Rect, radius: f32, colour: u32) {
        self.corners(area, radius, false, colour);
    }

    pub fn disc(&mut self, (x, y): Point, radius: f32, colour: u32) {
        self.fill_path(PathBuilder::from_circle(x, y, radius), colour);
    }

    pub fn ring(&mut self, (x, y): Point, radius: f32, width: f32, colour: u32) {
        self.stroke_path(PathBuilder::from_circle(x, y, radius), width, colour);
    }

    pub fn polygon(&mut self, points: &[Point], colour: u32) {
        self.fill_path(polyline(points), colour);
    }

    pub fn line(&mut self, points: &[Point], width: f32, colour: u32) {
        self.stroke_path(polyline(points), width, colour);
    }

    /// One line of text, centred in the area's height. If it is too wide it is set smaller, and
    /// if that is not enough its middle is left out.
    pub fn text(&mut self, text: &str, area: Rect, size: f32, align: Align, colour: u32) {
        let middle = area.centre().1;
        if !(self.shows(middle - size, middle + size) && size >= 1.0 && area.width > 0.0) {
            return;
        }
        let size =
            (2.0 * size * (area.width / text_width(text, size)).clamp(0.75, 1.0)).floor() / 2.0;
        let text = shortened(text, size, area.width + 1.0);
        let x = area.x + (area.width - text_width(&text, size)) * [0.0, 0.5, 1.0][align as usize];
        let pen = (x, middle - self.rows.start as f32);
        (self.lettering).write(&mut self.pixmap, &text, pen, size, colour);
    }
}
