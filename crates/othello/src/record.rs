//! The moves of one game.

use crate::{Board, Game, Move, Rules, Side};

/// The turns of a game, whole or not, as it was played and under its own rules. With no moves, it
/// is a position.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct GameRecord {
    start: Game,
    moves: Vec<Move>,
    end: Game,
}

impl GameRecord {
    /// The rules.
    pub fn rules(&self) -> Rules {
        self.start.rules
    }

    /// The game before the first of the moves.
    pub fn start(&self) -> Game {
        self.start
    }

    /// The moves, with every pass.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The board after the last move.
    pub fn last_board(&self) -> Board {
        self.end.board()
    }

    /// The moves for O-Jello, in which White begins: mirrored if Black began here.
    pub fn moves_from_white(&self) -> impl Iterator<Item = Move> {
        self.moves.iter().map(|&choice| match self.start.to_move() {
            Side::White => choice,
            Side::Black => choice.mirrored(),
        })
    }

    /// Each move with the position before it.
    pub(crate) fn turns(&self) -> impl Iterator<Item = (Game, Move)> {
        self.moves.iter().scan(self.start, |game, &choice| {
            let before = std::mem::replace(game, game.after(choice));
            Some((before, choice))
        })
    }

    /// Plays moves as they were written, and supplies the forced passes that were left out. With
    /// no rules given, the game is modern unless a side passes by choice. With no position given,
    /// the first move shows which side began. Fails with the index of an illegal move.
    pub(crate) fn replay(
        rules: Option<Rules>,
        position: Option<Game>,
        written: &[Move],
    ) -> Result<Self, usize> {
        let Some(rules) = rules else {
            let under = |rules| Self::replay(Some(rules), position, written);
            return under(Rules::Modern).or_else(|_| under(Rules::OJello));
        };
        let opening = || match (rules, written.first()) {
            (Rules::Reversi, _) => Game::new(rules),
            (_, Some(&first)) if Game::new(Rules::OJello).allows(first) => Game::new(Rules::OJello),
            _ => Game::new(Rules::Modern),
        };
        let start = position.unwrap_or_else(opening).under(rules);
        let mut record = Self {
            start,
            moves: Vec::new(),
            end: start,
        };
        for (index, &choice) in written.iter().enumerate() {
            if choice == Move::Pass && record.end.is_full_or_passed_out() {
                continue;
            }
            if choice != Move::Pass && record.end.legal_squares().is_empty() {
                record.play(Move::Pass);
            }
            if !record.play(choice) {
                return Err(index);
            }
        }
        Ok(record)
    }

    /// Makes and keeps a move, if it is legal.
    fn play(&mut self, choice: Move) -> bool {
        let is_legal = self.end.moves().any(|legal| legal == choice);
        if is_legal {
            self.end = self.end.after(choice);
            self.moves.push(choice);
        }
        is_legal
    }
}
