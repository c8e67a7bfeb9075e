//! The rules of Othello, and players after the programs of 1977 to 1980.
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

mod board;
mod error;
mod game;
mod player;
mod search;
mod square;
mod transcript;

pub use board::{Board, Side};
pub use error::Error;
pub use game::{Game, Move, Rules, perft};
pub use player::Player;
pub use square::{Direction, Square, Squares};
pub use transcript::{Transcript, read_transcripts};
