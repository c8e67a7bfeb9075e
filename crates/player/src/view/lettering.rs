//! Measures and breaks text, and keeps the shapes of its letters.

use std::collections::HashMap;
use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, ScaleFont, point};
use tiny_skia::PixmapMut;

static FONT: LazyLock<FontRef<'static>> = LazyLock::new(|| {
    let font: &[u8] = if cfg!(target_arch = "wasm32") {
        include_bytes!("../../font/page.ttf")
    } else {
        dejavu::sans::regular()
    };
    FontRef::try_from_slice(font).expect("the built-in font is sound")
});

/// A letter is drawn at so many places between two pixels.
const PHASES: f32 = 3.0;
/// Resizing the window makes new sizes without end.
const MOST_GLYPHS: usize = 8192;

/// How much of each pixel a letter covers.
#[derive(Default)]
struct Glyph {
    /// Its top left corner, from the pen.
    corner: (i32, i32),
    width: usize,
    coverage: Vec<u8>,
}

/// Writes text in the built-in font.
#[derive(Default)]
pub struct Lettering(HashMap<(char, u32, u8), Glyph>);

impl Lettering {
    /// The width of a line of text, in pixels.
    pub fn width(text: &str, size: f32) -> f32 {
        text_width(text, size)
    }

    /// Writes one line on opaque pixels, from the middle of its left edge, in a [colour](crate::colour).
    pub fn write(
        &mut self,
        pixmap: &mut PixmapMut,
        text: &str,
        (mut x, middle): (f32, f32),
        size: f32,
        colour: u32,
    ) {
        let y = (middle + baseline(size) + 0.5).floor() as i32;
        let (width, height) = (pixmap.width() as i32, pixmap.height() as i32);
        let ([alpha, ink @ ..], pixels) = (colour.to_be_bytes(), pixmap.data_mut());
        for letter in text.chars() {
            let glyph = self.glyph(letter, size, x - x.floor());
            let (left, top) = (x.floor() as i32 + glyph.corner.0, y + glyph.corner.1);
            for (y, row) in (top..).zip(glyph.coverage.chunks(glyph.width.max(1))) {
                for (x, &coverage) in (left..).zip(row) {
                    if coverage > 0 && (0..width).contains(&x) && (0..height).contains(&y) {
                        let share = i32::from(coverage) * i32::from(alpha);
                        for (channel, ink) in
                            pixels[4 * (y * width + x) as usize..].iter_mut().zip(ink)
                        {
                            let step = (i32::from(ink) - i32::from(*channel)) * share / (255 * 255);
                            *channel = (i32::from(*channel) + step) as u8;
                        }
                    }
                }
            }
            x += advance(letter, size);
        }
    }

    /// A letter for a pen that is `fraction` of a pixel beyond a whole one.
    fn glyph(&mut self, letter: char, size: f32, fraction: f32) -> &Glyph {
        if self.0.len() > MOST_GLYPHS {
            self.0.clear();
        }
        let phase = (fraction * PHASES).floor();
        let draw = || {
            let glyph = FONT
                .glyph_id(letter)
                .with_scale_and_position(size, point(phase / PHASES, 0.0));
            let outline = FONT.outline_glyph(glyph)?;
            let bounds = outline.px_bounds();
            let width = bounds.width() as usize;
            let mut coverage = vec![0; width * bounds.height() as usize];
            outline.draw(|x, y, share| {
                coverage[y as usize * width + x as usize] = (255.0 * share) as u8;
            });
            Some(Glyph {
                corner: (bounds.min.x as i32, bounds.min.y as i32),
                width,
                coverage,
            })
        };
        let key = (letter, size.to_bits(), phase as u8);
        self.0
            .entry(key)
            .or_insert_with(|| draw().unwrap_or_default())
    }
}

fn advance(letter: char, size: f32) -> f32 {
    FONT.as_scaled(size).h_advance(FONT.glyph_id(letter))
}

/// How far below the middle of a line its baseline is.
fn baseline(size: f32) -> f32 {
    let font = FONT.as_scaled(size);
    f32::midpoint(font.ascent(), font.descent())
}

pub fn text_width(text: &str, size: f32) -> f32 {
    text.chars().map(|letter| advance(letter, size)).sum()
}

/// The text, with its middle left out if it is wider than `width`.
pub fn shortened(text: &str, size: f32, width: f32) -> String {
    if text_width(text, size) <= width {
        return text.to_owned();
    }
    let half = (width - advance('…', size)) / 2.0;
    let fitting = |letters: &mut dyn Iterator<Item = char>| -> Vec<char> {
        let mut used = 0.0;
        let fits = |letter: &char| {
            used += advance(*letter, size);
            used <= half
        };
        letters.take_while(fits).collect()
    };
    let (start, end) = (fitting(&mut text.chars()), fitting(&mut text.chars().rev()));
    start.iter().chain(&['…']).chain(end.iter().rev()).collect()
}

/// Breaks text at its spaces into lines of at most a width.
pub fn wrapped(text: &str, size: f32, width: f32) -> Vec<String> {
    let (mut lines, mut used): (Vec<String>, f32) = (Vec::new(), 0.0);
    for word in text.split([' ', '\n']) {
        let length = text_width(word, size);
        used += advance(' ', size) + length;
        match lines.last_mut() {
            Some(line) if used <= width => line.extend([" ", word]),
            _ => {
                lines.push(word.to_owned());
                used = length;
            }
        }
    }
    lines
}
