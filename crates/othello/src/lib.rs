//! Othello with no screen or console in it: the rules, opponents to play, and an engine that says
//! how good a move is.
//!
//! A [`Board`] is the discs, and a [`Game`] adds whose turn it is and the [`Rules`]. A [`Move`]
//! places a disc on a [`Square`] or passes. A [`GameRecord`] is a game's moves, and a *transcript*
//! is those as a line of text. [`read_games`] reads records in the formats that people exchange.
//! A [`Strategy`] chooses moves as the programs of 1977 to 1980 did, and an [`Opponent`] is one of
//! those or the engine, for a person to play against.
//!
//! ```
//! use othello::{Game, Move, Rules, Side};
//!
//! let mut game = Game::new(Rules::OJello);
//! assert_eq!(game.legal_squares().to_string(), "e3 f4 c5 d6");
//! game.play(Move::Place("f4".parse()?))?;
//! assert_eq!(game.board().discs(Side::White).len(), 4);
//! # Ok::<(), othello::Error>(())
//! ```
//!
//! A *score* is the final disc difference under best play, for the side that moves, with empty
//! squares counted for the winner. It is exact from [`EXACT_EMPTIES`] empty squares, and before
//! that an estimate. An [`Analysis`] scores every square of one position, and a [`Review`] every
//! turn of a game. Both work a millisecond at a time, so they need no thread or clock.
//!
//! ```
//! use othello::{Analysis, Game, Rules};
//!
//! let mut analysis = Analysis::new(Game::new(Rules::Modern));
//! let advice = loop {
//!     if let Some(advice) = analysis.advance() {
//!         break advice;
//!     }
//!     // Draw a frame here.
//! };
//! assert_eq!((advice.moves.len(), advice.exact), (4, false));
//! ```

mod analysis;
mod board;
mod engine;
mod error;
mod files;
mod game;
mod lookahead;
mod moves;
mod opponent;
mod reason;
mod record;
mod review;
mod square;
mod strategy;

pub use analysis::{Advice, Analysis, RatedSquare, solve};
pub use board::{Board, Side};
pub use engine::EXACT_EMPTIES;
pub use error::{Error, Place};
pub use files::{read_games, write_pgn, write_transcript};
pub use game::{Game, Rules, perft};
pub use moves::Move;
pub use opponent::{Opponent, Thought};
pub use reason::Reason;
pub use record::GameRecord;
pub use review::{Review, ReviewedPosition, ReviewedTurn};
pub use square::{Direction, Square, Squares};
pub use strategy::Strategy;
