//! A game as the engine sees it: from the side that moves, under any of three sets of rules.

use crate::{Board, Game, Move, Side, Square, Squares};

/// The rules that a game can be reviewed under.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Variant {
    /// Othello: a pass must be forced.
    Modern,
    /// A side may pass at any time, and two passes in a row end the game.
    OJello,
    /// The nineteenth-century game: the first four moves fill the centre of an empty board, and a
    /// side that has placed its 32 discs must pass.
    Reversi,
}

impl Variant {
    /// All of them.
    pub const ALL: &[Self] = &[Self::Modern, Self::OJello, Self::Reversi];

    /// `modern`, `o-jello` or `reversi`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Modern => "modern",
            Self::OJello => "o-jello",
            Self::Reversi => "reversi",
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Position {
    /// The discs of the side to move.
    pub own: Squares,
    pub other: Squares,
    /// How many more discs the mover and the opponent may place. It is never more than there are
    /// empty squares, so that two ways to one position compare equal.
    supply: [u8; 2],
    empties: u8,
    /// Passes in a row. Under every variant, a second one ends the game.
    passes: u8,
    pub side: Side,
    pub variant: Variant,
}

impl Position {
    pub const REVERSI: Self = Self {
        own: Squares::NONE,
        other: Squares::NONE,
        supply: [32; 2],
        empties: 64,
        passes: 0,
        side: Side::Black,
        variant: Variant::Reversi,
    };

    pub fn new(game: Game, variant: Variant) -> Self {
        let (board, side) = (game.board(), game.to_move());
        let empties = board.empty_squares().len() as u8;
        Self {
            own: board.discs(side),
            other: board.discs(side.other()),
            supply: [empties; 2],
            empties,
            passes: if game.is_over() {
                2
            } else {
                game.follows_pass().into()
            },
            side,
            variant,
        }
    }

    pub fn board(self) -> Board {
        match self.side {
            Side::White => Board::of(self.own, self.other),
            Side::Black => Board::of(self.other, self.own),
        }
    }

    /// The board with the mover as White, which costs no branch.
    #[inline]
    fn as_white(self) -> Board {
        Board::of(self.own, self.other)
    }

    #[inline]
    pub fn empty_squares(self) -> Squares {
        !(self.own | self.other)
    }

    #[inline]
    pub fn empties(self) -> u32 {
        self.empties.into()
    }

    #[inline]
    pub fn has_discs_left(self) -> bool {
        self.supply[0] > 0
    }

    #[inline]
    pub fn may_pass_freely(self) -> bool {
        self.variant == Variant::OJello
    }

    /// Whether the board is full or both sides have passed.
    #[inline]
    pub fn has_ended(self) -> bool {
        self.empties == 0 || self.passes >= 2
    }

    #[inline]
    pub fn legal_squares(self) -> Squares {
        if self.has_ended() || !self.has_discs_left() {
            Squares::NONE
        } else if self.variant == Variant::Reversi && self.empties > 60 {
            Squares::CENTRE & self.empty_squares()
        } else {
            self.as_white().legal_squares(Side::White)
        }
    }

    /// The legal squares in order, and then the pass if it is allowed.
    pub fn moves(self) -> impl Iterator<Item = Move> {
        let squares = self.legal_squares();
        let may_pass = !self.has_ended() && (squares.is_empty() || self.may_pass_freely());
        let places = squares.iter().map(Move::Place);
        places.chain(may_pass.then_some(Move::Pass))
    }

    #[inline]
    pub fn flips(self, square: Square) -> Squares {
        self.as_white().flips(Side::White, square)
    }

    /// The mover's discs that can never be turned.
    pub fn stable_discs(self) -> Squares {
        self.as_white().stable_discs(Side::White)
    }

    #[inline]
    pub fn after(self, choice: Move) -> Self {
        match choice {
            Move::Place(square) => self.after_placing(square, self.flips(square)),
            Move::Pass => Self {
                passes: self.passes + 1,
                ..self.swapped()
            },
        }
    }

    #[inline]
    pub fn after_placing(self, square: Square, flips: Squares) -> Self {
        let empties = self.empties - 1;
        Self {
            own: self.other ^ flips,
            other: self.own | flips | square.into(),
            supply: [self.supply[1].min(empties), self.supply[0] - 1],
            empties,
            passes: 0,
            ..self.swapped()
        }
    }

    /// The same position as the opponent sees it.
    #[inline]
    pub fn swapped(self) -> Self {
        Self {
            own: self.other,
            other: self.own,
            supply: [self.supply[1], self.supply[0]],
            side: self.side.other(),
            ..self
        }
    }

    /// The mover's lead if the game ends now. Empty squares count for the winner.
    #[inline]
    pub fn final_score(self) -> i32 {
        let empties = i32::from(self.empties);
        let lead = 2 * self.own.len() as i32 + empties - 64;
        lead + lead.signum() * empties
    }
}
