//! The system ROM's large font, found through its descriptor.

/// Where Bally's system ROMs and ours keep the descriptor: first code, two advances, bytes in a glyph row,
/// rows, and the address of the glyphs.
const DESCRIPTOR: usize = 0x0206;
const LAST_CODE: u8 = 0x63;

pub(super) const GLYPH_WIDTH: usize = 5;
pub(super) const GLYPH_HEIGHT: usize = 7;

/// A glyph's 35 pixels: the top row in the highest bits, the leftmost pixel highest in its row.
pub(crate) type Shape = u64;

/// The glyphs, for looking up by shape.
pub struct Font {
    glyphs: Vec<(Shape, char)>,
    /// Turns away nearly every shape that is no glyph in one step.
    sieve: Box<[bool; 1 << SIEVE_BITS]>,
}

const SIEVE_BITS: u32 = 13;

fn sieve_index(shape: Shape) -> usize {
    (shape.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (Shape::BITS - SIEVE_BITS)) as usize
}

impl Font {
    /// The font of a system ROM. One without a sound descriptor has no glyphs.
    pub(crate) fn of(rom: &[u8]) -> Self {
        let glyphs = read_glyphs(rom).unwrap_or_default();
        let mut sieve = Box::new([false; 1 << SIEVE_BITS]);
        for &(shape, _) in &glyphs {
            sieve[sieve_index(shape)] = true;
        }
        Self { glyphs, sieve }
    }

    /// A character's glyph.
    pub fn shape(&self, character: char) -> Option<Shape> {
        let glyph = self.glyphs.iter().find(|glyph| glyph.1 == character);
        glyph.map(|glyph| glyph.0)
    }

    /// The character that has this glyph.
    pub fn character(&self, shape: Shape) -> Option<char> {
        if shape == 0 || !self.sieve[sieve_index(shape)] {
            return None;
        }
        self.glyphs
            .iter()
            .find(|glyph| glyph.0 == shape)
            .map(|glyph| glyph.1)
    }

    /// Where a digit and a letter have one shape, as 0 and O may, the search finds the digit. In a
    /// word that has letters and no other digit, this makes it the letter.
    pub(super) fn tell_twins_apart(&self, text: &str) -> String {
        let as_letter = |character: char| {
            if !character.is_ascii_digit() {
                return Some(character);
            }
            let shape = self.shape(character)?;
            let is_twin =
                |glyph: &&(Shape, char)| glyph.0 == shape && glyph.1.is_ascii_alphabetic();
            self.glyphs.iter().find(is_twin).map(|glyph| glyph.1)
        };
        let spell = |word: &str| {
            let letters = word.chars().map(as_letter).collect::<Option<String>>();
            letters
                .filter(|_| word.contains(char::is_alphabetic))
                .unwrap_or_else(|| word.to_owned())
        };
        text.split_inclusive(|character: char| !character.is_alphanumeric())
            .map(spell)
            .collect()
    }
}

fn read_glyphs(rom: &[u8]) -> Option<Vec<(Shape, char)>> {
    let &[first, _, _, row_bytes, rows, low, high] = rom.get(DESCRIPTOR..)?.first_chunk()?;
    let (row_bytes, rows) = (usize::from(row_bytes), usize::from(rows));
    if row_bytes == 0 || rows < GLYPH_HEIGHT {
        return None;
    }
    let table = rom.get(usize::from(u16::from_le_bytes([low, high]))..)?;
    let shape = |glyph: &[u8]| {
        let rows = glyph.iter().step_by(row_bytes).take(GLYPH_HEIGHT);
        rows.fold(0, |shape, row| {
            shape << GLYPH_WIDTH | Shape::from(row >> (8 - GLYPH_WIDTH))
        })
    };
    let solid = (1 << (GLYPH_WIDTH * GLYPH_HEIGHT)) - 1;
    let glyphs = (first..=LAST_CODE)
        .zip(table.chunks_exact(row_bytes * rows))
        .filter_map(|(code, glyph)| Some((shape(glyph), basic::to_char(code)?)))
        .filter(|&(shape, _)| shape != 0 && shape != solid);
    Some(glyphs.collect())
}
