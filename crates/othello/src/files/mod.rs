//! Files of games, in the formats in which Othello is exchanged.
//!
//! Each format's module finds the games as they are written, one at a time. They are held to the
//! rules here, in one way for all.

mod ggf;
mod obf;
mod pgn;
mod text;
mod transcript;
mod wthor;

use std::io::{self, BufRead, BufReader, Read};

use crate::error::{Error, Place};
use crate::{Game, GameRecord, Move, Rules};
pub use pgn::write_pgn;
use text::{Cursor, Text};
pub use transcript::write_transcript;

/// A pass may come before each of the 64 placements of Reversi, and two after the last.
const MOST_MOVES: usize = 130;

/// The games of a file in order, each read when it is asked for. A position is a record with no
/// moves. They end after an error, unless that is only of a game that is
/// [unplayable](Error::why_unplayable).
///
/// The file holds transcripts or `.obf` positions, or games in PGN, GGF or WTHOR's `.wtb`, and what
/// is in it tells which. `decode` turns bytes into text, and is given a block at a time.
///
/// With no rules given, a game is modern. Only a transcript in which a side passes by choice is
/// taken for O-Jello.
pub fn read_games<'a, E: std::error::Error + Send + Sync + 'static>(
    file: impl Read + 'a,
    decode: impl Fn(&[u8]) -> Result<String, E> + 'a,
    rules: Option<Rules>,
) -> impl Iterator<Item = Result<GameRecord, Error>> + 'a {
    let decode = move |block: &[u8]| decode(block).map_err(io::Error::other);
    let mut games = written_games(BufReader::new(file), decode);
    let mut has_failed = false;
    std::iter::from_fn(move || {
        let game = (!has_failed).then(|| games.next())??;
        let game = game.and_then(|written| written.replay(rules));
        has_failed = game
            .as_ref()
            .is_err_and(|error| error.why_unplayable().is_none());
        Some(game)
    })
}

fn written_games<'a>(
    mut file: impl BufRead + 'a,
    decode: impl Fn(&[u8]) -> io::Result<String> + 'a,
) -> Box<dyn Iterator<Item = Result<Written, Error>> + 'a> {
    let mut head = Vec::new();
    if let Err(error) = file
        .by_ref()
        .take(wthor::HEADER as u64)
        .read_to_end(&mut head)
    {
        return Box::new(std::iter::once(Err(error.into())));
    } else if let Some(header) = wthor::header(&head) {
        return Box::new(wthor::games(header, file));
    }
    let (mut text, mut is_pgn) = (Text::new(io::Cursor::new(head).chain(file), decode), false);
    let games = std::iter::from_fn(move || {
        let game = text.next(|text| {
            is_pgn |= pgn::is_at_tag(text.rest);
            if ggf::is_at_game(text.rest) {
                Some(ggf::read_game(text))
            } else if is_pgn {
                pgn::read_game(text)
            } else {
                transcript::read_line(text)
            }
        });
        game.transpose()
    });
    Box::new(games.filter_map(Result::transpose))
}

/// A game as a file has it, before it is held to the rules.
struct Written {
    place: Place,
    /// The rules that its format implies.
    rules: Option<Rules>,
    /// Where it begins, if the file says.
    position: Option<Game>,
    moves: Vec<Move>,
    /// The first thing that could not be read.
    error: Option<Error>,
}

impl Written {
    fn new(place: Place, rules: Option<Rules>) -> Self {
        Self {
            place,
            rules,
            position: None,
            moves: Vec::new(),
            error: None,
        }
    }

    fn push(&mut self, choice: Result<Move, Error>) {
        match choice {
            _ if self.error.is_some() => {}
            Ok(_) if self.moves.len() == MOST_MOVES => self.fail(Error::TooManyMoves),
            Ok(choice) => self.moves.push(choice),
            Err(cause) => self.error = Some(cause.at(self.place, Some(self.moves.len() + 1))),
        }
    }

    fn fail(&mut self, cause: Error) {
        self.error.get_or_insert_with(|| cause.at(self.place, None));
    }

    fn replay(mut self, rules: Option<Rules>) -> Result<GameRecord, Error> {
        // Sites fill up the last pair of moves with a pass, though the game is over.
        while self.rules == Some(Rules::Modern) && self.moves.last() == Some(&Move::Pass) {
            self.moves.pop();
        }
        if self.moves.is_empty() && self.position.is_none() {
            self.fail(Error::Unplayable("it has no moves"));
        }
        if let Some(error) = self.error {
            return Err(error);
        }
        GameRecord::replay(rules.or(self.rules), self.position, &self.moves)
            .map_err(|index| Error::Illegal(self.moves[index]).at(self.place, Some(index + 1)))
    }
}
