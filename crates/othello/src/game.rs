//! Whose turn it is, when one may pass, and when the game ends.

use serde::{Deserialize, Serialize};

use crate::{Board, Error, Move, Side, Square, Squares};

/// Which rules govern the first move, passes and the end. Captures are the same under all.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rules {
    /// Black moves first, a pass must be forced, and the game ends when neither side can move.
    Modern,
    /// White moves first, a pass is always allowed, and two in a row or a full board end the game.
    OJello,
    /// The nineteenth-century game. It is the modern one, but the first four moves fill the centre
    /// of an empty board, and a side that has placed its 32 discs must pass.
    Reversi,
}

impl Rules {
    /// All of them.
    pub const ALL: [Self; 3] = [Self::Modern, Self::OJello, Self::Reversi];

    /// `modern`, `o-jello` or `reversi`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Modern => "modern",
            Self::OJello => "o-jello",
            Self::Reversi => "reversi",
        }
    }
}

/// A game at one of its positions. It is kept from the side that moves, as the engine needs it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Game {
    /// The discs of the side to move.
    pub(crate) own: Squares,
    pub(crate) other: Squares,
    /// How many more discs the mover and the opponent may place. It is never more than there are
    /// empty squares, so that two ways to one position compare equal.
    supply: [u8; 2],
    empties: u8,
    /// Passes in a row.
    passes: u8,
    to_move: Side,
    pub(crate) rules: Rules,
}

impl Game {
    /// A game before its first move.
    pub fn new(rules: Rules) -> Self {
        match rules {
            Rules::Modern => Self::from_position(rules, Board::OPENING, Side::Black),
            Rules::OJello => Self::from_position(rules, Board::OPENING, Side::White),
            Rules::Reversi => Self {
                supply: [32; 2],
                ..Self::from_position(rules, Board::default(), Side::Black)
            },
        }
    }

    /// A game taken up in the middle, the last move not having been a pass. Neither side is short
    /// of discs.
    pub fn from_position(rules: Rules, board: Board, to_move: Side) -> Self {
        let empties = board.empty_squares().len() as u8;
        Self {
            own: board.discs(to_move),
            other: board.discs(to_move.other()),
            supply: [empties; 2],
            empties,
            passes: 0,
            to_move,
            rules,
        }
    }

    /// The discs.
    pub fn board(self) -> Board {
        match self.to_move {
            Side::White => Board::of(self.own, self.other),
            Side::Black => Board::of(self.other, self.own),
        }
    }

    /// Whose turn it is.
    pub const fn to_move(self) -> Side {
        self.to_move
    }

    /// Whether the last move was a pass.
    pub const fn follows_pass(self) -> bool {
        self.passes > 0
    }

    /// Where the side to move may place a disc.
    #[inline]
    pub fn legal_squares(self) -> Squares {
        if self.is_full_or_passed_out() || !self.has_discs_left() {
            Squares::NONE
        } else if self.rules == Rules::Reversi && self.empties > 60 {
            Squares::CENTRE & self.empty_squares()
        } else {
            self.as_white().legal_squares(Side::White)
        }
    }

    /// Whether the rules allow this move now.
    pub fn allows(self, choice: Move) -> bool {
        !self.is_over() && self.moves().any(|legal| legal == choice)
    }

    /// Makes a move, if the rules allow it.
    pub fn play(&mut self, choice: Move) -> Result<(), Error> {
        if !self.allows(choice) {
            return Err(Error::Illegal(choice));
        }
        *self = self.after(choice);
        Ok(())
    }

    /// The game after a move, legal or not.
    #[must_use]
    #[inline]
    pub fn after(self, choice: Move) -> Self {
        match choice {
            Move::Place(square)
                if self.has_discs_left() && self.empty_squares().contains(square) =>
            {
                self.after_placing(square, self.flips(square))
            }
            Move::Place(square) => {
                let board = self.board().after(self.to_move, square);
                Self::from_position(self.rules, board, self.to_move.other())
            }
            Move::Pass => Self {
                passes: self.passes.saturating_add(1),
                ..self.swapped()
            },
        }
    }

    /// Whether the game has ended.
    pub fn is_over(self) -> bool {
        let is_stuck = |game: Self| game.legal_squares().is_empty();
        self.is_full_or_passed_out()
            || !self.may_pass_freely() && is_stuck(self) && is_stuck(self.swapped())
    }

    /// The side with more discs, which at the end is the winner; `None` is a draw.
    pub fn leader(self) -> Option<Side> {
        self.board().leader()
    }
}

/// What the engine asks. To it, a game in which neither side can move ends by two passes.
impl Game {
    /// The same position under other rules.
    pub(crate) fn under(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// The board with the mover as White, which costs no branch.
    #[inline]
    fn as_white(self) -> Board {
        Board::of(self.own, self.other)
    }

    #[inline]
    pub(crate) fn empty_squares(self) -> Squares {
        !(self.own | self.other)
    }

    #[inline]
    pub(crate) fn empties(self) -> u32 {
        self.empties.into()
    }

    #[inline]
    pub(crate) fn has_discs_left(self) -> bool {
        self.supply[0] > 0
    }

    #[inline]
    pub(crate) fn may_pass_freely(self) -> bool {
        self.rules == Rules::OJello
    }

    #[inline]
    pub(crate) fn is_full_or_passed_out(self) -> bool {
        self.empties == 0 || self.passes >= 2
    }

    /// The legal squares in order, and then the pass if it is allowed.
    pub(crate) fn moves(self) -> impl Iterator<Item = Move> {
        let squares = self.legal_squares();
        let may_pass =
            !self.is_full_or_passed_out() && (squares.is_empty() || self.may_pass_freely());
        let places = squares.iter().map(Move::Place);
        places.chain(may_pass.then_some(Move::Pass))
    }

    #[inline]
    pub(crate) fn flips(self, square: Square) -> Squares {
        self.as_white().flips(Side::White, square)
    }

    /// The mover's discs that can never be turned.
    pub(crate) fn stable_discs(self) -> Squares {
        self.as_white().stable_discs(Side::White)
    }

    #[inline]
    pub(crate) fn after_placing(self, square: Square, flips: Squares) -> Self {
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
    pub(crate) fn swapped(self) -> Self {
        Self {
            own: self.other,
            other: self.own,
            supply: [self.supply[1], self.supply[0]],
            to_move: self.to_move.other(),
            ..self
        }
    }

    /// The mover's lead if the game ends now. Empty squares count for the winner.
    #[inline]
    pub(crate) fn final_score(self) -> i32 {
        let empties = i32::from(self.empties);
        let lead = 2 * self.own.len() as i32 + empties - 64;
        lead + lead.signum() * empties
    }
}

/// Counts the move sequences of a given length. A pass counts as a move, and a game that ends
/// sooner counts once.
pub fn perft(game: Game, depth: u32) -> u64 {
    if depth == 0 {
        return 1;
    }
    let squares = game.legal_squares();
    if squares.is_empty() && game.is_over() {
        return 1;
    }
    let may_pass = squares.is_empty() || game.may_pass_freely();
    if depth == 1 {
        return u64::from(squares.len()) + u64::from(may_pass);
    }
    let moves = squares.iter().map(Move::Place);
    moves
        .chain(may_pass.then_some(Move::Pass))
        .map(|choice| perft(game.after(choice), depth - 1))
        .sum()
}
