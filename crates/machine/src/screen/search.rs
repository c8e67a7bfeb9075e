//! Finds every place where the pixels of one colour have the shape of a glyph.

use std::cmp::Reverse;

use super::font::{Font, GLYPH_HEIGHT, GLYPH_WIDTH, Shape};
use super::pixels::{HEIGHT, TextPixels, WIDTH};

/// The enlargements that are looked for.
const SCALES: [usize; 3] = [1, 2, 4];
/// A screen with more colours than this is searched in its commonest ones.
const MOST_INKS: usize = 16;

/// How well a match stands apart from other ink.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Margin {
    /// Ink on two opposite sides: most likely part of a drawing.
    Enclosed,
    /// Free beside it and above or below, as a character cell printed over a drawing is.
    Corner,
    /// Free all round.
    Clear,
}

/// A glyph's shape on the screen, which may yet be chance.
#[derive(Clone, Copy)]
pub(super) struct Match {
    pub x: usize,
    pub y: usize,
    pub scale: usize,
    pub character: char,
    /// How many of the glyph's pixels are ink.
    pub weight: u32,
    pub margin: Margin,
}

pub(super) fn matches(screen: &TextPixels, font: &Font) -> Vec<Match> {
    let mut found = Vec::new();
    for ink in inks(screen) {
        let plane = Plane(
            screen
                .0
                .iter()
                .map(|row| row.map(|colour| u8::from(colour == ink)))
                .collect(),
        );
        for scale in SCALES {
            plane.search(font, scale, &mut found);
        }
    }
    found
}

fn inks(screen: &TextPixels) -> Vec<u8> {
    let mut counts = [0; 256];
    for run in screen.0.as_flattened().chunk_by(u8::eq) {
        counts[usize::from(run[0])] += run.len();
    }
    let mut inks: Vec<u8> = (0..=255)
        .filter(|&colour| counts[usize::from(colour)] > 0)
        .collect();
    inks.sort_by_key(|&colour| Reverse(counts[usize::from(colour)]));
    inks.truncate(MOST_INKS);
    inks
}

/// 1 where the screen has the ink, else 0.
struct Plane(Vec<[u8; WIDTH]>);

impl Plane {
    /// Slides a glyph-sized window down every column, a row at a time.
    fn search(&self, font: &Font, scale: usize, found: &mut Vec<Match>) {
        const WINDOW: Shape = (1 << (GLYPH_WIDTH * GLYPH_HEIGHT)) - 1;
        let columns = WIDTH + 1 - GLYPH_WIDTH * scale;
        let mut windows = vec![[0; WIDTH]; scale];
        for (bottom, row) in self.0[..=HEIGHT - scale].iter().enumerate() {
            let mut groups = [0; WIDTH];
            for column in 0..GLYPH_WIDTH {
                for (group, pixel) in groups.iter_mut().zip(&row[column * scale..]) {
                    *group = *group << 1 | pixel;
                }
            }
            let shapes = &mut windows[bottom % scale][..columns];
            for (shape, group) in shapes.iter_mut().zip(groups) {
                *shape = (*shape << GLYPH_WIDTH | Shape::from(group)) & WINDOW;
            }
            let Some(y) = bottom.checked_sub((GLYPH_HEIGHT - 1) * scale) else {
                continue;
            };
            for (x, &shape) in shapes.iter().enumerate() {
                if let Some(character) = font.character(shape)
                    && self.is_made_of_blocks(x, y, scale)
                {
                    let (weight, margin) = (shape.count_ones(), self.margin(x, y, scale));
                    found.push(Match {
                        x,
                        y,
                        scale,
                        character,
                        weight,
                        margin,
                    });
                }
            }
        }
    }

    /// The search sees one pixel of each block of an enlarged glyph; the others must agree.
    fn is_made_of_blocks(&self, x: usize, y: usize, scale: usize) -> bool {
        (0..GLYPH_HEIGHT * scale).all(|down| {
            let (row, sampled) = (&self.0[y + down], &self.0[y + down - down % scale]);
            (0..GLYPH_WIDTH * scale)
                .all(|right| row[x + right] == sampled[x + right - right % scale])
        })
    }

    fn margin(&self, x: usize, y: usize, scale: usize) -> Margin {
        let (right, bottom) = (x + GLYPH_WIDTH * scale, y + GLYPH_HEIGHT * scale);
        let is_free = |x: usize, y: usize| self.0.get(y).and_then(|row| row.get(x)) != Some(&1);
        let sides = [x.wrapping_sub(1), right].map(|x| (y..bottom).all(|y| is_free(x, y)));
        let ends = [y.wrapping_sub(1), bottom].map(|y| (x..right).all(|x| is_free(x, y)));
        if sides == [true; 2] && ends == [true; 2] {
            Margin::Clear
        } else if sides.contains(&true) && ends.contains(&true) {
            Margin::Corner
        } else {
            Margin::Enclosed
        }
    }
}
