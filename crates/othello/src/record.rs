//! A game to review: as it was played, unmirrored, and under its own rules.

use crate::position::Position;
use crate::transcript::read_games;
use crate::{Board, Error, Game, Move, Rules, Side, Variant};

/// The turns of a game, whole or not, under the rules that it was played by.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Record {
    start: Position,
    moves: Vec<Move>,
}

impl Record {
    /// The rules.
    pub fn variant(&self) -> Variant {
        self.start.variant
    }

    /// The moves, with every pass.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The board after the last move.
    pub fn last_board(&self) -> Board {
        let moves = self.moves.iter();
        moves
            .fold(self.start, |position, &choice| position.after(choice))
            .board()
    }

    /// The legal beginning of `moves`: as Othello, unless a side passed by choice.
    pub(crate) fn of(start: Game, moves: &[Move]) -> Self {
        let [modern, o_jello] = [Variant::Modern, Variant::OJello].map(|variant| {
            let mut record = Self {
                start: Position::new(start, variant),
                moves: Vec::new(),
            };
            let mut position = record.start;
            moves
                .iter()
                .all(|&choice| record.play(&mut position, choice));
            record
        });
        if o_jello.moves.len() > modern.moves.len() {
            o_jello
        } else {
            modern
        }
    }

    /// Each move with the position before it.
    pub(crate) fn turns(&self) -> impl Iterator<Item = (Position, Move)> {
        self.moves.iter().scan(self.start, |position, &choice| {
            let before = std::mem::replace(position, position.after(choice));
            Some((before, choice))
        })
    }

    /// Makes and keeps a move, if it is legal.
    fn play(&mut self, position: &mut Position, choice: Move) -> bool {
        let is_legal = position.moves().any(|legal| legal == choice);
        if is_legal {
            *position = position.after(choice);
            self.moves.push(choice);
        }
        is_legal
    }

    /// Supplies the forced passes that were left out. Fails with the index of an illegal move.
    fn replay(variant: Variant, written: &[Move]) -> Result<Self, usize> {
        let start = if variant == Variant::Reversi {
            Position::REVERSI
        } else {
            let is_white_first = Game::new(Rules::OJello).allows(written[0]);
            let first = if is_white_first {
                Side::White
            } else {
                Side::Black
            };
            Position::new(
                Game::from_position(Rules::OJello, Board::OPENING, first),
                variant,
            )
        };
        let (mut record, mut position) = (
            Self {
                start,
                moves: Vec::new(),
            },
            start,
        );
        for (index, &choice) in written.iter().enumerate() {
            if choice == Move::Pass && position.has_ended() {
                continue;
            }
            if choice != Move::Pass && position.legal_squares().is_empty() {
                record.play(&mut position, Move::Pass);
            }
            if !record.play(&mut position, choice) {
                return Err(index);
            }
        }
        Ok(record)
    }
}

/// Reads the text of [`read_transcripts`](crate::read_transcripts) for a [`Review`](crate::Review).
///
/// The first move shows whether Black or White began. With no variant given, a game is modern
/// unless a side passes by choice, which only O-Jello allows.
pub fn read_records(text: &str, variant: Option<Variant>) -> Result<Vec<Record>, Error> {
    read_games(text, |written| match variant {
        Some(variant) => Record::replay(variant, written),
        None => Record::replay(Variant::Modern, written)
            .or_else(|_| Record::replay(Variant::OJello, written)),
    })
}
