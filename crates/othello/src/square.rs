//! Squares, sets of them, and the eight directions between them.

use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor, Not, Sub};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::Error;

/// One of the 64 squares. They are ordered as a page is read, from a1 at the top left to h8.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Square(u8);

impl Square {
    /// The square at this column and row, each counted from 0, if that is on the board.
    pub const fn at(column: i32, row: i32) -> Option<Self> {
        match (column, row) {
            (0..8, 0..8) => Some(Self((row * 8 + column) as u8)),
            _ => None,
        }
    }

    /// From 0 for a to 7 for h.
    pub const fn column(self) -> i32 {
        (self.0 % 8) as i32
    }

    /// From 0 at the top to 7 at the bottom.
    pub const fn row(self) -> i32 {
        (self.0 / 8) as i32
    }

    /// From 0 for a1 to 63 for h8.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The same square with columns a and h exchanged.
    #[must_use]
    pub const fn mirrored(self) -> Self {
        Self(self.0 ^ 7)
    }

    /// The squares that lie in one direction from this one, nearest first.
    pub fn ray(self, direction: Direction) -> impl Iterator<Item = Self> {
        let (right, down) = direction.step();
        (1..).map_while(move |n| Self::at(self.column() + n * right, self.row() + n * down))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.0 % 8), self.row() + 1)
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Square {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let square = match *text.as_bytes() {
            [column, row] => Self::at(
                i32::from(column.to_ascii_lowercase()) - i32::from(b'a'),
                i32::from(row) - i32::from(b'1'),
            ),
            _ => None,
        };
        square.ok_or_else(|| Error::NotASquare(text.chars().take(40).collect()))
    }
}

/// A direction on the board. North is toward row 1, at the top.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[expect(missing_docs, reason = "the points of the compass")]
pub enum Direction {
    North,
    NorthEast,
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
}

impl Direction {
    /// All eight, clockwise, so that opposites are four apart.
    pub const ALL: [Self; 8] = [
        Self::North,
        Self::NorthEast,
        Self::East,
        Self::SouthEast,
        Self::South,
        Self::SouthWest,
        Self::West,
        Self::NorthWest,
    ];

    /// Columns to the right and rows down.
    const fn step(self) -> (i32, i32) {
        match self {
            Self::North => (0, -1),
            Self::NorthEast => (1, -1),
            Self::East => (1, 0),
            Self::SouthEast => (1, 1),
            Self::South => (0, 1),
            Self::SouthWest => (-1, 1),
            Self::West => (-1, 0),
            Self::NorthWest => (-1, -1),
        }
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::North => "north",
            Self::NorthEast => "north-east",
            Self::East => "east",
            Self::SouthEast => "south-east",
            Self::South => "south",
            Self::SouthWest => "south-west",
            Self::West => "west",
            Self::NorthWest => "north-west",
        })
    }
}

/// A set of squares: a bitboard, with a1 in bit 0.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Squares(pub(crate) u64);

impl Squares {
    /// No square.
    pub const NONE: Self = Self(0);
    /// The whole board.
    pub const ALL: Self = Self(!0);
    /// The 28 outside squares.
    pub(crate) const EDGES: Self = Self(0xFF81_8181_8181_81FF);
    /// a1, h1, a8 and h8.
    pub(crate) const CORNERS: Self = Self(0x8100_0000_0000_0081);
    /// d4, e4, d5 and e5.
    pub(crate) const CENTRE: Self = Self(0x0000_0018_1800_0000);

    /// How many squares there are.
    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    /// Whether there are none.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether this square is one of them.
    pub const fn contains(self, square: Square) -> bool {
        self.0 >> square.0 & 1 == 1
    }

    /// The squares in order.
    pub fn iter(self) -> impl Iterator<Item = Square> + Clone {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let square = (rest != 0).then(|| Square(rest.trailing_zeros() as u8));
            rest &= rest.wrapping_sub(1);
            square
        })
    }

    /// These squares and all that touch them.
    #[inline]
    pub(crate) fn widened(self) -> Self {
        let row = self | self.shifted(Direction::East) | self.shifted(Direction::West);
        row | row.shifted(Direction::North) | row.shifted(Direction::South)
    }

    /// Each square moved one step; those that leave the board are dropped.
    #[inline]
    pub(crate) const fn shifted(self, direction: Direction) -> Self {
        const COLUMN_A: u64 = 0x0101_0101_0101_0101;
        let (right, down) = direction.step();
        let distance = down * 8 + right;
        let moved = if distance > 0 {
            self.0 << distance
        } else {
            self.0 >> -distance
        };
        Self(match right {
            1 => moved & !COLUMN_A,
            -1 => moved & !(COLUMN_A << 7),
            _ => moved,
        })
    }
}

impl From<Square> for Squares {
    fn from(square: Square) -> Self {
        Self(1 << square.0)
    }
}

impl FromIterator<Square> for Squares {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        let sets = squares.into_iter().map(Self::from);
        sets.fold(Self::NONE, BitOr::bitor)
    }
}

impl BitAnd for Squares {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Squares {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Squares {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitXor for Squares {
    type Output = Self;
    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

impl Sub for Squares {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl Not for Squares {
    type Output = Self;
    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// The names in order, with spaces between.
impl fmt::Display for Squares {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = self.iter().map(|square| square.to_string()).collect();
        f.write_str(&names.join(" "))
    }
}

impl fmt::Debug for Squares {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
