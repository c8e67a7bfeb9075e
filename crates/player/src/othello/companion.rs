//! Plays along: steers the stick for the player and sets the pace.

use astrocade::Switches;
use machine::Machine;
use othello::{Game, Move, Side, Square};
use referee::{Phase, Taps};
use serde::{Deserialize, Serialize};

use super::follower::Follower;
use super::scoresheet::Scoresheet;
use super::scout::Scout;
use super::timeline::Timeline;
use super::{Lineup, Plan};
use crate::input::{Command, HandInput};
use crate::scene::Cell;
use crate::session::{Companion, Speed};

/// Frames for which the computer is seen to think, before the rest is skipped.
const FRAMES_OF_THOUGHT: u32 = 24 * Speed::FastForward as u32;
/// GAME OVER is safe from a trigger for so many frames, as the last move's may still be coming.
const GAME_OVER_FRAMES: u32 = 45;
/// What the trigger presses at the end of a game, which waits for any key.
const ANY_KEY: &[u8] = b" ";

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Othello {
    pub(super) game: Follower,
    #[serde(skip)]
    scout: Scout,
    taps: [Taps; 2],
    /// The socket whose taps are making a whole move.
    pub(super) playing: Option<usize>,
    /// The move that was last asked for, and its position.
    #[serde(skip)]
    chosen: Option<(Game, Move)>,
    #[serde(skip)]
    pub(super) lineup: Lineup,
    #[serde(skip)]
    pub(super) plan: Option<Plan>,
    /// The moves, from the start, that are to be made for both sides.
    #[serde(skip)]
    pub(super) script: Vec<Move>,
    /// Whether the script is a game that the user has opened.
    #[serde(skip)]
    pub(super) is_opened: bool,
    #[serde(skip)]
    pub(super) timeline: Timeline,
}

impl Companion for Othello {
    fn steer(&mut self, socket: usize, input: HandInput, machine: &Machine) -> Option<Switches> {
        let taps = self.taps.get_mut(socket)?;
        if !self.game.expects_turn() {
            *taps = Taps::default();
            return None;
        }
        self.chosen.take_if(|_| !input.pressed.is_empty());
        Some(taps.update(
            input.pressed,
            input.held,
            socket,
            machine,
            &self.game.watcher,
        ))
    }

    fn observe(&mut self, machine: &Machine) {
        self.follow(machine);
        if machine.dialect().is_some() {
            self.scout.observe(machine, &self.game.watcher);
            if let Some(has_two_players) = self.scout.has_two_players {
                self.game.has_two_players = has_two_players;
            }
            self.timeline.observe(&mut self.game, machine);
            self.follow_plan();
        }
    }

    fn look_for_halt(&mut self, machine: &Machine) {
        self.game.look_for_halt(machine);
    }

    fn let_go(&mut self) {
        (self.taps, self.playing, self.chosen) = Default::default();
    }

    fn is_present(&self) -> bool {
        // Any program may ask that question.
        self.game.is_present() && (!self.is_asking() || self.scout.leads_to_board)
    }

    fn speed(&self) -> Speed {
        if self.is_replaying() {
            Speed::FlatOut
        } else if self.playing.is_some() && self.game.turn().is_some() {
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
    /// As [`Companion::observe`], but it keeps no way back.
    pub fn follow(&mut self, machine: &Machine) {
        if machine.dialect().is_some() {
            self.playing.take_if(|socket| !self.taps[*socket].is_busy());
            self.game.observe(machine);
        }
    }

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
        self.persons_turn().and(self.game.watcher.socket())
    }

    /// Why one of the game's commands would do nothing now.
    pub fn obstacle(&self, command: Command) -> Option<&'static str> {
        let is_turn = self.persons_turn().is_some();
        let (is_so, otherwise) = match command {
            Command::Hint if self.must_pass() => (false, "You have no move, and must pass"),
            Command::Hint | Command::Pass => (is_turn, "That is for your turn in Othello"),
            Command::TakeBack => (
                self.turn_before().is_some(),
                "There is no move to take back",
            ),
            Command::Redo => (
                is_turn && self.timeline.can_redo(),
                "There is no move to redo",
            ),
            Command::Review => (self.reviewable().is_some(), "There are no moves to review"),
            Command::CopyMoves => (
                self.transcript().is_some(),
                "No moves are known from the start of the game",
            ),
            _ => return None,
        };
        (!is_so).then_some(otherwise)
    }

    /// The game on the screen, or else the last one, if it has moves.
    pub(super) fn reviewable(&self) -> Option<Scoresheet> {
        let record = self.game.moves().or_else(|| self.game.record.clone());
        record.filter(|it| !it.moves().is_empty())
    }

    /// Whether it is the turn of a person who has no move.
    pub(super) fn must_pass(&self) -> bool {
        self.persons_turn()
            .is_some_and(|it| it.legal_squares().is_empty())
    }

    /// The legal move that has been asked for and has yet to show, and whose it is.
    pub(super) fn chosen(&self) -> Option<(Side, Move)> {
        let (game, choice) = self
            .chosen
            .filter(|&(game, choice)| self.game.turn() == Some(game) && game.allows(choice))?;
        Some((game.to_move(), choice))
    }

    /// Whether the cursor is being steered for a whole move, or the trigger has just been pulled for one.
    pub(super) fn is_moving(&self) -> bool {
        self.playing.is_some() || self.chosen().is_some()
    }

    /// Where a person has left the cursor: on a square, or off the board where a trigger passes.
    pub(super) fn resting_cursor(&self) -> Option<Move> {
        let is_resting = !self.taps[self.socket()?].is_busy() && !self.is_moving();
        is_resting.then(|| self.game.watcher.cursor().map_or(Move::Pass, Move::Place))
    }

    /// The rule that the program has broken since the last call, if any.
    pub fn take_complaint(&mut self) -> Option<String> {
        self.game.watcher.take_complaint()
    }

    /// Has the stick steered to a cell, or with none off the board to pass, and the trigger pulled.
    pub fn play(&mut self, cell: Option<Cell>) {
        let square = cell.and_then(|cell| Square::at(cell.column, cell.row));
        if self.persons_turn().is_some() {
            self.make(square.map_or(Move::Pass, Move::Place));
        }
    }

    /// Has a move made with the joystick of the side whose turn it is.
    pub(super) fn make(&mut self, choice: Move) {
        if let Some((game, socket)) = self.game.turn().zip(self.game.watcher.socket()) {
            self.taps[socket].play(choice);
            (self.playing, self.chosen) = (Some(socket), Some((game, choice)));
        }
    }

    /// Does what a trigger means where it places no disc, and says whether that is so now.
    pub fn take_trigger(&mut self, machine: &mut Machine) -> bool {
        if self.must_pass() {
            self.play(None);
        } else if self.is_over() && !self.is_deaf_to_keys(machine) {
            self.play_again(machine);
        }
        self.must_pass() || self.is_over()
    }

    /// Leaves the end of a game for the start of the next, with the same opponent if it is ours.
    fn play_again(&mut self, machine: &mut Machine) {
        if !machine.is_typing() {
            machine.queue_codes(ANY_KEY);
            self.plan = (self.lineup != [None; 2]).then(|| Plan::for_two(self.lineup));
        }
    }
}
