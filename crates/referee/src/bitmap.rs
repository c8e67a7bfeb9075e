//! BASIC's picture as ink and paper, whatever its colours.

use std::ops::Range;
use std::sync::Arc;

use astrocade::Picture;
use machine::Font;
use serde::{Deserialize, Serialize};

pub(crate) const WIDTH: i32 = 160;
pub(crate) const HEIGHT: i32 = 88;
/// From one character to the next.
pub(crate) const PITCH: i32 = 6;

const COLUMNS: usize = WIDTH as usize;
const ROWS: usize = HEIGHT as usize;
/// A bit a pixel, the leftmost highest, with room to read eight bytes from any pixel.
type Row = [u8; COLUMNS / 8 + 8];

/// A rectangle of pixels.
#[derive(Clone)]
pub(crate) struct Area {
    pub x: Range<i32>,
    pub y: Range<i32>,
}

impl Area {
    pub const SCREEN: Self = Self {
        x: 0..WIDTH,
        y: 0..HEIGHT,
    };

    pub fn overlaps(&self, other: &Self) -> bool {
        let meet = |a: &Range<i32>, b: &Range<i32>| a.start < b.end && b.start < a.end;
        meet(&self.x, &other.x) && meet(&self.y, &other.y)
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct Line {
    /// As in the last picture, so that only lines that differ from it need any work.
    #[serde(with = "serde_bytes")]
    dots: [u8; Picture::AREA_WIDTH],
    #[serde(with = "serde_bytes")]
    ink: Row,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Bitmap {
    /// Copies of a bitmap share every line that has not changed since.
    lines: Vec<Arc<Line>>,
    /// By column, since a program can give the two sides of the screen different colours.
    #[serde(with = "serde_bytes")]
    paper: [u8; COLUMNS],
}

impl Default for Bitmap {
    fn default() -> Self {
        let blank = Arc::new(Line {
            dots: [0; Picture::AREA_WIDTH],
            ink: Row::default(),
        });
        Self {
            lines: vec![blank; ROWS],
            paper: [0; COLUMNS],
        }
    }
}

impl Bitmap {
    /// Takes in a picture that differs from the last in no other `rows` than these, and returns the
    /// area within which the ink has changed.
    pub fn update(&mut self, picture: &Picture, rows: u128) -> Option<Area> {
        let mut stale = 0_u128;
        let mut rows = rows & ((1 << ROWS) - 1);
        while rows != 0 {
            let y = rows.trailing_zeros() as usize;
            rows &= rows - 1;
            let (line, dots) = (&mut self.lines[y], picture.area_row(2 * y));
            if line.dots != dots {
                Arc::make_mut(line).dots.copy_from_slice(dots);
                stale |= 1 << y;
            }
        }
        if stale == 0 {
            return None;
        }
        // New colours reach the foot of the screen in the frame in which they are set.
        if stale >> (ROWS - 1) == 1 {
            self.find_paper();
            stale = !0;
        }
        let mut changed: Option<Area> = None;
        for y in (0..ROWS).filter(|y| stale >> y & 1 == 1) {
            let row = self.ink_of(y);
            let differs = |&byte: &usize| row[byte] != self.lines[y].ink[byte];
            if let Some(first) = (0..row.len()).find(differs) {
                let last = (0..row.len()).rfind(differs).unwrap_or(first);
                Arc::make_mut(&mut self.lines[y]).ink = row;
                let (x, y) = (8 * first as i32..8 * last as i32 + 8, y as i32);
                changed = Some(match changed {
                    None => Area { x, y: y..y + 1 },
                    Some(area) => Area {
                        x: area.x.start.min(x.start)..area.x.end.max(x.end),
                        y: area.y.start..y + 1,
                    },
                });
            }
        }
        changed
    }

    fn ink_of(&self, y: usize) -> Row {
        let mut row = Row::default();
        let groups = self.lines[y]
            .dots
            .chunks_exact(16)
            .zip(self.paper.chunks_exact(8));
        for (byte, (dots, paper)) in row.iter_mut().zip(groups) {
            *byte = (0..8).fold(0, |byte, x| byte << 1 | u8::from(dots[2 * x] != paper[x]));
        }
        row
    }

    /// The paper is the commonest colour of each stretch of columns that has colours in common.
    fn find_paper(&mut self) {
        let mut start = 0;
        let mut counts = [0_u32; 256];
        let mut paper = 0;
        for x in 0..COLUMNS {
            let column = || self.lines.iter().map(|line| usize::from(line.dots[2 * x]));
            if column().all(|colour| counts[colour] == 0) {
                self.paper[start..x].fill(paper as u8);
                (start, counts) = (x, [0; 256]);
            }
            for colour in column() {
                counts[colour] += 1;
                if counts[colour] > counts[paper] {
                    paper = colour;
                }
            }
        }
        self.paper[start..].fill(paper as u8);
    }

    /// Up to 56 pixels of a row, the leftmost highest. Off the screen there is no ink.
    pub fn bits(&self, x: i32, y: i32, count: u32) -> u64 {
        if !(0..WIDTH).contains(&x) || !(0..HEIGHT).contains(&y) {
            return 0;
        }
        let bytes = self.lines[y as usize].ink[x as usize / 8..].first_chunk();
        bytes.map_or(0, |&bytes| {
            u64::from_be_bytes(bytes) << (x % 8) >> (64 - count)
        })
    }

    /// A block of up to 128 pixels, row after row.
    pub fn block(&self, x: i32, y: i32, width: u32, height: i32) -> u128 {
        let rows = (y..y + height).map(|y| self.bits(x, y, width));
        rows.fold(0, |block, row| block << width | u128::from(row))
    }

    /// The 5 by 7 pixels of a glyph, as a [`Font`] holds them.
    pub fn glyph(&self, x: i32, y: i32) -> u64 {
        self.block(x, y, 5, 7) as u64
    }

    /// The first place within an area at which a word begins, in ink on paper or the reverse.
    pub fn find_word(&self, word: &str, area: &Area, font: &Font) -> Option<(i32, i32)> {
        const REVERSE: u64 = (1 << 35) - 1;
        let glyphs: Vec<_> = word.chars().map(|c| font.shape(c)).collect::<Option<_>>()?;
        [0, REVERSE].into_iter().find_map(|reverse| {
            let is_at = |x: i32, y: i32| {
                let mut letters = (0..).zip(&glyphs);
                letters.all(|(n, glyph)| self.glyph(x + n * PITCH, y) == glyph ^ reverse)
            };
            area.y.clone().find_map(|y| {
                let mut starts = self.places_of((glyphs[0] ^ reverse) >> 30, area.x.clone(), y);
                starts.find(|&x| is_at(x, y)).map(|x| (x, y))
            })
        })
    }

    /// Where five pixels begin in a row. Many places are compared at once.
    fn places_of(&self, five: u64, within: Range<i32>, y: i32) -> impl Iterator<Item = i32> {
        const AT_ONCE: u32 = 52;
        let lefts = within.clone().step_by(AT_ONCE as usize);
        let places = lefts.flat_map(move |left| {
            let row = self.bits(left, y, AT_ONCE + 4);
            let agrees = |n: u32| if five >> n & 1 == 1 { row } else { !row } >> n;
            let mut found = (0..5).fold(!0, |found, n| found & agrees(n)) << (64 - AT_ONCE);
            std::iter::from_fn(move || {
                let offset = (found != 0).then_some(found.leading_zeros())?;
                found ^= 1 << (63 - offset);
                Some(left + offset as i32)
            })
        });
        places.take_while(move |&x| x < within.end)
    }
}
