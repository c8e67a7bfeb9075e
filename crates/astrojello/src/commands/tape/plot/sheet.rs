//! A strip of white paper, with blocks and text on it.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, ScaleFont, point};
use tiny_skia::{Color, Paint, Pixmap, Rect, Transform};

pub const WIDTH: f32 = 1200.0;
const TEXT_SIZE: f32 = 15.0;

/// Red, green, blue and opacity.
pub type Colour = [u8; 4];

static FONT: LazyLock<FontRef> = LazyLock::new(|| {
    FontRef::try_from_slice(dejavu::sans::regular()).expect("the built-in font is sound")
});

pub struct Sheet(Pixmap);

impl Sheet {
    pub fn new(height: f32) -> Self {
        let mut pixmap = Pixmap::new(WIDTH as u32, height as u32).expect("a strip has some height");
        pixmap.fill(Color::WHITE);
        Self(pixmap)
    }

    /// Fills whole pixels, and at least one.
    pub fn block(&mut self, (left, top): (f32, f32), (width, height): (f32, f32), colour: Colour) {
        let [red, green, blue, opacity] = colour;
        let mut paint = Paint {
            anti_alias: false,
            ..Paint::default()
        };
        paint.set_color_rgba8(red, green, blue, opacity);
        let whole = |length: f32| length.round().max(1.0);
        if let Some(area) = Rect::from_xywh(left.floor(), top.floor(), whole(width), whole(height))
        {
            self.0.fill_rect(area, &paint, Transform::identity(), None);
        }
    }

    /// Writes from a top left corner, and returns where the text ends.
    pub fn text(&mut self, (left, top): (f32, f32), text: &str, colour: Colour) -> f32 {
        let font = FONT.as_scaled(TEXT_SIZE);
        let mut pen = point(left, (top + font.ascent()).round());
        for letter in text.chars() {
            let glyph = font
                .glyph_id(letter)
                .with_scale_and_position(TEXT_SIZE, pen);
            pen.x += font.h_advance(glyph.id);
            let Some(outline) = font.outline_glyph(glyph).filter(|_| pen.x < WIDTH) else {
                continue;
            };
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, coverage| {
                let ink = [colour[0], colour[1], colour[2], (255.0 * coverage) as u8];
                if ink[3] > 0 {
                    self.block((corner.x + x as f32, corner.y + y as f32), (1.0, 1.0), ink);
                }
            });
        }
        pen.x
    }

    pub fn rgb(&self) -> impl Iterator<Item = u8> {
        let pixels = self.0.pixels().iter();
        pixels.flat_map(|pixel| [pixel.red(), pixel.green(), pixel.blue()])
    }
}

pub fn text_width(text: &str) -> f32 {
    let font = FONT.as_scaled(TEXT_SIZE);
    text.chars()
        .map(|letter| font.h_advance(font.glyph_id(letter)))
        .sum()
}
