//! Tells text from chance likenesses, and sets it in lines.

use std::cmp::Reverse;

use super::font::{GLYPH_HEIGHT, GLYPH_WIDTH};
use super::search::{Margin, Match};

/// Pixels from one character to the next, in BASIC and in the system ROM's own text.
const PITCHES: [usize; 2] = [6, 8];
pub(super) const ROW_HEIGHT: usize = 8;
/// Characters in a full row of BASIC's.
pub(super) const COLUMNS: usize = 26;
/// A glyph with less ink than this, such as a full stop, could be any speck of a drawing.
const TELLING_WEIGHT: u32 = 7;

impl Match {
    /// Whether this is text, whatever stands beside it. The corner of any frame looks like an L.
    fn speaks_for_itself(&self) -> bool {
        let needed = if self.character == 'L' {
            Margin::Clear
        } else {
            Margin::Corner
        };
        let is_prompt = self.character == '>' && self.x < PITCHES[0];
        (self.weight >= TELLING_WEIGHT || is_prompt) && self.margin >= needed
    }

    /// Whether this is text, given that `other` is.
    fn is_vouched_for_by(&self, other: &Self) -> bool {
        let distance = self.x.abs_diff(other.x);
        let in_step = |pitch: usize| match self.margin {
            Margin::Clear => distance.is_multiple_of(pitch * self.scale),
            _ => distance == pitch * self.scale,
        };
        self.y == other.y && self.scale == other.scale && PITCHES.into_iter().any(in_step)
    }

    fn is_in_a_basic_cell(&self) -> bool {
        let on_grid = self.x.is_multiple_of(PITCHES[0]) && self.y.is_multiple_of(ROW_HEIGHT);
        on_grid && self.scale == 1 && self.margin == Margin::Clear
    }

    fn overlaps(&self, other: &Self) -> bool {
        let reaches = |a: &Self, b: &Self| {
            b.x < a.x + GLYPH_WIDTH * a.scale && b.y < a.y + GLYPH_HEIGHT * a.scale
        };
        reaches(self, other) && reaches(other, self)
    }
}

pub(super) fn lines(matches: Vec<Match>) -> String {
    let mut text = choose(matches);
    text.sort_by_key(|glyph| (glyph.y, glyph.x));
    text.chunk_by(|a, b| a.y == b.y).map(line).collect()
}

/// Takes the surest matches first, then what stands in line with them.
fn choose(mut matches: Vec<Match>) -> Vec<Match> {
    matches.sort_by_key(|glyph| Reverse((glyph.margin, glyph.weight)));
    let mut chosen: Vec<Match> = Vec::new();
    let mut take = |is_text: &dyn Fn(&Match, &[Match]) -> bool| {
        let before = chosen.len();
        matches.retain(|glyph| {
            let is_taken = is_text(glyph, &chosen);
            if is_taken && !chosen.iter().any(|other| glyph.overlaps(other)) {
                chosen.push(*glyph);
            }
            !is_taken
        });
        chosen.len() > before
    };
    take(&|glyph, _| glyph.speaks_for_itself());
    while take(&|glyph, chosen| chosen.iter().any(|other| glyph.is_vouched_for_by(other))) {}
    take(&|glyph, _| glyph.is_in_a_basic_cell());
    chosen
}

fn line(glyphs: &[Match]) -> String {
    let fits = |pitch: usize| {
        let in_step =
            |pair: &&[Match]| (pair[1].x - pair[0].x).is_multiple_of(pitch * pair[0].scale);
        glyphs.windows(2).filter(in_step).count()
    };
    let pitch = if fits(PITCHES[1]) > fits(PITCHES[0]) {
        PITCHES[1]
    } else {
        PITCHES[0]
    };
    let mut line = String::new();
    let mut next_cell = 0;
    for glyph in glyphs {
        let cell = pitch * glyph.scale;
        let spaces = (glyph.x.saturating_sub(next_cell) + cell / 3) / cell;
        line.extend(std::iter::repeat_n(' ', spaces));
        line.push(glyph.character);
        next_cell = glyph.x + cell;
    }
    line + "\n"
}
