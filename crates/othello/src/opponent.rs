//! Opponents for a person: three after the articles of the time, and the engine at three strengths.

use fastrand::Rng;

use crate::engine::{Job, Strength, best_move};
use crate::strategy::shuffled_squares;
use crate::{Game, Move, Rules, Strategy};

/// Someone to play against. None passes unless it must.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Opponent {
    /// Plays [`Strategy::Edges`].
    Duda,
    /// Plays [`Strategy::Squares`].
    Maggs,
    /// Plays [`Strategy::Mobility`].
    Frey,
    /// The engine, looking one move ahead, with slips.
    Novice,
    /// The engine, looking four moves ahead, and exact from 12 empty squares.
    Expert,
    /// The engine, as deep as a fixed effort allows, and exact from 18 empty squares.
    Master,
}

/// An opponent's search for one move, done a little at a time.
pub struct Thought(Job<Move>);

impl Opponent {
    /// Those of the articles by age, and then the engine's by strength.
    pub const ALL: [Self; 6] = [
        Self::Duda,
        Self::Maggs,
        Self::Frey,
        Self::Novice,
        Self::Expert,
        Self::Master,
    ];

    /// The name that [`named`](Self::named) reads.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Duda => "Duda",
            Self::Maggs => "Maggs",
            Self::Frey => "Frey",
            Self::Novice => "Novice",
            Self::Expert => "Expert",
            Self::Master => "Master",
        }
    }

    /// The opponent of a name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|it| it.name() == name)
    }

    /// Where its way of playing comes from.
    pub const fn source(self) -> &'static str {
        match self {
            Self::Duda => "after Richard Duda, BYTE, October 1977",
            Self::Maggs => "after Peter Maggs, BYTE, November 1979",
            Self::Frey => "after Peter Frey, BYTE, July 1980",
            Self::Novice | Self::Expert | Self::Master => "our engine",
        }
    }

    /// How it plays, in a sentence.
    pub const fn style(self) -> &'static str {
        match self {
            Self::Duda => "Takes an edge when it can, and otherwise turns as many discs as it can.",
            Self::Maggs => "Knows what each square is worth, and looks three moves ahead.",
            Self::Frey => {
                "Tries to leave you few moves, looks four ahead, and counts out the last ten."
            }
            Self::Novice => "Has a feel for the board, but does not look ahead, and makes slips.",
            Self::Expert => "Looks four moves ahead, and plays the last 12 squares perfectly.",
            Self::Master => "Looks much further ahead, and plays the last 18 squares perfectly.",
        }
    }

    /// Begins to choose a move. The same seed gives the same move.
    pub fn think(self, game: Game, seed: u64) -> Thought {
        Thought(Job::new(self.choose(game, Rng::with_seed(seed))))
    }

    async fn choose(self, game: Game, mut chance: Rng) -> Move {
        let squares = shuffled_squares(game, &mut chance);
        let (depth, exact_empties) = match self {
            _ if squares.len() < 2 => {
                return squares
                    .first()
                    .map_or(Move::Pass, |&only| Move::Place(only));
            }
            Self::Duda => return Strategy::Edges.best_of(game, squares).await,
            Self::Maggs => return Strategy::Squares.best_of(game, squares).await,
            Self::Frey => return Strategy::Mobility.best_of(game, squares).await,
            Self::Novice if chance.u8(..4) == 0 => return Move::Place(squares[0]),
            Self::Novice => (1, 0),
            Self::Expert => (4, 12),
            Self::Master => (14, 18),
        };
        let moves = squares.into_iter().map(Move::Place);
        best_move(
            game.under(Rules::Modern),
            moves,
            Strength {
                depth,
                exact_empties,
            },
        )
        .await
    }
}

impl Thought {
    /// Works for about a millisecond. Gives the move once it is chosen, and on every later call.
    pub fn advance(&mut self) -> Option<Move> {
        self.0.advance()
    }

    /// Does all the work that is left.
    pub fn finish(self) -> Move {
        self.0.finish()
    }
}
