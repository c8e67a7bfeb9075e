//! The scores and messages beside the board.

use crate::bitmap::{Area, Bitmap, PITCH};
use crate::grid::Grid;
use machine::Font;

/// How far below the top of the grid the scores are expected. The nearest number is taken.
const SCORE_DROP: i32 = 13;

/// White's and Black's, where they can be read.
pub(super) type Scores = [Option<u32>; 2];

/// What is written on the left of the board, and on the right.
#[derive(Clone, Copy, Default)]
pub(super) struct Margins {
    pub scores: Scores,
    oops: [usize; 2],
    pass: [usize; 2],
    /// How many times each message has appeared. A program may leave one standing, so only an
    /// appearance is news.
    pub oops_count: u32,
    pub pass_count: u32,
}

impl Margins {
    pub fn update(&mut self, bitmap: &Bitmap, grid: Grid, changed: &Area, font: &Font) {
        for (side, margin) in grid.margins().iter().enumerate() {
            if !margin.overlaps(changed) {
                continue;
            }
            let [oops, pass] = ["OOPS", "PASS"].map(|word| bitmap.count_word(word, margin, font));
            self.oops_count += u32::from(oops > self.oops[side]);
            self.pass_count += u32::from(pass > self.pass[side]);
            (self.oops[side], self.pass[side]) = (oops, pass);
            self.scores[side] = read_score(bitmap, margin, grid.board().y.start + SCORE_DROP, font);
        }
    }
}

fn read_score(bitmap: &Bitmap, margin: &Area, expected_y: i32, font: &Font) -> Option<u32> {
    let character = |x: i32, y: i32| font.character(bitmap.glyph(x, y));
    let number_at = |x: i32, y: i32| {
        let digits = (0..).map_while(|n| character(x + n * PITCH, y)?.to_digit(10));
        let (length, number) = digits
            .take(6)
            .fold((0, 0), |(n, sum), digit| (n + 1, sum * 10 + digit));
        // In some fonts the letter O is also a nought.
        let is_letter = |x| character(x, y).is_some_and(char::is_alphabetic);
        (length > 0 && !(number == 0 && (is_letter(x - PITCH) || is_letter(x + length * PITCH))))
            .then_some(number)
    };
    let mut rows =
        (0..=2 * SCORE_DROP).map(|n| expected_y + if n % 2 == 0 { n / 2 } else { -n / 2 - 1 });
    rows.find_map(|y| margin.x.clone().find_map(|x| number_at(x, y)))
}
