//! The moves of a game of Othello, as far back as they are known.

use othello::{Board, Game, Move, Rules, Side};
use serde::{Deserialize, Serialize};

/// A state may be saved while a move and its answer are still being drawn.
const MOST_MISSED: usize = 2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
pub struct Scoresheet {
    start: Game,
    moves: Vec<Move>,
    now: Game,
}

impl Scoresheet {
    pub fn starting_at(board: Board, to_move: Side) -> Self {
        let start = Game::from_position(Rules::OJello, board, to_move);
        Self {
            start,
            moves: Vec::new(),
            now: start,
        }
    }

    pub fn start(&self) -> Game {
        self.start
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    pub fn now(&self) -> Game {
        self.now
    }

    /// White's discs now, and Black's.
    pub fn score(&self) -> [u32; 2] {
        [Side::White, Side::Black].map(|side| self.now.board().discs(side).len())
    }

    /// The game after so many of the moves.
    pub fn after(&self, moves: usize) -> Game {
        let played = self.moves.iter().take(moves);
        played.fold(self.start, |game, &choice| game.after(choice))
    }

    /// Whether it goes back to the opening position.
    pub fn is_whole(&self) -> bool {
        self.start.board().empty_squares().len() == 60
    }

    /// A move as it is from the usual opening, if this game began from its mirror image; and back.
    pub fn orient(&self, choice: Move) -> Move {
        let is_mirrored = self.start.board() == Board::OPENING.mirrored();
        if is_mirrored {
            choice.mirrored()
        } else {
            choice
        }
    }

    /// The moves as they are from the usual opening.
    pub fn usual_moves(&self) -> Vec<Move> {
        self.moves.iter().map(|&it| self.orient(it)).collect()
    }

    pub fn push(&mut self, choice: Move) {
        self.moves.push(choice);
        self.now = self.now.after(choice);
    }

    /// Whether it is another record carried on, or the same.
    pub fn follows(&self, earlier: &Self) -> bool {
        self.start == earlier.start && self.moves.starts_with(&earlier.moves)
    }

    /// Adds the computer's last move, if the game lacks only that: it can but fill the board, or pass.
    pub fn finish(&mut self) {
        let moves = (0..=1).find_map(|length| way(self.now, length, &Game::is_over));
        moves
            .into_iter()
            .flatten()
            .for_each(|choice| self.push(choice));
    }

    /// Carries the record on to a position, by the fewest moves that lead there. If none do, it
    /// starts again from there.
    pub fn reach(&mut self, board: Board, to_move: Side) {
        let is_there =
            |game: Game| game.board() == board && (game.to_move() == to_move || game.is_over());
        match (0..=MOST_MISSED).find_map(|length| way(self.now, length, &is_there)) {
            Some(moves) => moves.into_iter().rev().for_each(|choice| self.push(choice)),
            None => *self = Self::starting_at(board, to_move),
        }
    }
}

/// So many moves that lead to a position, the last one first.
fn way(game: Game, length: usize, is_there: &dyn Fn(Game) -> bool) -> Option<Vec<Move>> {
    let Some(rest) = length.checked_sub(1) else {
        return is_there(game).then(Vec::new);
    };
    let choices = game.legal_squares().iter().map(Move::Place);
    choices.chain([Move::Pass]).find_map(|choice| {
        let mut moves = way(game.after(choice), rest, is_there)?;
        moves.push(choice);
        Some(moves)
    })
}

/// A record as a save state holds it.
#[derive(Serialize, Deserialize)]
struct Written {
    board: String,
    white_starts: bool,
    moves: Vec<String>,
}

impl From<Scoresheet> for Written {
    fn from(record: Scoresheet) -> Self {
        Self {
            board: record.start.board().to_string(),
            white_starts: record.start.to_move() == Side::White,
            moves: record.moves.iter().map(Move::to_string).collect(),
        }
    }
}

impl TryFrom<Written> for Scoresheet {
    type Error = othello::Error;

    fn try_from(written: Written) -> Result<Self, Self::Error> {
        let side = if written.white_starts {
            Side::White
        } else {
            Side::Black
        };
        let mut record = Self::starting_at(written.board.parse()?, side);
        for choice in written.moves {
            let choice = match choice.as_str() {
                "pass" => Move::Pass,
                square => Move::Place(square.parse()?),
            };
            record.now.play(choice)?;
            record.moves.push(choice);
        }
        Ok(record)
    }
}
