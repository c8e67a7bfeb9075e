//! Whose turn it is, when one may pass, and when the game ends.

use std::cmp::Ordering;

use crate::{Board, Error, Move, Side, Squares};

/// Which rules govern the first move, passes and the end. Captures are the same under both.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rules {
    /// Black moves first, a pass must be forced, and the game ends when neither side can move.
    Modern,
    /// White moves first, a pass is always allowed, and two in a row or a full board end the game.
    OJello,
}

/// A game in progress.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Game {
    rules: Rules,
    board: Board,
    to_move: Side,
    passes: u8,
}

impl Game {
    /// A game before its first move.
    pub const fn new(rules: Rules) -> Self {
        let first = match rules {
            Rules::Modern => Side::Black,
            Rules::OJello => Side::White,
        };
        Self::from_position(rules, Board::OPENING, first)
    }

    /// A game taken up in the middle, the last move not having been a pass.
    pub const fn from_position(rules: Rules, board: Board, to_move: Side) -> Self {
        Self {
            rules,
            board,
            to_move,
            passes: 0,
        }
    }

    /// The discs.
    pub const fn board(self) -> Board {
        self.board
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
    pub fn legal_squares(self) -> Squares {
        if self.passes < 2 {
            self.board.legal_squares(self.to_move)
        } else {
            Squares::NONE
        }
    }

    /// Whether the rules allow this move now.
    pub fn allows(self, choice: Move) -> bool {
        match (choice, self.rules) {
            (Move::Place(square), _) => self.legal_squares().contains(square),
            (Move::Pass, Rules::Modern) => self.legal_squares().is_empty() && !self.is_over(),
            (Move::Pass, Rules::OJello) => !self.is_over(),
        }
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
    pub fn after(self, choice: Move) -> Self {
        let (board, passes) = match choice {
            Move::Place(square) => (self.board.after(self.to_move, square), 0),
            Move::Pass => (self.board, self.passes.saturating_add(1)),
        };
        Self {
            board,
            to_move: self.to_move.other(),
            passes,
            ..self
        }
    }

    /// Whether the game has ended.
    pub fn is_over(self) -> bool {
        let is_stuck = |side| self.board.legal_squares(side).is_empty();
        match self.rules {
            Rules::Modern => is_stuck(Side::White) && is_stuck(Side::Black),
            Rules::OJello => self.passes >= 2 || self.board.empty_squares().is_empty(),
        }
    }

    /// The side with more discs, which at the end is the winner; `None` is a draw.
    pub fn leader(self) -> Option<Side> {
        let count = |side| self.board.discs(side).len();
        match count(Side::White).cmp(&count(Side::Black)) {
            Ordering::Greater => Some(Side::White),
            Ordering::Less => Some(Side::Black),
            Ordering::Equal => None,
        }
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
    let may_pass = squares.is_empty() || game.rules == Rules::OJello;
    if depth == 1 {
        return u64::from(squares.len()) + u64::from(may_pass);
    }
    let moves = squares.iter().map(Move::Place);
    moves
        .chain(may_pass.then_some(Move::Pass))
        .map(|choice| perft(game.after(choice), depth - 1))
        .sum()
}
