//! Measures and breaks text, and keeps the shapes of its letters.

use std::collections::HashMap;
use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, ScaleFont, point};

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
pub struct Glyph {
    /// Its top left corner, from the pen.
    pub corner: (i32, i32),
    pub width: usize,
    pub coverage: Vec<u8>,
}

#[derive(Default)]
pub struct Glyphs(HashMap<(char, u32, u8), Glyph>);

impl Glyphs {
    /// A letter for a pen that is `fraction` of a pixel beyond a whole one.
    pub fn get(&mut self, letter: char, size: f32, fraction: f32) -> &Glyph {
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

pub fn advance(letter: char, size: f32) -> f32 {
    FONT.as_scaled(size).h_advance(FONT.glyph_id(letter))
}

/// How far below the middle of a line its baseline is.
pub fn baseline(size: f32) -> f32 {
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
