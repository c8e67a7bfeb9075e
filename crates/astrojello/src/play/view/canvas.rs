//! A buffer of pixels, with the few shapes that the overlays are made of. Everything is clipped.

use std::ops::Range;
use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, ScaleFont, point};

static FONT: LazyLock<FontRef<'static>> = LazyLock::new(|| {
    FontRef::try_from_slice(dejavu::sans::regular()).expect("the built-in font is sound")
});

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

impl Rect {
    pub fn centre(self) -> (f32, f32) {
        (self.x + self.width / 2.0, self.y + self.height / 2.0)
    }

    pub fn around((x, y): (f32, f32), width: f32, height: f32) -> Self {
        Self {
            x: x - width / 2.0,
            y: y - height / 2.0,
            width,
            height,
        }
    }

    pub fn inset(self, sides: f32, ends: f32) -> Self {
        Self::around(
            self.centre(),
            self.width - 2.0 * sides,
            self.height - 2.0 * ends,
        )
    }

    pub fn split_at_x(self, width: f32) -> (Self, Self) {
        (
            Self { width, ..self },
            Self {
                x: self.x + width,
                width: self.width - width,
                ..self
            },
        )
    }

    pub fn split_at_y(self, height: f32) -> (Self, Self) {
        (
            Self { height, ..self },
            Self {
                y: self.y + height,
                height: self.height - height,
                ..self
            },
        )
    }

    /// One of so many equal columns and rows.
    pub fn cell(self, (column, columns): (usize, usize), (row, rows): (usize, usize)) -> Self {
        let (width, height) = (self.width / columns as f32, self.height / rows as f32);
        Self {
            x: self.x + column as f32 * width,
            y: self.y + row as f32 * height,
            width,
            height,
        }
    }

    pub fn contains(self, (x, y): (f32, f32)) -> bool {
        (self.x..self.x + self.width).contains(&x) && (self.y..self.y + self.height).contains(&y)
    }
}

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Centre,
    Right,
}

/// Pixels as `0x00RRGGBB`, in rows.
#[derive(Default)]
pub struct Canvas {
    width: usize,
    height: usize,
    pixels: Vec<u32>,
}

/// `from`, moved towards `to` by so many 256ths.
pub fn mix(from: u32, to: u32, share: u32) -> u32 {
    let channels = |mask: u32| (((from & mask) * (256 - share) + (to & mask) * share) >> 8) & mask;
    channels(0x00FF_00FF) | channels(0x0000_FF00)
}

fn paint(pixel: &mut u32, colour: u32, coverage: f32) {
    *pixel = mix(
        *pixel,
        colour,
        (((colour >> 24) + 1) as f32 * coverage.clamp(0.0, 1.0)) as u32,
    );
}

impl Canvas {
    pub fn resize(&mut self, width: u32, height: u32) {
        (self.width, self.height) = (width as usize, height as usize);
        self.pixels.resize(self.width * self.height, 0);
    }

    pub fn size(&self) -> (u32, u32) {
        (self.width as u32, self.height as u32)
    }

    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    pub(super) fn area(&self) -> Rect {
        Rect {
            x: 0.0,
            y: 0.0,
            width: self.width as f32,
            height: self.height as f32,
        }
    }

    /// The columns and the rows that an area has on the canvas.
    pub(super) fn clip(&self, area: Rect) -> (Range<usize>, Range<usize>) {
        let span = |start: f32, length: f32, end: usize| {
            let edge = |place: f32| (place.round() as usize).min(end);
            edge(start)..edge(start + length.max(0.0))
        };
        (
            span(area.x, area.width, self.width),
            span(area.y, area.height, self.height),
        )
    }

    pub(super) fn row(&mut self, y: usize) -> &mut [u32] {
        &mut self.pixels[y * self.width..][..self.width]
    }

    pub(super) fn fill(&mut self, area: Rect, colour: u32) {
        self.fill_rounded(area, 0.0, colour);
    }

    /// Fills all that is outside an area, with a solid colour.
    pub(super) fn fill_around(&mut self, area: Rect, colour: u32) {
        let (columns, rows) = self.clip(area);
        for y in 0..self.height {
            let inside = if rows.contains(&y) {
                columns.clone()
            } else {
                0..0
            };
            self.row(y)[..inside.start].fill(colour & 0x00FF_FFFF);
            self.row(y)[inside.end..].fill(colour & 0x00FF_FFFF);
        }
    }

    pub(super) fn fill_rounded(&mut self, area: Rect, radius: f32, colour: u32) {
        let (columns, rows) = self.clip(area);
        // How far a pixel's centre lies beyond the straight part of a side.
        let beyond = |place: usize, span: &Range<usize>| {
            let to_edge = (place - span.start).min(span.end - 1 - place) as f32 + 0.5;
            (radius - to_edge).max(0.0)
        };
        let share = (colour >> 24) + 1;
        for y in rows.clone() {
            let (down, pixels) = (beyond(y, &rows), &mut self.row(y)[columns.clone()]);
            for (x, pixel) in columns.clone().zip(pixels) {
                if down > 0.0 {
                    paint(
                        pixel,
                        colour,
                        radius + 0.5 - beyond(x, &columns).hypot(down),
                    );
                } else {
                    *pixel = mix(*pixel, colour, share);
                }
            }
        }
    }

    /// One line of text, centred in the area's height. If it is too wide it is set smaller, and
    /// if that is not enough its middle is left out.
    pub(super) fn text(&mut self, text: &str, area: Rect, size: f32, align: Align, colour: u32) {
        let size = size * (area.width / text_width(text, size)).clamp(0.7, 1.0);
        let text = shortened(text, size, area.width + 1.0);
        let font = FONT.as_scaled(size);
        let spare = area.width - text_width(&text, size);
        let mut x = area.x + spare * [0.0, 0.5, 1.0][align as usize];
        let baseline = (area.centre().1 + f32::midpoint(font.ascent(), font.descent())).round();
        for character in text.chars() {
            let id = font.glyph_id(character);
            if let Some(outline) =
                font.outline_glyph(id.with_scale_and_position(size, point(x, baseline)))
            {
                let corner = outline.px_bounds().min;
                outline.draw(|right, down, coverage| {
                    let (x, y) = (corner.x + right as f32, corner.y + down as f32);
                    if self.area().contains((x, y)) {
                        paint(&mut self.row(y as usize)[x as usize], colour, coverage);
                    }
                });
            }
            x += font.h_advance(id);
        }
    }
}

pub fn text_width(text: &str, size: f32) -> f32 {
    let font = FONT.as_scaled(size);
    text.chars()
        .map(|character| font.h_advance(font.glyph_id(character)))
        .sum()
}

fn shortened(text: &str, size: f32, width: f32) -> String {
    let characters: Vec<char> = text.chars().collect();
    let ends = |kept: usize| {
        characters[..kept]
            .iter()
            .chain(&['…'])
            .chain(&characters[characters.len() - kept..])
            .collect()
    };
    let shorter = (0..characters.len() / 2).rev().map(ends);
    std::iter::once(text.to_owned())
        .chain(shorter)
        .find(|text| text_width(text, size) <= width)
        .unwrap_or_default()
}

/// Breaks text at its spaces into lines of at most a width.
pub fn wrapped(text: &str, size: f32, width: f32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split([' ', '\n']) {
        match lines.last_mut() {
            Some(line) if text_width(&format!("{line} {word}"), size) <= width => {
                line.extend([" ", word]);
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
