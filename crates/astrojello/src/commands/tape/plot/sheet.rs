//! A band of the picture, with blocks and text on it, in the player's colours.

use player::{Lettering, colour};
use tiny_skia::{Paint, Pixmap, Rect, Transform};

pub const WIDTH: f32 = 1200.0;
const TEXT_SIZE: f32 = 15.0;

pub struct Sheet {
    pixmap: Pixmap,
    lettering: Lettering,
}

impl Sheet {
    pub fn new(height: f32) -> Self {
        let mut sheet = Self {
            pixmap: Pixmap::new(WIDTH as u32, height as u32).expect("a strip has some height"),
            lettering: Lettering::default(),
        };
        sheet.block((0.0, 0.0), (WIDTH, height), colour::ROOM);
        sheet
    }

    /// Fills whole pixels, and at least one.
    pub fn block(&mut self, (left, top): (f32, f32), (width, height): (f32, f32), colour: u32) {
        let [opacity, red, green, blue] = colour.to_be_bytes();
        let mut paint = Paint {
            anti_alias: false,
            ..Paint::default()
        };
        paint.set_color_rgba8(red, green, blue, opacity);
        let whole = |length: f32| length.round().max(1.0);
        if let Some(area) = Rect::from_xywh(left.floor(), top.floor(), whole(width), whole(height))
        {
            (self.pixmap).fill_rect(area, &paint, Transform::identity(), None);
        }
    }

    /// Writes from a top left corner, and returns where the text ends.
    pub fn text(&mut self, (left, top): (f32, f32), text: &str, colour: u32) -> f32 {
        let (pixmap, pen) = (&mut self.pixmap.as_mut(), (left, top + TEXT_SIZE / 2.0));
        self.lettering.write(pixmap, text, pen, TEXT_SIZE, colour);
        left + text_width(text)
    }

    pub fn pixels(&self) -> impl Iterator<Item = [u8; 3]> {
        let pixels = self.pixmap.pixels().iter();
        pixels.map(|pixel| [pixel.red(), pixel.green(), pixel.blue()])
    }
}

pub fn text_width(text: &str) -> f32 {
    Lettering::width(text, TEXT_SIZE)
}
