//! The scores and messages beside the board.

use machine::Font;
use othello::Side;
use serde::{Deserialize, Serialize};

use crate::bitmap::{Area, Bitmap, PITCH};
use crate::grid::Grid;

/// How far below the top of the grid the scores are expected. The nearest number is taken.
const SCORE_DROP: i32 = 13;
/// A square, with the lines on both sides of it.
const WIDEST_CURSOR: u32 = 11;

/// White's and Black's, where they can be read.
pub(crate) type Scores = [Option<u32>; 2];

/// What is written on the left of the board, and on the right.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Margins {
    pub scores: Scores,
    pub oops: Message,
    pub pass: Message,
}

impl Margins {
    pub fn update(&mut self, bitmap: &Bitmap, grid: Grid, changed: &Area, font: &Font) {
        let score_y = grid.board_area().y.start + SCORE_DROP;
        for (index, margin) in grid.margins().iter().enumerate() {
            if margin.overlaps(changed) {
                let find = |word| bitmap.find_word(word, margin, font);
                self.oops.update(index, bitmap, || find("OOPS"));
                self.pass.update(index, bitmap, || find("PASS"));
                self.scores[index] = read_score(bitmap, margin, score_y, font);
            }
        }
    }
}

/// A word of four letters that the program prints in either margin, and may leave standing.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Message {
    /// How many times it has been printed. To be covered by the cursor and uncovered is no news.
    pub appearances: u32,
    standing: [Option<Word>; 2],
}

impl Message {
    pub fn stands_for(&self, side: Side) -> bool {
        self.standing[usize::from(side == Side::Black)].is_some()
    }

    fn update(&mut self, margin: usize, bitmap: &Bitmap, find: impl Fn() -> Option<(i32, i32)>) {
        let standing = &mut self.standing[margin];
        if standing.is_none_or(|word| word.is_gone(bitmap)) {
            *standing = find().map(|place| Word::at(place, bitmap));
            self.appearances += u32::from(standing.is_some());
        }
    }
}

/// The pixels of a message, as it was printed.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Word {
    place: (i32, i32),
    rows: [u64; 7],
}

impl Word {
    fn at(place @ (x, y): (i32, i32), bitmap: &Bitmap) -> Self {
        let rows = std::array::from_fn(|row| bitmap.bits(x, y + row as i32, 4 * PITCH as u32 - 1));
        Self { place, rows }
    }

    /// Whether more of it has changed than a cursor can cover.
    fn is_gone(&self, bitmap: &Bitmap) -> bool {
        let rows = self.rows.iter().zip(Self::at(self.place, bitmap).rows);
        let changed = rows.fold(0, |changed, (then, now)| changed | then ^ now);
        changed != 0 && changed.ilog2() - changed.trailing_zeros() >= WIDEST_CURSOR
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
