//! Finds what looks like one of BASIC's three error messages. A program may print the same words.
//!
//! A message is written over whatever the program left on the screen, at any height. So the word
//! is looked for first, and then only the cells that are in line with it are read. That takes
//! microseconds, where reading all the text takes longer than a frame does.

use astrocade::Picture;
use basic::ERROR_WORDS;

use super::font::{Font, GLYPH_HEIGHT, GLYPH_WIDTH, Shape};
use super::layout::{COLUMNS, ROW_HEIGHT};
use super::pixels::{HEIGHT, WIDTH};

/// Pixels from one character to the next.
const PITCH: usize = 6;
const LAST_Y: usize = HEIGHT - GLYPH_HEIGHT;

/// A row that begins with one of the words, and is followed by a prompt.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Complaint {
    pub word: &'static str,
    /// What lies between the last prompt and the word, if that prompt is still on the screen.
    pub command: Option<String>,
    /// The faulty line, with its number and a `?` in it, if one lies between word and prompt.
    pub line: Option<String>,
    /// The rows below the word.
    pub below: String,
}

/// Whether one of the words begins a row.
pub(crate) fn may_complain(picture: &Picture, font: &Font) -> bool {
    words(picture, font).next().is_some()
}

/// A checksum of the place where rows begin. A complaint ends in a prompt, so none comes or goes
/// without a change to this.
#[derive(Clone, Default)]
pub(crate) struct LeftEdge(Option<u32>);

impl LeftEdge {
    /// Whether it differs from that of the last picture that it was shown.
    pub fn has_changed(&mut self, picture: &Picture) -> bool {
        let mut rows = [[0; 2 * (PITCH + GLYPH_WIDTH)]; HEIGHT];
        for (y, row) in rows.iter_mut().enumerate() {
            row.copy_from_slice(&picture.area_row(2 * y)[..2 * (PITCH + GLYPH_WIDTH)]);
        }
        let sum = crc32fast::hash(rows.as_flattened());
        self.0.replace(sum) != Some(sum)
    }
}

/// The complaints on the screen, from the top.
pub(crate) fn complaints(picture: &Picture, font: &Font) -> Vec<Complaint> {
    let complaint = |(word, cells, y): (&'static str, Cells, usize)| {
        let row = |y: usize| font.tell_twins_apart(&cells.row(y).collect::<String>());
        let rows = |ys: std::ops::Range<usize>| -> Vec<String> {
            let rows = ys.step_by(ROW_HEIGHT).map(row);
            rows.map(|row| row.trim_end().to_owned()).collect()
        };
        let (above, below) = (rows(y % ROW_HEIGHT..y), rows(y + ROW_HEIGHT..LAST_Y + 1));
        Complaint::between(word, &above, &below)
    };
    words(picture, font).filter_map(complaint).collect()
}

impl Complaint {
    fn between(word: &'static str, above: &[String], below: &[String]) -> Option<Self> {
        let is_prompt = |row: &String| row.starts_with('>');
        let next = below.first()?;
        let line = if next
            .trim_start()
            .starts_with(|it: char| it.is_ascii_digit())
        {
            // The line may itself wrap just before a `>`, but ends no sooner than its `?`.
            let mark = below.iter().position(|row| row.contains('?'))?;
            let prompt = mark + 1 + below[mark + 1..].iter().position(is_prompt)?;
            Some(below[..prompt].concat().trim().to_owned())
        } else if is_prompt(next) {
            None
        } else {
            return None;
        };
        let prompt = above.iter().rposition(is_prompt);
        Some(Self {
            word,
            command: prompt.map(|prompt| above[prompt..].concat()[1..].trim().to_owned()),
            line,
            below: below.join("\n"),
        })
    }
}

/// BASIC's character cells, from a left edge and on a background.
#[derive(Clone, Copy)]
struct Cells<'a> {
    picture: &'a Picture,
    font: &'a Font,
    left: usize,
    paper: u8,
}

impl Cells<'_> {
    /// The characters whose tops are at `y`, with a space for whatever is no glyph.
    fn row(self, y: usize) -> impl Iterator<Item = char> {
        let places = (self.left..=WIDTH - GLYPH_WIDTH)
            .step_by(PITCH)
            .take(COLUMNS);
        places.map(move |x| self.font.character(self.shape(x, y)).unwrap_or(' '))
    }

    fn shape(self, x: usize, y: usize) -> Shape {
        let pixels = (y..y + GLYPH_HEIGHT).flat_map(|y| (x..x + GLYPH_WIDTH).map(move |x| (x, y)));
        pixels.fold(0, |shape, (x, y)| {
            shape << 1 | Shape::from(self.picture.pixel(x, y) != self.paper)
        })
    }
}

/// Each word that begins a row, with its cells and its `y`.
fn words<'a>(
    picture: &'a Picture,
    font: &'a Font,
) -> impl Iterator<Item = (&'static str, Cells<'a>, usize)> {
    let top_row =
        |word: &str| Some(font.shape(word.chars().next()?)? >> (GLYPH_WIDTH * (GLYPH_HEIGHT - 1)));
    let tops = ERROR_WORDS.map(top_row);
    let places = (0..=LAST_Y).flat_map(|y| (0..PITCH).map(move |left| (left, y)));
    places.filter_map(move |(left, y)| {
        // One row of pixels turns away nearly every place.
        let dots = &picture.area_row(2 * y)[2 * left..][..=2 * GLYPH_WIDTH];
        let paper = dots[2 * GLYPH_WIDTH];
        let top = (0..GLYPH_WIDTH).fold(0, |top, x| top << 1 | Shape::from(dots[2 * x] != paper));
        if !tops.contains(&Some(top)) {
            return None;
        }
        let cells = Cells {
            picture,
            font,
            left,
            paper,
        };
        font.character(cells.shape(left, y))?;
        let is_at =
            |(place, letter)| font.shape(letter) == Some(cells.shape(left + place * PITCH, y));
        let is_there = |word: &&str| word.char_indices().all(is_at);
        Some((ERROR_WORDS.into_iter().find(is_there)?, cells, y))
    })
}
