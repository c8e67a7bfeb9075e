//! Plays along: steers the stick for the player and sets the pace.

use astrocade::Switches;
use machine::Machine;
use othello::{Move, Square};
use referee::{Phase, Taps};

use super::follower::Follower;
use super::timeline::Timeline;
use crate::input::{Command, HandInput};
use crate::scene::Cell;
use crate::session::{Companion, Speed};

/// Frames for which the computer is seen to think, before the rest is skipped.
const FRAMES_OF_THOUGHT: u32 = 24 * Speed::FastForward as u32;
/// GAME OVER is safe from a trigger for so many frames, as the last move's may still be coming.
const GAME_OVER_FRAMES: u32 = 45;
/// What the trigger presses at the end of a game, which waits for any key.
const ANY_KEY: &[u8] = b" ";

#[derive(Clone, Default)]
pub struct Othello {
    pub(super) game: Follower,
    taps: [Taps; 2],
    /// The socket whose taps are making a whole move.
    playing: Option<usize>,
    pub(super) timeline: Timeline,
}

impl Companion for Othello {
    fn steer(&mut self, socket: usize, input: HandInput, machine: &Machine) -> Option<Switches> {
        let taps = self.taps.get_mut(socket)?;
        if !self.game.expects_turn() {
            *taps = Taps::default();
            return None;
        }
        Some(taps.update(
            input.pressed,
            input.held,
            socket,
            machine,
            &self.game.watcher,
        ))
    }

    fn observe(&mut self, machine: &Machine) {
        if machine.dialect().is_none() {
            return;
        }
        self.playing.take_if(|socket| !self.taps[*socket].is_busy());
        self.game.observe(machine);
        self.timeline.observe(&mut self.game, machine);
    }

    fn look_for_halt(&mut self, machine: &Machine) {
        self.game.look_for_halt(machine);
    }

    fn let_go(&mut self) {
        self.taps = Default::default();
    }

    fn is_present(&self) -> bool {
        self.game.is_present()
    }

    fn speed(&self) -> Speed {
        if self.playing.is_some() && self.game.turn().is_some() {
            Speed::Quick
        } else if !self.game.is_thinking() {
            Speed::Normal
        } else if self.game.age < FRAMES_OF_THOUGHT {
            Speed::FastForward
        } else {
            Speed::FlatOut
        }
    }
}

impl Othello {
    /// Whether any program's screen asks for the number of players.
    pub fn asks_for_players(machine: &Machine) -> bool {
        referee::asks_for_players(machine)
    }

    /// Whether the program is asking for the number of players.
    pub fn is_asking(&self) -> bool {
        self.game.phase() == Phase::AskingPlayers
    }

    pub fn is_over(&self) -> bool {
        self.game.phase() == Phase::GameOver
    }

    /// Whether keys are for the hand controls, where the game settles that.
    pub fn uses_hands(&self) -> Option<bool> {
        (self.game.phase() != Phase::NoGame).then(|| !self.is_asking() && !self.is_over())
    }

    /// Whether a key would be taken for an answer that the user did not mean: during a game, which
    /// reads none until its end, and just after it.
    pub fn is_deaf_to_keys(&self, machine: &Machine) -> bool {
        (self.is_over() && self.game.age < GAME_OVER_FRAMES)
            || (self.uses_hands() == Some(true) && !machine.is_at_prompt())
    }

    /// The socket of the person whose turn it is.
    pub fn socket(&self) -> Option<usize> {
        self.game.turn().and(self.game.watcher.socket())
    }

    /// Why one of the game's commands would do nothing now.
    pub fn obstacle(&self, command: Command) -> Option<&'static str> {
        let is_turn = self.game.turn().is_some();
        let (is_so, otherwise) = match command {
            Command::Hint | Command::Pass => (is_turn, "That is for your turn in Othello"),
            Command::TakeBack => (
                self.timeline.turn_before().is_some(),
                "There is no move to take back",
            ),
            Command::Redo => (
                is_turn && self.timeline.can_redo(),
                "There is no move to redo",
            ),
            Command::Review => (
                self.game.finished().is_some(),
                "A review comes after the game",
            ),
            Command::CopyMoves => (
                self.transcript().is_some(),
                "No moves are known from the start of the game",
            ),
            _ => return None,
        };
        (!is_so).then_some(otherwise)
    }

    /// The game on the screen, or else the last one, if its moves are known from the start.
    pub fn transcript(&self) -> Option<String> {
        let record = self.game.record.as_ref().filter(|it| it.is_whole())?;
        (!record.moves().is_empty()).then(|| othello::write_transcript(record.moves()))
    }

    /// The rule that the program has broken since the last call, if any.
    pub fn take_complaint(&mut self) -> Option<String> {
        self.game.watcher.take_complaint()
    }

    /// Has the stick steered to a cell, or with none off the board to pass, and the trigger pulled.
    pub fn play(&mut self, cell: Option<Cell>) {
        let square = cell.and_then(|cell| Square::at(cell.column, cell.row));
        if let Some(socket) = self.socket() {
            self.taps[socket].play(square.map_or(Move::Pass, Move::Place));
            self.playing = Some(socket);
        }
    }

    /// Does what a trigger means where it places no disc, and says whether that is so now.
    pub fn take_trigger(&mut self, machine: &mut Machine) -> bool {
        if self.game.must_pass() {
            self.play(None);
        } else if self.is_over() && !self.is_deaf_to_keys(machine) {
            Self::play_again(machine);
        }
        self.game.must_pass() || self.is_over()
    }

    /// Leaves the end of a game for the start of the next.
    pub fn play_again(machine: &mut Machine) {
        if !machine.is_typing() {
            machine.queue_codes(ANY_KEY);
        }
    }
}
