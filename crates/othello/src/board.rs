//! The discs on the board: moves, flips, mobility and stability, all on bitboards.

use std::cmp::Ordering;
use std::fmt::{self, Write};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{Direction, Error, Square, Squares};

/// The colour of a disc or a player.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Side {
    /// Moves first in O-Jello.
    White,
    /// Moves first in modern Othello.
    Black,
}

impl Side {
    /// The opponent.
    #[must_use]
    pub const fn other(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }

    /// `W` or `B`.
    pub const fn letter(self) -> char {
        match self {
            Self::White => 'W',
            Self::Black => 'B',
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

/// The discs on the board. As text it is 64 characters from a1 to h8, of `W`, `B` and `.`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Board([Squares; 2]);

impl Board {
    /// White on d4 and e5, Black on e4 and d5.
    pub const OPENING: Self = Self([Squares(1 << 27 | 1 << 36), Squares(1 << 28 | 1 << 35)]);

    pub(crate) const fn of(white: Squares, black: Squares) -> Self {
        Self([white, black])
    }

    /// The discs of one side.
    pub const fn discs(self, side: Side) -> Squares {
        self.0[side as usize]
    }

    /// The squares with no disc.
    pub fn empty_squares(self) -> Squares {
        !(self.0[0] | self.0[1])
    }

    /// The side with more discs, which at the end is the winner; `None` is a draw.
    pub fn leader(self) -> Option<Side> {
        match self.0[0].len().cmp(&self.0[1].len()) {
            Ordering::Greater => Some(Side::White),
            Ordering::Less => Some(Side::Black),
            Ordering::Equal => None,
        }
    }

    /// The disc on a square.
    pub fn get(self, square: Square) -> Option<Side> {
        [Side::White, Side::Black]
            .into_iter()
            .find(|&side| self.discs(side).contains(square))
    }

    /// This board with the given squares holding discs of one side, or nothing.
    #[must_use]
    pub fn with(self, squares: impl Into<Squares>, disc: Option<Side>) -> Self {
        let squares = squares.into();
        let mut discs = self.0.map(|discs| discs - squares);
        if let Some(side) = disc {
            discs[side as usize] |= squares;
        }
        Self(discs)
    }

    /// This board with columns a and h exchanged.
    #[must_use]
    pub fn mirrored(self) -> Self {
        Self(self.0.map(|d| Squares(d.0.reverse_bits().swap_bytes())))
    }

    /// The squares on which a side may place a disc.
    pub fn legal_squares(self, side: Side) -> Squares {
        let (own, other) = (self.discs(side), self.discs(side.other()));
        let mut ends = Squares::NONE;
        for direction in Direction::ALL {
            ends |= run(own, other, direction).shifted(direction);
        }
        ends & self.empty_squares()
    }

    /// How many moves a side has.
    pub(crate) fn mobility(self, side: Side) -> u32 {
        self.legal_squares(side).len()
    }

    /// The discs that a disc placed on this square would capture in one direction.
    #[inline]
    pub fn flips_toward(self, side: Side, square: Square, direction: Direction) -> Squares {
        let line = run(square.into(), self.discs(side.other()), direction);
        let is_closed = !(line.shifted(direction) & self.discs(side)).is_empty();
        if is_closed { line } else { Squares::NONE }
    }

    /// The discs that a disc placed on this square would capture, if the square were empty.
    #[inline]
    pub fn flips(self, side: Side, square: Square) -> Squares {
        let (own, other) = (self.discs(side).0, self.discs(side.other()).0);
        let [falling, rising] = &RAYS[square.index()];
        let mut flips = 0;
        // Along a ray, the first square that is not the opponent's ends the run.
        for ray in rising {
            let ends = ray & !other;
            let closer = ends & ends.wrapping_neg() & own;
            flips |= ray & closer.saturating_sub(1);
        }
        for ray in falling {
            let closer = 1 << (ray & !other | 1).ilog2() & own & ray;
            flips |= ray & (closer << 1).wrapping_neg();
        }
        Squares(flips)
    }

    /// The board after a disc is placed and its captures are turned, legal or not.
    #[must_use]
    pub fn after(self, side: Side, square: Square) -> Self {
        self.with(self.flips(side, square) | square.into(), Some(side))
    }

    /// Discs of a side that can never be turned: on each of the four lines through such a disc,
    /// the line is full, or next to the disc is the board's end or another such disc.
    pub fn stable_discs(self, side: Side) -> Squares {
        let opposites = |axis: usize| [Direction::ALL[axis], Direction::ALL[axis + 4]];
        let empty = self.empty_squares();
        let safe_lines = [0, 1, 2, 3].map(|axis| {
            let [forth, back] = opposites(axis);
            let open = run(empty, Squares::ALL, forth) | run(empty, Squares::ALL, back);
            // A run is at most six long, and a line's far end is seven away; but that is an end.
            let inner = Squares::ALL.shifted(forth) & Squares::ALL.shifted(back);
            !(open & inner)
        });
        let mut stable = Squares::NONE;
        loop {
            let mut grown = self.discs(side);
            for (axis, safe) in safe_lines.into_iter().enumerate() {
                let [forth, back] = opposites(axis);
                grown = grown & (safe | stable.shifted(forth) | stable.shifted(back));
            }
            if grown == stable {
                return stable;
            }
            stable = grown;
        }
    }
}

/// For each square, the four rays toward lower bits and the four toward higher ones.
static RAYS: [[[u64; 4]; 2]; 64] = {
    let mut rays = [[[0; 4]; 2]; 64];
    let mut index = 0;
    while index < 64 * 8 {
        let (square, turn) = (index / 8, index % 8);
        // Clockwise from the west, the first four directions lead toward a1.
        let direction = Direction::ALL[(turn + 6) % 8];
        let mut step = Squares(1 << square).shifted(direction);
        while !step.is_empty() {
            rays[square][turn / 4][turn % 4] |= step.0;
            step = step.shifted(direction);
        }
        index += 1;
    }
    rays
};

/// The unbroken runs of up to six squares of `through` that start next to a square of `from`.
#[inline]
fn run(from: Squares, through: Squares, direction: Direction) -> Squares {
    let mut line = from.shifted(direction) & through;
    for _ in 0..5 {
        line |= line.shifted(direction) & through;
    }
    line
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut squares = Squares::ALL.iter();
        squares.try_for_each(|square| f.write_char(self.get(square).map_or('.', Side::letter)))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// White space is skipped, so a board may be written a row to a line.
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut letters = text.chars().filter(|letter| !letter.is_whitespace());
        let mut board = Self::default();
        for square in Squares::ALL.iter() {
            let disc = match letters.next() {
                Some('W') => Some(Side::White),
                Some('B') => Some(Side::Black),
                Some('.') => None,
                _ => return Err(Error::NotABoard),
            };
            board = board.with(square, disc);
        }
        letters.next().map_or(Ok(board), |_| Err(Error::NotABoard))
    }
}
