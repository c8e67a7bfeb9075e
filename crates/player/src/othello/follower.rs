//! Follows a game in the picture, and writes its moves down.

use machine::Machine;
use othello::Game;
use referee::{Phase, Watcher};
use serde::{Deserialize, Serialize};

use super::scoresheet::Scoresheet;

/// Time enough for the watcher to take up a game that is waiting for a person.
pub const TAKING_UP_FRAMES: u32 = 120;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Follower {
    pub watcher: Watcher,
    /// The game on the screen, or else the last one.
    pub record: Option<Scoresheet>,
    pub has_two_players: bool,
    /// Frames since the phase changed.
    pub age: u32,
    /// The watcher's game when the record was brought up to date, and how many turns it had seen.
    noted: Option<(Game, usize)>,
    /// The program has left the recorded game behind.
    is_record_closed: bool,
    /// The program has stopped, and left its board on the screen.
    pub is_halted: bool,
}

impl Follower {
    /// Call after each frame.
    pub fn observe(&mut self, machine: &Machine) {
        let before = self.phase();
        // The echo of a listing has the game's own words in it.
        if machine.is_loading() {
            self.watcher = Watcher::default();
        } else {
            self.watcher.observe(machine);
        }
        self.age = self.age.saturating_add(1) * u32::from(self.phase() == before);
        self.is_record_closed |= self.phase() == Phase::AskingPlayers
            || (!self.is_present() && self.age > TAKING_UP_FRAMES);
        let seen = (self.watcher.game()).map(|game| (game, self.watcher.turns().len()));
        let noted = std::mem::replace(&mut self.noted, seen);
        if let Some((game, _)) = seen.filter(|_| seen != noted) {
            self.note_moves(game, noted.map_or(0, |(_, turns)| turns));
        }
        // The watcher cannot take up a game that went on from a state, and ended before a turn.
        if seen.is_none() && self.phase() == Phase::GameOver {
            self.record = self.moves();
        }
    }

    fn note_moves(&mut self, game: Game, turns_noted: usize) {
        if std::mem::take(&mut self.is_record_closed) {
            (self.record, self.has_two_players) = (None, false);
        }
        self.has_two_players |= self.watcher.has_two_players();
        let start = || Scoresheet::starting_at(game.board(), game.to_move());
        let record = self.record.get_or_insert_with(start);
        for turn in self.watcher.turns().iter().skip(turns_noted) {
            record.reach(turn.board, turn.side);
            record.push(turn.choice);
        }
        record.reach(game.board(), game.to_move());
    }

    pub fn phase(&self) -> Phase {
        if self.is_halted {
            Phase::NoGame
        } else {
            self.watcher.phase()
        }
    }

    /// Looks whether BASIC's prompt has come up over the game.
    pub fn look_for_halt(&mut self, machine: &Machine) -> bool {
        let is_shown = self.watcher.expects_turn() || self.watcher.phase() != Phase::NoGame;
        self.is_halted = is_shown && machine.is_at_prompt();
        self.is_halted
    }

    /// Whether the recorded game is no longer the one on the screen.
    pub fn is_left(&self) -> bool {
        self.is_record_closed || self.is_halted
    }

    /// The record, with the move that is being drawn.
    pub fn moves(&self) -> Option<Scoresheet> {
        let mut record = self.record.clone().filter(|_| !self.is_left())?;
        if let Some(choice) = self
            .watcher
            .move_under_way()
            .filter(|_| !record.now().is_over())
        {
            record.push(choice);
        }
        if self.phase() == Phase::GameOver {
            record.finish();
        }
        Some(record)
    }

    /// Whether there is a board on which a turn is under way or can be expected.
    pub fn expects_turn(&self) -> bool {
        !self.is_halted && self.watcher.expects_turn()
    }

    /// Whether anything on the screen belongs to Othello.
    pub fn is_present(&self) -> bool {
        self.phase() != Phase::NoGame || self.expects_turn()
    }

    /// Whether the computer is looking for its move, also in a game that was saved at such a time.
    pub fn is_thinking(&self) -> bool {
        let is_waited_for =
            !self.is_halted && self.unfinished().is_some() && self.age > TAKING_UP_FRAMES;
        self.phase() == Phase::Thinking || (self.phase() == Phase::NoGame && is_waited_for)
    }

    /// The game that is not over yet, even if the watcher has still to take it up.
    pub fn unfinished(&self) -> Option<&Scoresheet> {
        let is_on = !self.is_record_closed && self.phase() != Phase::GameOver;
        (self.record.as_ref()).filter(|record| is_on && !record.now().is_over())
    }

    /// The position, during a person's turn.
    pub fn turn(&self) -> Option<Game> {
        let is_turn = matches!(self.phase(), Phase::HumanTurn(_));
        self.watcher.game().filter(|_| is_turn)
    }
}
